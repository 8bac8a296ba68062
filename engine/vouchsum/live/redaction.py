"""Blank secrets in a live call, one turn at a time."""

from copy import deepcopy

from vouchsum.anchors.blanking.detection import blank_turns
from vouchsum.anchors.blanking.history import HISTORY_TURNS
from vouchsum.anchors.blanking.known_secrets import KnownSecrets
from vouchsum.anchors.blanking.numbers import MASK
from vouchsum.core.conversation import Turn
from vouchsum.intake.readers.native import read_message
from vouchsum.intake.roles import assign_roles
from vouchsum.live.turns import StoredTurn, StoredTurns

_WINDOW_TURNS = 16  # on either side of a new turn, the turns that can make its digits a secret


class CallRedactor:
    """Remembers the secrets that this process has blanked in one call. They are never stored."""

    def __init__(self) -> None:
        self._known = KnownSecrets()
        self._seen_numbers: set[int] = set()

    def redact_turns(
        self, stored: StoredTurns, new_number: int, new_turn: StoredTurn
    ) -> dict[int, str]:
        """Return by number the blanked text of `new_turn`, and of the turns that it may affect."""
        turns = {**stored, new_number: new_turn}
        self._seen_numbers.add(new_number)
        self._known.lost_lengths = {
            len(mask)
            for number in turns.keys() - self._seen_numbers
            for mask in MASK.findall(turns[number]["text"])
        }
        window = [number for number in turns if abs(number - new_number) <= _WINDOW_TURNS]
        built = _build_turns(turns, window)
        # The window only shows whether anything changes. It may start within a card number.
        if _blank_until_stable(built, new_number, deepcopy(self._known)) == built:
            return {new_number: new_turn["text"]}
        blanked = _blank_until_stable(_build_turns(turns, list(turns)), new_number, self._known)
        return {turn.turn: turn.text for turn in blanked}


def _blank_until_stable(turns: list[Turn], new_number: int, known: KnownSecrets) -> list[Turn]:
    numbers = {turn.turn for turn in turns}
    # A turn that arrives late is new context for the turns after it.
    settled = numbers - set(range(new_number, new_number + HISTORY_TURNS + 1))
    after_gaps = {new_number} if new_number and new_number - 1 not in numbers else set()
    while True:
        groups = [[turn for turn in turns if turn.role != "note"]]
        groups += [[turn] for turn in turns if turn.role == "note"]
        blanked = [
            turn
            for group in groups
            for turn in blank_turns(group, known, settled=settled, after_gaps=after_gaps)
        ]
        blanked.sort(key=lambda turn: turn.turn)
        if blanked == turns:
            return turns
        turns = blanked


def _build_turns(turns: StoredTurns, numbers: list[int]) -> list[Turn]:
    numbers = sorted(numbers)
    messages = [read_message(number, turns[number]) for number in numbers]
    roles = assign_roles(messages, (), ())
    return [
        Turn(number, message.speaker, role, message.text)
        for number, message, role in zip(numbers, messages, roles, strict=True)
    ]
