"""Nothing is released unless a valid calibration covers it, or the ruleset opts out."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.calibration import (
    SCENARIO_YAML,
    calibrate_scenario,
    make_case,
    make_engine,
    write_scenario,
)
from helpers.cli import run_cli
from helpers.config import write_file
from helpers.pipeline import StubDrafter
from vouchsum import Engine
from vouchsum.config.calibration_file import get_calibration_path
from vouchsum.config.resolution import list_builtin_files
from vouchsum.core.calibration import CalibrationBasis, ReleaseThresholds
from vouchsum.evaluation.running import evaluate
from vouchsum.policy.calibration_gate import check_calibration

LLM_OPTIONS = {"model": "small", "base_url": "http://127.0.0.1/v1"}  # no request is sent
CONFIDENCES = st.sampled_from([0.6, 0.82, 0.92, 0.99])


@pytest.fixture(scope="module")
def scenario_path(tmp_path_factory):
    path = write_scenario(tmp_path_factory.mktemp("gate"))
    calibrate_scenario(path, thresholds=ReleaseThresholds(0.9, descriptive=0.95))
    return path


@pytest.fixture(scope="module")
def engine(scenario_path):
    return make_engine(scenario_path)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    defect=st.sampled_from([None, None, "missing", "fields", "drafter", "verifier", "bound"]),
    threshold=st.sampled_from([0, 0.9, 0.95]),
    confidences=st.tuples(CONFIDENCES, CONFIDENCES, CONFIDENCES),
    is_external=st.booleans(),
)
def test_9_release_needs_a_valid_calibration(engine, defect, threshold, confidences, is_external):
    basis = engine.calibration_basis
    calibration = replace(
        engine.calibration_status.calibration,
        basis=CalibrationBasis(*("x" if key == defect else v for key, v in vars(basis).items())),
        max_error_rate=0.4 if defect == "bound" else 0.3,
        thresholds=ReleaseThresholds(threshold),
    )
    calibration = None if defect == "missing" else calibration
    status = check_calibration(calibration, engine.ruleset, basis, basis)
    values = {"topic": "fee", "channel": "app", "consent": "given"}
    script = {name: [v, c] for (name, v), c in zip(values.items(), confidences, strict=True)}

    def run_pipeline(pipeline):
        context, builder = (
            pipeline.build_context(make_case(0, **script)),
            pipeline.create_record_builder(),
        )
        if is_external:
            claims = [{"field": name, "value": value} for name, value in values.items()]
            return pipeline.verify_claims(context, claims, builder).record
        return pipeline.summarize_context(context, builder).record

    record = run_pipeline(replace(engine.pipeline, calibration_status=status))

    is_releasable = run_pipeline(engine.pipeline.without_calibration()).status == "released"
    is_confident = min(script["topic"][1], script["consent"][1]) >= threshold
    assert (record.status == "released") == (is_releasable and is_confident and not defect)
    assert (record.summary is None) == (record.status != "released")
    if record.summary:
        assert all(script[name][1] >= threshold for name in values if record.summary.fields[name])
    elif is_releasable:
        assert set(record.reason_codes) == {"uncalibrated" if defect else "below_threshold"}


@settings(derandomize=True, max_examples=8, deadline=None)
@given(risk=st.sampled_from(["low", "medium"]), topic=st.sampled_from(["fee", "loan"]))
def test_9_release_needs_a_record_that_the_calibration_covers(engine, risk, topic):
    """The calibration is of low-risk records, and the local model extracts the topic "fee"."""
    pipeline = replace(engine.pipeline, ruleset=replace(engine.ruleset, base_risk=risk))
    context, claims = pipeline.build_context(make_case(0)), [{"field": "topic", "value": topic}]
    record = pipeline.verify_claims(context, claims, pipeline.create_record_builder()).record
    assert record.reason_codes == (() if (risk, topic) == ("low", "fee") else ("uncalibrated",))


@pytest.mark.usefixtures("default_error_bound")
def test_new_scenario_shows_its_verified_draft_and_the_next_step(tmp_path):
    engine = make_engine(write_file(tmp_path, "new.yaml", SCENARIO_YAML.partition("\n")[2]))
    record = engine.summarize(make_case(0))
    assert (record.status, record.reason_codes) == ("review", ("uncalibrated",))
    assert (record.draft.fields["topic"], record.spot_check) == ("fee", False)
    assert "Only calibration holds it" in record.reasons[0]
    assert "vouchsum calibrate" in record.reasons[0]

    run = evaluate(engine, [make_case(0)], ["pipeline"])
    assert run.cases[0].summary.routing.released
    assert "no valid calibration" in run.warnings[0]


def test_optional_value_below_its_threshold_leaves_fields_and_narrative(engine):
    record = engine.summarize(make_case(0, channel=["branch", 0.85], mood=["angry", 0.92]))
    assert record.summary.fields == {"topic": "fee", "channel": None, "consent": None, "mood": None}
    assert "branch" not in record.summary.narrative
    assert record.provenance["calibration"]["hash"] == engine.calibration_status.calibration.hash


def test_risk_level_that_the_sample_lacked_is_held(scenario_path):
    rules = "extends: rules.yaml\nrisk: [{id: app, when: {has: channel}, level: medium}]"
    engine = make_engine(scenario_path, ruleset=write_file(scenario_path.parent, "r.yaml", rules))
    assert engine.summarize(make_case(0)).status == "released"
    assert engine.summarize(make_case(0, channel=["app", 0.99])).reason_codes == ("uncalibrated",)


@pytest.mark.parametrize(
    ("drafted", "script", "is_released"),
    [
        pytest.param({"topic": "fee"}, {}, True, id="same-values"),
        pytest.param({"topic": "fee"}, {"channel": ["app", 0.99]}, True, id="fewer-routine-values"),
        pytest.param({"topic": "loan"}, {}, False, id="other-value"),
        pytest.param({"topic": "fee", "channel": "app"}, {}, False, id="further-value"),
        pytest.param({"topic": "fee"}, {"topic": ["loan", 0.5]}, False, id="local-draft-is-held"),
    ],
)
def test_other_draft_is_covered_where_the_local_model_agrees(
    scenario_path, engine, drafted, script, is_released
):
    llm_engine = make_engine(scenario_path, StubDrafter(drafted), **LLM_OPTIONS)
    claims = [{"field": name, "value": value} for name, value in drafted.items()]
    case = make_case(0, **script)
    for record in (llm_engine.summarize(case), engine.verify(case, claims)):
        assert record.reason_codes == (() if is_released else ("uncalibrated",))


def test_calibration_is_part_of_the_approval_hash_and_follows_the_fields(tmp_path):
    path = write_scenario(tmp_path)
    hashes = {Engine(path).configuration.hash}
    for threshold in (0, 0.9):
        calibrate_scenario(path, thresholds=ReleaseThresholds(threshold))
        hashes.add(Engine(path).configuration.hash)
    assert len(hashes) == 3
    path.write_text(f"title: Renamed\n{SCENARIO_YAML}")
    assert Engine(path).calibration_status.state == "in_force"
    path.write_text(SCENARIO_YAML.replace("ask: Topic", "ask: Subject"))
    assert Engine(path).calibration_status.state == "fields_changed"


def test_explain_and_diff_show_the_bound_and_the_opt_out(scenario_path):
    directory = scenario_path.parent
    opt_out = write_file(directory, "out.yaml", "extends: rules.yaml\nmax_error_rate: unbounded")
    assert "at most 30% of automatically" in run_cli("rules", "explain", scenario_path).stdout
    assert "opts out of the error bound" in run_cli("rules", "explain", opt_out).stdout
    assert "不设错误率上限" in run_cli("rules", "explain", opt_out, "-l", "zh").stdout
    for old, new, direction in (
        (directory / "rules.yaml", opt_out, "looser"),
        (opt_out, directory / "rules.yaml", "stricter"),
    ):
        output = run_cli("rules", "diff", old, new).stdout
        assert f"Error bound ({direction})" in output
        assert "released without calibration" in output


@pytest.mark.usefixtures("default_error_bound")
def test_shipped_calibrations_are_current(tmp_path):
    shipped = list_builtin_files("scenario")
    names = [name for name, path in shipped.items() if get_calibration_path(path).exists()]
    assert "bank_service" in names
    extensions = [write_file(tmp_path, f"{name}.yaml", f"extends: {name}") for name in names]
    statuses = [Engine(scenario).calibration_status for scenario in (*names, *extensions)]
    sources = {status.calibration and status.calibration.source for status in statuses}
    assert sources <= {"shipped"}, "Run `python -m training.calibrate_scenarios`."
