# Model-written and model-labelled, before the compressor existed. Do not read its misses on these:
# they give the one figure that nothing was tuned on.
# identifiers: must be in the memory. negatives: must be in an item that negates. stale: must not be.
- id: code-zh-etl
  history: |
    用户：你好，我在写一个日志清洗脚本，想请你帮忙看看。
    助手：你好！当然可以，请把脚本的情况和遇到的问题告诉我。
    用户：脚本是 tools/clean_logs.py，用的 Python 3.10 和 pandas 2.1.4。跑到一半就报 UnicodeDecodeError: 'utf-8' codec can't decode byte 0xb4。
    助手：这个错误很常见，别担心。一般来说，出现这种情况说明文件的编码和读取时指定的编码不一致。你可以先用 chardet 检测一下文件编码，再把结果告诉我。
    用户：检测出来是 GB18030。
    助手：那原因就清楚了：日志是 GB18030 编码，而 read_csv 默认按 UTF-8 读取。在 load_frame 里加上 encoding="gb18030" 就可以了。
    用户：加上以后好了，谢谢！接下来想把结果存下来，先存成 JSON 吧。
    助手：好的，可以用 to_json 来保存。JSON 的好处是可读性强，而且很多工具都能直接处理。
    用户：等等，下游同事只会用 Excel，还是改成 CSV 吧。另外千万别覆盖原始日志。
    助手：没问题，那就输出 CSV，写到 out/cleaned.csv，原始文件保持只读。
    用户：每批读 5000 行。也不要引入新的第三方库，服务器装不了。
    助手：明白，用 chunksize 分批读取即可，不需要额外的依赖。
    用户：内存还是有点高，每批改成 2000 行。
    助手：好的，已经调整。这样内存占用会明显下降。
    用户：单元测试还没写，明天再补。今天先到这，辛苦了。
    助手：不客气，祝你工作顺利！
  identifiers: [tools/clean_logs.py, "3.10", 2.1.4, UnicodeDecodeError, GB18030, load_frame, CSV, out/cleaned.csv, "2000"]
  negatives: [原始日志, 第三方库]
  stale: [JSON, "5000"]
- id: code-zh-deploy
  history: |
    用户：我们的 Spring Boot 3.2.1 服务上线后接口一直超时，帮我排查一下。
    助手：好的，我们一步一步来。请问是哪个接口，日志里有什么异常吗？
    用户：接口是 /api/v2/orders，日志里是 SQLTransientConnectionException，连接池用的 HikariCP。
    助手：从异常来看，很可能是连接池被耗尽了。常见的情况有三种：慢查询、连接泄漏、池子太小。建议先把 maximumPoolSize 调到 50 试试。
    用户：调了，没用，还是超时。
    助手：那多半不是池子大小的问题。能贴一下相关代码吗？
    用户：在 OrderService.java 的 exportAll 方法里，手动拿了连接。
    助手：找到了，根本原因是 exportAll 在异常分支没有关闭连接。改用 try-with-resources 就能修复。
    用户：改完果然不超时了。连接池不用 50 了，改回 20。
    助手：好的，20 对这个量级是足够的。
    用户：注意，数据库表结构不能动，DBA 不批。日志里也不许打印用户手机号。
    助手：了解，这两点我都会注意。
    用户：务必记住：发布分支是 release/2027-02，周五晚上十点发版。
    助手：记下了。还有什么需要帮忙的吗？
    用户：回头还要加一个连接泄漏的告警。
    助手：好的，到时候可以用 leakDetectionThreshold 来做。
  identifiers: [3.2.1, /api/v2/orders, SQLTransientConnectionException, HikariCP, OrderService.java, exportAll, try-with-resources, release/2027-02, "20"]
  negatives: [表结构, 手机号]
  stale: ["50"]
- id: code-en-react
  history: |
    User: Hey, hope you're well. I need help fixing a crash in our checkout page.
    Assistant: Of course, happy to help! Could you share the error and where it happens?
    User: It's in src/pages/Checkout.tsx. We're on React 18.2 with Vite. The console says TypeError: Cannot read properties of undefined (reading 'total').
    Assistant: That kind of error usually means that some data hasn't loaded yet when the component first renders. It's a very common pattern, so don't worry. Where does the cart come from?
    User: From a hook called useCartSummary.
    Assistant: Then the cause is that useCartSummary returns undefined until the request finishes. The fix is to return early while isLoading is true.
    User: That worked, thanks! Now I want to cache the cart. Let's use localStorage.
    Assistant: Sure. It is simple to use and it survives reloads, which makes it a popular choice.
    User: Actually, security won't like that. Use sessionStorage instead. And don't add any new dependencies.
    Assistant: Understood. I'll write a small wrapper with no extra packages.
    User: Expire entries after 30 minutes. Never store the card details in there.
    Assistant: Got it, entries expire after 30 minutes.
    User: Hmm, make that 10 minutes.
    Assistant: Done. Anything else?
    User: We still need to update the tests in Checkout.test.tsx, but that can wait until Monday.
    Assistant: Sounds good. Have a great weekend!
  identifiers: [src/pages/Checkout.tsx, "18.2", Vite, TypeError, useCartSummary, isLoading, sessionStorage, 10 minutes, Checkout.test.tsx]
  negatives: [dependencies, card details]
  stale: [localStorage, 30 minutes]
- id: code-en-migration
  history: |
    User: I'm trying to migrate our billing service from MySQL to PostgreSQL 16 and the import keeps dying.
    Assistant: Migrations can be tricky, but we'll get there. What does the failure look like?
    User: Running scripts/import_invoices.sh gives ERROR: duplicate key value violates unique constraint "invoices_pkey".
    Assistant: There are a few possible explanations. The dump might hold duplicates, or the sequence might be behind. Could you check the current value of the sequence?
    User: invoices_id_seq is at 1, and the table has 48210 rows.
    Assistant: That explains it. The error happens because the sequence was never advanced after the bulk load. Calling setval on it after the import solves that.
    User: Great, it's fixed. For the cutover I was thinking Saturday at 2am.
    Assistant: A quiet window is a sensible choice. Make sure that you have a rollback plan and that the team knows about it.
    User: Ops just told me Saturday is out, so the cutover moves to Sunday at 2am. We can't have more than 15 minutes of downtime.
    Assistant: Noted. Logical replication would keep the downtime short.
    User: No ORM for this, please, plain SQL only. And you must not touch the audit_log table.
    Assistant: Understood, plain SQL it is.
    User: The connection string comes from BILLING_DB_URL. Next step is to write the rollback script.
    Assistant: I'll draft that next.
  identifiers: [PostgreSQL 16, scripts/import_invoices.sh, invoices_pkey, invoices_id_seq, setval, Sunday, BILLING_DB_URL, audit_log]
  negatives: [downtime, ORM, audit_log]
  stale: [Saturday at 2am]
- id: service-zh-fridge
  history: |
    客服：您好，很高兴为您服务，请问有什么可以帮您？
    客户：我上周买的冰箱送来就不制冷，一冰箱的菜全坏了，真是气死我了！
    客服：非常抱歉给您带来不好的体验，我特别理解您的心情。麻烦您提供一下订单号。
    客户：订单号 JD20270105883。
    客服：好的，请稍等，我帮您查询一下。
    客户：不好意思看错了，是 JD20270105838。
    客服：查到了，是海尔 BCD-470 冰箱，实付 3299 元。我们可以安排师傅上门维修，您看可以吗？
    客户：我不接受维修，新机器凭什么修？我要退货退款。
    客服：理解理解。那我为您申请退货，另外补偿您 50 元优惠券。
    客户：优惠券我不要，坏掉的菜都不止这些。
    客服：我请示了主管，改为补偿您 200 元现金，三个工作日内到账。
    客户：行吧。取件别安排在上午，家里没人。
    客服：好的，安排在周六下午上门取件，工单号是 GD77412。
    客户：有事打 13800217745 找我。
    客服：好的，已记录。请问还有其他可以帮您的吗？
    客户：没有了。
    客服：感谢您的来电，祝您生活愉快！
  identifiers: [JD20270105838, BCD-470, "3299", "200", GD77412, "13800217745", 周六下午]
  negatives: [维修, 优惠券, 上午]
  stale: [JD20270105883, 50 元]
- id: service-zh-broadband
  history: |
    客户：在吗？
    客服：在的亲，请问有什么可以帮您？
    客户：我家宽带断了三天了，孩子上不了网课，我很着急。宽带账号是 KD5520981。
    客服：实在抱歉，让您久等了。我这边看到您所在的阳光花园小区光缆正在抢修。
    客户：什么时候能好？还有上个月多扣了我 60 块增值业务费，我根本没开过。
    客服：预计明天中午前恢复。关于扣费，我查到是一个视频会员包。
    客户：把它取消掉，钱退给我。以后不要再给我开任何增值业务。
    客服：好的，已经为您取消，60 元会在 48 小时内退回话费账户。您要不要顺便了解一下我们的千兆套餐？
    客户：不需要。也别给我打推销电话。
    客服：好的，已为您备注。师傅明天上午十点上门检测可以吗？
    客户：十点我在开会，改到下午三点吧。
    客服：好的，改到明天下午三点，师傅是王磊，报修单号 BX20270311。另外为您减免 7 天的宽带费。
    客户：好的，谢谢。
    客服：不客气，祝您生活愉快。
  identifiers: [KD5520981, "60", 48 小时, 下午三点, 王磊, BX20270311, 7 天]
  negatives: [增值业务, 推销电话]
  stale: [十点]
- id: service-en-laptop
  history: |
    Agent: Thank you for contacting Northway, this is Priya. How can I help you today?
    Customer: Hi. My laptop arrived with a cracked screen and honestly I'm furious, this is the second time.
    Agent: I'm so sorry to hear that, and I completely understand your frustration. May I have the order number?
    Customer: It's NW-4471902.
    Agent: Thank you. One moment while I pull that up. I see a ZenBook 14 for $1,149, delivered on March 3.
    Customer: Right. I want a full refund. I don't want another replacement.
    Agent: I understand. I could offer store credit with a 10% bonus, if that helps?
    Customer: No, no store credit. Put it back on my card.
    Agent: Of course. I will refund $1,149 to your card ending 6620 within 5 business days, and I'll add a $40 gift card for the trouble.
    Customer: Fine. Send the return label to dana.reyes@example.com.
    Agent: Will do. The courier can collect on Tuesday.
    Customer: Tuesday doesn't work, can we do Thursday instead? And please don't call me at work.
    Agent: Thursday it is. Your case number is CS-88213. Is there anything else I can help with?
    Customer: No, that's all.
    Agent: Thanks for your patience, and have a lovely day.
  identifiers: [NW-4471902, "1,149", "6620", 5 business days, $40, dana.reyes@example.com, Thursday, CS-88213]
  negatives: [replacement, store credit, at work]
  stale: [Tuesday]
- id: service-en-flight
  history: |
    Customer: Hello, my flight got cancelled and I'm really worried I'll miss my sister's wedding.
    Agent: Oh no, I'm sorry about that. Let me see what I can do. What's your booking reference?
    Customer: QX7P2M. The flight was BA283 to Los Angeles.
    Agent: Thanks for that. Bear with me for a second. I can put you on BA269 tomorrow at 3:15 pm, or on a connection through Dallas tonight.
    Customer: I can't do connections, I'm travelling with a wheelchair. Book the direct one.
    Agent: Done, you're confirmed on BA269 in seat 22C.
    Customer: Could I change that to 18A? I'd like a window.
    Agent: Certainly, you're now in 18A. We'll also cover a hotel tonight up to £150.
    Customer: Good. No shellfish in the meal, I'm allergic.
    Agent: I've noted that. You're also owed £520 in compensation, and we will pay it within 14 days under claim EU-302771.
    Customer: Thank you. I still have to send you the taxi receipt.
    Agent: No problem at all, whenever you're ready. Safe travels!
  identifiers: [QX7P2M, BA283, BA269, 18A, "150", "520", 14 days, EU-302771]
  negatives: [connections, shellfish]
  stale: [22C]
- id: writing-zh-speech
  history: |
    用户：你好，帮我写一篇公司年会的发言稿吧。
    助手：好的，很乐意帮忙！请问发言人是谁，大概需要多长，有什么风格上的要求？
    用户：发言人是研发总监陈立，1500 字左右，风格轻松一点，带点自嘲。
    助手：明白了。我建议分三部分：年度回顾、团队故事、明年目标。这样的结构层次清楚，听众也容易跟上。
    用户：可以。回顾里要提到星河项目提前 40 天上线。不要提裁员的事。
    助手：好的。开头我先试写一段：各位同事，大家晚上好！又到了一年一度我假装不紧张的时刻。站在这里，看着台下一张张熟悉的脸，我想起了无数个一起加班的夜晚。
    用户：开头不错。不过别用网络流行语，台下有老领导。
    助手：收到，我会保持得体。
    用户：主持人说只有五分钟，字数压到 900 字吧。
    助手：好的，我会精简团队故事部分。
    用户：标题叫《再出发》。
    助手：好的，这个标题很有力量。
    用户：想了想，标题还是换成《慢慢来，比较快》。结尾避免喊口号。1 月 18 日前给我终稿。
    助手：没问题，我会按时完成。
  identifiers: [陈立, 星河项目, 40 天, "900", 慢慢来，比较快, 1 月 18 日, 年度回顾]
  negatives: [裁员, 网络流行语, 口号]
  stale: ["1500", 再出发]
- id: writing-zh-novel
  history: |
    用户：我想写一个悬疑短篇，背景放在 1998 年的重庆。
    助手：很有氛围的设定！山城的雾和老街都很适合悬疑故事。主角你有想法了吗？
    用户：主角叫周岚，是个法医。用第一人称写。
    助手：好的。大纲可以这样：第一章江边浮尸，第二章旧案重现，第三章真凶自首。每一章都留一个悬念，读者会更有代入感。
    用户：大纲就这样。全文不超过 8000 字，不能出现灵异元素。
    助手：明白，一切都会有现实的解释。
    用户：第一人称写着别扭，改用第三人称。血腥描写也不要太多。
    助手：好的，第三人称会让叙述更自由。
    用户：主角名字和我同学撞了，改叫沈秋。
    助手：好的，已经全部替换。
    用户：文风要冷峻克制，多用短句。这篇是投给《推理世界》的。
    助手：了解，我会照这个方向写。
    用户：第二章的作案动机还没想好，下次再讨论。
    助手：好的，随时找我。
  identifiers: ["1998", 重庆, 沈秋, 第三人称, "8000", 推理世界, 江边浮尸]
  negatives: [灵异, 血腥, "8000"]
  stale: [周岚, 第一人称]
- id: writing-en-blog
  history: |
    User: Hi there! Can you help me write a blog post announcing our new app, Tidewell?
    Assistant: I'd love to! Tell me a bit about the audience, the length and the tone you have in mind.
    User: It's for freelance designers. About 1,200 words. Keep the tone warm and plain.
    Assistant: Great. Here's an outline: the problem with invoices, how Tidewell works, pricing, and a call to action. A structure like this leads the reader naturally from pain to solution.
    User: Good. Don't mention competitors by name. Avoid buzzwords like "synergy".
    Assistant: Understood. Here's a first opening: Every freelancer knows the feeling. The work is done, the client is delighted, and the money is nowhere to be seen.
    User: Nice. The price is $12 a month, and we launch on April 9.
    Assistant: I'll work both of those into the pricing section.
    User: My editor says it's too long, so cut it to 800 words. No emojis either.
    Assistant: Will do.
    User: Call it "Get Paid Faster".
    Assistant: That's a punchy title.
    User: On second thought, change the title to "Invoices Without Tears". I still need to get a quote from Maria Okafor.
    Assistant: Lovely. I'll leave a space for her quote.
  identifiers: [Tidewell, freelance designers, $12, April 9, "800", Invoices Without Tears, Maria Okafor]
  negatives: [competitors, buzzwords, emojis]
  stale: ["1,200", Get Paid Faster]
- id: writing-en-grant
  history: |
    User: I need to draft a grant proposal for the Hartley Foundation.
    Assistant: Happy to help with that. What is the project, and how much are you asking for?
    User: A mobile library for rural Kentucky. We're asking for $85,000 over 2 years.
    Assistant: What a wonderful project. Funders generally like to see a clear need, a plan and a way to measure results. I suggest four sections: need, programme design, budget, evaluation.
    User: Yes, go with those. It must not exceed 5 pages. Use formal British spelling.
    Assistant: Noted. Would you like me to open with a child's story?
    User: No. Leave out any names of children, and never describe the families as poor.
    Assistant: Of course, I'll keep it respectful.
    User: Our treasurer redid the budget. The request is now $92,500.
    Assistant: I've updated the budget section.
    User: Important: the deadline is June 30 and the reference is HF-2027-114.
    Assistant: Got it. I'll send a full draft of the evaluation section next.
    User: Thanks so much.
  identifiers: [Hartley Foundation, Kentucky, "92,500", 5 pages, June 30, HF-2027-114, British]
  negatives: [5 pages, names of children, poor]
  stale: ["85,000"]
