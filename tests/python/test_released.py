"""The two promises of docs/releases.md, for Python."""

import json
import pickle
import runpy
from pathlib import Path

import numpy as np
import pytest

import hogback

RELEASED = Path(__file__).resolve().parents[1] / "released"
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def in_each_release(pattern):
    found = sorted(RELEASED.glob(f"[0-9]*/{pattern}"))
    assert found
    return pytest.mark.parametrize("path", found, ids=lambda path: str(path.relative_to(RELEASED)))


# A note is a warning, which stops no program.
@pytest.mark.filterwarnings("ignore:.*new valleys are laid out:hogback.Note")
@in_each_release("programs/*.py")
def test_a_program_writes_what_it_did(path):
    runpy.run_path(str(path))
    for name in (path.parents[1] / "stored" / path.stem / "files.txt").read_text().splitlines():
        assert Path(name).is_file()


@in_each_release("interface/python.json")
def test_names_parameters_and_defaults_survive(path):
    now = runpy.run_path(str(RELEASED / "python_api.py"))["describe"]()
    for name, old in json.loads(path.read_text()).items():
        positional = [each for each in old if each[1] in POSITIONAL]
        assert now[name][: len(positional)] == positional
        assert [each for each in old if each not in now[name]] == []
        assert [each for each in now[name] if each not in old and each[2] is None] == []


@in_each_release("stored/*/*.pickle")
def test_a_pickle_opens_whole(path):
    land = pickle.loads(path.read_bytes())
    with np.load(path.with_suffix(".npz")) as held:
        facts = {"cell", "sea_level", "transform", "crs"}
        assert set(land.layers) == set(held) - facts
        for name in held:
            np.testing.assert_array_equal(getattr(land, name) if name in facts else land[name], held[name])


@in_each_release("stored/**/points")
def test_stored_land_keeps_its_scatters(path):
    """The points are a run's, or were exported from the pickle NAME.pickle into NAME/TARGET."""
    pickled = path.parents[1].with_suffix(".pickle")
    land = pickle.loads(pickled.read_bytes()) if pickled.exists() else hogback.read(path.parent)
    land.export("unity", "again")
    for old in path.glob("*.csv"):
        lines = len(old.read_text().splitlines())
        assert len(Path("again/unity/points", old.name).read_text().splitlines()) == lines > 1
