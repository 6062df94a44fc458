"""Any text as LaTeX that compiles without a package, in any font encoding."""

import re
from math import ceil, inf
from unicodedata import category, normalize

_GREEK = dict(
    zip(
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
        re.findall(
            r"\w+",
            "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma "
            "tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega",
        ),
        strict=True,
    )
)
_SYMBOLS = {"†": "dagger", "‡": "ddagger", "∅": "emptyset"}
_OPERATORS = dict(
    zip("×±≤≥≈→·", ("times", "pm", "leq", "geq", "approx", "rightarrow", "cdot"), strict=True)
)
_COMMANDS = {
    "\\": "textbackslash",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "`": "textasciigrave",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
    "…": "ldots",
    "–": "textendash",
    "—": "textemdash",
    "‘": "textquoteleft",
    "’": "textquoteright",
    "“": "textquotedblleft",
    "”": "textquotedblright",
    "£": "pounds",
    "ß": "ss",
    **dict(zip("øØłŁ", "oOlL", strict=True)),
    **dict(zip("æÆœŒ", ("ae", "AE", "oe", "OE"), strict=True)),
}
_SPECIAL = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    # After the end of a row, these would be read as its options.
    **{character: f"{{{character}}}" for character in "[]*"},
    **{character: f"\\{name}{{}}" for character, name in _COMMANDS.items()},
    **{character: f"$\\{name}$" for character, name in (_GREEK | _SYMBOLS | _OPERATORS).items()},
    '"': r"\texttt{\char34}",
    "−": "$-$",
    "„": ",,",
    "²": r"\textsuperscript{2}",
    "³": r"\textsuperscript{3}",
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
        "`'^~=u.\"rHvdc",
        strict=True,
    )
)
_LIGATURE = re.compile(r"([-',])(?=\1)")
_JOINT = re.compile(r"(?<=[-_/.:])(?=[^\W\d_])")
_BREAK = r"\allowbreak{}"


def latex_text(text: str, room: float = inf) -> str:
    """A word longer than `room` may break at its punctuation or, failing that, anywhere."""

    def part(letters: str) -> str:
        return (_BREAK * (len(letters) > room)).join(map(_character, letters))

    def word(letters: str) -> str:
        return _BREAK.join(map(part, _JOINT.split(letters) if len(letters) > room else [letters]))

    return _LIGATURE.sub(r"\1{}", " ".join(map(word, normalize("NFC", text).split())))


def printed_length(text: str) -> int:
    """Roughly, in digits, under pdfLaTeX."""
    printed = "".join(_code_point(c) if "(U+" in _character(c) else c for c in text)
    return ceil(
        sum(1.4 if c.isupper() or c in "+−<%mw" else 0.6 if c in " .," else 1 for c in printed)
    )


def beyond_pdflatex(code: str) -> list[str]:
    """The characters for which this LaTeX has pdfLaTeX print a code point."""
    return list(dict.fromkeys(re.findall(r"\\Umathchar (.)\\else", code)))


def _character(character: str) -> str:
    if character in _SPECIAL:
        return _SPECIAL[character]
    if character.isascii() and character.isprintable():
        return character
    base, *marks = list(normalize("NFD", character))
    if base.isascii() and base.isalpha() and all(mark in _ACCENTS for mark in marks):
        for mark in marks:
            base = f"\\{_ACCENTS[mark]}{{{base}}}"
        return base
    if category(character).startswith("C"):
        return _code_point(character)
    # XeLaTeX and LuaLaTeX set the character itself; pdfLaTeX would stop at it.
    return f"\\ifdefined\\Umathchar {character}\\else{_code_point(character)}\\fi{{}}"


def _code_point(character: str) -> str:
    return f"(U+{ord(character):04X})"
