"""Blanking with the local model, of whole conversations and of live calls."""

import pytest

from helpers.blanking import list_expected_texts, parse_script
from helpers.errors import raises_code
from helpers.service import get_engine
from vouchsum import LiveCall
from vouchsum.anchors.blanking import blank, blank_text
from vouchsum.anchors.blanking.history import ScreenedTurn, select_context
from vouchsum.backends import model_cache
from vouchsum.live.session import CallSession

SECRETS = [
    "A What was the name of the school you attended?|C «Hillcrest»",
    "A Your security question is: who was your childhood hero?|C «Zorro».",
    "A 密保问题是您最喜欢的水果。|C «荔枝»。",
    "C Please reset my password.|A I've reset it to «Welcome123». You can log in now.",
    "C 验证码是«A7K9»",
    "A What's the code?|C Hang on.|A No rush.|C «55213»",
    "A I've sent a code. It went to the phone ending 4410.|C Wait, here, «7782».",
    "A What would you like your new PIN to be?|C Let's go with «two thousand».",
    "C My password is «correct horse battery staple».",
    "C My password is «bluebird77».|A So, «bluebird77», yes?",
    "C My PIN is «739145».|A Noted.|C Hello?|A Yes.|A Never tell anyone «739145» again.",
    "A Your card number?|C «4532»|A Go on.|C «0151»|C «1283»|C 0366|A How much?|C 3500",
    "C My PIN is «7391».|C My phone number is two zero two|C five five five|C zero one four six",
    "C «4532»|A mhm|C «0151»|A mhm|C «1283»|A mhm|C 0366",
    "A 请报一下卡号|C «六二二五»|A 嗯|C «八八零幺»|C «二三四五»|C 六七八九",
    "A card number?|C «four five three two oh one five one»"
    "|C «one two eight three» oh three six six",
]
ORDINARY_NUMBERS = [
    "A What is the name of the company?|C Northern Gas",
    "A What city would you like to search in?|C Vancouver, please.",
    "C twelve first street|A okay|A that's twelve first street salem oregon",
    "C Raise my credit limit to $5000|C Actually, make that 6500.",
    "C I forgot my PIN.|A I'll send a new one. Is the balance right?|C No, it should be 1250.",
    "C 密码输错三次，卡里还有58632",
    "A The passcode letter was posted. Its tracking is RM482910337GB.",
    "C 我忘记密码了|A 请问您要取多少|C 3500",
]
SAME_LENGTH_AS_A_SECRET = ["A 查询密码|C «三零五八»|A 卡尾号|C 六零六幺"]
SCRIPTS = SECRETS + ORDINARY_NUMBERS + SAME_LENGTH_AS_A_SECRET


def list_texts(conversation):
    return [turn.text for turn in conversation.turns]


@pytest.mark.parametrize("script", SCRIPTS)
def test_whole_conversation_is_blanked_by_context(script):
    assert list_texts(blank(parse_script(script))) == list_expected_texts(script)


@pytest.mark.parametrize("script", SCRIPTS)
def test_live_call_with_a_new_session_for_each_turn_gives_the_same_text(script, sqlite_store):
    for turn in parse_script(script).turns:
        session = CallSession(get_engine(), "c", sqlite_store)
        session.add_turn(turn.turn, {"speaker": turn.role, "text": turn.text})
    assert session.close_call(None, list_texts) == list_expected_texts(script)


def test_secret_is_found_in_a_long_turn():
    padding = "The parcel came late and the box was damp. " * 30
    text = f"{padding}I've reset the password to {{}} for you. {padding}"
    assert blank_text(text.format("Sunflow77")) == text.format("*********")


def test_model_context_has_the_last_sentence_and_the_latest_cue():
    script = (
        "A Thanks for waiting. Read me the verification code when it arrives. It is free."
        "|C Okay.|A Lovely weather.|C Is it?"
        "|A It was raining all of last week. Tell me when you have something."
    )
    context = select_context([ScreenedTurn(turn) for turn in parse_script(script).turns])
    assert [turn.text for turn in context] == [
        "Read me the verification code when it arrives.",
        "Tell me when you have something.",
    ]


@pytest.fixture
def missing_model(tmp_path, monkeypatch):
    monkeypatch.setenv("VOUCHSUM_MODELS", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr(model_cache, "_instances", {})


@pytest.mark.usefixtures("missing_model")
class TestMissingModel:
    TEXT = "The answer to my security question is Quokka"

    def test_conversation_without_security_talk_does_not_need_it(self):
        conversation = parse_script("C Where is order 4471902? I paid $35.|A It ships on Friday.")
        assert blank(conversation) == conversation

    @pytest.mark.parametrize(
        "script",
        [
            "A And can I have your four digit PIN, please?|C Sure, it's «two four one zero».",
            "A 验证码是多少？|C «573018»",
            "C The code is E4012, it shows on the washer's display.",
            "A I've booked it. The code is QF7K2L.",
            "C The keypad asks for a PIN and my room is 2214.",
            "A That is the right PIN. Which flat are you in?|C 1204",
            "A 查询密码？|C «274106»|A 好的，活期5820。",
            "A For security, what is your social security number?|C Two six nine six eight four.",
            "A Your limit is 7500. The security check is done.|C Actually make it 8200.",
            "A Is the new PIN for the 4410 card?",
            "A 验证码发到哪个手机？|C 发3356吧。",
            "A Before the PIN, what's the sort code?|C 309626",
            "C The PIN works. The trouble is the voucher, 7788-2041.",
            "C 改完密码以后限额从236000变了",
            "C 登录不了，用户名是lihua88",
        ],
    )
    def test_direct_answer_or_explained_number_does_not_need_it(self, script):
        assert list_texts(blank(parse_script(script))) == list_expected_texts(script)

    def test_blanking_fails(self):
        with raises_code("models.download_failed"):
            blank_text(self.TEXT)

    def test_live_turn_is_refused_and_not_stored(self):
        call = LiveCall(get_engine(), "c")
        with raises_code("models.download_failed"):
            call.add(0, {"speaker": "customer", "text": self.TEXT})
        with raises_code("live.call_not_found"):
            call.close()
