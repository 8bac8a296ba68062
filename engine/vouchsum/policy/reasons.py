"""Build the reasons for which a record is held."""

from collections.abc import Sequence

from vouchsum.core.claim import Claim, HoldReason
from vouchsum.core.localization import Language
from vouchsum.core.record import Check
from vouchsum.core.ruleset import RiskRule, Rule
from vouchsum.core.scenario import Scenario
from vouchsum.i18n import translate
from vouchsum.i18n.labels import TERM_LABELS

# The codes that routing produces. It only passes on any other code.
ROUTING_CODES = frozenset({
    "unverified", "omitted", "claim_rule", "missing_required", "dropped_matter", "no_claims",
    "no_rule", "risk", "check", "record_rule",
})  # fmt: skip

_FULL_STOP = {"zh": "。", "en": "."}
_SENTENCE_SEPARATOR = {"zh": "", "en": " "}
_LIST_SEPARATOR = {"zh": "、", "en": ", "}


def build_reason(
    code: str, language: Language, details: Sequence[str] = (), **values: object
) -> HoldReason:
    """Format the message of `code` with `values`, and append each non-empty item of `details`."""
    sentences = [translate(f"policy.reason.{code}", language, **values), *filter(None, details)]
    terminated = (_terminate_sentence(sentence, language) for sentence in sentences)
    return HoldReason(code, _SENTENCE_SEPARATOR[language].join(terminated))


def build_claim_reason(
    claim: Claim, rule: Rule | None, scenario: Scenario, language: Language
) -> HoldReason:
    if field := scenario.fields.get(claim.field or ""):
        subject = f"“{field.label[language]}”"
    else:
        subject = translate("policy.sentence_subject", language)
    if claim.omitted:
        code = "omitted"
    elif claim.verdict != "supported":
        code = "unverified"
    else:
        code = "claim_rule"
    rationale = _get_rationale(rule, language) if rule else build_reason("no_rule", language).text
    details = [*claim.findings, rationale]
    return build_reason(
        code, language, details, subject=subject, text=claim.text, confidence=claim.confidence
    )


def build_risk_reason(
    level: str, causes: Sequence[tuple[RiskRule, Sequence[str]]], rule: Rule, language: Language
) -> HoldReason:
    """Explain `level`. `causes` are the risk rules that set it, each with its matched quotes."""
    details = [describe_risk_rule(cause, quotes, language) for cause, quotes in causes]
    details.append(_get_rationale(rule, language))
    return build_reason("risk", language, details, level=TERM_LABELS[level])


def build_check_reason(check: Check, rule: Rule, language: Language) -> HoldReason:
    details = [check.finding, _get_rationale(rule, language)]
    return build_reason("check", language, details, check_id=check.id)


def build_record_rule_reason(rule: Rule, language: Language) -> HoldReason:
    return build_reason("record_rule", language, [_get_rationale(rule, language)], rule_id=rule.id)


def describe_risk_rule(rule: RiskRule, quotes: Sequence[str], language: Language) -> str:
    rationale = _get_rationale(rule, language)
    rationale = rationale or translate("policy.rule_name", language, rule_id=rule.id)
    if not quotes:
        return rationale
    return translate(
        "policy.rationale_with_quotes",
        language,
        rationale=rationale.rstrip(".。"),
        quotes=_LIST_SEPARATOR[language].join(f"“{quote}”" for quote in quotes),
    )


def _get_rationale(rule: Rule | RiskRule, language: Language) -> str:
    return rule.why[language] if rule.why else ""


def _terminate_sentence(text: str, language: Language) -> str:
    is_terminated = text.rstrip("”’)）").endswith(tuple(".。!！?？"))
    return text if is_terminated else text + _FULL_STOP[language]
