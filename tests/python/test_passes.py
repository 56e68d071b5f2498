import ast
import inspect
import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import hogback
from hogback import InputError, Terrain, passes


def test_every_pass_has_its_keywords_defaults_help_and_stub(command):
    stub = ast.parse(Path(passes.__file__).with_suffix(".pyi").read_text())
    stubs = {node.name: node for node in stub.body if isinstance(node, ast.FunctionDef)}
    declared = json.loads(command("passes", "--json"))
    assert [name.rstrip("_") for name in passes.__all__] == [each["kind"] for each in declared]
    for name, each in zip(passes.__all__, declared, strict=True):
        function = getattr(passes, name)
        keywords = list(inspect.signature(function).parameters.values())[1:]
        assert [key.name for key in keywords] == [key.arg for key in stubs[name].args.kwonlyargs]
        text = " ".join(function.__doc__.split())
        assert text.startswith(each["summary"])
        for key, parameter in zip(keywords[:-3], each["parameters"], strict=True):
            assert key.name.rstrip("_") == parameter["name"]
            assert key.default == (key.empty if parameter["required"] else parameter["default"])
            assert parameter["help"] in text


def outcome(work):
    try:
        land = work()
    except InputError as error:
        return str(error).split(": ")[-1]
    return {name: land[name].tobytes() for name in land.layers}


def needs_arguments(function):
    keywords = list(inspect.signature(function).parameters.values())[1:]
    return any(key.default is key.empty for key in keywords)


@pytest.mark.filterwarnings("ignore::hogback.Note")
@pytest.mark.parametrize(
    "name", [name for name in passes.__all__ if not needs_arguments(getattr(passes, name))]
)
def test_a_function_with_its_defaults_is_the_pass_in_a_recipe(land, name):
    recipe = f'pass = [{{kind = "{name}"}}]'
    assert outcome(lambda: getattr(passes, name)(land, seed=4)) == outcome(
        lambda: hogback.run(recipe, land, seed=4)
    )


def test_an_array_does_what_a_layer_does_and_is_not_kept(land, heights):
    east = np.broadcast_to(np.arange(52) > 25, heights.shape)
    by_array = passes.thermal(land, angle=heights / 6, mask=east)
    named = land.with_layer("angles", heights / 6).with_layer("east", east)
    assert_array_equal(by_array.height, passes.thermal(named, angle="angles", mask="east").height)
    assert_array_equal(by_array.height[~east], heights[~east])
    assert (by_array.height != heights).any()
    assert by_array.layers == ("deposit", "height", "wear")


def test_numpy_scalars_points_and_files(land, heights):
    assert_array_equal(
        passes.thermal(land, angle=np.float32(20), steps=np.int64(3), seed=np.uint8(2)).height,
        passes.thermal(land, angle=20, steps=3).height,
    )
    assert passes.path(land, points=np.array([[0, 100], [510, 100]]))["wash"].any()
    land.write("land.tif")
    for source in (Path("land.tif"), Terrain(heights, 1)):
        assert_array_equal(passes.import_(land, file=source, into="copy", scale=2)["copy"], 2 * heights)


def test_fill_raises_a_pit_to_its_rim():
    bowl = np.full((5, 5), 9.0)
    bowl[2, :3] = 4, 4, 1
    assert passes.fill(Terrain(bowl, 1)).height[2].tolist() == [4, 4, 4, 9, 9]


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"inertia": 7}, InputError, "inertia is 7, but must be a number from 0"),
        ({"inertia": np.nan}, InputError, "inertia"),
        ({"inertia": True}, InputError, "inertia"),
        ({"lifetime": 2.5}, InputError, "whole number"),
        ({"mask": "steep"}, InputError, "the layer 'steep'"),
        ({"mask": np.ones((3, 3))}, InputError, r"^mask has the shape \(3, 3\)"),
        ({"inertia": np.ones((37, 52))}, TypeError, "one value is needed"),
        ({"seed": -1}, InputError, "seed is -1"),
        ({"threads": -1}, InputError, "threads is -1"),
        ({"inertai": 0.1}, TypeError, "inertai"),
    ],
)
def test_mistakes_are_named(land, arguments, error, words):
    with pytest.raises(error, match=words):
        passes.droplets(land, **arguments)
