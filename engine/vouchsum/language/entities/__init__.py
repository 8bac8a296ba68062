"""Rule-based recognition of people, street addresses and organisations."""

from collections.abc import Iterable

from vouchsum.core.anchor import Mention
from vouchsum.language.en import addresses as addresses_en
from vouchsum.language.en import names as names_en
from vouchsum.language.entities import organizations
from vouchsum.language.zh import addresses as addresses_zh
from vouchsum.language.zh import names as names_zh


def find_entities(text: str, previous_text: str = "") -> list[Mention]:
    """Return the mentions of kind address, organisation and person, in order."""
    return remove_overlaps(
        _build_mention(kind, text, start, end)
        for kind, spans in (
            ("address", addresses_en.find_addresses(text, previous_text)),
            ("address", addresses_zh.find_addresses(text)),
            ("organisation", organizations.find_organizations(text)),
            ("person", names_en.find_names(text, previous_text)),
            ("person", names_zh.find_names(text, previous_text)),
        )
        for start, end in spans
    )


def _build_mention(kind: str, text: str, start: int, end: int) -> Mention:
    quote = text[start:end]
    value = addresses_en.remove_lead_words(quote) if kind == "address" else quote
    return Mention(kind, value, start, end)


def remove_overlaps(mentions: Iterable[Mention]) -> list[Mention]:
    """Drop each mention that overlaps an earlier item of `mentions`, and sort the rest."""
    covered: set[int] = set()
    retained = []
    for mention in mentions:
        if covered.isdisjoint(offsets := range(mention.start, mention.end)):
            covered.update(offsets)
            retained.append(mention)
    return sorted(retained, key=lambda mention: mention.start)
