"""Fitting the network's parameters by Adam, given the slope of a loss by its outputs."""

import numpy as np
from autograd import make_vjp
from autograd.builtins import tuple as traced_tuple
from autograd.misc import flatten

from corefviz.ensemble.trust.network import ROUNDS, Graph

WIDTH = 16
BATCH = 16
RATE = 0.01
DECAY = 0.1
"""Of the matrices, towards 0, so that unfamiliar ensembles get weights near the usual ones."""
JITTER = 0.12
"""Noise on the inputs. Real systems differ from imitated ones, so no fine detail may matter."""


def descend(forward, graphs, slopes, output_sizes, epochs, seed=0):
    """`slopes(n, by_system, of_ensemble)` gives ensemble n's loss and its slope by the two."""
    random = np.random.default_rng(seed)
    start = _initial(graphs[0], *output_sizes, random)
    values, unflatten = flatten(start)
    decays = flatten({n: np.full(v.shape, DECAY * (v.ndim == 2)) for n, v in start.items()})[0]
    first, second, steps = 0, 0, epochs * -(-len(graphs) // BATCH)
    batches = (batch for _ in range(epochs) for batch in _batches(graphs, random))
    losses = []
    for step, batch in enumerate(batches, 1):
        stacked = _stacked([graphs[n] for n in batch], random)
        back, outputs = make_vjp(lambda p, g=stacked: traced_tuple(forward(p, g)))(
            unflatten(values)
        )
        by_system, of_ensemble = map(np.zeros_like, outputs)
        for row, n in enumerate(batch):
            own = row, slice(len(graphs[n].shares))
            loss, by_system[own], of_ensemble[row] = slopes(n, outputs[0][own], outputs[1][row])
            losses.append(loss)
        slope = flatten(back((by_system, of_ensemble)))[0]
        first, second = 0.9 * first + 0.1 * slope, 0.99 * second + 0.01 * slope**2
        direction = first / (1 - 0.9**step) / (np.sqrt(second / (1 - 0.99**step)) + 1e-8)
        values -= RATE * (1 - step / steps) * (direction + decays * values)
    print(f"loss in the last epoch: {np.mean(losses[-len(graphs) :]):.4f}", flush=True)
    return unflatten(values)


def _batches(graphs, random):
    """Of similar sizes, which need little padding."""
    sizes = np.array([len(graph.shares) for graph in graphs]) + 3 * random.random(len(graphs))
    batches = np.split(np.argsort(sizes), range(BATCH, len(graphs), BATCH))
    return [batches[n] for n in random.permutation(len(batches))]


def _stacked(graphs, random):
    """Padded with systems that have no share and get no attention."""
    most = max(len(graph.shares) for graph in graphs)

    def padded(array):
        return np.pad(array, [(0, most - len(array))] * (array.ndim - 1) + [(0, 0)])

    systems, pairs, *others = (
        np.stack(list(map(padded, each))) for each in zip(*graphs, strict=True)
    )
    return Graph(
        *(each + random.normal(0, JITTER, each.shape) for each in (systems, pairs)), *others
    )


def _initial(graph, by_system, of_ensemble, random):
    shapes = {"input": (graph.systems.shape[-1], WIDTH), "input bias": (WIDTH,)}
    for n in range(ROUNDS):
        shapes |= {f"{name} {n}": (WIDTH, WIDTH) for name in ("own", "other", "heard", "state")}
        shapes |= {f"pair {n}": (graph.pairs.shape[-1], WIDTH), f"pair bias {n}": (WIDTH,)}
    shapes |= dict.fromkeys(("system", "system context"), (WIDTH, by_system))
    shapes |= {"system bias": (by_system,), "ensemble": (WIDTH, of_ensemble)}
    shapes |= {"ensemble bias": (of_ensemble,)}
    return {name: random.normal(0, 0.1, shape) for name, shape in shapes.items()}
