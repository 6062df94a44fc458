"""corefviz serve"""

import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence

from corefviz.app.server.first_kernel import early_kernel
from corefviz.app.server.request import ServeRequest
from corefviz.cli.output import print_warnings
from corefviz.model import EXACT, CorefError, MatchRules


def run(arguments: Namespace) -> None:
    files = [*arguments.systems, *([] if arguments.state is None else [arguments.state])]
    with early_kernel(
        ServeRequest(files, arguments.key, model=arguments.model, scope=arguments.scope)
    ):
        _check(files, arguments)
        _serve(arguments)


def start_server(
    files: Sequence[str], arguments: Namespace, call: tuple[str, Mapping[str, object]]
) -> None:
    with early_kernel(ServeRequest(files, arguments.key, call)):
        _serve(arguments)


def _check(files: list[str], arguments: Namespace) -> None:
    """Bad files are refused here, before there is a server to stop."""
    # These take a while, in which the kernel can start.
    from corefviz.api.ensembles import read_model
    from corefviz.api.sources import load, load_ensemble, load_voters
    from corefviz.state.file import lone_state

    model, rules = arguments.model, MatchRules(scope=arguments.scope)
    if arguments.state is not None or lone_state(files):
        from corefviz.app.sharing.reopening import reopen_path
        from corefviz.app.shell import TABS

        if len(files) > 1 or arguments.key or rules != EXACT:
            raise CorefError("a saved state brings its own systems and key; name none beside it")
        if model is not None:
            raise CorefError("a saved state brings its own model; name none beside it")
        reopen_path(files[0], TABS)
    elif model is not None:
        fitted = read_model(model)
        if not files:
            raise CorefError(f"{model}: name the systems to merge by it: {', '.join(fitted.names)}")
        alignment = load_ensemble(files, arguments.key, rules)
        notes = fitted.notes(alignment.documents, alignment.system_names)
        print_warnings([*alignment.notes, *notes])
    elif files or arguments.key:
        alignment = (load_voters if files else load)(files, arguments.key, rules)
        print_warnings(alignment.notes)


def _serve(arguments: Namespace) -> None:
    # Jupyter's schemas have no use for this optional checker, and importing it takes a second.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    from corefviz.app.server.voila_app import serve

    serve(arguments.port, not arguments.no_browser, arguments.base_url)
