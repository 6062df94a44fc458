"""The dashboard as a notebook has it: what it shows can be read, set and observed from Python."""

from collections.abc import Mapping
from typing import Any

import traitlets
from IPython.display import publish_display_data

from corefviz.app.merge.messages import MergeView
from corefviz.app.merge.tab import MergeTab
from corefviz.app.selection import Merging, shared_settings
from corefviz.app.sharing.ensemble_files import merge_all
from corefviz.app.shell import DashboardWidget, Shell
from corefviz.app.still import Still
from corefviz.ensemble.settings import SETTING_NAMES, MergeSettings, settings_from
from corefviz.figures.merging.replay import Replay
from corefviz.model import CorefError, Corpus, check_choice, check_count

_STILL_WAIT_SECONDS = 5


class _CopiedDict(traitlets.TraitType[Any, Any]):
    """A change in place would go unnoticed, so it changes only a copy."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return dict(super().get(obj, cls) or {})


class NotebookView(DashboardWidget):
    settings = _CopiedDict({})
    """The keywords with which `merge` makes the same ensemble. Setting some keeps the others."""
    document = traitlets.TraitType[Any, Any](None)
    step = traitlets.TraitType[Any, Any](None).tag(sync=True)

    def __init__(self, shell: Shell) -> None:
        self._workspace, self._taken = shell.workspace, dict[str, Any]()
        super().__init__(shell)
        self._still = Still(shell, self._comm_id, lambda: (self._replay(), self.step))
        with shell.jobs.lock:
            self._follow()
            view = shell.screen().opening.views[MergeTab.name]
            self._show(step=view.step if isinstance(view, MergeView) else None)
            self._open()
            if self.step is None and (tab := shell.tab(MergeTab)).screen().is_computing:
                shell.jobs.start(
                    lambda job: job.wait(lambda: not tab.screen().is_computing),
                    then=lambda _: self._open(),
                )
            self._workspace.observers.append(self._follow)
        self.observe(lambda _: self._still.refresh(), ["settings", "document", "step"])

    @property
    def systems(self) -> list[Corpus]:
        """Those that are ticked."""
        if self._workspace.checked.is_lone and self._workspace.shown != "demo":
            return [each.corpus for each in self._workspace.checked.inputs.systems]
        merging = self._merging()
        return [merging.collection.alignment.corpora[k] for k in merging.voters]

    @property
    def ensemble(self) -> Corpus:
        """Of all the documents, with any answers that count in the Merge tab."""
        return merge_all(self._merging(), lambda: None).corpus

    def _ipython_display_(self) -> None:
        """The picture is an output of its own, as JupyterLab never falls back from a widget."""
        publish_display_data(*self._repr_mimebundle_() or ({},))
        with self._shell.jobs.lock:
            self._settled(_STILL_WAIT_SECONDS)
        self._still.display()

    @traitlets.validate("settings")
    def _choose_settings(self, proposal: Any) -> Any:
        if self._is_taken(proposal):
            return proposal.value
        with self._shell.jobs.lock:
            self._select(**_changes(self._merging(), proposal.value, self.settings))
            if (replay := self._settled()) and self.step is not None:
                self._show(step=min(self.step, replay.last))
            return _keywords(self._workspace.merging)

    @traitlets.validate("document")
    def _choose_document(self, proposal: Any) -> Any:
        if self._is_taken(proposal) or proposal.value == self.document:
            return proposal.value
        with self._shell.jobs.lock:
            merging, label = self._merging(), proposal.value
            holders = [n for n, each in enumerate(merging.collections) if label in each.labels]
            if holders and merging.selection.collection not in holders:
                self._select(collection=holders[0], document=label)
            else:
                self._select(document=merging.collection.alignment.find(label).labels[0])
            replay = self._settled()
            self._show(step=replay and replay.opening)
            return self._workspace.merging.document.labels[0]

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> Any:
        """The page's own steps need no check, and may be of a trace that has just gone."""
        if not (self._is_taken(proposal) or "step" in self._property_lock):
            with self._shell.jobs.lock:
                self._merging()
                check_count("step", proposal.value, 0)
                if not (replay := self._settled()):
                    raise CorefError(self._shell.tab(MergeTab).screen().error)
                replay.check_step(proposal.value)
        return proposal.value

    def _open(self) -> None:
        if self.step is None and (replay := self._replay()):
            self._show(step=replay.opening)

    def _merging(self) -> Merging:
        if (merging := self._workspace.merging).refusal:
            raise CorefError(merging.refusal)
        return merging

    def _replay(self) -> Replay | None:
        return self._shell.tab(MergeTab).replay()

    def _settled(self, seconds: float | None = None) -> Replay | None:
        tab = self._shell.tab(MergeTab)
        self._shell.jobs.lock.wait_for(lambda: not tab.screen().is_computing, seconds)
        return self._replay()

    def _select(self, **changes: Any) -> None:
        self._workspace.select(self._workspace.merging.edition, **changes)

    def _follow(self) -> None:
        if (merging := self._workspace.merging).refusal:
            self._show(settings={}, document=None)
        else:
            self._show(settings=_keywords(merging), document=merging.document.labels[0])

    def _show(self, **values: Any) -> None:
        """Take over what the dashboard already has."""
        for name, value in values.items():
            self._taken[name] = value
            try:
                setattr(self, name, value)
            finally:
                self._taken.pop(name, None)

    def _is_taken(self, proposal: Any) -> bool:
        """Only once, as an observer may go on to set the same trait."""
        return self._taken.pop(proposal.trait.name, self) is proposal.value


def _keywords(merging: Merging) -> dict[str, Any]:
    try:
        settings = merging.merge_settings()
    except CorefError:
        # The tab shows why, beside the settings as they were typed.
        return dict(merging.selection.settings)
    used = {n: v for n, v in vars(settings).items() if n not in settings.unused and v is not None}
    alignment = merging.part.alignment
    if merging.model:
        return used | {"model": merging.model.source}
    # A key also lends its heads and its tokens.
    if alignment.key and (
        settings.entry.needs_key
        or settings.match != "exact"
        or {d.words for d in alignment.key} - {d.words for d in alignment.corpora[0]}
    ):
        return used | {"key": merging.collection.alignment.key}
    return used


def _changes(merging: Merging, given: Mapping[str, Any], old: Mapping[str, Any]) -> dict[str, Any]:
    """What a selection needs to have these settings. They are checked first."""
    if not isinstance(given, Mapping):
        raise CorefError("settings must be a dict, as in {'threshold': 1}")
    # As in `merge`, None stands for the default.
    given = {n: getattr(MergeSettings, n, None) if v is None else v for n, v in given.items()}
    own = {n: v for n, v in given.items() if n not in old or not (v is old[n] or v == old[n])}
    for name in own:
        if name in ("key", "model", "scope"):
            raise CorefError(f"the {name} belongs to the data; change it in the Data tab")
        check_choice("a setting", name, SETTING_NAMES)
    current = merging.selection.settings
    method = settings_from(
        own | {n: given[n] for n in given.keys() & {"method"}}, current["method"]
    ).method
    settings = settings_from({**current, **own, "method": method})
    shared = {name: value for name, value in shared_settings(settings).items() if name in own}
    changes = {"settings": shared | ({"method": method} if method != current["method"] else {})}
    if "weights" in own:
        names = [merging.part.alignment.system_names[k] for k in merging.voters]
        changes["weights"] = dict(zip(names, settings.weights_for(len(names)), strict=True))
    return changes
