"""What a person has done to a chart."""

from typing import Annotated

import msgspec

from corefviz.web.messages import Message

Place = Annotated[int, msgspec.Meta(ge=-(10**15), le=10**15)]


class ChartView(Message, forbid_unknown_fields=True):
    """It is stored in a tab's view."""

    hidden: tuple[str, ...] = ()
    """The keys of the lines that are switched off."""
    zoom: tuple[Place, Place] | None = None
    """The part of the x axis that is shown."""
