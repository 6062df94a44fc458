"""Running independent work in other processes."""

from collections.abc import Callable
from typing import Any

Step = Callable[[Any], Any]
"""What each worker gets once, and then calls on each state that it is sent."""
