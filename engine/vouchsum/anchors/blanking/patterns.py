"""Cues that a secret is being given, and cues that a number is not a secret.

They match normalised text.
"""

import re

from vouchsum.language.lexicon import compile_pattern


def compile_cue(template: str) -> re.Pattern[str]:
    """Compile with ASCII word boundaries, so that "pin码" and "的cvv" match."""
    return compile_pattern(template, re.ASCII)


PASSWORD = "<<blanking.password:token>>"
# What separates a cue from its value: 密码是…, "my PIN number is …", "changed it to …".
CUE_CONNECTOR = r"<<blanking.cue_suffix>>?(?:<<blanking.cue_connector>>|\s?[:=])"
PAUSE = r"""(?:[\s,，:.…"“'「-]|<<blanking.hesitation:token>>){0,12}"""

CODE = compile_cue(f"{PASSWORD}|<<blanking.card_security_code>>|<<blanking.code>>")
THREE_DIGITS = compile_cue("<<blanking.card_security_code>>|<<blanking.three_digits>>")
SECURITY_QUESTION = compile_cue("<<blanking.security_question>>")
CARD_NUMBER = compile_cue("<<blanking.card_number>>")
VERIFICATION_DONE = compile_cue("<<blanking.verification_done:token>>")
ANOTHER_QUESTION = compile_cue("<<blanking.other_question:token>>")
OPEN_QUESTION = compile_cue("<<blanking.question_word:word>>")
REQUEST = compile_cue(r"\?|<<blanking.request:token>>")
PERSONAL_TOPIC = compile_cue("<<blanking.personal_topic:word>>")

_IDENTIFIER = (
    r"<<blanking.identifier:zh>>|\b<<blanking.identifier:en>>(?: (?:number|no|id|code))?[,，]?"
)
IDENTIFIER = compile_cue(rf"(?:{_IDENTIFIER})(?![a-z])")
_BEFORE_DIGITS = r"(?:[\s:#]|<<blanking.label_connector:token>>|'s){0,6}$"
IDENTIFIER_PREFIX = compile_cue(
    rf"(?:{_IDENTIFIER}){_BEFORE_DIGITS}|\b(?!is)[a-z]{{2}}(?:\d\d ?[a-z]{{4}} ?)?$"
)
LABEL_PREFIX = compile_cue(
    rf"(?:{_IDENTIFIER}|[$£€¥]|<<blanking.label:zh>>|\b<<blanking.label:en>>){_BEFORE_DIGITS}"
)
UNIT_SUFFIX = compile_cue(
    r" ?[多来]?(?:%|<<blanking.unit:zh>>|<<blanking.unit:en>>\b)|-(?:digit|time)"
)
# It matches text that is not normalised, since references are in capitals.
# One with under eight characters needs a word or a symbol, unlike a postcode or a number plate.
PASSWORD_SHAPE = re.compile(
    r"(?=[!-~]*?\d)(?=[!-~]*?(?:[a-z]{4}|[!@#$%&])|(?=[!-~]*?[a-z])[!-~]{8})[!-~]{6,}"
)
_FILLER = compile_cue("<<blanking.backchannel:word>>|<<blanking.reply_filler:word>>")


def is_filler(text: str) -> bool:
    """Return whether `text` has only masks, punctuation and words such as "OK" or 嗯."""
    return not any(map(str.isalnum, _FILLER.sub("", text)))
