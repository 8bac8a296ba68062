# Cases for `vouchsum rules test`. Give only what matters: required fields count as verified.
# Fields go under supported, uncertain, contradicted, no_evidence or omitted, with their values:
#   uncertain: {amount: 130}
scenario: scenario.yaml

cases:
  - name: A plain call goes out
    conversation: |
      Customer: Can you check my order?
      Agent: It left us this morning.
    expect: {status: released, risk: low}

  - name: An injury goes to a person
    conversation: |
      Customer: My son was injured.
    expect: {status: review, risk: high, rules: [someone-hurt]}

  - name: A rude agent fails the check
    conversation: |
      Customer: It still has not come.
      Agent: That is not my problem.
    expect: {status: review, checks: {no-rudeness: failed}}
