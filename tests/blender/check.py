"""Runs inside Blender: imports Hogback's meshes, checks them and renders each. See scripts/check-extra."""

import math
import subprocess
import sys
from pathlib import Path

import bpy
from mathutils import Vector

COLUMNS, ROWS, CELL = 121, 81, 10


def height(east, south):
    """From -40 m up, with its one peak near the north-west corner."""
    peak = 400 * math.exp(-((east - 200) ** 2 + (south - 150) ** 2) / 120**2)
    return peak + 40 * math.sin(east / 70) * math.cos(south / 90)


def export():
    rows = [" ".join(f"{height(x * CELL, y * CELL):.3f}" for x in range(COLUMNS)) for y in range(ROWS)]
    header = f"ncols {COLUMNS}\nnrows {ROWS}\nxllcorner 0\nyllcorner 0\ncellsize {CELL}\n"
    Path("land.asc").write_text(header + "\n".join(rows))
    for words in (["land.obj"], ["-o", "out/valley", "--export", "gltf"]):
        subprocess.run([sys.argv[-1], "convert", "land.asc", *words, "--quiet"], check=True)


def check(name):
    (land,) = [each for each in bpy.context.selected_objects if each.type == "MESH"]
    points = [land.matrix_world @ vertex.co for vertex in land.data.vertices]
    width, depth = (COLUMNS - 1) * CELL, (ROWS - 1) * CELL
    assert len(points) == COLUMNS * ROWS
    for axis, side in enumerate((width, depth)):
        assert abs(max(point[axis] for point in points) - min(point[axis] for point in points) - side) < 0.01
    error = max(abs(point.z - height(point.x + width / 2, depth / 2 - point.y)) for point in points)
    assert error < 0.01, error
    assert all((land.matrix_world.to_3x3() @ face.normal).z > 0 for face in land.data.polygons)
    print(f"Checked {name}: {width} x {depth} m, north at +Y, facing up, heights within {error:.4f} m")


def render(name):
    scene = bpy.context.scene
    bpy.ops.object.light_add(type="SUN", rotation=(0.9, 0, -1))
    bpy.context.object.data.energy = 4
    bpy.ops.object.camera_add(location=(0, -1800, 1300))
    scene.camera = bpy.context.object
    scene.camera.rotation_euler = (
        (Vector((0, 0, 60)) - scene.camera.location).to_track_quat("-Z", "Y").to_euler()
    )
    scene.camera.data.clip_end = 10000
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 8
    scene.cycles.use_denoising = False
    scene.render.resolution_x, scene.render.resolution_y = 800, 500
    scene.render.filepath = str(Path(f"{name}.png").resolve())
    bpy.ops.render.render(write_still=True)


export()
bpy.ops.wm.read_factory_settings(use_empty=True)
exec(Path("example.py").read_text())
check("glb")
render("glb")
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.wm.obj_import(filepath="land.obj")
check("obj")
render("obj")
