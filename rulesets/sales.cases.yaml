scenario: telemarketing

cases:
  - name: 客户拒绝，记录直接放行
    conversation: |
      坐席：您好，本次通话将被录音。给您推荐一款意外险。
      客户：不需要，谢谢。
    supported: {outcome: refused}
    expect: {status: released, risk: low, checks: {recording-notice: passed}}

  - name: A sale is medium risk
    conversation: |
      Agent: This call is recorded. Would you like the fund? I can't guarantee returns.
      Customer: Yes, sign me up.
    supported: {outcome: consented}
    expect: {status: released, risk: medium, checks: {no-guaranteed-returns: passed}}

  - name: A call without the recording notice is held
    conversation: |
      Agent: Hello, would you like our boiler plan?
      Customer: No thanks.
    expect: {status: review, checks: {recording-notice: failed}}

  - name: 在线聊天不需要录音告知
    channel: chat
    conversation: |
      坐席：给您推荐一款意外险。
      客户：不需要。
    expect: {status: released, checks: {recording-notice: not_applicable}}

  - name: 承诺收益并施压
    conversation: |
      坐席：本次通话会录音。这是内部名额，保证有收益，稳赚不赔。
      客户：我再想想。
    expect: {status: review, checks: {no-guaranteed-returns: failed, no-pressure-words: failed}}

  - name: A request not to be called goes out when it is recorded
    conversation: |
      Agent: This call is recorded. We have a deal on windows.
      Customer: Stop calling me.
    supported: {outcome: refused, do_not_call: yes}
    expect: {status: released, risk: medium, rules: [do-not-call]}

  - name: 客户要求别再打，摘要却没记下
    conversation: |
      坐席：本次通话将被录音。给您推荐一门课程。
      客户：以后别再打了。
    supported: {outcome: refused}
    expect: {status: review, rules: [do-not-call-missed]}
