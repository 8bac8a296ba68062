"""The LLM drafter: the built-in draft, with an LLM's answers to its doubts and a narrative."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from vouchsum.backends.llm.client import LlmClient, LlmResponse, LlmSession
from vouchsum.backends.llm.prompts import hash_templates
from vouchsum.core.anchor import to_list
from vouchsum.core.claim import Claim, HoldReason
from vouchsum.core.draft import ConversationContext, Draft, DraftSentence
from vouchsum.core.scenario import Field, Scenario
from vouchsum.drafting.builtin import BuiltinDrafter
from vouchsum.drafting.merging import SegmentVote, merge_segment_votes
from vouchsum.drafting.narrative_parser import collect_facts, parse_sentences
from vouchsum.drafting.prompts import Feedback, PromptBuilder
from vouchsum.drafting.questions import select_proposals
from vouchsum.drafting.segmentation import Segment
from vouchsum.i18n import translate

_MAX_REPORTED_NAME_CHARS = 40


class LlmDrafter:
    def __init__(self, scenario: Scenario, client: LlmClient, *, fields_only: bool = False) -> None:
        self._scenario, self._client, self._fields_only = scenario, client, fields_only
        self._builtin = BuiltinDrafter(scenario)

    @property
    def provenance(self) -> Mapping[str, Any]:
        return {"name": "llm", **self._client.provenance, "prompts": hash_templates(self._scenario)}

    def draft(self, context: ConversationContext) -> Draft:
        local = self._builtin.draft(context)
        prompts = self._create_prompt_builder(context, local)
        session = self._client.create_session(context)
        draft, responses = self._request_proposals(context, local, prompts, session)
        if self._fields_only or not responses:
            return draft
        if len(responses) == 1:
            return replace(draft, sentences=_parse_own_sentences(responses[0], prompts))
        # A failure here loses no turn, so it is a warning: the built-in narrative is the fallback.
        response = session(prompts.build_narrative_request(collect_facts(responses)))
        return replace(
            draft,
            sentences=_parse_own_sentences(response, prompts),
            exchanges=draft.exchanges + response.exchanges,
            warnings=draft.warnings + ((response.error.text,) if response.error else ()),
        )

    def redraft(self, context: ConversationContext, draft: Draft, failed: Sequence[Claim]) -> Draft:
        """Take the built-in drafter's next candidates, or else ask again with the findings."""
        redrafted = self._builtin.redraft(context, draft, failed)
        feedback: dict[str, list[str]] = {}
        for claim in failed:
            if (name := claim.field) and redrafted.values.get(name) == draft.values.get(name):
                feedback.setdefault(name, []).extend(_list_feedback(claim))
        if not feedback:
            return redrafted
        prompts = self._create_prompt_builder(context, redrafted, feedback)
        session = self._client.create_session(context)
        return self._request_proposals(context, redrafted, prompts, session)[0]

    def _create_prompt_builder(
        self, context: ConversationContext, local: Draft, feedback: Feedback | None = None
    ) -> PromptBuilder:
        narrow = self._client.endpoint.replies == "schema"
        return PromptBuilder(
            self._scenario, context, local, feedback, narrow=narrow, terse=self._fields_only
        )

    def _request_proposals(
        self,
        context: ConversationContext,
        draft: Draft,
        prompts: PromptBuilder,
        session: LlmSession,
    ) -> tuple[Draft, list[LlmResponse]]:
        """Send one request per segment, concurrently, and add the answers to `draft`.

        Also return the responses, unless one failed or a control was answered incorrectly.
        """
        if not (requests := prompts.build_draft_requests()):
            return draft, []
        with ThreadPoolExecutor(self._client.endpoint.concurrency) as executor:
            responses = list(executor.map(session, requests))
        draft = replace(
            draft,
            errors=tuple(
                _locate_error(response.error, segment, prompts)
                for segment, response in zip(prompts.segments, responses, strict=True)
                if response.error
            ),
            segments=tuple(segment.bounds for segment in prompts.segments),
            exchanges=draft.exchanges + tuple(c for r in responses for c in r.exchanges),
        )
        if draft.errors:
            return draft, []
        votes, warnings = self._parse_votes(responses, prompts)
        answers = {field: merge_segment_votes(field, votes[field], context) for field in votes}
        if prompts.questions.check_controls(answers):
            answers = {f: answers[f] for f in answers if f not in prompts.questions.controls}
            proposals = {**draft.proposals, **select_proposals(answers, draft, context)}
            draft = replace(draft, proposals=proposals)
        else:
            warnings.append(translate("drafting.control_failed", context.conversation.language))
            responses = []
        return replace(
            draft, warnings=tuple(dict.fromkeys([*draft.warnings, *warnings]))
        ), responses

    def _parse_votes(
        self, responses: Sequence[LlmResponse], prompts: PromptBuilder
    ) -> tuple[dict[Field, list[SegmentVote]], list[str]]:
        """Return each requested field's votes, and a warning for each answer that was dropped."""
        language, is_segmented = prompts.conversation.language, len(responses) > 1
        votes: dict[Field, list[SegmentVote]] = {field: [] for field in prompts.questions.fields}
        warnings = []
        for segment, response in zip(prompts.segments, responses if votes else (), strict=False):
            answers = response.data if prompts.is_flat else response.data["fields"]
            revised = to_list(response.data.get("revised")) if is_segmented else []
            warnings += [
                translate("drafting.unknown_field", language, name=name[:_MAX_REPORTED_NAME_CHARS])
                for name in answers
                if name not in self._scenario.fields
            ]
            for field, field_votes in votes.items():
                answer = answers.get(field.name)
                candidates, is_valid = prompts.answer_parser.parse_answers(field, answer, segment)
                field_votes.append(SegmentVote(candidates, is_revision=field.name in revised))
                if not is_valid:
                    warnings.append(translate("drafting.invalid_answer", language, name=field.name))
        return votes, warnings


def _parse_own_sentences(
    response: LlmResponse, prompts: PromptBuilder
) -> tuple[DraftSentence, ...]:
    """Omit the sentences of the prompt's example, which small models copy."""
    sentences, instructions = parse_sentences(response, prompts.conversation), prompts.instructions
    return tuple(sentence for sentence in sentences if sentence.text not in instructions)


def _locate_error(error: HoldReason, segment: Segment, prompts: PromptBuilder) -> HoldReason:
    """Add the segment's turn range to `error`, unless it is the only segment."""
    if len(prompts.segments) == 1:
        return error
    (first, last), language = segment.bounds, prompts.conversation.language
    text = translate(
        "drafting.segment_failed", language, first_turn=first, last_turn=last, cause=error.text
    )
    return HoldReason(error.code, text)


def _list_feedback(claim: Claim) -> list[str]:
    """Return the claim's text and findings, unless they would disclose an internal note."""
    return [] if "only_in_note" in claim.codes else [claim.text, *claim.findings]
