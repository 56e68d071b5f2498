#!/usr/bin/env bash
# A user's script. It runs in an empty folder, or in one that it has written before.
set -euo pipefail
inputs=$(dirname "$0")/../inputs

hogback info "$inputs/survey.tif" --height-unit ft --json >info.json
hogback convert "$inputs/survey.tif" metres.tif --height-unit us-ft --size 40x30 --threads 1 -q
hogback convert "$inputs/survey.tif" -o tiles --size 127x127 --export unreal --tile 64 --shared-edges -q
hogback run erode -i "$inputs/survey.tif" --height-unit dm --export unreal --tile 64 --shared-edges -q
hogback render "$inputs/survey.tif" -o view.png --height-unit ft --size 48x27 --samples 1 -q
