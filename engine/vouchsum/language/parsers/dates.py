"""Single dates, resolved against the time of the utterance."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial

from dateutil.relativedelta import relativedelta

from vouchsum.core.anchor import Mention
from vouchsum.language.en import dates as dates_en
from vouchsum.language.lexicon import compile_pattern
from vouchsum.language.normalization import get_left_context, mask_mentions
from vouchsum.language.parsers.calendar import (
    DateContext,
    DateRule,
    Readings,
    expand_year,
    select_day,
)
from vouchsum.language.parsers.hints import NamedMonth, ReadingHints, settle_readings
from vouchsum.language.parsers.periods import find_named_period
from vouchsum.language.parsers.tense import detect_tense, has_strong_cue
from vouchsum.language.segmentation import SENTENCE_BREAK
from vouchsum.language.zh import dates as dates_zh

_DELIMITED = r"(?<![0-9a-z$£€¥/.-])(?:{})(?![0-9%/]|[.-][0-9])"
_YEAR_FIRST = re.compile(_DELIMITED.format(r"((?:19|20)[0-9]{2})([-/.])([0-9]{1,2})\2([0-9]{1,2})"))
_YEAR_LAST = re.compile(
    _DELIMITED.format(
        r"(?!24/7)([0-9]{1,2})"
        r"(?:/|([-.])(?=[0-9]{1,2}\2(?:19|20)[0-9]{2}|(?<=[0-9]{2}\.)[0-9]{2}\.[0-9]{2}))([0-9]{1,2})"
        r"(?:[-/.]((?:19|20)?[0-9]{2}))?(?! of\b)"
    )
)
_EXPIRY_CUE = compile_pattern("<<dates.expiry_cue>>")
_MONTH_NAME = compile_pattern(
    f"(?P<en><<dates.named_month:en>>)|{dates_zh.NAMED_MONTH}"
    "|(?P<next><<dates.next_month>>)|(?P<last><<dates.last_month>>)|<<dates.this_month>>"
)
_BARE_DAY = compile_pattern(f"(?:the )?(?:{dates_en.ORDINAL})|[0-9一二三四五六七八九十]+ ?[日号]")
_LUNAR_CUE = compile_pattern("<<dates.lunar:word>>")
_SOLAR_PREFIX = compile_pattern("<<dates.solar:word>>.{0,3}$")
# A date is absolute if it resolves to the same day from both of these.
_PROBE_DATES = date(2000, 1, 1), date(2012, 7, 20)
_LEAP_YEAR = 2000
_CONTEXT_CHARS = 200
_FOLLOWING_CHARS = 30
_MAX_MONTH_DISTANCE_YEARS = 1  # a month of a remoter year, as of a birth, is not continued


def build_date_mention(days: Iterable[date], start: int, end: int) -> Mention:
    """Return a mention that has a value only if `days` is a single day."""
    readings = tuple(dict.fromkeys(day.isoformat() for day in days))
    if len(readings) == 1:
        return Mention("date", readings[0], start, end)
    return Mention("date", None, start, end, readings=readings)


def _resolve_year_first(match: re.Match[str], context: DateContext) -> Readings:
    year_offset = int(match[1]) - context.today.year
    return context.resolve_yearly(select_day(int(match[4])), int(match[3]), year_offset)


def _resolve_year_last(match: re.Match[str], context: DateContext) -> Readings:
    first, second = int(match[1]), int(match[3])
    orders = [(first, second), (second, first)]
    is_day_first = match[2] == "." or context.is_day_first
    if is_day_first is not None and max(first, second) <= 12:
        orders = [orders[is_day_first]]
    year_offset = expand_year(match[4]) - context.today.year if match[4] else None
    return [
        reading
        for month, day in orders
        for reading in context.resolve_yearly(select_day(day), month, year_offset)
    ]


def _is_valid_date(match: re.Match[str]) -> bool:
    first, second = map(int, match.group(3, 4) if match.re is _YEAR_FIRST else match.group(1, 3))
    return bool(select_day(max(first, second))(_LEAP_YEAR, min(first, second)))


def detect_date_orders(texts: Iterable[str]) -> set[bool]:
    """For each unambiguous date in `texts` (25/03, 03/25), return whether the day is first."""
    orders, previous_text = set(), ""
    for text in texts:
        for match in filter(_is_valid_date, _YEAR_LAST.finditer(text)):
            context = previous_text[-_CONTEXT_CHARS:] + get_left_context(text, match.start())
            is_expiry = not match[4] and _EXPIRY_CUE.search(context)  # 03/27 is a month and a year
            if max(int(match[1]), int(match[3])) > 12 and not is_expiry:
                orders.add(int(match[1]) > 12)
        previous_text = text
    return orders


def is_bare_day(text: str) -> bool:
    """Return whether `text` is a day without its month: "the twentieth", 二十号."""
    return bool(_BARE_DAY.fullmatch(text))


def find_named_months(text: str, years: dict[int, int], today: date) -> list[NamedMonth]:
    """Return the months that `text` names. `years` is the result of `map_years`."""
    return [month for month, _ in _iter_named_months(text, 0, len(text), years, today)]


def map_years(mentions: Iterable[Mention]) -> dict[int, int]:
    """Map each offset of a resolved date to its year."""
    return {
        offset: int(mention.value[:4])
        for mention in mentions
        if mention.kind == "date" and mention.value
        for offset in range(mention.start, mention.end)
    }


def _iter_named_months(
    text: str, start: int, end: int, years: dict[int, int], today: date
) -> Iterator[tuple[NamedMonth, int]]:
    """Yield each month that is named in `text[start:end]`, with the end of its name."""
    for match in _MONTH_NAME.finditer(text, start, end):
        year = years.get(match.start())
        if match["en"]:
            month = dates_en.parse_month(match["en"])
        elif match["month"]:
            month = dates_zh.parse_number(match["month"])
        else:
            day = today + relativedelta(months=bool(match["next"]) - bool(match["last"]))
            year, month = day.year, day.month
        if abs((year or today.year) - today.year) <= _MAX_MONTH_DISTANCE_YEARS:
            yield NamedMonth(year, month), match.end()


@dataclass(frozen=True)
class DateFinder:
    """Finds the dates in what other parsers left of the normalised `text`."""

    text: str
    now: datetime | None
    previous_text: str
    hints: ReadingHints

    def find_written_dates(self, remainder: str) -> list[Mention]:
        """Return valid dates such as 2026-03-17 and 3/17, before they can match as identifiers."""
        rules = ((_YEAR_FIRST, _resolve_year_first), (_YEAR_LAST, _resolve_year_last))
        return [
            self._resolve_match(rule, match, {})
            for rule in rules
            for match in filter(_is_valid_date, rule[0].finditer(remainder))
        ]

    def find_worded_dates(self, remainder: str) -> list[Mention]:
        """Return the dates that have words in them. An unresolvable one has the value None."""
        rules = [
            rule
            for grammar in (dates_zh, dates_en)
            if grammar.PREFILTER.search(remainder)
            for rule in grammar.RULES
        ]
        dates: list[Mention] = []
        years: dict[int, int] = {}
        for rule in rules:
            matches = rule[0].finditer(remainder)
            if mentions := [self._resolve_match(rule, match, years) for match in matches]:
                dates += mentions
                years |= map_years(mentions)
                remainder = mask_mentions(remainder, mentions)
        return dates

    def _resolve_match(
        self, rule: DateRule, match: re.Match[str], years: dict[int, int]
    ) -> Mention:
        start, end = match.span()
        if self._may_be_lunar(match):
            return Mention("date", None, start, end, approximate=True)
        tense = detect_tense(self.text, start, end, self.previous_text)
        results = []
        for today in (self.now.date(),) if self.now else _PROBE_DATES:
            list_months = partial(
                self._list_named_months, start, end, years, today, tense.is_certain
            )
            find_period = partial(find_named_period, self.text, start, self.previous_text, today)
            context = DateContext(today, tense, self.hints.is_day_first, list_months, find_period)
            results.append(rule[1](match, context))
        days = results[0] if results[0] == results[-1] else []
        return settle_readings(build_date_mention(days, start, end), self.hints)

    def _may_be_lunar(self, match: re.Match[str]) -> bool:
        """Detect a date in words or digits near a mention of the lunar calendar."""
        groups = match.groupdict()
        if "lunar" in groups or not (groups.get("day") or match.re in (_YEAR_FIRST, _YEAR_LAST)):
            return False
        left_context = get_left_context(self.text, match.start())
        context = (
            self.previous_text
            + left_context
            + self.text[match.end() : match.end() + _FOLLOWING_CHARS]
        )
        return bool(_LUNAR_CUE.search(context)) and not _SOLAR_PREFIX.search(left_context)

    def _list_named_months(
        self, start: int, end: int, years: dict[int, int], today: date, has_certain_tense: bool
    ) -> Iterator[tuple[NamedMonth, bool]]:
        """A date continues a recent month unless a verb of its own comes between them."""
        following = SENTENCE_BREAK.split(self.text[end : end + _FOLLOWING_CHARS])[0]
        for month, _ in _iter_named_months(self.text, end, end + len(following), years, today):
            yield month, False  # "the 20th or 21st of April"
        window_start = max(0, start - _CONTEXT_CHARS)
        own_months = _iter_named_months(self.text, window_start, start, years, today)
        for month, name_end in reversed(list(own_months)):
            yield month, not has_strong_cue(self.text[name_end:start])
        has_own_verb = has_strong_cue(self.text[window_start:start])
        max_distance = 0 if has_own_verb else 1 if has_certain_tense else 2
        for month in reversed(self.hints.named_months):
            yield month, month.turn_distance <= max_distance
