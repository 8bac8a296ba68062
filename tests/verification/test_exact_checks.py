import pytest

from vouchsum.anchors import extract_anchors
from vouchsum.core.draft import AnalyzedConversation
from vouchsum.i18n import load_namespace
from vouchsum.intake import from_native
from vouchsum.language import quote_matching
from vouchsum.verification.exact_checks import check_sentence
from vouchsum.verification.exact_checks.index import ConversationIndex
from vouchsum.verification.findings import FINDING_VERDICTS
from vouchsum.verification.sentences import classify_tier


def make_index(*turns, started_at="2026-03-10T09:00:00+08:00"):
    native_turns = [
        dict(zip(("speaker", "text"), turn.split(":", 1), strict=True)) for turn in turns
    ]
    conversation = from_native({"turns": native_turns, "started_at": started_at})
    return ConversationIndex(AnalyzedConversation(conversation, extract_anchors(conversation)))


CHINESE = make_index(
    "customer:年费扣了一百三十块，哦不对，是一百八十块，另外还有四百多的利息",
    "agent:本期账单是两千三百元，下周二之前还就行，卡尾号六零四一",
    "note:可减免五十元，客户曾多次恶意套现",
)
WITHDRAWN = make_index(
    "customer:我要补卡，再开个短信提醒", "agent:每月两元", "customer:短信提醒算了"
)
APPROXIMATE = make_index("customer:The fee was roughly $400.")
ENGLISH = make_index(
    "customer:this is dana, i paid two hundred dollars on march third",
    "agent:i see it, the rest is due in three business days",
)


@pytest.mark.parametrize(
    ("index", "claim", "expected_code"),
    [
        (CHINESE, "客户被扣了180元年费。", None),
        (CHINESE, "客户被扣了130元年费。", "corrected"),
        (CHINESE, "客户起初说年费是130元。", None),
        (CHINESE, "客户被扣了181元年费。", "other_value"),
        (CHINESE, "客户被扣了180美元年费。", "other_value"),
        (CHINESE, "利息为400元。", "other_value"),
        (CHINESE, "利息为400多元。", None),
        (CHINESE, "客户须在3月17日前还款。", None),
        (CHINESE, "客户须在3月18日前还款。", "other_value"),
        (CHINESE, "客户于3月10日来电。", None),
        (CHINESE, "卡片尾号6014。", "other_value"),
        (CHINESE, "可以减免50元。", "only_in_note"),
        (CHINESE, "客户曾多次恶意套现。", "only_in_note"),
        (CHINESE, "客户表示账单是2300元。", "wrong_speaker"),
        (CHINESE, "王先生被扣了年费。", "not_said"),
        (APPROXIMATE, "The customer disputes the $400 fee.", "other_value"),
        (APPROXIMATE, "The customer asked about the $400 fee.", "other_value"),
        (APPROXIMATE, "The fee was about $400.", None),
        (ENGLISH, "The caller, Dana, paid $200 on March 3.", None),
        (ENGLISH, "The caller, Maria, made a payment.", "not_said"),
        (ENGLISH, "The customer paid on March 3, 2025.", "other_value"),
        (ENGLISH, "The rest is due in 3 business days.", None),
        (ENGLISH, "The rest is due in 7 business days.", "other_value"),
        (ENGLISH, "The due date moves to the 12th.", "other_value"),
        (ENGLISH, "The agent said dana paid two hundred dollars on march third.", "wrong_speaker"),
        (WITHDRAWN, "客户要开通短信提醒。", "withdrawn"),
        (WITHDRAWN, "客户取消了短信提醒。", None),
        (WITHDRAWN, "客户要求补卡。", None),
        (WITHDRAWN, "各位先生女士都要补卡。", None),
    ],
)
def test_sentence_finding_code(index, claim, expected_code):
    findings, _ = check_sentence(index, claim)
    assert [finding.code for finding in findings] == ([expected_code] if expected_code else [])


def test_correction_finding_names_the_replacement():
    [finding], _ = check_sentence(CHINESE, "客户被扣了130元年费。")
    assert finding.text == "130元已在第0轮更正为180元。"


def test_every_finding_code_has_a_message():
    codes = {
        name
        for name in load_namespace("findings")
        if not name.startswith(("reviewer_", "drafter_"))
    }
    assert codes == FINDING_VERDICTS.keys()


@pytest.mark.parametrize(
    ("quote", "is_found", "omits_negation"),
    [
        ("We will call you back", True, False),
        ("we will call you back!", True, False),
        ("guarantee a refund of $50", True, True),
        ("I can guarantee a refund", False, None),
        ("a refund of $5", False, None),
        ("", False, None),
    ],
)
def test_quote_matching(quote, is_found, omits_negation):
    conversation = make_index(
        "agent:I can't guarantee a refund of $50. We will call, you back."
    ).conversation
    spans = list(quote_matching.find_quote_spans(quote, conversation))
    assert bool(spans) is is_found
    assert all(
        bool(quote_matching.extend_to_negation(span, conversation)) is omits_negation
        for span in spans
    )


@pytest.mark.parametrize(
    ("text", "expected_tier"),
    [
        ("客户要求退还180元。", "sensitive"),
        ("坐席承诺回电。", "sensitive"),
        ("The agent will call back.", "sensitive"),
        ("The customer lost a card.", "descriptive"),
    ],
)
def test_sentence_tier(text, expected_tier):
    assert classify_tier(text) == expected_tier
