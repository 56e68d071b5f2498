"""Python's values as the engine takes them."""

import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hogback._engine import InputError

FilePath = str | os.PathLike[str]
Floats = NDArray[np.float32]


def as_floats(values: ArrayLike, name: str) -> Floats:
    """Rows of float32 with NaN where masked. It may be the caller's memory, which the engine only reads."""
    array = np.ma.asanyarray(values)
    if array.dtype.kind not in "fiub":
        raise TypeError(f"{name} must be an array of real numbers, and holds {array.dtype}")
    if array.ndim != 2:
        hint = "; pick one band or channel" if array.ndim == 3 else ""
        raise InputError(f"{name} must have rows and columns, and has the shape {array.shape}{hint}")
    with np.errstate(over="ignore"):  # what float32 cannot hold is a void
        floats: Floats = np.require(np.ma.getdata(array), np.float32, ["C", "A", "E"])
    if np.ma.is_masked(array):
        return np.ascontiguousarray(np.where(np.ma.getmaskarray(array), np.float32("nan"), floats))
    return floats


def spelt(value: Any) -> str:
    """As it would be typed after --set, so that the engine's own checks and messages apply."""
    if value is None:
        return "off"
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, list | tuple) and all(isinstance(each, list | tuple | np.ndarray) for each in value):
        return f"[{', '.join(map(spelt, value))}]"  # points and strokes may differ in length
    array = np.asarray(value)
    if array.ndim > 0 and array.shape[-1] not in (2, 3):  # only points have more than one number
        raise TypeError(
            f"an array of the shape {array.shape} was given where one value is needed; a key that takes a "
            "layer takes an array only in hogback.passes, and otherwise the name that with_layer gave it"
        )
    plain = array.tolist()
    return str(plain).lower() if isinstance(plain, bool) else repr(plain)


def spelt_option(value: Any, separator: str = "") -> str | None:
    """The same for an option that may be left out, or be a pair."""
    if value is None:
        return None
    return separator.join(map(spelt, value)) if separator and np.ndim(value) == 1 else spelt(value)
