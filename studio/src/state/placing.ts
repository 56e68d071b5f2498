// The tool in hand, the line that is being drawn, and what the buttons and keys do to the selected feature.

import { batch, computed, effect, signal } from "@preact/signals";
import { schema } from "../engine/connect";
import { featuresOf, LEAST_POINTS, withPoints } from "../place/features";
import { type Point, toDigits } from "../place/geometry";
import { figureOf, withNamesApart } from "../place/handles";
import type { Brush } from "../place/strokes";
import { type FeatureTool, TOOLS, withFeature } from "../place/tools";
import { withoutLostLayers } from "../recipe/edits";
import { deletePass, setKey } from "../recipe/toml";
import { Lens, type Shot } from "../view/lens";
import { openings, recipe } from "./document";
import { changeOnce } from "./gesture";
import { remembered } from "./memory";
import { shown } from "./runner";
import { editingLand, galleryOpen, mode, selected, walking } from "./session";
import { tell } from "./trouble";

export type Tool = "move" | "brush" | "name" | "area" | FeatureTool;

export const tool = signal<Tool>("move");
export const handlesShown = remembered("handles", true);
export const stampFile = signal("");
/** The points so far of a line or an outline. They are not in the recipe until it is finished. */
export const sketch = signal<Point[]>([]);
/** The pointer's track in a freehand line or a stroke. */
export const trail = signal<Point[]>([]);
/** The land under the pointer, while a tool is in hand. */
export const cursor = signal<Point | undefined>(undefined);
/** The point that was last touched. It counts only while its feature is selected. */
export const picked = signal<{ id: string; key: string; n: number } | undefined>(undefined);

/** The rectangle to export, by its north-west and south-east corners. */
export const area = signal<[Point, Point] | undefined>(undefined);

/** The view's last frame. */
export const shot = signal<Shot | undefined>(undefined);

/** It has a value only while the land on view is the open recipe's, and can be edited there. */
export const lens = computed(() => {
  const [frame, land] = [shot.value, shown.value];
  const onView = mode.value === "recipe" && !walking.value && !galleryOpen.value;
  if (!frame || !onView || land?.opening !== openings.value) return undefined;
  const { window } = recipe.value.terrain;
  const [column = 0, row = 0] = Array.isArray(window) ? window.map(Number) : [];
  const [columns, rows] = land.result.samples;
  const { width, length } = frame.ground;
  return new Lens(frame, [(column * width) / (columns - 1) || 0, (row * length) / (rows - 1) || 0]);
});

export const editableOnLand = computed(() => lens.value !== undefined);

export const features = computed(() => featuresOf(recipe.value));

export const selection = computed(() => {
  const own = features.value.filter(({ id }) => id === selected.value);
  const point = picked.value;
  const feature = own.find(({ id, key }) => id === point?.id && key === point.key);
  if (feature && point && point.n < feature.points.length) return { feature, n: point.n };
  return own[0] && { feature: own[0], n: undefined };
});

export const figures = computed(() => {
  const [view, chosen] = [lens.value, selection.value];
  if (!view || !handlesShown.value) return [];
  // A gradient crosses the whole map, so it shows only while its pass is open.
  const shown = features.value.filter(({ form, id }) => form !== "pair" || id === chosen?.feature.id);
  const drawn = shown.map((feature) => {
    const active = tool.value === "move" && feature.id === chosen?.feature.id;
    return figureOf(view, feature, active, feature === chosen?.feature ? chosen.n : undefined);
  });
  return withNamesApart(drawn);
});

const brushChoices = signal<Omit<Brush, "radius"> & { radius?: number }>({
  tool: "raise",
  strength: 0.5,
  layer: "mask",
});

/** Of the open recipe's map, to two digits, so that a preview has the same as its finished land. */
const extent = computed(() => toDigits(shot.value?.ground.extent ?? 1000));
export const brushRadii = computed((): [number, number] => [extent.value / 500, extent.value / 4]);

export const brush = computed((): Brush => {
  const [least, most] = brushRadii.value;
  const { radius = toDigits(extent.value / 25), ...rest } = brushChoices.value;
  return { ...rest, radius: toDigits(Math.min(Math.max(radius, least), most), 3) };
});

export function setBrush(choice: Partial<Brush>): void {
  brushChoices.value = { ...brushChoices.value, ...choice };
}

export function scaleBrush(factor: number): void {
  if (tool.value === "brush") setBrush({ radius: toDigits(brush.value.radius * factor) });
}

export function chooseTool(next: Tool): void {
  batch(() => {
    tool.value = next;
    sketch.value = [];
    cursor.value = undefined;
    if (next === "area") return;
    if (next !== "move") editingLand.value = true;
    if (next !== "move" && next !== "brush") handlesShown.value = true;
  });
}

export function finishSketch(): void {
  const [name, view, points] = [tool.value, lens.value, sketch.value];
  if (
    name === "move" ||
    name === "brush" ||
    name === "name" ||
    name === "area" ||
    !view ||
    points.length === 0
  )
    return;
  const least = LEAST_POINTS[TOOLS[name].form];
  if (points.length < least) tell(`A ${TOOLS[name].label.toLowerCase()} needs ${least} points or more.`);
  else if (changeOnce((text, was) => withFeature(text, was, name, { points }, view))) afterPlacing();
}

/** What was just placed is selected, and ready to be adjusted. */
export function afterPlacing(): void {
  picked.value = undefined;
  chooseTool("move");
}

/** Returns whether there was a point to take back. */
export function takeBackPoint(): boolean {
  const had = sketch.value.length > 0;
  if (had) sketch.value = sketch.value.slice(0, -1);
  return had;
}

export function deleteFeature(): void {
  const { feature } = selection.value ?? {};
  if (!feature) return;
  changeOnce((text) => ({ text: withoutLostLayers(deletePass(text, feature.index), schema.passes), id: "" }));
}

export function deletePoint(): void {
  const { feature, n } = selection.value ?? {};
  if (!feature || n === undefined) return;
  const least = LEAST_POINTS[feature.form];
  const rest = feature.points.filter((_, each) => each !== n);
  if (rest.length < least) tell(`${feature.id} needs its ${least} points. Delete all of it instead.`);
  else if (changeOnce((text) => ({ text: withPoints(text, feature, rest), id: feature.id })))
    picked.value = undefined;
}

/** The Delete key takes the smallest thing in hand. */
export function deleteSelection(): void {
  const { feature, n } = selection.value ?? {};
  if (takeBackPoint() || !lens.value || tool.value !== "move" || !handlesShown.value || !feature) return;
  if (n !== undefined && feature.points.length > 1) deletePoint();
  else deleteFeature();
}

/** Takes away the height that the selection has been given, where the land can decide instead. */
export const heightReleaser = computed(() => {
  const { feature, n } = selection.value ?? {};
  if (!feature) return undefined;
  const { id, index, points, height } = feature;
  const key = recipe.value.passes[index]?.kind?.parameters.find(({ name }) => name === height?.key);
  if (key?.optional && height?.value !== null)
    return () => changeOnce((text) => ({ text: setKey(text, index, key.name), id }));
  if (n === undefined || points[n]?.[2] === undefined) return undefined;
  const freed = points.map((point, each): Point => (each === n ? [point[0], point[1]] : point));
  return () => changeOnce((text) => ({ text: withPoints(text, feature, freed), id }));
});

/** A sketch and a rectangle belong to one recipe, and a brush's size to one map. */
export function followOpenings(): void {
  effect(() => {
    void openings.value;
    chooseTool("move");
    area.value = undefined;
    brushChoices.value = { ...brushChoices.peek(), radius: undefined };
  });
}
