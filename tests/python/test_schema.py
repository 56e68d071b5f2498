"""The schema, read by an independent validator, must agree with the engine's own parser."""

import json
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest

import hogback


@pytest.fixture(scope="module")
def schema(command):
    return jsonschema.Draft7Validator(json.loads(command("recipes", "--schema")))


def test_it_is_a_schema(schema):
    schema.check_schema(schema.schema)


@pytest.mark.parametrize("name", hogback.recipes())
def test_it_accepts_the_built_in_recipes(schema, name):
    schema.validate(tomllib.loads(hogback.recipes()[name]))


def test_it_accepts_a_resolved_recipe(schema, command):
    command("run", "erode", "--size", "32", "-o", "out")
    schema.validate(tomllib.loads(Path("out/recipe.toml").read_text()))


def test_each_default_is_allowed(schema):
    for kind in schema.schema["properties"]["pass"]["items"]["oneOf"]:
        for key in kind["properties"].values():
            if "default" in key:
                schema.evolve(schema=key).validate(key["default"])


@pytest.mark.parametrize("section", ["", "terrain", "output"])
def test_it_has_the_keys_that_the_parser_lists(schema, section):
    with pytest.raises(hogback.InputError) as refusal:
        hogback.run(f"{section and f'[{section}]'}\nqqqqqqqq = 1")
    listed = set(re.findall(r"\w+", str(refusal.value).split(";")[1]))
    keys = (schema.schema["properties"][section] if section else schema.schema)["properties"]
    assert listed - {"choose", "from"} == set(keys)


@pytest.mark.parametrize(
    "text",
    [
        "format = 2",
        "seed = -1",
        "terrain.size = [1, 2, 3]",
        'terrain.encoding = "rgb"',
        "pass = [{inertia = 0.1}]",
        'pass = [{kind = "dropets"}]',
        'pass = [{kind = "droplets", inertia = 7}]',
        'pass = [{kind = "droplets", inertia = "off"}]',
        'pass = [{kind = "droplets", lifetime = 2.5}]',
        'pass = [{kind = "droplets", angle = 30}]',
        'pass = [{kind = "droplets", id = "a b"}]',
        'pass = [{kind = "import", into = "a"}]',
        'pass = [{kind = "path", points = [[1, 2, 3]]}]',
    ],
)
def test_it_refuses_what_the_engine_refuses(schema, text):
    assert not schema.is_valid(tomllib.loads(text))
    with pytest.raises(hogback.InputError):
        hogback.run(text)
