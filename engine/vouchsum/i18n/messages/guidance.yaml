# What a reviewer should do about a finding, by the finding's code. The console shows it.
not_said:
  zh: 请改成对话中说的内容，或删去。
  en: Replace it with what was said, or remove it.
other_value:
  zh: 如果那一轮说的就是这一项，请改用那里的值；否则删去。
  en: If that turn is about this, use its value; otherwise remove this.
only_in_note:
  zh: 除非对话本身能证实，否则请删去。
  en: Remove it, unless the conversation itself confirms it.
corrected:
  zh: 请改用更正后的值，除非更正的是另一件事。
  en: Use the corrected value, unless the correction was about something else.
withdrawn:
  zh: 除非后来又重新提出，否则请删去。
  en: Remove it, unless it was raised again later.
wrong_speaker:
  zh: 请核对这一方有没有认可；没有则删去。
  en: Check whether this party agreed to it. If not, remove it.
unknown_roles:
  zh: 请根据对话判断是谁说的，再确认或删去。
  en: Tell from the transcript who said it, and then approve or remove it.
unknown_date:
  zh: 知道日期的话请填写，如 2026-03-13。
  en: If you know the date, enter it, as in 2026-03-13.
not_a_value:
  zh: 请另选一个值，或删去。
  en: Choose a valid value, or remove it.
instruction:
  zh: 请核对对话的其余部分是否支持这项内容；不支持则删去。
  en: Check that the rest of the conversation supports it, or remove it.
cut_short:
  zh: 请改成包含否定或保留说法的完整原话，或删去。
  en: Extend the quote to include the denial or hedge, or remove it.
second_thoughts:
  zh: 请核对客户最后是否仍要办理；不要则删去。
  en: Check whether the customer still wants this at the end. If not, remove it.
either:
  zh: 请保留正确的那个；无法判断则删去。
  en: Keep the one that is right. If you cannot tell, remove it.
rival:
  zh: 请对比两处原话，选用正确的值。
  en: Compare the two passages, and use the value that is right.
close_rival:
  zh: 请对比两处原话，保留正确的值。
  en: Compare the two passages, and keep the value that is right.
denied:
  zh: 请按那一轮的说法修改，或删去。
  en: Change it to agree with that turn, or remove it.
not_stated:
  zh: 除非你能在对话中找到依据，否则请删去。
  en: Remove it, unless you find it in the transcript.
omitted:
  zh: 如果确实说过，请补填；否则不必处理。
  en: Fill it in if that was said. Otherwise it stays out.
reviewer_doubt:
  zh: 如果原话不支持，请修改或删去。
  en: Change or remove it if the quoted words do not support it.
