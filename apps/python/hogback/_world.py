"""A map of any size as Dask arrays. Dask, xarray and zarr are imported only when they are used."""

from __future__ import annotations

import operator
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from hogback import _engine
from hogback._engine import InputError
from hogback._engine_tiles import Export, export_tiles
from hogback._parts import Source, part_layers, run_stage
from hogback._recipes import Order
from hogback._terrain import Terrain
from hogback._tiles import write_tiles
from hogback._values import FilePath, spelt_option

if TYPE_CHECKING:
    import dask.array
    import xarray
    from dask.delayed import Delayed


class World:
    """A map that is built only where and when it is asked for. `hogback.world` makes one."""

    def __init__(self, source: Source, chunks: tuple[int, int]) -> None:
        self._source = source
        self._plan = source.plan()
        self._chunks = chunks

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, columns)."""
        return self._plan.grid().shape()

    @property
    def cell(self) -> tuple[float, float]:
        """Metres between samples: (west to east, north to south)."""
        return self._plan.grid().cell()

    @property
    def layers(self) -> tuple[str, ...]:
        """The names that `world[name]` takes, besides "slope", which is measured when asked for."""
        return tuple(sorted(set(self._plan.layers())))

    @property
    def height(self) -> dask.array.Array:
        """The heights, as a Dask array of float32."""
        return self["height"]

    def __getitem__(self, name: str) -> dask.array.Array:
        """A layer, as a Dask array with NaN on the voids. `to_xarray` builds several in one go."""
        if name not in (*self.layers, "slope"):
            raise KeyError(f"there is no layer {name!r}; there are {', '.join(self.layers)}")
        layer: dask.array.Array = self._stack((name,))[0]
        return layer

    def __contains__(self, name: object) -> bool:
        return name in self.layers

    def window(self, x: int, y: int, width: int, height: int) -> Terrain:
        """Builds that part in this process, with all its layers. Samples count from the north-west."""
        corners = [operator.index(each) for each in (x, y, width, height)]
        return run_stage(self._source).part(corners, self.layers, threads=0)

    def to_xarray(self, layers: str | Sequence[str] | None = None) -> xarray.Dataset:
        """A lazy Dataset of those layers, or of all. `x` and `y` are the middles of the GeoTIFF's cells."""
        import xarray

        names = self._chosen(layers)
        stack = self._stack(names)
        grid = self._plan.grid()
        west, across, turn_x, north, turn_y, down = transform = grid.transform()
        rows, columns = self.shape
        attributes: dict[str, Any] = {"hogback": _engine.version, "transform": transform, "cell": self.cell}
        if (sea := grid.sea_level()) is not None:
            attributes["sea_level"] = sea
        coordinates: dict[str, Any] = {}
        if turn_x == turn_y == 0:  # a rotated grid has only its transform
            coordinates["x"] = west + (np.arange(columns) + 0.5) * across
            coordinates["y"] = north + (np.arange(rows) + 0.5) * down
        mapping = {}
        if (place := grid.place()) and place[1]:
            coordinates["spatial_ref"] = ((), 0, {"crs_wkt": place[1]})
            mapping = {"grid_mapping": "spatial_ref"}
        variables = {
            name: (("y", "x"), stack[n], {"units": _engine.layer_unit(name) or "1", **mapping})
            for n, name in enumerate(names)
        }
        return xarray.Dataset(variables, coordinates, attributes)

    def to_zarr(self, store: Any, layers: str | Sequence[str] | None = None) -> None:
        """Has the workers write those layers, or all, to a new Zarr store.

        The store gains the attribute `complete` only once every chunk is in it.
        """
        import zarr

        dataset = self.to_xarray(layers)
        try:
            dataset.to_zarr(store, mode="w-", consolidated=False, write_empty_chunks=True)
        except FileExistsError:
            raise InputError(
                f"{store} exists, and is never overwritten; delete it or choose another"
            ) from None
        group = zarr.open_group(store, mode="r+")
        if any(array.nchunks_initialized != array.nchunks for _, array in group.arrays()):
            raise InputError(
                f"not all of the workers' chunks have reached {store}; "
                "give a store that they share with this process, by its whole path"
            )
        group.attrs["complete"] = True

    def to_geotiffs(self, folder: FilePath, layers: str | Sequence[str] | None = None) -> None:
        """Has the workers write each chunk of those layers, or of all, as `folder/LAYER/X_Y.tif`.

        The folder must be new or empty, or be from the same call, whose finished tiles are then kept.
        """
        write_tiles(self._source, self._stage(), self.shape, self._chunks, self._chosen(layers), folder)

    def export(
        self,
        target: str,
        folder: FilePath,
        *,
        out_range: tuple[float, float] | None = None,
        tile: int | None = None,
        shared_edges: bool = False,
        masks: str | Sequence[str] = (),
    ) -> str:
        """Has the workers write the tiles of "unreal" or "unity", as `Terrain.export` would.

        It returns the numbers to type into the engine. The same call again keeps any finished tiles.
        """
        from dask.base import tokenize

        layers = (masks,) if isinstance(masks, str) else tuple(masks)
        options = target, spelt_option(out_range, ":"), spelt_option(tile), bool(shared_edges), layers
        export = Export(os.path.abspath(folder), tokenize(self._source.token, options), *options)
        return export_tiles(self._plan, self._stage(), export)

    def _chosen(self, layers: str | Sequence[str] | None) -> tuple[str, ...]:
        if layers is None:
            return self.layers
        names = (layers,) if isinstance(layers, str) else tuple(dict.fromkeys(layers))
        if not names or not set(names) <= {*self.layers, "slope"}:
            raise InputError(f"layers must be among {', '.join(self.layers)}, and is {layers!r}")
        return names

    def _stage(self) -> Delayed:
        from dask.delayed import delayed

        source = delayed(self._source, name=f"hogback-source-{self._source.token}", traverse=False)
        stage: Delayed = delayed(run_stage)(source, dask_key_name=f"hogback-stage-{self._source.token}")
        return stage

    def _stack(self, names: tuple[str, ...]) -> dask.array.Array:
        """(layer, row, column), where each chunk has every layer."""
        import dask.array
        from dask.base import tokenize

        rows, columns = (
            dask.array.arange(n, chunks=c) for n, c in zip(self.shape, self._chunks, strict=True)
        )
        stack: dask.array.Array = dask.array.blockwise(
            part_layers,
            "lyx",
            *(self._stage(), None, rows, "y", columns, "x"),
            align_arrays=False,
            names=names,
            new_axes={"l": len(names)},
            meta=np.empty((0, 0, 0), np.float32),
            name=f"hogback-part-{tokenize(self._source.token, names, self._chunks)}",
        )
        return stack

    def __reduce__(self) -> tuple[Any, ...]:
        return World, (self._source, self._chunks)

    def __repr__(self) -> str:
        rows, columns = self.shape
        return f"<World of {columns} x {rows} samples, cells of {self.cell[0]:g} x {self.cell[1]:g} m>"


def world(
    recipe: FilePath,
    terrain: Terrain | FilePath | None = None,
    *,
    inputs: Mapping[str, Terrain | FilePath] | None = None,
    seed: int | None = None,
    size: int | tuple[int, int] | None = None,
    window: tuple[int, int, int, int] | None = None,
    settings: Mapping[str, object] | None = None,
    chunks: int | tuple[int, int] = 2048,
) -> World:
    """A lazy map, with the same bytes as `run` gives. It checks the recipe, and runs nothing.

    The other arguments are as in `run`. Its arrays are computed by the active `distributed.Client`, or else
    by Dask's local scheduler. Every worker needs this version of Hogback, and any files at the same paths.

    Args:
        chunks: The samples along each side of a chunk, or (rows, columns).
    """
    try:
        import dask.array  # noqa: F401
    except ImportError as error:
        raise ImportError("hogback.world needs Dask; install the extra, as hogback[dask]") from error
    sides = np.asarray(chunks)
    if sides.shape not in ((), (2,)) or sides.dtype.kind not in "iu" or (sides < 1).any():
        raise InputError(f"chunks must be one whole number above 0 or two, and is {chunks!r}")
    rows, columns = np.broadcast_to(sides, 2).tolist()

    def anywhere(given: Any) -> Any:
        """Workers have another working folder."""
        return (
            os.path.abspath(given)
            if isinstance(given, str | os.PathLike) and os.path.exists(given)
            else given
        )

    order = Order(
        anywhere(recipe) if os.path.isfile(recipe) else recipe,
        {name: anywhere(each) for name, each in {"": terrain, **(inputs or {})}.items()},
        seed,
        size,
        window,
        dict(settings or {}),
    )
    return World(Source(order), (rows, columns))
