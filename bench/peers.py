"""Prints the least seconds of three runs of a public baseline, on one thread. bench/run starts it.

usage: peers.py fastscape|richdem HEIGHTS.f32 SIDE STEPS
"""

import importlib
import sys
import timeit
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

# As in speed.cpp.
CELL = 30.0
ERODIBILITY = 2e-5
YEARS = 5000.0
UPLIFT = 1e-3


def seconds(work: Callable[[], object], times: int = 1) -> float:
    return timeit.timeit(work, number=times)


def stream_power(heights: NDArray[np.float32], steps: int) -> float:
    """Steepest descent between fixed edges, with m = 0.5 and n = 1. The set-up is not timed."""
    model = importlib.import_module("fastscapelib_fortran")
    rows, columns = heights.shape
    rising = np.zeros(heights.shape)
    rising[1:-1, 1:-1] = UPLIFT
    model.fastscape_init()
    model.fastscape_set_nx_ny(columns, rows)
    model.fastscape_setup()
    model.fastscape_set_xl_yl(CELL * (columns - 1), CELL * (rows - 1))
    model.fastscape_set_dt(YEARS)
    model.fastscape_set_bc(1111)
    model.fastscape_init_h(heights.ravel().astype(float))
    no_diffusion = np.zeros(heights.size)
    model.fastscape_set_erosional_parameters(
        no_diffusion + ERODIBILITY, -1, 0.5, 1, no_diffusion, -1, 0, 0, -2
    )
    model.fastscape_set_u(rising.ravel())

    def step() -> None:
        model.uplift()
        model.flowroutingsingleflowdirection()
        model.flowaccumulationsingleflowdirection()
        model.streampowerlawsingleflowdirection()

    taken = seconds(step, steps)
    model.fastscape_destroy()
    return taken


def fill(heights: NDArray[np.float32]) -> float:
    richdem = importlib.import_module("richdem")
    land = richdem.rdarray(heights.copy(), no_data=-9999)
    return seconds(lambda: richdem.FillDepressions(land, epsilon=False, in_place=True))


if __name__ == "__main__":
    peer, file, side, steps = sys.argv[1:]
    land = np.fromfile(file, np.float32).reshape(int(side), int(side))
    runs = [stream_power(land, int(steps)) if peer == "fastscape" else fill(land) for _ in range(3)]
    print(f"\n{min(runs)}")  # richdem leaves its last line open
