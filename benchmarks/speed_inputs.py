"""The conversations and scenarios of speed.py."""

import json
import re
from dataclasses import dataclass
from itertools import batched, islice
from pathlib import Path

import yaml
from faker.providers.address.en import Provider

CALL_TURN_COUNT = 60
CLAIMS = [
    {"text": "The customer asked for a transfer."},
    {"text": "The agent gave the account's balance."},
    {"text": "The customer complained about a fee."},
]
BATCH_FIELDS = {
    "amount": {"type": "money", "ask": "The amount"},
    "promise": {"type": "promise", "ask": "What the agent will do", "speaker": "agent"},
}
# A process caches the scores of blanking, so these features get different conversations.
_PARTITIONS = {"summarize": 0, "verify": 1}
_PARTITION_COUNT = 3


@dataclass(frozen=True)
class Workload:
    scenario: str
    conversations: list[dict]


def read_rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


class InputBuilder:
    """Reads the evaluation data in `data_directory`, and writes scenarios to `output_directory`."""

    def __init__(self, data_directory: Path, output_directory: Path) -> None:
        self._data_directory, self._output_directory = data_directory, output_directory
        self._chats = read_rows(data_directory / "conversations/sgd_banking.jsonl")
        self._calls = read_rows(data_directory / "conversations/natcs_bank.jsonl")
        self._calls.sort(key=lambda call: abs(len(call["turns"]) - CALL_TURN_COUNT))

    def build_workload(self, feature: str, name: str) -> Workload:
        """Return the input `name`, such as "call" or "fields-60", for `feature`."""
        kind, _, size = name.partition("-")
        partition = _PARTITIONS.get(feature, _PARTITION_COUNT - 1)
        call, *other_calls = self._calls[partition::_PARTITION_COUNT]
        scenario, turn_lists = "bank_service", [self._chats[-1 - partition]["turns"][:6]]
        match kind:
            case "call":
                turn_lists = [call["turns"]]
            case "long":
                turns = [turn for other in other_calls for turn in other["turns"]]
                turn_lists = [turns[: 10 * len(call["turns"])]]
            case "fields":
                scenario = self._write_scenario(name, self._merge_unseen_fields(int(size)))
            case "options":
                scenario = self._write_scenario(name, _build_country_field(int(size)))
            case "batch" | "store":
                scenario = self._write_scenario("payments", BATCH_FIELDS)
                chats = self._chats[partition::_PARTITION_COUNT]
                pairs = (pair for chat in chats for pair in batched(chat["turns"], 2, strict=False))
                turn_lists = list(islice(pairs, int(size)))
        rows = [
            {"id": f"{feature}-{name}-{index}", "language": "en", "turns": turns}
            | _build_labels(feature, turns, len(turn_lists))
            for index, turns in enumerate(turn_lists)
        ]
        return Workload(scenario, rows)

    def _merge_unseen_fields(self, field_count: int) -> dict:
        """Return `field_count` evenly spaced fields of all the unseen scenarios."""
        paths = sorted(self._data_directory.glob("unseen/*.yaml"))
        fields = [
            (f"{path.stem}_{name}", field)
            for path in paths
            for name, field in yaml.safe_load(path.read_text("utf-8"))["fields"].items()
        ]
        return dict(fields[index * len(fields) // field_count] for index in range(field_count))

    def _write_scenario(self, name: str, fields: dict) -> str:
        path = self._output_directory / f"{name.replace('-', '_')}.yaml"
        scenario = {"title": name, "ruleset": "standard", "risk": "low", "currency": "USD"}
        path.write_text(yaml.safe_dump(scenario | {"fields": fields}, sort_keys=False))
        return str(path)


def _build_country_field(option_count: int) -> dict:
    countries = [
        name for name in dict.fromkeys(Provider.countries) if name.replace(" ", "").isalpha()
    ]
    options = {name.lower().replace(" ", "_"): {"label": name} for name in countries[:option_count]}
    return {"country": {"type": "enum", "ask": "Where the money goes", "options": options}}


def _build_labels(feature: str, turns: list[dict], conversation_count: int) -> dict:
    """Only the time is measured, so an expected amount is simply the first one in digits."""
    if feature == "verify":
        return {"claims": CLAIMS if conversation_count == 1 else CLAIMS[:1]}
    if feature in ("calibrate", "tune"):
        amount = re.search(r"\$(\d[\d,]*)", " ".join(turn["text"] for turn in turns))
        return {"expected": {"amount": amount and int(amount[1].replace(",", "")), "promise": None}}
    return {}
