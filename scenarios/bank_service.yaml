name: bank_service
title: {zh: 银行客服, en: Bank customer service}
ruleset: bank
risk: low
sensitive: [amount, account_number, balance, card_last4, callback_number, agent_commitment, commitment_due, payment_date]
descriptive: [request, emotion]  # every other field is routine

metadata:  # shown in the console, where the input has them
  customer: {zh: 客户, en: Customer}
  account: {zh: 账户, en: Account}
  agent: {zh: 坐席, en: Agent}

fields:
  request_type:
    type: enum
    required: true
    label: {zh: 诉求类型, en: Request type}
    ask: {zh: 客户的主要诉求属于哪一类, en: What kind of request the customer mainly makes}
    options:
      inquiry:
        label: {zh: 咨询, en: an enquiry}
        statement: {zh: 主要诉求只是咨询信息。, en: The main request is only for information.}
        examples: [我想问一下, 帮我查一下, 是怎么算的, I just wanted to check, can you tell me]
      service:
        label: {zh: 办理申请, en: a service request}
        statement: {zh: 主要诉求是办理业务。, en: The main request is to have something done.}
        examples: [帮我办一下, 我要申请, 能不能给我退了, I need you to, can you refund it]
      complaint:
        label: {zh: 投诉, en: a complaint}
        statement: {zh: 客户提出投诉。, en: The customer makes a complaint.}
        examples: [我要投诉, I want to make a complaint]
      cancellation:
        label: {zh: 取消申请, en: a cancellation request}
        statement: {zh: 主要诉求是注销或取消。, en: The main request is to close or cancel something.}
        examples: [我要销卡, 帮我取消, I want to close my account, please cancel it]

  topic:
    type: enum
    required: true
    label: {zh: 业务主题, en: Topic}
    ask:
      zh: 主要诉求涉及什么业务；偿还贷款算还款
      en: What the main request is about; paying back a loan is a repayment
    options:
      card_loss:
        label: {zh: 卡片挂失, en: a lost card}
        statement: {zh: 主要诉求是卡片丢失挂失。, en: The main request is about a lost card.}
        examples: [我的卡丢了, 帮我挂失, I lost my card, my card was stolen]
      credit_limit:
        label: {zh: 信用额度, en: the credit limit}
        statement: {zh: 主要诉求涉及信用额度。, en: The main request is about the credit limit.}
        examples: [我想提额, 额度不够用, raise my credit limit]
      repayment:
        label: {zh: 还款, en: a repayment}
        statement: {zh: 主要诉求涉及账单还款。, en: The main request is about repaying a bill.}
        examples: [这期账单还不上, 改还款日, 账单分期, move my due date, pay my card bill]
      fee:
        label: {zh: 费用, en: a fee}
        statement: {zh: 主要诉求涉及费用或利息。, en: The main request is about a fee or charge.}
        examples: [怎么扣了年费, 这个手续费, I was charged a late fee]
      transfer:
        label: {zh: 转账, en: a transfer}
        statement: {zh: 主要诉求涉及转账汇款。, en: The main request is about a money transfer.}
        examples: [转账还没到账, 转错账了, my transfer has not arrived]
      loan:
        label: {zh: 贷款, en: a loan}
        statement: {zh: 主要诉求涉及贷款。, en: The main request is about a loan.}
        examples: [我想申请贷款, 房贷利率, apply for a loan, my mortgage]
      fraud:
        label: {zh: 盗刷或诈骗, en: suspected fraud}
        statement: {zh: 主要诉求涉及盗刷或诈骗。, en: The main request is about fraud.}
        examples: [这笔不是我刷的, 我被骗了, I did not make this purchase]
      account_info:
        label: {zh: 账户信息, en: account details}
        statement: {zh: 主要诉求涉及账户信息。, en: The main request is about account details.}
        examples: [查一下余额, 改预留手机号, check my balance, update my address]
      account_opening:
        label: {zh: 开户或办卡, en: opening an account}
        statement: {zh: 主要诉求是开户或办卡。, en: The main request is about opening an account.}
      branch:
        label: {zh: 网点或预约, en: a branch or appointment}
        statement: {zh: 主要诉求涉及网点或预约。, en: The main request is about a branch or appointment.}
      cheque:
        label: {zh: 支票, en: cheques}
        statement: {zh: 主要诉求涉及支票。, en: The main request is about checks.}
      other:
        label: {zh: 其他, en: something else}

  request:
    type: quote
    speaker: customer
    label: {zh: 主要诉求, en: Request}
    ask: {zh: 客户的主要问题或诉求, en: The customer's main problem or request}
    statement: {zh: "客户的诉求是：“{value}”。", en: "The customer asked: “{value}”."}

  request_status:
    type: enum
    required: true
    needs_speaker: agent
    label: {zh: 处理结果, en: Status}
    ask: {zh: 主要诉求最后处于什么状态, en: Where the customer's main request stands at the end}
    options:
      resolved:
        label: {zh: 已解决, en: was resolved}
        statement: {zh: 诉求已办妥或已解答。, en: The main request was completed or answered.}
        examples: [已经办好了, 已为您处理完成, "that's all done for you"]
      pending:
        label: {zh: 仍在处理中, en: is still pending}
        statement: {zh: 诉求仍在等待处理。, en: The main request is still pending.}
        examples: [已提交申请，请等待审核, I have submitted it for review]
      declined:
        label: {zh: 未获同意, en: was declined}
        statement: {zh: 诉求被拒绝了。, en: The main request was declined.}
        examples: [抱歉，这个办不了, "I'm afraid we can't do that"]
      withdrawn:
        label: {zh: 已由客户撤回, en: was withdrawn by the customer}
        statement: {zh: 客户最后放弃了诉求。, en: The customer withdrew the main request.}
        examples: [那就算了吧, "never mind, leave it"]

  identity_check:
    type: enum
    speaker: agent
    label: {zh: 身份核验, en: Identity check}
    ask: {zh: 坐席明确说出的身份核验结果, en: "The result of the identity check, only if the agent says it"}
    options:
      passed:
        label: {zh: 已通过, en: passed}
        statement: {zh: 坐席说身份核验已通过。, en: The agent says the identity check passed.}
        examples: [身份验证通过, "thanks, you're verified"]
      failed:
        label: {zh: 未通过, en: failed}
        statement: {zh: 坐席说身份核验未通过。, en: The agent says the identity check failed.}
        examples: [验证没有通过, "I couldn't verify you"]

  amount:
    type: money
    label: {zh: 金额, en: Amount}
    ask:
      zh: 主要诉求的最终金额，撤回或被拒也算；调额时为申请的额度
      en: The final sum of the main request, also if withdrawn or declined; for a limit, the limit asked for
    statement: {zh: "诉求金额为{value}。", en: "The main request is for {value}."}

  customer_name:
    type: person
    label: {zh: 客户姓名, en: Customer}
    ask: {zh: 客户的姓名, en: The customer's name}

  account_number:
    type: reference
    label: {zh: 账号, en: Account}
    ask: {zh: 所涉账户的账号或尾号, en: The number or last digits of the account concerned}
    statement: {zh: "所涉账户的账号为{value}。", en: "The account number is {value}."}

  balance:
    type: money
    speaker: agent
    label: {zh: 余额, en: Balance}
    ask: {zh: 坐席告知的账户当前余额, en: The account's current balance as the agent gives it}
    statement: {zh: "账户余额为{value}。", en: "The balance is {value}."}

  card_last4:
    type: card_last4
    label: {zh: 卡号尾号, en: Card ending}
    ask: {zh: 所涉卡片的后四位, en: The last four digits of the card concerned}
    statement: {zh: "所涉卡片尾号为{value}。", en: "The card concerned ends in {value}."}

  ticket_id:
    type: reference
    speaker: agent
    label: {zh: 工单号, en: Ticket}
    ask: {zh: 本次诉求的工单号或受理编号, en: The ticket or case number given for this request}
    statement: {zh: "工单号为{value}。", en: "The case reference is {value}."}

  callback_number:
    type: phone
    label: {zh: 回电号码, en: Callback number}
    ask: {zh: 客户希望接听回电的号码, en: The number on which the customer wants to be called}
    statement: {zh: "客户的回电号码为{value}。", en: "The customer's callback number is {value}."}

  agent_commitment:
    type: promise
    speaker: agent
    label: {zh: 坐席承诺, en: Agent's promise}
    ask:
      zh: 坐席明确承诺之后要做的事；不含“尽量”之类的话，也不含客户转述的承诺
      en: A firm promise by the agent; not a hedge, and not a promise that the customer says was made
    statement: {zh: "坐席承诺：“{value}”。", en: "The agent promised: “{value}”."}

  commitment_due:
    type: deadline
    part_of: agent_commitment
    label: {zh: 承诺期限, en: Promised by}
    ask: {zh: 坐席承诺的期限, en: The deadline of the agent's promise}
    statement: {zh: "坐席承诺的期限是{value}。", en: "The agent's promise is due {value}."}

  payment_date:
    type: date
    label: {zh: 付款日期, en: Payment date}
    ask: {zh: 已约定或已承诺的付款日期, en: The date of a payment that is arranged or promised}
    statement: {zh: "约定的付款日期为{value}。", en: "A payment is arranged for {value}."}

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

# The narrative starts with one sentence per matter. These sentences add what those do not say.
# {name} is a field's value, and {!name} requires the field to be empty. A sentence with a missing
# value is left out; a [part] is left out alone.
narrative:
  - zh: "{!issues}{!request}客户[{customer_name}][就{topic}问题]提出{request_type}[，该诉求{request_status}]。"
    en: "{!issues}{!request}The customer[, {customer_name},] made {request_type}[ about {topic}][; it {request_status}]."
  - zh: "[涉及金额{amount}，][账号{account_number}，][卡尾号{card_last4}，][余额{balance}，][约定{payment_date}付款，][工单号{ticket_id}，][身份核验{identity_check}，][客户表示{emotion}]"
    en: "[amount {amount}, ][account {account_number}, ][card ending {card_last4}, ][balance {balance}, ][payment arranged for {payment_date}, ][reference {ticket_id}, ][identity check {identity_check}, ][the customer expressed {emotion}]"
  - zh: "[已承诺“{agent_commitment}”，][回电号码{callback_number}]"
    en: "[We promised “{agent_commitment}”; ][call back on {callback_number}]"
