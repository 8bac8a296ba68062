reason.unverified:
  zh: "{subject}未能核实：{text}"
  en: "{subject} could not be verified: {text}"
reason.omitted:
  zh: "摘要可能遗漏了{subject}：{text}"
  en: "{subject} may have been left out: {text}"
reason.claim_rule:
  zh: "{subject}已核实（置信度{confidence:.0%}），但仍须人工确认：{text}"
  en: "{subject} was verified (confidence {confidence:.0%}) but needs a person: {text}"
reason.missing_required:
  zh: 必填项“{label}”没有经过核实的值。
  en: The required field “{label}” has no verified value.
reason.dropped_matter:
  zh: 有一项诉求的答复不确定，已从摘要中去掉，摘要可能不完整。
  en: A matter was left out because its answer is uncertain, so the summary may be incomplete.
reason.no_claims:
  zh: 没有可以放行的内容。
  en: Nothing was found that could be released.
reason.no_rule:
  zh: 规则集里没有适用的规则。
  en: No rule of the ruleset applies.
reason.risk:
  zh: 风险等级为{level}。
  en: The risk is {level}.
reason.check:
  zh: 质检项“{check_id}”需要人工确认。
  en: The check “{check_id}” needs a person.
reason.record_rule:
  zh: 规则“{rule_id}”要求人工复核。
  en: The rule “{rule_id}” asks for a person.
reason.unapproved:
  zh: 这一版本的场景、规则集、提示词和模型没有有效的合规批准，批准之前不自动放行。
  en: No compliance approval is in force for this scenario, ruleset, prompts and models.
reason.drift:
  zh: 模型未通过固定用例检测（金丝雀），再次通过之前不自动放行。
  en: The model failed the canary's fixed cases, and releases nothing until it passes again.
reason.suspended:
  zh: 抽检发现的错误超出了校准的上限，自动放行已暂停。请复核此后的记录，再运行 `vouchsum calibrate`。
  en: Spot checks found more errors than the calibrated bound allows, so release is suspended. Review the records since then, and run `vouchsum calibrate`.
reason.trial:
  zh: 这段对话属于场景草稿的样本，样本中的每条记录都须人工复核。
  en: This conversation is in the sample of a scenario draft, and a person reviews every record of that.
reason.overruled:
  zh: 这段对话此前的摘要被人工修改或驳回过，新版本须再经人工确认。
  en: A person corrected or rejected an earlier summary of this conversation.
reason.uncalibrated:
  zh: 草稿已核实，规则也允许放行，只差校准。
  en: The draft is verified and the rules would release it. Only calibration holds it.
reason.below_threshold:
  zh: "“{label}”已核实，但置信度{confidence:.1%}低于校准所得的阈值{threshold:.0%}：{text}"
  en: "“{label}” was verified, but its confidence of {confidence:.1%} is below the calibrated threshold of {threshold:.0%}: {text}"
uncalibrated.missing:
  zh: 这个场景还没有校准。请复核这类记录，或准备标注用例，然后运行 `vouchsum calibrate`。
  en: This scenario has no calibration yet. Review records like this one, or label cases, then run `vouchsum calibrate`.
uncalibrated.fields_changed:
  zh: 场景的字段在校准之后有改动。请重新运行 `vouchsum calibrate`。
  en: The scenario's fields changed after it was calibrated. Run `vouchsum calibrate` again.
uncalibrated.drafter_changed:
  zh: 现有的校准针对的是另一个起草器。请用当前的模型运行 `vouchsum calibrate`。
  en: The calibration is of another drafter. Run `vouchsum calibrate` with the present one.
uncalibrated.verifier_changed:
  zh: 本地模型或核验器在校准之后有改动。请重新运行 `vouchsum calibrate`。
  en: The local model or the verifier changed after the calibration. Run `vouchsum calibrate` again.
uncalibrated.bound_lowered:
  zh: 规则集的 max_error_rate 低于已校准的上限。请重新运行 `vouchsum calibrate`。
  en: The ruleset's max_error_rate is lower than the calibrated bound. Run `vouchsum calibrate` again.
uncalibrated.risk:
  zh: 校准样本里没有这一风险等级的记录。请用包含这类记录的样本运行 `vouchsum calibrate`。
  en: The calibration's sample had no record of this risk level. Run `vouchsum calibrate` on one that has.
uncalibrated.disagreement:
  zh: 现有的校准只涵盖本地模型也会放行的取值，而这份草稿与之不同。如果草稿来自大模型，用它运行 `vouchsum calibrate` 即可涵盖这类记录。
  en: The calibration covers only values that the local model would release too, and this draft differs. To cover an LLM's own drafts, run `vouchsum calibrate` with that LLM.
sentence_subject:
  zh: 摘要中的一句话
  en: A sentence
rule_name:
  zh: 规则：{rule_id}
  en: "Rule: {rule_id}"
rationale_with_quotes:
  zh: "{rationale}（{quotes}）。"
  en: "{rationale} ({quotes})."
