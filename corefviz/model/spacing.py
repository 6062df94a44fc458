"""Where print would have a space, for files that do not tell."""

import re
from collections.abc import Container, Iterable

_CLINGS_LEFT = re.compile(r"[,.;:!?%)\]}”’،؛؟]+|n['’]t|['’](s|m|d|re|ve|ll)?", re.IGNORECASE)
_CLINGS_RIGHT = re.compile(r"[(\[{“‘$£€]")


def spaces_before(words: Iterable[str], sentence_starts: Container[int] = ()) -> tuple[bool, ...]:
    spaced = []
    in_quote = clings = False
    for token, word in enumerate(words):
        in_quote = (in_quote and token not in sentence_starts) != (word == '"')
        closes = word == '"' and not in_quote
        spaced.append(not (clings or closes or _CLINGS_LEFT.fullmatch(word)))
        clings = bool(_CLINGS_RIGHT.fullmatch(word)) or (word == '"' and in_quote)
    return tuple(spaced)
