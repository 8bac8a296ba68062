# In calendar order.
month: [
  january, february, march, april, may, june, july, august, september, october, november, december,
  ]
weekday: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]

# Abbreviations. Those that are also words, such as "sun", are in the grammar.
month_abbreviation: [jan, feb, mar, apr, jun, jul, aug, sept, sep, oct, nov, dec]
weekday_abbreviation: [mon, 'tues?', weds, 'thur?s?', fri]
month_name: [<<dates.month>>, <<dates.month_abbreviation>>]

# A month's name. Some are also words or first names.
named_month:
  - '(?<![a-z])(?<!this is )(?<!name is )(?<!hi )(?<!thanks )(?<!you )(?!may)<<dates.month>>(?![a-z])'
  - '(?:(?<= in )|(?<= of )|(?<= for )|(?<=until )|(?<=early )|(?<=late ))may(?![a-z])'
  - '(?<![a-z])(?:may|<<dates.month_abbreviation>>\.?)(?= (?:the |[0-9]|<<numerals.ordinal>>|twenty))'
next_month: [next month]
last_month: [last month]
this_month: [this month]

# A week or a year other than the current one. A later date is in it if only a continuation follows.
named_week: ['(?<!the )(?:next|last) (?:week|<<dates.weekday>>)', 'week (?:after next|before last)']
named_year: ['(?<!the )(?:next|last) year', 'in 20[0-9]{2}']
period_continuation: ['(?<=week) <<dates.weekday>> (?:to|or|and|through) ']

# These can separate a month from its day.
filler: [uh, um, er, 'on(?= the)']

# After these, 03/27 is a month and a year.
expiry_cue: [expir, 'exp\b', valid]

# Calendars.
lunar: [lunar, chinese calendar]
solar: [gregorian, solar]

# Days relative to today.
nearby_day: [
  '(?:the )?day (?:after tomorrow|before yesterday)', the night before last, yesterday,
  'last (?:night|nite)', 'tomm?orr?ow', 'tmrw?', tmw, today, tonight, tonite,
  'this (?:morning|afternoon|evening)',
  ]

# The offset of a nearby day is that of the first of these that it contains, or else 0.
day_offset: [before = -2, after = 2, yesterday = -1, last = -1, tom = 1, tm = 1]

# Offsets from the current week, month or year. The first that a phrase contains applies.
period_offset: [after next = 2, before last = -2, last = -1, previous = -1, this = 0, next = 1]

# Holidays, without apostrophes.
fixed_holiday: [
  christmas day = 12-25, christmas eve = 12-24, boxing day = 12-26, new years day = 01-01,
  new years eve = 12-31, valentines day = 02-14, xmas day = 12-25, xmas eve = 12-24,
  christmas = 12-25, xmas = 12-25, halloween = 10-31, saint patricks day = 03-17,
  st patricks day = 03-17,
  ]
easter_offset: [
  shrove tuesday = -47, ash wednesday = -46, mothering sunday = -21, palm sunday = -7,
  maundy thursday = -3, holy thursday = -3, good friday = -2, holy saturday = -1,
  easter sunday = 0, easter day = 0, easter monday = 1, easter = 0,
  ]
# From the fourth Thursday of November.
thanksgiving_offset: [black friday = 1, cyber monday = 4]

# These holidays also name a season or a sale. Each is one day only after a `day_preposition`.
season: [christmas, xmas, easter, halloween, black friday, cyber monday]
day_preposition: ['(?<=\bon )', '(?<=\bby )', '(?<=(?:day|ays|eek|eks) after )', '(?<=(?:day|ays|eek|eks) before )']

# "Sat" and "sun" are weekdays between these, and "26" in "17 March 26" is a year after the first.
date_preposition: ['(?<=\bon )', '(?<=\bby )', '(?<=\bdated )', '(?<=\bsince )', '(?<=\buntil )']
short_weekday_prefix: [<<dates.date_preposition>>, '(?<=\b(?:next|last|this) )']
short_weekday_suffix: [' ?(?:$|[.,?!;])', ' (?:at [0-9]|morning|afternoon|evening|night|please)']

# Not the 3 of "at 3 March 15", which is a time or a count.
not_after_count_preposition: ['(?<!\bat )(?<!\bfor )(?<!\bof )']

# Dates that have no value. These holidays are seasons, or differ by country.
holiday:
  - black friday
  - (?:cyber|bank holiday) monday
  - easter
  - thanksgiving
  - "(?:labou?r|memorial|independence|(?:veteran|president|mother|father)'?s'?) day"
  - christmas
  - "new year'?s"
  - the (?:bank )?holidays?
unresolvable:
  - (?:the )?(?:next|first|last) (?:business|working) day
  - (?:this|next|the) weekend
  - (?:the )?(?:end|start|beginning|middle) of (?:the |this |next )?(?:week|month)

# A number before these is not a day or a year.
quantity_unit: [dollars, bucks, pounds, hundred, thousand, '[ap]m']

# After an ordinal, these show that it is not a day.
non_day_suffix: [
  time, call, floor, one, day, week, month, year, attempt, payment, instal, digit, street, avenue,
  birthday, anniversary, person, letter, 'e-?mail', visit, charge, of, grade, century, edition,
  ]

# After an ordinal, these show that it is a day.
word_after_day: [
  at, and, or, to, for, from, in, on, by, if, so, but, then, when, is, was, will, would, 'works?',
  i, we, you, it, that, please, instead, as, with, because, though, not, the, each, every, after,
  which, should, sounds, suits, right, yes, yeah, ok, okay, no, sorry, until, through, now, too, um,
  uh,
  ]

# This "may" is a verb.
modal_may: ['(?:(?<=\bi )|(?<=\bwe )|(?<=\byou )|(?<=\bthey ))may first']

# After "may", these show that it is not the month.
word_after_modal: [be, have, not, i, take, need, also, still, apply]
