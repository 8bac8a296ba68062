"""Calibration from labelled cases."""

import json
from dataclasses import replace

import pytest

from helpers.calibration import make_case, make_engine, write_scenario
from helpers.cli import capture_cli_error, run_cli
from helpers.config import FIELDS_YAML, capture_config_error, load_configuration
from vouchsum.calibration import build_calibration_report, calibrate_from_cases
from vouchsum.core.errors import VouchsumError
from vouchsum.core.rate import Rate

CLEAN_CASES = [make_case(number) for number in range(20)]


@pytest.fixture
def engine(tmp_path):
    return make_engine(write_scenario(tmp_path))


def render_report(result, engine, language="en"):
    return build_calibration_report(result, engine.scenario, language).render_html()


def test_small_sample_says_how_many_more_and_reveals_no_grade(engine, tmp_path):
    result = calibrate_from_cases(engine, [*CLEAN_CASES[:4], make_case(30, {"topic": "loan"})])
    assert (result.calibration, result.missing_count, result.error_rates) == (None, 2, {})
    assert "At least 2 more releasable cases" in render_report(result, engine)
    assert "至少还需要 2 个" in render_report(result, engine, "zh")
    assert not (tmp_path / "desk.looks.json").exists()


@pytest.mark.parametrize(
    ("expected", "script", "is_error"),
    [
        pytest.param({"topic": "loan"}, {}, True, id="wrong-routine"),
        pytest.param({"consent": "given"}, {}, True, id="missing-sensitive"),
        pytest.param({"consent": None}, {"consent": ["given", 0.9]}, True, id="invented"),
        pytest.param({}, {"channel": ["app", 0.9]}, True, id="unlabelled-value"),
        pytest.param({"channel": "app"}, {}, False, id="missing-routine"),
        pytest.param({"mood": "calm"}, {"mood": ["angry", 0.9]}, False, id="wrong-descriptive"),
    ],
)
def test_what_counts_as_an_error(engine, expected, script, is_error):
    result = calibrate_from_cases(engine, [*CLEAN_CASES[:6], make_case(30, expected, **script)])
    assert result.error_rates[0] == Rate(is_error, 7)
    assert (result.calibration is None) == is_error


def test_threshold_rises_above_the_errors_and_names_the_field(engine):
    wrong_cases = [make_case(n, {"topic": "loan"}, topic=["fee", 0.87]) for n in range(20, 30)]
    held_case = make_case(31, text="I will complain about this")
    result = calibrate_from_cases(engine, [*CLEAN_CASES, *wrong_cases, held_case])
    calibration = result.calibration
    assert (calibration.thresholds.bounded, calibration.errors) == (0.9, Rate(0, 20))
    assert [(field.name, field.held_count) for field in result.fields] == [("topic", 10)]
    assert (result.conversation_count, result.rule_held_count) == (31, 1)
    assert "with 90% confidence, at most 30%" in render_report(result, engine)
    assert "64.5% (20/31)" in render_report(result, engine, "zh")


def test_descriptive_fields_get_their_own_threshold_and_rate(engine):
    moods = [("calm", 0.99)] * 5 + [("angry", 0.99), ("angry", 0.82)]
    cases = [make_case(n, {"mood": "calm"}, mood=list(mood)) for n, mood in enumerate(moods)]
    calibration = calibrate_from_cases(engine, cases).calibration
    assert (calibration.thresholds.bounded, calibration.thresholds.descriptive) == (0, 0.85)
    assert calibration.descriptive_errors == Rate(1, 6)


def test_copies_hard_cases_and_unlabelled_cases_do_not_count(engine):
    cases = [
        *CLEAN_CASES[:6],
        replace(CLEAN_CASES[0], id="copy"),
        make_case(30, tags=["corrected"]),
        replace(make_case(31), labels={}),
    ]
    result = calibrate_from_cases(engine, cases)
    assert (result.calibration, result.releasable_count) == (None, 6)
    assert result.exclusions == {"duplicate": 1, "not_random": 1, "unlabelled": 1}


def test_second_look_needs_more_evidence(engine, tmp_path):
    cases = [make_case(30, {"topic": "loan"}), *CLEAN_CASES[:16]]
    assert calibrate_from_cases(engine, cases[:8]).calibration is None
    assert calibrate_from_cases(engine, cases[:8]).is_first_look
    result = calibrate_from_cases(engine, cases)
    assert (result.calibration, result.is_first_look) == (None, False)
    (tmp_path / "desk.looks.json").unlink()
    assert calibrate_from_cases(engine, cases).calibration


def test_invalid_label_names_its_case(engine):
    with pytest.raises(VouchsumError, match=r"Conversation c3 .*mortgage"):
        calibrate_from_cases(engine, [make_case(3, {"topic": "mortgage"})])


def test_misspelt_field_is_reported(engine, caplog):
    calibrate_from_cases(engine, [make_case(3, {"chanel": "app"})])
    assert 'The label "chanel" (cases: 1) is not scored' in caplog.text


def test_command_writes_the_calibration_beside_the_scenario(tmp_path, monkeypatch):
    monkeypatch.setattr("vouchsum.engine.Engine", make_engine)
    scenario_path, cases_path = write_scenario(tmp_path), tmp_path / "cases.jsonl"
    lines = [
        json.dumps(
            {"turns": [{"speaker": "customer", "text": case.turns[0].text}], **case.labels}
            | {"metadata": case.metadata}
        )
        for case in CLEAN_CASES
    ]
    cases_path.write_text("\n".join(lines[:3]))
    assert "4 more" in run_cli("calibrate", cases_path, "-s", scenario_path, status=1).stdout
    assert make_engine(scenario_path).calibration_status.state == "missing"

    cases_path.write_text("\n".join(lines[:7]))
    result = run_cli("calibrate", cases_path, "-s", scenario_path, "--json")
    assert json.loads(result.stdout)["calibration"]["errors"] == {"count": 0, "of": 7}
    assert "desk.calibration.json" in result.stderr
    assert make_engine(scenario_path).calibration_status.state == "in_force"


def test_command_refuses_a_builtin_scenario_and_a_ruleset_that_opts_out(tmp_path):
    error = capture_cli_error("calibrate", "cases.jsonl", "-s", "bank_service")
    assert error.code == "calibration.builtin_scenario"
    with pytest.raises(VouchsumError, match="no bound to calibrate"):
        calibrate_from_cases(make_engine(write_scenario(tmp_path, "unbounded")), CLEAN_CASES)


def test_damaged_calibration_file_is_reported(tmp_path):
    (tmp_path / "desk.calibration.json").write_text("{}")
    with pytest.raises(VouchsumError, match=r"desk\.calibration\.json cannot be read"):
        make_engine(write_scenario(tmp_path))


@pytest.mark.parametrize(("text", "expected"), [("2%", 0.02), ("0.1", 0.1), ("unbounded", None)])
def test_max_error_rate_is_inherited(tmp_path, text, expected):
    (tmp_path / "parent.yaml").write_text(f"extends: standard\nmax_error_rate: {text}")
    _, ruleset = load_configuration(tmp_path, FIELDS_YAML, "extends: parent.yaml")
    assert ruleset.max_error_rate == expected


@pytest.mark.parametrize("text", ["0%", "100%", "5", "none", ""])
def test_invalid_max_error_rate_is_refused(tmp_path, text):
    error = capture_config_error(tmp_path, ruleset=f"extends: standard\nmax_error_rate: {text}")
    assert "rules.yaml:2" in str(error)
