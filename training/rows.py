"""Turn a labelled dialogue into a training row, rendered as the engine renders it.

A row is JSON: `id`, `language`, `turns` ([prefix, text] each), `slots`, `claim_groups` and
`secrets`. A slot has query `templates` with "{value}", the `items` to point at (each a list of
wordings), `true_values` and `false_values` to verify, and its evidence `turns`. A claim group holds
alternatives, each with `texts`, a `label` and `turns`. A shipped scenario's labels also have the
name of their `field`.
"""

from training import corpus
from training.claims import build_claim_groups
from training.own_fields import (
    build_item_groups,
    build_option_group,
    build_part_slots,
    build_value_slot,
)
from training.rendering import LabelRenderer
from training.scenario_fields import (
    WORDINGS,
    build_issue_slots,
    build_scenario_options,
    build_scenario_slot,
    list_scenario_fields,
)
from vouchsum.fields.model_text import build_line_prefix, render_claim


def build_row(dialogue: corpus.Dialogue) -> dict:
    renderer = LabelRenderer(dialogue)
    slots = [build_value_slot(renderer, label) for label in dialogue.values]
    groups = [build_option_group(renderer, label) for label in dialogue.options]
    for label in dialogue.groups:
        slots += build_part_slots(renderer, label)
        groups += build_item_groups(renderer, label)
    for field in list_scenario_fields(renderer):
        if field.options:
            options = build_scenario_options(renderer, field)
            groups.append([claim | {"field": field.name} for claim in options])
        elif slot := build_scenario_slot(renderer, field):
            slots.append(slot | {"field": field.name})
    slots += build_issue_slots(renderer)
    for group in build_claim_groups(dialogue, WORDINGS, renderer.rng):
        groups.append(
            [
                renderer.build_claim([render_claim(text, renderer.analyzed)], label, turns)
                for text, label, turns in group
            ]
        )
    return {
        "id": dialogue.id,
        "language": renderer.language,
        "turns": [
            [build_line_prefix(turn, renderer.language), renderer.rendered[turn.turn].text]
            for turn in renderer.conversation.turns
        ],
        "slots": list(filter(None, slots)),
        "claim_groups": list(filter(None, groups)),
        "secrets": None,
    }
