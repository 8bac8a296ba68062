"""An expression is resolved with its modifiers, or not at all. `~` marks an inexact value."""

from helpers.mentions import format_values, parametrize_table


@parametrize_table("""
    I'll pay on the last Friday in April => 2026-04-24
    the fifth Friday of next month => None
    the first Monday of next month => 2026-04-06
    Thursday the week after next => 2026-03-26
    the day before April 3rd => 2026-04-02
    a week ago yesterday => 2026-03-02
    Friday 3/6 => 2026-03-06
    Friday, March 14 => None
    every Friday => ~None
    five business days after March 12 => None
    the first business day of April => ~None
    I ordered on March 1 and two days later it broke => 2026-03-01 None
    Friday after 3pm => 2026-03-13 15:00
    I will come on Good Friday => 2026-04-03
    I paid it last Good Friday => 2025-04-18
    I will come on Maundy Thursday => 2026-04-02
    I will pay on Christmas => 2026-12-25
    I bought it on Black Friday => 2025-11-28
    I spent it on Christmas presents => None
    I bought a Halloween costume =>
    I will pay on Labor Day => None
    I will pay a week tomorrow => 2026-03-18
    I will be away for a week tomorrow => P1W 2026-03-11
    it will be a week tomorrow since I ordered => P1W 2026-03-11
    I will add two weeks today => ~None
    Friday, two days from now => None
    Friday just gone => 2026-03-06
    It is 17 March 26 => None
    at 3 March 15 => 15:00 2026-03-15
    this sat in my account =>
    the money sat 3 days => P3D
    Sat in two weeks => 2026-03-28
    I will pay on the last day of the year => 2026-12-31
    I will pay on the last of March => 2026-03-31
    I may first check with my wife =>
    3月18号之后的第三天 => 2026-03-21
    下下下周三 => 2026-04-01
    大大后天 => 2026-03-14
    看一下周五有没有空 => 2026-03-13
    查下周五的票 => None
    签收三天后退款 => None
    I'll call you back on Friday => 2026-03-13
    I'll pay March 13-15 => 2026-03-13 2026-03-15
    I'll pay Friday 20 => 2026-03-20
    May I have the first and last name? =>
    April's last Friday => ~None
    I called last week and I'll pay Friday => 2026-03-13
    I opened it in 2019. I was charged on March 3rd => 2019 2026-03-03
    我下周三到周五在家 => 2026-03-18 2026-03-20
    我周三周四还 => 2026-03-11 2026-03-12
    我下周一二还 => ~None
    下周吧，周三 => None
    去年的事了，三月三号买的 => None
""")
def test_date_includes_modifiers(text, expected):
    assert format_values(text) == expected


@parametrize_table("""
    我打算农历三月十五还 => 2026-05-01
    2026年正月初一 => 2026-02-17
    2025年闰六月初一 => 2025-07-25
    2026年闰六月初一 => None
    今年中秋节 => 2026-09-25
    我三月十五还，是农历 => ~None
    我想买中秋月饼 =>
""")
def test_lunar_date_is_converted(text, expected):
    assert format_values(text) == expected


@parametrize_table("""
    今晚七点 => 2026-03-10 19:00
    上午九点到五点 => 09:00 17:00
    上午10 一点 => ~None
    六点多 => ~None
    今晚12点 => 2026-03-10 00:00
    tonight at one => 2026-03-10 01:00
    12:00-21:30 => 12:00 21:30
    we're open until six => 18:00
    9-11am => 09:00 11:00
    dinner at eight => 20:00
    at ten to six => 17:50
    ten to six pm => ~None
    half an hour before 3 pm => 14:30
    shortly after 3 pm => ~None
""")
def test_time_includes_modifiers(text, expected):
    assert format_values(text) == expected


@parametrize_table("""
    two fifty dollar fees => 2 50USD
    a two fifty dollar fee => 250USD
    seven thousand, uh, one hundred fifty one dollars => 7151USD
    six eighty-one dot five seven => 681.57
    €1.500.000 => 1500000EUR
    ₹1,50,000 => 150000INR
    $1.2m => 1200000USD
    less than $300 => ~300USD
    half of the $500 => ~500USD
    $20 to $30 => ~20USD
    raise it from $5,000 to $6,500 => 5000USD 6500USD
    please send over $200 => 200USD
    $2-3k => ~2000USD
    one or two thousand dollars => ~1000USD
    a dollar fifty => 1.50USD
    three quarters of a million dollars => 750000USD
    75 USD million => 75000000USD
    三到五万元 => ~30000CNY
    三、四千元 => ~3000CNY
    五百到三万 => 500 30000
    两块半 => 2.50CNY
    1w2 => 12000
    本金小于30万元 => ~300000CNY
    五百元以上 => ~500CNY
""")
def test_amount_includes_modifiers(text, expected):
    assert format_values(text) == expected
