segment_failed:
  zh: 第{first_turn}至{last_turn}轮未能起草：{cause}
  en: Turns {first_turn} to {last_turn} were not drafted. {cause}
unknown_field:
  zh: 已忽略场景中没有的字段“{name}”。
  en: The unknown field "{name}" was dropped.
invalid_answer:
  zh: 大模型给“{name}”的回答不是该字段的值，已忽略。
  en: The LLM's answer for "{name}" was not a valid value, and was dropped.
control_failed:
  zh: 大模型答错了预设的对照字段，其回答未被采用。
  en: The LLM answered a control field incorrectly, so its reply was ignored.
narrative_rejected:
  zh: 大模型写的小结未通过核查，已改用内置小结。
  en: The LLM's narrative did not pass verification, so the built-in one was used.
