"""A user's script. It leaves a pickle, and beside it what the pickle holds."""

import pickle
import warnings
from pathlib import Path

import numpy as np

import hogback
from hogback import passes

inputs = Path(__file__).parent.parent / "inputs"
assert hogback.__version__[0].isdigit()
assert "kind = " in hogback.recipes()["erode"]

y, x = np.mgrid[-1:1:40j, -1:1:48j]
hill = hogback.Terrain(900 * np.exp(-3 * (x * x + y * y)), cell=(30, 25), sea_level=10)
heard = []
land = hogback.run(
    "erode",
    hill,
    seed=7,
    size=(48, 40),
    settings={"wash.inertia": 0.3},
    until="wash",
    threads=2,
    progress=lambda name, done: heard.append((name, done)),
)
assert heard[-1] == ("wash", 1)
assert land.height.shape == np.asarray(land).shape == (40, 48)
assert (land.cell, land.sea_level, land.crs, land.transform) == ((30, 25), 10, None, None)
assert "wear" in land
assert land["wear"].max() > 0

land = passes.stream_power(hill.with_layer("protect", x > 0), steps=5, uplift=np.where(y > 0, 1e-3, 0))
assert np.array_equal(land.height[x > 0], hill.height[x > 0])
land = passes.flow(passes.import_(land, file=hill, into="before"))
assert {"before", "deposit", "flow", "height", "wear"} <= set(land.layers)
assert "Unity" in land.export("unity", "out", out_range=(0, 1000), tile=32)

with warnings.catch_warnings(record=True) as notes:
    warnings.simplefilter("always")
    land.write("land.png", out_range=(0, 1000))
    grey = hogback.read(inputs / "grey.png", cell=10, range=(0, 255), sea_level=5)
    world = hogback.run(
        "painted", inputs={"waters": inputs / "map.png"}, size=48, settings={"terrain.start_size": 48}
    )
assert {note.category for note in notes} == {hogback.Note}
assert grey.height.max() == 255
assert world.sea_level == 0

try:
    passes.thermal(hill, angle=1000)
    raise SystemExit("a bad angle was taken")
except hogback.InputError:
    assert issubclass(hogback.InputError, ValueError)

survey = passes.flow(hogback.read(inputs / "survey.tif", sea_level=100))
Path("survey.pickle").write_bytes(pickle.dumps(survey))
facts = {name: getattr(survey, name) for name in ("cell", "sea_level", "transform", "crs")}
np.savez_compressed("survey.npz", **facts, **{name: survey[name] for name in survey.layers})
