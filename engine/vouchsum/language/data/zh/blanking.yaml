# Words for a password.
password: ['[密蜜]码', 口令]

# A password that can be any word.
passphrase: [口令]

# Other cues for a secret of three digits.
three_digits: ['[前后末][三3]位']

# Cues for a PIN or a one-time code.
code:
  - (?:验[证正]|动态|短信|简讯|授权|激活|确认|交易|登录)码
  - 短信[里上]写[的着](?=\d)
  - (?<![后末前])[六6][位个]的?数
  - 短信(?:[里上中]|.{0,12}?[报念读]).{0,6}?(?:数字?|一下|给我)

# These state that the number before them is a code.
trailing_code: ['[\s,，.。]{0,3}(?:[这那]个?|就){0,2}[是为].{0,8}?(?:密码|验证码|安全码)']

# A number after these was entered somewhere.
entry_verb: ['[输按试设用]入?[了的成]?是?']

# Metadata keys for a secret, in addition to the words for a password.
secret_key: [验证码, 安全码, 密保答案]

# Cues for a security question.
security_question:
  - 密保(?:问题)?的?(?:答案)?
  - (?:安全|预留的?|私密|验证)(?:问题的?(?:答案)?|答案)
  - 暗号
  - (?:[母父]亲|妈妈|爸爸|班主任|宠物|小学)的?(?:姓名|名字|校名|叫什么)
  - 第一[只隻]宠物
  - 出生地

# A cue with this ending introduces the question and not its answer.
question_ending: [题, 什么, 密保]

# A cue for the answer.
answer: [答案]

# Four digits after this are a card ending.
card_prefix: [卡]

# Authentication is complete, so later numbers are not secrets.
verification_done:
  - (?<![没未不能])(?<!没有)(?:[验核证](?:通?过|完成)|通过了|成功|正确|无误|(?<=码)对了|(?<=份)没问题)(?![吗后])

# A question for something that is not a secret.
other_question: [
  '尾[号数]', '[后末][四4]位', 手机号, 预留的?手机, '电话(?:号|是?多少)', 金额, 多少钱, '[取转存还借付充]多少', 邮编, <<blanking.birth_date:zh>>, 身份证,
  单号, 编号, 地址, '哪个(?:号|手机)', 用户名, 有效期, '最近.{0,3}(?:交易|消费)', '<<blanking.named_number:zh>>(?:是?多少|呢|[?。]|$)',
  ]

# A question with this does not interrupt a card number.
ending_question: ['(?<![证机号])[后末][四4]位']

# Near these, two groups of seven or eight digits are phone numbers.
phone_cue: [电话, 座机, 号码, '[直热]线', 打]

# Between fragments of a card number, these show that one is corrected.
correction: ['不[对是]', 错, 还是]

# What can separate a cue from its secret.
cue_suffix: ['[码号]']
cue_connector:
  - \s?(?:我?(?:[还就也应该好像]|记得){0,3}[是为叫]|我?[改换设重填写用]置?[成为的了]是?)
hesitation: ['[嗯呃啊]', 那个, 字母]

# Labels of identifiers that are not secret.
identifier: ['(?:[单编工票户货]|事件|流水|合同|受理|案件|快递|证件?|设备|序列)号码?', 身份证, '[工订保运]单', 合同, 流水, 座机]

# A number that a noun names, as in 学号. The excluded words are a card, a secret and symbols.
named_number: ['(?<![卡账暗叹井星问括符加减等个])号码?']

# Other labels before a number that is not secret.
label: [
  '尾[号数]', '[后末][四4]位', '电话(?:号码?)?', '手机号码?', 热线, '拨?打', 致电, 分机, 邮编,
  '费用?', 一共, '[转扣刷退欠付花剩少骗划][走款账]?', '[取盗]走', 工资, '错误代?码', <<blanking.named_number:zh>>,
  ]

# What can separate a label from its number.
label_connector: ['[是为了的在有还就也]']

# A label extends over these to the next number.
conjunction: ['[和跟与或]', 或者, 还是]

# Units after a number that is not secret.
unit: [
  '[元万亿毛角年月日号天周秒块]', '美[元金]', 分, 小时, '点(?!击)', 积分, '[位次遍笔张条个期岁]',
  '的[卡那]', 结尾, 开头, '[栋幢室股]', 就?没了, '发过?来', 那张,
  ]

# These follow a part of a date.
date_unit: ['[年月日]']

# A number with one of these is an amount.
scale_word: ['[十百千万]']

# A question that ends like this asks for the value of the secret just before it.
question_end: ['是?多少', 是, 呢, '[报说念]一?下']

# With these, a question that ends in a secret's name asks for something else.
indirect_question: [哪, 怎么, 为什么, 还是, 忘]

# These make a mention of a password a request to say it.
request: [什么, 啥, 多少, 哪, 请, 麻烦, '[报说念]一?下', 告诉我, 提供]

# These show that it is not such a request.
non_request: [重置, 忘, 改, 不要, 别, 输, 不对, 错]

# What can precede the secret in a reply.
reply_filler: ['[嗯呃啊哦噢]', 哈哈, 哎呀, 好的, 好，, 那个, '我?想想', 应该, 好像, '[她他它就]?[是叫]']

# After a password, these introduce its successor.
password_change: [现在是, '[改换]成了?']

# These start a remark and not a secret: 密码是多少.
remark: [
  什么, 啥, 多少, 哪, 谁, 不, 没, 忘, 我, 您, 你, 这, 那, '[对错]', 正确, 为什, '[吗呢的了]', 稍等,
  等, 可以, 好$,
  ]

# Words within a password that is spelled out.
spelling_word: ['[大小]写的?', 下划线, 感叹号, 然后, '[零幺一二三四五六七八九十百千加]']

# These end a secret.
value_end: ['[吧啊呀对][吗吧]?']

# A number or a code after these may be a secret.
security_topic: [
  '(?<![号编代条维])码', 密, 验证, 核验, 短信, 令牌, 盾, '登[录陆]', 锁, 重置, '[输按]错', 数字,
  '[设输按]的', 签名, 背面, 播报,
  ]

# A word after these may be a secret.
secret_word: ['暗[语号]', 答案, '预留(?!的?(?:手机|电话))', 密保, '(?:[设留您]的?|第.个|验证|核验|备用|找回)问题(?=[是，,:。]|$)', '提示[词语是]']

# The subjects of security questions.
personal_topic: [
  '最(?:喜欢|爱|讨厌|好的朋友|怕|常)', '第一(?:[只辆份所把任]|个(?!月))', 小时候, '[小中]学', '[初高]中', 老家, 出生地,
  '[外昵绰]号', '[昵小]名', 昵称, 宠物, 偶像, 初恋,
  '(?:[父母]亲|爸爸|妈妈|爷爷|奶奶|外[公婆]|配偶|爱人).{0,8}(?:[姓名叫]|哪)',
  ]

# After a word for a secret, these can introduce its value.
statement_verb: ['[是为成叫:]', '[填写设用]的', 姓]

# These give the case of a letter, as for a password.
letter_case: ['[大小]写的? ?[a-z]']

# A turn of these holds no secret.
backchannel: ['[好对行是]的?', 谢谢, 稍等, 没有, 可以, '您?(?:说|继续)']

# A long token after these is an API key.
key_label: [密钥, 秘钥, 令牌]

# These show that a value is spelled out.
spelling_cue: ['[大小]写', 拼音]

# These ask for a value.
question_word: [多少, '哪', '什么', '几', 谁]

# A question with one of these is still about the secret.
same_subject: [显示, 收到, 短信, '[输试设按]', '[改换]成', '[前后][三3]位', '^.{0,3}多少']

# These say what the number after them is.
explanation: [损失, '[还只]?[有剩]', '[单户]子?号?', '[取存充]了?', '[提调]到']

# Any other word before a number says what it is.
code_introducer: [
  <<blanking.reply_filler:zh>>, <<blanking.backchannel:zh>>, <<blanking.spelling_word:zh>>, 可能, 记得,
  现在, 原来, 以前, 之前, 刚才, 一直, 直接, 告诉, '看[到看]', 显示, '等[一下]+', '[前后上下里]面', 最后, 开头, 结尾,
  '[改换设]置?[成为]', 或者, 已经, 字母, 知道, 平时, 确认, '另?一[个条]', 第., 麻烦, 请问, 找到, 剩下,
  '[我你您他她它们这那就是为的了个还也都又再有来在着不对把给跟和吧嘛呢吗啊写说报念读输按试用设填发记想要新旧位下看请]',
  ]

# Four digits in reply to these are an ending.
ending_choice: ['哪一?[个张](?:号|手机|卡)']

# Only the words after these ask for something now.
deferral: ['，先(?=[报说念])']

# These join two questions.
second_question: ['[和跟再]', 还有, 以及, 然后, 、]

# A question for a date of birth.
birth_date: [生日, 出生]

# An error code follows these.
message_verb: ['[提显]示', 报错?]

# A code that is a secret or not by its topic.
plain_code: [确认码]

# With these in its turn, such a code is not a secret.
harmless_topic: [预订, 订好, 航班, 酒店]

# A token after these is the name of an account.
user_name: ['(?:用户|登录)名', '[账帐][号户]', 昵称]

# A secret that is not meant.
negated_secret: ['(?<!是)不(?:是|[要用]说).{0,2}(?:密码|验证码)']

# A code that is not secret.
named_code: ['(?:优惠|兑换|折扣|邀请|错误|故障|取件|订单|预订|活动|商品|[编代条])码']

# Digits after these are an error code or a sum, also in a sentence about a secret.
explaining_prefix: [提示, 报错, 一笔, '发送?[到至]', '(?:[限余金]额|额度|账单)[从是有提调降改到成为了]{0,3}']

# A value near these may be a secret, although they are not cues for one.
secret_source: [<<blanking.otp_source:zh>>, 屏幕, '(?<!会员)卡(?!里)', 默认, 初始, 临时, 生日, 播, '[输敲按]', 井号, '的是$']

# A question without a question word: 房号呢.
short_question: ['^[一-龥]{2,6}(?<![吗没不吧])$', '[呢是]$', '[报说念]一?下']

# These follow a number and say what it is.
trailing_name: ['的(?!时候|话|[^，。]{0,4}[密码])', '[这那][单笔件趟班张]', '[这那]个.?[号单]']

# The words after these answer a security question.
restatement: ['叫我?(?!什么)', '[我就][填写留设]的是?']

# Six unlabelled digits near these may be a one-time code.
otp_source: [短信, 简讯, 收到, 数字, '[串个]数', 令牌, 念, '读(?!数)', '[个的证]码']
