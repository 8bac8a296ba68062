name: complaint
title: {zh: 投诉处理, en: Complaint handling}
ruleset: complaints
risk: medium
sensitive: [escalation]  # and, by their types, the sums, the promise and its deadline
descriptive: [emotion]

metadata:  # shown in the console, where the input has them
  customer: {zh: 客户, en: Customer}
  agent: {zh: 坐席, en: Agent}

fields:
  grievance:
    type: quote
    speaker: customer
    required: true
    label: {zh: 投诉事由, en: Grievance}
    ask: {zh: 客户投诉的是什么事, en: What went wrong for the customer}
    statement: {zh: "客户反映的问题是：“{value}”。", en: "The customer's problem is: “{value}”."}
    examples: [等了两个小时没人理, 没经过我同意就扣了钱, nobody turned up, you charged me twice]

  demand:
    type: quote
    speaker: customer
    label: {zh: 客户要求, en: Demand}
    ask: {zh: 客户要求怎么解决, en: What the customer wants done about it}
    statement: {zh: "客户的要求是：“{value}”。", en: "The customer demanded: “{value}”."}
    examples: [我要求退款, 必须给我道歉, I want my money back, I expect an apology]

  amount_claimed:
    type: money
    label: {zh: 索赔金额, en: Sum claimed}
    ask: {zh: 客户要求退还或赔偿的金额, en: The sum that the customer wants refunded or paid}
    statement: {zh: "客户要求退还或赔偿{value}。", en: "The customer demands {value}."}

  escalation:
    type: enum
    label: {zh: 升级情况, en: Escalation}
    ask: {zh: 投诉是否升级，升级到哪里, en: "Where the complaint is being taken, if anywhere"}
    options:
      manager:
        label: {zh: 上级主管, en: a manager}
        statement: {zh: 投诉要转给主管处理。, en: The complaint is being passed to a manager.}
        examples: [叫你们领导来, 我为您升级给主管, I want to speak to a manager]
      regulator:
        label: {zh: 监管部门, en: a regulator}
        statement: {zh: 客户说要向监管部门投诉。, en: The customer threatens to go to the regulator.}
        examples: [我要打12315, "I'll go to the ombudsman"]
      court:
        label: {zh: 法院, en: court}
        statement: {zh: 客户说要起诉。, en: The customer threatens legal action.}
        examples: [我要去法院告你们, "I'll sue"]
      media:
        label: {zh: 媒体, en: the press}
        statement: {zh: 客户说要找媒体曝光。, en: The customer threatens to go to the press.}
        examples: [我要发到网上曝光, "I'll go to the papers"]

  compensation:
    type: money
    speaker: agent
    label: {zh: 承诺赔偿, en: Compensation promised}
    ask: {zh: 坐席答应赔偿或补偿的金额, en: The sum that the agent agrees to pay in compensation}
    statement: {zh: "坐席答应补偿{value}。", en: "The agent agreed to pay {value} in compensation."}

  agent_commitment:
    type: promise
    speaker: agent
    label: {zh: 坐席承诺, en: Agent's promise}
    ask: {zh: 坐席明确承诺之后要做的事, en: A firm promise by the agent to do something later}
    statement: {zh: "坐席承诺：“{value}”。", en: "The agent promised: “{value}”."}

  commitment_due:
    type: deadline
    part_of: agent_commitment
    label: {zh: 承诺期限, en: Promised by}
    ask: {zh: 坐席承诺的期限, en: The deadline of the agent's promise}
    statement: {zh: "坐席承诺的期限是{value}。", en: "The agent's promise is due {value}."}

  ticket_id:
    type: reference
    label: {zh: 投诉编号, en: Complaint reference}
    ask: {zh: 本次投诉的受理编号, en: The reference given for this complaint}
    statement: {zh: "工单号为{value}。", en: "The case reference is {value}."}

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
        examples: [这样处理我很满意, "that's wonderful, thank you"]

  issues:
    type: issues
    label: {zh: 各项诉求, en: Matters}
    ask: {zh: 客户的每项诉求、答复和结果, en: "Each matter that the customer raises, with its answer and outcome"}

narrative:
  - zh: "客户投诉：“{grievance}”[，并表示{emotion}]。"
    en: "The customer complained: “{grievance}”[, and expressed {emotion}]."
  - zh: "[客户要求：“{demand}”。][索赔金额为{amount_claimed}。]"
    en: "[The customer demanded: “{demand}”.][ The sum claimed is {amount_claimed}.]"
  - zh: "[投诉可能升级至{escalation}。][受理编号为{ticket_id}。]"
    en: "[The complaint may go to {escalation}.][ Its reference is {ticket_id}.]"
  - zh: "坐席答应补偿{compensation}。"
    en: "The agent agreed to {compensation} in compensation."
  - zh: "坐席承诺“{agent_commitment}”。"
    en: "The agent promised: “{agent_commitment}”."
