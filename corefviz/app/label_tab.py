"""Connects the Label tab to its state."""

from corefviz.app.data_state import DataState
from corefviz.app.learn_state import LearnState
from corefviz.labelling.assignment import Assignment
from corefviz.model import CorefError
from corefviz.widgets.shell import Shell


def add_label_tab(
    shell: Shell, data: DataState, learning: LearnState, to_label: Assignment | CorefError | None
) -> None:
    if to_label:
        shell._first_tab = "Label"
