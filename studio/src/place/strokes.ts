// Brush strokes as changes to a recipe.

import type { Table, Value } from "../engine/engine";
import { freeId } from "../recipe/edits";
import { layersWritten, type Pass, type Recipe, valueIn } from "../recipe/model";
import { insertPass, setKey } from "../recipe/toml";
import { strokesIn } from "./features";
import { type Point, simplified, toDigits } from "./geometry";
import { indexFor } from "./order";

export const BRUSHES = ["raise", "lower", "smooth", "flatten", "erode", "paint", "erase"] as const;

export interface Brush {
  tool: (typeof BRUSHES)[number];
  radius: number;
  strength: number;
  /** What `paint` and `erase` change. */
  layer: string;
}

/** How far a stroke at full strength raises or lowers the land, over its radius. */
const RISE = 0.3;

/** A stroke keeps to the pointer's track within this share of its radius. */
const TOLERANCE = 0.06;

export const paintsLayer = ({ tool }: Brush) => tool === "paint" || tool === "erase";

function keysOf(brush: Brush): Table {
  const { tool, radius, strength, layer } = brush;
  return {
    tool: tool === "erase" ? "paint" : tool,
    into: paintsLayer(brush) ? layer : undefined,
    level: tool === "erase" ? 0 : undefined,
    radius,
    amount: tool === "raise" || tool === "lower" ? toDigits(RISE * radius) : undefined,
    strength,
  };
}

const hasKeys = (pass: Pass, keys: Table) =>
  pass.kind?.parameters.every(
    (key) => key.type === "strokes" || valueIn(pass.values, key) === valueIn(keys, key),
  );

/**
 * The text with one more stroke, and the id of the pass that holds it. That is the last brush on the same layer
 * if it has the same settings. An earlier one would not do, as strokes act in order.
 */
export function withStroke(text: string, recipe: Recipe, brush: Brush, track: Point[]) {
  const keys = keysOf(brush);
  const layer = String(keys.into ?? "height");
  const stroke = simplified(track, TOLERANCE * brush.radius, brush.radius);
  const index = recipe.passes.findLastIndex(
    (pass) => pass.runs && pass.kind?.kind === "brush" && layersWritten(pass).includes(layer),
  );
  const last = recipe.passes[index];
  const earlier = last && hasKeys(last, keys) && strokesIn(last.values.strokes);
  if (last && earlier)
    return { text: setKey(text, index, "strokes", [...earlier, stroke] as Value), id: last.id };
  const id = freeId(recipe, brush.tool);
  const pass = { kind: "brush", id, ...keys, strokes: [stroke] as Value };
  return { text: insertPass(text, Math.max(indexFor(recipe.passes, "brush", layer), index + 1), pass), id };
}
