# The fields of the Schema-Guided Dialogue bank and payment chats. The last transaction counts.
name: sgd_banking
title: Bank and payment chats
ruleset: standard
risk: low
currency: USD

fields:
  intent:
    type: enum
    required: true
    ask: The customer's last transaction, or else the balance check
    options:
      check_balance: {statement: The customer only checks a balance and sends no money.}
      transfer_money: {statement: The customer transfers money from a checking or savings account.}
      make_payment: {statement: The customer sends a payment by card or from the app balance.}
      request_payment: {statement: The customer requests a payment from someone.}

  account_type:
    type: enum
    ask: The customer's account that the money comes from, or else the one last checked
    options:
      checking: {statement: The customer uses their own checking account.}
      savings: {statement: The customer uses their own savings account.}

  balance:
    type: money
    speaker: agent
    ask: The last balance that the agent gives
    statement: "The last balance given is {value}."

  amount:
    type: money
    ask: The sum of the last transaction
    statement: "The last transfer or payment is for {value}."

  counterparty_name:
    type: person
    ask: The other party to the last transaction
    statement: "The last transfer or payment is with {value}."

  recipient_account_type:
    type: enum
    ask: The recipient's account
    options:
      checking: {statement: The money goes to the recipient's checking account.}
      savings: {statement: The money goes to the recipient's savings account.}

  payment_method:
    type: enum
    ask: What the last payment is made with
    options:
      debit card: {statement: The payment is made with a debit card.}
      credit card: {statement: The payment is made with a credit card.}
      app balance: {statement: The payment is made from the app balance.}

  private:
    type: boolean
    ask: Whether the last payment is private
    options:
      yes: {statement: The payment is private.}
      no: {statement: The payment is public.}

  status:
    type: enum
    ask: What became of the last transaction
    options:
      completed: {statement: The transfer or payment went through.}
      failed: {statement: The transfer or payment could not be made.}
