# What `vouchsum compress` keeps of a chat history. To change it, copy it and pass --scenario.
#
# A block of cues holds one regular expression a line. Cues read lower-case, half-width text, and a
# line with no Chinese matches whole words only. `identifiers` and `names` read the text as typed.
name: chat_memory

# Characters are for Chinese; English gets `english_factor` times as many.
english_factor: 3
keys:
  summary:
    shortest: 10
    longest: 50
    ask: {zh: 用一句话说明对话的主题和进展, en: one sentence on what the chat is about and where it stands}
    statement: {zh: "{item}", en: "{item}"}
  key_facts:
    items: 10
    longest: 40
    ask: {zh: 已确定的事实、编号、数字和结论, en: "settled facts, identifiers, figures and results"}
    statement: {zh: "{item}。", en: "{item}."}
  user_goals:
    items: 5
    longest: 30
    ask: {zh: 用户想达成的目标, en: what the user wants}
    statement: {zh: "客户的诉求：{item}。", en: "The customer wants this: {item}."}
  preferences_constraints:
    items: 5
    longest: 30
    ask: {zh: 用户的偏好和限制，尤其是不要做的事, en: "the user's preferences and limits, above all what must not be done"}
    statement: {zh: "客户要求：{item}。", en: "The customer requires this: {item}."}
  pending_tasks:
    items: 5
    longest: 40
    ask: {zh: 还没完成的事, en: what is still to be done}
    statement: {zh: "还要做的事：{item}。", en: "Still to be done: {item}."}
  context_state:
    longest: 20

defaults: {compression_ratio: 0.2, max_output_tokens: 500}
useful_tokens: 250      # up to this size, the ratio drops nothing that the user said
llm_input_tokens: 2500  # of history in one prompt; raise it for a model with a long context

wording:
  empty_summary: {zh: 无有效对话内容, en: No valid conversation content}
  empty_state: {zh: 初始化, en: Initializing}
  greeting_summary: {zh: 初始问候，无实质任务, en: "Initial greeting, no substantive task"}
  greeting_state: {zh: 等待输入, en: Waiting for input}
  state_conflict: {zh: 有分歧待确认, en: Awaiting confirmation}
  state_reply: {zh: 等待回复用户, en: Awaiting a reply to the user}
  state_answer: {zh: 等待用户答复, en: Awaiting the user's answer}
  state_pending: {zh: 有待办事项, en: Tasks pending}
  state_solved: {zh: 问题已解决, en: Resolved}
  state_open: {zh: 进行中, en: In progress}
  confirm: {zh: 需确认：, en: "To confirm:"}
  or: {zh: 还是, en: or}
  declined: {zh: 不接受：, en: "Not accepted:"}
  agreed: {zh: 已同意：, en: "Agreed:"}
  unanswered: {zh: 待答复：, en: "Unanswered:"}
  says: {zh: "{party}称：", en: "{party} says:"}
  user_goals: {zh: 目标：, en: "Goal:"}
  pending_tasks: {zh: 待办：, en: "To do:"}
  both_sides: {zh: 前后说法不一致, en: which of the two statements holds}
  without_llm: {zh: 本次结果只用了原话。, en: The memory holds the speakers' own words only.}
  windowed:
    zh: 历史过长，模型只读了其中一部分；其余部分按原话保留。
    en: The LLM read only part of this long history; items from the rest are as they were said.
  user: {zh: 用户, en: user}

# The domain with most `signs` is chosen; with next to none, `otherwise`.
otherwise:
  assistant: {zh: 助手, en: assistant}
  summary: {zh: "用户与助手之间的对话[：{topic}]。", en: "A chat between user and assistant[: {topic}]."}
  keep: |
    推荐|名叫|叫做|地址|位于
    called|named|recommend|address|located

domains:
  code:
    also: [代码, 编程, coding]
    assistant: {zh: 助手, en: assistant}
    summary: {zh: "用户在处理代码任务[：{topic}]。", en: "The user is working on some code[: {topic}]."}
    ask:
      zh: 标识符、路径、报错信息、版本、库、原因和最终修复方案
      en: identifiers, paths, error messages, versions, libraries, the cause and the final fix
    signs: |
      代码|脚本|函数|接口|报错|异常|编译|部署|数据库|依赖|变量|单元测试|日志|配置|框架|前端|后端|算法|爬虫|容器|索引|```
      ci|pr|commit|branch|module|code|script|function|bug|exception|traceback|compile|deploy\w*|database|dependenc\w+|api|sql|endpoint|tests?|repo|library|server|python|java\w*|docker|npm|git|query|config|build|[a-z]+error|[a-z]+_[a-z_]+|\w+\.(?:py|[jt]sx?|go|rs|java|ya?ml)
    keep: |
      原因|根因|说明|根源|是因为|由于|导致|引起|造成|问题(?:就?出?在|是)|修复|解决(?:办法|方法|方案)|解决了|最终|即可|就(?:可以|行|好)了|就能|报错|报了|抛出|崩溃|泄漏|死锁
      caused?|causes|because|culprit|due to|the (?:problem|issue|bug|reason) (?:is|was)|turn(?:s|ed) out|that'?s why|(?:that|this|which) means|fix(?:e[sd])?|solution|(?:re)?solve[sd]|workaround|fails? with|throws?|crash\w*|leak\w*|deadlock
  service:
    also: [客服, 客户服务, customer_service, support]
    assistant: {zh: 客服, en: agent}
    summary: {zh: "用户向客服提出诉求[：{topic}]。", en: "The user contacted customer service[: {topic}]."}
    ask:
      zh: 用户表达的情绪、订单号、诉求和承诺的补偿
      en: expressed emotion, order numbers, the demand and promised compensation
    signs: |
      订单|退款|退货|换货|快递|物流|投诉|客服|赔偿|补偿|发货|售后|账单|扣费|工单|保修|会员|优惠券|套餐|预订|为您|银行|转账
      customer|agent|fees?|membership|cancel\w*|orders?|refund\w*|deliver\w+|shipping|complain\w*|compensat\w+|charged?|account|booking|reservation|warranty|subscription|voucher|ticket|parcel|transfer|payment|balance|flight
    keep: |
      生气|气死|气人|气愤|愤怒|火大|恼火|失望|不满|着急|急死|焦虑|担心|无语|离谱|过分|烦死|崩溃|寒心|受够|太差|委屈|郁闷|糟心|(?:很|非常|挺)满意
      投诉|退款|退货|退钱|换货|赔|补偿|补发|退回|退还|返还|减免|免除|赠送|优惠券|代金券|积分|推荐(?!菜)|名叫|叫做|地址|位于
      furious|angry|upset|annoyed|frustrat\w+|disappoint\w+|unhappy|worried|anxious|stressed|fed up|livid|outrag\w+|ridiculous|unacceptable|sick of|delighted|not happy
      refund\w*|compensat\w+|credit(?! card)|voucher|coupon|gift card|waive[ds]?|replacement|reimburs\w+|discount|free of charge|complaint|escalat\w+|called|named|address|successful\w*|completed?
  writing:
    also: [写作, 文案]
    assistant: {zh: 助手, en: assistant}
    summary: {zh: "用户在进行写作任务[：{topic}]。", en: "The user is working on a text[: {topic}]."}
    ask:
      zh: 大纲、风格、篇幅限制、商定的修改和不能出现的内容
      en: the outline, style, length limits, agreed changes and what must not appear
    signs: |
      文章|稿|文案|大纲|提纲|标题|段落|开头|结尾|字数|[0-9千百万] ?字|文风|语气|小说|故事|主角|润色|读者|论文|章节|第.[章段]|写一[篇封份首]
      essay|article|blog|draft|outline|title|headline|paragraphs?|tone|words|chapters?|story|novel|readers?|audience|rewrite|speech|newsletter|letter|proposal|poem|intro\w*
    keep: |
      大纲|提纲|结构(?:是|为|:)|分为?.[个大]?(?:部分|章|段|节|块|幕)|第.{1,2}(?:部分|章|段|节|幕)|标题|题目
      outline|structure(?: is|:)|(?:three|four|five|six|[3-9]) (?:sections|parts|chapters|acts)|(?:section|part|chapter|act) (?:\d+|one|two|three|four)|title|headline
    prefer: |
      风格|文风|语气|口吻|基调|人称|读者|受众|面向|字数|篇幅|[0-9千百万] ?字|开头|结尾|主角|主题|署名|落款|引用
      tone|style|voice|audience|readers?|words|pages|spelling|tense|person|opening|ending|intro|conclusion|protagonist|sign (?:it|off)|cite|citations?

# Never cut, and kept before anything but a "do not". The longest match wins, then the first.
# Sums, dates, phones, people and addresses come from the anchors.
identifiers:
  link: |
    https?://[!#-&*-;=?-~]{1,300}[\w/]
  error: |
    \b(?:[a-z]\w{0,30}\.){0,6}[A-Z]\w{1,60}(?:Error|Exception|Warning|Fault|BackOff|Killed)\b
    \b(?:E[A-Z]{4,14}|ERR_[A-Z_]{2,40}|SIG[A-Z]{3,4}|(?:ORA-|TS|CS|E)\d{4,5})\b
  path: |
    (?<![\w/.:])(?:~|\.{1,2}|[A-Z]:)?[/\\][\w.{}:@-]{1,60}(?:[/\\][\w.{}:@*-]{1,60}){0,12}(?<![.:])
    (?<![\w/.-])[\w.@-]{1,60}(?:/[\w.@\[\]-]{1,60}){0,12}\.(?:py|ipynb|[cm]?[jt]sx?|vue|java|kt|go|rs|rb|php|cs|cpp|cc|[ch]|swift|sh|sql|ya?ml|toml|ini|cfg|conf|json|xml|csv|txt|md|html|s?css|lock|log|env|xlsx?|docx?|pptx?|pdf|png|jpg|tf|proto|gradle|properties|parquet|db|mod)\b(?::\d{1,6})?
    (?<![\w/.-])(?!(?:and|he|his|yes|either)/)[a-z][\w.-]{1,60}(?:/[\w.-]{1,60}){1,12}(?<!\.)/?
    (?<![\w.])\.(?:env|gitignore|[a-z]{2,12}rc)\b(?:\.\w{1,12})?|\b(?:Docker|Make|Jenkins)file\b
  host: |
    \b(?:\d{1,3}(?:\.\d{1,3}){3}|localhost)(?::\d{2,5})?\b
  version: |
    (?<![\w.])(?:v\d{1,3}(?:\.[\dx]{1,4}){0,3}|\d{1,4}\.\d{1,3}\.[\dx]{1,4})(?:-[a-z]{1,9}\.?\d{0,3})?\b
  reference: |
    (?<![\w-])(?=[A-Z-]{0,12}\d)[A-Z]{1,12}-?[A-Z\d]{2,30}(?:-[A-Z\d]{1,20}){0,5}\b|(?<![\w&])#[A-Z]{0,3}\d{2,20}\b
    \b(?=\d{0,20}[A-Z])\d[A-Z\d]{5,30}\b|\b(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[a-f\d]{7,40}\b
  seat: |
    \b\d{1,2}[A-F]\b
  symbol: |
    (?<=`)[^`\s][^`\n]{0,78}(?=`)
    \b[A-Za-z_][\w.-]{0,60}(?:={1,2}|[><~]=|@)(?:"[^"\n]{0,40}"|'[^'\n]{0,40}'|[\w.^/:-]{0,40}\w)
    \b[A-Za-z_][\w.]{0,60}\((?!s\))[ -'*-~]{0,50}\)
    \b_{0,2}[A-Za-z][A-Za-z\d]{0,40}(?:_{1,2}[A-Za-z\d]{1,40}){1,8}_{0,2}\b
    \b[a-z]{1,30}(?:[A-Z][a-z\d]{0,30}){1,8}\b|\b(?:[A-Z][a-z\d]{1,30}){2,8}\b
    \b[A-Za-z_]\w{1,40}(?:(?:\.|::)[A-Za-z_]\w{1,40}){1,6}\b|(?<![\w-])--[a-z][\w-]{1,40}|(?<!\w)@[A-Za-z][\w/-]{2,40}
  title: |
    《[^《》\n]{1,40}》|“[^“”\n]{1,70}”|「[^「」\n]{1,40}」|(?<!\w)"[^"\s][^"\n]{0,70}"

# Worth keeping when the user says them, or when they are part of a decision.
names:
  term: |
    (?<=[a-z,;:] )(?!(?:I|OK|Mrs?|Ms|Dr|St)\b)[A-Z][\w+#&-]{1,30}(?: [A-Z][\w+#&-]{1,30}){0,4}|\b(?!OK\b)[A-Z]{2,12}(?:/[A-Z]{1,4})?\d{0,3}\b
    (?:(?<=[一-鿿，、：])|(?<=[一-鿿] ))(?!(?i:ok|bug|app)\b)[A-Za-z][\w+#-]{1,30}(?: [A-Za-z][\w+#-]{1,30}){0,2}
    \b(?!(?i:ok|bug|app)\b)[A-Za-z][\w+#-]{1,30}(?= ?[一-鿿])|\b[A-Z][a-z]{2,20}(?= v?\d+\.\d)|\b[a-z]{2,20}(?:-[a-z]{2,20}){2,4}\b
  venue: |
    (?:(?![的个家这那是在去有我你您找型看叫到和与于住了荐像如些种么啥]|周边|附近|经济|豪华)[一-鿿A-Za-z0-9]){2,14}(?:酒店|饭店|饭庄|餐厅|宾馆|公园|[博美科纪蜡][物术技念像]馆|农场|医院|大学|小区|大厦|机场|车站|广场|[一-鿿]店)(?:[(（][^()（）]{2,16}[)）])?|(?:(?![的个这那是在去有我你您找看叫到和与荐像如])[一-鿿A-Za-z0-9]){2,14}[(（][^()（）]{1,16}店[)）]
  person: |
    (?:(?<=[名字角改就我他她公司牌品]叫)|(?<=叫做)|(?<=改名为))(?![我你他她什做])[一-鿿]{2,12}?(?=[，。、！；的吧 ]|$)

# Figures that the anchors do not read.
figures:
  duration: |
    (?<![\w.])\d{1,6}(?:\.\d{1,3})?(?:ms|s|min|h|d)
  size: |
    (?<![\w.])\d{1,6}(?:\.\d{1,3})? ?(?:[kmgt]i?b|[mg]i|g)
  thousands: |
    (?<![\w.$])\d{1,6}(?:\.\d{1,3})?k

# Things of one family replace each other: "make it CSV" ends "JSON".
families:
  format: |
    csv|tsv|jsonl?|xml|yaml|toml|parquet|excel|xlsx|markdown|pdf|html|protobuf|avro|png|jpe?g|svg|webp
  database: |
    mysql|postgres(?:ql)?|sqlite|mongo(?:db)?|mariadb|oracle|sql server|dynamodb|clickhouse|cassandra|elasticsearch
  cache: |
    redis|memcached?|caffeine|localstorage|sessionstorage|indexeddb
  queue: |
    kafka|rabbitmq|rocketmq|celery|sqs|pulsar|nats
  language: |
    python|java|javascript|typescript|golang|rust|kotlin|ruby|php|scala|c\+\+|c#|node(?:\.?js)?
  framework: |
    django|flask|fastapi|spring boot|nestjs|rails|laravel
  frontend: |
    react|vue|angular|svelte|next\.js|nuxt
  http_client: |
    httpx|aiohttp|urllib3?|axios|okhttp
  data_library: |
    pandas|polars|numpy|dask|pyspark|openpyxl
  learning_library: |
    pytorch|torch|tensorflow|jax|keras|sklearn|scikit-learn|xgboost|lightgbm
  test_tool: |
    pytest|unittest|jest|vitest|mocha|junit|playwright|selenium|cypress|puppeteer
  package_tool: |
    npm|pnpm|yarn|pip|conda|maven|gradle|webpack|vite
  platform: |
    docker|kubernetes|k8s|heroku|vercel|aws|azure|gcp
    阿里云|腾讯云
  narrator: |
    第[一二三]人称
    (?:first|second|third)[ -]person
  tense: |
    (?:past|present) tense
  tone: |
    正式|严肃|轻松|幽默|活泼|口语化|书面|文艺|诙谐|煽情|接地气
    formal|informal|casual|playful|humorous|conversational|academic|witty
  tongue: |
    中文|英文|英语|日语|日文
    british|american
  remedy: |
    换货|换新|维修|补发|退货退款|退货|退款
    refund|replacement|repair|exchange|store credit
  payment: |
    支付宝|微信(?=支付|付|零钱)|信用卡|储蓄卡|银行卡
    (?:debit|credit) card|app balance|paypal
  account: |
    checking(?! (?:the|that|on|in|if|it|for|now))|savings
  contact: |
    短信|邮件(?=通知|联系)|电话(?=通知|联系)
    by (?:e-?mail|phone|text|sms|post)
  transport: |
    高铁|飞机|火车|自驾|大巴
  colour: |
    [红蓝绿黑白灰黄紫粉金银]色
    red|blue|green|black|white|gr[ae]y|yellow|purple|pink|silver|navy
  city: |
    北京|上海|广州|深圳|天津|重庆|杭州|南京|苏州|成都|武汉|西安|长沙|郑州|青岛|厦门|昆明|大理|三亚|沈阳|大连|哈尔滨|济南|合肥|福州|宁波|无锡|贵阳|南宁|拉萨|香港|澳门|台北|东京|大阪|京都|首尔|曼谷|新加坡|伦敦|巴黎|纽约

# Words for one matter, so that "it is due on…" is seen to concern "the deadline".
matters:
  budget: |
    预算|经费
    budget|asking for|the request|spend
  deadline: |
    截止|交稿|期限|交付|最晚|前(?:给|交|完成)
    deadline|due|need it by
  launch: |
    上线|发布|发版
    launch\w*|releas\w+|go live|cutover
  title: |
    标题|题目|书名
    title[ds]?|headline|call it
  name: |
    名字|主角|改名
    name[ds]?|call (?:him|her)|protagonist|main character
  compensation: |
    补偿|赔偿|赔付|赔
    compensat\w+|goodwill|for the trouble
  charge: |
    扣|收了|收费
    charge[ds]?|billed
  visit: |
    上门|取件|送货|配送|派送|安装
    collect\w*|pick ?-?up|deliver\w*|technician|engineer|visit|appointment
  address: |
    地址|寄到|送到|寄往
    address|(?:send|ship|deliver)(?: \w+){1,3} to
  style: |
    风格|文风|语气|口吻|基调
    tone|style

cues:
  # Speakers' labels that the intake does not know.
  assistant_label: |
    ^(?:ai|a\.i\.|gpt.*|chatgpt|claude|gemini|copilot|deepseek|qwen|kimi|llm|model|答|回答|模型|豆包)$
  # A chat model's standing instructions, which the caller sends again anyway.
  instruction_label: |
    ^(?:system|developer)$
  tool_label: |
    ^(?:tool|function|工具)
  secret: |
    sk-[\w*-]{16,200}|gh[pousr]_[\w*]{20,200}|akia[a-z0-9*]{16}|xox[bap]-[\w*-]{10,200}|eyj[\w*-]{10,900}\.[\w.*-]{10,2000}|(?<=bearer )[\w.*-]{16,900}
  greeting: |
    [你您]们?好|大家好|[早晚]上好|[上中下]午好|早安|在[吗不么]|哈[喽啰囉]|嗨|喂|有人
    hello+|hi+|hey+|good (?:morning|afternoon|evening|day)|how are you|any(?:one|body) there|greetings|howdy|yo
  # A clause that holds one of these and no value says nothing.
  courtesy: |
    抱歉|对不起|不好意思|理解|心情|久等|稍等|稍候|耐心|感谢|谢谢|多谢|辛苦|客气|祝[你您]|很高兴|乐意|放心|别担心|不用担心|别着急|不要着急|消消气|别生气|息怒|添麻烦|不便|不好的体验|随时|有什么.{0,4}帮|还有.{0,6}(?:帮|问题|需要)|希望.{0,8}帮|好问题|很常见|一步一步|先到这|先这样|就这些|再见|为您服务|欢迎|加油|查询?一下$|已经?(?:为您)?(?:记录|备注|记下)|记下了|一起看看|很有.{0,6}(?:意义|意思|氛围|力量)|我会(?:留意|注意)|代码如下
    sorry|apolog\w+|understand (?:your|how|that this)|thanks?|appreciate|patience|one moment|bear with|happy to|glad|love to|don'?t worry|no worries|no problem|rest assured|anything else|something else|how (?:can|may) i|have a \w+ (?:day|weekend|evening|afternoon|trip|one)|hope (?:you|this|that)|great question|let me (?:know|see|check|look|pull)|feel free|you'?re welcome|good luck|that'?s all|that (?:will|would) be all|take care|safe travels|inconvenience|very common|can (?:you|u) help(?: me)?(?=\W*$)|whatever you do|pleasure|chatting with|take a look|what a \w+|^here(?:'s| is) the \w+(?=:?$)|^morning|^updated(?=\.?$)|tried (?:that|it)
  # Words that only open a clause, and go.
  opener: |
    (?:好的?|好吧|行吧?|嗯+|哦+|噢|啊|呃|唉|哎呀?|对了|是的|没问题|当然(?:可以)?|明白了?|了解|收到|知道了|查到了|找到了|等等|等一下|想了想|我想了一?下|算了|亲|注意|记住|说实话|太好了|太棒了|不错|可以|对|不对|不是|不|[你您]好|这样吧?)(?=[，,。!:~ ]|$)
    另外|此外|而且|并且|还有(?=[，,一个])(?:一点|一个要求|一件事)?|然后|那么|那(?![个些里边台家天次篇段本张位种件款条样是时])|不过|但是?|可是|所以|其实|顺便|首先|其次|总之|真是|请问|请(?![求假示柬帖客教])|麻烦[你您]?|(?:请?务必|一定要|请|千万)记住:?|最终确认(?:一下)?:?|再(?:强调|说)一[遍次下]:?|重要:|注意:
    (?:ok(?:ay)?|yes|yeah|yep|sure|great|good|nice|fine|perfect|right|alright|all right|well|oh(?: no)?|hmm+|um|ah|hi(?: there)?|hey|hello|no|nope|wait|cool|awesome|excellent|lovely|understood|noted|got it|done|certainly|of course|absolutely|will do|sounds good|now|remember|important|note|final confirmation|one more thing|on second thoughts?|scratch that|never mind|correction|sorry|again|thanks|thank you)(?= ?[,.!:;—]| -|$)
    hey|hm+|and|but|so(?! (?:far|that|much|many))|also|then|actually|honestly|please|by the way|btw|anyway|basically|however|plus(?=,)|just(?= [a-z])|remember that|note that|keep in mind that
  # The polite start of a request, which goes too.
  polite: |
    ^(?:接下来|最后|再)?(?:麻烦)?(?:[你您]们?)?(?:再|先|看着)?(?=把|给我)(?<=[你您再先着])|(?:接下来|最后|再)?(?:麻烦)?(?:[你您]们?)?(?:能不能|可不可以|能否|可以|能)?(?:再|在|先|看着)?(?:帮我们?|帮忙|替我|给我(?=[写推找查做生列]))|我?想请[你您](?:帮[我忙])?
    (?:can|could|would|will) you(?: please| also)*(?: help me(?: to| with)?)?|help me(?: to| with)?|i need (?:your )?help(?: with| to)?|i(?:'d| would) like (?:you )?to|i (?:want|need) you to|let'?s
  # What the user's own goals and facts need not open with.
  wishing: |
    ^(?:我们?)?(?:[还也就只]|现在)?(?:想要?|需要|希望|打算)(?:让[你您](?:帮[我忙])?)?|^[你您](?:知道|有(?!没))
    ^(?:i|we)(?: also| just| really)?(?: want| need|'d(?: also)? like| would(?: also)? like|'m trying|'re trying)(?! (?:it|this|that|them) )(?: to)?
  owning: |
    ^我们?的
    ^[你您](?:知道|有(?!没))
    ^(?:my|our)(?= (?!wife|husband|son|daughter|boss|friend|m[ou]|dad|father|sister|brother|name))
  # A question that only asks for a yes to what went before.
  checking: |
    ^(?:[你您](?:看|觉得))?(?:这样|这个方案)?(?:可以|行|好|对|满意|能接受|合适)(?:吗|不|么)|^[你您](?:看|觉得)(?:这样)?(?:怎么样|如何|呢)
    ^(?:would|does|will|is|how does|how's) (?:that|this|it)(?: all| be)? (?:work|ok|okay|alright|right|correct|sound|acceptable|help|suit)|^sounds? good
  confirming: |
    确认一下|核对
    confirm|verify
  question: |
    ^.{0,12}(?:是谁|是多少|是什么|在哪[里儿]?)|说说|贴(?:出来|一下)|发给我看
    \?|[吗么]?(?<![那这什怎多要])[吗么][。!]?$|(?:哪|什么|啥|多少|怎么).{0,14}[呢呀啊]$|要不要|是不是|能不能|可不可以|行不行|好不好|对不对|会不会|有没有|请问|^(?:为什么|怎么|如何)|提供一下|请提供|告诉我
    please (?:provide|tell|give me|share)
  # What is left of a question without these names its answer.
  asking: |
    请问|麻烦|请|[你您]们?的?|方便|提供|告诉我|告知|[报说发问查]一下|一下|能否|能|可以|[是有在]?(?:多少钱?|什么|哪[个里儿些一]?|几|啥|多[长久大])|[吗呢呀啊吧]|知道|帮我|它家?的?|这[个家]|那[个家]?|我想?
    what(?:'s| is| are| was)?|which|where(?:'s| is)?|(?:may|can|could) (?:i|you)(?: please)? (?:have|get|give me|tell me|share|provide|confirm)|do you (?:have|know)|are you (?:using|on|running)|(?:would|do) you (?:like|want)(?: to use)?|please|your|their|the|is it|me
  assent: |
    ^(?:嗯+[，,]?|那)?(?:好(?![像多贵慢久])|行|可以|没问题|同意|对(?![了于不方])|是的|没错|就这[样么个]|就按|接受|确认|成交|也行|不错)(?![吗么])
    ^(?:yes|yeah|yep|yup|ok(?:ay)?|sure|fine|good|great|perfect|agreed|deal|correct|confirmed|right|alright|exactly|go ahead|please do|do (?:it|that)|sounds (?:good|great|fine)|that(?:'s| is) (?:right|fine|correct|good|it|great|perfect)|that works)
  refusal: |
    ^(?:我|那|这个|暂时|先|还是|都)*(?:不(?:用|要|需要|必|行|了|接受|同意|可以|考虑|想|好(?!意思)|对|是)|不$|算了|免了|没必要|没兴趣|拒绝)
    ^(?:no(?! (?:problem|worries))|nope|nah|not (?:really|now|interested|quite|for me|that|at this time|right now)|i(?:'d| would) rather not|i'?ll pass|i don'?t (?:want|need|think so)|that (?:won'?t|doesn'?t) work for|absolutely not|(?:please )?don'?t)
  offer: |
    建议|要不要|是否(?:需要|要|愿意)|可以(?:为|给|帮|先|考虑|试|安排|申请|用|选|提供|补|赔|送)|试试|不妨|或者|您看|可以吗|好吗|行吗|怎么样|如何\?|需要.{0,20}吗|推荐|也可以|方案
    (?:i|we) (?:can|could)(?!'t)|(?:would|do) you (?:like|want|prefer|wish|accept|consider)|shall (?:i|we)|should i|how about|what about|suggest\w*|recommend\w*|you (?:can|could|might)(?!'t)|try|consider|option|alternatively|offer|confirm|verify|want me to|is that (?:ok|okay|right|correct)
  # The words that make an offer a question, and go once it is answered.
  offering: |
    ^(?:[你您]看|请问)?[你您]?还?(?:要不要|是否(?:需要|要|愿意)?|需要)(?:顺便)?我?|[，,]?(?:[你您]看|[你您]觉得)?(?:(?:可以吗|好吗|行吗|行不|怎么样|如何|吗)\??|\?)$
    ^(?:(?:would|do) you (?:like|want|prefer|wish|accept|consider)(?: me)?(?: to)?|shall (?:i|we)|should i|how about|what about|want me to|(?:i|we) (?:can|could)(?: offer(?: you)?)?|(?:please )?(?:confirm|verify)(?: the following| that)?(?: details| information)?:?)
  cannot: |
    无法|不能|不支持|不可以|没办法|没法|[办改退换做赔]不了|不予|不符合|未通过|不在.{0,6}范围
    can'?t|cannot|unable|not (?:possible|able|eligible|allowed|covered|available)|isn'?t (?:possible|eligible|covered|available)|non-refundable|declined|denied|won'?t be able
  failed: |
    没用|不管用|没效果|无效|不起作用|还是(?:不行|报|一样|超时|失败|很|会|没|不)|依然|仍然|照样|问题还在
    (?:didn'?t|did not|doesn'?t) (?:work|help|fix|change)|no (?:luck|change|difference|effect)|still (?:fail|crash|get|happen|see|brok|slow|the same|tim|throw|hang|not|does)\w*|same (?:error|problem|thing)
  solved: |
    (?<![不没])(?:解决了|搞定|跑通|修好了|成功了|正常了|通过了|生效了|可以了|管用)|(?:后|现在|这下|终于)就?好了|果然|不再?(?:报错|超时|崩溃?)了
    (?<!not )(?<!n't )(?:^(?:fixed|solved|works|worked)|(?:that|it|this) (?:worked|did it|did the trick|fixed it|solved it)|works now|working now|it'?s (?:fixed|working|solved)|(?:tests?|build|it) (?:now )?pass(?:es)?|all green|(?:error|crash|problem) is gone)
  done: |
    已经?(?:[写做改加补发办处完提寄退上更修]|为您|帮您)|[写做改加补办弄测选定找配装][完好]了|完成了|搞定了|[发寄交]过去了|收到了|到账了
    (?:is|are|it'?s|all) (?:now )?(?:done|finished|complete|written|merged|sent)|(?:have|has|'ve|just|already|i) (?:been |now )?(?:finished|completed|written|wrote|added|sent|updated|merged|done|received|got)
  # The assistant says what it did, or where the matter stands.
  outcome: |
    已经?(?![知])|[还正]在.{0,4}中|处理中|审核中|尚未|还没
    (?:i|we)(?:'ve| have)?(?: just| now| already)? (?:\w+ed|sent|made|put|set)|(?:has|have) been|is (?:now|still|being)
  # Before a request.
  urging: |
    (?:请|麻烦[你您]?|please) ?$
  prohibits: |
    (?<!要)不要(?!紧)|(?<![特分区级类性个识告差辨鉴派离道])[别別](?![的人处墅名扭])|勿|禁止|严禁|禁用|不许|不准(?!确)|不得(?![不了])|(?<!能)不能|(?<!可)不可以?(?![能思])|不允许|(?<!用)不用|(?<!需)不需要?|无需|无须|不必|不想|不希望|不愿|不会[出付接同]|不接受|不同意|不考虑|不打算|不喜欢|不应|不该|不宜|不[吃喝坐住去带含加提写放做动改碰换留]|不(?:使用|引入|出现|包含|涉及|修改|依赖|公开|超过|少于|低于|高于|晚于|早于)|避免|避开|拒绝|杜绝|切忌|忌口|少用|过敏|保持(?:不变|原样)|[动改碰]不得|去掉|删掉|删去|排除|讨厌|受不了|就算了|免了|免谈|甭
    (?:don'?t|do not|dont)(?! (?:know|understand|think|see|get|remember|mind|worry|care|have|forget|recogni[sz]e))|never(?! mind| (?:got|received|arrived|came|had|\w+ed))|(?:must|should|shall|may|will|can) not|(?:mustn|shouldn|can|won)'?t|cannot|(?:doesn'?t|does not) (?:want|allow|like|eat)|not (?:allowed|permitted|acceptable|accepted|interested|an option|to|too|going to|accepting|be|willing)|(?:isn|aren)'?t (?:allowed|an option|acceptable)|rather not|prefer not|no (?:more|longer|later|earlier|less|fewer) than|no need|avoid\w*|without|refuse|forbid\w*|prohibit\w*|banned|off[ -]limits|off the table|out of (?:scope|the question)|under no circumstances|(?:leave|keep)(?: [\w.'/-]+){0,5} (?:out|alone|untouched|unchanged|as (?:it )?is)|(?:stays?|remains?) (?:untouched|unchanged)|(?:stay|keep) away|steer clear|exclud\w+|omit|skip|stop \w+ing|allerg\w+|hate|dislike|get rid of|no-go|^not (?:with|by|via|on|in|at|before|after|from)|are out|lose the|(?:can|could|would) you not|refrain
    (?:^|(?<=, )|(?<=: )|(?<=and )|(?<=but )|(?<=with )|(?<=want )|(?<=use )|(?<=absolutely )|(?<=please ))(?:no(?! (?:problem|worries|idea|luck|thank|one|change|difference|wait))(?= [\w"'`])|nothing(?! (?:happen|work|change|else))\b|none of|zero(?= [a-z]))
  # A question about a limit, which sets none.
  doubting: |
    为什么|为啥|怎么|是不是|凭什么|不[能可用需].{0,14}[吗么]
    why|how come|^(?:can|don|won|shouldn|isn)'t (?:i|we|you|it)
  # Text that the assistant wrote for the user, from here to the end of its turn.
  draft: |
    (?:一版|初稿|草稿|终稿|正文|试写.{0,4}|范文|示例|修改后|改后|版本|这样写|文案|全文|开头)(?:如下)?:|^尊敬的|^亲爱的|^各位
    (?:draft|version|opening|rewrite|attempt|paragraph|go)(?: \w+){0,3}(?=:)|^dear
  # The verb after a "do not", which each item of a long list needs again.
  forbidden_act: |
    出现|提到|提及|提|使用|用|写|包含|涉及|修改|改|动|引入|加
    mention|use|include|add|touch|change|modify|say|write
  wants: |
    我们?(?:[还也就只]|现在)?(?:想|要|需要|希望|打算|准备|计划)|^(?:[还也再]|现在|接下来)?(?:想|希望|打算|需要)|帮我|帮忙|要求|目标是|给我|[退赔还]给我|怎么|如何|我们?正?在[写做开]|申请|必须[退赔给]|^(?:直接|赶紧|马上|那就)?(?:退款|退货|换货|退钱|取消)|写一?[篇封份个首段]
    (?:i|we)(?: \w+)? (?:want|need|wish|plan|demand|expect)|(?:i|we)(?:'d| would) (?:also )?like|(?:i'?m|i am|we'?re|we are) (?:trying|looking|building|writing|working|planning|hoping|drafting)|help me|(?:can|could|would) you|how (?:do|can|should|to)|(?:the|my|our) goal|^(?:write|draft|build|create|find|book|send|transfer|cancel|implement|get me|give me|refund|pay)
  prefers: |
    必须|务必|一定要|只[能用要许]|最好|尽量|优先|喜欢|偏好|习惯|统一|保持|控制在|以内|之内|至少|最多|最少|上限|预算|要(?:有|用|加|带|写|提|支持|兼容|保留|突出|简|体现)|多用|得(?:用|有|兼容|支持)|^用|记得
    must|should|ha(?:s|ve) to|needs? to (?:be|stay|work|run|support)|only|prefer\w*|always|make sure|keep|stick (?:to|with)|at (?:least|most)|max(?:imum)?|under|limit|budget|ideally|^(?:use|include|mention)|don'?t forget
  chooses: |
    用|选|采用|叫|存成|存为|导出|输出|基于|就去|就要|就住|就定|定在|走|决定
    us(?:e|ing)|go(?:ing)? with|pick|choose|call(?:ed)?|named?|store|save|export|try|stick with|decided|i'?ll take
  pending: |
    还没(?!有?(?:到|收到|发货|退|好|来(?!得)|人|动静|$))|尚未|待(?:办|定|确认|处理|补)|回头|稍后|晚点|下一步|下次|之后再|以后再|[天周一二三四五]再|再(?:补|说|讨论|处理|确认)|还(?:要|得|需要?|差|剩)|剩下|后续|别忘了|不要忘|提醒我|接下来
    todo|to-do|still (?:need|have|has|got)s? to|still needs?|(?:haven|hasn)'?t(?: \w+){1,6} yet|yet to|next(?: step| up| time|(?=,)|(?=\W*$))|later|remind me|left to do|remaining|follow up|get back to|don'?t forget|can wait|tbd|after that
  promise: |
    (?:我们?|这边|专员|师傅|主管)(?:会|将)|[会将][在于为给有]|[内前](?:到账|退|回复|联系|发|送|处理|给|完成|答复|原路|寄)|承诺|保证|预计|安排
    (?:i|we|you|they|someone|it)(?:'ll| will)|will (?:be|arrive|call|contact|receive|reach)|within|guarantee
  marked: |
    务必记住|请记住|记住|最终确认|最终决定|最终方案|最终版|重要:|非常重要|很重要|切记|划重点|强调|敲定|就这么定|为准
    remember(?= ?[:,]| that| this)|important|final (?:confirmation|decision|answer|version)|keep in mind|for the record|critical|crucial
  # The speaker replaces something.
  changes: |
    (?<![不别没能])(?:[改换](?:一下)?[成为到用回叫在去]|更换|变更|更正|更新为|变成|切换?到|调(?:整)?[成为到回]|[压缩减降增加提升延扩砍推挪放删涨][缩短少低高长迟前后级宽大]?[到至])|还是[用按选要去叫]|应该是|最[后终]定[的为成在]
    (?<=, )not(?= [$£€]?\d| x{4})
    instead|rather than|(?:chang|switch|mov|push|bump|rais|lower|reduc|increas|updat|extend|shorten|trimm?|renam|reschedul|upgrad|downgrad|cutt?|dropp?|swapp?|revert)(?:e|es|s|ed|ing)?(?: [\w$.,:'/"-]+){0,6}? to|make (?:it|that|the \w+)|replace[ds]?|swap|(?:is|are|it'?s|'re) now|go(?:ing)? back to|i meant?|should (?:be|have been)|bring it (?:down|up) to
  # The turn may replace something.
  rethinks: |
    等等|等一下|算了|想了想|想了一?下|不对|[说看记写打搞弄]错|其实|还是.{1,20}吧|现在是|最终|最后定|为准|改主意|就够|再[少多短长]一?点|[0-9字点号日天个]吧|变了|有变|推迟|提前|延期|那就|搬家|^不[，,]|^不是|太[长短多少大小高低贵慢]
    actually|wait|on second thoughts?|scratch that|changed my mind|my (?:mistake|bad)|correction|typo|misread|wrong|after all|final|^no(?=[,.])|^nope|^sorry|then(?=\W*$)|in that case|go (?:with|for)(?= [$£€]?\d)|let'?s (?:do|say)|(?:went|gone) (?:up|down)|(?:has|have|plans?) changed|fine now|turns out|too (?:long|short|much|many|big|small|slow|high|low)|new (?:plan|date|deadline|address|number|budget|title|limit)
  objects: |
    太|不|没|有事|有点|要[上开出加]
    too|not|\w+n't|no|busy|impossible|a bit|out|away
  regrets: |
    算了|不对|[说看记写打搞弄]错|还是
    actually|scratch that|typo|wrong|on second thoughts?
  # Around a value that is given up; 0 stands for the value.
  before_old: |
    (?:[从由把将]|不是|而不是|不用|不要|放弃|弃用|原来的?|原定的?|之前的|代替|替代|取代) ?0$
    (?:instead of|rather than|from|not|replace|swap|forget(?: about)?|drop|scrap|ditch)(?: the| on| using)? 0$
  after_old: |
    ^0 ?(?:[改换][成为到用]|不行|不要了|不用了|作废|取消)
    ^0 (?:is out|(?:doesn'?t|won'?t|does not) work|is no good|is off)
  gives_up: |
    不(?:用|要|做|需要|写|加|退|换|去|办).{0,16}了|^(?:那|就|先|我)*不(?![了行对错好再报会能见])[一-鿿]{1,4}了|算了|放弃|撤[回销]|作废|先不
    never mind|forget (?:about|the|it|that)|scratch that|no longer (?:need|want)|any ?more|after all|(?:drop|scrap|ditch) (?:the|that)
  allows: |
    可以|允许|没关系|也行|放开|解禁|还是[用加要提写]
    (?:is|are|'s) (?:fine|ok|okay|allowed)|you (?:can|may)(?!'t| not)|go ahead|feel free|after all
  another: |
    另一|另外|再[来订买转加找发]|还有|也|第二[个笔]|分别
    another|also|as well|second|other|too|both|additional
  # A figure that is a matter of record, which a wish does not replace.
  recorded: |
    实付|付了|花了|扣了|余额|原价|买的|下单|签收
    paid|charged|balance|cost|bought|ordered|delivered|arrived
  disputes: |
    明明|却|显示|记录[是里的为]|查到的是|[写标]的是|不一致|对不上|矛盾
    shows?|showing|records? (?:says?|ha(?:s|ve))|according to|(?:statement|receipt|invoice|system|email|site|page) says|whereas
  contrast: |
    但|可是|不过|而
    but|however|while
  # Somebody else's view.
  holds: |
    (?<![我你您再来虽是小如传听明话]) ?(?:说(?![错明话了一实])|坚持|认为|主张|倾向)|(?:老板|领导|经理|总|主管|同事|客户|甲方|编辑|导师|产品|运维|财务|[他她]们?)(?:那边)?(?:却|又|则)?(?:想|要|希望|觉得|建议)
    (?<!i )(?<!you )(?:says|said|insists?|thinks|wants|prefers|argues|suggests)
  either: |
    还是|或
    or|between
  decides: |
    就|定了|确定|确认|按
    it is|confirmed|agreed|settled|go with
  limit: |
    不(?:能|要|得|可)?(?:超过?|少于|低于|高于|多于|晚于|早于)|别超|以内|最多|至少
    exceed|more than|less than|fewer than|longer than|later than|over|under|at (?:most|least)
  # A part of the whole, which has values and exceptions of its own.
  part: |
    标题|简介|开头|结尾|摘要|引言|正文|第.{1,2}(?:章|段|部分|节)|每[章段节篇]|测试环境|生产环境|去程|返程
    intro\w*|conclusion|abstract|title|headline|summary|tweet|(?:each|per|every) \w+|(?:chapter|section|part) \w+|staging|production|outbound|in (?:the )?tests
  change_verb: |
    最[后终]定[的为成在]|[改换][成为到用叫]|更换|变成|调整?[成为到]
    change|switch|make|move|update|swap|replace
  gives_up_word: |
    算了|放弃|撤[回销]|作废|先不|功能|那个
    mind|forget|scratch|longer|anymore|drop|scrap|ditch|feature
  example: |
    比如|例如|一般来说|通常|常见|可能|也许|多半
    for (?:example|instance)|e\.g|such as|usually|generally|typically|often|might|may|could be|probably|possible|common
  status: |
    ^\w*(?:status|state|result|状态|结果):
  undecided: |
    还?没(?:有)?(?:定|确定|决定|想好|统一|谈拢|达成)|未定|不确定|拿不准|有分歧|不一致|对不上|再确认|待确认|核实|纠结
    (?:haven|hasn)'?t (?:decided|agreed|settled)|not (?:sure|decided|settled|agreed)|undecided|disagree\w*|can'?t (?:decide|agree)|torn between|unresolved|look into|investigate
  reported: |
    (?:[你您]们?|客服|店员|同事).{0,8}(?:说|答应|承诺|保证)
    (?:you|your \w+|they|the \w+) (?:had |already )?(?:said|promised|told|agreed|guaranteed)
  # A clause that governs the next one, or depends on the last.
  condition: |
    如果|要是|假如|假设|若|只要|只有|除非|一旦|万一|除了|的话
    if|unless|once|as long as|provided|in case|only when|except|until|suppose
  # A question that goes on with the matter in hand.
  follow_up: |
    它|这|那[个里家儿]|周边|附近|地址|电话
    it|its|that|this|there|they|their|them
  shifts: |
    另外|对了|接下来|换个|还有一?[个件]|顺便|再问|下一个|第二个问题
    by the way|btw|another (?:thing|question)|separately|one more thing|next|different (?:topic|question)|also|now i|unrelated
  # What a number counts; 0 stands for the number.
  unit: |
    ^0 ?[万千]?多?(?:个字|个人|字|行|条|页|章|段|人|位|次|台|件|张|份|晚|间|岁|米|公里|公斤|斤|分|星|期|级|核|线程|并发|毫秒|积分|年|个|px|qps|rps)
    ^0[ -](?:words?|pages?|rows?|lines?|characters?|people|guests?|items?|nights?|miles?|points?|[a-z]{2,12}[^su\W]s)
  no_value: |
    ^(?:今天|今日|现在|刚才|一下|一会儿?|一点|一起|一直|一时|十分|千万|万一|一天)$
    ^(?:today|now|a (?:second|minute|moment|sec|day)|one (?:second|minute|moment|sec)|may|second)$
  # Words that name no matter.
  empty: |
    我们|你们|这个|那个|一个|一下|一点|一些|可以|已经|现在|还是|就是|什么|怎么|这样|那样|需要|应该|觉得|时候|问题|东西|使用|不要|不能|不用|不需要|不接受|不想|千万|任何|以后|金额|时间|日期|数字|左右|大概|大约|好的|改成|改为|改到|改用|改回|换成|调整|等等|算了|其实|不对|看错|说错|记错|不好意思|暂时|至少|以内|之内|帮忙|能?帮我|请问|麻烦|知道|没有|看看|试了|调了|[压缩减降增加提升延扩砍推挪调改][缩短少低高长迟前后整]?[到至为成]|最多|直接|就够|就行|[我你您他她它的了是在把将就都也还又再吧呢啊呀吗哦嘛和与或给请别不很太先用要想这那个到从]
    us(?:e|ing)|make|want|need|like|instead|actually|please|let'?s|chang\w+|switch|amount|number|time|date|rather|thing|really|just|ok|okay|sorry|meant?|wait|better|new|one|go|get|about|around|any|ever|never|avoid|fine|hmm|bring|down|cut|mov(?:e|es|ed)|bump|rais(?:e|ed)|lower|rename|absolutely|definitely|least|max|maximum|help|\w+n'?t|\w+'(?:s|d|m|ll|re|ve)
  # Keys of a tool's data that say nothing of the task.
  plumbing: |
    ^(?:type|tool_use_id|tool_call_id|call_id|is_error|cache_control|index|object|request_id|trace_id)$
  error_line: |
    报错|错误|异常|失败
    [a-z]*error|[a-z]*exception|fatal|panic|failed|denied|refused|not found|segmentation fault
  frame: |
    ^\s*(?:file(?= ")|at(?= ))
  library_line: |
    site-packages|node_modules|lib/python|(?:java|javax|sun|org)\.\w+|node:internal
  definition: |
    (?:def|class|function|func|fn|interface|struct|create table|create index) [a-z_][\w.]*
