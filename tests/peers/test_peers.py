"""Hogback beside two independent programs. `scripts/check-extra peers` runs this."""

from pathlib import Path

import numpy as np
import pytest

import hogback
from hogback import passes

pytestmark = pytest.mark.filterwarnings("ignore")
SURVEYS = sorted((Path(__file__).resolve().parents[3] / "shared/data/dems").glob("*.tif"))


@pytest.fixture(params=["noise", *SURVEYS], ids=lambda source: Path(source).stem)
def land(request):
    if request.param == "noise":
        return passes.noise(hogback.Terrain(np.zeros((300, 400)), 30), relief=1000)
    return hogback.read(request.param)


def test_fill_equals_richdem_in_every_cell(land):
    import richdem

    theirs = richdem.FillDepressions(richdem.rdarray(land.height.copy(), no_data=-9999), epsilon=False)
    assert (theirs != land.height).any()
    np.testing.assert_array_equal(passes.fill(land).height, theirs)


def without_pits(land):
    """Hollows are filled to uneven slopes."""
    dice = np.random.default_rng(1).uniform(0.1, 0.5, (2, *land.height.shape))
    heights = land.height + dice[0]
    inner = np.s_[1:-1, 1:-1]
    filled = heights.copy()
    filled[inner] = np.inf
    while True:
        lowest = np.minimum(np.minimum(filled[:-2], filled[1:-1]), filled[2:])
        lowest = np.minimum(np.minimum(lowest[:, :-2], lowest[:, 1:-1]), lowest[:, 2:])
        lowered = np.minimum(filled[inner], np.maximum(heights[inner], lowest + dice[1][inner]))
        if (lowered == filled[inner]).all():
            return land.with_layer("height", filled)
        filled[inner] = lowered


def without_ties(land):
    """Nudges each cell whose two steepest ways are within a millimetre, as each program may take either."""
    heights = land.height.copy()
    rows, columns = heights.shape
    ways = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x]
    dice = np.random.default_rng(2)
    while True:
        inner = heights[1:-1, 1:-1]
        falls = [
            (inner - heights[1 + y : rows - 1 + y, 1 + x : columns - 1 + x]) / np.hypot(y, x) for y, x in ways
        ]
        second, first = np.sort(falls, axis=0)[-2:]
        tied = np.argwhere(first - second < 1e-3)
        if not len(tied):
            return land.with_layer("height", heights)
        for y, x in tied:
            heights[y : y + 3, x : x + 3] += dice.uniform(0, 0.005, (3, 3))


def fastscape(land, k, m, n, dt, uplift, steps):
    import fastscapelib_fortran as fs

    rows, columns = land.height.shape
    fs.fastscape_init()
    fs.fastscape_set_nx_ny(columns, rows)
    fs.fastscape_setup()
    fs.fastscape_set_xl_yl(land.cell[0] * (columns - 1), land.cell[1] * (rows - 1))
    fs.fastscape_set_dt(dt)
    fs.fastscape_set_bc(1111)
    fs.fastscape_init_h(land.height.astype("f8").ravel())
    everywhere = np.ones(rows * columns)
    fs.fastscape_set_erosional_parameters(k * everywhere, -1.0, m, n, 0 * everywhere, -1.0, 0.0, 0.0, -2.0)
    fs.fastscape_set_u(np.pad(np.full((rows - 2, columns - 2), uplift), 1).ravel())
    for _ in range(steps):
        fs.uplift()
        fs.flowroutingsingleflowdirection()
        fs.flowaccumulationsingleflowdirection()
        fs.streampowerlawsingleflowdirection()
    heights = fs.fastscapecontext.h.reshape(rows, columns).copy()
    fs.fastscape_destroy()
    return heights


def millimetres_apart(land, steps):
    law = {"k": 2e-5, "m": 0.5, "n": 1.0, "dt": 5000.0, "uplift": 1e-3, "steps": steps}
    ours = passes.stream_power(land, **law).height
    assert np.abs(ours - land.height).max() > 5
    return 1000 * np.abs(ours - fastscape(land, **law))


def test_stream_power_is_within_a_millimetre_of_fastscape(land):
    start = without_ties(without_pits(land))
    one = millimetres_apart(start, 1)
    # New ties arise as the land wears, and float32 and float64 then send a few streams different ways.
    ten = millimetres_apart(start, 10)
    print(f"\nOne step: at most {one.max():.2f} mm. Ten: {(ten < 1).mean():.3%} of cells within 1 mm.")
    assert one.max() < 1
    assert np.median(ten) < 1
