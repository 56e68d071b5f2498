"""A user's script. It leaves tiles of a world, and a pickle of a window with its scenery."""

import pickle
from pathlib import Path

import numpy as np

import hogback

recipe = Path(__file__).parent.parent / "inputs" / "level.toml"
world = hogback.world(recipe, size=65, chunks=33)
assert world.shape == world.height.shape == (65, 65)
assert "height" in world.to_xarray("height")
world.to_geotiffs("geotiffs", "height")
world.export("unity", "tiles", tile=33)

part = hogback.run(recipe, size=65).window(10, 20, 33, 33)
assert np.array_equal(part.height, world.window(10, 20, 33, 33).height)
Path("part.pickle").write_bytes(pickle.dumps(part))
np.savez_compressed("part.npz", cell=part.cell, **{name: part[name] for name in part.layers})
part.export("unity", "part")
