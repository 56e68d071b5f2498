#!/usr/bin/python3
"""Averages a survey down, and compares refined land with it.

averaging.py down SURVEY FACTOR COARSE
averaging.py compare SURVEY FACTOR REFINED
"""

import sys

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal
from scipy import ndimage

Floats = NDArray[np.float64]


def whole_blocks(path: str, factor: int) -> gdal.Dataset:
    """The file in metres, without the last rows and columns that fill no block."""
    source = gdal.Open(path)
    width, height = (side - side % factor for side in (source.RasterXSize, source.RasterYSize))
    return gdal.Translate(
        "", source, format="MEM", srcWin=[0, 0, width, height], outputType=gdal.GDT_Float32, unscale=True
    )


def block_means(heights: Floats, factor: int) -> Floats:
    return heights.reshape(heights.shape[0] // factor, factor, -1, factor).mean(axis=(1, 3))


def roughness(heights: Floats) -> float:
    return float(ndimage.laplace(heights)[1:-1, 1:-1].std())


def main(action: str, survey_path: str, factor: int, other_path: str) -> None:
    gdal.UseExceptions()
    survey = whole_blocks(survey_path, factor)
    if action == "down":
        width, height = survey.RasterXSize // factor, survey.RasterYSize // factor
        gdal.Translate(other_path, survey, width=width, height=height, resampleAlg="average")
        return
    real, made = (each.ReadAsArray().astype(np.float64) for each in (survey, gdal.Open(other_path)))
    coarse = block_means(real, factor)
    error = np.sqrt(np.mean((block_means(made, factor) - coarse) ** 2)) / np.ptp(coarse)
    print(f"{error:.2%} | {roughness(made) / roughness(real):.2f}")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), sys.argv[4])
