"""Findings: the defects that verification reports. Their text is in the message catalogue."""

from dataclasses import dataclass

from vouchsum.core.claim import Verdict
from vouchsum.core.conversation import Span
from vouchsum.core.localization import Language
from vouchsum.i18n import translate

FINDING_VERDICTS: dict[str, Verdict] = {
    "corrected": "contradicted",
    "denied": "contradicted",
    "other_value": "contradicted",
    "rival": "contradicted",
    "withdrawn": "contradicted",
    "wrong_speaker": "contradicted",
    "no_value": "no_evidence",
    "not_a_value": "no_evidence",
    "not_said": "no_evidence",
    "not_stated": "no_evidence",
    "only_in_note": "no_evidence",
    "ambiguous": "uncertain",
    "close_rival": "uncertain",
    "cut_short": "uncertain",
    "doubtful": "uncertain",
    "either": "uncertain",
    "inexact": "uncertain",
    "instruction": "uncertain",
    "omitted": "uncertain",
    "second_thoughts": "uncertain",
    "unjudged": "uncertain",
    "unknown_date": "uncertain",
    "unknown_roles": "uncertain",
    "unreadable_value": "uncertain",
}
# The codes that come from the entailment model, not from an exact check.
MODEL_FINDING_CODES = {"rival", "close_rival", "denied", "not_stated", "doubtful"}


@dataclass(frozen=True)
class Finding:
    code: str
    verdict: Verdict
    text: str
    spans: tuple[Span, ...] = ()  # its evidence


def build_finding(code: str, language: Language, *spans: Span, **values: object) -> Finding:
    """Format the message of `code` with `values`; `turn` defaults to that of the first span."""
    if spans:
        values.setdefault("turn", spans[0].turn)
    text = translate(f"findings.{code}", language, **values)
    return Finding(code, FINDING_VERDICTS[code], text, spans)
