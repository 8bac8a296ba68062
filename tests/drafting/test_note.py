"""The wording of matters and of labelled fields. No model is loaded."""

from dataclasses import replace

import pytest

from vouchsum.config import load_scenario
from vouchsum.core.claim import Claim, Evidence
from vouchsum.drafting.narrative import render_narrative
from vouchsum.drafting.reported_speech import report_answer, report_request
from vouchsum.fields.statements import render_statement

BANK = load_scenario("bank_service")[0]
LABELS_ONLY = """
fields:
  by_post: {type: boolean, label: 邮寄, ask: 旅客是否要求邮寄}
  insured: {type: boolean, label: Insured, ask: Whether the parcel is insured}
  fragile: {type: boolean, label: Fragile, ask: "Can it break?"}
  item: {type: text, label: Item, ask: What was sent}
"""


def make_claim(scenario, name, value, language="en", quotes=()):
    text = render_statement(scenario.fields[name], value, language)
    evidence = tuple(Evidence(0, 0, len(quote), quote, "agent") for quote in quotes)
    return Claim(name, value, text, "supported", 1.0, "routine", evidence)


def make_issue(request, answer=None, outcome=None):
    value = {"request": request, "answer": answer, "outcome": outcome}
    return make_claim(BANK, "issues", value, quotes=filter(None, (request, answer)))


def render_texts(scenario, claims, language="en"):
    return [sentence.text for sentence in render_narrative(scenario, claims, language)]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "um so I I want to close my account", "wanted to close their account"),
        ("en", "Could you email me your form, please", "asked us to email them our form"),
        ("en", "can I pay in cash", "asked whether they could pay in cash"),
        ("en", "Why was my card blocked", "asked “Why was my card blocked?”"),
        (
            "en",
            "I lost my card and I need a new one",
            "reported that they lost their card and wanted a new one",
        ),
        ("en", "I don't want the upgrade", "reported that they don't want the upgrade"),
        ("en", "Will it ship to Leeds", "asked whether it will ship to Leeds"),
        ("en", "How much do I owe you", "asked how much they owe us"),
        ("en", "I want to pay $130, sorry, $180", "wanted to pay $180"),
        ("en", "I want to pay $180, not $130", "wanted to pay $180, not $130"),
        ("zh", "我想提到五万，哦不对，提到六万吧", "要求提到六万"),
        ("zh", "我想转一百八，不是一百三", "要求转一百八，不是一百三"),
        ("zh", "先把我的卡挂失了", "要求把卡挂失"),
        ("zh", "你好，我想取消订单", "要求取消订单"),
        ("zh", "卡丢了，你赶紧先给我挂失", "反映卡丢了，要求挂失"),
        ("zh", "在吗 退货签收了，钱呢", "询问“退货签收了，钱呢”"),
        ("zh", "怎么扣了年费？不是说免的吗", "询问“怎么扣了年费”，“不是说免的吗”"),
        ("zh", "运费要我出吗", "询问“运费要我出吗”"),
        ("zh", "我的包裹还没到，帮我催一下", "反映包裹还没到，要求催一下"),
    ],
)
def test_request_is_reported(language, text, expected):
    assert report_request(text, language) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "I've refunded thirty five dollars to you", "; we've refunded $35 to them"),
        ("en", "No, you can't cancel it", "; we said no, they can't cancel it"),
        ("en", "Yes, Friday is free", "; we confirmed that Friday is free"),
        ("en", "You can borrow two thousand", "; we told them they can borrow 2,000"),
        ("en", "I can't release it myself, sorry", "; we can't release it ourselves"),
        ("zh", "在我的-会员中心里关闭", "，答复在我的-会员中心里关闭"),
        ("en", "Nine to five", "; we answered “Nine to five”"),
        ("zh", "亲，这个没办法给您取消的呢", "，答复这个没办法给客户取消的"),
    ],
)
def test_answer_keeps_its_negation_and_its_parties(language, text, expected):
    assert report_answer(text, language) == expected


def test_note_names_the_customer_and_gives_each_matter_one_sentence():
    claims = [
        make_claim(BANK, "topic", "fee"),
        make_claim(BANK, "request_type", "service"),
        make_claim(BANK, "customer_name", "Omar Reyes"),
        make_issue("Please refund the fee", "I have asked for approval", "pending"),
        make_issue("I want to close my card", None, "withdrawn"),
    ]
    assert render_texts(BANK, claims) == [
        "Omar Reyes asked us to refund the fee; we have asked for approval, "
        "and this is still pending.",
        "They also wanted to close their card, and they withdrew the request.",
    ]


def test_note_does_not_repeat_a_value_of_a_matter():
    claims = [
        make_claim(BANK, "amount", {"amount": "35.00", "currency": "USD"}),
        make_claim(BANK, "ticket_id", "BL-20741"),
        make_issue("Please refund the $35 fee"),
    ]
    assert render_texts(BANK, claims)[1:] == ["Reference BL-20741."]


def test_main_request_comes_first_if_no_matter_cites_it():
    later = replace(
        make_issue("I want a statement"), evidence=(Evidence(5, 0, 1, "I", "customer"),)
    )
    claims = [
        make_claim(BANK, "request", "I need a higher limit", quotes=["I need a higher limit"]),
        make_claim(BANK, "request_status", "declined"),
        later,
    ]
    assert render_texts(BANK, claims) == [
        "The customer wanted a higher limit, and the request was declined.",
        "They also wanted a statement.",
    ]


def test_template_sets_the_position_of_the_matters():
    scenario = load_scenario("post_loan")[0]
    claims = [make_claim(scenario, "spoke_to", "borrower"), make_issue("I want more time")]
    assert render_texts(scenario, claims) == [
        "The agent spoke to the borrower.",
        "The customer wanted more time.",
    ]


def test_three_matters_stay_within_five_sentences():
    values = {"ticket_id": "BL-20741", "callback_number": "5550132", "emotion": "angry"}
    claims = [make_claim(BANK, name, value) for name, value in values.items()]
    claims += [make_issue(f"I want a new {thing}") for thing in ("card", "PIN", "cheque book")]
    assert len(render_texts(BANK, claims)) == 5


@pytest.mark.parametrize(
    ("name", "value", "language", "expected"),
    [
        ("by_post", True, "zh", "旅客要求邮寄。"),
        ("by_post", False, "zh", "旅客未要求邮寄。"),
        ("insured", True, "en", "The parcel is insured."),
        ("insured", False, "en", "The parcel is not insured."),
        ("fragile", False, "en", "Fragile: no."),
        ("item", "a teapot", "en", "Item: a teapot."),
    ],
)
def test_scenario_without_statements_does_not_show_its_ask(
    tmp_path, name, value, language, expected
):
    path = tmp_path / "parcel.yaml"
    path.write_text(LABELS_ONLY, encoding="utf-8")
    scenario = load_scenario(path)[0]
    claim = make_claim(scenario, name, value, language)
    assert render_texts(scenario, [claim], language) == [expected]


def test_repeated_digit_is_not_taken_for_a_stutter():
    issue = make_issue("I need my reference", "it's it's seven seven four B B", "resolved")
    (text,) = render_texts(BANK, [issue])
    assert "it's seven seven four B B" in text
    assert text.count("it's") == 1
