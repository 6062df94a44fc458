"""A small network from how the systems agree to numbers for each system, and for them all.

It treats every system alike, so it takes any number of them in any order. It uses only operators,
which lets `benchmarks.ensembles.fitting` differentiate this very code.
"""

import json
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corefviz.ensemble.entities import Floats

ROUNDS = 2
NETWORKS = Path(__file__).with_name("networks.json")
Parameters = Mapping[str, Floats]


class Graph(NamedTuple):
    """Each array may have one more axis in front, for a batch."""

    systems: Floats
    pairs: Floats
    shares: Floats
    """A column."""
    attention: Floats


Forward = Callable[[Parameters, Graph], tuple[Floats, Floats]]


def mean_of(forward: Forward, network: str, graph: Graph) -> tuple[Floats, Floats]:
    """Over several fits of one network, which err differently on an unfamiliar ensemble."""
    by_system, of_ensemble = zip(*(forward(own, graph) for own in _fits()[network]), strict=True)
    return np.mean(by_system, axis=0), np.mean(of_ensemble, axis=0)


@cache
def _fits() -> dict[str, list[Parameters]]:
    return {
        network: [{name: np.array(values) for name, values in fit.items()} for fit in fits]
        for network, fits in json.loads(NETWORKS.read_bytes()).items()
    }


def run(parameters: Parameters, graph: Graph) -> tuple[Floats, Floats]:
    """A row of outputs for each system, and one for the ensemble."""
    p = parameters
    state = _squashed(graph.systems @ p["input"] + p["input bias"])
    for n in range(ROUNDS):
        own, other = state @ p[f"own {n}"] + p[f"pair bias {n}"], state @ p[f"other {n}"]
        pairs = graph.pairs @ p[f"pair {n}"] + own[..., None, :] + other[..., None, :, :]
        heard = (_squashed(pairs) * graph.attention).sum(axis=-2)
        state = state + _squashed(heard @ p[f"heard {n}"] + state @ p[f"state {n}"])
    mean = (state * graph.shares).sum(axis=-2) / graph.shares.sum(axis=-2)
    by_system = state @ p["system"] + (mean @ p["system context"])[..., None, :] + p["system bias"]
    return by_system, mean @ p["ensemble"] + p["ensemble bias"]


def weigh(parameters: Parameters, graph: Graph) -> tuple[Floats, Floats]:
    """The weights of each system's votes, and those of the constant and the context.

    A system's last output is its part of the constant.
    """
    by_system, context = run(parameters, graph)
    by_system = by_system * graph.shares
    is_constant = np.arange(context.shape[-1]) == 0
    return by_system[..., :-1], context + is_constant * by_system[..., -1:].sum(axis=-2)


def _squashed(values: Floats) -> Floats:
    squashed: Floats = values / (1 + values * values) ** 0.5
    return squashed
