"""Combine dates and times with their modifiers: the whole expression is resolved, or none of it.

The patterns in the lexicon's `date_expressions` match the text with each mention replaced by the
marker of its category. A date or time beside a modifier that no rule resolves has the value None.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from vouchsum.core.anchor import Mention
from vouchsum.language.en import dates as dates_en
from vouchsum.language.lexicon import compile_pattern
from vouchsum.language.normalization import (
    CONSUMED_CHAR,
    MARKER_CHARS,
    get_left_context,
    replace_spans,
)
from vouchsum.language.parsers.dates import build_date_mention
from vouchsum.language.parsers.durations import add_duration, shift_moment
from vouchsum.language.parsers.tense import detect_tense
from vouchsum.language.segmentation import SENTENCE_BREAK
from vouchsum.language.zh import dates as dates_zh

_DATE, _WEEKDAY, _NEARBY_DAY, _DAYS, _TIME, _HOURS, _OTHER = tuple(MARKER_CHARS)
_WEEKDAY_NAME = compile_pattern(
    "(?:(?:this|next|last) (?:coming |past )?|[上下本这个]*)(?:<<dates.week>>(?P<zh>.)"
    "|(?P<en><<dates.weekday>>|<<dates.weekday_abbreviation>>|wed|sat|sun))"
)
_NEARBY_DAY_NAME = compile_pattern("<<dates.nearby_day>>")
_ORDINAL_STEP = compile_pattern(
    f"第(?P<zh>[0-9一二三四五六七八九十]+)|(?P<en>{dates_en.ORDINAL}) day"
)
_NARRATIVE_OFFSET = compile_pattern("<<date_expressions.narrative_offset>>")
_MODIFIED = compile_pattern("<<date_expressions.modified>>")
_OFFSET_MODIFIER = compile_pattern("<<date_expressions.offset_modifier:word>> ?$")
_MONTH_WORD = compile_pattern("<<dates.month_name>>|month|[月/-]")
_MAX_NESTING = 3
_ARBITRARY_DAY = "2000-01-02"


@dataclass(frozen=True)
class _Expression:
    """A match in the marked text, with the mentions that it covers."""

    text: str
    match: re.Match[str]
    parts: list[Mention]
    now: datetime | None

    def list_parts(self, *kinds: str) -> list[Mention]:
        return [part for part in self.parts if part.kind in kinds]

    def get_weekday(self, part: Mention) -> int | None:
        if not (name := _WEEKDAY_NAME.fullmatch(self.text, part.start, part.end)):
            return None
        return (
            dates_zh.parse_weekday(name["zh"]) if name["zh"] else dates_en.parse_weekday(name["en"])
        )

    def map_days(self, base: Mention, convert: Callable[[date], date | None]) -> Mention:
        """Return the expression as the date that `convert` gives for each reading of `base`."""
        days = filter(None, map(convert, _list_days(base)))
        mention = build_date_mention(days, *self.match.span())
        is_inexact = any(part.approximate for part in self.parts)
        return _drop_value(mention) if is_inexact else mention


def combine_date_expressions(
    text: str, mentions: list[Mention], now: datetime | None
) -> list[Mention]:
    """Return `mentions`, which are in order, with each compound date or time as one mention."""
    if not any(mention.kind in ("date", "time", "duration") for mention in mentions):
        return mentions
    marked = _mark_mentions(text, mentions)
    for _ in range(_MAX_NESTING):
        previous = marked
        for pattern, resolve in _RULES:
            if matches := list(pattern.finditer(marked)):
                mentions = _apply_rule(matches, resolve, text, mentions, now)
                marked = _mark_mentions(text, mentions)
        if marked == previous:
            break
    return _apply_rule(_MODIFIED.finditer(marked), _void_expression, text, mentions, now)


def _apply_rule(
    matches: Iterable[re.Match[str]],
    resolve: Callable[[_Expression], Mention | None],
    text: str,
    mentions: list[Mention],
    now: datetime | None,
) -> list[Mention]:
    starts = [mention.start for mention in mentions]
    combined, index = [], 0
    for match in matches:
        first, last = bisect_left(starts, match.start()), bisect_left(starts, match.end())
        if mention := resolve(_Expression(text, match, mentions[first:last], now)):
            combined += [*mentions[index:first], mention]
            index = last
    return combined + mentions[index:]


def _mark_mentions(text: str, mentions: list[Mention]) -> str:
    return replace_spans(
        text,
        (
            (m.start, m.end, _get_marker(text, m).ljust(m.end - m.start, CONSUMED_CHAR))
            for m in mentions
        ),
    )


def _get_marker(text: str, mention: Mention) -> str:
    if mention.kind == "date":
        if _WEEKDAY_NAME.fullmatch(text, mention.start, mention.end):
            return _WEEKDAY
        return (
            _NEARBY_DAY if _NEARBY_DAY_NAME.fullmatch(text, mention.start, mention.end) else _DATE
        )
    if mention.kind == "duration":
        return _HOURS if mention.value.startswith("PT") else _DAYS
    return _TIME if mention.kind == "time" else _OTHER


def _list_days(mention: Mention) -> list[date]:
    return [date.fromisoformat(day) for day in mention.readings or [mention.value] if day]


def _drop_value(mention: Mention) -> Mention:
    """Keep the value only as a reading, by which two wordings of the expression are compared."""
    readings = mention.readings or tuple(filter(None, [mention.value]))
    return replace(mention, value=None, approximate=True, readings=readings)


def _resolve_apposition(expression: _Expression) -> Mention | None:
    """Resolve "Friday, March 13". A weekday selects a reading, and a wrong one voids the date."""
    weekday_part, base = expression.parts
    if (weekday := expression.get_weekday(weekday_part)) is None:
        base, weekday = weekday_part, expression.get_weekday(base)
    mention = expression.map_days(base, lambda day: day if day.weekday() == weekday else None)
    if mention.value or mention.readings:
        return mention
    if expression.match[0].startswith(_NEARBY_DAY):  # "not today, Friday"
        return None
    return replace(mention, readings=_drop_value(base).readings)


def _void_reversed_range(expression: _Expression) -> Mention | None:
    """Void "March 28 to the 2nd", whose end is not in the month that it was put in."""
    first, second = expression.parts
    has_own_month = _MONTH_WORD.search(expression.text, second.start, second.end)
    is_reversed = first.value and second.value and second.value < first.value
    return _void_expression(expression) if is_reversed and not has_own_month else None


def _resolve_weekday_in_week(expression: _Expression) -> Mention:
    """Resolve "Friday in two weeks", "Friday, three days ago" and 两周后的周五."""
    (weekday_part,), (offset,) = expression.list_parts("date"), expression.list_parts("duration")
    weekday, now = expression.get_weekday(weekday_part) or 0, expression.now
    sign = -1 if expression.match["backward"] else 1
    is_exact = re.fullmatch("P[0-9]+[WD]", offset.value) and not offset.approximate
    day = add_duration(now, offset.value, sign) if now and is_exact else None
    if day and offset.value.endswith("W"):
        day += timedelta(weekday - day.weekday())
    days = [day] if day and day.weekday() == weekday else []
    return build_date_mention(days, *expression.match.span())


def _resolve_weekday_offset(expression: _Expression) -> Mention:
    """Resolve "the Friday after the 15th" and 15号之后的那个周五."""
    step, base = expression.parts if expression.match[0].isascii() else expression.parts[::-1]
    weekday, sign = expression.get_weekday(step) or 0, -1 if expression.match["backward"] else 1
    return expression.map_days(
        base, lambda day: day + sign * timedelta((weekday - day.weekday()) * sign % 7 or 7)
    )


def _resolve_date_offset(expression: _Expression) -> Mention:
    """Resolve "three days after March 18", "the day before" a date, and 3月18号之后的第三天."""
    match, (base,) = expression.match, expression.list_parts("date")
    sign = -1 if match["backward"] else 1
    if durations := expression.list_parts("duration"):
        duration = durations[0].value
    elif ordinal := _ORDINAL_STEP.search(match[0]):
        count = (
            dates_zh.parse_number(ordinal["zh"])
            if ordinal["zh"]
            else dates_en.parse_day(ordinal["en"])
        )
        duration = f"P{count}D"
    else:
        duration = "P1W" if "week" in match[0] else "P1Y" if "年" in match[0] else "P1D"
    return expression.map_days(
        base, lambda day: add_duration(datetime(day.year, day.month, day.day), duration, sign)
    )


def _resolve_weeks_from_day(expression: _Expression) -> Mention | None:
    """Resolve "I'll pay a week tomorrow". With no future tense, it may be an anniversary."""
    duration, base = expression.parts
    if not duration.value.endswith("W"):
        return None
    is_future = detect_tense(expression.text, *expression.match.span()).direction == "future"
    has_article = expression.text.startswith("a ", duration.start)  # unlike "add two weeks today"
    if not (is_future and has_article):
        return _void_expression(expression)
    return expression.map_days(
        base, lambda day: add_duration(datetime(day.year, day.month, day.day), duration.value, 1)
    )


def _resolve_time_offset(expression: _Expression) -> Mention:
    """Resolve "half an hour before 3 pm", unless the result is on another day."""
    (base,), (duration,) = expression.list_parts("time"), expression.list_parts("duration")
    mention = Mention("time", None, *expression.match.span(), approximate=True)
    if base.readings or base.approximate or duration.approximate:
        return mention
    origin = datetime.fromisoformat(f"{_ARBITRARY_DAY}T{base.value}")
    moment = shift_moment(origin, duration.value, -1 if expression.match["backward"] else 1)
    if not moment or moment.date() != origin.date():
        return mention
    return replace(mention, value=f"{moment:%H:%M}", approximate=False)


def _resolve_offset_from_now(expression: _Expression) -> Mention | None:
    """Resolve 三天后 and "in two weeks". In a narrative they count from an event instead."""
    text, match, (duration,) = expression.text, expression.match, expression.parts
    is_past = detect_tense(text, *match.span()).direction == "past"
    if "BD" in duration.value or (is_past and match.end() == duration.end):
        return None
    sentence = SENTENCE_BREAK.split(get_left_context(match.string, match.start()))[-1]
    is_narrative = _NARRATIVE_OFFSET.search(match[0]) and (is_past or _DATE in sentence)
    is_modified = duration.approximate or _OFFSET_MODIFIER.search(sentence)
    now = None if is_narrative or is_modified else expression.now
    day = now and add_duration(now, duration.value, -1 if match["backward"] else 1)
    return Mention("date", day and day.isoformat(), *match.span(), duration.approximate)


def _void_expression(expression: _Expression) -> Mention:
    """Return a date or time together with modifiers that no rule resolves."""
    base, *others = expression.list_parts("date", "time")
    mention = replace(base, start=expression.match.start(), end=expression.match.end())
    return _drop_value(replace(mention, value=None, readings=()) if others else mention)


def _compile_offset_rule(name: str) -> re.Pattern[str]:
    return compile_pattern(
        f"(?P<backward><<date_expressions.{name}.backward>>)|<<date_expressions.{name}.forward>>"
    )


# A rule returns None to leave its match as it is.
_RULES = (
    (compile_pattern("<<date_expressions.apposition>>"), _resolve_apposition),
    (compile_pattern("<<date_expressions.range>>"), _void_reversed_range),
    (_compile_offset_rule("weekday_in_week"), _resolve_weekday_in_week),
    (_compile_offset_rule("weekday"), _resolve_weekday_offset),
    (_compile_offset_rule("date"), _resolve_date_offset),
    (compile_pattern("<<date_expressions.weeks_from_day>>"), _resolve_weeks_from_day),
    (_compile_offset_rule("time"), _resolve_time_offset),
    (_compile_offset_rule("now"), _resolve_offset_from_now),
)
