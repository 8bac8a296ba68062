# Words for a password.
password: ['pas?s ?(?:word|code|phrase)s?', passwd, 'pwd?', 'pass(?= is|:)']

# Other cues for a secret of three digits.
three_digits: ['\b(?:first|last) three']

# Cues for a PIN or a one-time code.
code:
  - \b<<blanking.code_noun>>\b(?! (?:on|for|from) (?:\w+ )?<<blanking.harmless_code>>)
  - (?:^|[,.;] ?)code\b
  - \breset it(?= to [a-z]+\d)
  - (?<!last )\b(?:six|6)[ -]digits?\b(?! (?:sort|ref|acc|order|book|ticket))
  - \b(?:code|number|digits) (?:that )?(?:i|we|you|they)(?:'?ve)? (?:just )?(?:sent|texted)
  - \b(?:verification|authentication|one[ -]time|access|telephone banking) number
code_noun: ['[tm]?pins?', p i n, otp, secret number, personal identification number, '<<blanking.code_modifier>>[ -]codes?']

# Most codes (zip, sort, error) are not secret, so the word before "code" decides.
code_modifier: [
  the, a, that, this, my, your, what, which, digit, security, verification, time, sms, text, texted,
  access, 'auth\w{0,10}', login, in, activation, 2fa, mfa, new, secret, unlock, reset, email, app,
  another, second, backup, recovery, telephone,
  ]

# A code for one of these is not secret.
harmless_code: [voucher, coupon, promo, discount, offer, booking, parcel]

# These state that the number before them is a code.
trailing_code:
  - '[\s,.]{0,3}(?:is|was|that''?s|that is|as|for) (?:\w+ ){0,3}?(?:pin|code|password|otp|cv[vc])\b'

# A number after these was entered somewhere.
entry_verb: ['\b(?:put in|typ(?:ed?|ing)|enter(?:ed|ing)?|keyed|tried|used?)(?: in)? ']

# Metadata keys for a secret, in addition to the words for a password.
secret_key:
  - 'pin(?: code| number)?'
  - otp
  - cv[vcn]2?
  - maiden name
  - (?:security|secret|verification|sms|one[ -]time) (?:answer|code)
  - secret number
  - card verification (?:value|code)
  - api key

# Cues for a security question.
security_question:
  - \bmaiden name
  - \b(?:security|secret|challenge) (?:question|answer|word|phrase)
  - \bmemorable (?:word|place|name|date|information|answer|phrase)
  - \bcode ?word
  - \b(?:first|childhood) (?:pet|dog|cat|school|car|teacher|nickname|(?:best )?friend|concert)
  - \bpet'?s name
  - \bname of (?:your|my) (?:pet|(?:elementary|primary|high) school)
  - \byour favou?rite (?:colou?r|teacher|food|team|movie|film|book)
  - \b(?:city|town|where) (?:were you|you were) born
  - \bplace of birth
  - \bstreet (?:did )?(?:you|i) gr[eo]w up

# A cue with this ending introduces the question and not its answer.
question_ending: [question]

# A cue for the answer.
answer: [\banswer]

# Four digits after this are a card ending.
card_prefix: ['\bcard ']

# Authentication is complete, so later numbers are not secrets.
verification_done:
  - (?<!be )(?<!you )(?<!not )(?:verified|authenticated)
  - that matches
  - verifies you
  - you'?re through
  - (?:passed|cleared) security

# A question for something that is not a secret.
other_question: [
  'last (?:four|4)', 'how (?:much|many)',
  amount, zip, 'post ?code', <<blanking.birth_date:en>>, address, reference, 'expir[ya]\w*',
  <<blanking.named_number:en>>, routing, bank account,
  social, 'licen[cs]e', 'recent (?:transaction|purchase|deposit)', sort code,
  'what(?:''?s| is) your (?:\w+ )?(?:limit|balance|payment)(?=\?|$)', 'you open(?:ed)? (?:the|your) account',
  'user ?name', 'establish\w*',
  'e-?mail', 'your (?:full |first |last |first and last )?name', '(?:your|their) account\b(?=[.?])',
  surname, 'which (?:number|phone)(?=\?|$| sh)', year of birth, year were you born,
  ]

# A question with this does not interrupt a card number.
ending_question: ['last (?:four|4)(?! (?:digits )?of)']

# Near these, two groups of seven or eight digits are phone numbers.
phone_cue: [phone, call, ring, landline]

# Between fragments of a card number, these show that one is corrected.
correction: [no, or, sorry, i mean, actually, wait]

# What can separate a cue from its secret.
cue_suffix: ["'?s name", ' (?:number|code)\b']
cue_connector:
  - '(?: (?:for|on|of|to|i|that) (?:\w+ ){0,3}?\w+)?(?:''s| (?:is|was|are|(?:would|should|used to) be|to|as))\b'
hesitation: ['u[mh]+', 'erm?', just, still, now, "it'?s"]

# Labels of identifiers that are not secret.
identifier: [
  ref, reference, ticket, '(?<!that )case', order, claim, invoice, policy, tracking, booking, contract, imei,
  id, serial, transaction, session, timestamp, complaint, reservation, 'member(?:ship)?',
  incident, receipt, confirmation, 'customer(?= n(?:o|umber)\b)',
  ]

# A number that a noun names, as in "employee number", unless that noun may name a secret.
named_number: ['(?!<<blanking.secret_number_modifier>> )[a-z]{3,} number']
secret_number_modifier: [
  <<names.function_word>>, <<blanking.code_modifier>>, <<blanking.code_noun>>, <<blanking.password>>,
  code, 'cv[vc]', puk, token, pass, identification, banking, memorable, lucky, 'favou?rite', 'cards?',
  credit, debit, visa, mastercard, amex, long, full, whole, first, next, last, old, wrong, correct,
  ]

# Other labels before a number that is not secret.
label: [
  'end(?:s|ing|ed| in)', 'last (?:four|4)(?: digits?,?)?(?: of(?: \w+){1,4} (?:are|is))?', "(?<!')[a-z] [a-z]",
  'phone(?: number)?', 'call(?: me| us)?(?: back)?', ring, dial, extension, ext, zip, 'post ?code',
  fee, total, '(?:zip|area|sort|postal|error|promo|discount|branch) code', error, <<blanking.named_number:en>>,
  amount, pay, paid, payment, owe, 'charged?', 'refund(?:ed)?', took, spent, 'purchase(?= of)', since, usd, gbp, eur,
  rmb, '<<dates.month_name>>(?: \d\d?(?:st|nd|rd|th),?)?',
  ]

# What can separate a label from its number.
label_connector: [is, was, still, of, in, with, on, at, "it'?s"]

# A label extends over these to the next number.
conjunction: [and, or]

# Units after a number that is not secret.
unit: [
  'dollars?', bucks, 'pounds?', quid, 'euros?', 'cents?', yuan, percent, points, times, 'digits?',
  'characters?', 'seconds?', 'secs?', moment, 'min(?:ute)?s?', 'hours?', 'days?', 'weeks?',
  'months?', 'years?', 'attempts?', tries, '[ap]\.?m', st, nd, rd, th,
  '(?!may i)<<dates.month_name>>',
  ]

# These follow a part of a date.
date_unit: [st, nd, rd, th, <<dates.month_name>>]

# A number with one of these is an amount.
scale_word: [hundred, thousand]

# A question that ends like this asks for the value of the secret just before it.
question_end: ['(?: number)?(?:,? please)?']

# With these, a question that ends in a secret's name asks for something else.
indirect_question: [which, where, when, why, how, about, without, or, 'forg[eo]t\w*']

# Near these, a six-digit "PIN code" is an Indian postal code.
postal_topic: ['deliver\w*', address, area, 'ship\w*', courier, road]

# These make a mention of a password a request to say it.
request: [
  what, whats, which, who, 'can (?:i|you)', 'could (?:i|you)', may i, please, tell me, give me,
  need, confirm, 'and (?:your|the)',
  ]

# These show that it is not such a request.
non_request: [
  reset\w*, 'forg[eo]t\w*', chang\w+, never, "don'?t", have you, link, enter, type, key in,
  'did you (?!grow)\w+', check, wrong, '(?:in)?correct', updated, allows, 'thank\w* (?:you )?for',
  ]

# What can precede the secret in a reply.
reply_filler: [
  'u[mh]+', 'erm?', hm+, oh, ah, yes, yeah, yep, sure, ok, okay, '(?:al|all )?right', so, well,
  of course, 'let me (?:think|see)', i think, i believe,
  "(?:it|that|he|she)(?:'?s| is| was|'d be|'ll be| would be)", 'a(?= [a-z]{3})',
  '(?:his|her|its|the) name (?:is|was)', called, named, '(?:i was born |i grew up )?[io]n',
  ]

# After "and", these introduce the secret in a reply that answers two questions.
second_answer: ["it'?s", it is, the word is]

# After a password, these introduce its successor.
password_change: ["now it'?s", the new one is]

# As in "I tried X as my password".
password_verb: [use, using, used, tried, typed]

# These start a remark and not a secret: "my password is not working".
remark: [
  not, no, none, nope, never, seriously, really, part, i, im, you, we, it, is, was, are, do, does,
  did, can, could, why, what, which, how, where, when, who, that, this, there,
  'the (?:same|one|problem|issue)', a, an, my, your, on, in, at, for, to, too, so, very, also, only,
  already, always, all, being, been, about, something, and, but, or, if, wrong, right, correct,
  incorrect, invalid, valid, expired, locked, blocked, reset, changed, updated, set, sent, fine,
  good, ok, okay, safe, secure, weak, strong, required, needed, working, missing, case, due, ready,
  saved, stored, compromised, stolen, different, going, accepted, rejected, confirmed, verified,
  soon, definitely, probably, temporary, private, sorry, hang on, hold on, wait,
  'one (?:sec|moment)', 'thanks?', log, sign, get, access, make, keep, be, use, continue, verify,
  confirm, protect, anyone, someone, them, him, her, me, us, well, please, yes, yeah, sure, done,
  ]

# A common word with one of these suffixes is not a password.
inflection: [ed, ing, ly]

# Words within a password that is spelled out.
spelling_word: [
  zero, oh, <<numerals.ones>>, ten, \w+teen, \w+ty, double, capital, upper, lower, uppercase,
  lowercase, all, with, exclamation, hash, dollar, then,
  ]

# These show that a long value is spelled out.
spelling_cue: [capital, '(?:upper|lower) ?case', as in]

# These end a secret.
value_end: [but, so, can, could, please, because, which, if, is that, i think]

# A number or a code after these may be a secret.
security_topic: [
  '(?<!social )security', 'verif(?:y|ying|ication)', 'authenticat(?:e|or|ion)', identification, 'codes?',
  'pas?s?w(?:or|ro)?d', 'pass ?(?:number|key)', signature,
  token, 'keys?', 'text(?:ed|s)?', sms, 'log ?in', 'sign(?:ing)? in', unlock,
  'read (?:me|you|out)', accepted, typed, keyed, 'set it to', combination, atm, cash machine,
  reset, 'digits?', access, puk, banking number, 'card (?:reader|account)', 'credit (?:card|number)',
  ]

# A word after these may be a secret.
secret_word: [
  secret, memorable, hint, phrase, '(?:a|the|your|account|safe|which) word', '(?:the|my|your|new) answers?',
  '(?<!any )(?<!other )(?<!a )(?<!quick )(?<!good )(?<!great )(?<!more )(?<!interesting )(?<!in )question', 'wi-?fi key',
  of the questions, recovery, 'you (?:chose|picked|set up)',
  ]

# The subjects of security questions.
personal_topic: [
  'favou?rite', '(?:your|you) first(?! and| name)', 'the first (?!of|time|one|thing|payment|month|day)\w+ (?:you|that)',
  '(?:the|my) first (?:street|job|house)', first job,
  dream, 'child(?:hood)?',
  'gr[eo]w(?:ing)? up', '(?<!year were you )born', nickname, middle name, mascot, hero, '(?:high|at|primary) school',
  "your (?:\\w+ )?(?:grand)?(?:mother|father|m[ou]m|dad|parents|spouse|sibling|pet)(?:'?s)?",
  '(?:old|young|eld)est', 'meet|met', married, wedding, honeymoon,
  'what (?:city|town|street) (?:did|were|was|does your|is your)', 'what (?:sport|instrument)',
  'name of the (?:\w+ ){1,3}(?:your|you (?:\w+ed|were|had|went|took|saw))', 'you (?:ever )?lived',
  ]

# After a word for a secret, these can introduce its value.
statement_verb: ["is|was|be|it'?s|to|as|put|used?|tried|just", ':']

# These give the case of a letter, as for a password.
letter_case: ['\b(?:capital|(?:upper|lower) ?case) [a-z]\b']

# A turn of these holds no secret.
backchannel: [
  'mm?-?hm+', 'uh-?huh', no, 'thanks?(?: you)?(?: so much)?', great, perfect, got it, please,
  'one (?:sec(?:ond)?|moment)', '(?:hold|hang) on', go ahead, correct, go on, sir, "ma'am",
  ]

# A long token after these is an API key.
key_label: ['(?:api|access|secret|private|app)[ _-]?(?:key|token|secret)', key, token, secret, bearer]

# API keys in their issuers' formats: OpenAI and Anthropic, Stripe, GitHub, GitLab, Slack, AWS,
# Google, Hugging Face, a JSON web token and a PEM private key.
key_format:
  - 'sk-(?=[\w-]*\d)[\w-]{20,}'
  - '(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|hf)_(?=\w*[A-Z\d])\w{16,}'
  - '(?:glpat|xox[abeprs])-[\w-]{16,}'
  - 'A[KS]IA[A-Z\d]{16}\b'
  - 'AIza[\w-]{35}'
  - 'eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]+'
  - '-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\sA-Za-z\d+/=]+'

# These ask for a value.
question_word: ["what(?:'?s)?", which, 'who(?:se)?', where, when]

# A question with one of these is still about the secret.
same_subject: [
  'it(?= ?\?|$| say| show)', that, 'the (?:new|old|next|other) one', 'digits?', say, 'shows?', see,
  try, like, 'texte?d?', 'type[d]?', 'enter(?:ed)?', 'the rest', 'numbers',
  ]

# Any other word directly before a number says what it is.
code_introducer: [
  <<names.function_word>>, <<blanking.code_noun>>, <<blanking.password>>, <<blanking.backchannel>>,
  <<blanking.reply_filler>>, 'codes?', 'cv[vc]', 'tr(?:y|ied|ying)', 'us(?:ed?|ing)', 'typ\w+',
  'enter\w*', put, 'says?', said, 'shows?', 'reads?', got, sorry, again, maybe, probably, its, thats,
  'texted|sent', number, 'digits?', mean, make, then, like, want, do, him, her, them, 'sec',
  one, ones, new, old, first, second, third, fourth, fifth, last, next, rest, half, other, another,
  see, would, will, remember, think, either, 'numbers', 'letters?', 'characters?', capital, double,
  <<numerals.ones>>, with, always, gave, told,
  ]

# A noun after these names a value: "my room is 2214".
determiner: [my, your, the, our, his, her, their]

# After "the" and four digits, these show that the digits are an ending.
ending_noun: [card, account, number, phone, mobile]

# Four digits in reply to these are an ending.
ending_choice: ['which (?:card|account|phone|mobile)', 'where \w+ (?:i|we) send']

# Only the words after these ask for something now: "Before the PIN, what is the sort code?".
deferral: ['\bbefore [^,]{0,40}, ']

# These join two questions.
second_question: [and, also, then, plus]

# A question for a date of birth.
birth_date: [date of birth, 'birth ?da(?:y|te)', dob]

# An error code follows these.
message_verb: ['\b(?:says|shows|gives me) ']

# "Code" with no word that says which kind it is.
plain_code: ['(?:^|\b(?:the|a|your) )code\b']

# A token after these is the name of an account.
user_name: ['user ?(?:name|id)?', gamertag, handle, '(?:sign|log)(?:ged|ed)? ?in as']

# These follow a number and say what it is.
trailing_name: [' (?:[a-z]+ ){1,2}(?:road|street|avenue|lane|drive|court)\b', ' (?:is|was|has) (?:missing|gone|taken)\b']

# A secret that is not meant.
negated_secret: ['\bnot (?:your|the|my) (?:\w+ )?(?:<<blanking.password>>|pin|key|code)\b']

# A code that is not secret.
named_code:
  - '\b(?:<<blanking.harmless_code>>|gift|product|item|tracking|error|fault|status|area|sort|zip|postal|swift|tax|merchant|referral|dial\w*|shows?|flashing) code\b'
  - '\bcode (?:on|for|from) (?:\w+ )?(?:<<blanking.harmless_code>>|error)\b'

# With these in its turn, "the code" is not a secret.
harmless_topic: [<<blanking.harmless_code>>, booked, reservation, checkout, display, error, fault, declined]

# Digits after these are a date, a sum or an address, also in a sentence about a secret.
explaining_prefix:
  - '(?<!go )(?<!going )(?<!settle )(?<!decided )\b(?:for|on|at|(?:comes?|came|text|message) from|(?:sent|send|texted) .{0,30}\bto) '
  - '\b(?:again|password|pin|back|born) in '
  - '\b(?:limit|balance|bill|price|rent)(?: (?:is|was|says|of|went|from|to|up|down))* '
  - '\b(?:room|unit|flat|apartment|store|branch|locker|channel|terminal) '

# A value near these may be a secret, although they are not cues for one.
secret_source: [
  <<blanking.otp_source>>, screen, 'cards?', back, default, temporary, initial, 'opens?', 'enter\w*',
  credentials, safe, date, year, word,
  ]

# A question without a question word: "And the meter reading?".
short_question: ['^(?:and |also )?(?:the|your) ']

# The words after these answer a security question.
restatement: ['\b(?:went to|met in|born in|grew up [io]n|lived on|called(?: me)?|named|i put|(?<!it )was) ']

# Six unlabelled digits near these may be a one-time code.
otp_source: ['text(?:ed|s)?', sms, message, authenticator, token, digits, emailed, app, code, 'read (?:it|me|that|out)']
