# The fields of the Harper Valley calls: recorded, role-played calls to a bank, in English.
name: harper_valley
title: Harper Valley bank calls
ruleset: bank
risk: low
currency: USD
sensitive: [amount, balance, phone]
descriptive:
  - agent_name
  - customer_name
  - account_type
  - source_account
  - destination_account
  - card_type
  - company_name
  - address
  - appointment_day
  - appointment_time

fields:
  intent:
    type: enum
    required: true
    ask: What the customer calls for
    options:
      check_balance: {statement: The customer wants to check an account balance.}
      transfer_money: {statement: The customer wants to transfer money between accounts.}
      pay_bill: {statement: The customer wants to pay a bill.}
      replace_card: {statement: The customer wants to replace a card.}
      reset_password: {statement: The customer wants to reset a password.}
      order_checks: {statement: The customer wants to order checks.}
      schedule_appointment: {statement: The customer wants to schedule an appointment.}
      get_branch_hours: {statement: The customer asks for the branch hours.}

  agent_name:
    type: person
    speaker: agent
    ask: The agent's name
    statement: "The agent's name is {value}."

  customer_name:
    type: person
    speaker: customer
    ask: The customer's name
    statement: "The customer's name is {value}."

  account_type:
    type: enum
    ask: The account whose balance is checked
    options:
      checking: {statement: The customer asks for the balance of the checking account.}
      savings: {statement: The customer asks for the balance of the savings account.}

  balance:
    type: money
    speaker: agent
    ask: The balance that the agent reads out
    statement: "The account balance is {value}."

  amount:
    type: money
    ask: The sum to transfer or pay
    statement: "The amount to transfer or pay is {value}."

  source_account:
    type: enum
    ask: The account that a transfer comes from
    options:
      checking: {statement: The money is transferred from the checking account.}
      savings: {statement: The money is transferred from the savings account.}

  destination_account:
    type: enum
    ask: The account that a transfer goes to
    options:
      checking: {statement: The money is transferred to the checking account.}
      savings: {statement: The money is transferred to the savings account.}

  card_type:
    type: enum
    ask: The card to replace
    options:
      credit: {statement: The card to replace is a credit card.}
      debit: {statement: The card to replace is a debit card.}

  company_name:
    type: organisation
    speaker: customer
    ask: The company whose bill is paid
    statement: "The bill is paid to {value}."

  address:
    type: address
    speaker: customer
    ask: The address that the customer gives
    statement: "The address is {value}."

  phone:
    type: phone
    ask: The customer's phone number
    statement: "The customer's phone number is {value}."

  appointment_day:
    type: enum
    ask: The day of the appointment
    options:
      Monday: {statement: The appointment is on Monday.}
      Tuesday: {statement: The appointment is on Tuesday.}
      Wednesday: {statement: The appointment is on Wednesday.}
      Thursday: {statement: The appointment is on Thursday.}
      Friday: {statement: The appointment is on Friday.}
      Saturday: {statement: The appointment is on Saturday.}
      Sunday: {statement: The appointment is on Sunday.}

  appointment_time:
    type: time
    ask: The time of the appointment
    statement: "The appointment is at {value}."
