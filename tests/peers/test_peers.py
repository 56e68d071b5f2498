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
    """Every cell gets one steepest way down: ties would be broken by each program in its own way."""
    jitter = np.random.default_rng(1).uniform(0, 0.5, land.height.shape)
    return passes.breach(land.with_layer("height", land.height + jitter))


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


@pytest.mark.parametrize("steps", [1, 5])
def test_stream_power_is_within_a_millimetre_of_fastscape(land, steps):
    start = without_pits(land)
    law = {"k": 2e-5, "m": 0.5, "n": 1.0, "dt": 5000.0, "uplift": 1e-3, "steps": steps}
    ours = passes.stream_power(start, **law).height
    apart = np.abs(ours - fastscape(start, **law))
    print(f"\nAt most {1000 * apart.max():.3f} mm apart, and {(apart > 1e-3).sum()} cells over a millimetre")
    assert np.abs(ours - start.height).max() > 1
    assert apart.max() < 1e-3
