#!/usr/bin/env bash
# A level designer's script. It runs in an empty folder, or in one that it has written before.
set -euo pipefail
inputs=$(dirname "$0")/../inputs

cp "$inputs/level.toml" "$inputs/grey.png" .
hogback run level.toml -o level -q
hogback convert level -o exports --export unreal,unity,godot,gltf,gis --mask road -q
hogback convert level -o exports --export map --map-style ink --map-title Vale --map-page A6 -q
hogback render level -o view.png --from 0,1200,400 --at 600,600 --fov 50 --surround block --palette desert \
  --size 48x27 --samples 1 --threads 1 -q

hogback run level.toml -o out/window --size 1201 --window 500,500,40,30 -q
hogback run level.toml -o out/streamed --size 129 --stream --export unity --tile 65 -q
hogback convert out/streamed part.tif --window 20,10,32,32 -q
