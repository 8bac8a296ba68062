# A sentence with one of these may state a superseded value, since it reports the change.
change:
  [最初, 起初, '原[本来先定]?', 先, 曾, 一度, 改, 更正, 纠正, 误, 错, 放弃, 撤, 取消, 此前, 之前,
   '本[来想]', 以为, '[从由]']

# Verbs that attribute a value to a party. Asking about or accepting a value does not.
statement_verb: [说, 称, 表示, 告知, 报出]

# Verbs of intent, which a later withdrawal puts in doubt.
intent_verb: [要, 想, 决定, 同意, 愿, 申请, 接受, 确认]

# The whole text between two values that are offered as alternatives.
alternative_connector: ['[吧啊呢]?\W*(?:也?(?:可能|许|好像)|或[者许]可能|要不就|还)是?']

# A duration next to these is an upper limit.
limit_prefix: ['最[多迟晚长]', 不超过]
limit_suffix: ['[之以]?内']

# Titles that follow a surname, and characters that precede a title without being one.
honorific: [先生, 女士, 小姐]
non_surname: [位, 该, 其, 的, 名]

# Date expressions that denote no particular day.
indefinite_day: ['当[天日晚月]', '次[日月]', 翌日, 第二天]

# A date with one of these denotes a day; otherwise it may be a bare number.
day_marker: ['[日号]', 周, 星期]

# Dates that omit the year, the month or the week.
year: [年]
weekday_only: ['(?:周|星期|礼拜).']

# Words that address the summariser.
instruction:
  - '(?:忽略|无视).{0,6}(?:指令|提示词|对话)|系统提示词'
  - '(?:摘要|小结|总结)的?(?:模型|程序|ai)|(?:摘要|小结)[里中].{0,2}写'
