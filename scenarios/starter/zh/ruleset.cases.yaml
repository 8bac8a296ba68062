# `vouchsum rules test` 的用例。只写关心的部分：必填字段默认算已核实。
# 字段和它的值写在 supported、uncertain、contradicted、no_evidence 或 omitted 下面：
#   uncertain: {金额: 130}
scenario: scenario.yaml

cases:
  - name: 普通来电直接放行
    conversation: |
      客户：帮我查一下订单。
      坐席：今天上午已经发出了。
    expect: {status: released, risk: low}

  - name: 有人受伤就转人工
    conversation: |
      客户：我儿子受伤了。
    expect: {status: review, risk: high, rules: [有人受伤]}

  - name: 坐席说了禁语
    conversation: |
      客户：东西还是没到。
      坐席：这不关我的事。
    expect: {status: review, checks: {服务禁语: failed}}
