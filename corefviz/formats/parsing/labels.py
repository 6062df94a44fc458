"""Which of a file's labels name an entity or a type, and how any text fits into a label."""

import re
from functools import lru_cache
from urllib.parse import unquote

from corefviz.formats.parsing.mentions import ENTITY_TYPE, NO_ID

_COUNTED = rf"[a-z]{{0,2}}|cluster|chain|coref|ent|group|ref|set|{ENTITY_TYPE.pattern}"
_GENERATED = re.compile(
    rf"[\W\d_]*+[a-z]?[\W_]*+ | [\W_]*+(({_COUNTED})[\W_]*+\d++[\W_]*+)++[a-z]?"
    r"| (cluster|chain|entity|group)[\W_]++[a-z] | .*\d{5}.* | (?=.*\d)[\da-f-]{8,}",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_LONGEST_ID = 80
_NUMBERED_WORD = re.compile(r"[^\s\d]*+\d\S*+")
_NO_TYPE = re.compile(r"(?i:mention|markable|entity|span|np|co-?ref\w*|[-_]*)")


def typed_name(label: str) -> str:
    """Empty for a mere index, such as `5`, `i`, `e12` or `PERSON-3`. `man2` is a name."""
    is_index = len(label) <= _LONGEST_ID and (_GENERATED.fullmatch(label) or NO_ID.fullmatch(label))
    return "" if is_index else label


@lru_cache(1024)
def name_in(label: str) -> str:
    """Where programs make up the ids, any word with a digit is one, and a type is no name."""
    is_id = _NUMBERED_WORD.fullmatch(label) or ENTITY_TYPE.fullmatch(label)
    return "" if is_id else typed_name(label)


def type_in(label: str) -> str:
    """Empty if it only says that this is a mention."""
    return "" if _NO_TYPE.fullmatch(label) else label


class PercentEscapes:
    """As in a web address, but only of what a format cannot have."""

    def __init__(self, forbidden: str) -> None:
        self._special = re.compile(rf"[{forbidden}\x00-\x1f\x7f]|%(?=[0-9A-Fa-f]{{2}})")

    def write(self, text: str) -> str:
        return self._special.sub(lambda found: "%" + found[0].encode().hex("%").upper(), text)

    @staticmethod
    def read(text: str) -> str:
        return unquote(text, errors="backslashreplace") if "%" in text else text


def title_in(identity: str) -> str:
    """The name in an identity such as `Galileo_%28spacecraft%29`."""
    return PercentEscapes.read(identity.replace("_", " "))
