import io
import json
from datetime import datetime
from types import SimpleNamespace

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from vouchsum import VouchsumError, read
from vouchsum.i18n import translate
from vouchsum.intake import files, limits
from vouchsum.intake.options import ReadOptions
from vouchsum.intake.transcript import Message, Transcript

TABLE = """会话ID,发送时间,角色,消息内容,合同号
c1,2026-03-25 09:12,客户,我要还款,007
c1,2026-03-25 09:13,客服,好的,007
"""
LINE = '{"id": "%s", "turns": [{"speaker": "customer", "text": "我要还款"}]}\n'


@pytest.fixture
def write_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write_file(name, content, encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content.encode(encoding) if type(content) is str else content)
        return name

    return write_file


def list_results(conversations):
    return [
        (
            conversation.id,
            conversation.error or [(turn.role, turn.text) for turn in conversation.turns],
        )
        for conversation in conversations
    ]


def list_error_codes(path):
    return [
        transcript.error.code
        for transcript in files.read_file(path, ReadOptions())
        if transcript.error
    ]


EXCHANGE = [("customer", "我要还款"), ("agent", "好的")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.replace(",", "\t").replace("\n", "\r\n"),
        "sep=;\n" + TABLE.replace(",", ";"),
        "聊天记录,,,,\n\n" + TABLE + ",,,,\n",
        TABLE.replace("会话ID,发送时间,角色,消息内容", " Session ID , Time (CST),Sender,Message"),
    ],
)
def test_table_is_parsed_in_each_dialect(write_file, table, encoding):
    (conversation,) = read(write_file("a.csv", table, encoding))
    assert list_results([conversation]) == [("c1", EXCHANGE)]
    assert conversation.metadata == {"合同号": "007"}
    assert conversation.started_at == datetime(2026, 3, 25, 9, 12)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_json_lines_is_parsed_in_each_encoding(write_file, encoding):
    conversations = read(write_file("a.jsonl", LINE % "a" + "\r\n" + LINE % "b", encoding))
    assert list_results(conversations) == [("a", EXCHANGE[:1]), ("b", EXCHANGE[:1])]


def test_workbook_is_parsed(write_file):
    book = openpyxl.Workbook()
    book.active.append(["call id", "date", "time", "speaker", "text"])
    book.active.append([17, datetime(2026, 3, 25), datetime(1, 1, 1, 9, 12).time(), "客户", 1300])
    book.create_sheet("About").append(["Exported by the call centre"])
    book.save(data := io.BytesIO())
    (conversation,) = read(write_file("a.xlsx", data.getvalue()))
    assert list_results([conversation]) == [("17", [("customer", "1300")])]
    assert conversation.started_at == datetime(2026, 3, 25, 9, 12)


@pytest.mark.parametrize(
    ("table", "name"),
    [
        ('id,transcript\nc1,"客户：我要还款\n客服：好的"', "c1"),
        ('对话内容\n"客户：我要还款\n客服：好的"', "a.csv:2"),
        ("id,speaker,text\n1,客户,我要还款\n2,客服,好的", "a.csv"),
        ("会话id,说话人,内容\nc1,客户,我要还款\n,客服,好的", "c1"),
        ("会话id,客户,客服\nc1,我要还款,好的", "c1"),
        ("call_id,direction,body\nc1,inbound,我要还款\nc1,outbound,好的", "c1"),
        ("speaker,start,text\n客服,4.5,好的\n客户,1.0,我要还款", "a.csv"),
        ("time,speaker,text\n25/3/2026 9:13,客服,好的\n2/3/2026 9:12,客户,我要还款", "a.csv"),
        ("speaker,text,internal\n客户,我要还款,\n客服,勿退,TRUE\n客服,好的,FALSE", "a.csv"),
    ],
)
def test_table_layout_is_parsed(write_file, table, name):
    assert list_results(read(write_file("a.csv", table))) == [(name, EXCHANGE)]


def test_note_column_is_not_metadata(write_file):
    (conversation,) = read(write_file("a.csv", "角色,内容,内部备注\n客户,我要还款,疑似欺诈"))
    assert ([note.text for note in conversation.notes], conversation.metadata) == (["疑似欺诈"], {})


def test_unknown_headers_are_rejected(write_file):
    file = write_file("a.csv", "谁,讲了啥\n客户,我要还款\n客服,好的")
    assert list_error_codes(file) == ["intake.missing_header"]


def test_columns_option_maps_unknown_headers(write_file):
    file = write_file("a.csv", "谁,讲了啥\n客户,我要还款\n客服,好的")
    assert list_results(read(file, columns={"text": "讲了啥", "speaker": "谁"})) == [
        ("a.csv", EXCHANGE)
    ]


def test_rows_are_merged_across_files_in_order_of_first_appearance(write_file):
    header = "conversation_id,time,speaker,text\n"
    request_row = "c1,2026-03-25T09:12+08:00,客户,我要还款\n"
    write_file(
        "in/1.csv", header + "c1,2026-03-25T01:20Z,客服,好的\nc2,,客户,我要还款\n" + request_row
    )
    write_file("in/2.jsonl", LINE % "c1")
    write_file("in/3.csv", header + request_row)
    write_file("in/4.jsonl", '{"conversation_id": "c2", "speaker": "agent", "text": "好的"}\n')
    write_file("in/.hidden.txt", "客户：no")
    write_file("in/call.wav", b"RIFF")
    assert list_results(read("in")) == [("c1", EXCHANGE), ("c2", EXCHANGE), ("c1", EXCHANGE[:1])]


def test_complete_conversations_are_joined_only_on_request(write_file):
    days = [
        {"id": "c1", "started_at": day, "turns": [{"speaker": role, "text": text}]}
        for day, (role, text) in (("2026-03-27", EXCHANGE[1]), ("2026-03-25", EXCHANGE[0]))
    ]
    file = write_file("a.json", json.dumps(days))
    assert len(list(read(file))) == 2
    assert list_results(read(file, join=True)) == [("c1", EXCHANGE)]


@pytest.mark.parametrize(
    ("invalid_line", "code"),
    [
        (b'{"turns": [PIN 4821', "invalid_json"),
        (b'{"turns": "PIN 4821"}', "missing_turns"),
        (b'{"turns": [{"speaker": "PIN 4821"}]}', "missing_text"),
        (b'{"turns": [], "started_at": "March 4821"}', "invalid_time"),
        (b"[" * 100_000, "json_limit_exceeded"),
        (b"\x00\x81\x00\x81", "unknown_encoding"),
    ],
    ids=lambda value: value if isinstance(value, str) else "line",
)
def test_invalid_line_fails_alone_without_being_quoted(write_file, invalid_line, code):
    content = (LINE % "a").encode() + invalid_line + b"\n" + (LINE % "").encode()
    first, failed, last = read(write_file("a.jsonl", content))
    assert (first.error, last.error, last.id) == (None, None, "a.jsonl:3")
    assert failed.error.startswith("a.jsonl:2: ")
    assert list_error_codes("a.jsonl") == [f"intake.{code}"]
    assert "4821" not in failed.error


def test_invalid_row_fails_only_its_conversation(write_file):
    rows = 'call_id,speaker,text\nc1,客户,"我要\nc2,客户,one,two\nc3,客户,"我要还款"\n'
    first, failed, last = read(write_file("a.csv", rows))
    assert (first.error, last.turns[0].text) == (None, "我要还款")
    assert failed.error.startswith("a.csv:3: ")
    assert list_error_codes("a.csv") == ["intake.too_many_cells"]


def test_json_lines_is_streamed(monkeypatch):
    stream = io.BytesIO((LINE % "a").encode() * 3)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(stream))
    conversations = read("-")
    assert next(conversations).id == "a"
    assert stream.tell() == len((LINE % "a").encode())


def make_call(turn_count, text):
    return {"turns": [{"speaker": str(index % 2), "text": text} for index in range(turn_count)]}


def test_large_conversation_is_parsed(write_file):
    (conversation,) = read(write_file("a.jsonl", json.dumps(make_call(10_000, "word " * 21))))
    assert len(conversation.turns) == 10_000


def test_conversation_above_turn_limit_is_rejected(write_file):
    call = make_call(limits.MAX_CONVERSATION_TURNS + 1, "")
    (conversation,) = read(write_file("a.jsonl", json.dumps(call)))
    assert translate("intake.too_many_turns", limit=50_000) in conversation.error


def test_registered_file_format_is_used(write_file, monkeypatch):
    file_format = SimpleNamespace(
        matches_format=lambda file: file.head.startswith(b"#memo"),
        read_transcripts=lambda file: [Transcript([Message("customer", file.text[6:])], "m1")],
    )
    monkeypatch.setattr(files, "FILE_FORMATS", (file_format, *files.FILE_FORMATS))
    assert list_results(read(write_file("a.memo", "#memo 我要还款"))) == [("m1", EXCHANGE[:1])]


@pytest.mark.parametrize(
    ("name", "options", "code"),
    [
        ("missing.txt", {}, "path_not_found"),
        ("a.txt", {"started_at": "soon"}, "invalid_start_time"),
        ("a.txt", {"started_at": "09:12"}, "start_time_without_date"),
        ("a.txt", {"agent": "A", "customer": "a"}, "conflicting_roles"),
        ("a.txt", {"columns": {"txt": "x"}}, "unknown_column_part"),
    ],
)
def test_invalid_argument_raises_before_iteration(write_file, name, options, code):
    write_file("a.txt", "A: hello")
    with pytest.raises(VouchsumError) as raised:
        read(name, **options)
    assert raised.value.code == f"intake.{code}"


KEYS = "turns text speaker time start id metadata segments results comments author_id role content"
JSON = st.recursive(
    st.none()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "客户：好", "2026-03-10", "\ud83d"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
    max_leaves=10,
)


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.binary(max_size=40) | JSON.map(json.dumps), st.sampled_from(["a.json", "a.csv", "a.txt"]))
def test_arbitrary_content_raises_no_exception(write_file, content, name):
    for conversation in read(write_file(name, content)):
        assert conversation.error is None or conversation.error.startswith(name)
        assert all(turn.text.encode() is not None for turn in conversation.turns)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("I don’t want it", "cp1252"),
        ("I can’t pay, it’s late", "cp1252"),
        ("This is Renée", "cp1252"),
        ("It was £35 – that’s “wrong”", "cp1252"),
        ("OK 好", "gbk"),
    ],
)
def test_encoding_of_short_text_is_detected(write_file, text, encoding):
    (conversation,) = read(write_file("a.txt", f"Customer: {text}\nAgent: Yes.", encoding))
    assert conversation.turns[0].text == text


TWO_CALLS = ",角色,内容\nA1,客户,我要还款\nA1,客服,好的\nB2,客户,我的卡丢了\nB2,客服,已挂失\n"


@pytest.mark.parametrize(
    ("header", "expected_ids"),
    [("通话流水号", ["A1", "B2"]), ("坐席工号", ["calls.csv"]), ("Stage", ["calls.csv"])],
)
def test_rows_are_grouped_only_by_an_id_column(write_file, header, expected_ids):
    conversations = list(read(write_file("calls.csv", header + TWO_CALLS)))
    assert [conversation.id for conversation in conversations] == expected_ids
    assert not any(conversation.error for conversation in conversations)


@pytest.mark.parametrize("header", ["Ucid", "客户号"])
def test_several_calls_under_an_unknown_id_header_are_rejected(write_file, header):
    file = write_file("calls.csv", header + TWO_CALLS)
    assert list_error_codes(file) == ["intake.missing_id_column"]


def test_unterminated_line_after_blank_lines_is_parsed(write_file):
    file = write_file("a.jsonl", "\n\n" + (LINE % "a").rstrip())
    assert list_results(read(file)) == [("a", EXCHANGE[:1])]


@pytest.mark.parametrize(
    ("headers", "first_role"),
    [("Reply,Question", "customer"), ("回复,问题", "customer"), ("Agent,Customer", "agent")],
)
def test_reply_column_follows_its_question(tmp_path, headers, first_role):
    path = tmp_path / "pairs.csv"
    path.write_text(f"Call ID,{headers}\n1001.0,Done.,Block it.\n", "utf-8")
    [conversation] = read(path)
    assert (conversation.id, conversation.turns[0].role) == ("1001", first_role)
