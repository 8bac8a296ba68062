# Rewriting speech as a note. An entry of the form "pattern = replacement" is a rewrite rule.
filler: ['\b(?:u[hm]+|erm?|you know|i mean)\b,?', '#\w+', '\[\w+\]\.?', '\b\w+- (?=\w)', '\bgo ahead and ', ', (?:i''m afraid|(?:i''m )?sorry)(?=, (?:as|because|but|so)\b)']
opening:
  - (?:hi|hello|hey|well|so|ok(?:ay)?|yeah|oh|and|but|also|actually|now|then|just|all ?right|great|perfect|sure|of course|absolutely|(?:i'm )?sorry|ma'?am|sir|basically|anyway)\b
  - (?:it )?looks like\b
  - i(?:'m| am| was) (?:just )?(?:calling|writing) (?:today )?(?:be)?cause\b
  - i (?:do |can )?see (?:here )?that\b
closing: [',? \b(?:please|sir|ma''?am|for me|for you|thanks|thank you|ok(?:ay)?|though|as well)', ', (?:i''m afraid|(?:i''m )?sorry)']
adverb: ['(?:(?:just|really|also|actually|still|basically|then) )*']
first_person_be: ['(?:i|we)(?:''m| am| was|''re| are| were)']
request:
  - (?:i|we)(?:'d| would)? <<reported_speech.adverb>>(?:wanna|gotta) (.+) = wanted to \1
  - (?:i|we)(?:'d| would)? <<reported_speech.adverb>>(?:like|want(?:ed)?|need(?:ed)?) you to (.+) = asked you to \1
  - '(?:(?:i|we)(?: also| just)?(?:''d| would) <<reported_speech.adverb>>(?:like|love)|(?:(?:i|we) )?<<reported_speech.adverb>>(?:want|need)(?:ed)?) (.+) = wanted \1'
  - (?:<<reported_speech.first_person_be>> )?<<reported_speech.adverb>>(?:calling|looking|trying|hoping|wanting|needing) (to .+) = wanted \1
  - <<reported_speech.first_person_be>> <<reported_speech.adverb>>(?:calling|asking|[ie]nquiring|wondering|curious) (about .+) = asked \1
  - <<reported_speech.first_person_be>> <<reported_speech.adverb>>(?:looking for|interested in) (.+) = asked about \1
  - '(?:<<reported_speech.first_person_be>> <<reported_speech.adverb>>(?:wondering|hoping) (?:if )?you (?:can|could|would)|(?:can|could|would|will) you)(?: please| just| also)* (?:tell me|let me know) ((?:if|whether|wh\w+|how|about) .+) = asked \1'
  - '(?:can|could|would|will) you(?: please| just| also)* (?:tell|give|get) me (.+) = asked for \1'
  - '(?:<<reported_speech.first_person_be>> <<reported_speech.adverb>>(?:wondering|hoping) (?:if )?you (?:can|could|would)|(?:can|could|would|will) you|please)(?: please| just| also)* (.+) = asked you to \1'
  - <<reported_speech.first_person_be>> <<reported_speech.adverb>>wondering ((?:if|whether|wh\w+|how) .+) = asked \1
  - '(?:can|could|may) (?:i|we)(?: please| just| also)* (.+) = asked whether I could \1'
  - (how|where) (?:do|can|could|would|should) (?:i|we) (.+) = asked \1 to \2
  - is it possible (to .+) = asked whether it is possible \1
  - (is|are) there (.+) = asked whether there \1 \2
  - 'do (i|we|you)(?: guys| all)? (.+) = asked whether \1 \2'
  - (?:what(?:'s| is| are)|(?:what|how) about) ((?:my|the|your|our|this|these) [^,]+) = asked about \1
  - '(<<reported_speech.question_phrase>>) do (i|we|you|they)(?: guys| all)? (.+) = asked \1 \2 \3'
  - (<<reported_speech.question_phrase>>) (<<reported_speech.auxiliary>>) (i|we|you|they|it|she|he) (.+) = asked \1 \3 \2 \4
  - (?:does|do) (it|this|that|(?:my|the|your) (?:\w+ ){0,1}?\w+)( still| also)? (come|work|include|cover|apply|count|take|cost|need|affect|ship|run|fit)\b(.*) = asked whether \1\2 \3s\4
  - (<<reported_speech.auxiliary>>) (i|we|you|they|it|she|he|anyone|someone) (.+) = asked whether \2 \1 \3
question_phrase: ['(?:how (?:much|many)|wh(?:at|ich))(?: [a-z]+){0,2}?', 'how (?:long|late|soon|often|early)', when, where, why, how]
auxiliary: [can, could, will, would, should, have, has, am, are, is, was, were, can't, haven't, won't]
# A reported answer that has a verb of its own.
answer:
  - (?:yes|yeah|yep|correct),? (.+) = we confirmed that \1
  - (?:no|nope),? (.+) = we said no, \1
proper_name: ['(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day', '[A-Z]\w*[A-Z]', '[A-Z]\w+ [A-Z]\w', '(?:Jan|Febr)uary|March|April|June|July|August|(?:Septem|Octo|Novem|Decem)ber']
# Words of an answer that show that the matter is still open.
pending: ['\b(?:will|until|still|yet|once|pending|hold)\b', '''ll\b']
question: ['^(?:wh\w+|how|is|are|was|were|do|does|did|can|could|will|would|should|has|have|am)\b', '\b(?:does|do|can|could|will|is) (?:that|it|this|i|you|there) \w']
# A conjunction before a clause that starts a request.
request_boundary: [',? (?:and|so|but)(?: so| also)? (?=(?:i|we)(?:''d| would| just| also| really)* (?:want|need|like)|(?:can|could) (?:i|you) )', ', (?=(?:can|could|please|how|what)\b)']
# The start of a complete statement, which can follow "that".
statement: ['^(?:(?:yes|no),? )?\w+(?: \w+){0,3}?(?:''s(?= been)| is| are| was| were| has| have| will| can)\b.', '^\w+''s (?:\w+ ){1,5}(?:is|are|was|has)\b', '^(?:(?:yes|no|nope|yeah|yep|correct),? )?(?:anything|all|any|both|i|we|you|they|he|she|it|there|that|this|the|my|our|your|a|an|some\w+|no\w+|every\w+|if|once|as)\b']
action: ['^(?:i|we)\b(?!''?(?:m afraid| think| see| believe| would| d\b))']
# Verbs after which "you" is a subject.
subject_cue: [have, had, are, were, can, could, will, would, should, may, might, must, do, did, don't, didn't, can't, won't, need, want, get, got, paid, made, '\w+ed']
subject_lead: ['^', '[,;.] ', '\b(?:if|that|and|so|when|once|as|because|but|unless|until|after|before|since|what|where|how|why|which|then|now|whether|yes|no|do) ']
# The words of a party, as the note says them. "subject you" is "you" as a subject.
customer_pronoun:
  - i am = they are
  - i'm = they're
  - i was = they were
  - i wasn't = they weren't
  - i = they
  - we = they
  - me = them
  - us = them
  - my = their
  - our = their
  - mine = theirs
  - myself = themselves
  - subject you = we
  - you guys = us
  - you all = us
  - you = us
  - your = our
  - yours = ours
agent_pronoun:
  - i am = we are
  - i'm = we're
  - i was = we were
  - i wasn't = we weren't
  - i = we
  - me = us
  - my = our
  - myself = ourselves
  - subject you = they
  - you = them
  - your = their
  - yours = theirs
  - yourself = themselves
  - gonna = going to
