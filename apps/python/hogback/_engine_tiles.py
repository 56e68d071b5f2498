"""A world as an engine's tiles, which Dask's workers write."""

from __future__ import annotations

import functools
import warnings
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING

from hogback import _engine
from hogback._parts import Stage
from hogback._watch import Note, watched

if TYPE_CHECKING:
    from dask.delayed import Delayed


@dataclass(frozen=True)
class Export:
    """The arguments of `_engine.Tiles`."""

    folder: str
    fingerprint: str
    target: str
    out_range: str | None
    tile: str | None
    shared_edges: bool
    masks: tuple[str, ...]


@functools.lru_cache(maxsize=1)
def _tiles(stage: Stage, export: Export) -> _engine.Tiles:
    """A worker keeps it, as it may have had to route water over the whole map."""
    return _engine.Tiles(stage.world(), *astuple(export))


def _summarise(stage: Stage, export: Export, part: int) -> None:
    watched(functools.partial(_tiles(stage, export).summarise, part))


def _join_summaries(stage: Stage, export: Export, _after: object) -> None:
    watched(_tiles(stage, export).join_summaries)


def _write(stage: Stage, export: Export, piece: int, _after: object) -> None:
    watched(functools.partial(_tiles(stage, export).write, piece))


def _finish(stage: Stage, export: Export, _after: object) -> tuple[str, list[str]]:
    notes: list[str] = []
    try:
        return watched(_tiles(stage, export).finish, note=notes.append), notes
    finally:
        _tiles.cache_clear()


def export_tiles(plan: _engine.World, stage: Delayed, export: Export) -> str:
    from dask.delayed import delayed

    tiles = watched(lambda _: _engine.Tiles(plan, *astuple(export)))
    if watched(lambda _: tiles.begin()):
        warnings.warn(
            "the parts that another run left unfinished in this folder are removed", Note, stacklevel=3
        )
    asked = delayed(export, traverse=False)
    summaries = [delayed(_summarise)(stage, asked, n) for n in tiles.parts_left()]
    summary = delayed(_join_summaries)(stage, asked, summaries)
    pieces = [delayed(_write)(stage, asked, n, summary) for n in tiles.pieces_left()]
    advice, notes = delayed(_finish)(stage, asked, [summary, *pieces]).compute()
    for note in notes:
        warnings.warn(note, Note, stacklevel=3)
    return str(advice)
