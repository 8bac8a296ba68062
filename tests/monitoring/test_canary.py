"""The canary and its scheduler, against a scripted LLM."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from helpers.cli import run_cli_json
from helpers.config import write_file
from helpers.errors import raises_code
from helpers.llm import disable_builtin_draft, make_native_conversation
from helpers.scripted_llm import ScriptedLlm, make_error_response
from helpers.service import REFUNDS_SCENARIO_PATH, ApiClient, wait_until
from vouchsum import Engine
from vouchsum.config import load_scenario
from vouchsum.config.resolution import list_builtin_files
from vouchsum.evaluation.labels import find_unknown_fields, read_labels
from vouchsum.monitoring import Rate, canary, get_canary_history
from vouchsum.monitoring.canary_scheduler import CanaryScheduler
from vouchsum.service.lifecycle import run_service
from vouchsum.service.settings import configure_service

CALL = make_native_conversation(
    ["customer: I ask for a refund of 35 dollars.", "agent: I have noted that."]
)
CASE = {**CALL, "expected": {"refund": 35}}
EMPTY_DRAFT = {"facts": [], "fields": {}, "narrative": []}
CORRECT_DRAFT = {**EMPTY_DRAFT, "fields": {"refund": {"turn": 0, "words": "35 dollars"}}}
OUTAGE = make_error_response(503)


class ResponsesByModel(dict):
    """Each model's response. A list is returned in order, and its last item repeats."""

    def __call__(self, request):
        response = self[request.body["model"]]
        if isinstance(response, list):
            return response.pop(0) if response[1:] else response[0]
        return response


@pytest.fixture
def responses(tmp_path, monkeypatch):
    """The scripted responses, in a project whose configured model is "new"."""
    responses = ResponsesByModel(old=CORRECT_DRAFT, new=CORRECT_DRAFT)
    disable_builtin_draft(monkeypatch)
    monkeypatch.chdir(tmp_path)
    write_file(tmp_path, "refunds.yaml", REFUNDS_SCENARIO_PATH.read_text())
    write_file(tmp_path, "refunds.canary.jsonl", json.dumps(CASE))
    with ScriptedLlm(responses) as server:
        project = f"llm: {{model: new, base_url: '{server.url}', retries: 0}}\nreviewer: false\n"
        write_file(tmp_path, "vouchsum.yaml", project)
        yield responses


@pytest.fixture
def run_canary(responses, store_url):
    def run_canary(*arguments, status=0):
        options = ("-s", "refunds.yaml", "--store", store_url, "--json")
        return run_cli_json("canary", *options, *arguments, status=status)[0]

    return run_canary


@pytest.fixture
def poll_after(responses, store):
    """Poll one scheduler at some time from now, and return the verdicts so far."""
    scheduler = CanaryScheduler(store, Engine("refunds.yaml"), "refunds.yaml")

    def poll_after(**delay):
        scheduler.poll(datetime.now(UTC) + timedelta(**delay))
        return [run.verdict for run in get_canary_history(store, "refunds").runs]

    return poll_after


def summarize_new_call(store, model=None):
    engine = Engine("refunds.yaml", model=model, store=store)
    return engine.summarize({**CALL, "id": store.audit.checkpoint()})


@pytest.mark.parametrize(
    ("response", "verdict", "cause"),
    [
        pytest.param(EMPTY_DRAFT, "drift", "Accuracy fell", id="empty-draft"),
        pytest.param("No JSON here.", "drift", "Format validity fell", id="unparsable"),
        pytest.param(OUTAGE, "outage", "HTTP 503", id="unavailable"),
        pytest.param(make_error_response(401), "outage", "key", id="key-rejected"),
        pytest.param(make_error_response(404), "outage", 'no model "new"', id="model-retired"),
        pytest.param([EMPTY_DRAFT, OUTAGE], "outage", "HTTP 503", id="outage-in-second-run"),
    ],
)
def test_only_drift_holds_records(store, responses, run_canary, response, verdict, cause):
    assert run_canary()["verdict"] == "accepted"
    responses["new"] = response.copy() if isinstance(response, list) else response
    run = run_canary(status=1)
    assert (run["verdict"], cause in run["cause"]) == (verdict, True)
    responses["new"] = CORRECT_DRAFT
    record = summarize_new_call(store)
    assert record.reason_codes == (("drift",) if verdict == "drift" else ())
    assert len(store.feed.after()) == (record.summary is not None) == (verdict == "outage")
    assert store.audit.verify().violations == ()


@pytest.mark.parametrize(
    ("response", "status", "expected_codes"),
    [
        pytest.param(CORRECT_DRAFT, 0, (), id="pass"),
        pytest.param(OUTAGE, 1, ("drift",), id="outage"),
    ],
)
def test_only_a_passing_run_ends_drift(
    store, responses, run_canary, response, status, expected_codes
):
    run_canary()
    responses["new"] = EMPTY_DRAFT
    run_canary(status=1)
    responses["new"] = response
    run_canary(status=status)
    responses["new"] = CORRECT_DRAFT
    assert summarize_new_call(store).reason_codes == expected_codes


def test_regression_is_not_drift_unless_a_second_run_confirms_it(responses, run_canary, tmp_path):
    lines = [json.dumps({**CASE, "id": f"c{index}"}) for index in range(5)]
    run_canary("--cases", cases_path := write_file(tmp_path, "cases.jsonl", "\n".join(lines)))
    cases_path.unlink()  # the store keeps the baseline's cases
    responses["new"] = [EMPTY_DRAFT, CORRECT_DRAFT]
    run = run_canary()
    assert (run["verdict"], Rate(**run["accuracy"])) == ("passed", Rate(9, 10))


@pytest.mark.parametrize(
    ("case", "response", "code"),
    [
        ({**CALL, "expected": {"refund": "lots"}}, CORRECT_DRAFT, "monitoring.invalid_label"),
        (
            {**CALL, "claims": [{"text": "A refund.", "supported": True}]},
            CORRECT_DRAFT,
            "monitoring.unlabelled_case",
        ),
        (CASE, EMPTY_DRAFT, "monitoring.zero_accuracy"),
    ],
    ids=["invalid-label", "only-claims", "zero-accuracy"],
)
def test_unusable_baseline_is_rejected(
    store, responses, run_canary, tmp_path, case, response, code
):
    responses["new"] = response
    with raises_code(code):
        run_canary("--cases", write_file(tmp_path, "cases.jsonl", json.dumps(case)))
    assert get_canary_history(store, "refunds").baseline is None


def test_outage_is_not_a_baseline(store, responses, run_canary):
    responses["new"] = OUTAGE
    assert run_canary(status=1)["verdict"] == "outage"
    assert get_canary_history(store, "refunds").baseline is None


def test_new_cases_need_accept(run_canary):
    run_canary()
    with raises_code("cli.canary.cases_need_accept"):
        run_canary("--cases", "refunds.canary.jsonl")


def test_scheduler_runs_daily_and_hourly_after_an_outage(responses, poll_after):
    assert poll_after() == []
    assert poll_after(minutes=11) == poll_after(hours=23) == ["accepted"]
    responses["new"] = [OUTAGE, CORRECT_DRAFT]
    assert poll_after(hours=24) == poll_after(hours=24.5) == ["accepted", "outage"]
    assert poll_after(hours=25.1) == ["accepted", "outage", "passed"]


def test_scheduler_logs_drift_once_and_then_its_end(responses, run_canary, poll_after, caplog):
    run_canary("--model", "old")
    responses["new"] = EMPTY_DRAFT
    assert poll_after() == poll_after(hours=1) == ["accepted", "drift"]  # a new model runs at once
    responses["new"] = CORRECT_DRAFT
    assert poll_after(days=1)[-1] == "passed"
    messages = [record for record in caplog.records if record.name == "vouchsum.canary"]
    assert [m.levelname for m in messages if m.levelname != "INFO"] == ["ERROR", "WARNING"]


def test_drift_does_not_hold_another_models_records(store, responses, run_canary):
    run_canary("--model", "old")
    responses["new"] = EMPTY_DRAFT
    run_canary(status=1)
    assert summarize_new_call(store, "old").status == "released"


def test_service_keeps_its_model_on_drift_and_holds_the_records(store, responses, run_canary):
    run_canary("--model", "old")
    responses["new"] = EMPTY_DRAFT
    service = configure_service(store, ["refunds.yaml"])
    with run_service(service) as queues:
        api = ApiClient(service, queues)
        wait_until(lambda: get_canary_history(store, "refunds").get_drift_start("new"))
        responses["new"] = CORRECT_DRAFT
        record, metrics = api.summarize({**CALL, "id": "c1"}), api.get_metrics()
    assert (record["reason_codes"], record["provenance"]["drafter"]["model"]) == (["drift"], "new")
    assert 'vouchsum_canary_drift{model="new",scenario="refunds"} 1.0' in metrics
    assert 'vouchsum_canary_outage{model="new",scenario="refunds"} 0.0' in metrics


@pytest.mark.parametrize("name", list_builtin_files("scenario"))
def test_shipped_scenario_has_valid_cases_in_both_languages(name):
    scenario, cases = load_scenario(name)[0], canary.load_scenario_cases(name)
    assert [case.language for case in cases].count("zh") * 2 == len(cases) >= 10
    for case in cases:
        assert read_labels(scenario, case).required
        assert not find_unknown_fields(scenario, case)
