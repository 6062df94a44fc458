"""corefviz export"""

from argparse import Namespace

from corefviz.api.export_subjects import load_subject
from corefviz.api.exporting import OPTION_NAMES, plan_export, render
from corefviz.cli.output import print_warnings
from corefviz.formats.files.saving import write_text


def run(arguments: Namespace) -> None:
    options = {name: value for name, value in vars(arguments).items() if name in OPTION_NAMES}
    if len(labels := arguments.document or []) > 1:
        options["documents"] = [*labels, *(arguments.documents or ())]
    options["document"] = labels[0] if len(labels) == 1 else None
    kind, request = plan_export(arguments.output, arguments.systems or None, options)
    subject, notes = load_subject(request, progress=True)
    print_warnings(notes)
    rendered = render(request.view, subject, kind, request.choices)
    print_warnings(rendered.notes)
    write_text(arguments.output, rendered.content)
    print(f"Wrote {arguments.output} (view: {request.view})")
