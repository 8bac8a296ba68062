"""Expressions are generated from a known value, which parsing must return."""

import random
from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest
from cn2an import an2cn
from dateutil.relativedelta import relativedelta

from helpers.mentions import format_values

CASE_COUNT = 60
SMALL_NUMBER_NAMES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
ONES = SMALL_NUMBER_NAMES.split()
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
POSITIONS = ["first", "second", "third", "fourth", "fifth"]
CHINESE_WEEKDAYS = "一二三四五六日"


def spell_integer(number):
    for scale, name in ((1000, "thousand"), (100, "hundred")):
        if number >= scale:
            rest = f" {spell_integer(number % scale)}" if number % scale else ""
            return f"{spell_integer(number // scale)} {name}{rest}"
    if number < 20:
        return ONES[number]
    return TENS[number // 10 - 2] + (f"-{ONES[number % 10]}" if number % 10 else "")


def generate_date(rng, today):
    """Return a later day, with its English and Chinese wordings."""
    day = today + timedelta(rng.randint(1, 300))
    return (
        day,
        rng.choice([f"{day:%B} {day.day}", f"{day.day} {day:%b}", f"{day:%B} the {day.day}th"]),
        rng.choice([f"{day.month}月{day.day}号", f"{an2cn(day.month)}月{an2cn(day.day)}日"]),
    )


def generate_nth_weekday(rng, today):
    day = (today + relativedelta(months=rng.randint(1, 9))).replace(day=rng.randint(1, 28))
    index, is_last = (day.day - 1) // 7, (day + timedelta(7)).month != day.month
    english = "last" if is_last else POSITIONS[index]
    chinese = "最后一" if is_last else f"第{an2cn(index + 1)}"
    week = rng.choice(["周", "星期", "礼拜"])
    return (
        day,
        f"the {english} {day:%A} {rng.choice(['in', 'of'])} {day:%B}",
        f"{an2cn(day.month)}月的{chinese}个{week}{CHINESE_WEEKDAYS[day.weekday()]}",
    )


def generate_day_from_month_end(rng, today):
    months, position = rng.randint(1, 9), rng.randint(2, 5)
    day = today + relativedelta(months=months + 1, day=1, days=-position)
    return (
        day,
        f"the {POSITIONS[position - 1]} to last day of {day:%B}",
        f"{day.month}月倒数第{an2cn(position)}天",
    )


def generate_offset(rng, today):
    day, english, chinese = rng.choice([generate_date, generate_nth_weekday])(rng, today)
    count, is_after = rng.randint(3, 9), rng.random() < 0.5
    unit, chinese_unit = rng.choice([("days", "天"), ("weeks", "个星期"), ("months", "个月")])
    return (
        day + relativedelta(**{unit: count if is_after else -count}),
        f"{spell_integer(count)} {unit} {'after' if is_after else 'before'} {english}",
        f"{chinese}{'之后' if is_after else '之前'}{an2cn(count)}{chinese_unit}",
    )


def generate_weekday_after_date(rng, today):
    base, english, chinese = generate_date(rng, today)
    day = base + timedelta(rng.randint(1, 7))
    return (
        day,
        f"the {day:%A} after {english}",
        f"{chinese}之后的那个周{CHINESE_WEEKDAYS[day.weekday()]}",
    )


def generate_weekday_in_later_week(rng, today):
    weeks, weekday = rng.randint(2, 4), rng.randint(0, 6)
    day = today + timedelta(7 * weeks + weekday - today.weekday())
    return (
        day,
        f"{day:%A} in {spell_integer(weeks)} weeks",
        f"{'下' * weeks}周{CHINESE_WEEKDAYS[weekday]}",
    )


DATE_GENERATORS = [
    generate_date,
    generate_nth_weekday,
    generate_day_from_month_end,
    generate_offset,
    generate_weekday_after_date,
    generate_weekday_in_later_week,
]


def iter_dates(generate):
    rng = random.Random(0)
    for _ in range(CASE_COUNT):
        today = date(2025, 1, 1) + timedelta(rng.randint(0, 1500))
        yield datetime(today.year, today.month, today.day, 10), *generate(rng, today)


@pytest.mark.parametrize("generate", DATE_GENERATORS)
def test_generated_date_resolves(generate):
    for now, day, english, chinese in iter_dates(generate):
        for text in (f"I will pay on {english}.", f"我打算{chinese}还款"):
            assert format_values(text, now) == day.isoformat(), (text, now)


@pytest.mark.parametrize("generate", DATE_GENERATORS)
def test_generated_date_with_vague_modifier_has_no_value(generate):
    rng = random.Random(1)
    for now, _, english, chinese in iter_dates(generate):
        prefix = rng.choice(["a few days after", "the week before", "around", "later than"])
        suffix = rng.choice(["左右", "之后", "前后", "的前几天", "那一周"])
        for text in (f"I will pay {prefix} {english}.", f"我打算{chinese}{suffix}还款"):
            assert format_values(text, now) == "~None", (text, now)


def test_generated_english_idiom_resolves():
    rng = random.Random(0)
    for now, *_ in iter_dates(generate_date):
        today, count = now.date(), rng.randint(1, 6)
        day, far_day = today + timedelta(count), today + timedelta(rng.randint(-900, 900))
        christmas = date(rng.randint(2020, 2035), 12, 25)
        for wording, expected in {
            f"on {day:%a}": day,
            f"a week on {day:%A}": day + timedelta(7),
            "a fortnight tomorrow": today + timedelta(15),
            "this time next week": today + timedelta(7),
            f"on {day:%A}, {count} days from now": day,
            f"{count} days hence": day,
            f"{far_day:%-d %b %y}": far_day,
            f"on {far_day:%-d %B %y}": far_day,
            f"on {far_day:%d.%m.%y}": far_day,
            f"on {far_day:%B, %-d %Y}": far_day,
            f"{count} weeks before Christmas {christmas.year}": christmas - timedelta(7 * count),
        }.items():
            if wording != f"{far_day:%-d} May {far_day:%y}":  # also a number and a day of May
                text = f"I will pay {wording}."
                assert format_values(text, now) == expected.isoformat(), (text, now)


def test_generated_time_resolves():
    rng = random.Random(0)
    for _ in range(CASE_COUNT):
        hour, minute, is_pm = rng.randint(1, 11), rng.randint(10, 59), rng.random() < 0.5
        suffix, prefix = ("pm", "下午") if is_pm else ("am", "上午")
        for text in (
            f"{hour}:{minute} {suffix}",
            f"{spell_integer(hour)} {spell_integer(minute)} {suffix}",
            f"{prefix}{an2cn(hour)}点{an2cn(minute)}分",
            f"{prefix}{an2cn(hour + 1)}点差{an2cn(60 - minute)}分" if hour < 11 else None,
        ):
            if text:
                assert format_values(text) == f"{hour + 12 * is_pm:02}:{minute}", text


def test_generated_amount_resolves():
    rng = random.Random(0)
    for _ in range(CASE_COUNT):
        units, cents = rng.randint(2, 99_999), rng.randint(1, 9) * 10 + rng.randint(1, 9)
        amount = Decimal(f"{units}.{cents}")
        for text, currency in (
            (f"{spell_integer(units)} dollars and {spell_integer(cents)} cents", "USD"),
            (f"{spell_integer(units)} dollars, uh, {spell_integer(cents)} cents", "USD"),
            (f"${amount:,}", "USD"),
            (f"{amount:,} €".translate(str.maketrans(",.", ".,")), "EUR"),
            (f"{an2cn(units)}块{an2cn(cents // 10)}毛{an2cn(cents % 10)}", "CNY"),
        ):
            assert format_values(text) == f"{amount}{currency}", text
