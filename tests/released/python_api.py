"""Prints the package's public names, with the parameters of each, as JSON."""

import inspect
import json

import hogback


def parameters_of(thing):
    if not inspect.isfunction(thing):
        return []
    found = inspect.signature(thing).parameters.values()
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in found
    ]


def describe():
    names = {name: getattr(hogback, name) for name in hogback.__all__}
    special = ("__getitem__", "__contains__", "__array__")
    # Users get a World from `world`, and do not construct it.
    for kind, offered in ((hogback.Terrain, ("__init__", *special)), (hogback.World, special)):
        for name, member in vars(kind).items():
            if not name.startswith("_") or name in offered:
                names[f"{kind.__name__}.{name}"] = member
    for name, member in vars(hogback.passes).items():
        if getattr(member, "__module__", "") == "hogback.passes":
            names[f"passes.{name}"] = member
    return {name: parameters_of(thing) for name, thing in names.items()}


if __name__ == "__main__":
    print("{" + ",\n".join(f'"{name}": {json.dumps(each)}' for name, each in describe().items()) + "}")
