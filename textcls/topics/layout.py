"""The map: neighbours pull each other together, and random pairs push each other apart, as in UMAP."""

import numpy as np

from textcls.arrays import Floats
from textcls.i18n import Message
from textcls.progress import track
from textcls.topics.space import Space

_STEPS, _PUSHES, _PULLS = 200, 6, 4  # the last two per point and step


def lay_out(space: Space) -> Floats:
    """(sample, 2). Only nearness means something; the axes do not."""
    graph, random, points = space.graph, np.random.default_rng(0), space.points
    size, degrees = len(points), np.diff(graph.indptr)
    start = np.linalg.svd(points[:2_000] - points.mean(axis=0), full_matrices=False)[2][:2] @ points.T
    place = (3 * (start[0] / start[0].std() + 1j * start[1] / (start[1].std() + 1e-9))).astype(np.complex64)
    linked = np.pad(graph.indices, (0, 1))
    for step in track(range(_STEPS), Message("Drawing the map")):
        chosen = graph.indptr[:-1] + (random.random((_PULLS, size)) * degrees).astype(int)
        near = (place[linked[chosen]] - place) * (degrees > 0)
        far = place - place[random.integers(size, size=(_PUSHES, size))]
        pull = near / (1 + np.abs(near) ** 2) ** (0.5 if step < _STEPS // 4 else 1)  # at first from afar too
        push = far / ((0.05 + np.abs(far) ** 2) * (1 + np.abs(far) ** 2))
        place += (1 - step / _STEPS) * 0.5 * (pull.sum(axis=0) + push.sum(axis=0))
    return np.column_stack([place.real, place.imag])
