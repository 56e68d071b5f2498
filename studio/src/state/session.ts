// What the user is looking at, which is no part of the recipe.

import { batch, computed, signal } from "@preact/signals";
import { schema } from "../engine/connect";
import { isScenery, layersWritten } from "../recipe/model";
import { inSoftware } from "../view/machine";
import { firstVisit, recipe } from "./document";
import { remembered } from "./memory";

export type Mode = "recipe" | "rain" | "paint";
export type Sheet = "open" | "save" | "export" | "text" | "add" | "keys" | "picture";

export const mode = remembered<Mode>("mode", "recipe", true);
export const sheet = signal<Sheet | null>(null);
export const galleryOpen = signal(firstVisit);
export const panelOpen = signal(true);

/** The id of the pass whose controls are open, or "terrain" for the start. */
export const selected = remembered("selected", "", true);
export const selectedIndex = computed(() =>
  recipe.value.passes.findIndex((pass) => pass.id === selected.value),
);
/** Whether the land is shown as it is after that pass, or at the end. */
const chosenAfter = remembered<"pass" | "end">("after", "pass", true);
/** Work on the land itself shows the finished land, until a pass is chosen in the panel. */
export const editingLand = remembered("on-land", false, true);
export const showAfter = computed(() => (editingLand.value ? "end" : chosenAfter.value));

export function chooseAfter(choice: "pass" | "end"): void {
  batch(() => {
    chosenAfter.value = choice;
    editingLand.value = false;
  });
}

export const comparing = signal(false);
export const layerName = signal("");

/** The layer that is all there is to see of the selected pass, where it leaves shape and colour alone. */
function ownLayer(): string {
  const pass = recipe.value.passes[selectedIndex.value];
  const written = pass && !isScenery(pass.kind) ? layersWritten(pass) : [];
  const seen = ["height", "red", "fold_east", "water_depth", ...schema.materials];
  return written.some((name) => seen.includes(name)) ? "" : (written[0] ?? "");
}

/** A layer that the user chose stays on view. */
export function select(id: string, onLand = false): void {
  batch(() => {
    const chosen = layerName.value !== "" && layerName.value !== ownLayer();
    selected.value = id;
    editingLand.value = onLand;
    if (!chosen) layerName.value = ownLayer();
  });
}

export const selectOnLand = (id: string) => select(id, true);

export const walking = signal(false);

export const sunBearing = signal(245);
export const sunElevation = remembered("sun-elevation", 26);
export const haze = remembered("haze", 0.35);
export const surface = remembered<"tiles" | "baked">("surface", "tiles");
export const meshSide = remembered("mesh", inSoftware ? 512 : 1024);
/** The most trees, shrubs and rocks that the view draws. */
export const pointBudget = remembered("points", inSoftware ? 4000 : 100_000);
export const scattersShown = computed(() => pointBudget.value > 0);
/** Whether finer windows are fetched as the camera comes close. */
export const closeUpsWanted = remembered("close-ups", true);
export const exaggeration = signal(1);
/** Counts the requests to frame the whole land. */
export const framings = signal(0);
