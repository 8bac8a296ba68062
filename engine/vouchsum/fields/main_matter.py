"""Detect a value of the main matter whose evidence may belong to another matter."""

import re
from collections.abc import Sequence

from vouchsum.core.conversation import Conversation
from vouchsum.core.draft import ScoredCandidate
from vouchsum.core.entailment import THRESHOLDS
from vouchsum.core.scenario import Field
from vouchsum.language.lexicon import compile_pattern


def asks_about_main_matter(field: Field) -> bool:
    pattern = compile_pattern("<<fields.main_matter>>", re.IGNORECASE)
    return not field.is_list and any(map(pattern.search, (field.ask.zh, field.ask.en)))


def cites_other_matter(
    scored: ScoredCandidate, matters: Sequence[ScoredCandidate], conversation: Conversation
) -> bool:
    """Return whether the main evidence of `scored` is in a later matter or a contested answer.

    An option counts only with a request as evidence, since a status can follow a later answer.
    """
    likely = [matter for matter in matters if matter.confidence >= THRESHOLDS.group_presence]
    likely.sort(key=lambda matter: conversation.positions[matter.candidate.spans[0].turn])
    evidence = [*(span.turn for span in scored.candidate.spans), *scored.result.turns][0]
    for index, matter in enumerate(likely):
        request, *answers = (span.turn for span in matter.candidate.spans)
        if evidence == request:
            return index > 0
        if evidence in answers and scored.candidate.spans:
            return index > 0 or bool(matter.features.get("is_contested"))
    return False
