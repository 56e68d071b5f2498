"""A user's script, which reads heights in feet and writes tiles for Unreal 4."""

from pathlib import Path

import hogback

survey = Path(__file__).parent.parent / "inputs" / "survey.tif"
land = hogback.read(survey, height_unit="ft")
land.export("unreal", "tiles", tile=64, shared_edges=True)
