"""What Dask's workers are sent, and what they run."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hogback import _engine
from hogback._engine import InputError
from hogback._recipes import Order
from hogback._terrain import Terrain, wrap
from hogback._values import Floats
from hogback._watch import Note, watched

Window = tuple[int, int, int, int]


def _tell(note: str) -> None:
    """A worker's note goes to the client."""
    try:
        from distributed import get_worker, warn

        get_worker()
    except (ImportError, ValueError):
        warnings.warn(note, Note, stacklevel=2)
    else:
        warn(note, Note)


class Source:
    """An order for a world, with the version and the files that its client saw."""

    def __init__(self, order: Order) -> None:
        from dask.base import tokenize

        self.order = order
        self.version = _engine.version
        recipe = order.recipe()
        self.stamp = recipe.stamp()
        arrays = [each.__getstate__() for each in order.inputs.values() if isinstance(each, Terrain)]
        self.token = tokenize(self.version, recipe.text(), self.stamp, arrays)
        self.lock = threading.Lock()
        self.stage: Stage | None = None

    def check_version(self) -> None:
        if _engine.version != self.version:
            raise InputError(
                f"a worker has Hogback {_engine.version}, and the client {self.version}, so their land could "
                "differ; install the same version on both"
            )

    def plan(self) -> _engine.World:
        self.check_version()
        recipe = self.order.recipe()
        if recipe.stamp() != self.stamp:
            raise InputError(
                "a file of the recipe has changed since hogback.world was called, or a worker sees another "
                "one at that path; in TOML text and in settings, give whole paths"
            )
        return watched(lambda _: _engine.World(recipe))

    def __getstate__(self) -> tuple[Any, ...]:
        return self.order, self.version, self.stamp, self.token

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.order, self.version, self.stamp, self.token = state
        self.lock, self.stage = threading.Lock(), None


class Stage:
    """The world stage's land, from which any process can build parts."""

    def __init__(self, source: Source, land: Terrain) -> None:
        self.source = source
        self._land = land
        self._lock = threading.Lock()
        self._world: _engine.World | None = None
        self._told: set[str] = set()

    def world(self) -> _engine.World:
        self.source.check_version()
        with self._lock:
            if self._world is None:
                self._world = self.source.plan()
                self._world.set_stage(self._land._land)
            return self._world

    def part(self, window: Sequence[int], layers: Sequence[str], threads: int = 1) -> Terrain:
        world = self.world()
        return wrap(watched(lambda watch: world.part(window, layers, threads, watch), note=self._tell_once))

    def _tell_once(self, note: str) -> None:
        if note not in self._told:
            self._told.add(note)
            _tell(note)

    def __sizeof__(self) -> int:
        return len(self._land.layers) * self._land.height.nbytes

    def __reduce__(self) -> tuple[Any, ...]:
        # A Terrain's own pickle drops what its layers hold under voids, which the local stage reads.
        number, _, *rest = self._land.__getstate__()
        layers = {name: self._land._land.stored_layer(name) for name in self._land.layers}
        return _restored_stage, (self.source, (number, layers, *rest))


def _restored_stage(source: Source, state: tuple[Any, ...]) -> Stage:
    land = Terrain.__new__(Terrain)
    land.__setstate__(state)
    return Stage(source, land)


def run_stage(source: Source) -> Stage:
    with source.lock:
        if source.stage is None:
            world = source.plan()
            source.stage = Stage(source, wrap(watched(world.run_stage, note=_tell)))
        return source.stage


def part_layers(stage: Stage, rows: NDArray[Any], columns: NDArray[Any], names: Sequence[str]) -> Floats:
    land = stage.part((int(columns[0]), int(rows[0]), len(columns), len(rows)), names)
    return np.stack([land[name] for name in names])
