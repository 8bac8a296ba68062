"""`vouchsum scenario prompt`."""

import json
from typing import Any

import typer

from vouchsum.cli.inputs import (
    AgentOption,
    ColumnOption,
    CustomerOption,
    DateOrderOption,
    FilesArgument,
    JoinOption,
    StartedAtOption,
    filter_valid_inputs,
    read_inputs,
)
from vouchsum.cli.options import BaseUrlOption, JsonLinesOption, ModelOption, ScenarioArgument

app = typer.Typer()


@app.command("prompt")
def print_prompts(
    scenario: ScenarioArgument,
    files: FilesArgument,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    as_json: JsonLinesOption = False,
    started_at: StartedAtOption = None,
    agent: AgentOption = None,
    customer: CustomerOption = None,
    columns: ColumnOption = None,
    join: JoinOption = False,
    date_order: DateOrderOption = None,
) -> None:
    """Print the messages and response schema of each LLM drafter request, without sending it."""
    from vouchsum.anchors.blanking import blank
    from vouchsum.backends.llm.client import preview_requests
    from vouchsum.config.project import NO_MODEL, load_project
    from vouchsum.drafting.prompts import PromptBuilder
    from vouchsum.engine import Engine
    from vouchsum.llm_clients import resolve_endpoints

    endpoints = resolve_endpoints(model, base_url, load_project())
    reply_mode = endpoints[0].replies if endpoints else "schema"
    engine = Engine(scenario, model=NO_MODEL)
    conversations = read_inputs(files, started_at, agent, customer, columns, join, date_order)
    for conversation in filter_valid_inputs(conversations):
        context = engine.pipeline.build_context(blank(conversation))
        local = engine.pipeline.drafter.draft(context)
        builder = PromptBuilder(engine.scenario, context, local, narrow=reply_mode == "schema")
        requests = builder.build_draft_requests()
        for number, body in enumerate(preview_requests(context, requests, reply_mode), 1):
            if as_json:
                print(json.dumps(body, ensure_ascii=False))
            else:
                print(f"=== {conversation.id!r}, request {number} of {len(requests)}")
                _print_request_body(body)


def _print_request_body(body: dict[str, Any]) -> None:
    for message in body.pop("messages"):
        print(f"--- {message['role']}\n{message['content']}")
    for key, value in body.items():
        print(f"--- {key}\n{json.dumps(value, ensure_ascii=False)}")
