name: support_ticket
title: {zh: 通用客服工单, en: Support ticket}
ruleset: standard
risk: low
sensitive: [order_id, callback_number]  # and, by their types, the promise and its time
descriptive: [contact_reason, emotion, availability]

metadata:  # shown in the console, where the input has them
  customer: {zh: 客户, en: Customer}
  agent: {zh: 坐席, en: Agent}

fields:
  request:
    type: quote
    speaker: customer
    required: true
    label: {zh: 客户诉求, en: Request}
    ask: {zh: 客户的主要问题或诉求, en: The customer's main problem or request}
    statement: {zh: "客户的诉求是：“{value}”。", en: "The customer asked: “{value}”."}
    examples: [我的订单还没到, 机器坏了想报修, my order has not arrived, it stopped working]

  contact_reason:
    type: enum
    label: {zh: 联系原因, en: Contact reason}
    ask: {zh: 联系原因, en: Contact reason}
    options:
      delivery: {label: {zh: 物流配送, en: delivery}}
      return_refund: {label: {zh: 退换货或退款, en: a return or refund}}
      order_change: {label: {zh: 修改或取消订单, en: changing or cancelling an order}}
      product_question: {label: {zh: 商品咨询, en: a product question}}
      technical_problem: {label: {zh: 故障报修, en: a technical problem}}
      billing: {label: {zh: 账单或发票, en: billing}}
      account: {label: {zh: 账号问题, en: the account}}
      other: {label: {zh: 其他, en: something else}}

  order_id:
    type: reference
    label: {zh: 订单号或产品编号, en: Order or product id}
    ask: {zh: 订单号或产品编号, en: The order number or product id}
    statement: {zh: "订单号或产品编号为{value}。", en: "The order or product number is {value}."}

  solution:
    type: quote
    speaker: agent
    label: {zh: 解决方案, en: Solution}
    ask: {zh: 坐席对主要诉求给出的解决办法或答复, en: The agent's solution or answer to the main request}
    statement: {zh: "坐席给出的处理结果是：“{value}”。", en: "The agent's answer or solution: “{value}”."}
    examples: [给您换一台新的, 已经为您退款, "I've sent a replacement", please restart it]

  agent_commitment:
    type: promise
    speaker: agent
    label: {zh: 坐席承诺, en: Agent's promise}
    ask: {zh: 坐席明确承诺之后要做的事, en: A firm promise by the agent to do something later}
    statement: {zh: "坐席承诺：“{value}”。", en: "The agent promised: “{value}”."}

  promised_time:
    type: deadline
    part_of: agent_commitment
    label: {zh: 承诺时间, en: Promised time}
    ask: {zh: 坐席承诺的期限, en: The deadline of the agent's promise}
    statement: {zh: "坐席承诺的期限是{value}。", en: "The agent's promise is due {value}."}

  conditions:
    type: text
    speaker: agent
    part_of: agent_commitment
    label: {zh: 承诺条件, en: Conditions}
    ask: {zh: 承诺附带的前提条件, en: The condition on which the promise depends}
    statement: {zh: "坐席提出的前提条件是：“{value}”。", en: "The agent set this condition: “{value}”."}
    examples: [只要包装完好, 如果检测是质量问题, as long as it is unused, once we receive it]

  callback_number:
    type: phone
    label: {zh: 回电号码, en: Callback number}
    ask: {zh: 客户希望接听回电的号码, en: The number on which the customer wants to be called}
    statement: {zh: "客户的回电号码为{value}。", en: "The customer's callback number is {value}."}

  availability:
    type: quote
    speaker: customer
    label: {zh: 方便的时间, en: Available}
    ask: {zh: 客户什么时候方便, en: When the customer is available}
    statement: {zh: "客户方便的时间是：“{value}”。", en: "When the customer is available: “{value}”."}
    examples: [我下午三点以后在家, 周末都可以, "I'm free after five", mornings are best]

  follow_up:
    type: boolean
    needs_speaker: agent
    label: {zh: 需要跟进, en: Follow-up needed}
    ask: {zh: 是否还需要后续跟进, en: Whether the request is still open}
    options:
      "yes":
        label: {zh: 仍需跟进, en: needs a follow-up}
        statement: {zh: 诉求仍在等待处理。, en: The request is still pending.}
        examples: [师傅会联系您, 请等待处理结果, an engineer will call you]
      "no":
        label: {zh: 无需跟进, en: needs no follow-up}
        statement: {zh: 诉求已办妥或已解答。, en: The request was completed or answered.}
        examples: [现在好了, "that's fixed it"]

  emotion:
    type: enum
    label: {zh: 客户情绪, en: Emotion}
    ask: {zh: 客户明确表达的情绪, en: "The customer's emotion, only if plainly expressed"}
    options:
      angry:
        label: {zh: 气愤, en: anger}
        statement: {zh: 客户表达了气愤。, en: The customer expresses anger.}
        examples: [太气人了, this is outrageous]
      anxious:
        label: {zh: 焦急, en: worry}
        statement: {zh: 客户表达了焦急担心。, en: The customer expresses worry.}
        examples: [急死我了, "I'm really worried"]
      satisfied:
        label: {zh: 满意, en: satisfaction}
        statement: {zh: 客户表达了满意。, en: The customer expresses satisfaction.}
        examples: [太好了，非常满意, "that's wonderful, you've been a great help"]

  issues:
    type: issues
    label: {zh: 各项诉求, en: Matters}
    ask: {zh: 客户的每项诉求、答复和结果, en: "Each matter that the customer raises, with its answer and outcome"}

narrative:
  - zh: "[答复“{solution}”，][{!issues}该工单{follow_up}]"
    en: "[We answered “{solution}”; ][{!issues}the ticket {follow_up}]"
  - zh: "[编号{order_id}，][客户表示{emotion}]"
    en: "[order or product {order_id}, ][the customer expressed {emotion}]"
  - zh: "[已承诺“{agent_commitment}”，][条件是“{conditions}”，][回电号码{callback_number}，][客户方便的时间：“{availability}”]"
    en: "[We promised “{agent_commitment}”; ][the condition is “{conditions}”; ][call back on {callback_number}; ][the customer is available “{availability}”]"
