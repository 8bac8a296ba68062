nav: {zh: 场景编辑, en: Scenario editor}
version: {zh: "第 {version} 版", en: "Version {version}"}
state.invalid: {zh: 有错误, en: Has errors}
state.inactive: {zh: 尚未生效, en: Not in force}
state.active: {zh: "第 {version} 版已生效", en: "Version {version} is in force"}
state.submitted: {zh: "第 {version} 版待合规批准", en: "Version {version} awaits compliance"}
step.label: {zh: 步骤, en: Steps}
step.edit: {zh: 编写与试用, en: Write and try}
step.reviews: {zh: 复核与校准, en: Review and calibrate}
step.approval: {zh: 合规批准, en: Approval}

list.description:
  zh: 编写场景，用真实对话试用并复核，再交给合规。批准之前，草稿不影响任何业务。
  en: Write a scenario, try and review it on real conversations, and hand it to compliance. A draft has no effect until it is approved.
list.new: {zh: 新建场景, en: New scenario}
list.name: {zh: 名称（文字、数字、_ 和 -，以后不能更改）, en: "Name (letters, digits, _ and -; it cannot be changed)"}
list.source: {zh: 起点, en: Start from}
list.starter: {zh: 带说明的简单示例, en: "A short, commented example"}
list.create: {zh: 新建, en: Create}

editor.scenario: {zh: 要记录什么, en: What to capture}
editor.ruleset: {zh: 哪些可以自动放行, en: What may be released}
editor.save: {zh: 保存并检查, en: Save and check}
editor.line: {zh: "{file} 第 {line} 行", en: "{file}, line {line}"}
editor.valid: {zh: "第 {version} 版已保存，没有错误。", en: "Version {version} is saved, and has no errors."}
editor.old_version:
  zh: 这是较早的版本，最新的是第 {version} 版。保存即可把它恢复为新版本。
  en: This is an earlier version; the latest is {version}. Saving restores it as a new version.
editor.request_failed:
  zh: 请求失败，您的修改可能尚未保存。如果登录已过期，请先复制文本，再刷新页面。
  en: The request failed, so your changes may not be saved. If your session expired, copy the text before you reload.

input.text: {zh: 粘贴对话，用单独一行 --- 隔开, en: "Paste conversations, with a line of --- between them"}
input.placeholder:
  zh: "客户：……\n坐席：……\n---\n客户：……\n坐席：……"
  en: "Customer: …\nAgent: …\n---\nCustomer: …\nAgent: …"
input.file: {zh: 或上传一个文件（CSV、xlsx、JSON Lines 等，不超过 1 MB）, en: "Or upload one file of up to 1 MB, such as CSV, xlsx or JSON Lines"}
input.name: {zh: "对话 {number}", en: "Conversation {number}"}

try.heading: {zh: 试用, en: Try it}
try.description:
  zh: 一次最多 {count} 段。对话不会保存，只留在本页，方便修改措辞后再试。
  en: Up to {count} at a time. They are not stored, and stay on this page, so you can reword a field and try again.
try.submit: {zh: 保存并试用, en: Save and try}
try.truncated: {zh: "只试用了前 {count} 段对话。", en: "Only the first {count} conversations were tried."}
try.summary: {zh: 摘要, en: Summary}
try.outcome: {zh: 规则的决定, en: The rules' decision}
try.held: {zh: 转人工复核, en: Hold for review}
try.releasable: {zh: 校准并批准后放行, en: "Release, once calibrated and approved"}

sample.heading: {zh: 样本, en: The sample}
sample.count.pending: {zh: 正在生成摘要, en: Being summarised}
sample.count.failed: {zh: 处理失败, en: Failed}
sample.count.waiting: {zh: 待复核, en: To review}
sample.count.decided: {zh: 已复核, en: Reviewed}
sample.advice:
  zh: 请逐条复核，不要跳过，并改正每一处错误。只计入最早一条未复核记录之前的对话。
  en: Review every record, and correct every error. Conversations count only up to the oldest one that nobody has reviewed.
sample.review: {zh: 去复核, en: Review them}
sample.add_heading: {zh: 添加对话, en: Add conversations}
sample.description:
  zh: 请从实际对话中随机抽取，不要用调整措辞时试过的那些。它们会被保存并进入复核队列，但不会发给下游系统。
  en: Draw them at random from real traffic, and leave out those that you reworded the fields on. They are stored and join the review queue, but are never sent downstream.
sample.add: {zh: 加入样本, en: Add to the sample}
sample.notice:
  zh: 这是场景草稿的样本。您的决定用于校准，不会发给下游系统。
  en: This is in a draft scenario's sample. Your decision calibrates it, and nothing is sent downstream.

bound.heading: {zh: 错误率上限, en: The error bound}
bound.goal:
  zh: 目标：证明自动放行的摘要中，有误的不超过 {rate}。
  en: The goal is to show that at most {rate} of automatically released summaries are wrong.
bound.count:
  zh: 已复核且规则会放行的对话：{count} 段，至少需要 {target} 段
  en: "Reviewed conversations that the rules would release: {count} of at least {target}"
bound.best:
  zh: 如果其中没有错误，目前能证明的上限是 {rate}。
  en: If none of them has an error, they show a bound of {rate} so far.
bound.advice:
  zh: 首次检验最为灵敏，之后的检验需要更多证据。样本中每多一处错误都需要更多对话，所以最好先复核到最低数量的两三倍再检验。
  en: The first test is the most sensitive; later ones need more evidence. Each error takes more conversations too, so it is best to review two or three times the minimum first.
bound.changed:
  zh: 复核之后，字段、规则或模型有过改动。检验时会重新生成这些对话的摘要，每段需要一两秒。
  en: The fields, rules or models changed after some reviews. A test summarises those conversations again, at a second or two each.
bound.test: {zh: 检验上限, en: Test the bound}
bound.next: {zh: 交给合规, en: Hand it to compliance}
bound.shown: {zh: 已证明, en: Shown}
bound.not_shown: {zh: 尚未证明, en: Not shown}
bound.result:
  zh: 第 {version} 版：{count} 段对话，{error_count} 段有误。
  en: "Version {version}: {count} conversations, {error_count} with an error."

approval.inactive:
  zh: 还没有生效的版本。合规批准后，服务立即开始使用，无需重启。
  en: No version is in force. The service starts to use one as soon as compliance approves it.
approval.active:
  zh: 第 {version} 版已生效。提交对话时，场景名称请填 {name}。
  en: Version {version} is in force. Conversations can be submitted under the scenario name {name}.
approval.waiting: {zh: "{by} 提交了第 {version} 版，等待合规批准。", en: "{by} submitted version {version}, which awaits compliance."}
approval.pending:
  zh: 这是已提交的第 {version} 版草稿，批准后立即生效。
  en: This is the submitted draft, version {version}. It takes effect when it is approved.
approval.affected:
  zh: 这些场景的字段与本场景大体相同：{names}。批准本场景后，它们也须经批准才能自动放行。
  en: "These scenarios have mostly the same fields: {names}. Once this one is approved, they too release nothing until they are approved."
approval.uncalibrated:
  zh: 这一版没有有效的校准。如果现在获得批准，每条记录都会转人工复核。
  en: This version has no valid calibration. If it is approved as it is, every record is held for review.
approval.open: {zh: 查看规则, en: Read its rules}
approval.decide: {zh: 审阅并批准, en: Read and approve}
approval.note: {zh: 给合规的说明, en: Note for compliance}
approval.submit: {zh: "把第 {version} 版交给合规", en: "Submit version {version} to compliance"}
approval.return_note: {zh: 或者写明需要修改什么, en: Or say what must change}
approval.return: {zh: 退回, en: Return it}
history.heading: {zh: 版本历史, en: History}
history.draft_saved: {zh: 保存, en: Saved}
history.draft_submitted: {zh: 提交, en: Submitted}
history.draft_returned: {zh: 退回, en: Returned}
history.draft_activated: {zh: 批准并生效, en: Approved and put in force}

error.not_found:
  en: There is no such version of the scenario draft {name}.
error.invalid:
  zh: 最新版本有错误。请先在第 1 步改正。
  en: The latest version has errors. Correct them in step 1 first.
error.invalid_name:
  zh: 名称最多 50 个字符，只能包含文字、数字、_ 和 -，例如 motor_claim。
  en: A name has up to 50 letters, digits, _ and -, as in motor_claim.
error.name_used:
  zh: 已经有名为 {name} 的场景。请换一个名称。
  en: There is already a scenario called {name}. Choose another name.
error.not_builtin:
  zh: 在控制台中，extends 只能填内置的名称：{choices}。
  en: "In the console, `extends` takes only a built-in name: {choices}."
error.other_ruleset:
  zh: "请写上一行 ruleset: ruleset.yaml。要用内置规则集，请在 ruleset.yaml 的 extends 中填写。"
  en: "Write the line `ruleset: ruleset.yaml`. To use a built-in ruleset, name it under `extends` in ruleset.yaml."
error.other_name:
  zh: 场景的名称是 {name}，不能更改。请删除这一行。
  en: The scenario's name is {name}, and cannot be changed. Delete this line.
error.too_long:
  zh: 每个文件最多 {limit} 个字符。
  en: A file can have at most {limit} characters.
error.too_many:
  zh: 一次最多添加 {limit} 段对话。请把文件拆开。
  en: At most {limit} conversations can be added at a time. Split the file.
error.version_conflict:
  zh: 草稿刚被别人修改过。请刷新页面。
  en: Someone has just changed the draft. Reload the page.
error.edited_meanwhile:
  zh: 未保存：在您编辑期间，有人保存了第 {version} 版。请在另一个标签页查看；再次保存会以您的文本为准。
  en: "Not saved: someone saved version {version} while you were editing. Look at it in another tab. Saving again replaces it with your text."
error.not_submitted:
  zh: 这一版已不在等待批准。请刷新页面。
  en: That version no longer awaits approval. Reload the page.
error.note_missing:
  zh: 请写明需要修改什么。
  en: Say what must change.
