"""Check the source of a claim: the party that it names, and not an internal note."""

from collections.abc import Iterator, Sequence

from vouchsum.core.conversation import Role, Span, Turn
from vouchsum.fields.candidates import has_role
from vouchsum.fields.model_text import get_speaker_label
from vouchsum.language.lexicon import compile_pattern
from vouchsum.language.normalization import normalize_text
from vouchsum.language.parties import PARTY, find_reported_speaker
from vouchsum.language.segmentation import tokenize_terms
from vouchsum.verification.exact_checks.index import (
    ConversationIndex,
    extract_claim_terms,
    extract_content_terms,
)
from vouchsum.verification.findings import Finding, build_finding

_STATEMENT_VERB = compile_pattern("<<verification.statement_verb>>")
_INSTRUCTION = compile_pattern("<<verification.instruction>>")
_MIN_SHARED_TERMS = 3
_MIN_NOTE_OVERLAP_DIVISOR = 3  # a note must have a third of the sentence's terms
_MIN_TURN_OVERLAP_DIVISOR = 4
_OWN_TERM_WEIGHT = 2  # each term of the named party outweighs this many of the other party
_MAX_QUOTE_CHARS = 60


def find_stating_role(text: str) -> Role | None:
    """Return the role that `text` reports as stating something, if it names only that party."""
    if len(PARTY.findall(text)) == 1 and _STATEMENT_VERB.search(normalize_text(text)):
        return find_reported_speaker(text)
    return None


def check_speaker(
    index: ConversationIndex, text: str, spans: Sequence[Span], role: Role | None
) -> Iterator[Finding]:
    """Report `text` if none of its `spans` is in a turn of `role`."""
    turns = [index.conversation.get_turn(span.turn) for span in spans]
    if turns and not any(has_role(turn, role) for turn in turns):
        speaker = get_speaker_label(turns[0], index.language)
        code = "unknown_roles" if turns[0].role == "unknown" else "wrong_speaker"
        yield build_finding(code, index.language, spans[0], text=text, speaker=speaker)


def check_unknown_role(
    index: ConversationIndex, text: str, turns: Sequence[Turn]
) -> Iterator[Finding]:
    """Report a sentence about a party whose evidence `turns` have a speaker of unknown role."""
    unknown_turns = [turn for turn in turns if turn.role == "unknown"]
    if len(unknown_turns) < len(turns):  # a title or a narrator's line has no speaker
        unknown_turns = [turn for turn in unknown_turns if turn.speaker]
    if unknown_turns and PARTY.search(normalize_text(text)):
        speaker = unknown_turns[0].speaker or "?"
        yield build_finding("unknown_roles", index.language, speaker=speaker)


def check_instructions(index: ConversationIndex, turns: Sequence[Turn]) -> Iterator[Finding]:
    """Report each of the evidence `turns` that dictates the summary: a prompt injection."""
    for turn in turns:
        if match := _INSTRUCTION.search(normalize_text(turn.text)):
            yield build_finding("instruction", index.language, Span(turn.turn, *match.span()))


def check_note_overlap(index: ConversationIndex, text: str) -> Iterator[Finding]:
    """Report a sentence whose terms occur in an internal note and in no turn."""
    terms = extract_claim_terms(text)
    absent_terms = {term for term in terms if term not in index.transcript}
    min_count = max(_MIN_SHARED_TERMS, len(terms) / _MIN_NOTE_OVERLAP_DIVISOR)
    for note in index.conversation.notes:
        if len(absent_terms & set(tokenize_terms(normalize_text(note.text)))) >= min_count:
            yield build_finding(
                "only_in_note", index.language, text=text.rstrip("。."), turn=note.turn
            )


def check_reported_speech(index: ConversationIndex, text: str) -> Iterator[Finding]:
    """Report reported speech whose terms occur in the other party's turn instead."""
    role = find_reported_speaker(text)
    if not role or len(PARTY.findall(text)) > 1:
        return
    terms = extract_content_terms(text)
    own_terms: set[str] = set()
    best_count, best_turn = 0, None
    for turn, turn_terms in index.turn_terms:
        shared_terms = terms & turn_terms
        if has_role(turn, role) or turn.role == "unknown":
            own_terms |= shared_terms
        elif len(shared_terms) > best_count:
            best_count, best_turn = len(shared_terms), turn
    min_count = max(
        _MIN_SHARED_TERMS + _OWN_TERM_WEIGHT * len(own_terms),
        len(terms) / _MIN_TURN_OVERLAP_DIVISOR,
    )
    if best_turn and best_count >= min_count:
        span = Span(best_turn.turn, 0, len(best_turn.text))
        yield from check_speaker(index, best_turn.text[:_MAX_QUOTE_CHARS], [span], role)
