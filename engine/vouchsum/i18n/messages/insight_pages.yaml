nav.insights: {zh: 洞察, en: Insights}
nav.promises: {zh: 承诺, en: Promises}
nav.search: {zh: 搜索, en: Search}

since: {zh: 起始日期, en: From}
until: {zh: 截止日期, en: To}
status: {zh: 状态, en: Status}
add_condition: {zh: 按字段或元数据筛选, en: Filter by a field or metadata}
condition_name: {zh: 字段名或元数据键, en: Field name or metadata key}
condition_value: {zh: 值（完全一致）, en: Exact value}
remove_condition: {zh: 去掉这个条件, en: Remove this condition}
export: {zh: 导出, en: Export}
export_trend: {zh: 导出各项的趋势, en: Export every value's trend}
page_range: {zh: "第 {first}–{last} 条，共 {total} 条", en: "{first}–{last} of {total}"}
no_matches: {zh: 没有符合条件的对话。, en: No conversation matches.}

description:
  zh: 按对话发生的日期统计。点任一数字，查看对应的对话。
  en: Counted by the day of the conversation. Select a figure to open its conversations.
store_empty: {zh: 还没有记录。处理过对话之后，这里会显示统计。, en: There is no record yet. Counts appear once conversations are summarised.}
period: {zh: 时间范围, en: Period}
last_days: {zh: "最近 {count} 天", en: "Last {count} days"}
all_time: {zh: 全部时间, en: All time}
by: {zh: 统计维度, en: Count by}
metadata_key: {zh: "{key}（元数据）", en: "{key} (metadata)"}
released: {zh: 已放行, en: Released}
held: {zh: 待复核, en: Held}
held_note: {zh: 来自未经核实的草稿，不计入已放行。, en: "From unverified drafts, and never added to the released counts."}
previous: {zh: 上期, en: Before}
previous_period: {zh: "上期（{since} 至 {until}）：", en: "Before ({since} to {until}):"}
change: {zh: 变化, en: Change}
rising: {zh: 比上期增加最多, en: What rose most}
nothing_rose: {zh: 没有哪一项比上期多。, en: No value rose.}
truncated: {zh: "只列出最常见的值；导出的文件最多包含 1,000 个。", en: "Only the most frequent values are listed. An export has up to 1,000."}
trend: {zh: 趋势, en: Trend}
trend_of: {zh: "趋势：{label}", en: "Trend: {label}"}
trend.day: {zh: 每天的对话数。点表中的名称可切换。, en: Conversations per day. Select a name in the table to see its trend.}
trend.week: {zh: 每周（从周一起）的对话数。点表中的名称可切换。, en: "Conversations per week, from Monday. Select a name in the table to see its trend."}
trend_table: {zh: 趋势图的数字, en: The chart's figures}
interval.automatic: {zh: 自动, en: Automatic}
interval.day: {zh: 按天, en: Day}
interval.week: {zh: 按周, en: Week}

search.tab: {zh: 对话, en: Conversations}
search.description:
  zh: 最新的对话在前。看过哪些结果会记入审计日志。
  en: Newest first. The results that you are shown are written to the audit log.
search.description_released:
  zh: 你的角色只能搜索已放行的摘要。看过哪些结果会记入审计日志。
  en: Your role searches only released summaries. The results that you are shown are written to the audit log.
search.text: {zh: 说过的话，或记录、对话的编号, en: "Words, or a record or conversation id"}
search.hint: {zh: 输入关键词，或选择筛选条件。结果须包含全部关键词。, en: Type words or choose a filter. A result has all of the words.}
search.export: {zh: 导出已放行的摘要, en: Export the released summaries}
search.no_summary: {zh: 没有已放行的摘要。, en: No summary is released.}

timeline.heading: {zh: 客户时间线, en: Customer timeline}
timeline.description: {zh: 所有渠道和场景的对话，按时间先后排列。, en: "Conversations of every channel and scenario, oldest first."}
timeline.key: {zh: 元数据键, en: Metadata key}
timeline.open: {zh: 查看时间线, en: Show the timeline}
timeline.hint: {zh: 选择标识客户的元数据键，并输入它的值。, en: "Choose the metadata key that identifies a customer, and type its value."}
timeline.no_metadata:
  zh: 时间线按元数据（如客户编号）串起对话，目前还没有对话带元数据。
  en: A timeline joins conversations by their metadata, such as a customer id. No conversation has any yet.
timeline.promises: {zh: "未了结的承诺：{count} 项", en: "Outstanding promises: {count}"}
timeline.earlier: {zh: 更早, en: Earlier}
timeline.later: {zh: 更晚, en: Later}

promises.description:
  zh: 来自已放行的摘要，最早到期的在前。到期日过后仍未了结，即为逾期。
  en: From released summaries, earliest due first. An open promise is overdue once its due date has ended.
promises.pending: {zh: 未了结, en: Outstanding}
promises.party: {zh: 承诺方, en: Made by}
promises.owner: {zh: 负责人, en: Owner}
promises.due: {zh: 到期日, en: Due date}
promises.no_due_date: {zh: 没有到期日, en: No due date}
promises.update: {zh: 更新, en: Update}
promises.reason: {zh: 备注（记入审计日志）, en: Note for the audit log}
promises.save: {zh: 保存, en: Save}
promises.saved: {zh: 已保存：, en: "Saved:"}
promises.changed: {zh: "{name} 更新于 {time}", en: "Updated by {name}, {time}"}
promises.empty: {zh: 没有符合条件的承诺。, en: No promise matches.}

# The console's wording of an error, by the last part of its code.
error.invalid_period: {zh: 起始日期晚于截止日期，请对调。, en: The first date is after the last. Swap them.}
error.invalid_date: {zh: 到期日无效，请按“年-月-日”填写。, en: The due date is invalid. Give it as YYYY-MM-DD.}
error.invalid_actor_name: {zh: 负责人须为 1 到 100 个可打印字符。, en: An owner's name has 1 to 100 printable characters.}
error.invalid_choice: {zh: 请从列表里选择状态。, en: Choose a state from the list.}
error.no_words: {zh: 搜索内容里没有文字或数字。, en: The search text has no letter or digit.}
error.no_change: {zh: 没有任何改动。请修改状态、负责人或到期日。, en: "Nothing was changed. Change the status, the owner or the due date."}
error.query_too_long: {zh: 搜索内容太长，或条件太多。, en: "The search text is too long, or there are too many conditions."}
error.unknown_name:
  zh: 没有这个字段或元数据键。请去掉该条件，改用场景文件里的字段名（如 topic）或元数据键。
  en: No field or metadata key has that name. Remove the condition, and use a name from the scenario's file, such as topic, or a metadata key.
error.field_not_comparable:
  zh: 这个字段是自由文本或字段组，没有可以完全匹配的值。请去掉该条件，改用关键词搜索。
  en: That field is free text or a group, so it has no exact value. Remove the condition, and search for its words.
error.scenario_not_found: {zh: 这个场景还没有记录。, en: That scenario has no record.}
error.store_empty: {zh: 还没有记录。, en: There is no record yet.}
error.role_forbidden: {zh: 你的角色只能查看已放行的摘要。, en: Your role sees only released summaries.}
error.promise_not_found:
  zh: 这项承诺已不在已放行的摘要里：摘要可能已被更正、撤回或删除。
  en: That promise is no longer in a released summary, which may have been corrected, withdrawn or erased.
