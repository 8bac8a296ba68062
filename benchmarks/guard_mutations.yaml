# For each guarantee of docs/architecture.md, its guards. Each has a file under engine/vouchsum/,
# the guard's source text, and the replacement that removes it. A guard that is in two files has
# two such triples.
1:
  Only a released record has a summary:
    [record_builder.py, summary=summary if is_released else None, summary=summary]
  An unverified claim holds the record:
    [policy/routing.py, 'if action in ("retry", "review"):', 'if False:']
  A dropped value leaves the fields:
    [policy/narrative.py, ' and claim.action != "drop" and not claim.omitted', '']
  A dropped sentence leaves the narrative:
    [record_builder.py, ' and claim.action != "drop"]', ']']
  A sentence that disagrees with the fields is dropped:
    [policy/narrative.py, if claim in inconsistent_sentences, if False]
  An edited narrative agrees with the fields:
    [review/edits.py, .validate_sentences(), '']
2:
  A supported claim has evidence:
    [verification/claim_builder.py, '"supported" if evidence else "no_evidence"', '"supported"']
  A quote is a slice of its turn:
    [core/claim.py, conversation.get_quote(span), conversation.get_quote(span).lower()]
3:
  A typed value was said:
    - verification/grounding.py
    - '[report_missing_value(index, text, Mention(field.type, value, 0, 0))]'
    - '[]'
  A quote was said:
    [verification/grounding.py, '[build_finding("not_said", index.language, text=text)]', '[]']
  An empty required field holds the record:
    [policy/routing.py, if field.required and, if False and]
4:
  A lost segment: [drafting/llm.py, errors=tuple(, 'errors=() and tuple(']
  A missing turn: [pipeline.py, if not conversation.missing_turns, if True]
  A defect of the input: [pipeline.py, '*format_defects(conversation), ', '']
  Input that is incomplete, in verify:
    [pipeline.py, '*review.errors, *_check_input(context.conversation)', '*review.errors,']
  An unreadable review:
    [verification/llm_reviewer.py, 'errors += (HoldReason(error.code, text),)', pass]
  A claim that the model did not score:
    [verification/claim_builder.py, if not result.turns, if False]
  No claims: [
    policy/routing.py, if not retained_names, if False,
    policy/narrative.py, if routing.status == "released" and, if False and,
    ]
  No claim rule: [policy/routing.py, 'return "review"', 'return "release"']
  No record rule:
    - policy/routing.py
    - hold_reasons.append(reasons.build_reason("no_rule", language))
    - record_rules = list(ruleset.records)
5:
  A note is not a turn: [intake/assembly.py, 'if turn.role == "note" or messages[turn.turn].is_internal', if False]
  An inline note leaves its turn: [intake/assembly.py, = split_notes(turn), '= turn, []']
6:
  A prompt is masked:
    [backends/llm/client.py, 'map_strings(request.data, placeholders.mask_text)', request.data]
  The environment alone configures no LLM:
    - llm_clients.py
    - model or drafter.get("model")
    - model or ("m" if "OPENAI_BASE_URL" in __import__("os").environ else None)
7:
  Summarising blanks: [engine.py, blank(to_conversation(conversation)), to_conversation(conversation)]
  Verifying blanks: [engine.py, = blank(conversation), = conversation]
  Notes are blanked: [anchors/blanking/__init__.py, 'blank_turns([note], known)[0]', note]
  Metadata is blanked:
    [anchors/blanking/__init__.py, 'map_leaves(conversation.metadata, blank_value)', conversation.metadata]
  Claims are blanked:
    [anchors/blanking/__init__.py, 'map_leaves(conversation.labels, blank_value)', conversation.labels]
8:
  The engine's provenance: [record_builder.py, '**self._provenance,', '']
  The input's hash: [record_builder.py, hash_input(conversation), '"0"']
  The rule behind each claim: [policy/routing.py, rule=rule.id if rule else None, rule=None]
9:
  A calibration is needed:
    [policy/calibration_gate.py, return hold_as_uncalibrated(status.state), return routing]
  It is of this drafter: [policy/calibration_gate.py, if calibration.basis == basis, if True]
  Its bound is the ruleset's:
    [policy/calibration_gate.py, if calibration.max_error_rate > ruleset.max_error_rate, if False]
  Its thresholds apply: [policy/calibration_gate.py, if blocking_claims :=, if False and]
  It covers the record's risk:
    [policy/calibration_gate.py, 'return hold_as_uncalibrated("risk")', pass]
  The local model agrees with another draft:
    [policy/calibration_gate.py, 'return hold_as_uncalibrated("disagreement")', pass]
  Verifying is gated:
    [pipeline.py, 'self._apply_calibration(context, routing, checks, status)', routing]
