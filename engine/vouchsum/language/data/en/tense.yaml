# Cues for the tense of a date. Only a strong one can move a date by more than six months.
# In a pattern, \0 is the date.
future: [
  will, won't, "[a-z]+'ll", ill, earliest, latest, shall, going to, gonna, until, by, next,
  'schedul[a-z]+', 'book[a-z]*', '(?:mov|postpon|reserv)(?:e|ed|ing)', set up, let's, pay,
  'plan(?:ned|ning)?', expect, 'arrange[a-z]*', "(?:is|are|[a-z]+'s) on(?= \\0)", 'expires?',
  renews, starts, ends, begins, 'leav(?:es|ing)', arrives, fly, flying, upcoming,
  getting married, 'retir(?:e|ing)',
  ]
weak_future: [
  "[a-z]+'d", can, could, would, should, '(?<!was )due', before, want, need, hope,
  'make (?:it|that)', 'chang(?:e|ing)', 'works?', instead, please, '(?:how|what) about',
  '(?:be|get|gets|getting) [a-z]+(?:ed|aid|ent|ade)', 'for(?= \0)',
  '(?:was|were) (?:hoping|thinking|wondering|looking)',
  ]
planned_event: [
  wedding, appointment, reservation, party, trip, ceremony, reception, flight, event, holiday,
  vacation, conference, graduation,
  ]
past: [
  was, were, did, didn't, had, ago, 'last(?! (?:name|four))', since, '^ ?back on', dated, born, birth,
  went, came, took, got, made, paid, sent, bought, left, lost, saw, spoke, rang, flew, began,
  '(?:charg|post|call|order|plac|receiv|notic|happen|arriv|bill|debit|purchas|open|return|cancell?|appli|submitt|start|stopp|miss|bounc|tri|phon|email|visit|clear|sign|fil|attend|expir|join)ed',
  '(?:i|we|you|they|it) (?:clos|end|transferr|deposit|shipp|deliver|issu|refund)ed',
  ]
trailing_past: ['^ just gone']
weak_past: ['(?:charge|transaction|purchase|withdrawal)s?(?: is)?(?: on| from)?']

# These shield a date from the tense of a verb before them: "I called about March 5".
neutral:
  - '(?:about|regarding|said|told(?: me| you| us)?|mentioned)(?=[^\0]*\0$)'
  - '(?:the|an?|my|our|your)(?= \0$)'

# After these, a date may belong to a noun and not to the verb: "I bought tickets for a show on …".
noun_phrase: [' (?:for|to) (?:the|an?|my|our|your) ']

# A cue beyond one of these counts as far away.
conjunction: [but, and, so]

# The answer to one of these has the tense of the question.
date_question: [when, '(?:what|which)(?: \w+)? (?:day|date)', 'the date']
