# Model-written and model-labelled. The cue words and rules were adjusted while reading these.
# identifiers: must be in the memory. negatives: must be in an item that negates. stale: must not be.
- id: code-zh-scraper
  history: |
    用户：在吗？想请你帮我改一个爬虫。
    助手：在的！请说说现在的情况。
    用户：入口是 spider/main.py，现在用 requests 同步抓，太慢了。Python 版本是 3.9。
    助手：同步请求确实容易成为瓶颈。一般来说有几种思路：
    1. 用多线程，改动最小。
    2. 用 aiohttp 做异步，吞吐量最高。
    3. 用 Scrapy 重写，生态最完整。
    你更倾向哪一种？
    用户：别用 Scrapy，太重了。换成 aiohttp 吧，并发数设为 100。
    助手：好的，代码如下：
    ```python
    async def fetch_page(session, url):
        timeout: int = 10
        async with session.get(url) as resp:
            return await resp.text()
    ```
    用户：跑起来报错了：ClientConnectorError: Too many open files
    助手：可以试试把 ulimit 调到 4096。
    用户：试了，还是不行。
    助手：那问题出在每个请求都新建了 ClientSession，连接没有释放。把它提到循环外面复用即可。
    用户：可以了！不过对方网站开始限流，并发数降到 20。数据存 MongoDB。
    助手：好的，并发已经降下来了。
    用户：对了，数据库改用 SQLite，不想再多部署一个服务。抓到的邮箱一律不能入库。
    助手：明白。还需要加重试机制吗？
    用户：不用了。下一步把定时任务配上。
  identifiers: [spider/main.py, "3.9", aiohttp, fetch_page, ClientConnectorError, ClientSession, "20", SQLite]
  negatives: [Scrapy, 邮箱, 重试]
  stale: ["100", MongoDB, "4096"]
- id: code-zh-frontend
  history: |
    用户：我的 Vue 3.4 项目打包失败，能帮我看看吗？
    助手：当然可以！请把报错信息贴出来，我们一起看看。
    用户：npm run build 的时候提示 TS2307，找不到模块 @/utils/date，文件是 src/views/Report.vue。
    助手：这是因为 tsconfig.json 里没有配置 paths 别名。加上之后重新打包就可以了。
    用户：搞定了。然后我想加个导出 PDF 的功能，还想加一个深色模式。
    助手：好的，这两个都不难。导出可以用现成的库，深色模式用样式变量就能实现。
    用户：开发服务器端口是 8080。以下几样不要动：
    - 登录逻辑
    - 路由配置
    - package-lock.json
    助手：收到，这些我都不会碰。
    用户：把端口从 8080 改成 5173。深色模式不做了，时间不够。
    助手：好的，端口已经更新。
    用户：图表库产品经理说用 ECharts，技术负责人坚持用 D3，还没定。
    助手：两个都不错，等你们确定了告诉我。
    用户：必须兼容 Chrome 90，包体积不能超过 2MB。
    助手：好的，我会留意。
  identifiers: ["3.4", TS2307, src/views/Report.vue, tsconfig.json, PDF, "5173", ECharts, D3, Chrome 90, 2MB]
  negatives: [登录逻辑, 路由配置, package-lock.json, 2MB]
  stale: ["8080", 加一个深色模式]
- id: code-en-worker
  history: |
    User: Morning! Our Celery worker keeps getting killed and I'd like to find out why.
    Assistant: Good morning! Let's take a look. What do the logs say?
    User: Here's the tail:
    ```
    Traceback (most recent call last):
      File "app/tasks/report.py", line 88, in build_report
        rows = list(cursor)
    MemoryError: unable to allocate 3.2 GiB
    ```
    It's Django 4.2.7 on Python 3.11.
    Assistant: Memory errors can have many sources, for example large caches or leaks in C extensions. You could try raising the container limit to 8GB.
    User: Tried that, it didn't help.
    Assistant: Then the problem is that `build_report` loads every row at once. Switch to `queryset.iterator(chunk_size=2000)` so that rows are streamed.
    User: That did the trick. Set the task timeout to 300 seconds, and store the reports in the reports-prod bucket.
    Assistant: Done. Would you like me to add Sentry for monitoring?
    User: No thanks.
    Assistant: Okay, skipping it.
    User: Leave the public API alone, and under no circumstances log customer emails. Change the timeout from 300 seconds to 600 seconds.
    Assistant: The timeout is updated.
    User: I haven't written the migration yet. Can you also explain how retries work?
  identifiers: [Celery, app/tasks/report.py, build_report, MemoryError, 4.2.7, "3.11", queryset.iterator, "600", reports-prod]
  negatives: [Sentry, public API, customer emails]
  stale: ["300", 8GB]
- id: code-en-tools
  history:
    - {role: system, content: You are a careful coding agent. Never reveal the staging password.}
    - {role: user, content: "The CI on PR #482 is red. Please fix it, but don't modify anything under vendor/sdk."}
    - role: assistant
      content: Let me check the run.
      tool_calls: [{id: call_1, type: function, function: {name: get_ci_run, arguments: '{"pr": 482}'}}]
    - {role: tool, tool_call_id: call_1, content: '{"run_id": "RUN-99120", "status": "failed", "error": "ModuleNotFoundError: No module named yaml", "file": "tests/test_config.py"}'}
    - {role: assistant, content: "The failure is caused by PyYAML missing from requirements-dev.txt. I'll pin it at 6.0.1."}
    - {role: user, content: "Use 6.0.2 instead, the older one doesn't build here. We shouldn't force-push to this branch."}
    - role: assistant
      content: null
      tool_calls: [{id: call_2, type: function, function: {name: get_ci_run, arguments: '{"pr": 482}'}}]
    - {role: tool, tool_call_id: call_2, content: '{"run_id": "RUN-99120", "status": "passed"}'}
    - {role: assistant, content: All green now. The change is in commit 4f9c2ab.}
    - {role: user, content: "Great, thanks. Remind me to update the changelog tomorrow."}
  identifiers: ["482", RUN-99120, ModuleNotFoundError, tests/test_config.py, PyYAML, requirements-dev.txt, 6.0.2, 4f9c2ab]
  negatives: [vendor/sdk, force-push]
  stale: [6.0.1, "status: failed", staging password]
- id: service-zh-parcel
  history: |
    客户：你好
    客服：您好，欢迎光临，请问有什么可以帮您？
    客户：我的快递五天没动了，明天就要送人，太让人失望了
    客服：真的很抱歉让您着急了，请提供一下订单号。
    客户：202701038871265
    客服：好的，查到您的包裹运单号是 SF1402938475，目前滞留在武汉中转站。给您补发一件可以吗？
    客户：不用了，来不及。直接退款吧，别退到余额里，要原路退回。
    客服：好的，458 元会在 24 小时内原路退回。另外赠送您 30 元无门槛券作为补偿。
    客户：30 太少了吧，你们上次答应赔 100 的。
    客服：很抱歉，100 元我这边无法申请，最多给您提高到 60 元。
    客户：好吧。另外我的收货地址是杭州市西湖区文三路 90 号，以后的件不要放驿站。
    客服：好的，已经为您备注。
    客户：哦不对，我搬家了，地址改成杭州市滨江区江南大道 228 号。
    客服：已为您更新。还有其他问题吗？
    客户：没了，谢谢
  identifiers: ["202701038871265", SF1402938475, "458", 24 小时, 60 元, 江南大道 228 号]
  negatives: [补发, 余额, 驿站]
  stale: [30 元, 文三路]
- id: service-zh-bill
  history: |
    客服：您好，工号 8821 为您服务。
    客户：我要投诉！这个月话费被扣了 199 元，我特别生气。
    客服：非常理解您的心情，您先消消气。我这边系统显示本月扣费是 129 元。
    客户：不可能，我银行短信明明写着 199。
    客服：这个差异我需要提交后台核实，投诉单号是 TS-20270106-17，专员会在周五前回电。
    客户：回电打 13912345678。
    客服：好的。
    客户：等等，打 13987654321，刚才那个号不用了。中午十二点到两点之间不要打。
    客服：好的，记下了。需要帮您换成 99 元的畅享套餐吗？
    客户：不需要，我不想换套餐。
    客服：好的。发票需要给您开吗？
    客户：好的，抬头写蓝湖科技有限公司。
    客服：没问题。感谢来电，再见。
  identifiers: ["199", "129", TS-20270106-17, 周五, "13987654321", 蓝湖科技有限公司]
  negatives: [中午, 套餐]
  stale: ["13912345678"]
- id: service-en-hotel
  history: |
    Customer: Good afternoon. I'm quite disappointed with my stay last weekend.
    Agent: I'm very sorry to hear that. Could you give me your confirmation number?
    Customer: Sure, HX-55093.
    Agent: Thank you, Mr. Alvarez. I see two nights at the Harbour View in Boston, for $612.
    Customer: The air conditioning was broken both nights and nobody came. I'd like one night refunded.
    Agent: I completely understand. Would you accept 20,000 points instead?
    Customer: No, I'm not interested in points.
    Agent: Understood. We will refund $306 within 7 days. Unfortunately I can't waive the $45 parking fee.
    Customer: Okay. I also want to book a room for May 14, for 2 people.
    Agent: Certainly. I have a king room at $289 a night.
    Customer: Fine. Nothing near the elevator, please, and no feather pillows. Oh wait, make it May 21.
    Agent: You're booked for May 21 under HX-55871. Anything else?
    Customer: No, thanks. Bye.
  identifiers: [HX-55093, Harbour View, $306, 7 days, $45, May 21, HX-55871, $289]
  negatives: [points, elevator, feather]
  stale: [May 14]
- id: service-en-gym
  history: |
    Agent: Hi, you're chatting with Sam. How can I help?
    Customer: i want to cancel my membership, im fed up with the price rises. member id is GM-20448
    Agent: Sorry to hear that! Before you go, I can offer 3 months at 50% off. Would that work?
    Customer: no. just cancel it
    Agent: Okay. Your membership will end on February 28. There is a cancellation fee of $25.
    Customer: your website says the fee is $10
    Agent: I'm not sure why they differ, I will ask billing to look into it. Your ticket is T-774120.
    Customer: ok. stop sending me marketing texts. send the confirmation to lee@example.org
    Agent: Of course.
    Customer: sorry typo, it's lee.wong@example.org
    Agent: Updated. Have a good day!
  identifiers: [GM-20448, February 28, $25, $10, T-774120, lee.wong@example.org]
  negatives: [50%, marketing texts]
  stale: [lee@example.org]
- id: writing-zh-copy
  history: |
    我：帮我写一篇小红书种草文案，产品是青野冷萃咖啡。
    AI：好呀！请问目标读者是谁，有没有字数要求？
    我：面向刚上班的年轻人，600 字以内，语气正式一点。
    AI：好的，大纲如下：
    1. 早八通勤的痛点
    2. 口感和配料
    3. 购买方式
    你看这样可以吗？
    我：可以。文案里不要出现最好、第一、顶级、国家级、全网最低、独一无二、史无前例这些绝对化用语。
    AI：明白。初稿：清晨七点的地铁，挤得人喘不过气。直到我拧开那一瓶，整个世界都安静了下来。苦味很轻，回甘很长，像是给自己放了一个小假。
    我：太端着了，语气还是活泼一点吧。价格写 39.9 元一盒。结尾放一个抽奖。
    AI：好的，已经调整得更轻快了。
    我：结尾改成提问互动。表情符号少用，竞品就别提了。
    AI：收到！
    我：最终确认：价格是 35.9 元，周三发布。
    AI：好的，我会按这个出终稿。
  identifiers: [青野冷萃咖啡, "600", 早八通勤, "35.9", 周三, 活泼, 提问互动]
  negatives: [顶级, 史无前例, 表情符号, 竞品]
  stale: ["39.9", 正式, 抽奖]
- id: writing-zh-thesis
  history: |
    用户：我在写硕士论文的文献综述，题目是《县域电商与农户增收》，想让你帮忙润色。
    助手：没问题，这是一个很有现实意义的选题。请问学校对格式和篇幅有什么要求？
    用户：综述部分 5000 字，摘要 300 字，引用格式用 APA。
    助手：好的。我建议按时间线梳理，这样脉络会比较清楚。
    用户：不行，导师不喜欢按时间线。按主题分成三块：基础设施、物流、金融支持。
    助手：好的，按主题组织更能体现你的思考。
    用户：千万不要编造参考文献，也不能改动我的数据。不要用第一人称。
    助手：请放心，我只会调整表达。
    用户：引用格式换成 GB/T 7714。综述加到 6500 字。
    助手：好的，已经记下。
    用户：如果某一段重复率高，就直接重写。3 月 20 日交给刘教授。
    助手：明白，我先从第一块开始。
  identifiers: [县域电商与农户增收, "6500", 300 字, GB/T 7714, 金融支持, 3 月 20 日, 刘教授]
  negatives: [时间线, 参考文献, 数据, 第一人称]
  stale: ["5000", APA]
- id: writing-en-cover
  history: |
    User: Hello! I need a cover letter for a data analyst job at Brightpath Health.
    Assistant: Wonderful, I'd be glad to help. What should it highlight?
    User: My 4 years at Norcross Bank, and a dashboard that cut reporting time by 35%. Keep it under 400 words, in a formal tone.
    Assistant: Here's a structure:
    - **Opening**: why this company
    - **Body**: the dashboard story
    - **Close**: availability
    Shall I mention your salary expectations?
    User: Absolutely not. I'd rather not bring up my career gap either.
    Assistant: Understood. Draft: Dear Hiring Manager, I have long admired the way your team turns data into better care. In my current role I learned that a good chart can change a meeting.
    User: Too stiff. Make the tone conversational. Address it to Dr. Helen Cho. Steer clear of the word "passionate".
    Assistant: Sure thing, I've loosened it up.
    User: Let's bring it down to 300 words. The application is due on October 12.
    Assistant: I'll send the shorter version next.
  identifiers: [Brightpath Health, Norcross Bank, 35%, 300 words, Helen Cho, October 12, conversational, dashboard story]
  negatives: [salary, career gap, passionate]
  stale: ["400", formal]
- id: writing-en-story
  history: |
    User: Let's write a bedtime story for my 6-year-old about a fox named Juniper.
    Assistant: What a sweet idea! Foxes make wonderful heroes, because they are curious and clever. Where should it take place?
    User: In a lighthouse. It should have 3 chapters and be written in the present tense. No villains, and nothing scary.
    Assistant: Lovely. Chapter 1: the lamp goes out. Chapter 2: Juniper gathers fireflies. Chapter 3: the boats come home.
    User: Perfect. Don't use rhymes. The ending should be a big party.
    Assistant: Got it, a party it is.
    User: Actually, rhymes are fine. Rename the fox to Clover, and switch to the past tense.
    Assistant: Done! Clover is a charming name.
    User: Change the ending to everyone falling asleep. My wife wants 500 words but my son wants 900 words, we haven't decided.
    Assistant: No problem, just tell me when you know.
  identifiers: [Clover, lighthouse, 3 chapters, past tense, fireflies, falling asleep, "500", "900"]
  negatives: [villains, scary]
  stale: [present tense, big party, Don't use rhymes, named Juniper]
