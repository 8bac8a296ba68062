"""One registry entry makes a field type work in every stage. A stub replaces the local model."""

import re
from dataclasses import replace
from decimal import Decimal

import jsonschema
import pytest

from helpers.config import write_file
from helpers.llm import disable_builtin_draft, make_native_conversation, make_reviewer_stub
from helpers.scripted_llm import ScriptedLlm
from vouchsum import Engine
from vouchsum.config.output_schema import build_output_schema
from vouchsum.config.schemas import SCHEMA_BUILDERS
from vouchsum.core.conversation import Span
from vouchsum.core.entailment import EntailmentResult, ScoredSpan
from vouchsum.core.json_tree import build_object_schema
from vouchsum.core.localization import LocalizedText
from vouchsum.evaluation.running import evaluate
from vouchsum.export.columns import build_table
from vouchsum.export.releases import load_releases
from vouchsum.fields.statements import format_input_value
from vouchsum.fields.types import FIELD_TYPES, FieldTypeSpec
from vouchsum.fields.types.spec import change_last_digit
from vouchsum.intake import from_native


def parse_postcode(text, _):
    match = re.fullmatch(r"([A-Z]{1,2}\d[A-Z\d]?) ?(\d[A-Z]{2})", text.upper())
    return match and f"{match[1]} {match[2]}"


def parse_weight(text, _):
    match = re.fullmatch(r"(\d+) ?(kg|lb)", text)
    return match and {"amount": match[1], "unit": match[2]}


POSTCODE = FieldTypeSpec("postcode", LocalizedText("邮编", "a postcode"), parse=parse_postcode)
WEIGHT = FieldTypeSpec(
    "weight",
    LocalizedText("重量", "a weight"),
    schema=build_object_schema({"amount": {"type": "string"}, "unit": {"enum": ["kg", "lb"]}}),
    parse=parse_weight,
    format=lambda value, _: f"{value['amount']} {value['unit']}",
    is_numeric=True,
    is_sensitive=True,
    export_keys=("unit",),
    perturb=change_last_digit,
)
SCENARIO_YAML = """\
fields:
  destination: {type: postcode, ask: The delivery postcode, required: yes}
  parcel: {type: weight, ask: The parcel's weight}
"""
CUSTOMER_TEXT = "Please send it to ls14ap, and it weighs 12kg."
CONVERSATION = make_native_conversation([f"customer: {CUSTOMER_TEXT}", "agent: It is booked."])
QUOTES = {"destination": "ls14ap", "parcel": "12kg"}
EXPECTED_FIELDS = {"destination": "LS1 4AP", "parcel": {"amount": "12", "unit": "kg"}}


def score_queries(queries):
    """Point at each field's quote, and support every statement."""
    results = []
    for query in queries:
        quote = QUOTES.get(query.group_key, "")
        start = CUSTOMER_TEXT.index(quote)
        span = ScoredSpan(Span(0, start, start + len(quote)), 0.999)
        results.append(EntailmentResult(0.999, 0, (0,), (span,) if query.is_open else ()))
    return results


@pytest.fixture
def create_engine(tmp_path, monkeypatch):
    for spec in (POSTCODE, WEIGHT):
        monkeypatch.setitem(FIELD_TYPES, spec.name, spec)

    def create(**options):
        engine = Engine(write_file(tmp_path, "parcels.yaml", SCENARIO_YAML), **options)
        engine.pipeline = replace(engine.pipeline, create_scorer=lambda _: score_queries)
        return engine

    return create


def test_scenario_takes_the_default_tier_from_the_type(create_engine):
    fields = create_engine().scenario.fields
    assert (fields["destination"].tier, fields["parcel"].tier) == ("routine", "sensitive")


@pytest.mark.usefixtures("create_engine")
def test_editor_schema_accepts_the_type():
    validator = jsonschema.Draft7Validator(SCHEMA_BUILDERS["scenario"]())
    assert validator.is_valid({"fields": {"parcel": {"type": "weight"}}})
    assert not validator.is_valid({"fields": {"parcel": {"type": "volume"}}})


def test_output_schema_describes_the_value(create_engine):
    validator = jsonschema.Draft7Validator(build_output_schema(create_engine().scenario))
    assert validator.is_valid({"fields": EXPECTED_FIELDS, "narrative": ""})
    assert not validator.is_valid({"fields": EXPECTED_FIELDS | {"parcel": "12"}, "narrative": ""})


def test_builtin_drafter_parses_the_pointed_span(create_engine):
    record = create_engine().summarize(CONVERSATION)
    assert record.summary.fields == EXPECTED_FIELDS
    assert {c.field: c.evidence[0].quote for c in record.claims if c.field} == QUOTES


def test_llm_answer_is_parsed(create_engine, monkeypatch):
    disable_builtin_draft(monkeypatch)
    fields = {name: {"turn": 0, "words": quote} for name, quote in QUOTES.items()}
    draft = {"facts": [], "fields": fields, "narrative": []}
    review = make_reviewer_stub(lambda _: "supported")
    with ScriptedLlm(lambda request: review(request) if request.is_review else draft) as server:
        record = create_engine(model="scripted", base_url=server.url).summarize(CONVERSATION)
    assert "The parcel's weight (weight)" in server.requests[0].system
    assert record.summary.fields == EXPECTED_FIELDS


@pytest.mark.parametrize(
    ("field", "value", "expected_codes"),
    [
        pytest.param("destination", "ls1 4ap", (), id="text"),
        pytest.param("destination", "LS1 4AQ", ("not_said",), id="other-text"),
        pytest.param("destination", "Leeds", ("not_a_value",), id="invalid-text"),
        pytest.param("parcel", {"amount": "12", "unit": "kg"}, (), id="object"),
        pytest.param("parcel", {"amount": "12", "unit": "lb"}, ("not_said",), id="other-object"),
        pytest.param("parcel", {"amount": "12"}, ("not_a_value",), id="invalid-object"),
    ],
)
def test_external_claim_is_verified(create_engine, field, value, expected_codes):
    record = create_engine().verify(CONVERSATION, [{"field": field, "value": value}])
    assert record.claims[0].codes == expected_codes


def test_edit_round_trips_the_editor_text(create_engine, store):
    engine = create_engine(store=store)
    row = store.records.row(engine.summarize(CONVERSATION).id)
    corrected = {"amount": "21", "unit": "lb"}
    text = format_input_value(engine.scenario.fields["parcel"], corrected, "en")
    preview = store.review.preview(row.id, row.revision, "Ann", {"parcel": text})
    assert preview.summary.fields["parcel"] == corrected
    assert [warning.field for warning in preview.cautions] == ["parcel"]  # nobody said 21 lb


def test_export_has_a_column_for_each_key(create_engine, store):
    engine = create_engine(store=store)
    engine.summarize(CONVERSATION)
    mapping = {name: name for name in ("destination", "parcel", "parcel.unit")}
    _, rows = build_table(load_releases(store), mapping)
    assert rows == [["LS1 4AP", Decimal(12), "kg"]]


def test_evaluation_grades_the_value(create_engine):
    case = from_native(CONVERSATION | {"expected": {"destination": "LS1 4AQ", "parcel": "12 kg"}})
    (result,) = evaluate(create_engine(), [case], parts=("pipeline", "fields")).cases
    grades = {item.field: item.grade for item in result.summary.claims if item.field}
    assert grades == {"destination": "wrong", "parcel": "right"}
    assert [p.value["amount"] for p in result.verifier_tests if p.kind == "changed_digit"] == ["13"]
