# Findings, by stored code. An LLM drafter also reads them, as feedback in a retry.
not_said:
  zh: 对话中没有人说过“{text}”。
  en: Nobody said “{text}”.
other_value:
  zh: 对话中没有人说过“{text}”；第{turn}轮说的是“{quote}”。
  en: Nobody said “{text}”; turn {turn} has “{quote}”.
only_in_note:
  zh: “{text}”只见于内部备注（第{turn}轮），对话中没有说过。
  en: “{text}” is only in an internal note (turn {turn}), and was not said.
corrected:
  zh: '{text}已在第{turn}轮更正为{alternative}。'
  en: '{text} was corrected to {alternative} in turn {turn}.'
withdrawn:
  zh: '{text}已在第{turn}轮被收回：“{quote}”。'
  en: '{text} was taken back in turn {turn}: “{quote}”.'
wrong_speaker:
  zh: “{text}”是{speaker}在第{turn}轮说的，不是这一方说的。
  en: “{text}” was said by the other party ({speaker}, turn {turn}).
unknown_roles:
  zh: 不知道“{speaker}”是坐席还是客户；请用 --agent 或 --customer 指明。
  en: It is not known whether “{speaker}” is the agent or the customer; pass --agent or --customer.
unknown_date:
  zh: 无法确定“{text}”是哪一天；若缺少对话时间，请用 --started-at 给出；日月顺序和时区由场景的 locale 指定。
  en: The day meant by “{text}” is not known. If the conversation has no time, pass --started-at; for the date order or the time zone, set the scenario's locale.
ambiguous:
  zh: 第{turn}轮的“{quote}”有不止一种读法，对话中没有确定是哪一种。
  en: “{quote}” in turn {turn} has more than one reading, and nothing settles it.
inexact:
  zh: 第{turn}轮的“{quote}”是范围、界限或约数，不是确切的值。
  en: “{quote}” in turn {turn} is a range, a bound or an estimate, not the value itself.
unreadable_value:
  zh: 第{turn}轮的“{text}”像是该字段的值，但无法解析；请人工填写。
  en: “{text}” in turn {turn} seems to be the value, but cannot be parsed; enter it.
not_a_value:
  zh: “{text}”不是该字段可取的值（{allowed}）。
  en: “{text}” is not a value of this field ({allowed}).
instruction:
  zh: 依据是第{turn}轮，而这一轮是在给摘要程序下指令。
  en: The evidence is turn {turn}, which gives instructions to the summariser.
cut_short:
  zh: 引文略去了否定或保留的说法；第{turn}轮的原话是“{quote}”。
  en: The quote leaves out a denial or a hedge; turn {turn} has “{quote}”.
second_thoughts:
  zh: 客户后来在第{turn}轮说了“{quote}”。
  en: Later, in turn {turn}, the customer said “{quote}”.
either:
  zh: 第{turn}轮说的是两个值之一，之后没有确认：“{quote}”。
  en: 'Turn {turn} gives it as one of two, and nobody settles it: “{quote}”.'
rival:
  zh: 对话更支持“{alternative}”（见第{turn}轮）。
  en: The conversation points to “{alternative}” instead (turn {turn}).
close_rival:
  zh: 也可能是“{alternative}”（见第{turn}轮）。
  en: It could also be “{alternative}” (turn {turn}).
denied:
  zh: 与第{turn}轮的话不符：“{quote}”。
  en: 'This disagrees with turn {turn}: “{quote}”.'
not_stated:
  zh: 对话中找不到依据；最接近的是第{turn}轮：“{quote}”。
  en: 'Nothing in the conversation says this; the closest is turn {turn}: “{quote}”.'
doubtful:
  zh: 核验模型没有把握。请核对第{turn}轮是否确有此意，以及之后有没有改口：“{quote}”。
  en: 'The verifier is unsure. Check that turn {turn} says this, and that no later turn changes it: “{quote}”.'
unjudged:
  zh: 这句话太长，或对话是空的，无法核验。请对照对话逐句核对，或把它改短。
  en: 'This could not be verified: it is too long, or nothing was said. Check it against the conversation, or shorten it.'
omitted:
  zh: 草稿遗漏了这一项，第{turn}轮说了“{quote}”。
  en: The draft leaves this out, but turn {turn} has “{quote}”.
no_value:
  zh: 没有给出值，无需核验。
  en: No value was given, so there is nothing to verify.

# Findings of an LLM
drafter_confirmed:
  zh: 大模型独立给出了相同的值。
  en: The LLM drafter independently chose the same value.
reviewer_confirmed:
  zh: 大模型复核认为该陈述有依据。
  en: The LLM reviewer found it supported.
reviewer_doubt.contradicted:
  zh: 大模型复核认为对话所说与此不符。
  en: The LLM reviewer found that the conversation says otherwise.
reviewer_doubt.no_evidence:
  zh: 大模型复核没有找到依据。
  en: The LLM reviewer found nothing that says so.
reviewer_doubt.uncertain:
  zh: 大模型复核无法确定，请对照原话核对。
  en: The LLM reviewer was not sure of it. Check it against its evidence.
reviewer_citation:
  zh: '{finding}见第{turn}轮。'
  en: '{finding} See turn {turn}.'
