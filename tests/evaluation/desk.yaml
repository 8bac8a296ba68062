name: desk
currency: USD
fields:
  topic:
    type: enum
    ask: The topic
    options:
      fee: {statement: The request is about a fee.}
      loan: {statement: The request is about a loan.}
  amount: {type: money, ask: The sum, statement: "The request is for {value}."}
  rate: {type: percent, ask: The rate}
  count: {type: number, ask: The count}
  day: {type: date, ask: The day}
  hour: {type: time, ask: The hour}
  wait: {type: duration, ask: The wait}
  phone: {type: phone, ask: The phone number, speaker: customer}
  mail: {type: email, ask: The e-mail address}
  card: {type: card_last4, ask: The card}
  ticket: {type: reference, ask: The ticket}
  name: {type: person, ask: The name}
  address: {type: address, ask: The address}
  agreed: {type: boolean, ask: Whether they agreed}
  promise: {type: promise, speaker: agent, ask: The promise}
  due: {type: deadline, part_of: promise, ask: Its deadline}
  wishes: {type: quote, list: yes, ask: Each wish}
  plan:
    type: group
    list: yes
    ask: Each payment
    statement: "The customer will pay {amount} on {date}."
    fields:
      date: {type: date, ask: The date}
      amount: {type: money, ask: The sum}
