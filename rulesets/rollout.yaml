# For a first roll-out: nothing goes out unseen. To keep your own risk rules and checks, write a
# ruleset with "extends: [bank, rollout]".
name: rollout
title: {zh: 试运行：全部由坐席确认, en: "First roll-out: the agent confirms every summary"}
extends: standard
remove: [medium-risk, rest]
targets: {low: 0%, medium: 0%, high: 0%}

records:
  - id: agent-confirms
    then: review
    why:
      zh: 试运行期间，每份摘要都是草稿，须由坐席确认。
      en: During the roll-out every summary is a draft for the agent to confirm.
