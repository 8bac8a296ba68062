"""No request to any route of the OpenAPI document causes a server error."""

import json
import os
from itertools import product

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from helpers.insights import save_call, save_callback
from helpers.service import make_payload, run_test_service

EXAMPLE_COUNT = int(os.environ.get("FUZZ_ROUNDS", 15))  # per route, valid and invalid together
# Values that a generator is unlikely to produce.
BOUNDARY_VALUES = ["9999-12-31T23:59-23:59", "0001-01-01", "\0", "\ud800", 10**30, float("nan")]


@pytest.fixture
def api(store):
    with run_test_service(store, is_worker=False) as client:
        yield client


def assert_handled(status, body, request):
    assert status < 500, request
    assert status < 400 or json.loads(body)["error"]["message"], request


def save_resources(api):
    """Store a pending, a released and a held record. Return the existing ids of each resource."""
    pending_id = api.post("/v1/conversations", make_payload("known"))["id"]
    released = save_callback(api.store, metadata={"agent": "Mia"}, topic="fee")
    held = save_call(api.store, "c2", held=True, topic="fee")
    [promise] = api.get("/v1/promises")["items"]
    record_ids = [held.id, released.id, pending_id]
    return {"records": record_ids, "promises": [promise["id"]], "calls": ["known", "live"]}


def insert_known_names(case, store, existing_id):
    """Replace the generated values that would end nearly every request in a 4xx response."""
    is_insight = "insights" in case.operation.tags
    names = {"scenario": "calls" if is_insight else "refunds", "by": "topic", "key": "agent"}
    case.query |= {key: value for key, value in names.items() if key in case.query}
    is_decision = "review" in case.operation.tags and isinstance(case.body, dict)
    if existing_id and is_decision:
        case.body["revision"] = store.records.row(existing_id).revision
    if case.operation.path == "/v1/insights":
        case.query["scenario"] = "calls"


@pytest.mark.filterwarnings("ignore:Do not use the `random` module")  # raised inside schemathesis
def test_generated_requests_cause_no_server_error(api):
    headers = api.build_headers("admin")
    config = schemathesis.Config.from_dict({"analysis": {"constants": {"enabled": False}}})
    schema = schemathesis.openapi.from_asgi(
        "/openapi.json", api.client.app, config=config, headers=headers
    )
    ids_by_resource = save_resources(api)
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 20

    for operation in operations:
        existing_ids = ids_by_resource.get(operation.path.removeprefix("/v1/").split("/")[0], [])
        cases = st.one_of(map(operation.as_strategy, schemathesis.GenerationMode))

        @settings(
            max_examples=EXAMPLE_COUNT,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(cases, st.sampled_from([*existing_ids, None]), st.sampled_from([True, True, False]))
        def send_request(case, existing_id, has_known_names):
            if existing_id:
                case.path_parameters["id"] = existing_id
            if has_known_names:
                insert_known_names(case, api.store, existing_id)
            case.query.pop("wait", None)
            response = case.call(headers=headers, timeout=120)  # the first may load a model
            assert_handled(response.status_code, response.content, case)

        send_request()


def test_boundary_values_cause_no_server_error(api):
    keys = ("id", "text", "speaker", "time", "started_at", "turn", "by", "revision")
    for index, (key, value) in enumerate(product(keys, BOUNDARY_VALUES)):
        turn = {"turn": 0, "speaker": "customer", "text": "I want 35 dollars tomorrow.", key: value}
        bodies = {
            "/v1/conversations": {"turns": [turn], key: value},
            f"/v1/calls/{index}/turns": turn,
            "/v1/records/absent/reject": {"revision": 1, key: value},
        }
        for path, body in bodies.items():
            headers = api.build_headers("admin")
            response = api.client.post(path, content=json.dumps(body), headers=headers)
            assert_handled(response.status_code, response.content, (path, body))
