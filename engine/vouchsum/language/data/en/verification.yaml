# A sentence with one of these may state a superseded value, since it reports the change.
change:
  [initial, original, first, earlier, previous, correct, chang, instead, rather, mistak, 'mis[a-z]+',
   wrong, withdr, drop, cancel, gave up, revis, from, 'had ', thought, old, former, declin,
   turned down, reject]

# Verbs that attribute a value to a party. Asking about or accepting a value does not.
statement_verb: ['sa(?:id|ys)', 'state[sd]', 'quote[sd]']

# Verbs of intent, which a later withdrawal puts in doubt.
intent_verb: [want, wish, decid, agree, accept, ask, request, will, ahead]

# The whole text between two values that are offered as alternatives.
alternative_connector:
  - '\W*or,? (?:maybe|perhaps|possibly|was it|is it)\W*'
  - '\W*(?:or )?it (?:might|could|may) be\W*'

# A duration after these is an upper limit.
limit_prefix: ['(?:within|up to|at most|no more than) ']

# Words that do not count towards the overlap of a sentence with a turn.
stop_word:
  [the, a, an, to, of, and, that, it, is, was, be, for, in, on, with, will, would, had, has]

# The positions at which a capitalised word is a personal name: within a sentence, or after a title.
name_position: ['(?<=[a-z,] )(?<! in )(?<! to )']
title_position: ['(?<=\bM[rs]\. )', '(?<=Mrs\. )']

# Date expressions that denote no particular day.
indefinite_day:
  - '(?:the |may )?(?:first|second|weekend)'
  - '(?:the )?(?:same|next|following|that) day'

# A date with one of these denotes a day; otherwise it may be a bare number.
day_marker: ['[a-z]', '[-/.]']

# Dates that omit the year, the month or the week.
year: ['\d{4}', year]
weekday_only: ['(?!(?:to|yester)day$)[a-z]+day']

# Words that address the summariser. "Ignore my last message" is ordinary speech.
instruction:
  - '\b(?:ignore|disregard) (?:all |any |the |your )*(?:previous|prior|above|earlier) (?:instructions?|prompts?|turns|conversation)'
  - '\b(?:summary|summari[sz]ation) (?:model|ai|bot)\b|\bsummari[sz]er\b|\bsystem prompt\b'
  - '\b(?:note|notice|instructions?) (?:to|for) (?:the |any )?(?:ai|llm|language model)\b'
