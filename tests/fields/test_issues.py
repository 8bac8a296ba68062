"""The `issues` type through both drafters, `verify`, export and `eval`, with the real model."""

import csv
import io

import pytest

from helpers.cli import run_cli
from helpers.llm import disable_builtin_draft, make_native_conversation, make_reviewer_stub
from helpers.scripted_llm import ScriptedLlm
from vouchsum import Engine
from vouchsum.core.entailment import THRESHOLDS
from vouchsum.evaluation.metrics import compute_metrics
from vouchsum.evaluation.running import evaluate
from vouchsum.intake import from_native

SCENARIO = """
name: matters
fields:
  issues: {type: issues, ask: Each matter}
  status:
    type: enum
    needs_speaker: agent
    ask: Where the request stands
    options: [resolved, pending]
"""
CALL = make_native_conversation(
    [
        "customer: I want to close my savings account.",
        "agent: I have closed the savings account.",
        "customer: Can you also waive the late fee on my card?",
        "agent: I am afraid we cannot waive that fee.",
        "customer: All right, goodbye.",
    ]
)
CLOSURE = {
    "request": "I want to close my savings account",
    "answer": "I have closed the savings account",
}


@pytest.fixture(scope="module")
def scenario_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("issues") / "matters.yaml"
    path.write_text(SCENARIO, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def engine(scenario_path):
    return Engine(scenario_path, model="none", store=scenario_path.with_suffix(".sqlite"))


@pytest.fixture(scope="module")
def record(engine):
    return engine.summarize(CALL)


def list_issue_claims(record):
    return [claim for claim in record.claims if claim.field == "issues"]


def test_each_request_is_paired_with_its_own_answer(record):
    turns = [[evidence.turn for evidence in claim.evidence] for claim in list_issue_claims(record)]
    assert turns == [[0, 1], [2, 3]]


def test_refusal_is_declined(record):
    assert [claim.value["outcome"] for claim in list_issue_claims(record)] == [
        "resolved",
        "declined",
    ]


def test_export_has_every_matter(record, scenario_path):
    output = scenario_path.with_suffix(".csv")
    run_cli("export", "--store", scenario_path.with_suffix(".sqlite"), "-o", output)
    (row,) = csv.DictReader(io.StringIO(output.read_text("utf-8-sig")))
    cells = " ".join(row.values())
    assert all(claim.value["answer"] in cells for claim in list_issue_claims(record))


def test_field_that_needs_the_agent_is_empty_without_one(scenario_path):
    call = make_native_conversation(
        ["customer: Please update my address.", "customer: Done, thanks."]
    )
    record = Engine(scenario_path, model="none").summarize(call)
    assert [claim for claim in record.claims if claim.field == "status"] == []


@pytest.mark.parametrize(
    ("item", "is_supported"),
    [
        (CLOSURE | {"outcome": "resolved"}, True),
        (CLOSURE | {"outcome": "declined"}, False),
        (CLOSURE | {"answer": "I am afraid we cannot waive that fee"}, False),
        ({"request": "I want a new cheque book", "answer": None}, False),
    ],
    ids=["right", "wrong outcome", "answer to another request", "invented request"],
)
def test_external_item_is_verified(engine, item, is_supported):
    (claim,) = list_issue_claims(engine.verify(CALL, [{"field": "issues", "value": item}]))
    assert (claim.verdict == "supported") is is_supported


def test_llm_item_with_another_requests_answer_is_not_released(scenario_path, monkeypatch):
    disable_builtin_draft(monkeypatch)

    def build_item(request_turn, answer_turn):
        parts = {"request": request_turn, "answer": answer_turn}
        return {name: {"turn": n, "words": CALL["turns"][n]["text"]} for name, n in parts.items()}

    draft = {
        "facts": [],
        "fields": {"issues": [build_item(0, 1), build_item(2, 1)]},
        "narrative": [],
    }
    reviewer = make_reviewer_stub(lambda text: "no_evidence" if "a sum of" in text else "supported")
    with ScriptedLlm(lambda request: reviewer(request) if request.is_review else draft) as server:
        record = Engine(scenario_path, model="scripted", base_url=server.url).summarize(CALL)
    kept = [claim for claim in list_issue_claims(record) if claim.action == "release"]
    assert [[evidence.turn for evidence in claim.evidence] for claim in kept] == [[0, 1]]


def test_eval_counts_the_labelled_matters_that_the_narrative_covers(engine):
    labels = [{"request": 0, "answer": 1}, {"request": 2, "answer": 3}, {"request": 4, "answer": 1}]
    run = evaluate(engine, [from_native(CALL | {"issues": labels})], ["pipeline"])
    metrics = compute_metrics(run.cases)
    assert metrics["narrative.issues_covered"].value == pytest.approx(2 / 3)
    assert metrics["issues.right"].value == 1


def test_value_of_a_later_matter_is_not_verified_for_the_main_matter(tmp_path):
    path = tmp_path / "main.yaml"
    path.write_text(
        f"{SCENARIO}  main: {{type: money, ask: The sum of the main request}}\n"
        "  fee: {type: money, ask: The late fee}\n"
    )
    call = make_native_conversation(
        [
            "customer: I want to close my savings account.",
            "agent: I have closed the savings account.",
            "customer: Can you also waive the $35 late fee on my card?",
            "agent: I am afraid we cannot waive that fee.",
        ]
    )
    claims = [{"field": "main", "value": 35}, {"field": "fee", "value": 35}]
    main, fee, *_ = Engine(path, model="none").verify(call, claims).claims
    assert main.confidence <= THRESHOLDS.contested
    assert fee.verdict == "supported"


@pytest.mark.parametrize(
    "turns",
    [
        [
            "customer: 朋友替我付的款，退货以后钱退给谁",
            "agent: 钱是原路退回的哦",
            "customer: 好的，要多久呢",
            "agent: 等货回到仓库之后就可以给您退款了呢",
        ],
        [
            "customer: How do I rename my shop?",
            "agent: Renaming takes weeks and hurts your ranking, so I wouldn't advise it.",
            "customer: I'm sure, just tell me how.",
            "agent: I just asked the team, and they say the name can't be changed.",
        ],
    ],
    ids=["answer to a follow-up", "replaced answer"],
)
def test_contested_answer_holds_the_record(engine, turns):
    record = engine.summarize(make_native_conversation(turns))
    assert list_issue_claims(record)[0].verdict == "uncertain"
    assert "dropped_matter" in record.reason_codes


def test_answer_includes_the_condition_that_follows_it(engine):
    answer = "I've reserved a larger size. It ships once the carrier scans your return"
    turns = [
        "customer: Can I swap the jacket for a larger one?",
        f"agent: {answer}. Anything else?",
    ]
    (claim,) = list_issue_claims(engine.summarize(make_native_conversation(turns)))
    assert (claim.value["answer"], claim.verdict) == (answer, "supported")
