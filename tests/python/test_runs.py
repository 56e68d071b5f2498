import io
import json
import multiprocessing
import resource
import signal
import struct
import threading
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import hogback
from hogback import InputError, Note, passes

ENDLESS = {"count": 1e9}


def assert_same_bytes(land, folder):
    written = hogback.read(folder)
    assert len(written.layers) > 1
    for name in written.layers:
        assert land[name].tobytes() == written[name].tobytes()


def test_a_recipe_gives_the_commands_bytes(command):
    command("run", "rain", "--size", "70x50", "--seed", "9", "--set", "droplets.inertia=0.3", "-o", "out")
    land = hogback.run("rain", size=(70, 50), seed=9, settings={"droplets.inertia": 0.3}, threads=3)
    assert_same_bytes(land, "out")
    assert_same_bytes(hogback.run(Path("out/recipe.toml")), "out")
    assert hogback.run(hogback.recipes()["rain"], size=20, until="noise").layers == ("height",)
    assert command("--version").split() == ["hogback", hogback.__version__]


def test_an_array_gives_the_bytes_of_its_file(command, land):
    land.write("in.tif")
    command("run", "erode", "-i", "in.tif", "-o", "out")
    with pytest.warns(hogback.Note, match="on <terrain>: .* new valleys"):
        assert_same_bytes(hogback.run("erode", land), "out")
    with pytest.warns(hogback.Note, match="on in.tif: .* new valleys"):
        assert_same_bytes(hogback.run("erode", "in.tif"), "out")


def test_inputs_are_land_or_paths(land):
    recipe = 'inputs = {a = "", b = ""}\npass = [{kind = "import", file = "b", into = "height"}]'
    land.write("a.tif")
    doubled = land.with_layer("height", land.height * 2)
    assert_array_equal(hogback.run(recipe, "a.tif", inputs={"b": doubled}).height, doubled.height)
    with pytest.raises(InputError, match="the path of a picture"):
        hogback.run("painted", land)


def test_the_georeference_survives_passes_and_edits():
    Path("a.asc").write_text(
        "ncols 3\nnrows 2\nxllcorner 340620\nyllcorner 60\ncellsize 30\n1 2 3\n4 5 -9999\n"
    )
    with pytest.warns(Note, match="coordinate system"):
        land = hogback.read("a.asc")
    assert_array_equal(land.height, [[1, 2, 3], [4, 5, np.nan]])
    assert passes.fill(land).with_layer("height", land.height + 1).transform == (340620, 30, 0, 120, 0, -30)


def test_reading_takes_what_the_file_does_not_say():
    np.array([[0, 65535, 0], [0, 0, 13107]], ">u2").tofile("a.raw")
    land = hogback.read(
        "a.raw", cell=2, range=(-100, 400), encoding="uint16-be", raw_size=(3, 2), sea_level=0
    )
    assert (land.height.tolist(), land.cell, land.sea_level) == (
        [[-100, 400, -100], [-100, -100, 0]],
        (2, 2),
        0,
    )
    with pytest.raises(InputError, match="give its size with `raw_size`"):
        hogback.read("a.raw")


def test_an_export_decodes_to_the_heights():
    land = hogback.run("rain", size=65, until="noise")
    assert "Import Raw" in land.export("unity", "out")
    facts = json.loads(Path("out/unity/import.json").read_text())
    low, high = facts["range_m"]
    decoded = low + np.fromfile("out/unity/height.raw", "<u2").reshape(65, 65)[::-1] / 65536 * (high - low)
    assert np.abs(decoded - land.height).max() <= (high - low) / 65536
    with pytest.warns(Note, match="clamped"):
        land.export("unity", "out", out_range=(low, (low + high) / 2))


def test_unreal_tiles_share_their_edges_only_when_asked():
    land = hogback.run("rain", size=127, until="noise")
    assert "World Composition" in land.export("unreal", "out", tile=64, shared_edges=True)
    west, east = (np.fromfile(f"out/unreal/height_x{x}_y0.r16", "<u2").reshape(64, 64) for x in (0, 1))
    assert_array_equal(west[:, -1], east[:, 0])
    assert "side by side" in land.export("unreal", "out", tile=64)
    with pytest.raises(InputError, match="`shared_edges` is for"):
        land.export("unreal", "out", shared_edges=True)


def test_a_layer_that_a_pass_outdates_gets_a_note(land):
    with pytest.warns(Note, match="run 'flow' again after 'thermal'"):
        passes.thermal(passes.flow(land))


def test_failures_are_exceptions(land):
    with pytest.raises(InputError, match="no such file"):
        hogback.read("missing.tif")
    with pytest.raises(InputError, match="did you mean 'erode'"):
        hogback.run("erod")
    with pytest.raises(InputError, match="did you mean 'unreal'"):
        land.export("unrael", "out")
    with pytest.raises(InputError, match="no export"):
        land.export("", "out")
    Path("file").touch()
    with pytest.raises(InputError, match="needs a folder"):
        land.write("file/land.tif")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, usual[1]))
    try:
        with pytest.raises(OSError, match="cannot write"):
            land.write("land.tif")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_a_notebook_shows_a_picture(land):
    picture = io.BytesIO(land._repr_png_())
    assert picture.read(16)[1:4] == b"PNG"
    assert struct.unpack(">II", picture.read(8)) == (52, 37)
    assert "52 x 37 samples" in repr(land)


def test_progress_rises_through_each_pass_on_the_callers_thread():
    heard = []
    hogback.run("rain", size=64, progress=lambda *report: heard.append((*report, threading.get_ident())))
    assert {thread for *_, thread in heard} == {threading.get_ident()}
    assert [name for name, done, _ in heard if done == 1] == ["noise", "droplets"]
    shares = [done for name, done, _ in heard if name == "droplets"]
    assert shares == sorted(shares)


def test_an_error_in_the_callback_stops_the_work(land):
    before = threading.enumerate()  # Dask keeps a pool, once any test has used it
    with pytest.raises(ZeroDivisionError):
        passes.droplets(land, **ENDLESS, progress=lambda *_: 1 / 0)
    assert threading.enumerate() == before


def test_ctrl_c_stops_the_work_and_other_threads_run_meanwhile(land):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    before = threading.enumerate()
    # The timer is Python's, so it fires only if the engine has let go of the GIL.
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        passes.droplets(land, **ENDLESS)
    timer.join()
    assert threading.enumerate() == before
    assert passes.fill(land).height.shape == (37, 52)


def rained(seed):
    return hogback.run("rain", size=200, seed=seed, settings={"droplets.count": 2000})


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_workers_give_the_same_land():
    mine = rained(3)  # which starts the engine's threads before the fork
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert_array_equal(pool.apply_async(rained, [3]).get(60).height, mine.height)


def test_a_window_is_that_part_of_the_whole():
    options = {"size": 300, "settings": {"terrain.extent": 1500}}
    whole = hogback.run("hills", **options)
    part = hogback.run("hills", window=(40, 70, 50, 30), **options)
    assert_array_equal(part["height"], whole["height"][70:100, 40:90])


def test_the_keywords_of_a_map_override_its_pass():
    land = passes.map(hogback.run("erode", size=64), style="ink", title="Old", page="A6")
    land.export("map", "out", map_title='<New> & "Co"', map_forests=False)
    svg = ElementTree.parse("out/map/map.svg").getroot()
    assert (svg.get("width"), svg.get("height")) == ("105.000mm", "148.000mm")
    layers = {layer.get("id"): " ".join("".join(layer.itertext()).split()) for layer in svg}
    assert layers["title"] == '<New> & "Co"'
    assert "grid" not in layers  # as the default style would have
    with pytest.raises(InputError, match="`map_page`"):
        land.export("map", "out", map_page="A9")
