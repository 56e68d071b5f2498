#!/usr/bin/python3
"""Builds roads between random points of each survey in ../shared/data, and measures them from the rasters.

roads.py HOGBACK [ROADS_PER_SURVEY] [SEED]
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal
from scipy import ndimage, sparse
from scipy.sparse import csgraph

Floats = NDArray[np.float64]
Sample = tuple[int, int]
DATA = Path(__file__).resolve().parent.parent.parent / "shared" / "data"


def read(path: Path) -> Floats:
    file = gdal.Open(str(path))
    band = file.GetRasterBand(1)
    values: Floats = band.ReadAsArray().astype(np.float64)
    values[values == band.GetNoDataValue()] = np.nan
    return values


def run(hogback: str, land: Path, keys: str, folder: Path) -> bool:
    """Runs one pass, and says whether it found a way."""
    recipe = folder.with_suffix(".toml")
    recipe.write_text(f"[output]\nview = false\n[[pass]]\n{keys}\n")
    done = subprocess.run(
        [hogback, "run", recipe, "-i", land, "-o", folder, "--quiet"],
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode != 0 and "there is no way" not in done.stderr:
        sys.exit(done.stderr)
    return done.returncode == 0


def steepest_step(height: Floats, road: Floats, cell: float, start: Sample, end: Sample) -> float:
    """In degrees, on the gentlest walk over the road's samples. It is 90 if the road is broken."""
    number = {(int(y), int(x)): n for n, (y, x) in enumerate(np.argwhere(road == 1))}
    steps = sparse.lil_matrix((len(number), len(number)))
    for (y, x), n in number.items():
        for v, u in ((0, 1), (1, -1), (1, 0), (1, 1)):
            if (y + v, x + u) in number:
                rise = abs(height[y + v, x + u] - height[y, x])
                steps[n, number[y + v, x + u]] = 1e-9 + rise / (cell * np.hypot(u, v))
    tree = csgraph.minimum_spanning_tree(steps)
    tree = (tree + tree.T).todok()
    _, before = csgraph.breadth_first_order(tree, number[start])
    at, steepest = number[end], 0.0
    while at != number[start]:
        if before[at] < 0:
            return 90
        at, steepest = before[at], max(steepest, tree[at, before[at]])
    return float(np.degrees(np.arctan(steepest)))


def ponded_samples(land: Floats, old: Floats, height: Floats, new: Floats) -> int:
    """Those under 10 cm more water than before, in a pond that is new or whose level has risen."""
    ponds, _ = ndimage.label(new > 0, np.ones((3, 3)))
    kept = np.unique(ponds[(old > 0) & (height + new < land + old + 0.01)])
    return int(np.sum((new > old + 0.1) & ~np.isin(ponds, kept)))


def random_ends(random: np.random.Generator, land: Floats, cell: float) -> list[Sample]:
    """Two samples with heights, from 300 m to 6 km apart, and no less than 20 cells."""
    while True:
        ends = [(int(random.integers(land.shape[0])), int(random.integers(land.shape[1]))) for _ in range(2)]
        apart = cell * np.hypot(*np.subtract(*ends))
        if max(300, 20 * cell) < apart < 6000 and not np.isnan(land[ends[0]] + land[ends[1]]):
            return ends


def measure(hogback: str, survey: Path, count: int, random: np.random.Generator, work: Path) -> str:
    def pond_depths(land: Path) -> Floats:
        run(hogback, land, "kind = 'fill'", work / "filled")
        return read(work / "filled/height.tif") - read(land)

    run(hogback, survey, "kind = 'combine'\nb = 0", work / "land")
    start = work / "land/height.tif"
    land, ponds, cell = read(start), pond_depths(start), gdal.Open(str(start)).GetGeoTransform()[1]
    rows = []
    for _ in range(count):
        ends = random_ends(random, land, cell)
        points = [[(x + 0.5) * cell, (y + 0.5) * cell] for y, x in ends]
        if not run(hogback, start, f"kind = 'road'\npoints = {points}", work / "road"):
            continue
        height, road = read(work / "road/height.tif"), read(work / "road/layers/road.tif")
        report = json.loads((work / "road/report.json").read_text())["passes"][0]
        wet = ponded_samples(land, ponds, height, pond_depths(work / "road/height.tif"))
        depth = np.median(np.abs(height - land)[road == 1])
        steepest = steepest_step(height, road, cell, *ends)
        rows.append([depth, steepest, wet, 1000 * report["seconds"]])
    depths, grades, wet, times = np.array(rows).reshape(-1, 4).T
    return (
        f"| {survey.stem} | {cell:.0f} | {len(rows)} of {count} | {grades.max():.2f} | "
        f"{np.median(depths):.2f} | {depths.max():.2f} | {np.sum(depths >= 2)} | {np.sum(wet > 0)} | "
        f"{np.median(times):.0f} |"
    )


def main(hogback: str, count: str = "20", seed: str = "1") -> None:
    random = np.random.default_rng(int(seed))
    print(
        "| Survey | Cell, m | Found | Steepest, ° | Median depth, m | Worst road's | "
        "Over 2 m | With new ponds | ms |"
    )
    print("|---" * 9 + "|")
    for survey in sorted(DATA.glob("dems/*.tif")) + sorted(DATA.glob("surveys/*.tif")):
        with tempfile.TemporaryDirectory() as work:
            print(measure(hogback, survey, int(count), random, Path(work)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
