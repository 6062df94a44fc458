"""The merged corpus and the fitted model as files, each with the command that writes the same."""

import shlex
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from pathlib import PurePath

from corefviz.api.export_request import Request, operand, plain_number
from corefviz.app.selection import Collection, Merging, own_collection
from corefviz.app.sharing.command_inputs import CommandInputs, command_inputs
from corefviz.app.sharing.messages import Exported, ExportRecipe
from corefviz.app.sharing.snapshot import Snapshot
from corefviz.ensemble.corpus import ENSEMBLE
from corefviz.ensemble.settings import MergeSettings, in_full
from corefviz.experiments.merging import merge_corpus
from corefviz.figures.wording import counted
from corefviz.formats.alignment import Alignment, align
from corefviz.formats.files.paths import expand_home
from corefviz.formats.files.writing import file_name, format_corpus
from corefviz.jobs.workers import Workers
from corefviz.model import Corpus, summarise

_CORPUS_PURPOSE = "The ensemble of every document, merged as on screen."
_MODEL_FILE = "model.json"
_MODEL_PURPOSE = "What the key taught about these systems, to merge other texts without one."
_EXCERPT_LINES, _EXCERPT_CHARACTERS = 40, 3000


@dataclass(frozen=True)
class Merged:
    merging: Merging
    collection: Collection
    """What was merged, which may lack the systems that are not ticked."""
    settings: MergeSettings
    corpus: Corpus


def merge_all(merging: Merging, check: Callable[[], None]) -> Merged:
    collection, selection = merging.collection, merging.selection
    settings, voters = merging.merge_settings(), tuple(merging.voters)
    if selection.is_reviewed:
        # The answers are on the tokens that all the systems share, ticked or not.
        ensemble = collection.reviewed(settings, voters, selection.answers)
    else:
        collection = _of_voters(collection, voters)
        ensemble = collection.ensemble(settings, tuple(range(len(voters))))
    corpus, _ = merge_corpus(collection.alignment, ensemble, Workers(), False, check)
    return Merged(merging, collection, ensemble.settings, corpus)


def export_corpus(merged: Merged, format_name: str, snapshot: Snapshot) -> Exported:
    merging, alignment, settings = merged.merging, merged.collection.alignment, merged.settings
    file = _unused_name(alignment, format_name)
    corpus = alignment.as_written(merged.corpus, format_name)
    content, written, notes = format_corpus(corpus, format_name, file)
    mentions = sum(len(document.mentions) for document in written)
    entities = sum(len(document.entities) for document in written)
    names = merging.collection.alignment.system_names
    method = settings.entry.label + (f", by {merging.model.source}" if merging.model else "")
    summary = {
        "Systems": ", ".join(names[k] for k in merging.voters),
        "Method": f"{method}, at a threshold of {in_full(settings.threshold, '−')}",
        "Holds": f"{counted(len(written), 'document')}, with {counted(mentions, 'mention')} in "
        f"{counted(entities, 'entity', 'entities')}",
    }
    text = "" if file.endswith(".zip") else content.decode()
    excerpt = "".join(text[:_EXCERPT_CHARACTERS].splitlines(keepends=True)[:_EXCERPT_LINES])
    return Exported(
        file,
        b64encode(content).decode(),
        settings.signature(),
        _corpus_recipe(merged, snapshot, file, format_name),
        summarise(notes),
        summary=summary,
        purpose=_CORPUS_PURPOSE,
        excerpt=excerpt + "…" * (excerpt != text),
    )


def _of_voters(collection: Collection, voters: tuple[int, ...]) -> Collection:
    """The command reads no other system, so none may lend its documents, tokens or columns."""
    alignment = collection.alignment
    names = alignment.system_names
    if len(voters) == len(names):
        return collection
    systems = [replace(alignment.corpora[k], name=names[k]) for k in voters]
    ticked = align(systems, alignment.key, scope=alignment.rules.scope).matched_by(alignment.rules)
    return own_collection(ticked, model=collection.model)


def _unused_name(alignment: Alignment, format_name: str) -> str:
    """The command refuses to replace an input, which an earlier download may have become."""
    taken = {PurePath(corpus.source).name for corpus in alignment.corpora}
    size = len(alignment.documents)
    names = (file_name(ENSEMBLE + f"-{n}" * (n > 1), format_name, size) for n in count(1))
    return next(name for name in names if name not in taken)


def _corpus_recipe(merged: Merged, snapshot: Snapshot, file: str, format_name: str) -> ExportRecipe:
    merging, store = merged.merging, None
    if merging.selection.is_reviewed:
        if not snapshot.review_store:
            return ExportRecipe("No store of yours holds these answers, so no command writes this.")
        if merged.settings.threshold or merging.selection.left_out:
            return ExportRecipe("A command writes a review only of all systems, at threshold 0.")
        store = expand_home(snapshot.review_store).absolute()
    inputs = command_inputs(snapshot, merged.collection, merging.model, with_lines=True)
    if inputs.needs or not inputs.systems:
        remark = "No files here hold just this data, so no command writes this."
        call = f"corefviz.write(view.ensemble, {file!r}, format={format_name!r})"
        return ExportRecipe(f"{remark} In a notebook, view is the dashboard.", call=call)
    request = inputs.given_to(Request(view=ENSEMBLE, settings=merging.merge_settings()))
    command = replace(request, store=store).corpus_command(file, format_name)
    if store:
        return ExportRecipe(inputs.remark.replace("Run either", "Run it", 1), command)
    call = f"import corefviz; {request.corpus_call(file, format_name)}"
    return ExportRecipe(inputs.remark, command, call)


def export_model(merging: Merging, inputs: CommandInputs) -> Exported:
    settings, fitted = merging.settings_as_run(), merging.ensemble().fitted()
    if not merging.model:
        fitted = replace(fitted, threshold=plain_number(settings.threshold))
    content = b64encode(fitted.text().encode()).decode()
    summary = {
        "Systems": ", ".join(fitted.names),
        "Fitted on": f"A key of {counted(len(fitted.key_documents), 'document')}",
        "Settings": f"singletons: {fitted.singletons}, threshold: {in_full(fitted.threshold)}",
        "Holds": "Weights and checksums, and no text",
        "To apply it": "Drop it on the Data tab beside new outputs of the same names, or run "
        f"corefviz merge SYSTEM... --model {_MODEL_FILE} -o OUT",
    }
    recipe = _model_recipe(merging, settings, inputs)
    return Exported(
        _MODEL_FILE, content, settings.signature(), recipe, summary=summary, purpose=_MODEL_PURPOSE
    )


def _model_recipe(merging: Merging, settings: MergeSettings, inputs: CommandInputs) -> ExportRecipe:
    if merging.model:
        return ExportRecipe(f"This is the model that was read from {merging.model.source}.")
    if not (inputs.systems and inputs.key):
        return ExportRecipe("No files here hold just this data, so no command fits it again.")
    systems = [inputs.systems[k] for k in merging.voters]
    options = {
        "key": inputs.key,
        "method": settings.method,
        "singletons": settings.singletons,
        "threshold": plain_number(settings.threshold),
        "save_model": _MODEL_FILE,
    }
    flags = (f"--{name.replace('_', '-')}={value}" for name, value in options.items())
    words = ["corefviz", "merge", *map(operand, systems), *flags, "-o", "ensemble.conll"]
    named = ", ".join(f"{name}={value!r}" for name, value in options.items())
    call = f"import corefviz; corefviz.merge({systems!r}, {named})"
    return ExportRecipe(inputs.remark, shlex.join(words), call)
