scenario: support_ticket

cases:
  - name: A fully verified record still waits for the agent
    supported: {order_id: OD-482913}
    expect: {status: review, risk: low, rules: [agent-confirms], actions: {order_id: release}}

  - name: 高风险记录仍会标明风险
    supported: {agent_commitment: 明天给您回电}
    expect: {status: review, risk: high, rules: [agent-confirms, high-risk]}
