# Other ways to state the corpus's fields, so that the model learns what a statement means rather
# than the sentences of bank_service. Each entry is a list of [Chinese, English].
options:
  inquiry:
    - [客户只是咨询信息。, The customer only asks for information.]
    - [客户来电是为了咨询。, The customer is making an enquiry.]
    - [用户只想了解情况，没有要求办理。, The caller just wants to know something.]
    - ["来电目的：咨询", "Purpose of the call: enquiry"]
  service:
    - [客户要求办理业务。, The customer asks for something to be done.]
    - [客户申请办理一项业务。, The customer wants an action taken.]
    - [用户请客服处理一件事。, The caller asks the agent to do something for them.]
    - ["来电目的：业务办理", "Purpose of the call: service request"]
  complaint:
    - [客户来电投诉。, The customer is lodging a complaint.]
    - [用户正式表示要投诉。, The caller wants to complain.]
    - ["来电目的：投诉", "Purpose of the call: complaint"]
  cancellation:
    - [客户想取消或关闭某项服务。, The customer wants to cancel.]
    - [用户申请退订或销户。, The caller asks to end or call off a product or order.]
    - ["来电目的：取消", "Purpose of the call: cancellation"]
  card_loss:
    - [客户的卡丢了。, The customer has lost a card.]
    - ["业务类型：挂失", "What the caller wants: report a lost card"]
  credit_limit:
    - [客户为额度的事来电。, The call concerns the card's limit.]
    - ["业务类型：额度", "Subject: credit limit"]
  repayment:
    - [通话主要谈还款。, The call is mainly about paying back what is owed.]
    - ["业务类型：还款", "Subject: repayment"]
  fee:
    - [客户为一笔收费来电。, The customer is calling about a charge.]
    - ["业务类型：收费", "Subject: fees"]
  transfer:
    - [通话主要谈一笔汇款。, The call concerns sending money.]
    - ["业务类型：转账", "Subject: transfer"]
  loan:
    - [客户为贷款的事来电。, The customer is calling about borrowing.]
    - ["业务类型：贷款", "Subject: loan"]
  fraud:
    - [客户遇到了盗刷或被骗。, The customer reports an unauthorised payment or a scam.]
    - ["业务类型：欺诈", "Subject: fraud"]
  account_info:
    - [客户查询或变更账户资料。, The customer wants to check or change something about the account itself.]
    - ["业务类型：账户信息", "Subject: account information"]
  resolved:
    - [客户的问题当场得到解决。, The matter was settled during the conversation.]
    - ["处理结果：已完成", "Outcome: completed"]
    - ["是否已解决？ 是", "Was it resolved? yes"]
  pending:
    - [事情还没有最终结果。, The outcome is not known yet.]
    - ["处理结果：处理中", "Outcome: in progress"]
  declined:
    - [客服表示无法办理。, The agent turned the request down.]
    - ["处理结果：被拒绝", "Outcome: refused"]
  withdrawn:
    - [客户撤回了自己的要求。, The customer decided not to go ahead.]
    - ["处理结果：客户放弃", "Outcome: dropped by the customer"]
  passed:
    - [客服确认客户通过了身份验证。, The agent confirmed that the caller was verified.]
    - ["身份验证：通过", "Identity check: passed"]
  failed:
    - [客户没有通过身份验证。, The caller did not pass security.]
    - ["身份验证：未通过", "Identity check: failed"]
  angry:
    - [客户很生气。, The customer is angry.]
    - ["客户情绪：愤怒", "The customer's mood: angry"]
  anxious:
    - [客户很着急。, The customer is anxious.]
    - ["客户情绪：焦虑", "The customer's mood: worried"]
  satisfied:
    - [客户对服务很满意。, The customer is pleased.]
    - ["客户情绪：满意", "The customer's mood: satisfied"]
values:
  amount:
    - ["客户主要诉求涉及的金额是{value}。", "The sum at issue is {value}."]
    - ["金额：{value}", "The amount of the request: {value}"]
    - ["客户的诉求最终涉及多少钱？ {value}", "How much is the main request about? {value}"]
  card_last4:
    - ["客户的卡尾号是{value}。", "The last four digits are {value}."]
    - ["卡号后四位：{value}", "Card ending: {value}"]
  ticket_id:
    - ["客服给出的受理编号是{value}。", "The ticket number is {value}."]
    - ["工单编号：{value}", "Case number: {value}"]
  callback_number:
    - ["客户希望回电到{value}。", "The customer wants to be called on {value}."]
    - ["回访电话：{value}", "Number to call back: {value}"]
  payment_date:
    - ["款项将于{value}支付。", "The payment will be made on {value}."]
    - ["约定还款日期：{value}", "Agreed date of payment: {value}"]
  commitment_due:
    - ["客服答应{value}办到。", "The agent undertook to act {value}."]
    - ["承诺时限：{value}", "Promised time: {value}"]
  agent_commitment:
    - ["客服明确答应：“{value}”。", "The agent gave a firm undertaking: “{value}”."]
    - ["坐席作出的承诺：{value}", "What the agent committed to: {value}"]
  customer_promise:
    - ["客户承诺：“{value}”。", "The customer promised: “{value}”."]
    - ["客户承诺：“{value}”。", "The customer promised: “{value}”."]
    - ["客户明确答应的事：{value}", "What the customer undertook to do: {value}"]
# Frames that credit a claim to one party.
reported:
  zh: ["{party}表示{claim}", "{party}称{claim}", "{party}提到，{claim}", "{party}告诉对方{claim}", "{party}指出{claim}", "{party}说明{claim}"]
  en: ["The {party} said {claim}", "The {party} mentioned that {claim}", "According to the {party}, {claim}", "The {party} explained that {claim}"]
parties:
  zh: {customer: [客户, 客户, 用户], agent: [坐席, 坐席, 客服]}
  en: {customer: [customer, customer, caller], agent: [agent, agent, representative]}
