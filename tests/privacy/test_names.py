import pytest

from vouchsum.anchors import extract_anchors
from vouchsum.intake import from_text
from vouchsum.language.entities import find_entities


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("hi my name is linda garcia i lost my card", "person", ["linda garcia"]),
        ("my name is will brown and i need help", "person", ["will brown"]),
        ("this is xiomara calling about the loan", "person", ["xiomara"]),
        ("thanks mrs okoro", "person", ["okoro"]),
        ("Send it to Mark, not Siobhan O'Neil.", "person", ["Mark", "Siobhan O'Neil"]),
        ("I will pay the bill in May, this is urgent", "person", []),
        ("i'm calling to mark it as lost", "person", []),
        ("免贵姓王", "person", ["王"]),
        ("张先生和罗小姐都在", "person", ["张先生", "罗小姐"]),
        ("转给李明五百块", "person", ["李明"]),
        ("我叫欧阳静想查账单", "person", ["欧阳静"]),
        ("那位先生的一张白金卡，周一高峰时刷的", "person", []),
        (
            "its four eighteen oak street springfield illinois six two seven oh one thanks",
            "address",
            ["four eighteen oak street springfield illinois six two seven oh one"],
        ),
        (
            "ten oak street that's in springfield and the zip is 62701 thanks",
            "address",
            ["ten oak street, springfield, 62701"],
        ),
        (
            "six mill road pine bluff new mexico eight seven five twelve thanks",
            "address",
            ["six mill road pine bluff new mexico eight seven five twelve"],
        ),
        (
            "to 6 mill road in pine bluff ohio one hundred twenty dollars",
            "address",
            ["6 mill road, pine bluff ohio"],
        ),
        (
            "Ship to 77 Elm St., Apt 4, Salem, MA 01970. Thanks",
            "address",
            ["77 Elm St., Apt 4, Salem, MA 01970"],
        ),
        ("I live at Lindenweg 12, Bonn and work nearby", "address", ["Lindenweg 12, Bonn"]),
        ("my postcode is LS8 4QD", "address", ["LS8 4QD"]),
        ("it is two days drive down the main road", "address", []),
        ("改成杭州市滨江区月明路88号6栋1203吧", "address", ["杭州市滨江区月明路88号6栋1203"]),
        ("我住在翠湖苑三栋二单元", "address", ["翠湖苑三栋二单元"]),
        ("坐地铁2号线，15号还款", "address", []),
        ("i work at acme freight now", "organisation", ["acme freight"]),
        ("This is Oakline Bank, not your bank", "organisation", ["Oakline Bank"]),
        ("我在青禾设计上班，用的手机银行", "organisation", ["青禾设计"]),
    ],
)
def test_find_entities(text, kind, expected):
    assert [mention.value for mention in find_entities(text) if mention.kind == kind] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Agent: your name please\nCustomer: uh tadeusz\nAgent: thanks tadeusz", ["tadeusz"] * 2),
        ("客服：怎么称呼您\n客户：隋远航\n客服：远航您好", ["隋远航", "远航"]),
    ],
)
def test_name_in_answer_is_found_in_later_turns(text, expected):
    assert [
        anchor.value for anchor in extract_anchors(from_text(text)) if anchor.kind == "person"
    ] == expected
