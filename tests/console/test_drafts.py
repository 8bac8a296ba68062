"""Scenario drafts: editing, the sample, and approval."""

import html

import pytest

from helpers.console import ConsoleClient
from helpers.drafts import (
    CONVERSATIONS,
    RULESET_YAML,
    SCENARIO_YAML,
    create_draft_app,
    script_local_model,
)
from helpers.store import list_events
from vouchsum.authoring.drafts import create_draft_files, load_draft_engine
from vouchsum.authoring.served_engines import ServedEngines
from vouchsum.config.errors import ConfigError
from vouchsum.storage.scenario_drafts import DraftFiles
from vouchsum.store import Filter

FILES = DraftFiles(SCENARIO_YAML, RULESET_YAML)


def create_clients(store, *roles):
    store.scenario_drafts.save_version("products", 0, FILES, "Ana")
    app = create_draft_app(store)
    return [ConsoleClient(store, f"the {role}", role, app=app) for role in roles]


def save_files(client, base, scenario=SCENARIO_YAML, **form):
    return client.post(
        "/drafts/products", base=base, scenario=scenario, ruleset=RULESET_YAML, **form
    )


def approve_version(store, author, officer, version):
    author.post("/drafts/products/approval", version=version)
    facts = store.scenario_drafts.get_open_submission("products").facts
    officer.post("/scenarios/products", version=facts["configuration"], confirmed="1")
    return facts["configuration"]


@pytest.mark.parametrize(("language", "source"), [("en", None), ("zh", None), ("zh", "complaint")])
def test_new_draft_is_valid(language, source):
    engine = load_draft_engine("理赔", create_draft_files(language, source))
    assert engine.scenario.name == "理赔"


@pytest.mark.parametrize(
    ("scenario", "ruleset", "expected"),
    [
        (f"{SCENARIO_YAML}extends: ../other.yaml", RULESET_YAML, ("scenario", 4, "not_builtin")),
        (SCENARIO_YAML, "title: Mine\nextends: other.yaml", ("ruleset", 2, "not_builtin")),
        (SCENARIO_YAML.replace(": rules", ": my"), RULESET_YAML, ("scenario", 1, "other_ruleset")),
        (f"{SCENARIO_YAML}name: desk", RULESET_YAML, ("scenario", 4, "other_name")),
    ],
)
def test_draft_names_no_other_file_or_scenario(scenario, ruleset, expected):
    with pytest.raises(ConfigError) as raised:
        load_draft_engine("products", DraftFiles(scenario, ruleset))
    [(location, _)] = raised.value.details
    assert (location.path.stem, location.line, raised.value.code.split(".")[-1]) == expected


def test_editor_keeps_every_version_and_refuses_a_stale_one(sqlite_store):
    author, reader = create_clients(sqlite_store, "review", "read")
    for name in ("desk", "bank_service", "products", "../x"):
        assert author.post("/drafts", name=name).status_code == 422
    assert save_files(reader, 1).status_code == 403

    response = save_files(author, 1, f"{SCENARIO_YAML}titel: </textarea>\nrsk: low\n")
    assert response.status_code == 422
    assert "titel: </textarea>" not in response.text
    page = author.get("/drafts/products?lang=zh")
    assert "scenario.yaml 第 4 行" in page
    assert "scenario.yaml 第 5 行" in page
    assert author.post("/drafts/products/approval", version=2).status_code == 400

    response = save_files(author, 1, f"# Mine\n{SCENARIO_YAML}")
    assert (response.status_code, "# Mine" in response.text) == (409, True)
    assert sqlite_store.scenario_drafts.get_version("products").version == 2
    assert "titel" not in author.get("/drafts/products?version=1")


def test_sample_is_reviewed_and_counted_but_never_published(store, monkeypatch):
    script_local_model(monkeypatch)
    [author] = create_clients(store, "review")
    text = "\n---\n".join(CONVERSATIONS)
    author.post("/drafts/products/reviews", text=text)
    author.post("/drafts/products/reviews", text=text)
    rows = store.review.find(Filter(waiting=True))
    assert ["trial" in row.codes for row in rows] == [True] * 4
    assert '<option value="products" selected>' in author.get("/?scenario=products")
    for row in rows[:3]:
        store.review.approve(row.id, row.revision, "Ana")
    assert "3 of at least 4" in author.get("/drafts/products/reviews?lang=en")

    store.review.correct(rows[3].id, rows[3].revision, "Ana", "Heard it.", {"product": "card"})
    page = html.unescape(author.post("/drafts/products/calibration").text)

    assert "4 conversations, 1 with an error" in page
    assert store.scenario_drafts.get_version("products").files.calibration == ""
    assert list_events(store) == []
    assert store.audit.verify().violations == ()


def test_only_approval_changes_the_version_in_force(sqlite_store):
    store, engines = sqlite_store, ServedEngines(sqlite_store, {})
    author, officer = create_clients(store, "review", "compliance")
    author.post("/drafts/products/approval", version=1)
    version = store.scenario_drafts.get_open_submission("products").facts["configuration"]
    assert author.post("/scenarios/products", version=version, confirmed="1").status_code == 403
    assert "/drafts/products/approval" in officer.get("/scenarios")
    assert "<h2>Calibration</h2>" in officer.get(f"/scenarios/products?version={version}")
    officer.post("/drafts/products/return", version=1, note="Add the amount.")
    assert "/drafts/products/approval" not in officer.get("/scenarios")
    assert "Add the amount." in author.get("/drafts/products/approval")
    assert officer.post("/scenarios/products", version=version, confirmed="1").status_code == 404
    assert list(engines) == []

    approve_version(store, author, officer, 1)
    save_files(author, 1, f"title: Second\n{SCENARIO_YAML}")
    assert engines["products"].configuration.hash == version
    approve_version(store, author, officer, 2)
    assert engines["products"].scenario.title.en == "Second"

    save_files(author, 2)
    assert approve_version(store, author, officer, 3) == version
    assert engines["products"].configuration.hash == version
