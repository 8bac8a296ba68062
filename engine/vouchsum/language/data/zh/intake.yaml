# en/intake.yaml describes the entries that both files have.
header.id: [会话id, 会话编号, 会话号, 对话id, 对话编号, 通话id, 通话编号, 录音id, 录音编号, 呼叫id,
  呼叫编号, 通话流水号, 会话流水号, 录音流水号, 呼叫流水号, 录音文件, 录音文件名, 会话, 會話id,
  會話編號, 工单号, 工单编号, 工单id]
header.speaker: [说话人, 说话方, 发言人, 发言方, 发送人, 发送者, 发送方, 发言者, 讲话人, 消息来源,
  說話人, 發言人]
header.role: [角色, 身份, 说话人角色, 发送方类型, 发送人类型, 发送者类型, 发送方角色]
header.text: [消息内容, 对话内容, 聊天内容, 会话内容, 通话内容, 发言内容, 说话内容, 转写文本,
  转写内容, 通话文本, 对话文本, 聊天记录, 对话记录, 通话记录, 内容, 文本, 消息, 对话, 正文, 內容,
  訊息, 訊息內容, 對話內容]
header.time: [时间, 发送时间, 消息时间, 发言时间, 时间戳, 创建时间, 通话时间, 来电时间, 会话时间,
  時間, 發送時間]
header.date: [日期, 通话日期, 会话日期]
header.start: [开始时间, 开始, 起始时间, 开始秒数]
header.channel: [渠道, 来源渠道, 管道]
header.direction: [方向, 消息方向]
header.type: [类型, 消息类型]
header.internal: [是否内部, 内部]
header.public: [是否公开]
header.visibility: [可见性, 可见范围, 客户可见, 是否可见, 可見性]
header.note: [内部备注, 备注, 客服备注, 坐席备注, 備註]
header.customer: [客户问题, 客户消息, 问题, 客户, 用户]
header.agent: [客服回复, 客服消息, 回答, 回复, 客服, 坐席]
reply_header: [客服回复, 回答, 回复]
serial_header: [编号, 流水号]
distinguishing_header: ['(?:号码?|文件|电话)$', 客户]
staff_header: [坐席, 座席, 客服, 工号, 队列]

internal_value: ['[仅僅]?[内內]部(?:[备備][注註]|消息|留言|可[见見])?', '[备備][注註]', 私密, '不(?:公开|公開|可[见見])',
  '[仅僅](?:客服|坐席)可[见見]']
public_value: ['公[开開](?:回[复覆])?', 外部, '(?:客[户戶]|所有人)?可[见見]', 所有人, 全部]
table_footer: ['(?:[合总總][计計]|共[计計]?)[:： ]*\d+ ?[条條行]?(?:[记記][录錄])?', '(?:[导導]出|制表)(?:人|[时時][间間]|日期).{0,60}']

direction.customer: [接收, 上行]
direction.agent: [发送, 下行]

inline_speaker: [客户, 客戶, 客服, 坐席, 用户]
start_time_label: ['(?:通话|开始|来电)?(?:时间|日期)']
# The ending of a label that names a form field, as in 金额：50.
field_label_suffix: ['[号號码碼额額址名间間期费費因题題果态態式注意牌型]', 电话, 手机, 邮箱, 如下, 合计,
  渠道, 来源, 口令, 答案, 商品, 产品, 规格, 数量, 价格, 颜色, 尺码, 链接, 类型, 内容, 说明, 提示, 详情,
  描述, 时长, 地点, 备选, 补充, 另外, 例如, 比如, '第[一二三四五][步点]?', 收件人, 发件人]
# What WeCom appends to the name of a customer who writes from WeChat.
external_contact_suffix: ['(?:@微信(?:联系人)?)+']
# A staff number, which is a speaker although it ends like a field.
staff_number: ['\d[号號]$']
# The label that a chat app gives its owner.
owner_label: [我]
# What shows a label to be the start of a sentence, and words that may also be in a nickname.
lead_in: ['[说說是为為问問有括着著样樣的了]$', '(?:一下|显示|顯示)$', '^[请請您你]', '[吗嗎呢]']
prose_word: ['[我你您他她的了是]', '说(?!话)']

weekday: ['(?:星期|[周週])[一二三四五六日天]']
relative_day: [今天, 昨天, 前天]
day_period: [凌晨, 早上, 上午, 中午, 下午, 晚上]

heading:
  - '[^，。！？:：]{0,30}(?:聊天|通[话話]|[对對会會][话話])(?:[记記][录錄]|文本|转写)(?:如下[:：]?)?[-=*#】\] ]*'
  - '[-=*#【\[ ]*(?:(?:通[话話]|[对對会會][话話]|录音|工单)(?:编号|id)?[ :：#]*[\w-]*[\d一二三四五六七八九十]|第[\d一二三四五六七八九十]+[通段个](?:电话|通话|对话))[-=*#】\]:： ]*'
event:
  - '[^，。！？:：]{1,30}(?:撤回了一[条條]消息|(?:加入|退出|离开)了?(?:群聊|会话|对话))'
  - '(?:会话|对话|通话)已?结束'
page_number: ['第 ?\d{1,4} ?[页頁]\W{0,3}共 ?\d{1,4} ?[页頁]', '第 ?\d{1,4} ?/ ?\d{1,4} ?[页頁]']
truncation_marker: ['(?:点击)?(?:查看|加载)更[多早]的?(?:消息|记录)', '(?:内容|以下内容)?已截断', 未完待续]
attachment_placeholder: ['[\[【](?:[图圖]片|(?:[动動][画畫])?表情|[视視][频頻]|文件|位置|名片)[\]】]']
missing_speech_placeholder: ['[\[【](?:[语語]音(?:消息|通话)?|聊天记录)[\]】](?: ?\d+["″秒s]?)?']

attribution: ['.{1,250}[写寫]道 ?[:：]']
attribution_word: ['^在', '[于於]? ?[写寫]道 ?[:：]$']
original_message: ['原始?[邮郵]件', '[转轉][发發]的?[邮郵]件']
mail_header.sender: ['[发發寄]件[人者]']
mail_header.time: ['(?:[发發]送|寄件)(?:[时時][间間]|日期)', 日期]
mail_header.recipient: ['收件[人者]']
mail_header.subject: ['主 *[题題旨]']
mail_header.other: [抄送, 副本, 附件]
reply_prefix: ['[回答][复覆]']
# How WeChat copies a reply to an earlier message.
chat_quote: ['^[「"][^\n:：]{1,40}[:：][^」]{0,500}[」"]\n(?:- ?){5,}$']

note_marker: ['[内內]部(?:[备備][注註]|[记記][录錄]|留言|说明)', '(?:客服|坐席)备注']
internal_marker: ['[内內]部']
remark_marker: ['[备備][注註]']
note_banner: ['[内內]部[备備][注註]']
customer_voice: [不好意思, '[说說][错錯]了', 我的, 我是说, '[请請]', '麻[烦煩]', '[帮幫]我']
staff_voice: ['[客用][户戶]', '[顾顧]客', '[他她]']

agent_phrase:
  - '(?:什[么麼]|啥)(?:可以|能|需要)(?:[帮幫]助?到?|[为為])[您你]'
  - '[为為]您服[务務]'
  - '感[谢謝]您?的?[来來致][电電]'
  - '我的工[号號]'
  - '[欢歡]迎致[电電]'
  - '通[话話](?:将|將|可能|会|會|被|全程)+[录錄]音'
  - '(?:[这這][边邊里裡]|我)是.{0,12}(?:客服|信用卡中心)'
opening_phrase: ['(?:您好|你好|[欢歡]迎致[电電]).{0,40}(?:[为為]您服[务務]|(?:什[么麼]|啥)(?:可以|能|需要)[帮幫])']
farewell: ['再[见見]', 拜拜, '祝您.{0,8}愉快']
interruption: ['[听聽]得?[到见見清].{0,3}[吗嗎]', '[转轉](?:接|人工|[给給])', '[为為帮幫]您[转轉](?![账帳])']
person_request:
  - '(?:请问|請問|您好|你好|喂).{0,30}?[是找].{1,12}?(?:吗|嗎|么|吧|本人|先生|女士)'
  - 在不在
  - '在[吗嗎]'
third_party_answer: ['(?<!不)是[他她]的?<<intake.chinese_relative>>', 不是本人, '打[错錯]了']
chinese_relative: ['老[公婆伴]', '[爱愛]人', 妻子, 丈夫, 媳妇, 太太, 先生, '[爸妈媽哥姐弟妹]',
  '[父母][亲親]', '[儿兒]子', '女[儿兒]', '家[属屬人里]', 朋友, 同事, 室友]
customer_takeover: ['我就?是本人', 我就是, '^喂.{0,4}我是(?![他她])']

filler_token: [的, 了, 啊, 呀, 吧, 呢, 嗯, 呃, 哦, 哎, 啦, 嘛, 那, 个, 就]
assent_token: [好, 是, 对, 行, 可, 以, 没, 问, 题, 谢]
