#!/usr/bin/python3
"""A blind test: hillshades of real land from ../shared/data, each with one peak, ridge or river at random.

spotting.py make HOGBACK PICTURES KEY SEED bold|towering   draws the pictures, and keeps the answers apart
spotting.py score KEY NAME:X,Y ...                         marks a judge's guesses, in pixels
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal
from PIL import Image
from scipy import ndimage

Floats = NDArray[np.float64]
DATA = Path(__file__).resolve().parent.parent.parent / "shared" / "data"
# How many crops each gives. None overlap, or a judge could compare them.
SURVEYS = {
    "bigtujunga": 4,
    "olympic": 4,
    "pyrenees": 2,
    "thuringia": 1,
    "frontrange": 2,
    "perdido_20m": 3,
    "aiguestortes_20m": 2,
}
SIDE = 320  # cells
ZOOM = 2
# A guess is right where the change, blurred by this many cells, is at least this share of its greatest.
BLUR = 4
SHARE = 0.15


def feature(kind: str, land: Floats, cell: float, towering: bool, random: np.random.Generator) -> str:
    """The keys of a pass.

    A summit stands as far above the land around as the picture's own boldest does. A towering one stands
    above the nearby tops by two fifths of the relief. A ridge has less of either.
    """
    middle = random.uniform(0.3, 0.7, 2) * SIDE
    turn = random.uniform(0, 2 * np.pi)
    ahead, aside = np.array([np.cos(turn), np.sin(turn)]), np.array([-np.sin(turn), np.cos(turn)])
    if towering:
        base = ndimage.maximum_filter(land, 25)
        lift = 0.4 * np.ptp(land[SIDE // 4 : -SIDE // 4, SIDE // 4 : -SIDE // 4])
    else:
        base = ndimage.uniform_filter(land, 81)
        lift = (land - base).max()

    def point(along: float, rise: float | None) -> list[float]:
        x, y = middle + along * ahead + random.uniform(-10, 10) * aside
        return [x * cell, y * cell] + ([] if rise is None else [float(base[int(y), int(x)] + rise)])

    if kind == "peak":
        *at, height = point(0, lift)
        return f"at = [{at}]\nheight = {height}\nradius = {40 * cell}"
    if kind == "ridge":
        return f"points = {[point(along, 0.6 * lift) for along in (-50, 0, 50)]}\nwidth = {55 * cell}"
    return f"points = {[point(along, None) for along in (-80, -27, 27, 80)]}\nwidth = {0.7 * cell}"


def hillshade(land: Floats, cell: float) -> Image.Image:
    """Gentle land is exaggerated, so that its shapes show."""
    slopes = np.array(np.gradient(land, cell))
    south, east = slopes * max(1, 0.25 / slopes.std())
    light = (0.5 * east + 0.5 * south + 0.707) / np.sqrt(east**2 + south**2 + 1)
    grey = Image.fromarray((255 * np.clip(light, 0, 1)).astype(np.uint8))
    return grey.resize((ZOOM * SIDE, ZOOM * SIDE), Image.Resampling.BICUBIC)


def opened(survey: str) -> gdal.Dataset:
    return gdal.Open(str(next(DATA.glob(f"*/{survey}.tif"))))


def corners(survey: str, count: int, random: np.random.Generator) -> list[list[int]]:
    whole = opened(survey)
    xs, ys = (
        range(random.integers(side % SIDE + 1), side - SIDE + 1, SIDE)
        for side in (whole.RasterXSize, whole.RasterYSize)
    )
    return random.permutation([(x, y) for x in xs for y in ys])[:count].tolist()


def make(hogback: str, pictures: Path, key: Path, seed: int, towering: bool) -> None:
    random = np.random.default_rng(seed)
    cases = [
        (survey, corner) for survey, count in SURVEYS.items() for corner in corners(survey, count, random)
    ]
    kinds = random.permutation(["peak", "ridge", "river"] * (len(cases) // 3))
    for folder in (pictures, key):
        folder.mkdir(parents=True, exist_ok=True)
    for number, (case, kind) in enumerate(zip(random.permutation(len(cases)), kinds, strict=True), 1):
        survey, corner = cases[case]
        work = key / f"{number:02}_{kind}_{survey}"
        work.mkdir(exist_ok=True)
        crop = gdal.Translate(str(work / "before.tif"), opened(survey), srcWin=[*corner, SIDE, SIDE])
        before, cell = crop.ReadAsArray().astype(np.float64), crop.GetGeoTransform()[1]
        del crop
        recipe = work / "placed.toml"
        recipe.write_text(f'[[pass]]\nkind = "{kind}"\n{feature(kind, before, cell, towering, random)}\n')
        subprocess.run(
            [hogback, "run", recipe, "-i", work / "before.tif", "-o", work / "run"],
            check=True,
            stdout=subprocess.DEVNULL,
        )
        after = gdal.Open(str(work / "run" / "height.tif")).ReadAsArray()
        hillshade(after, cell).save(pictures / f"{number:02}.png")
        change = ndimage.gaussian_filter(np.abs(after - before), BLUR)
        np.save(work / "right.npy", change >= SHARE * change.max())


def score(key: Path, guesses: list[str]) -> None:
    found, chance = 0, 0.0
    for guess in guesses:
        name, place = guess.split(":")
        x, y = (int(pixel) // ZOOM for pixel in place.split(","))
        work = next(key.glob(f"{name}_*"))
        right = np.load(work / "right.npy")
        print(work.name, "found" if right[y, x] else "missed")
        found += right[y, x]
        # A judge who knows nothing does best near the middle.
        chance += right[SIDE // 4 : -SIDE // 4, SIDE // 4 : -SIDE // 4].mean()
    print(f"Found {found} of {len(guesses)}. Pointing at random in the middle half would find {chance:.1f}.")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["make", hogback, pictures, key, seed, "bold" | "towering" as size]:
            make(hogback, Path(pictures), Path(key), int(seed), size == "towering")
        case ["score", key, *guesses]:
            score(Path(key), guesses)
        case _:
            sys.exit(__doc__)
