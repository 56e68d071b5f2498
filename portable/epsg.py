"""Writes the table of src/gis/portable/epsg.h from PROJ's database. usage: epsg.py PROJ.DB OUT.CPP"""

import sqlite3
import sys
from pathlib import Path
from typing import Any

KINDS = {9807: "transverse_mercator", 9804: "mercator", 1024: "mercator"}
SCALE, FALSE_NORTHING = 8805, 8807

database = sqlite3.connect(f"{Path(sys.argv[1]).resolve().as_uri()}?mode=ro", uri=True)
database.row_factory = sqlite3.Row


def by_code(table: str) -> dict[int, Any]:
    return {
        int(row["code"]): row for row in database.execute(f"SELECT * FROM {table} WHERE auth_name = 'EPSG'")
    }


units = {code: row["conv_factor"] for code, row in by_code("unit_of_measure").items()}
axes = {
    row["coordinate_system_code"]: row
    for row in by_code("axis").values()
    if row["coordinate_system_order"] == 1
}
geodetic, datums, ellipsoids, conversions = map(
    by_code, ("geodetic_crs", "geodetic_datum", "ellipsoid", "conversion_table")
)


def unit_of(system: Any) -> float:
    return float(units[axes[system["coordinate_system_code"]]["uom_code"]] or 0)


def semi_axes(system: Any) -> tuple[float, float]:
    shape = ellipsoids[datums[system["datum_code"]]["ellipsoid_code"]]
    major, unit = shape["semi_major_axis"], units[shape["uom_code"]]
    return major * unit, (shape["semi_minor_axis"] or major * (1 - 1 / shape["inv_flattening"])) * unit


rows: dict[int, tuple[object, ...]] = {}
for code, system in geodetic.items():
    if system["type"].startswith("geographic") and unit_of(system) > 0:
        rows[code] = ("geographic", unit_of(system), *semi_axes(system), 1, 0)
for code, system in by_code("vertical_crs").items():
    down = axes[system["coordinate_system_code"]]["orientation"] == "down"
    rows[code] = ("depths" if down else "heights", unit_of(system), 0, 0, 1, 0)
for code, system in by_code("projected_crs").items():
    conversion = conversions[system["conversion_code"]]
    values = {conversion[f"param{n}_code"]: conversion[f"param{n}_value"] for n in range(1, 8)}
    kind = KINDS.get(conversion["method_code"], "other_projection")
    shape = semi_axes(geodetic[system["geodetic_crs_code"]])
    rows[code] = (
        kind,
        unit_of(system),
        *shape,
        values.get(SCALE, 1),
        values.get(FALSE_NORTHING, 0) if kind == "mercator" else 0,
    )

lines = "".join(
    f"{{{code}, EpsgSystem::Kind::{', '.join(map(str, rows[code]))}}},\n" for code in sorted(rows)
)
Path(sys.argv[2]).write_text(f"""#include "gis/portable/epsg.h"
std::span<const hogback::EpsgSystem> hogback::epsg_systems() {{
static constexpr EpsgSystem kSystems[] = {{
{lines}}};
return kSystems;
}}
""")
