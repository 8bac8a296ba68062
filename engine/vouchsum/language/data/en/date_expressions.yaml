# These patterns match a text in which each value is replaced by a marker and \0 characters.
date: ['[\x01-\x03]\0*+']
calendar_date: ['\x01\0*+']  # neither of the next two
weekday: ['\x02\0*+']
nearby_day: ['\x03\0*+']
days: ['\x04\0*+']
time: ['\x05\0*+']
hours: ['\x06\0*+']
other_value: ['\x07\0*+']

# A weekday and a date that name the same day.
apposition:
  - '<<date_expressions.weekday>>\.?[ ,，(]{0,2}<<date_expressions.calendar_date>>\)?'
  - '<<date_expressions.calendar_date>>[ ,，(]{0,2}<<date_expressions.weekday>>\)?'
  - '<<date_expressions.nearby_day>>(?:[ ,，(是]{0,2}| is )<<date_expressions.weekday>>\)?'

range: ['<<date_expressions.calendar_date>>(?: (?:to|until|through) | ?[-~到至] ?)<<date_expressions.calendar_date>>']

# Each offset rule has the patterns that count forward and those that count backward.
after: [after, following]
before: [before, prior to, ahead of]
ordinal_day: ['the (?:(?:<<numerals.ordinal>>|[0-9]{1,2}(?:st|nd|rd|th)) )?day']

weekday_in_week.forward:
  - '<<date_expressions.weekday>>,? (?:in <<date_expressions.days>>|<<date_expressions.days>> from now)'
  - 'in <<date_expressions.days>>,? on <<date_expressions.weekday>>'
weekday_in_week.backward:
  - '<<date_expressions.weekday>>,? <<date_expressions.days>> ago'
  - '<<date_expressions.days>> ago,? on <<date_expressions.weekday>>'

weekday.forward:
  - '\bthe (?:first )?<<date_expressions.weekday>> <<date_expressions.after>> <<date_expressions.date>>'
weekday.backward:
  - '\bthe <<date_expressions.weekday>> <<date_expressions.before>> <<date_expressions.date>>'

date.forward:
  - '(?:<<date_expressions.days>>|<<date_expressions.ordinal_day>>) <<date_expressions.after>> <<date_expressions.date>>'
  - '(?<!for )<<date_expressions.days>> from <<date_expressions.date>>'
  - '<<date_expressions.date>> plus <<date_expressions.days>>'
  - '[\x02\x03]\0*+ week\b'
date.backward:
  - '(?:<<date_expressions.days>>|<<date_expressions.ordinal_day>>) <<date_expressions.before>> <<date_expressions.date>>'
  - '<<date_expressions.days>> ago <<date_expressions.nearby_day>>'

# "A week tomorrow" and "two weeks on Friday", but not "for a week on Friday".
weeks_from_day:
  - '(?<!\bfor )(?<!\bby )(?<!\bof )(?<!\bin )(?<!\bbe )(?<!been )(?<!give me )(?<!give you )<<date_expressions.days>> (?:<<date_expressions.nearby_day>>|on <<date_expressions.weekday>>)'

time.forward: ['<<date_expressions.hours>> (?:after|past) <<date_expressions.time>>']
time.backward: ['<<date_expressions.hours>> (?:before|prior to|to) <<date_expressions.time>>']

now.forward:
  - '(?<![a-z])in <<date_expressions.days>>(?! (?:of|after|from|before)\b)'
  - '<<date_expressions.days>> (?:from now|later|hence)'
now.backward: ['<<date_expressions.days>> ago']

# In a story, this counts from the previous event.
narrative_offset: [later]

# After these, "two weeks ago" is not that day.
offset_modifier: [<<quantities.upper_bound_prefix:en>>, <<quantities.lower_bound_prefix:en>>]

# A date or time with modifiers that no rule above resolved.
modified:
  - '<<date_expressions.date_prefix:en>>+<<date_expressions.date>><<date_expressions.date_suffix:en>>*'
  - '<<date_expressions.date>><<date_expressions.date_suffix:en>>+'
  - '<<date_expressions.weekday>> (?:after|before|following) (?:next |last )?<<date_expressions.date>>'
  - '\bthe <<date_expressions.weekday>> (?:after|before|following|prior|of|that)\b'
  - '<<date_expressions.time_prefix:en>><<date_expressions.time>>'
  - '<<date_expressions.time>><<date_expressions.time_suffix:en>>'
period: ['days?', 'weeks?', 'weekends?', 'fortnights?', 'months?', 'years?', 'quarter']
date_prefix:
  - '(?:\b<<date_expressions.period>>|[\x04\x06]\0*+) (?:after|before|following|preceding|prior to|ahead of|past|ago) '
  - '(?:\b(?!day )<<date_expressions.period>>|[\x04\x06]\0*+) (?:of|commencing|ending) '
  - '(?:\b<<date_expressions.period>>|(?<!for )[\x04\x06]\0*+) from '
  - '\b(?:the )?(?:eve of|night before|morning after|week on) '
  - '\b(?:after|beyond|(?<!no )(?<!not )(?:later|earlier) than|shortly before|just before) '
  - '\b(?:every|each|(?:the )?(?:other|following|previous|same|next|last|<<numerals.ordinal>>)|alternate) (?=\x02)'
  - '\b(?:every|next|last) (?=(?:other|second|next|last) )'
  - '\b(?:around(?! to)|approximately|roughly|on or (?:about|after)|circa|near|close to) '
  - '\b(?:next|last|that|the following|the previous|the same) (?:week|month|year),? (?:on )?'
  - '(?<!for )<<date_expressions.days>> on (?=\x02)'
  - '\b(?:month|year|<<dates.month>>)''s '
date_suffix:
  - ',? (?:of |in )?(?:the )?(?:next|last|following|previous|that|same|each|every|other) (?:other )?(?:week|month|year)\b'
  - '(?<!\x03) (?:of|in) <<dates.named_month:en>>'
  - ' (?:of|in) (?:the )?(?:<<numerals.ordinal>>|last) week\b'
  - ' (?:after next|before last|fortnight)\b'
  - ' (?:plus|minus|give or take) (?:<<date_expressions.days>>|a few days)'
  - '(?:[ -]?ish| or (?:so|thereabouts|later|after))\b(?! [a-z])'
time_prefix:
  - '\b(?:a (?:little|bit)(?: bit)?|just|shortly|slightly|minutes?|hours?) (?:after|before|past) '
  - '(?:<<date_expressions.other_value>>|\bhalf|\bquarter) (?:past|after|before|of|till?) '
  - '\b(?:gone|past) '
time_suffix: [' or later\b']
