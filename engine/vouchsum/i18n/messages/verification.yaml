# The LLM reviewer
review_incomplete:
  zh: 大模型复核未能完成：{cause}
  en: The LLM reviewer did not finish. {cause}
control_claim_accepted:
  zh: 大模型复核放过了预设的错误陈述，其结论未被采用。
  en: The LLM reviewer accepted a false control claim, so its verdicts were ignored.
control_claim_rejected:
  zh: 大模型复核没有认可预设的正确陈述，其结论未被采用。
  en: The LLM reviewer did not accept a true control claim, so its verdicts were ignored.

# The claims passed to `verify`
no_claims:
  en: >-
    "claims" must be a non-empty list. Write each as {{"text": "…"}} or {{"field": "…", "value": …}}.
too_many_claims:
  en: There are {count} claims; send at most {max_count} at a time.
unknown_claim_field:
  en: 'Claim {number} names the unknown field "{name}". Valid: {valid_names}.'
malformed_claim:
  en: >-
    Claim {number} has neither a text nor a field. Write each as {{"text": "…"}} or
    {{"field": "…", "value": …}}.
