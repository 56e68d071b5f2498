// Keeps the 3D view in step with the state.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Land } from "../engine/engine";
import { closeUps } from "../state/closeUps";
import { takePicturesWith } from "../state/picture";
import { shot } from "../state/placing";
import { rainIn3d, shower } from "../state/rain";
import { before, layer, shown } from "../state/runner";
import { pointsAfter, pointsBefore } from "../state/scatters";
import * as session from "../state/session";
import { colourLayer, pictureOverlay, scaleOf } from "../view/colours";
import { bestBearing } from "../view/framing";
import { Ground } from "../view/ground";
import type { Viewer } from "../view/viewer";

/** Degrees from the eye to the sun. Light from the side shows relief best. */
const SUN_ASIDE = 80;

export const split = signal(0.5);
const inRecipe = computed(() => session.mode.value === "recipe");
export const in3d = computed(() => inRecipe.value || (session.mode.value === "rain" && rainIn3d.value));
const landOnView = computed(() =>
  inRecipe.value ? shown.value?.result.land : in3d.value ? shower.value?.land : undefined,
);
const subject = computed(() => (inRecipe.value ? shown.value?.opening : "rain"));

/** A preview keeps that of the last finished land, so that a camera which has come close may stay there. */
let lastFinestCell: number | undefined;
const finestCell = computed(() => {
  const result = inRecipe.value ? shown.value?.result : undefined;
  if (!result?.preview) lastFinestCell = result?.closeUps?.cells.at(-1);
  return lastFinestCell;
});

export const extentOf = (land: Land) =>
  Math.max((land.columns - 1) * land.cellX, (land.rows - 1) * land.cellY);

/** Wide land looks flat at its true height. */
function usualStretch(land: Land): number {
  const relief = land.high - Math.max(land.low, land.seaLevel ?? land.low);
  return relief > 0 ? Math.min(Math.max(Math.round((0.12 * extentOf(land)) / relief) / 2, 1), 3) : 1;
}

export function drive(viewer: Viewer): void {
  takePicturesWith(() => viewer.picture());
  viewer.onDrawn = (frame) => {
    shot.value = frame;
  };
  effect(() => {
    viewer.setLook({
      sunBearing: session.sunBearing.value,
      sunElevation: session.sunElevation.value,
      haze: session.haze.value,
      detail: session.surface.value === "tiles",
      scattered: session.scattersShown.value,
      stretch: session.walking.value ? 1 : session.exaggeration.value,
    });
  });

  const drawn = signal<Ground | undefined>(undefined);
  let bearing = 180;
  let framed: { subject: unknown; land: Land } | undefined;
  effect(() => {
    const land = landOnView.value;
    if (!land) return;
    const ground = new Ground(land, session.meshSide.value);
    viewer.setLand(ground, finestCell.peek());
    drawn.value = ground;
    const extent = extentOf(land);
    const old = framed?.land;
    const sameMap = old && framed?.subject === subject.peek() && Math.abs(extentOf(old) / extent - 1) < 0.2;
    // However high a feature is dragged, the camera stays where the user put it.
    if (sameMap && session.editingLand.peek()) framed = { subject: subject.peek(), land };
    if (sameMap && Math.abs((framed?.land.high ?? 0) - land.high) < 0.4 * extent) return;
    framed = { subject: subject.peek(), land };
    bearing = bestBearing(ground);
    session.sunBearing.value = (bearing + SUN_ASIDE) % 360;
    session.walking.value = false;
    session.exaggeration.value = usualStretch(land);
    session.framings.value = session.framings.peek() + 1;
  });

  // Later than the effects above, so that it frames the land at its new height.
  session.framings.subscribe(() => queueMicrotask(() => viewer.frame(bearing)));

  effect(() => {
    const land = inRecipe.value && before.value?.result.land;
    viewer.setBefore(land ? new Ground(land, session.meshSide.value) : undefined);
  });
  effect(() => {
    const own = drawn.value?.land === shown.value?.result.land ? closeUps.value : [];
    const samplesToAVertex = Math.max(1024 / session.meshSide.value, 1);
    viewer.setCloseUps(own, ((shown.value?.result.closeUps?.side ?? 1) - 1) / samplesToAVertex + 1);
  });
  effect(() => viewer.setPoints("after", pointsAfter.value));
  effect(() => viewer.setPoints("before", pointsBefore.value));
  effect(() => viewer.setSplit(split.value));
  effect(() => {
    const walking = session.walking.value && in3d.value;
    untracked(() => viewer.setWalking(walking));
  });
  effect(() => {
    if (inRecipe.value) viewer.setOverlay(layer.value && colourLayer(layer.value, scaleOf(layer.value)));
    else if (in3d.value) viewer.setOverlay(shower.value && pictureOverlay(shower.value.picture));
  });
}
