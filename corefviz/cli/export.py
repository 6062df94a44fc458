"""corefviz export"""

from argparse import Namespace

from corefviz.api.outputs import check_output
from corefviz.cli.report import print_warnings
from corefviz.export.calls import OPTION_NAMES, make_request
from corefviz.export.choices import kind_of
from corefviz.export.rendering import render
from corefviz.export.subjects import load_subject
from corefviz.formats.saving import write_text


def run(arguments: Namespace) -> None:
    kind = kind_of(arguments.output)
    options = {name: value for name, value in vars(arguments).items() if name in OPTION_NAMES}
    request = make_request(kind, arguments.systems or None, options)
    inputs = [*arguments.systems, *filter(None, [arguments.key, arguments.curves])]
    check_output(arguments.output, inputs)
    subject, notes = load_subject(request, progress=True)
    print_warnings(notes)
    rendered = render(request.view, subject, kind, request.choices)
    print_warnings(rendered.notes)
    write_text(arguments.output, rendered.content)
    print(f"Wrote {arguments.output} (view: {request.view})")
