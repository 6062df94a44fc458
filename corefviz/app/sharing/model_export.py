"""The learned ensemble's model as a file, and how to fit it again."""

import shlex
from base64 import b64encode
from dataclasses import replace

from corefviz.api.export_request import operand, plain_number
from corefviz.app.selection import Merging
from corefviz.app.sharing.command_inputs import CommandInputs
from corefviz.app.sharing.messages import Exported, ExportRecipe
from corefviz.ensemble.settings import MergeSettings, in_full
from corefviz.figures.wording import counted

_FILE = "model.json"
_PURPOSE = "What the key taught about these systems, to merge other texts without one."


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
        f"corefviz merge SYSTEM... --model {_FILE} -o OUT",
    }
    recipe = _recipe(merging, settings, inputs)
    return Exported(
        _FILE, content, settings.signature(), (), recipe, summary=summary, purpose=_PURPOSE
    )


def _recipe(merging: Merging, settings: MergeSettings, inputs: CommandInputs) -> ExportRecipe:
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
        "save_model": _FILE,
    }
    flags = (f"--{name.replace('_', '-')}={value}" for name, value in options.items())
    words = ["corefviz", "merge", *map(operand, systems), *flags, "-o", "ensemble.conll"]
    named = ", ".join(f"{name}={value!r}" for name, value in options.items())
    call = f"import corefviz; corefviz.merge({systems!r}, {named})"
    return ExportRecipe(inputs.remark, shlex.join(words), call)
