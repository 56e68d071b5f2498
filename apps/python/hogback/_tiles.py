"""A world as a folder of GeoTIFFs, which Dask's workers write."""

from __future__ import annotations

import json
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hogback import _engine
from hogback._engine import InputError
from hogback._parts import Source, Stage, Window
from hogback._values import FilePath
from hogback._watch import watched

if TYPE_CHECKING:
    from dask.delayed import Delayed

_LIST = "tiles.json"
_FORMAT = 1
_PARTIAL = ".partial"


def _missing(folder: Path, window: Window, layers: Sequence[str]) -> dict[str, Path]:
    paths = {layer: folder / layer / f"{window[0]}_{window[1]}.tif" for layer in layers}
    return {layer: path for layer, path in paths.items() if not path.exists()}


def _write_tile(stage: Stage, folder: Path, window: Window, layers: Sequence[str]) -> None:
    if not (folder / _LIST).exists():
        raise InputError(f"a worker cannot see {folder}; it must be on a disk that all of them share")
    paths = _missing(folder, window, layers)
    land = stage.part(window, list(paths))._land
    for layer, path in paths.items():
        aside = path.with_name(uuid.uuid4().hex + _PARTIAL)
        try:
            watched(lambda _, layer=layer, aside=aside: _engine.write_tile(land, layer, aside))  # type: ignore[misc]
            aside.replace(path)
        finally:
            aside.unlink(missing_ok=True)


def write_tiles(
    source: Source,
    stage: Delayed,
    shape: tuple[int, int],
    chunks: tuple[int, int],
    layers: Sequence[str],
    destination: FilePath,
) -> None:
    from dask.base import compute
    from dask.delayed import delayed

    folder = Path(destination).absolute()
    (rows, columns), (down, across) = shape, chunks
    facts = {
        "format": _FORMAT,
        "hogback": source.version,
        "fingerprint": source.token,
        "size": [columns, rows],
        "tile": [across, down],
        "layers": list(layers),
    }

    def listed(complete: bool) -> str:
        return json.dumps({**facts, "complete": complete}, indent=2) + "\n"

    def write_list(complete: bool) -> None:
        aside = folder / (_LIST + _PARTIAL)
        aside.write_text(listed(complete))
        aside.replace(folder / _LIST)

    ours = (folder / _LIST).is_file() and (folder / _LIST).read_text() in (listed(False), listed(True))
    if not ours and any(folder.glob("*")):
        raise InputError(f"{folder} holds other files than this world's tiles; choose a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    write_list(False)
    for layer in layers:
        (folder / layer).mkdir(exist_ok=True)
    windows = [
        (x, y, min(across, columns - x), min(down, rows - y))
        for y in range(0, rows, down)
        for x in range(0, columns, across)
    ]
    compute(
        *(
            delayed(_write_tile)(stage, folder, each, layers)
            for each in windows
            if _missing(folder, each, layers)
        )
    )
    for left in folder.glob(f"*/*{_PARTIAL}"):  # by a worker that was killed
        left.unlink()
    write_list(True)
