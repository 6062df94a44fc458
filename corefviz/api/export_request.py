"""Everything that defines an export, and the command and the Python call that make it."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from corefviz.api.sources import Source, Sources
from corefviz.ensemble.registry import KEYLESS_METHOD, PAPERS_METHOD
from corefviz.ensemble.settings import SETTING_NAMES, MergeSettings
from corefviz.figures.views import NAME_LISTS, VIEWS, Choices, check_view, kind_of
from corefviz.figures.wording import ranges
from corefviz.formats.files.paths import PathLike
from corefviz.model import MATCH_CHOICES, CorefError

if TYPE_CHECKING:
    import pandas as pd

_PATHS = ("key", "model", "store", "curves")
_SCORED = ("systems", "key", "singletons", *MATCH_CHOICES)
_MERGED = (*_SCORED, "model", "store", "without", "document", *SETTING_NAMES)
_TAKEN = {
    "document": _MERGED,
    "cast": (*_SCORED, "store", "without", "document"),
    "corpus": _MERGED,
    "comparison": (*_SCORED, "without"),
    "results": (*_SCORED, "without"),
    "team": ("systems", "key", "singletons", "match", "scope", "without"),
    "metrics": (*_SCORED, "document"),
    "class": (*_SCORED, "without", "document", "metric", "threshold"),
    "curves": ("curves",),
    "review": (*_SCORED, "store", "without"),
}
"""The inputs and settings that apply to a view, by its subject."""


@dataclass(frozen=True, kw_only=True)
class Request:
    view: str
    systems: Sources | None = None
    """None for the built-in demo."""
    key: Source | None = None
    model: PathLike | None = None
    store: PathLike | None = None
    """A review's, or a saved state that holds its answers."""
    curves: "pd.DataFrame | PathLike | None" = None
    document: str | None = None
    without: Sequence[str] = ()
    """The systems that do not vote. The others keep their letters."""
    settings: MergeSettings = field(default_factory=lambda: MergeSettings(method=PAPERS_METHOD))
    choices: Choices = field(default_factory=Choices)

    def __post_init__(self) -> None:
        # A flag gives 2.0 where a call gives 2, and a page or a CSV would show the difference.
        sizes = {name: getattr(self.settings, name) for name in ("threshold", "up", "down")}
        plain: dict[str, Any] = {name: plain_number(size) for name, size in sizes.items()}
        object.__setattr__(self, "settings", replace(self.settings, **plain))

    def check(self, kind: str) -> None:
        """Refuse, before any work, what would otherwise be ignored."""
        check_view(self.view, kind, self.choices)
        view, given = VIEWS[self.view], self._inputs() | self._changed_settings()
        if view.subject == "curves" and self.curves is None:
            raise CorefError("the learning view needs curves, as `corefviz learn` writes them")
        # The method comes last, as another setting may have selected it.
        for name in sorted(given, key=lambda name: name == "method"):
            if not _takes(self.view, name):
                raise CorefError(f"{name} does not apply to the {self.view} view")
        if self.store is not None and given.keys() & {"model", "method"}:
            raise CorefError("a review's answers decide the method; give no other, and no model")
        for note in self.settings.notes:
            raise CorefError(note)
        if self.systems is None and self.key is not None:
            raise CorefError("a key needs systems; name neither for the built-in demo")
        if self.systems is None and self.model is not None:
            raise CorefError("a model needs the systems that it was fitted on")

    def command(self, output: str) -> str:
        """The systems, the key and the curves must be paths."""
        kind_of(output)
        return _command("export", self._options(), output)

    def corpus_command(self, output: str, format_name: str) -> str:
        """The one that writes the ensemble itself, in place of a view of it."""
        options = {name: value for name, value in self._options().items() if name != "view"}
        verb = "merge" if self.store is None else "review"
        return _command(verb, options | {"format": format_name}, output)

    def corpus_call(self, output: str, format_name: str) -> str:
        """The same in Python. A review's answers are no argument of `merge`."""
        options = {name: value for name, value in self._options().items() if name != "view"}
        systems = repr(options.pop("systems"))
        merged = ", ".join([systems, *(f"{name}={value!r}" for name, value in options.items())])
        return f"corefviz.write(corefviz.merge({merged}), {output!r}, format={format_name!r})"

    def call(self, output: str) -> str:
        options = self._options()
        systems = [options.pop("systems")] if "systems" in options else []
        named = (f"{name}={value!r}" for name, value in options.items())
        return f"corefviz.save({', '.join([*map(repr, [output, *systems]), *named])})"

    def _inputs(self) -> dict[str, Any]:
        inputs = {name: getattr(self, name) for name in ("systems", *_PATHS, "document")}
        given = {name: value for name, value in inputs.items() if value is not None}
        return given | ({"without": list(self.without)} if self.without else {})

    def _changed_settings(self) -> dict[str, Any]:
        method = default_method(self.view, self.systems, self.store)
        defaults = vars(MergeSettings(method=method))
        if self.model is not None:
            # The model's own would take the place of these.
            defaults |= {"method": self.settings.method, "singletons": None, "threshold": None}
        return {name: v for name, v in vars(self.settings).items() if v != defaults[name]}

    def _options(self) -> dict[str, Any]:
        inputs = self._inputs()
        inputs |= {name: os.fspath(inputs[name]) for name in _PATHS if name in inputs}
        if "systems" in inputs:
            inputs["systems"] = list(map(os.fspath, inputs["systems"]))
        choices = {name: _compact(name, value) for name, value in self.choices.given().items()}
        return inputs | {"view": self.view} | choices | self._changed_settings()


def default_method(view: str, systems: Sources | None, store: PathLike | None) -> str:
    """The demo opens on the paper's method, and the views that take none are of its experiments."""
    if store is not None or view in ("review", "cast"):
        return KEYLESS_METHOD
    is_papers = systems is None or (view in VIEWS and not _takes(view, "method"))
    return PAPERS_METHOD if is_papers else KEYLESS_METHOD


def _takes(view: str, name: str) -> bool:
    return name in _TAKEN[VIEWS[view].subject] or (view, name) == ("documents", "method")


def _command(verb: str, options: dict[str, Any], output: str) -> str:
    words = ["corefviz", verb, *map(operand, options.pop("systems", ()))]
    for name, value in options.items():
        if value is True:
            words.append(f"--{name.replace('_', '-')}")
            continue
        for each in value if isinstance(value, list) else [_flag_value(value)]:
            words += [f"--{name}={each}"] if each.startswith("-") else [f"--{name}", each]
    return shlex.join([*words, "-o", operand(output)])


def plain_number(number: float) -> float:
    return int(number) if float(number).is_integer() and abs(number) < 1e15 else float(number)


def _compact(name: str, choice: Any) -> Any:
    """A choice as one would type it."""
    if name in NAME_LISTS:
        return list(choice)
    if isinstance(choice, tuple):
        return choice[0] if len(choice) == 1 else ranges(choice, "-", ",")
    return choice


def _flag_value(value: object) -> str:
    parts = value if isinstance(value, tuple) else [value]
    return ",".join(str(p).removesuffix(".0") if isinstance(p, float) else str(p) for p in parts)


def operand(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path
