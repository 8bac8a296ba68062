"""A real llama.cpp server, with a model too small to be of any help."""

import pytest

import llama_server
from helpers.config import write_file
from helpers.llm import make_native_conversation
from vouchsum import Engine

# Reading the prompt is most of the time, so the scenario shortens it.
SCENARIO_YAML = """\
currency: USD
prompts:
  fields: 'Reply with "fields" and a "narrative" of two short sentences.'
  constraints: Invent nothing.
  examples: Be brief.
fields:
  issues: {type: issues, ask: Each matter}
  refund: {type: money, ask: The refund, statement: "The customer asks for a refund of {value}."}
  due: {type: date, ask: The new due date, required: yes}
"""
CALL = make_native_conversation(
    [
        "customer: I would like a refund of 35 dollars.",
        "agent: I have refunded it.",
        "customer: Can you also move my due date?",
        "agent: I am afraid we cannot move it.",
    ]
)


@pytest.fixture(scope="module")
def traces(tmp_path_factory):
    """The traces with the LLM and without it."""
    directory = tmp_path_factory.mktemp("llm")
    scenario = write_file(directory, "desk.yaml", SCENARIO_YAML)
    settings = "llm: {temperature: 0, extra_body: {seed: 1}, timeout: 600}"
    project = write_file(directory, "vouchsum.yaml", settings)
    with llama_server.run_server() as url:
        engine = Engine(scenario, model="smollm2", base_url=url, project=project)
        return engine.trace(CALL), Engine(scenario).trace(CALL)


def test_grammar_constrained_reply_is_usable(traces):
    draft = traces[0].exchanges[0]
    assert draft.usable
    assert draft.prompt_tokens > 0 < draft.completion_tokens
    assert all(key in draft.reply for key in ('"due"', '"narrative"'))


def test_weak_llm_leaves_the_local_result(traces):
    with_llm, without_llm = (trace.record for trace in traces)
    assert with_llm.reason_codes == without_llm.reason_codes
    assert with_llm.draft.fields == without_llm.draft.fields
    assert len(with_llm.draft.fields["issues"]) == 2
    assert "35" in with_llm.draft.narrative
