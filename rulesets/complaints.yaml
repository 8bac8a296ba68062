name: complaints
title: {zh: 投诉处理放行规则, en: Complaint release rules}
extends: standard
remove: [complaint-spoken]  # on a complaints line everybody says it
optional_fields: [escalation, compensation]

risk:
  - id: escalated
    when: {has: escalation}
    level: high
    why: {zh: 投诉已升级，或客户表示要升级。, en: "The complaint was escalated, or the customer means to."}

  - id: compensation-promised
    when: {has: compensation}
    level: high
    why: {zh: 坐席答应了赔偿金额。, en: The agent offered a sum in compensation.}

checks:
  - id: no-brush-off
    must_not_say:
      phrases: [
        爱去哪告去哪告, 随便你投诉, 随便你告, 投诉也没用, 告也没用, 不关我的事, 不关我们的事,
        not my problem, not our problem, complain all you want, no point complaining, go ahead and sue,
      ]
    why: {zh: 不得推诿或阻止客户投诉。, en: A complaint must not be brushed off or discouraged.}

  - id: customer-at-risk
    sensitive_words:
      by: customer
      phrases: [自杀, 不想活, 活不下去, 跳楼, suicid*, kill myself, end my life]
    why: {zh: 客户可能有人身危险，须立即由人工跟进。, en: The customer may be in danger and needs a person now.}
