// Layers and pictures as colours.

import type { Layer, Picture } from "../engine/engine";
import type { Overlay } from "./top";

export interface Scale {
  stops: string[];
  /** The value at a place from 0 to 1 along the stops, and back. */
  value: (place: number) => number;
  place: (value: number) => number;
  /** One for each stop, where the values are kinds and not amounts. */
  kinds?: string[];
}

const RISING = ["#2b2a5c", "#2f5f8f", "#24948e", "#6cc071", "#e6dc5a", "#fff7d6"];
const SIGNED = ["#b5402a", "#eba784", "#f4f2ec", "#86b6d8", "#1f56a0"];
const FLOWING = ["#e4d9bc", "#c9d2b0", "#5fb0c4", "#1f6cb8", "#0c2c78"];
const WATERS = {
  stops: ["#f1ead6", "#006eff", "#28b4b4", "#163468"],
  kinds: ["land", "river", "lake", "sea"],
};
const HIGHLAND = "#8a6238";

const channels = (colour: string) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

const linear = (low: number, high: number) => ({
  value: (place: number) => low + place * (high - low),
  place: (value: number) => (value - low) / (high - low || 1),
});

/** The size that nearly all values are within, so that a few extremes do not fade the rest. */
function usualReach({ values }: Layer): number {
  const step = Math.ceil(values.length / 4000) | 1;
  const sizes = values
    .filter((value, i) => i % step === 0 && Math.abs(value) > 0)
    .map(Math.abs)
    .sort();
  return sizes[Math.floor(0.98 * sizes.length)] ?? 1;
}

export function scaleOf(layer: Layer): Scale {
  const { name, unit, low, high } = layer;
  if (name === "waters" && layer.highlands)
    return { stops: [...WATERS.stops, HIGHLAND], kinds: [...WATERS.kinds, "highland"], ...linear(0, 4) };
  if (name === "waters") return { ...WATERS, ...linear(0, 3) };
  if (unit === "m²" && high > 0) {
    const { value, place } = linear(Math.log(Math.max(low, high * 1e-6)), Math.log(high));
    return { stops: FLOWING, value: (at) => Math.exp(value(at)), place: (area) => place(Math.log(area)) };
  }
  if (name !== "height" && low < 0 && high > 0 && Math.max(high / -low, -low / high) < 8) {
    const reach = usualReach(layer);
    return { stops: SIGNED, ...linear(-reach, reach) };
  }
  return { stops: RISING, ...linear(low, high) };
}

/** Browns the land of the layer `waters` by how high it is meant to be. */
function tintHighland({ values, highlands }: Layer, rgba: Uint8Array): void {
  const brown = channels(HIGHLAND);
  highlands?.forEach((height, i) => {
    if (values[i] !== 0) return;
    const share = Math.min(Math.max(height || 0, 0), 1);
    for (let n = 0; n < 3; n++)
      rgba[4 * i + n] = (rgba[4 * i + n] ?? 0) * (1 - share) + (brown[n] ?? 0) * share;
  });
}

export function colourLayer(layer: Layer, scale: Scale): Overlay {
  const stops = scale.stops.map(channels);
  const table = new Uint8Array(4 * 256).map((_, i) => {
    const place = (Math.floor(i / 4) / 255) * (stops.length - 1);
    const [from = 255, to = 255] = [Math.floor(place), Math.ceil(place)].map((stop) => stops[stop]?.[i % 4]);
    return from + (to - from) * (scale.kinds ? Math.round(place % 1) : place % 1);
  });
  const colours = new Uint32Array(table.buffer);
  const texels = new Uint32Array(layer.values.length);
  const { values, columns } = layer;
  // A river one sample wide would vanish on large land.
  const bold = layer.unit === "m²" && columns > 400;
  values.forEach((own, i) => {
    const value = bold ? Math.max(own, values[i + 1] ?? 0, values[i + columns] ?? 0) : own;
    texels[i] = colours[Math.round(255 * Math.min(Math.max(scale.place(value) || 0, 0), 1))] ?? 0;
  });
  const rgba = new Uint8Array(texels.buffer);
  tintHighland(layer, rgba);
  return { columns: layer.columns, rows: layer.rows, rgba, shaded: false };
}

export function pictureOverlay({ columns, rows, rgb }: Picture): Overlay {
  const rgba = new Uint8Array(4 * columns * rows).fill(255);
  for (let i = 0; i < rgb.length; i++) rgba[i + Math.floor(i / 3)] = rgb[i] ?? 0;
  return { columns, rows, rgba, shaded: true };
}

export function paintCanvas(canvas: HTMLCanvasElement, { columns, rows, rgba }: Overlay): void {
  if (canvas.width !== columns || canvas.height !== rows)
    Object.assign(canvas, { width: columns, height: rows });
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(rgba), columns, rows), 0, 0);
}
