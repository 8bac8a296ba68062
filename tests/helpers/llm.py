"""Conversations, requests and stub responses that the LLM tests share."""

import re
from pathlib import Path

from helpers.scripted_llm import ScriptedLlm
from vouchsum.backends.llm.client import LlmClient, LlmRequest
from vouchsum.backends.llm.providers import resolve_endpoint
from vouchsum.config import load_scenario
from vouchsum.core.conversation import Conversation
from vouchsum.core.draft import AnalyzedConversation, Draft
from vouchsum.core.json_tree import build_object_schema
from vouchsum.drafting.builtin import BuiltinDrafter
from vouchsum.intake import from_native
from vouchsum.pipeline import Pipeline

DESK_SCENARIO_PATH = Path(__file__).parents[1] / "llm" / "desk.yaml"
DESK_SCENARIO, DESK_RULES = load_scenario(DESK_SCENARIO_PATH)

REFUND_TURNS = [
    "customer: I was charged a late fee and I would like a refund of 35 dollars.",
    "agent: I have refunded the fee.",
    "customer: Thank you, goodbye.",
]

VALID_RESPONSE = {"fields": {"refund": "a0"}}
STUB_REQUEST = LlmRequest(
    purpose="draft",
    instructions="Reply in JSON. " * 40,
    data={"text": "hello"},
    render_message=lambda data: data["text"],
    schema=build_object_schema({"fields": build_object_schema({"refund": {"type": "string"}})}),
    required_keys={"fields": dict},
)
EMPTY_CONVERSATION = AnalyzedConversation(Conversation("c", "en", ()), ())


def make_native_conversation(lines, **attributes):
    turns = [dict(zip(("speaker", "text"), line.split(": ", 1), strict=True)) for line in lines]
    return {"turns": turns, "started_at": "2026-03-10T09:00:00+00:00", **attributes}


def make_context(lines, scenario=DESK_SCENARIO, **collaborators):
    conversation = from_native(make_native_conversation(lines))
    return Pipeline(scenario, DESK_RULES, None, {}, **collaborators).build_context(conversation)


def disable_builtin_draft(monkeypatch):
    """Leave every likely value to the LLM drafter, as if the local model had settled none."""
    monkeypatch.setattr("vouchsum.drafting.llm.BuiltinDrafter", _AbstainingDrafter)


class _AbstainingDrafter(BuiltinDrafter):
    def draft(self, _context):
        return Draft({})


def make_client(server, **settings):
    return LlmClient(resolve_endpoint("scripted", base_url=server.url, **settings))


def send_scripted_request(*script, context=EMPTY_CONVERSATION, request=STUB_REQUEST, **settings):
    """Return the client's response and the requests that a server with `script` received."""
    with ScriptedLlm(*script) as server:
        return make_client(server, **settings).create_session(context)(request), server.requests


def find_anchor_id(request, text):
    """Return the id of the anchor in `request` whose quote contains `text`, or None."""
    match = re.search(rf'^(a\d+)\W.*"[^"]*{re.escape(text)}[^"]*"$', request.user, re.MULTILINE)
    return match and match[1]


def parse_reviewed_claims(request):
    return dict(re.findall(r'^(c\d+)\W+"(.*)"$', request.user, re.MULTILINE))


def make_reviewer_stub(get_verdict, turn=0):
    """Return a scripted response that gives each claim the verdict `get_verdict(text)`."""
    return lambda request: {
        key: {"turn": turn, "verdict": get_verdict(text)}
        for key, text in parse_reviewed_claims(request).items()
    }


def make_filler_turns(count):
    """Return `count` turns that state no field value."""
    pair = [
        "agent: Please hold the line while the system loads the page for me.",
        "customer: That is fine, I am in no hurry at all this morning.",
    ]
    return [pair[index % 2] for index in range(count)]
