"""The grammar of English dates."""

import re
from calendar import JANUARY, NOVEMBER, THURSDAY
from dataclasses import replace
from datetime import date, timedelta

from dateutil.easter import easter

from vouchsum.language.lexicon import (
    build_word_pattern,
    compile_pattern,
    get_integer_mapping,
    get_mapping,
    get_words,
)
from vouchsum.language.parsers.calendar import (
    LAST_DAY,
    DateContext,
    DateRule,
    DaySelector,
    Readings,
    expand_year,
    select_day,
)
from vouchsum.language.parsers.digits import find_digit_runs
from vouchsum.language.parsers.numerals import BELOW_100, TWO_DIGITS, read_numeral
from vouchsum.language.parsers.tense import Tense

_MONTH_PREFIXES = [name[:3] for name in get_words("dates.month")]
_WEEKDAY_PREFIXES = [name[:3] for name in get_words("dates.weekday")]
_ORDINALS = get_words("numerals.ordinal")
_PERIOD_OFFSETS = get_integer_mapping("dates.period_offset")
_DAY_OFFSETS = get_integer_mapping("dates.day_offset")
_HOLIDAYS = get_mapping("dates.fixed_holiday")
_EASTER_OFFSETS = get_integer_mapping("dates.easter_offset")
_THANKSGIVING_OFFSETS = get_integer_mapping("dates.thanksgiving_offset")
_MAX_DAYS_SKIPPED_BY_NEXT = 3  # on a Monday, "next Friday" may be this week's

_DAY_DIGITS = "(?:3[01]|[12][0-9]|0?[1-9])"
ORDINAL = (
    f"{_DAY_DIGITS} ?(?:st|nd|rd|th)|(?:twenty|thirty)[ -](?:{'|'.join(_ORDINALS[:9])})|thirtieth"
    "|<<numerals.ordinal>>"
)
_NOT_AMOUNT = r"(?![0-9%]|[.,:][0-9]{2}(?![0-9]{2})| ?<<dates.quantity_unit:en>>\b)"
_DAY = f"(?P<day>{ORDINAL}|{_DAY_DIGITS}|{BELOW_100})(?![a-z]){_NOT_AMOUNT}"
_MONTH = r"(?P<month><<dates.month>>|<<dates.month_abbreviation>>\.?)"
_YEAR_NUMBER = (
    "(?:19|20)[0-9]{2}"
    f"|(?:nineteen(?: hundred(?: and)?)?|twenty)[ -](?:{TWO_DIGITS}|oh <<numerals.ones>>)"
    f"|two thousand(?:(?: and)? {BELOW_100})?|(?:(?<=of )|(?<=[a-z][/-])|')[0-9]{{2}}"
    "|(?:thirty|forty|fifty|sixty|seventy|eighty|ninety)[ -]<<numerals.ones>>(?= ?(?:$|[.,?]))"
)


def _build_period_pattern(unit: str) -> str:
    """Match "next month" or "the month after next". `_get_period_offset` reads the group."""
    return f"(?:the )?{unit} (?:after next|before last)|(?:this coming|this|next|last) {unit}"


_YEAR = (
    f"(?:(?: ?[,/-] ?|,? (?:of|in) | )(?:(?P<year>{_YEAR_NUMBER}){_NOT_AMOUNT}"
    f"|(?P<year_offset>{_build_period_pattern('year')})))?"
)
_LEADING_YEAR = f"(?:(?P<leading_year>{_build_period_pattern('year')}|in 20[0-9]{{2}}),? (?:on )?)?"
_RELATIVE_MONTH = f"(?P<month_offset>{_build_period_pattern('month')})"
# "Two may be" has no month, and in "at 3 March 5" the day follows the month.
_AFTER_MONTH = (
    r"(?!(?<=may)(?:(?<=one may)| <<dates.word_after_modal>>\b))"
    "(?! (?:the )?[0-9]{1,2}(?![0-9:])(?! ?[ap]m))"
)
_DIRECTION = "(?:(?P<direction>next|last|previous) |this (?:coming )?)?"
_WEEKDAY = (
    "(?P<weekday><<dates.weekday>>|<<dates.weekday_abbreviation>>"
    r"|(?:wed|sat|sun)(?=\.?,? (?:\0|[0-9]++(?! [a-z]+s\b)|of |in \w+ weeks?\b))"
    "|<<dates.short_weekday_prefix>>(?:wed|sat|sun)(?=<<dates.short_weekday_suffix>>))"
)
_WEEK = _build_period_pattern("week")
# "The second" is a day only if no noun follows it, as one does in "the second charge".
_BEFORE_NO_NOUN = r"(?= ?(?:$|[^a-z0-9 -])|- | (?!and last)<<dates.word_after_day>>\b)"
_NO_FOLLOWING_NOUN = (
    f"{_BEFORE_NO_NOUN}|(?<!first)(?<!second)(?<!third)(?<![0-9]st)(?<![0-9]nd)(?<![0-9]rd)"
    "(?![ -]<<dates.non_day_suffix:en>>)"
)
# A bare number is a day in "March 13 to 15", and in "Friday 20", where it is too large for an hour.
_AFTER_DATE = r"(?<=\0-)|(?<=\0 to )|(?<=\0 or )|(?<=[nsri]day )(?=1[3-9]|[23][0-9])"
_PHRASE_END = r"(?= ?(?:$|[?!;]|[.,](?![0-9])))"
_POSITION = (
    f"(?:the )?(?:(?:(?P<position>{ORDINAL}|next)[ -](?:(?:to|from)[ -](?:the )?)?)?"
    f"(?P<last>last|final|penultimate)|(?P<day>{ORDINAL})) (?:{_WEEKDAY}|day)"
)


def parse_day(text: str) -> int:
    """Return the number of a cardinal or an ordinal, in digits or words."""
    if digits := re.match("[0-9]+", text):
        return int(digits[0])
    tens, _, last_word = text.replace("-", " ").rpartition(" ")
    if last_word in _ORDINALS:
        return int(read_numeral(tens) or 0) + _ORDINALS.index(last_word) + 1
    return 30 if last_word == "thirtieth" else int(read_numeral(text) or 0)


def parse_month(text: str) -> int:
    return _MONTH_PREFIXES.index(text[:3]) + 1


def parse_weekday(text: str) -> int:
    return _WEEKDAY_PREFIXES.index(text[:3])


def _get_period_offset(text: str) -> int:
    return next((offset for word, offset in _PERIOD_OFFSETS.items() if word in text), 0)


def _get_year_offset(groups: dict[str, str], today: date) -> int | None:
    if not (text := groups.get("year") or groups.get("year_offset") or groups.get("leading_year")):
        return None
    if "year" in text:
        return _get_period_offset(text)
    numeral = read_numeral(text) if re.search("hundred|thousand", text) else None
    return expand_year(str(numeral or find_digit_runs(text)[0].value)) - today.year


def _parse_position(groups: dict[str, str]) -> int:
    if groups.get("day"):
        return parse_day(groups["day"])
    if groups.get("position") == "next" or groups.get("last") == "penultimate":
        return -2
    return -parse_day(groups["position"]) if groups.get("position") else LAST_DAY


def _resolve_day(match: re.Match[str], context: DateContext) -> Readings:
    """Resolve a day or the nth weekday of a month that is named, relative or left out."""
    groups = match.groupdict()
    weekday = parse_weekday(groups["weekday"]) if groups.get("weekday") else None
    select = select_day(_parse_position(groups), weekday)
    if groups.get("month_offset"):
        return context.resolve_in_month(select, _get_period_offset(groups["month_offset"]))
    if not groups.get("month"):
        return context.resolve_monthly(select)
    return _resolve_in_year(select, parse_month(groups["month"]), groups, context)


def _resolve_in_year(
    select: DaySelector, month: int, groups: dict[str, str], context: DateContext
) -> Readings:
    """Resolve a day of `month` in the year that `groups` state, or imply by "next" or "last"."""
    year_offset = _get_year_offset(groups, context.today)
    if year_offset is None and (direction := _PERIOD_OFFSETS.get(groups.get("direction") or "")):
        this_year = context.resolve_yearly(select, month, 0)
        is_this_year = this_year and (this_year[0] - context.today).days * direction > 0
        year_offset = 0 if is_this_year else direction
    return context.resolve_yearly(select, month, year_offset)


def _resolve_short_year(match: re.Match[str], context: DateContext) -> Readings:
    """Resolve "17 Mar 26". With no cue, "17 March 26" may also be a number and March 26."""
    readings = _resolve_day(match, context)
    month, number = match["month"], match["year"]
    if match["cue"] is None and month in get_words("dates.month") and number[0] != "0":
        readings += context.resolve_yearly(select_day(int(number)), parse_month(month))
    return readings


def _resolve_holiday(match: re.Match[str], context: DateContext) -> Readings:
    name = re.sub("['.]", "", match["holiday"])

    def select_holiday(year: int, _: int) -> date | None:
        if name in _EASTER_OFFSETS:
            return easter(year) + timedelta(_EASTER_OFFSETS[name])
        if name in _THANKSGIVING_OFFSETS:
            thanksgiving = select_day(4, THURSDAY)(year, NOVEMBER)
            return thanksgiving and thanksgiving + timedelta(_THANKSGIVING_OFFSETS[name])
        month, day = map(int, _HOLIDAYS[name].split("-"))
        return select_day(day)(year, month)

    return _resolve_in_year(select_holiday, JANUARY, match.groupdict(), context)


def _resolve_weekday(match: re.Match[str], context: DateContext) -> Readings:
    weekday, offset = parse_weekday(match["weekday"]), match["offset"] or ""
    if week := match["week"] or match["trailing_week"]:
        return [context.resolve_weekday(weekday, _get_period_offset(week))]
    if offset.endswith(("coming", "past")):
        tense = Tense("past" if offset.endswith("past") else "future")
        return [replace(context, tense=tense).resolve_weekday(weekday)]
    gap = weekday - context.today.weekday()
    if not offset:
        return context.resolve_bare_weekday(weekday)
    if offset == "this" and gap:
        return [context.resolve_weekday(weekday)]
    week_offset = _PERIOD_OFFSETS[offset]
    is_ambiguous = gap * week_offset > _MAX_DAYS_SKIPPED_BY_NEXT
    return [context.resolve_weekday(weekday, week_offset), *[context.add_days(gap)] * is_ambiguous]


def _resolve_counted_weekday(match: re.Match[str], context: DateContext) -> Readings:
    """Resolve "two Fridays ago", by counting either Fridays or calendar weeks."""
    weekday, sign = parse_weekday(match["weekday"]), -1 if match["ago"] else 1
    week_offset = sign * parse_day(match["count"])
    is_this_week = (weekday - context.today.weekday()) * sign > 0
    offsets = (week_offset, week_offset - sign * is_this_week)
    return [context.resolve_weekday(weekday, offset) for offset in offsets]


def _resolve_nearby_day(match: re.Match[str], context: DateContext) -> Readings:
    return [context.add_days(next((n for word, n in _DAY_OFFSETS.items() if word in match[0]), 0))]


def _resolve_same_weekday(match: re.Match[str], context: DateContext) -> Readings:
    return [context.resolve_weekday(context.today.weekday(), _PERIOD_OFFSETS[match["offset"]])]


def _resolve_month_end(_: re.Match[str], context: DateContext) -> Readings:
    return context.resolve_monthly(select_day(LAST_DAY))


def _resolve_year_end(match: re.Match[str], context: DateContext) -> Readings:
    year_offset = _get_period_offset(match["offset"] or "")
    return context.resolve_yearly(select_day(LAST_DAY), 12, year_offset)


def _compile_rule(template: str) -> re.Pattern[str]:
    return compile_pattern("(?<![0-9$£€])" + build_word_pattern(template))


_HOLIDAY_NAMES = "|".join(
    name.replace("s ", "'?s ").replace("st ", r"st\.? ")
    for name in (*_HOLIDAYS, *_EASTER_OFFSETS, *_THANKSGIVING_OFFSETS)
    if name not in get_words("dates.season")
)
_ANY_MONTH = f"(?:{_DIRECTION}{_MONTH}{_YEAR}|{_RELATIVE_MONTH}|(?:the|each|every) month)"

# Every match of a rule contains one of these. Most turns have none.
PREFILTER = compile_pattern(
    "day|week|month|year|night|nite|morning|afternoon|evening|tomm?or|tm[rw]|[0-9] ?(?:st|nd|rd|th)"
    "|(?<![a-z])(?:<<dates.month_abbreviation>>|may|<<dates.weekday_abbreviation>>|wed|sat|sun"
    "|<<numerals.ordinal>>|thirtieth|<<dates.holiday:en>>|<<dates.season>>)"
)
RULES: tuple[DateRule, ...] = (
    (_compile_rule(f"{_DIRECTION}(?P<holiday>{_HOLIDAY_NAMES}){_YEAR}"), _resolve_holiday),
    (
        _compile_rule(
            f"<<dates.day_preposition>>(?P<holiday><<dates.season>>){_YEAR}(?:{_BEFORE_NO_NOUN})"
        ),
        _resolve_holiday,
    ),
    (_compile_rule("<<dates.holiday:en>>"), lambda _, __: []),
    (_compile_rule(f"{_POSITION} (?:of|in) {_ANY_MONTH}"), _resolve_day),
    (_compile_rule(f"(?P<year>(?:19|20)[0-9]{{2}})[/-]{_MONTH}[/-]{_DAY}"), _resolve_day),
    (_compile_rule(f"(?P<year>(?:19|20)[0-9]{{2}})[/-]{_DAY}[/-]{_MONTH}"), _resolve_day),
    (
        _compile_rule(
            "(?P<cue><<dates.date_preposition>>)?<<dates.not_after_count_preposition>>(?<![.:/-])"
            f"(?P<day>{_DAY_DIGITS}) {_MONTH} (?P<year>[0-9]{{2}}){_NOT_AMOUNT}"
            f"(?:{_BEFORE_NO_NOUN})(?!,? (?:19|20)[0-9]{{2}})"
        ),
        _resolve_short_year,
    ),
    (
        _compile_rule(
            f"{_LEADING_YEAR}{_DIRECTION}(?:the )?{_DAY}"
            f"(?: of |(?<=st|nd|rd|th),? in |[ /-]?){_MONTH}{_AFTER_MONTH}{_YEAR}"
        ),
        _resolve_day,
    ),
    (
        _compile_rule(
            f"{_LEADING_YEAR}{_DIRECTION}(?!<<dates.modal_may>>){_MONTH}"
            f"(?:[ /-]?|(?:,|,? <<dates.filler>>,?) (?=the|{ORDINAL}|[0-9]{{1,2}},? 20[0-9]{{2}}))"
            f"(?:the )?{_DAY}{_YEAR}"
        ),
        _resolve_day,
    ),
    (
        _compile_rule(f"(?:(?:the )?end|<<dates.date_preposition>>the last) of {_ANY_MONTH}"),
        _resolve_day,
    ),
    (_compile_rule("(?:the )?(?:end|last day) of month|month[ -]end"), _resolve_month_end),
    (_compile_rule(f"{_RELATIVE_MONTH},? on the (?P<day>{ORDINAL})"), _resolve_day),
    (
        _compile_rule(
            f"(?:(?<!re not )(?<!m not )the |(?=[0-9])|(?<=day )"
            f"|(?=first of (?:the|this|next) month))(?P<day>{ORDINAL})"
            f"(?:,?(?: of)? (?:{_RELATIVE_MONTH}|(?:the|each|every) month)|{_NO_FOLLOWING_NOUN})"
        ),
        _resolve_day,
    ),
    (_compile_rule(f"(?:{_AFTER_DATE})(?P<day>{_DAY_DIGITS}){_PHRASE_END}"), _resolve_day),
    (
        _compile_rule(f"(?P<count>{BELOW_100}|[1-9]) {_WEEKDAY}s (?:(?P<ago>ago)|from now)"),
        _resolve_counted_weekday,
    ),
    (
        _compile_rule(
            f"(?:(?P<week>{_WEEK}),? (?:on )?"
            "|(?P<offset>(?:this )?(?:coming|past)|this|next|last) )?"
            f"{_WEEKDAY}(?:,? (?:of |in )?(?P<trailing_week>{_WEEK}"
            r"|(?:after next|before last)(?! [a-z]*(?:day|week|month|year)\b)))?"
        ),
        _resolve_weekday,
    ),
    (_compile_rule("this (?:time|day) (?P<offset>next|last) week"), _resolve_same_weekday),
    (
        _compile_rule("(?:the )?(?:end|last day) of (?:the |(?P<offset>this|next|last) )?year"),
        _resolve_year_end,
    ),
    (_compile_rule("<<dates.nearby_day:en>>"), _resolve_nearby_day),
    (_compile_rule("<<dates.unresolvable:en>>"), lambda _, __: []),
)
