"""The rules of blanking. The scripts are in the format of `helpers.blanking`."""

import re
import runpy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.blanking import list_expected_texts, parse_script
from vouchsum.anchors.blanking import blank, blank_text
from vouchsum.anchors.blanking.detection import blank_turns
from vouchsum.anchors.blanking.known_secrets import KnownSecrets
from vouchsum.anchors.blanking.patterns import CODE, SECURITY_QUESTION
from vouchsum.core.conversation import Conversation, Turn
from vouchsum.intake import from_native
from vouchsum.language.normalization import normalize_text
from vouchsum.language.parsers.digits import find_digit_runs

CARDS = [
    "C My card is «4111 1111 1111» 1111, please block it",
    "C 卡号«622202100112345»6789帮我查下",
    "C 卡号是«６２２５ ８８０１ ２３４５» ６７８９",
    "C 我的卡«六二二五八八零幺二三四五»六七八九丢了",
    "C it's «five five oh five double one two two three three four four» nine eight seven six",
    "C «forty one eleven twenty two thirty three forty four fifty five» sixty six seventy",
    "C amex «3782-822463-1»0005",
    "C «4111 1111 1111» 1111« 12 28 737»",
    "A 请报一下卡号|C «六二二五»|A 嗯|C «八八零幺»|A «八八零幺»|C «二三四五»"
    "|A 好|C 六七八九|A 尾号六七八九对吧",
    "A 卡号多少|C «6222 0210»|A 嗯|C «0112 345»6|A 嗯|C 789",
    "A long number please|C «4532 0151»|A yep|C hang on, «1283» and the last four are 0366",
    "C «4532»|A go on|C «0151»|A yes|C «1283»|A yes|C 0366",
    "A card number?|C «4532 0151 12»|C sorry, the line dropped",
    "A card number?|C «4532»|C «0151»|C «1238» no sorry «1283»|C 0366",
    "C «6225 7688 1020 3391，0427»",
    "C «6225 7688 1020» 3391|A 安全码呢|C «882»",
    "C «4532 0151 1283» 0366|A so that is «4532 0151 1283» 0366",
]
CODES = [
    "C 我的密码是«123456»，卡尾号3726",
    "C 取款密碼是«八八六六二二»",
    "C 密码是«三个八三个六»",
    "C «482913»是刚收到的验证码",
    "C My PIN is «4821», 500 dollars is what I need",
    "C my pin number is um «twelve thirty four» i think",
    "C I changed the PIN to «9 0 4 4» yesterday",
    "C cvv «737», expiry 12/28",
    "A 背面的三位数报一下|C «七三七»",
    "A and the three digits on the back?|C that would be «737» thank you",
    "A 验证码发到尾号3308的手机了，麻烦念一下|C 手机还没收到|A 稍等"
    "|C 来了，«482913»|A «482913»，好的",
    "A 验证码报一下|C «四八二»|A 嗯|C «九幺三»",
    "A What's the code we texted you?|C «482 913»|A That didn't work|C Sorry, «482 918»",
    "A Your PIN please|C «48»|C «21»|A Thanks, you're verified. How much?|C 3500",
    "C 他让我念验证码，我就把«771204»告诉他了，然后被转走5000块",
    "A 门锁密码是«470921»|C 好|A 地址记下了吗|C «470921»，1206",
    "C 密码是«662288»|A 好的|C 我想问下利息|A 请讲|C 利息怎么算|A 按日计息"
    "|C 行|A 别再跟人说«662288»了",
]
PASSWORDS = [
    "C my password is «Tiger2024!» and it won't let me in",
    "C Password: «hunter2»",
    "C my password is «sunshine» but it doesn't work|A Did you type «Sunshine» with a capital?",
    "C the password is «capital b l u e seven seven» can you check",
    "C 登录密码是«Abc@8899»，登不上",
    "C I tried «Maple#88x» as my password",
    "A What is your password?|C Sure, it's «bluebird».",
    "A can i have the second and fifth letter of your password|C «r and k»",
    "A What is your mother's maiden name?|C It's «O'Connell».|A Thank you",
    "A Last four, and your mother's maiden name?|C «2753», «Kowalczyk»",
    "A Account ending, and your verbal password?|C «Six oh four two». «Bluebird».",
    "A 卡尾号多少，您母亲的姓名是？|C «二七五三»，«王秀兰»",
    "A Name of your first pet?|C Hang on|C «Biscuit»",
    "C My memorable word is «lighthouse».",
    "A 请回答密保问题，您母亲的姓名是？|C 叫«王秀兰»",
    "C 密保答案是«实验小学»，对吧",
]
NEAR_MISSES = [
    "A 密码验证通过，尾号8150，余额3500元",
    "A 请输入密码|C 好了|A 您的工单号是20260310001，3月15日前回电13812345678",
    "C 密码输错3次，卡里还有5000块",
    "C 密码是多少我忘了",
    "C 密码是6位数吗",
    "A 卡号多少|C 3726，不对，3762",
    "A 卡号后四位是多少|C 3726|A 要还多少|C 3500",
    "C 身份证号110105199003071234",
    "C 订单号2026031012345678",
    "C 电话13812345678 13912345678",
    "C IBAN DE89 3704 0044 0532 0130 00",
    "C my zip code is 60614 and the sort code is 20-45-77",
    "C I get error code 5003 when I pay",
    "C my password is not working",
    "C My password was reset on March 3, 2026 and I paid $450",
    "A I sent a code to the phone ending 3308|C Got it|A You're verified. Your ticket is CS-48213",
    "A Have you tried resetting your password?|C Twice already",
    "A Your PIN will arrive in 5 days. Which card?|C The one ending 4402",
    "C My IMEI is 356938035643809.",
    "A 订单号多少|C 6020260314000123",
    "C 我的贷款合同6020260314000123",
    "C The charges were 1250, 4300, 2210, 1875.",
    "C 03/15/2026 Shop $4211.10\n03/16/2026 Shop $12.10",
    "A Date of birth?|C five five sixty-two|A Last four of your social?|C one nine six eight",
    "C 3500|A or|C 4200|A or|C 5000|A or|C 3100",
    "C My PIN code is 560001, Bangalore, please deliver there.",
    "C I forgot my password. My employee number is 50318.",
    "A That is the right PIN. What is the meter number?|C 40718",
    "A What is your loyalty card number?|C 6031 8842",
    "A I sent the verification code to 415 555 0199.",
    "C 密码想不起来了，我学号20190318",
]


def apply_rules(turns):
    """Return the texts as the rules alone blank them, with every suspicion upheld."""
    known = KnownSecrets()
    for _ in range(2):  # the second pass blanks earlier mentions
        turns = blank_turns(turns, known, uses_model=False)
    return [turn.text for turn in turns]


@pytest.mark.parametrize("script", CARDS + CODES + PASSWORDS + NEAR_MISSES)
def test_rules_mask_exactly_the_secrets(script):
    assert apply_rules(parse_script(script).turns) == list_expected_texts(script)


@pytest.fixture(scope="module")
def blanked_native():
    return blank(
        from_native(
            {
                "turns": [
                    {"speaker": "customer", "text": "I typed 771204 and nothing happened"},
                    {"speaker": "note", "text": "OTP 771204 was issued"},
                ],
                "metadata": {
                    "card": 4111111111111111,
                    "ivr": {"cardPin": "4821", "tries": 2},
                    "order_id": "4026031012345678",
                    "密码": "hunter2",
                },
                "claims": [{"text": "The customer typed 771204."}],
            }
        )
    )


def test_secret_in_note_is_blanked(blanked_native):
    assert blanked_native.notes[0].text == "OTP ****** was issued"


def test_secret_from_note_is_blanked_in_turn(blanked_native):
    assert blanked_native.turns[0].text == "I typed ****** and nothing happened"


def test_secret_from_note_is_blanked_in_claim(blanked_native):
    assert blanked_native.labels["claims"] == [{"text": "The customer typed ******."}]


def test_secrets_in_metadata_are_blanked(blanked_native):
    assert blanked_native.metadata == {
        "card": "************1111",
        "ivr": {"cardPin": "****", "tries": 2},
        "order_id": "4026031012345678",
        "密码": "*******",
    }


@pytest.mark.parametrize(("live", "expected"), [(True, "****"), (False, "1821")])
def test_digits_after_a_missing_turn_are_blanked_in_a_live_call(live, expected):
    turns = (Turn(0, "C", "customer", "hi"), Turn(2, "C", "customer", "1821"))
    assert blank(Conversation("c", "en", turns), live=live).turns[1].text == expected


FRAGMENTS = [
    "密码",
    "是",
    "PIN ",
    "card number ",
    "4111",
    "六二二五",
    " ",
    "，",
    "*",
    "one ",
    "尾号",
]
FRAGMENTS += ["password is ", "maiden name?", "Ab12cd", "$", "元", "İ", "\n", "double "]


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.lists(st.lists(st.sampled_from(FRAGMENTS), max_size=8).map("".join), max_size=5))
def test_blank_is_idempotent_masking(texts):
    turns = tuple(Turn(n, "ab"[n % 2], "unknown", text) for n, text in enumerate(texts))
    blanked = blank(Conversation("c", "en", turns))
    assert blank(blanked) == blanked
    for before, after in zip(texts, blanked.turns, strict=True):
        assert all(new in (old, "*") for old, new in zip(before, after.text, strict=True))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.from_regex(r"[45][0-9]{15}|62[0-9]{17}", fullmatch=True),
    st.sampled_from(["", " ", "-"]),
    st.sampled_from(["用{}付的", "I paid with {} today"]),
)
def test_card_keeps_only_last_four_digits(number, gap, sentence):
    written = gap.join(re.findall(".{1,4}", number))
    assert re.sub(r"\D", "", blank_text(sentence.format(written))) == number[-4:]


SPOKEN_SCRIPTS = (
    (Path(__file__).parent / "spoken_secrets.txt").read_text(encoding="utf-8").splitlines()
)


@pytest.mark.parametrize("script", SPOKEN_SCRIPTS, ids=range(1, len(SPOKEN_SCRIPTS) + 1))
def test_spoken_secret_is_fully_blanked(script):
    """Text between two parts of a secret may be blanked too."""
    texts = apply_rules(parse_script(script).turns)
    for text, expected_text in zip(texts, list_expected_texts(script), strict=True):
        pairs = zip(text, expected_text, strict=True)
        assert not any(actual.isalnum() for actual, expected in pairs if expected == "*")
        assert "«" in script or text == expected_text


def list_digit_strings(text):
    return {run.value for run in find_digit_runs(text)}


def test_labelled_numbers_in_training_corpus_are_not_blanked():
    corpus = runpy.run_path(str(Path(__file__).parents[2] / "training/corpus.py"))
    fields = ("amount", "card_last4", "callback_number", "ticket_id", "payment_date")
    checked_count = 0
    for dialogue in corpus["load_corpus"]()[::4]:
        labels = [label for name in fields for label in dialogue.scenario_values.get(name, ())]
        if not any(value.isdecimal() for value, _ in labels):
            continue
        checked_count += 1
        turns = [{"speaker": speaker, "text": text} for speaker, text in dialogue.turns]
        original = from_native({"turns": turns})
        for old, new in zip(original.turns, apply_rules(original.turns), strict=True):
            if old.text == new:
                continue
            # Next to a cue for a secret, a labelled number is ambiguous.
            context = normalize_text(f"{dialogue.turns[old.turn - 1][1]} {old.text}")
            if not (CODE.search(context) or SECURITY_QUESTION.search(context)):
                values = {value for value, label_turns in labels if old.turn in label_turns}
                removed = list_digit_strings(old.text) - list_digit_strings(new)
                assert values.isdisjoint(removed), dialogue.id
    assert checked_count > 25


@pytest.mark.parametrize("text", ["3097，13258806614", "13258806614，3097"])
def test_card_ending_next_to_mobile_number_is_not_blanked(text):
    assert blank_text(text) == text


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        pytest.param("4111111111111111_0310.txt", "************1111_0310.txt", id="file-name"),
        pytest.param("Card 4111 1111 1111 1111", "Card **** **** **** 1111", id="grouped"),
        pytest.param("4111111111111112.txt", "4111111111111112.txt", id="invalid-check-digit"),
        pytest.param("2026031009120001", "2026031009120001", id="timestamp"),
    ],
)
def test_card_number_is_masked_in_names(name, expected):
    turn = Turn(0, name, "customer", "Hello", channel=name, source=name)
    blanked = blank(Conversation(name, "en", (turn,), (turn,), error=name, has_explicit_id=False))
    assert (blanked.id, blanked.error) == (expected, expected)
    assert {(t.speaker, t.channel, t.source) for t in blanked.turns_and_notes} == {(expected,) * 3}


def test_card_number_is_masked_in_the_name_of_an_unreadable_file():
    conversation = Conversation(
        "4111111111111111", "en", (), error="4111111111111111: it is empty."
    )
    assert blank(conversation).id == "************1111"
