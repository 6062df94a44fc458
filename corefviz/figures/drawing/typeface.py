"""Measuring and shortening text in a figure's fonts."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from unicodedata import category

from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager, get_font
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import text_to_path

from corefviz.figures.theme import BODY
from corefviz.figures.wording import one_line, some_of
from corefviz.model import CorefError

_FONTS = ("STIXGeneral", "DejaVu Sans")
"""Both come with matplotlib. The first matches an ACL paper's Times, and the second fills gaps."""
_LONGEST_LINE = 300
_FONTS_LISTED = 5


@dataclass(frozen=True)
class Typeface:
    families: tuple[str, ...]

    @classmethod
    def named(cls, font: str | None) -> "Typeface":
        if font and font not in fontManager.get_font_names():
            _find_new_fonts()
        if font and font not in fontManager.get_font_names():
            raise CorefError(f"font: matplotlib knows no font named {font}")
        return cls((font, *_FONTS) if font else _FONTS)

    @property
    def is_truetype(self) -> bool:
        """Else its outlines are PostScript's, as those of Noto's Chinese are."""
        font = get_font(findfont(FontProperties(family=[self.families[0]])))
        table = font.get_sfnt_table("maxp")
        return bool(table and table["version"][0])

    def font(self, size: float = BODY, bold: bool = False) -> FontProperties:
        return FontProperties(
            family=list(self.families), size=size, weight="bold" if bold else "normal"
        )

    def width(self, text: str, size: float = BODY, bold: bool = False) -> float:
        """In points."""
        return _width(self, one_line(text), size, bold)

    def fit(
        self, text: str, width: float, size: float = BODY, bold: bool = False, is_name: bool = False
    ) -> str:
        """A name is shortened in the middle, because names often differ only at the end."""
        if len(text) <= _LONGEST_LINE and self.width(text, size, bold) <= width + 0.01:
            return text

        def keeping(count: int) -> str:
            tail = count // 2 * is_name
            return f"{text[: count - tail].rstrip(' …')}…{text[len(text) - tail :].lstrip()}"

        low, high = 0, min(len(text) - 1, _LONGEST_LINE)
        while low < high:
            middle = (low + high + 1) // 2
            fits = self.width(keeping(middle), size, bold) <= width
            low, high = (middle, high) if fits else (low, middle - 1)
        return keeping(low)

    def wrap(self, text: str, width: float, size: float) -> list[str]:
        lines: list[str] = []
        for word in filter(None, text.split(" ")):
            if lines and self.width(f"{lines[-1]} {word}", size) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(self.fit(word, width, size, is_name=True))
        return lines

    def gaps(self, texts: Iterable[str]) -> list[str]:
        """A warning, if the fonts lack some of these characters."""
        fonts = [get_font(findfont(FontProperties(family=[family]))) for family in self.families]
        missing = [
            character
            for character in dict.fromkeys("".join(texts))
            if category(character) != "Cf"
            and not any(f.get_char_index(ord(character)) for f in fonts)
        ]
        if not missing:
            return []
        advice = "name an installed font that has them with --font, or font= in Python"
        if fitting := list(islice(_fonts_with(missing), _FONTS_LISTED)):
            advice += f": {', '.join(fitting)}"
        return [f"the font lacks {some_of(missing)}, so boxes are drawn instead; {advice}"]


def _fonts_with(characters: Sequence[str]) -> Iterator[str]:
    """First those with serifs, as the figure's own has."""
    _find_new_fonts()
    regular = {f.name: f for f in fontManager.ttflist if (f.style, f.weight) == ("normal", 400)}
    for entry in sorted(regular.values(), key=lambda font: ("Serif" not in font.name, font.name)):
        # matplotlib's own has a box for every character.
        if "Last Resort" not in entry.name and Path(entry.fname).is_file():
            font = FT2Font(entry.fname, face_index=entry.index)
            if all(font.get_char_index(ord(character)) for character in characters):
                yield entry.name


def _find_new_fonts() -> None:
    """matplotlib lists the fonts once, and so misses one that was installed after our warning."""
    for path in sorted(set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}):
        # Such as a font of bitmaps.
        with suppress(OSError, RuntimeError):
            fontManager.addfont(path)


@lru_cache(maxsize=20_000)
def _width(typeface: Typeface, text: str, size: float, bold: bool) -> float:
    font = typeface.font(size, bold)
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0] if text else 0
