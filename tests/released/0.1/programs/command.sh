#!/usr/bin/env bash
# A user's script. It runs in an empty folder, or in one that it has written before.
set -euo pipefail
inputs=$(dirname "$0")/../inputs

hogback --version | grep -E '^hogback [0-9]+\.[0-9]+'
hogback recipes | grep '^mountains'
hogback recipes --schema | grep '"sea_level"'
hogback passes | grep '^droplets'
hogback passes thermal | grep scree_angle
hogback passes thermal --json | grep '"kind": "thermal"'

hogback run island -o island --seed 3 --size 33 --set terrain.start_size=24 --set coast.land=0.5 --threads 2 \
  --export unreal --export unity | grep '^Heights: island/height.tif'
hogback run rain --seeds 1..2 --size 24 --output batch --layers none --until droplets --simd scalar --quiet
hogback recipes erode >mine.toml
hogback run mine.toml --input "terrain=$inputs/grey.png" --cell 30 --range 0:400 --sea-level 20 --layers wear,flow -q
hogback run painted -i "$inputs/map.png" -i "heights=$inputs/grey.png" --size 48 --set terrain.start_size=48 -q
hogback run valley --size 48 --set terrain.start_size=48 --set output.rivers=true -q

for format in png r16 r32 exr asc tif obj stl; do
  hogback convert "$inputs/survey.tif" "land.$format" --size 40x30 --quiet
done
hogback convert land.r16 fixed.png --encoding uint16 --raw-size 40x30 --out-range 0:9000 -q
hogback convert island -o exports --export godot,gltf,gis,map --simplify 5 -q
hogback convert island -o tiles --size 65 --export unity --tile 32 -q
hogback render out/valley -o view.png --camera path --bearing 40 --sun 240:25 --size 48x27 --samples 1 -q
hogback info land.tif --json --plots plots >info.json

status=0
hogback run no-such-recipe 2>/dev/null || status=$?
test $status = 2
