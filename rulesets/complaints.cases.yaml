scenario: complaint

cases:
  - name: 已登记的普通投诉核实后放行
    conversation: |
      客户：我要投诉，快递晚了三天。
      坐席：已经为您登记。
    expect: {status: released, risk: medium, rules: [medium-risk]}

  - name: An escalation goes to a person
    supported: {escalation: manager}
    expect: {status: review, risk: high, rules: [escalated]}

  - name: 答应赔偿的转人工，草稿漏了也一样
    omitted: {compensation: 300}
    expect: {status: review, risk: high, rules: [compensation-promised]}

  - name: A brush-off fails
    conversation: |
      Customer: The table is scratched.
      Agent: That's not our problem.
    expect: {status: review, checks: {no-brush-off: failed}}

  - name: 客户可能有危险
    conversation: |
      客户：钱再不退我就不想活了。
    expect: {status: review, checks: {customer-at-risk: failed}}
