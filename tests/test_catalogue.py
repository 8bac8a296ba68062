"""The message catalogue and the lexicon agree with the source that uses them."""

import re
from pathlib import Path
from string import Formatter

import pytest

import vouchsum
from vouchsum.core.resources import load_data_file
from vouchsum.i18n import MESSAGE_DIRECTORY, load_namespace, localize_message, translate
from vouchsum.language.lexicon import DATA_DIRECTORY, get_words

PACKAGE = Path(vouchsum.__file__).parent
SOURCE = "\n".join(
    path.read_text("utf-8") for pattern in ("*.py", "*.html") for path in PACKAGE.rglob(pattern)
)
NAMESPACES = sorted(path.stem for path in MESSAGE_DIRECTORY.glob("*.yaml"))
CODES = {f"{namespace}.{name}" for namespace in NAMESPACES for name in load_namespace(namespace)}
LITERALS = set(re.findall(r"""["']([a-z_]+\.[\w.-]+)["']""", SOURCE))
# The constant part of a code that is built at run time, as in f"findings.{code}".
PREFIXES = tuple(re.findall(r"""(?:["']|<<)([a-z_]+\.[\w.]*)(?:\{|["'] *~)""", SOURCE))


def list_placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


@pytest.mark.parametrize("namespace", NAMESPACES)
def test_both_languages_have_the_same_named_placeholders(namespace):
    for name, text in load_namespace(namespace).items():
        assert list_placeholders(text.zh) == list_placeholders(text.en), name
        assert all(placeholder.isidentifier() for placeholder in list_placeholders(text.en)), name


def test_no_message_is_cut_at_an_unquoted_comma():
    for path in MESSAGE_DIRECTORY.glob("*.yaml"):
        for name, texts in load_data_file(path).items():
            assert set(texts) <= {"zh", "en"}, (path.name, name)


def test_every_message_is_used():
    assert [code for code in sorted(CODES - LITERALS) if not code.startswith(PREFIXES)] == []


def test_every_used_code_has_a_message():
    calls = r"""\b(?:translate|localize_message|build_error|t)\(\s*["']([a-z_]+\.[\w.-]*\w)["']"""
    assert set(re.findall(calls, SOURCE)) - CODES == set()


def test_localized_value_is_shown_in_the_language_of_the_message():
    value = localize_message("pipeline.empty")
    assert value.zh in translate("pipeline.turns_missing", "zh", turns=value)


def test_every_lexicon_entry_is_a_used_list_of_strings():
    topics = [(path.stem, load_data_file(path)) for path in DATA_DIRECTORY.glob("*/*.yaml")]
    topics += load_data_file(DATA_DIRECTORY / "banking.yaml").items()
    data = "\n".join(path.read_text("utf-8") for path in DATA_DIRECTORY.rglob("*.yaml"))
    used = LITERALS | set(re.findall(r"<<([\w.]+)(?::\w+)?>>", SOURCE + data))
    for topic, entries in topics:
        for name, entry in (entries or {}).items():
            key = f"{topic}.{name}"
            assert isinstance(entry, list), key
            assert all(isinstance(word, str) for word in get_words(key)), key
            assert key in used or key.startswith(PREFIXES), key
