# Labels that several pages share
label.all: {zh: 全部, en: All}
label.call_time: {zh: 对话时间, en: Call time}
label.conversation: {zh: 对话, en: Conversation}
label.day: {zh: 日期, en: Day}
label.fields: {zh: 字段, en: Fields}
label.model: {zh: 模型, en: Model}
label.narrative: {zh: 摘要, en: Narrative}
label.risk: {zh: 风险, en: Risk}
label.scenario: {zh: 场景, en: Scenario}
label.spot_check: {zh: 抽检, en: Spot check}

status.pending: {zh: 处理中, en: In progress}
status.replaced: {zh: 已被取代, en: Replaced}

outcome.approved: {zh: 已确认, en: Approved}
outcome.edited: {zh: 已修改, en: Edited}
outcome.proposed: {zh: 待第二人确认, en: Awaits a second person}
outcome.rejected: {zh: 已驳回, en: Rejected}

token_role.admin: {zh: 管理员, en: Admin}
token_role.compliance: {zh: 合规, en: Compliance}
token_role.read: {zh: 只读, en: Viewer}
token_role.review: {zh: 复核员, en: Reviewer}

# A record's reason codes. `other` labels every code that is not listed.
reason_code.bad_input: {zh: 无法读取, en: Unreadable}
reason_code.below_threshold: {zh: 置信度不足, en: Confidence too low}
reason_code.check: {zh: 质检, en: Quality check}
reason_code.claim_rule: {zh: 须人工确认, en: Needs confirming}
reason_code.drift: {zh: 模型漂移, en: Model drift}
reason_code.empty: {zh: 空对话, en: Empty}
reason_code.llm_unavailable: {zh: 大模型不可用, en: LLM unavailable}
reason_code.missing_required: {zh: 缺少必填项, en: Required field empty}
reason_code.dropped_matter: {zh: 诉求不确定, en: Uncertain matter}
reason_code.no_claims: {zh: 没有内容, en: Nothing found}
reason_code.no_rule: {zh: 没有适用规则, en: No rule applies}
reason_code.omitted: {zh: 可能遗漏, en: Possible omission}
reason_code.overruled: {zh: 曾被人工推翻, en: Overruled before}
reason_code.record_rule: {zh: 规则要求, en: Held by rule}
reason_code.risk: {zh: 风险规则, en: Risk rule}
reason_code.suspended: {zh: 放行已暂停, en: Release suspended}
reason_code.turns_missing: {zh: 缺少轮次, en: Turns missing}
reason_code.trial: {zh: 草稿样本, en: Sample of a draft}
reason_code.unapproved: {zh: 配置未批准, en: Not approved}
reason_code.uncalibrated: {zh: 未校准, en: Not calibrated}
reason_code.unverified: {zh: 未能核实, en: Not verified}
reason_code.input_defect: {zh: "输入有问题（{code}）", en: "Input problem ({code})"}
reason_code.other: {zh: 处理故障, en: Processing error}

# Dates and durations
age.minutes: {zh: "{count} 分钟", en: "{count} min"}
age.hours: {zh: "{count} 小时", en: "{count} h"}
age.days: {zh: "{count} 天", en: "{count} days"}
deadline.with_date: {zh: "{text}（{date}）", en: "{text} ({date})"}
deadline.no_date: {zh: 日期不明, en: no date known}
weekday.1: {zh: 周一, en: Mon}
weekday.2: {zh: 周二, en: Tue}
weekday.3: {zh: 周三, en: Wed}
weekday.4: {zh: 周四, en: Thu}
weekday.5: {zh: 周五, en: Fri}
weekday.6: {zh: 周六, en: Sat}
weekday.7: {zh: 周日, en: Sun}

# Navigation
nav.label: {zh: 主导航, en: Main}
nav.queue: {zh: 复核队列, en: Queue}
nav.dashboard: {zh: 运行看板, en: Dashboard}
nav.scenarios: {zh: 场景与规则, en: Scenarios}
nav.playground: {zh: 试用, en: Try}
nav.other_language: {zh: English, en: 中文}
nav.sign_out: {zh: 退出, en: Sign out}
nav.home: {zh: 回到首页, en: Back to the start}

# Error pages
error.configuration_changed:
  zh: 正在使用的版本已不是你看到的那个。请重新打开该场景，阅读后再批准。
  en: The version in use is not the one you read. Open the scenario again before you approve it.
error.comment_too_long: {zh: 备注最多 1000 个字。, en: "A note has at most 1,000 characters."}
error.unknown_assignee: {zh: 只能指派给复核员。, en: A record can be assigned only to a reviewer.}
error.forbidden: {zh: 你的角色无权执行此操作。, en: Your role does not allow this.}
error.form_too_large:
  zh: 提交的内容超过 1 MB。请把文件拆小后再试。
  en: The request is larger than 1 MB. Split the file, and try again.
error.invalid_csrf_token:
  zh: 表单已过期，或来自其他网站。请返回并刷新页面后重试。
  en: The form has expired, or came from another site. Go back, reload the page and try again.
error.malformed_request:
  zh: 无法理解这个地址或表单。请从导航栏重新开始。
  en: This URL or form is invalid. Start again from the menu.
error.not_found:
  zh: 没有这个页面或记录，或其内容已被清除。
  en: There is no such page or record, or it was erased.
error.record_pending:
  zh: 这段对话还在处理中，请稍后刷新。
  en: This conversation is still being summarised. Reload soon.
error.store_unavailable:
  zh: 数据库暂时不可用。请稍后重试。
  en: The store is unavailable. Try again shortly.

# The sign-in page
sign_in.heading: {zh: 登录复核台, en: Sign in to the console}
sign_in.audit_notice:
  zh: 你的查看和决定都会以你的名字记入审计记录。
  en: What you read and decide is audited under your name.
sign_in.token: {zh: 个人令牌, en: Your token}
sign_in.submit: {zh: 登录, en: Sign in}
sign_in.no_token:
  zh: 还没有令牌？请管理员运行：
  en: "No token yet? An administrator makes one with:"
sign_in.invalid_token:
  zh: 令牌不正确，或已被吊销。
  en: That token is not known, or was revoked.
sign_in.submit_token:
  zh: 这个令牌只能用来提交对话。
  en: That token can only submit conversations.

# The queue
queue.heading: {zh: 复核队列, en: Review queue}
queue.order:
  zh: 风险高的在前，同级中等待最久的在前。
  en: Highest risk first, then the longest wait.
queue.order.sample:
  zh: 这些记录用来证明和检验错误率上限。请从最早的开始，不要跳过。
  en: These records show and test the error bound. Review the oldest first, and skip none.
queue.order.informative:
  zh: 模型最没有把握的在前，复核它们对微调最有帮助。校准样本不在其中。
  en: The model's most doubtful records come first, since tuning learns most from them. The calibration sample is not among them.
queue.records_heading: {zh: 记录, en: Records}
queue.records_order: {zh: 最新的在前。, en: Newest first.}
queue.start: {zh: 开始复核, en: Start reviewing}
queue.tabs: {zh: 显示, en: Show}
queue.tab.waiting: {zh: 全部待办, en: Waiting}
queue.tab.held: {zh: 待复核, en: Held}
queue.tab.spot_checks: {zh: 抽检, en: Spot checks}
queue.tab.sample: {zh: 校准样本, en: Calibration sample}
queue.tab.informative: {zh: 最有助于学习, en: Most to learn from}
queue.tab.all: {zh: 全部记录, en: All records}
queue.search: {zh: 搜索, en: Search}
queue.search_placeholder:
  zh: 对话编号或元数据，如 loan=LN-2041
  en: Conversation id or metadata, such as loan=LN-2041
queue.apply: {zh: 筛选, en: Apply}
queue.more_filters: {zh: 按对话日期和元数据筛选, en: Filter by call date and metadata}
queue.since: {zh: 对话日期自, en: Call date from}
queue.until: {zh: 对话日期至, en: Call date to}
queue.column.reason: {zh: 原因, en: Why it is here}
queue.column.status: {zh: 状态, en: Status}
queue.column.wait_time: {zh: 已等待, en: Waiting}
queue.column.age: {zh: 距今, en: Age}
queue.spot_check_reason:
  zh: 已放行，被随机抽中复查。
  en: Already released, and drawn at random for a second look.
queue.range:
  zh: 第 {first:,}–{last:,} 条，共 {total:,} 条
  en: "{first:,}–{last:,} of {total:,}"
queue.hint.move: {zh: 移动, en: move}
queue.hint.open: {zh: 打开, en: open}
queue.hint.search: {zh: 搜索, en: search}
queue.previous_page: {zh: 上一页, en: Previous}
queue.next_page: {zh: 下一页, en: Next}
queue.no_matches: {zh: 没有符合条件的记录, en: No record matches}
queue.search_all: {zh: 在全部记录中查找, en: Look in all records}
queue.empty: {zh: 没有待办的记录, en: Nothing is waiting}
queue.empty_hint:
  zh: 转人工的记录和抽检会出现在这里。
  en: Held records and spot checks appear here.

# The evidence view
evidence.claims: {zh: 字段与摘要, en: Fields and narrative}
evidence.hold_reasons: {zh: 转人工的原因, en: Why it was held}
evidence.failure_reasons: {zh: 失败原因, en: Why it failed}
evidence.needs_review: {zh: 需要你判断, en: Needs your judgement}
evidence.sentence: {zh: 摘要中的句子, en: Sentence}
evidence.draft_narrative: {zh: 摘要草稿（未放行）, en: "Draft narrative, not released"}
evidence.quality_checks: {zh: 质检, en: Quality checks}
evidence.provenance: {zh: 元数据与生成方式, en: "Metadata, and how it was made"}

claim.entered: {zh: 人工填写, en: Entered by a person}
claim.approved: {zh: 人工确认, en: Approved by a person}
claim.left_empty: {zh: 人工留空, en: Left empty by a person}
claim.dropped: {zh: 已删去, en: Left out}
claim.confidence: {zh: 置信度, en: Confidence}
claim.no_evidence: {zh: 对话中没有对应的原话。, en: No words of the conversation stand behind this.}
claim.candidates: {zh: 候选, en: Candidates}

transcript.heading: {zh: 对话原文, en: Transcript}
transcript.turn_count: {zh: "{count} 轮", en: "{count} turns"}
transcript.start_time: {zh: "开始于 {time}", en: "Began {time}"}
transcript.no_start_time: {zh: 日期不明, en: Date unknown}
transcript.next_evidence: {zh: 下一处依据, en: Next evidence}
transcript.notes:
  zh: 内部备注：未对客户说过，不作为依据
  en: "Internal notes: not said to the customer, and never evidence"

standalone.hint:
  zh: 点选一项，即可看到它的依据。
  en: Choose a claim to see the words it rests on.
standalone.truncated:
  zh: 本页只含前 {count} 段对话，另有 {omitted_count} 段未列出。
  en: This page holds the first {count} conversations, and leaves out {omitted_count}.

# The record page
record.queue: {zh: 队列, en: Queue}
record.processed_at: {zh: "处理于 {time}", en: "Processed {time}"}
record.released_by_ruleset:
  zh: 由规则集 {ruleset} 自动放行
  en: Sent by the ruleset {ruleset}
record.replaced: {zh: 这个版本已被取代。, en: This version has been replaced.}
record.open_version: {zh: "打开第 {version} 版", en: "Open version {version}"}
record.read_only: {zh: 只读, en: Read only}

edit.edit: {zh: 修改, en: Edit}
edit.add: {zh: 补填, en: Add}
edit.clear: {zh: 清空, en: Clear}
edit.remove_value: {zh: 删去, en: Remove}
edit.list_hint: {zh: 在最后的空白处填写即可新增一项, en: Fill in the empty item at the end to add one}
edit.undo: {zh: 撤销, en: Undo}
edit.fill_in: {zh: 填入此值, en: Fill in this}
edit.use_instead: {zh: 改用此值, en: Use this}
edit.leave_empty: {zh: 都不合适，留空, en: "Nothing fits: leave it empty"}
edit.remove_sentence: {zh: 从摘要中删去, en: Remove from the narrative}
edit.new_value: {zh: 将改为, en: Will be}
edit.stale_narrative:
  zh: 这是修改之前的摘要。将要发出的内容见下方。
  en: This is from before your changes. What will go out is shown below.
edit.narrative_hint:
  zh: 可以增删或改写句子。金额、日期和号码请在字段里修改，你写的句子会保留。
  en: "Add, reword or remove sentences. Change an amount, date or number in its field: your sentences stay."

preview.heading: {zh: 将要发出的内容, en: What will go out}
preview.other_fields: {zh: 其余字段不变, en: The other fields stay as they are}
preview.confirm_warnings: {zh: 我已核对，照此发出, en: "I have checked: send it like this"}
preview.value_separator: {zh: ；, en: "; "}
preview.empty_value: {zh: （留空）, en: (left empty)}

action.approve: {zh: 确认并放行, en: Approve and release}
action.approve_rejected: {zh: 推翻驳回并放行, en: Overturn the rejection and release}
action.approve_spot_check: {zh: 确认无误, en: Confirm as correct}
action.save: {zh: 保存并放行, en: Save and release}
action.save_rejected: {zh: 保存、推翻驳回并放行, en: "Save, overturn the rejection and release"}
action.save_new_version: {zh: 保存并作为新版本发出, en: Save and send as a new version}
action.reject: {zh: 驳回, en: Reject}
action.skip: {zh: 跳过, en: Skip}
action.cancel: {zh: 取消, en: Cancel}

reason.label: {zh: 理由, en: Reason}
reason.placeholder: {zh: 理由（修改时必填）, en: Reason (needed for an edit)}
reason.overturn: {zh: 推翻驳回的理由（必填）, en: Why the rejection was wrong (required)}
reason.used_alternative: {zh: 采用了候选值。, en: Chose a candidate value.}
reason.removed_claim:
  zh: 删去了对话不支持的内容。
  en: Removed what the conversation does not support.

reject.heading: {zh: 驳回这条记录, en: Reject this record}
reject.withdraws_summary:
  zh: 已发出的摘要将从下游撤回。
  en: The summary that went out will be withdrawn.
reject.sends_nothing: {zh: 不会发出任何内容。, en: Nothing will be sent on.}

decision.by: {zh: "{outcome}：{reviewer}", en: "{outcome} by {reviewer}"}
decision.notice: {zh: "{outcome}：", en: "{outcome}: "}
decision.conflict:
  zh: 你打开之后，这条记录已被改动，所以你的决定没有保存。下面是它现在的样子，你填写的内容仍然保留。
  en: This record changed after you opened it, so your decision was not saved. Here it is now; what you typed is kept.
decision.not_previewed:
  zh: 还没有发出。请先核对下方将要发出的内容，再保存。
  en: Nothing was sent yet. Check what will go out, below, and then save.
decision.reason_too_long:
  zh: 理由最多 {limit} 个字。
  en: A reason has at most {limit} characters.

shortcut.heading: {zh: 快捷键, en: Keys}
shortcut.select_claim: {zh: 下一项、上一项, en: Next and previous claim}
shortcut.next_evidence: {zh: 下一处依据, en: Next piece of its evidence}
shortcut.use_alternative: {zh: 改用候选值, en: Use another candidate}
shortcut.edit: {zh: 修改或补填, en: "Edit it, or add a value"}
shortcut.remove: {zh: 删去这一项，或将必填项留空, en: "Remove it, or leave a required field empty"}
shortcut.undo: {zh: 撤销对这一项的改动, en: Undo your change to it}
shortcut.approve: {zh: 确认或保存，并转到下一条, en: "Approve or save, and move on"}
shortcut.overturn: {zh: 填写理由，推翻驳回, en: "Overturn a rejection, with a reason"}
shortcut.skip: {zh: 跳过，转到下一条, en: Skip to the next record}
shortcut.queue: {zh: 回到队列, en: Back to the queue}
shortcut.leave_input: {zh: 离开输入框, en: Leave an input}

release.heading: {zh: 放行的原因, en: Why it was released}
release.verified:
  zh: 发出的 {count} 项内容都已对照对话核实。
  en: Every claim in it was verified against the conversation ({count} in all).
release.dropped:
  zh: 另有 {count} 项按规则删去，没有发出。
  en: The rules left out {count} more.
release.rule:
  zh: 规则“{rule_id}”准予放行。{rationale}
  en: The rule “{rule_id}” releases it. {rationale}
release.base_risk:
  zh: 这是该场景的起始风险，没有规则将其调高。
  en: That is where this scenario starts, and no rule raised it.
release.approved: {zh: "{reviewer}已复核并确认。", en: "{reviewer} reviewed and approved it."}
release.edited: {zh: "{reviewer}修改后放行。", en: "{reviewer} edited and released it."}
release.confirmed:
  zh: "{proposer}提议，{reviewer}确认。"
  en: "{proposer} proposed it, and {reviewer} confirmed it."
release.reason: {zh: "理由：{reason}", en: "Reason: {reason}"}

# Working with colleagues
activity.viewers: {zh: "{names}正在查看", en: "Open now: {names}"}
activity.changed:
  zh: 你打开之后，这条记录已被改动。你填写的内容仍然保留。
  en: This record changed after you opened it. What you typed is kept.
activity.show_current: {zh: 查看最新内容, en: Show it as it is now}
activity.offline:
  zh: 连不上服务器，暂时无法保存。你填写的内容仍然保留，恢复连接后请再保存。
  en: The server is unreachable, so nothing can be saved. What you typed is kept; save when this notice goes.
activity.signed_out:
  zh: 登录已失效，暂时无法保存。你填写的内容会保留在这个标签页里。
  en: Your sign-in has ended, so nothing can be saved. What you typed is kept in this tab.
activity.continue: {zh: 重新登录并继续, en: Sign in and continue}
activity.repeated_click:
  zh: 页面刚刚切换，这次点击没有生效。请先阅读这条记录。
  en: The page had just changed, so that click did nothing. Read this record first.
activity.draft_restored: {zh: 已恢复你尚未保存的修改。, en: Your unsaved changes were restored.}
activity.discard_draft: {zh: 放弃修改, en: Discard them}

assignment.label: {zh: 负责人, en: Assigned to}
assignment.me: {zh: 我, en: Me}
assignment.nobody: {zh: 未指派, en: Unassigned}
assignment.take: {zh: 认领, en: Take}
assignment.submit: {zh: 指派, en: Assign}
assignment.assigned_to: {zh: "{name}负责", en: "Assigned to {name}"}

comment.label: {zh: 备注, en: Note}
comment.heading: {zh: 复核备注, en: Reviewers' notes}
comment.add: {zh: 添加备注, en: Add a note}
comment.effect:
  zh: 同事可以看到备注。它不改变记录的状态，也不会发往下游。
  en: Colleagues see it. It decides nothing, and is not sent on.

proposal.heading: {zh: "{name}的提议，等待第二人确认", en: "{name} proposes this; a second person must confirm it"}
proposal.needed:
  zh: 保存后须由另一位复核员确认才会发出。
  en: After you save, another reviewer must confirm this before it goes out.
proposal.confirm: {zh: 确认提议并放行, en: Confirm and release}
proposal.decline: {zh: 退回提议, en: Decline the proposal}
proposal.decline_effect: {zh: 记录将保持提议之前的状态。, en: The record stays as it was before the proposal.}

# Scenarios and their approvals
scenarios.heading: {zh: 场景与规则, en: Scenarios and rulesets}
scenarios.description:
  zh: 场景规定记录什么，规则集规定什么可以放行。
  en: A scenario says what to capture. Its ruleset says what may go out.
scenarios.name: {zh: 名称, en: Name}
scenarios.ruleset: {zh: 规则集, en: Ruleset}
scenarios.field_count:
  zh: "{count} 个，其中 {sensitive_count} 个敏感"
  en: "{count}, of which {sensitive_count} sensitive"
scenarios.base_risk: {zh: 起始风险, en: Starts at}
scenarios.not_served: {zh: 这不是正在使用的版本。, en: This is not the version in use.}

approval.heading: {zh: 合规批准, en: Approval}
approval.approved: {zh: 已批准, en: Approved}
approval.not_approved: {zh: 未批准, en: Not approved}
approval.records_held:
  zh: 批准之前，所有记录都转人工。
  en: Every record is held until this version is approved.
approval.records_released:
  zh: 记录照常放行，并标注为未经批准。
  en: Records are released, and marked as unapproved.
approval.scope:
  zh: 批准涵盖场景、规则集、提示词，以及这些模型和阈值
  en: It covers the scenario, the ruleset, the prompts, and these models and thresholds
approval.version: {zh: 版本, en: Version}
approval.note:
  zh: 备注，如会议纪要编号
  en: A note, such as a minute's number
approval.confirm_heading: {zh: "批准“{scenario}”的版本", en: "Approve “{scenario}”, version"}
approval.effect:
  zh: 这个版本将可以不经人工自动放行摘要。此后，该场景只有经过批准的版本才能自动放行。批准会以你的名字记入审计记录。
  en: This version may then release summaries that no person has read. From then on, only approved versions of the scenario do. The approval is audited under your name.
approval.confirmation: {zh: 我已阅读这个版本的规则和改动, en: I have read this version's rules and changes}
approval.confirm: {zh: 确认批准, en: Confirm the approval}
approval.unconfirmed:
  zh: 尚未批准。请返回，勾选确认后再提交。
  en: Nothing was approved. Go back, and tick the confirmation.
approval.revoke: {zh: 撤销批准, en: Revoke the approval}
approval.revocation_effect:
  zh: 所有人对这个版本的批准都将失效，它的新记录全部转人工。已发出的摘要不受影响。
  en: Every officer's approval of this version ends, and all its new records are held. Summaries that went out stay.
approval.confirm_revocation: {zh: 确认撤销, en: Confirm the revocation}
approval.history: {zh: 批准与撤销记录, en: Approvals and revocations}
approval.event.approved: {zh: 批准, en: Approved}
approval.event.revoked: {zh: 撤销, en: Revoked}
changes.heading: {zh: 相对于上一个获批版本的改动, en: What changed since the approved version}
changes.models: {zh: 模型、阈值与提示词, en: "Models, thresholds and prompts"}
changes.prompt: {zh: "提示词“{name}”有改动。", en: "The prompt “{name}” changed."}
changes.none:
  zh: 字段、规则、模型和提示词都没有变；哈希值不同是因为引擎升级了配置的格式。
  en: No field, rule, model or prompt changed. The hash differs because an upgrade changed the configuration's format.
approval.submit: {zh: 批准这个版本, en: Approve this version}

# The playground
playground.heading: {zh: 试用场景, en: Try a scenario}
playground.description:
  zh: 看看一段对话会得到什么结果。不会保存，也不会发往下游。
  en: See what a conversation gives. Nothing is stored, and no summary is sent on.
playground.edit_input: {zh: 修改后再试, en: Change it and try again}
playground.text: {zh: 粘贴对话，每行一句, en: "Paste it, one turn a line"}
playground.text_placeholder:
  zh: "客户：我的卡被扣了一百三十块年费，能退吗？\n坐席：可以，已经为您退回。"
  en: "Customer: I was charged a $35 late fee. Can you refund it?\nAgent: Yes, that is done."
playground.file:
  zh: 或上传文件（文本、JSON、CSV、xlsx、字幕；最大 1 MB）
  en: "Or a file: text, JSON, CSV, xlsx or subtitles, to 1 MB"
playground.started_at:
  zh: 开始时间（用于推算“明天”等日期）
  en: Start time, to resolve dates such as “tomorrow”
playground.agent:
  zh: 坐席是哪位说话人（原文未注明时）
  en: Which speaker is the agent, if it does not say
playground.submit: {zh: 生成摘要, en: Summarise}
playground.running: {zh: 正在处理…, en: Working…}
playground.pasted_text: {zh: 粘贴的对话, en: Pasted text}
playground.customer: {zh: 客户是哪位说话人, en: Which speaker is the customer}
playground.date_order: {zh: 03/04 这类日期的顺序, en: The order of a date such as 03/04}
playground.day_first: {zh: 日在前, en: Day first}
playground.month_first: {zh: 月在前, en: Month first}
playground.detect: {zh: 自动识别, en: Detect}
playground.column.text: {zh: 内容列, en: Text column}
playground.column.speaker: {zh: 说话人列, en: Speaker column}
playground.column.id: {zh: 对话编号列, en: Conversation id column}
playground.column.time: {zh: 时间列, en: Time column}
playground.keep_details: {zh: 这段文字沿用原来的开始时间和元数据：, en: "Keep the start time and metadata for this text:"}
playground.several_conversations:
  zh: 可选的对话有 {count} 段。要看另一段，请展开“修改后再试”。
  en: There are {count} conversations to choose from. For another, open “Change it and try again”.
playground.service_would_hold:
  zh: 规则准予放行，但正式提交时这条记录会转人工：
  en: "The rules release this record, but the service would hold it:"
playground.offline:
  zh: 连不上服务器。你填写的内容仍然保留，请稍后再试。
  en: The server is unreachable. What you entered is kept; try again shortly.
playground.signed_out:
  zh: 登录已失效。请先复制你的文字，再刷新页面重新登录。
  en: Your sign-in has ended. Copy your text, and reload the page to sign in.
playground.no_scenario: {zh: 请选择一个场景。, en: Choose a scenario.}
playground.no_input: {zh: 请粘贴对话或选择文件。, en: Paste a conversation or choose a file.}
playground.too_long:
  zh: 对话超过 {limit:,} 个字。请只保留其中一部分再试。
  en: The conversation has more than {limit:,} characters. Try a part of it.
playground.busy:
  zh: 其他试用正在进行，请稍后再试。
  en: Other trials are running. Try again shortly.

# The dashboard
dashboard.totals:
  zh: "{since} 起（UTC）的 {record_count} 条记录，其中 {reviewed_count} 条经过人工。"
  en: "Since {since} UTC: {record_count} records, {reviewed_count} of them seen by a person."
dashboard.period: {zh: 时间, en: Period}
dashboard.last_days: {zh: "近 {count} 天", en: "{count} days"}
dashboard.apply: {zh: 查看, en: Apply}
dashboard.groupings: {zh: 分组, en: Split by}
dashboard.group_by: {zh: "按{label}", en: "By {label}"}
dashboard.column.records: {zh: 记录, en: Records}
dashboard.column.failed: {zh: 失败, en: Failed}
dashboard.column.released: {zh: 自动放行, en: Released}
dashboard.column.field_edits: {zh: 字段被改, en: Fields edited}
dashboard.column.narrative_edits: {zh: 摘要被改, en: Narrative edited}
dashboard.column.consistency: {zh: 一致率, en: Consistency}
dashboard.column.key_field_recall: {zh: 关键字段召回, en: Key-field recall}
dashboard.column.waiting: {zh: 积压, en: Waiting}
dashboard.column.latency: {zh: 耗时, en: Latency}
dashboard.column.tokens: {zh: Token, en: Tokens}

alert.no_worker:
  zh: 没有正在运行的工作进程，提交的对话不会被处理（现有 {count:,} 段在等待）。请联系管理员。
  en: No worker is running, so submitted conversations are not summarised ({count:,} waiting). Tell your administrator.
alert.unapproved:
  zh: "{scenario}：没有任何记录在自动放行，因为正在使用的版本没有有效的批准。"
  en: "{scenario}: nothing is being released, because the version in use has no approval."
alert.nothing_released:
  zh: "{scenario}：最近 {count} 条记录没有一条自动放行，其中 {failed_count} 条处理失败。"
  en: "{scenario}: none of the last {count} records was released unaided; {failed_count} of them failed."
alert.open: {zh: 查看, en: See why}

description.release_rate:
  zh: 不经人工就发出的记录所占的比例。
  en: Records that went out with no person involved.
description.edit_rate:
  zh: 经过人工的记录中，被修改或驳回的比例。
  en: Of the records that a person saw, those edited or rejected.
description.consistency:
  zh: 抽检中，复核员未作改动的值和句子的比例。
  en: In spot checks, the values and sentences left unchanged.
description.key_field_recall:
  zh: 抽检中，敏感和必填的值一开始就正确的比例。
  en: In spot checks, the sensitive and required values that were already right.
description.backlog:
  zh: 等待人工的记录和抽检，不限于所选时间。
  en: Held records and spot checks that await a person, from any period.
description.latency:
  zh: 一半记录的处理快于此值，95% 快于 P95。不含排队时间。
  en: Half of the records took less, and 95% less than P95. Queueing is not counted.
description.hold_reasons:
  zh: 正在等待的记录，按原因统计。一条记录可以有多个原因。
  en: The records that are waiting now. One can have several reasons.
description.chart.volume:
  zh: 每天（UTC）的记录在人工介入之前的去向。
  en: What became of each UTC day's records, before any person saw them.
description.chart.edits:
  zh: 当天经过人工的记录中，被修改的比例。
  en: Of each day's records that a person saw, those that were changed.
description.chart.spot_checks:
  zh: 随机抽取已放行的记录复查。越高越好。
  en: A random sample of released records, read again. Higher is better.
description.chart.release_by_risk:
  zh: 各风险等级自动放行的比例。目标只作参考，不影响放行。
  en: The share released unaided at each level. A target never affects a release.
description.chart.edit_sizes:
  zh: 大改指改动了敏感或必填字段，或改动了摘要两成以上的文字。
  en: Major means a sensitive or required field, or over a fifth of the narrative.
description.chart.corrected_fields:
  zh: 经过人工的记录中，该字段被修改的比例。
  en: Of the records that a person saw, those in which this field was changed.
description.chart.backlog:
  zh: 每天收到的记录中，现在仍在等待的数量。
  en: How many of each day's records are still waiting now.
description.chart.latency:
  zh: 引擎处理一段对话所用的秒数。
  en: The seconds that the engine spent on one conversation.
description.chart.tokens:
  zh: 提示词和回复的合计。不使用大模型时为零。
  en: Prompts and replies together. There are none without an LLM.

metric.release_rate: {zh: 自动放行率, en: Released unaided}
metric.edit_rate: {zh: 修改率, en: Edit rate}
metric.consistency: {zh: 抽检一致率, en: Consistency}
metric.key_field_recall: {zh: 关键字段召回率, en: Key-field recall}
metric.backlog: {zh: 当前积压, en: Backlog now}
metric.oldest: {zh: "最久 {age}", en: "oldest {age}"}
metric.median_latency: {zh: 耗时中位数, en: Median latency}

chart.hold_reasons: {zh: 转人工的原因, en: Why records are held}
chart.volume: {zh: 每日记录数, en: Records a day}
chart.edits: {zh: 每日修改率, en: Edit rate by day}
chart.spot_checks: {zh: 抽检结果, en: What spot checks found}
chart.release_by_risk: {zh: 各风险等级的放行率, en: Release rate by risk}
chart.risk_with_target:
  zh: "{risk}，目标 {target:.0%}"
  en: "{risk}, target {target:.0%}"
chart.edit_sizes: {zh: 人工改了多少, en: How much people changed}
chart.whole_record: {zh: 整条记录, en: Whole record}
chart.corrected_fields: {zh: 最常被修改的字段, en: Fields most often corrected}
chart.no_corrected_fields:
  zh: 这段时间没有字段被修改。
  en: No field was corrected in this period.
chart.backlog: {zh: 积压（按收到日期）, en: Backlog by day received}
chart.latency: {zh: 每条记录的耗时, en: Latency of a record}
chart.tokens: {zh: 每日大模型 Token 用量, en: LLM tokens a day}
chart.no_data: {zh: 这段时间没有数据。, en: Nothing in this period.}

series.released: {zh: 自动放行, en: Released}
series.held: {zh: 转人工, en: Held}
series.failed: {zh: 失败, en: Failed}
series.major_edits: {zh: 大改, en: Major}
series.minor_edits: {zh: 小改, en: Minor}
series.consistency: {zh: 一致率, en: Consistency}
series.key_field_recall: {zh: 关键字段召回率, en: Key-field recall}
series.median: {zh: 中位数, en: Median}
series.p95: {zh: P95, en: 95th percentile}
series.waiting: {zh: 仍在等待, en: Still waiting}
series.tokens: {zh: Token 数, en: Tokens}

legend.released: {zh: 放行, en: Released}
legend.below_target: {zh: 低于目标, en: Below target}
legend.target: {zh: 规则集的目标, en: The ruleset's target}
legend.no_edits: {zh: 未改, en: None}
legend.major_edits: {zh: 大改或驳回, en: Major or rejected}

canary.heading: {zh: 金丝雀测试, en: Canary}
canary.description:
  zh: 每个模型最近一次在固定用例上的表现。
  en: Each model's last run on the fixed cases.
canary.no_runs: {zh: 还没有运行过。, en: It has not run yet.}
canary.drift_alert:
  zh: "{scenario}：金丝雀测试发现 {model} 漂移。"
  en: "{scenario}: the canary found drift in {model}."
canary.column.result: {zh: 结果, en: Result}
canary.column.time: {zh: 时间, en: Time}
canary.column.valid: {zh: 格式有效, en: Valid replies}
canary.column.accuracy: {zh: 准确率, en: Accuracy}
canary.column.baseline: {zh: 基线准确率, en: Baseline}
canary.verdict.accepted: {zh: 基线, en: Baseline}
canary.verdict.passed: {zh: 通过, en: Passed}
canary.verdict.drift: {zh: 漂移, en: Drift}
canary.verdict.outage: {zh: 服务中断, en: Outage}
