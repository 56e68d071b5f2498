"""hogback.world, on Dask's own threads and on a real scheduler with worker processes."""

import json
import os
import pickle
import signal
import threading
import time
from pathlib import Path

import dask.array
import numpy as np
import pytest
import xarray
import zarr
from distributed import Client, LocalCluster, get_task_stream

import hogback

# A world stage of 41 x 31 samples, so that the local stage is most of the work.
SMALL = """
[terrain]
size = [400, 300]
start_size = 41
extent = 1200
sea_level = 20

[[pass]]
kind = "noise"
relief = 200

[[pass]]
kind = "breach"

[[pass]]
kind = "road"
points = [[300, 300], [700, 500]]
max_slope = 20

[[pass]]
kind = "ground"

[[pass]]
kind = "shape"
reach = 30
"""

pytestmark = pytest.mark.filterwarnings("ignore::hogback.Note", "ignore::ResourceWarning")


def cluster_of(workers):
    return LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )


def same(a, b):
    return np.asarray(a).tobytes() == np.asarray(b).tobytes()


@pytest.fixture(scope="module")
def small():
    return hogback.run(SMALL)


@pytest.fixture(scope="module")
def mountains():
    return hogback.run("mountains", size=4097, seed=3)


@pytest.fixture(scope="module")
def pair():
    with cluster_of(2) as cluster:
        yield cluster


@pytest.mark.parametrize("chunks", [4096, 128, (37, 399)])
def test_every_layer_has_the_bytes_of_a_whole_run(small, chunks):
    world = hogback.world(SMALL, chunks=chunks)
    assert (world.shape, world.cell, world.layers) == (small.height.shape, small.cell, small.layers)
    together = world.to_xarray().compute()
    for name in small.layers:
        assert same(together[name], small[name]), name
    for name in ("occlusion", "slope"):
        assert same(world[name], small[name]), name


def test_it_runs_nothing_until_asked_and_then_only_the_chunks_that_are():
    world = hogback.world("mountains", size=262145)
    heights = world.height
    assert isinstance(heights, dask.array.Array)
    assert (heights.shape, heights.dtype) == ((262145, 262145), np.float32)
    assert world._source.stage is None
    window = (150000, 90000, 40, 30)
    whole = hogback.run("mountains", size=262145, window=window)
    assert same(heights[90000:90030, 150000:150040], whole.height)
    assert same(world.window(*window)["river"], whole["river"])
    assert pickle.loads(pickle.dumps(world)).shape == world.shape


def test_a_window_of_the_map_and_a_recipe_with_no_local_stage(small):
    assert same(
        hogback.world(SMALL, window=(50, 70, 200, 100), chunks=64).height, small.height[70:170, 50:250]
    )
    with pytest.warns(hogback.Note, match="cut from the whole map, because the run has no `ground`"):
        assert same(hogback.world("rain", size=64, chunks=40).height, hogback.run("rain", size=64).height)
    with pytest.raises(hogback.InputError, match="must be built whole"):
        hogback.world("rain", size=100_000)


def test_bad_arguments_are_refused_at_once():
    for chunks in (0, 2.5, (1, 2, 3), "auto"):
        with pytest.raises(hogback.InputError, match="chunks"):
            hogback.world(SMALL, chunks=chunks)
    with pytest.raises(hogback.InputError, match="mountains"):
        hogback.world("montains")
    with pytest.raises(KeyError, match="outcrop"):
        hogback.world(SMALL)["hieght"]
    with pytest.raises(hogback.InputError, match="layers must be among"):
        hogback.world(SMALL).to_zarr("out.zarr", ["hieght"])


@pytest.mark.parametrize(("workers", "chunks"), [(1, 2048), (2, (700, 1500))])
def test_workers_give_the_bytes_of_a_whole_run_and_of_a_streamed_one(
    mountains, pair, workers, chunks, command
):
    cluster = pair if workers == 2 else cluster_of(workers)
    with Client(cluster):
        world = hogback.world("mountains", size=4097, seed=3, chunks=chunks)
        world.to_zarr("world.zarr", ["height", "river_depth"])
    stored = xarray.open_zarr("world.zarr", consolidated=False)
    assert stored.attrs["complete"]
    assert same(stored.height, mountains.height)
    assert same(stored.river_depth, mountains["river_depth"])
    if cluster is not pair:
        cluster.close()
        command(
            "run",
            "mountains",
            "--size",
            "4097",
            "--seed",
            "3",
            "--layers",
            "river_depth",
            "--stream",
            "-o",
            "out",
        )
        streamed = hogback.read("out")
        assert same(streamed.height, mountains.height)
        assert same(streamed["river_depth"], mountains["river_depth"])


def test_land_with_voids_and_a_georeference_reaches_the_workers_and_their_files(heights, pair):
    heights[10:14, 20:25] = np.nan
    survey = hogback.Terrain(heights, cell=1).with_georeference(
        (500000, 10, 0, 4000000, 0, -10), "EPSG:32611"
    )
    whole = hogback.run("refine", survey, size=416)
    with Client(pair):
        world = hogback.world("refine", survey, size=416, chunks=150)
        together = world.to_xarray().compute()
        world.to_geotiffs("tiles", "height")
    for name in whole.layers:
        assert same(together[name], whole[name]), name
    assert (together.x[0], together.y[0]) == (500000.625, 3999999.375)
    assert "32611" in together.spatial_ref.crs_wkt
    tile = hogback.read("tiles/height/300_150.tif")
    assert same(tile.height, whole.height[150:, 300:])
    assert (
        tile.transform == whole.window(300, 150, 116, 146).transform == (500375, 1.25, 0, 3999812.5, 0, -1.25)
    )


def test_the_world_stage_runs_once_and_both_workers_build_parts(pair):
    with Client(pair), get_task_stream() as stream:
        hogback.world(SMALL, size=1600, chunks=200).to_geotiffs("tiles", "height")
    assert sum(str(task["key"]).startswith("hogback-stage") for task in stream.data) == 1
    writers = [task for task in stream.data if "write_tile" in str(task["key"])]
    assert len({task["worker"] for task in writers}) == 2
    assert max(task["nbytes"] for task in writers) < 100, "no samples come back"


def test_a_killed_worker_leaves_the_result_whole_and_the_same():
    whole = hogback.run(SMALL, size=1600).height
    with cluster_of(2) as cluster, Client(cluster) as client:
        victim = next(iter(client.run(os.getpid).values()))
        seen = []

        def kill_in_mid_job():
            while len(list(Path().glob("tiles/height/*.tif"))) < 10:
                time.sleep(0.005)
            os.kill(victim, signal.SIGKILL)
            seen.append(len(list(Path().glob("tiles/height/*.tif"))))

        threading.Thread(target=kill_in_mid_job, daemon=True).start()
        hogback.world(SMALL, size=1600, chunks=100).to_geotiffs("tiles", "height")
    assert seen[0] < 16 * 12
    assert json.loads(Path("tiles/tiles.json").read_text())["complete"]
    assert len(list(Path("tiles/height").iterdir())) == 16 * 12
    assert same(hogback.read("tiles/height").height, whole)


def test_tiles_are_kept_only_for_the_same_world():
    world = hogback.world(SMALL, chunks=200)
    world.to_geotiffs("tiles", "height")
    first = Path("tiles/height/0_0.tif").stat().st_ino
    Path("tiles/height/200_200.tif").unlink()
    hogback.world(SMALL, chunks=200).to_geotiffs("tiles", "height")
    assert Path("tiles/height/0_0.tif").stat().st_ino == first
    assert Path("tiles/height/200_200.tif").exists()
    with pytest.raises(hogback.InputError, match="holds other files"):
        hogback.world(SMALL, seed=2, chunks=200).to_geotiffs("tiles", "height")


def test_a_worker_of_another_version_is_refused(pair):
    with Client(pair) as client:
        client.run(lambda: setattr(__import__("hogback")._engine, "version", "0.0.1"))
        try:
            with pytest.raises(hogback.InputError, match=r"a worker has Hogback 0\.0\.1"):
                hogback.world(SMALL, seed=9).height.compute()
        finally:
            client.run(lambda to=hogback.__version__: setattr(__import__("hogback")._engine, "version", to))


def test_a_file_that_has_changed_is_refused(land):
    land.write("land.tif")
    world = hogback.world("refine", "land.tif")
    land.window(0, 0, 30, 30).write("land.tif")
    with pytest.raises(hogback.InputError, match="has changed"):
        world.height.compute()


def test_a_store_that_exists_or_that_the_workers_do_not_share_is_refused(pair):
    world = hogback.world(SMALL, chunks=200)
    world.to_zarr("world.zarr", "height")
    with pytest.raises(hogback.InputError, match=r"world\.zarr exists"):
        world.to_zarr("world.zarr", "height")
    with Client(pair), pytest.raises(hogback.InputError, match="a store that they share"):
        world.to_zarr(zarr.storage.MemoryStore(), "height")


WOODED = (
    SMALL.replace("[400, 300]", "[4400, 120]")
    .replace("extent = 1200", "extent = 13200")
    .replace("start_size = 41", "start_size = 441")
    .replace("[700, 500]", "[700, 200]")
    + """
[[pass]]
kind = "scatter"
id = "trees"
"""
)


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("target", ["unreal", "unity"])
def test_workers_write_the_engine_tiles_that_threads_do_with_the_heights_of_a_whole_export(
    pair, tmp_path, target
):
    world = hogback.world(WOODED)
    with Client(pair), get_task_stream() as stream:
        advice = world.export(target, tmp_path / "workers", tile=513)
    assert sum("_write" in task["key"] for task in stream.data) > 1
    assert world.export(target, tmp_path / "threads", tile=513) == advice
    written = files_in(tmp_path / "workers")
    assert written == files_in(tmp_path / "threads")
    assert written[f"{target}/import.txt"].decode() == advice

    hogback.run(WOODED).export(target, tmp_path / "whole", tile=513)
    whole = files_in(tmp_path / "whole")
    assert written.keys() == whole.keys()
    assert all(
        written[name] == whole[name] for name in whole if Path(name).name.startswith(("height", "normal"))
    )
    points = f"{target}/points/trees.csv"
    assert sorted(written[points].split()) == sorted(whole[points].split())
    assert len(whole[points].split()) > 1000


def test_an_export_that_has_no_tiles_or_would_replace_a_strangers_file_is_refused(tmp_path):
    with pytest.raises(hogback.InputError, match="only unreal and unity"):
        hogback.world(SMALL).export("gltf", tmp_path)
    (tmp_path / "unity").mkdir()
    (tmp_path / "unity/import.txt").write_text("mine")
    with pytest.raises(hogback.InputError, match="would replace"):
        hogback.world(SMALL).export("unity", tmp_path)
    assert files_in(tmp_path) == {"unity/import.txt": b"mine"}
