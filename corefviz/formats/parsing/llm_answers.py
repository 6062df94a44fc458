"""What a language model puts around its answer."""

import re

from corefviz.formats.parsing.mentions import Repairs
from corefviz.formats.parsing.spelling import quoted

_THOUGHTS = re.compile(r"\A\s*+<(think|thinking)>.*?</\1>", re.DOTALL)
_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[\w-]*+[ \t]*+$", re.MULTILINE)


def annotated_part(text: str, mark: re.Pattern[str], repairs: Repairs) -> str:
    """The code fences that hold a `mark`, or else all. The rest is blanked, to keep lines."""

    def blanked(piece: str, line: int) -> str:
        if words := piece.strip():
            line += piece.count("\n", 0, piece.index(words))
            message = f"{quoted(words)} is not part of the annotated text, and is left out"
            repairs.note("added words", line, message)
        return "\n" * piece.count("\n")

    pieces = _FENCE.split(_THOUGHTS.sub(lambda thoughts: blanked(thoughts[0], 1), text))
    fenced = {at for at in range(1, len(pieces), 2) if mark.search(pieces[at])}
    kept, line = [], 1
    for at, piece in enumerate(pieces):
        kept.append(blanked(piece, line) if fenced and at not in fenced else piece)
        line += piece.count("\n")
    return "".join(kept)
