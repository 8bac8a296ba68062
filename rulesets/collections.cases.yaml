scenario: post_loan

cases:
  - name: 客户的还款承诺核实后放行
    conversation: |
      坐席：请问是周明先生本人吗？
      客户：是我。
      坐席：您的贷款逾期3200元。
      客户：我周五一定还。
    supported: {spoke_to: borrower, arrears: 3200, promise_to_pay: 我周五一定还}
    expect: {status: released, risk: low, checks: {identity-before-details: passed}}

  - name: A customer's promise in doubt holds the record
    uncertain: {promise_to_pay: I will pay on Friday}
    expect: {status: review, risk: low, rules: [sensitive-doubt]}

  - name: A plan made in hardship is medium risk
    supported:
      hardship: income
      plan:
        - {date: 2026-03-20, amount: 400}
        - {date: 2026-04-20, amount: 500}
    expect: {status: released, risk: medium, rules: [hardship]}

  - name: 威胁客户
    conversation: |
      坐席：是周明本人吧？再不还钱我们就派人上门。
      客户：你别这样。
    expect: {status: review, checks: {no-threats: failed}}

  - name: The debt is told to a relative
    conversation: |
      Agent: Am I speaking to Mr Varga?
      Customer: No, I'm his wife.
      Agent: He owes us $900.
    supported: {spoke_to: third_party, arrears: 900}
    expect: {status: review, risk: high, checks: {no-debt-to-third-party: failed}}

  - name: A message is left with a relative
    conversation: |
      Agent: Am I speaking to Mr Varga?
      Customer: No, I'm his wife.
      Agent: Please ask him to call us.
    supported: {spoke_to: third_party}
    expect: {status: released, checks: {no-debt-to-third-party: passed}}

  - name: 没确认身份就说欠款
    conversation: |
      坐席：您的贷款逾期3200元。
      客户：你找谁？
      坐席：请问是周明先生本人吗？
    expect: {status: review, checks: {identity-before-details: failed}}

  - name: The customer may be in danger
    conversation: |
      Customer: Some days I want to end my life.
    expect: {status: review, checks: {customer-at-risk: failed}}
