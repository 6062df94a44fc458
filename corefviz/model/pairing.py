"""Pairing things one to one for the greatest total weight, and the weight of two empty nodes."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from corefviz.model.layers import EmptyNode

Weights = Mapping[tuple[int, int], float]
_MOST_CELLS = 4_000_000


def best_pairs(weights: Weights, shape: tuple[int, int]) -> list[tuple[int, int]]:
    """Rows and columns whose weight is given, and above 0.

    Ties go as in SciPy's solver on the whole matrix, which the CorefUD scorer uses too. A matrix
    too large for that is solved part by part.
    """
    rows, columns = (Counter(cell[side] for cell in weights) for side in (0, 1))
    if len(rows) == len(weights) == len(columns):
        return list(weights)
    import numpy as np
    from scipy.optimize import linear_sum_assignment
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    cells, values = np.array(list(weights)), np.array(list(weights.values()))
    if shape[0] * shape[1] <= _MOST_CELLS:
        matrix = np.zeros(shape)
        matrix[cells[:, 0], cells[:, 1]] = -values
        solved = zip(*(side.tolist() for side in linear_sum_assignment(matrix)), strict=True)
        return [cell for cell in solved if cell in weights]
    graph = coo_array((values, (cells[:, 0], shape[0] + cells[:, 1])), shape=(sum(shape),) * 2)
    parts: dict[int, list[tuple[int, int]]] = {}
    for part, cell in zip(connected_components(graph)[1][cells[:, 0]], weights, strict=True):
        parts.setdefault(part, []).append(cell)
    return [pair for own in parts.values() for pair in _solved_alone(own, weights)]


def _solved_alone(cells: list[tuple[int, int]], weights: Weights) -> list[tuple[int, int]]:
    if len(cells) == 1:
        return cells
    from scipy.optimize import linear_sum_assignment

    rows, columns = (sorted({cell[side] for cell in cells}) for side in (0, 1))
    matrix = [[-weights.get((row, column), 0) for column in columns] for row in rows]
    solved = ((rows[a], columns[b]) for a, b in zip(*linear_sum_assignment(matrix), strict=True))
    return [cell for cell in solved if cell in weights]


def dependency_weight(one: EmptyNode, other: EmptyNode) -> float:
    """Ten times the F1 of their parents with the relations, plus that of the parents alone."""
    ours, theirs = set(one.dependencies), set(other.dependencies)
    parents = ({parent for parent, _ in own} for own in (ours, theirs))
    return 10 * _f1(ours, theirs) + _f1(*parents)


def _f1(ours: set[Any], theirs: set[Any]) -> float:
    if not (shared := len(ours & theirs)):
        return 0
    # In this order, so that ties round as the scorer's do.
    precision, recall = shared / len(ours), shared / len(theirs)
    return 2 * precision * recall / (precision + recall)
