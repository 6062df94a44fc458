"""The ensemble that a caller asks for: by its settings, or by a saved model."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from corefviz.api.sources import Source, Sources, load_ensemble, warn
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.registry import KEYLESS_METHOD, SAVABLE_METHOD
from corefviz.ensemble.settings import MergeSettings, settings_from
from corefviz.formats.alignment import Alignment
from corefviz.formats.files.paths import PathLike, expand_home
from corefviz.formats.files.reading import read_text
from corefviz.model import CorefError, MatchRules

if TYPE_CHECKING:
    from corefviz.reliability.model_file.saved import SavedModel


def load_and_combine(
    systems: Sources, key: Source | None, settings: Mapping[str, Any], model: PathLike | None
) -> tuple[Alignment, Ensemble]:
    alignment = load_ensemble(systems, key, MatchRules.among(settings))
    ensemble = make_ensemble(alignment, settings, model)
    warn(notes_of(alignment, ensemble))
    return alignment, ensemble


def make_ensemble(
    alignment: Alignment, given: Mapping[str, Any], model: PathLike | None
) -> Ensemble:
    saved = None if model is None else read_model(model)
    return Ensemble(alignment, settings_with(saved, given), model=saved)


def read_model(path: PathLike) -> "SavedModel":
    from corefviz.reliability.model_file import parse_model

    return parse_model(read_text(expand_home(path)), str(path))


def settings_with(
    model: "SavedModel | None", given: Mapping[str, Any], default: str = KEYLESS_METHOD
) -> MergeSettings:
    """A model brings the settings that it was fitted under, but those given come first."""
    if model is None:
        return settings_from(given, default)
    if given.get("method", SAVABLE_METHOD) != SAVABLE_METHOD:
        raise CorefError(f"a model is of the {SAVABLE_METHOD} method; leave the method out")
    own: dict[str, Any] = {
        "method": SAVABLE_METHOD,
        "singletons": model.singletons,
        "threshold": model.threshold,
    }
    return MergeSettings(**own | dict(given))


def notes_of(alignment: Alignment, ensemble: Ensemble) -> list[str]:
    waits = (note for document in alignment.documents for note in ensemble.warnings(document))
    return [*alignment.notes, *ensemble.settings.notes, *ensemble.notes, *waits]
