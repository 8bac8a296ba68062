name: desk
currency: USD
sensitive: [refund, phone]
fields:
  status:
    type: enum
    ask: Where the request stands at the end
    options:
      refunded: {statement: The fee was refunded.}
      withdrawn: {statement: The customer withdrew the request.}
  refund:
    type: money
    ask: The sum that the customer wants back
    statement: {en: "The customer asks for a refund of {value}.", zh: "客户要求退还{value}。"}
  phone:
    type: phone
    ask: The customer's phone number
    statement: "The customer's phone number is {value}."
