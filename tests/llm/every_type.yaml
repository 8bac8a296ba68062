name: every_type
fields:
  topic: {type: enum, ask: The topic, options: {fee: {statement: It is about a fee.}, loan: {statement: It is about a loan.}}}
  agreed: {type: boolean, ask: Whether the customer agreed}
  sum: {type: money, ask: The sum}
  count: {type: number, ask: How many}
  rate: {type: percent, ask: The rate}
  day: {type: date, ask: The day}
  due: {type: deadline, ask: The deadline}
  hour: {type: time, ask: The time}
  term: {type: duration, ask: The term}
  phone: {type: phone, ask: The phone number}
  email: {type: email, ask: The e-mail address}
  card: {type: card_last4, ask: The card}
  ticket: {type: reference, ask: The ticket}
  name: {type: person, ask: The customer's name}
  street: {type: address, ask: The address}
  firm: {type: organisation, ask: The employer}
  reason: {type: quote, speaker: customer, ask: The reason}
  pledge: {type: promise, speaker: agent, ask: The promise}
  gist: {type: text, ask: The gist}
  plan:
    type: group
    list: yes
    ask: The instalments
    fields:
      amount: {type: money, ask: The instalment}
      on: {type: date, ask: Its day}
