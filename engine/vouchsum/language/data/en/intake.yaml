# Table headers for each column part, in lower case without spaces or punctuation. The likeliest
# comes first, and English headers take precedence over Chinese ones.
header.id: [conversationid, conversation, convid, sessionid, session, callid, chatid, dialogid,
  dialogueid, contactid, interactionid, threadid, recordingid, callref, callreference, callno,
  ticketid, caseid]
header.speaker: [speaker, speakername, speakerid, speakerlabel, sender, sendername, from, author,
  who, participant]
header.role: [role, speakerrole, senderrole, sendertype, speakertype, authortype, participantrole,
  party]
header.text: [text, message, messagetext, messagebody, messagecontent, utterance, transcript,
  content, body, transcription, dialogue, dialog, chat, conversation, msg]
header.time: [time, timestamp, datetime, sentat, createdat, senttime, messagetime, startedat,
  calltime]
header.date: [date, calldate, day]
header.start: [start, starttime, begin, begintime, offset, seconds]
header.channel: [channel, medium]
header.direction: [direction]
header.type: [type, messagetype]
header.internal: [internal, isinternal, private, isprivate]
header.public: [public, ispublic]
header.visibility: [visibility, visible, visibletocustomer, customervisible, audience]
header.note: [note, notes, internalnote, internalnotes, agentnotes]
header.customer: [customersaid, customertext, customermessage, question, customer, user]
header.agent: [agentsaid, agenttext, agentmessage, answer, reply, agent, assistant]
# These follow the customer's message, wherever their column is.
reply_header: [answer, reply]
# Headers of a conversation id or a message serial number. They are tried last for `id`.
serial_header: [id]
# Patterns for other headers: those that distinguish conversations, and those whose value can change
# within one conversation.
distinguishing_header: ['(?:id|no|number|ref|key|file|phone)$', customer]
staff_header: [agent, staff, operator, queue]

# Values that mark a row as an internal note, or as public.
internal_value: ['(?:internal|private)(?:[ _-]?(?:note|comment|message|only))?', 'notes?', whisper,
  hidden, '(?:staff|agents?|team)[ _-]?only']
public_value: ['public(?:[ _-]?(?:reply|comment|message))?', external, customer, all, everyone,
  visible, reply]
# A table's last row that is not a message.
table_footer: ['(?:(?:grand )?total|count)(?: \w+)?:? \d+(?: \w+)?', '\(?\d+ (?:rows?|records?|messages?)\b.{0,12}',
  '(?:exported|generated|printed) (?:by|on|at|from)\b.{0,80}', 'end of (?:report|export)']

# Values of a `direction` column.
direction.customer: [in, inbound, incoming, received]
direction.agent: [out, outbound, outgoing, sent]

# Speaker labels that start a new turn in an exchange typed on one line.
inline_speaker: [Agent, Customer, User, Assistant]
# The label of a first line that gives the start time.
start_time_label: ['(?:call )?(?:date|time)', '(?:(?:call|chat|conversation) )?started(?: at| on)?']
# The last word of a label that names a form field, as in "Amount: 50".
field_label: [id, "no", number, code, pin, 'cv[vc]2?', otp, 'pass(?:word|code|phrase|key)?', 'pwd?',
  word, answer, name, amount, total, fee, balance, date, time, address, phone, tel, mobile,
  'e-?mail', card, account, ref, reference, order, ticket, subject, status, reason, error, warning,
  'https?', '(?:step|option) \d+', from, to, cc, re, ps, example, channel, 'participants?', duration,
  title, topic, transcript, summary, details, description, problem, issue, update, edit, item,
  product, model, size, 'colou?r', quantity, qty, price, cost, location, link, url, website, type,
  tip, important, reminder, priority, queue, department, language, merchant, payee, iban, due,
  secret, token, key, login]
# Common words that may occur in a speaker label.
label_function_word: [a, mr, mrs, ms, dr, one, two, three, team, desk, centre, center]
# The labels that a chat app gives its owner, in lower case.
owner_label: [me, you]
# What shows a label to be the start of a sentence.
lead_in: ['\b(?:says|wrote|writes|reads|asked|replied|follows|following|below)$', '^I [a-z]']

# Parts of a timestamp.
month: ['(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\.?']
weekday: ['(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?']
relative_day: [today, yesterday]

# Whole lines of pasted text that are not speech: the title of a transcript, an event of the chat,
# a notice under a speaker's name, a page number, and a sign that text is missing.
heading:
  - '#+ .{1,80}'
  - '[-=]{3,} .{1,80} [-=]{3,}'
  - 'dear:'  # WeChat's export by e-mail
  - '[-=*#\[ ]*(?:[A-Z][\w-]* ){0,4}(?:call|chat|conversation|transcript(?:ion)?|session|meeting|recording)(?: (?:log|history|transcript|recording))?(?: (?:with|between|of|for|-|–) [^.!?]{1,60}|(?: ?(?:id|no\.?|number))?[ :#]*[\w-]*\d[\w-]*)?[-=*#\]: ]*'
  - '[-=*#\[ ]*(?:ticket|case) ?(?:id)?[ :#]*\d+[-=*#\]: ]*'
  - '(?:\d+h )?\d+m \d+s'
event:
  - '(?!(?:i|he|she|they|you|we|the|your|my)\b)[^.!?:]{1,50} (?:has )?(?:joined|left) the (?:chat|conversation|meeting|call)'
  - '[^.!?:]{1,50} (?:started|stopped) transcription'
  - '(?:chat|conversation|call) (?:has )?ended'
  - 'end of (?:chat|conversation|call|transcript)'
notice: ['messages and calls are end-to-end encrypted\..*', '(?:this message (?:was|has been) deleted|you deleted this message)']
page_number: ['page \d{1,4} ?(?:of|/) ?\d{1,4}']
truncation_marker:
  - '(?:(?:transcript|conversation|message|text) )?(?:truncated|clipped)(?:\W+view entire message)?'
  - '(?:show|load|view) (?:\d+ )?(?:more|earlier|older|previous) (?:messages|comments|replies)'
  - 'continued on (?:the )?next page'
# Whole messages that stand for an attachment, or for speech that is not in the input.
attachment_placeholder: ['<?(?:media|image|photo|video|sticker|gif|document|contact card) omitted>?',
  '<attached: [^<>]+>', '\S+\.\w+ \(file attached\)', '\[(?:image|photo|video|sticker|file)\]']
missing_speech_placeholder: ['<?(?:audio|voice message) omitted>?', '\[(?:voice|audio)(?: message)?\]',
  '<attached: [^<>]+\.opus>', '\S+\.opus \(file attached\)']

# E-mail: the line above a quotation, its words besides the sender and the time, a divider, the
# headers, and the subject prefix of a reply.
attribution: ['(?:on )?.{1,250} wrote ?:']
attribution_word: ['^on\b', '\bwrote ?:$']
original_message: ['(?:original|forwarded) message', begin forwarded message]
mail_header.sender: [from]
mail_header.time: [sent, date]
mail_header.recipient: [to]
mail_header.subject: [subject]
mail_header.other: ['b?cc', reply-to, importance, attachments]
reply_prefix: [re]

# Markers of an internal note: in any message; in any brackets from staff; in any brackets from
# staff but for "(marker: text)".
note_marker: ['(?:internal|private|agent) notes?']
internal_marker: [internal]
remark_marker: [note]
# A line below a speaker's name that makes the message an internal note.
note_banner: ['(?:internal|private)(?: (?:note|comment))?']
# Words that show who wrote a remark that follows a customer's message.
customer_voice: ['\b(?:sorry|i meant?|my|please)\b']
staff_voice: ['\b(?:customer|cust|caller|client|he|she|his|her)\b']

# Phrases that only an agent says.
agent_phrase:
  - '\b(?:how|what) (?:else )?(?:can|may) (?:i|we) (?:help|assist|do for you)'
  - '\bthanks?(?: you)? for (?:calling|contacting|choosing)(?! (?:me|back))'
  - '\banything else (?:that )?(?:i|we) (?:can|could|may) (?:help|assist|do for you)'
  - '\bcall (?:is|may be|will be) (?:being )?(?:recorded|monitored)'
  - '\byou(?:[''’]re| are) chatting with'
# The greeting that opens a conversation, a farewell, and a cause to greet again.
opening_phrase:
  - '\b(?:thanks?(?: you)? for (?:calling|contacting)|welcome to|hello|hi|good (?:morning|afternoon|evening))\b.{0,100}\bhow (?:can|may) (?:i|we) (?:help|assist)'
  - '\bthanks?(?: you)? for (?:calling|contacting)\b.{0,60}\b(?:this is|my name is)\b'
farewell: ['\b(?:good-?bye|bye)\b', '\bhave a (?:good|great|nice|lovely|wonderful) (?:day|evening|night|weekend)']
interruption: ['\btransferr?(?:ing)? (?:you|your call|the call|this chat)', '\b(?:connect|put)(?:t?ing)? you\b',
  '\b(?:can you hear me|are you (?:still )?there)']
# The caller asks for a person, a third party answers, and the customer takes over.
person_request:
  - '\b(?:speak|speaking|talk|talking) (?:to|with)\b'
  - '\b(?:is (?:this|that)|looking for|calling for|trying to reach)\b'
  - '\bis (?:\w+\.? ){1,3}(?:there|available|home)\b'
third_party_answer:
  - '\b(?:this is|i[''’]?m|i am|it[''’]?s) (?:his|her|their) <<intake.english_relative>>\b'
  - '\bwrong number\b'
english_relative: [wife, husband, partner, mother, mum, mom, father, dad, son, daughter, brother,
  sister, friend, roommate, colleague]
customer_takeover:
  - '\bthis is (?:he|she|him|her)\b(?! \w)'
  - '^(?:hello|hi|yes)[,.]? (?:this is (?!his|her)|(?:\w+ )?(?:speaking|here)\b)'
  - '^speaking\b'

# The only tokens in which duplicate turns may differ. Any other can change the meaning.
filler_token: [uh, um, er, oh, a, the, so, well, just, please]
# Tokens of agreement, which a speaker may repeat on purpose.
assent_token: ["yes", yeah, ok, okay, right, sure, "that's", i, do, agree]
