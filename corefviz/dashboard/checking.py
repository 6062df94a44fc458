"""Whether the Data tab's list lines up."""

from dataclasses import dataclass, field
from uuid import uuid4

from corefviz.dashboard.data.own_resolvers import CAPTION
from corefviz.dashboard.inputs import Inputs
from corefviz.formats.alignment import Alignment
from corefviz.model import CorefError


@dataclass(frozen=True)
class Checked:
    """A list with its documents lined up, or else why they cannot be."""

    inputs: Inputs
    alignment: Alignment | None = None
    problem: str = ""
    identity: str = field(default_factory=lambda: uuid4().hex)

    @property
    def can_merge(self) -> bool:
        return self.alignment is not None and len(self.alignment.system_names) >= 2

    @property
    def caption(self) -> str:
        return CAPTION if any(item.is_given_mentions for item in self.inputs.systems) else ""


def check(inputs: Inputs) -> Checked:
    try:
        return Checked(inputs, inputs.aligned() if inputs.key or inputs.systems else None)
    except CorefError as error:
        return Checked(inputs, problem=str(error))
