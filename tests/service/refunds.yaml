name: refunds
currency: USD
live_every: 5
fields:
  refund:
    type: money
    ask: The sum that the customer wants back
    statement: "The customer asks for a refund of {value}."
