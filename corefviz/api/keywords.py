"""Calls that pass the same options on share one list of them, which `help` spells out."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import wraps
from inspect import Parameter, signature
from typing import ParamSpec, TypeVar

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")
Call = Callable[Parameters, Result]


def keywords(
    names: Iterable[str],
) -> Callable[[Call[Parameters, Result]], Call[Parameters, Result]]:
    """Puts these in the place of a call's `**options`. One that is None counts as not given."""

    def spell_out(call: Call[Parameters, Result]) -> Call[Parameters, Result]:
        *own, _ = signature(call).parameters.values()
        passed_on = [name for name in names if name not in {each.name for each in own}]
        added = (Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in passed_on)
        spelled = signature(call).replace(parameters=[*own, *added])

        @wraps(call)
        def checked(*args: Parameters.args, **given: Parameters.kwargs) -> Result:
            for name, value in list(given.items()):
                if name not in spelled.parameters:
                    near = get_close_matches(name, spelled.parameters, 1)
                    raise TypeError(
                        f"{call.__name__}() got an unexpected keyword argument {name!r}"
                        + "".join(f". Did you mean {each!r}?" for each in near)
                    )
                if value is None and name in passed_on:
                    del given[name]
            return call(*args, **given)

        vars(checked)["__signature__"] = spelled
        return checked

    return spell_out
