"""Our scripts and styles as text, for a widget or a page that has no server to fetch them from.

The ES modules are not joined. `loader.js` gives each an address of its own in the browser, which
then links them itself, so there is no build step.
"""

import json
import re
from collections.abc import Iterable
from pathlib import Path

WEB = Path(__file__).parent

_JSDOC = re.compile(r"^[ \t]*/\*\*.*?\*/", re.MULTILINE | re.DOTALL)
# A comment is matched only to be passed over.
_SPECIFIER = re.compile(
    r"""/\*\*.*?\*/ | ^[ \t]*//[^\n]*
    | (?: ^(?:import|export)\b [^;`]*? \bfrom | ^import | \bimport\s*\( ) \s*
      (?P<specifier> "\.[^"\n]*" | '\.[^'\n]*' )""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


def widget_script(entry: Path, arguments: Iterable[Path]) -> str:
    """A widget that renders as the entry's default does, called with the defaults of the others.

    Nothing is loaded before that: anywidget passes no message, ever, to a widget whose module
    took more than two seconds.
    """
    return f"""const load = {loader_script(entry, arguments)};
let loading;
export default {{
  async render(context) {{
    loading ??= load();
    return (await loading).render(context);
  }},
}};
"""


def loader_script(entry: Path, arguments: Iterable[Path]) -> str:
    """A function that loads them all, and calls the entry's default with those of the others."""
    return f"""async () => {{
{_linked([entry, *arguments])}
const [entry, ...others] = await Promise.all(addresses().map((address) => import(address)));
return entry.default(others.map((other) => other.default));
}}"""


def page_script(entry: Path) -> str:
    """As an element of its own, the entry has run by the time that the page counts as loaded."""
    return f"""{_linked([entry])}
const properties = {{ type: "module", src: addresses()[0] }};
document.head.append(Object.assign(document.createElement("script"), properties));
"""


def styles(*places: Path) -> str:
    """Each sheet in turn. A folder stands for its own, but not those of its subfolders."""
    sheets = (s for p in places for s in (sorted(p.glob("*.css")) if p.is_dir() else [p]))
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets)


def _linked(entries: Iterable[Path]) -> str:
    """Code that declares `addresses()`, which links the entries and gives theirs."""
    numbers: dict[Path, int] = {}
    sources: list[list[str | int]] = []

    def include(file: Path, importers: tuple[Path, ...]) -> int:
        if file in importers:
            raise ImportError(f"{importers[-1]} and {file} import each other")
        if file not in numbers:
            text, start, pieces = _without_jsdoc(file), 0, list[str | int]()
            for found in _SPECIFIER.finditer(text):
                if specifier := found["specifier"]:
                    path = (file.parent / specifier[1:-1]).resolve()
                    before = text[start : found.start("specifier")]
                    pieces += [before, include(path, (*importers, file))]
                    start = found.end()
            numbers[file] = len(sources)
            name = f"corefviz/{file.parent.name}/{file.name}"
            sources.append([*pieces, f"{text[start:]}//# sourceURL={name}"])
        return numbers[file]

    wanted = [include(entry.resolve(), ()) for entry in entries]
    # In a page, "</script" or "<!--" would end the script.
    arguments = json.dumps([sources, wanted], ensure_ascii=False).replace("<", "\\u003c")
    loader = _without_jsdoc(WEB / "loader.js").replace("export function", "function")
    return f"{loader}const addresses = () => link(...{arguments});"


def _without_jsdoc(file: Path) -> str:
    """Its lines keep their numbers."""
    return _JSDOC.sub(lambda found: "\n" * found[0].count("\n"), file.read_text("utf-8")) + "\n"
