"""Choosing the method for a user who has not."""

from dataclasses import replace

from corefviz.dashboard.inputs import Checked
from corefviz.dashboard.selection import Selection
from corefviz.ensemble.methods import PAPERS_METHOD
from corefviz.ensemble.settings import MergeSettings


def advised(selection: Selection, checked: Checked) -> Selection:
    """Slow until the list has been profiled. The demo has an empty one."""
    if not selection.is_method_open or selection.left_out:
        return selection
    method, reason = PAPERS_METHOD, ""
    if checked.profiles:
        settings = MergeSettings(singletons=selection.settings["singletons"])
        method, reason = checked.profiles.advice(settings)
    chosen = selection.changed(settings={"method": method})
    return replace(chosen, is_method_open=True, reason="" if method == PAPERS_METHOD else reason)
