name: desk
fields:
  topic: {type: enum, ask: Topic, options: [fee, loan], required: yes}
  amount: {type: money, ask: The sum}
  card: {type: card_last4, ask: The card}
  said: {type: quote, ask: What the customer said}
  plan:
    type: group
    list: yes
    ask: Each instalment
    fields:
      sum: {type: money, ask: Its sum}
      day: {type: date, ask: Its day}
