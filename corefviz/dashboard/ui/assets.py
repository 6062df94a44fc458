"""Our scripts and styles as text, for a widget or a page that has no server to fetch them from.

The ES modules are not joined. `loader.js` gives each an address of its own in the browser, which
then links them itself, so there is no build step.
"""

import json
import re
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).parents[1]

# A block comment is matched only to be passed over, as JSDoc imports types in one.
_SPECIFIER = re.compile(
    r"""/\*\*.*?\*/ | ^[ \t]*//[^\n]*
    | (?: ^(?:import|export)\b [^;`]*? \bfrom | ^import | \bimport\s*\( ) \s*
      (?P<specifier> "\.[^"\n]*" | '\.[^'\n]*' )""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


def script(entries: Iterable[Path], ending: str = "") -> str:
    """A module in which `modules` holds what each entry exports, followed by `ending`."""
    numbers: dict[Path, int] = {}
    sources: list[list[str | int]] = []

    def include(file: Path, importers: tuple[Path, ...]) -> int:
        if file in importers:
            raise ImportError(f"{importers[-1]} and {file} import each other")
        if file not in numbers:
            text, start, pieces = file.read_text("utf-8"), 0, list[str | int]()
            for found in _SPECIFIER.finditer(text):
                if specifier := found["specifier"]:
                    imported = include(
                        (file.parent / specifier[1:-1]).resolve(), (*importers, file)
                    )
                    pieces += [text[start : found.start("specifier")], imported]
                    start = found.end()
            numbers[file] = len(sources)
            name = f"{file.parent.name}/{file.name}"
            sources.append([*pieces, f"{text[start:]}\n//# sourceURL=corefviz/{name}"])
        return numbers[file]

    wanted = [include(entry.resolve(), ()) for entry in entries]
    # In a page, "</script" or "<!--" would end the script.
    arguments = json.dumps([sources, wanted], ensure_ascii=False).replace("<", "\\u003c")
    loader = (ROOT / "ui" / "loader.js").read_text("utf-8")
    return f"{loader}\nconst modules = await load(...{arguments});\n{ending}\n"


def styles(*folders: Path) -> str:
    """The sheets of each folder in turn, but not those of its subfolders."""
    sheets = (sheet for folder in folders for sheet in sorted(folder.glob("*.css")))
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets)
