// The land's planes, packed as textures.

import {
  DataTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  RedFormat,
  RepeatWrapping,
  RGFormat,
  SRGBColorSpace,
  type Texture,
} from "three/webgpu";
import type { Land, Plane } from "../engine/engine";
import { inSoftware } from "./machine";

export const ONE: Plane = { columns: 1, rows: 1 };

export function replace(node: { value: Texture }, next: DataTexture): void {
  node.value.dispose();
  node.value = next;
}

/** Texels of one, two or four bytes, or of four half floats. */
export function planeTexture(
  data: Uint8Array | Uint16Array,
  { columns, rows }: Plane,
  kind?: "srgb",
): DataTexture {
  const texture = new DataTexture(data, columns, rows);
  if (data.length === columns * rows) texture.format = RedFormat;
  if (data.length === 2 * columns * rows) texture.format = RGFormat;
  if (data instanceof Uint16Array) texture.type = HalfFloatType;
  if (kind === "srgb") texture.colorSpace = SRGBColorSpace;
  return Object.assign(texture, {
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: inSoftware ? 1 : 8,
    needsUpdate: true,
  });
}

export const tileTexture = (data: Uint8Array, side: number, kind?: "srgb") =>
  Object.assign(planeTexture(data, { columns: side, rows: side }, kind), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
  });

/** The normal of the folded land, and then the depth of its water. */
export function shapeTexels(land: Land, folded: Float32Array): Uint16Array {
  const { columns, rows, height, water } = land;
  const texels = new Uint16Array(4 * columns * rows);
  // A survey's sea is level ground, which would look like a shallow lagoon.
  const level = water?.reduce((votes, depth) => votes + (depth > 0 ? Math.sign(0.01 - depth) : 0), 0) ?? 0;
  const deepened = level > 0 ? 1e6 : 1;
  const gap = (to: number, from: number, axis: number) =>
    (folded[3 * to + axis] ?? 0) - (folded[3 * from + axis] ?? 0);
  const usable = (inside: boolean, neighbour: number, i: number) =>
    inside && !Number.isNaN(height[neighbour]) ? neighbour : i;
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      const west = usable(column > 0, i - 1, i);
      const east = usable(column < columns - 1, i + 1, i);
      const north = usable(row > 0, i - columns, i);
      const south = usable(row < rows - 1, i + columns, i);
      const x = gap(south, north, 1) * gap(east, west, 2) - gap(south, north, 2) * gap(east, west, 1);
      const y = gap(south, north, 2) * gap(east, west, 0) - gap(south, north, 0) * gap(east, west, 2);
      const z = gap(south, north, 0) * gap(east, west, 1) - gap(south, north, 1) * gap(east, west, 0);
      const length = Math.sqrt(x * x + y * y + z * z);
      texels[4 * i] = DataUtils.toHalfFloat(length > 0 ? x / length : 0);
      texels[4 * i + 1] = DataUtils.toHalfFloat(length > 0 ? y / length : 1);
      texels[4 * i + 2] = DataUtils.toHalfFloat(length > 0 ? z / length : 0);
      if (water)
        texels[4 * i + 3] = DataUtils.toHalfFloat(Math.min(Math.max(water[i] ?? 0, 0) * deepened, 6e4));
    }
  }
  return texels;
}

/** Crosses one half where the ground crosses the water's level, so that a shore is finer than the grid. */
export function wetness({ columns, height, water }: Land): Uint8Array | undefined {
  if (!water) return undefined;
  const wet = new Uint8Array(water.length);
  const steps = [-columns, -1, 1, columns];
  for (let i = 0; i < water.length; i++) {
    const isWet = (water[i] ?? 0) > 0;
    let own = 1;
    for (const step of steps) {
      const j = i + step;
      const wraps = Math.abs(step) === 1 && Math.floor(j / columns) !== Math.floor(i / columns);
      if (j < 0 || j >= water.length || (water[j] ?? 0) > 0 === isWet || wraps) continue;
      const under = isWet ? i : j;
      const depth = water[under] ?? 0;
      const bank = Math.max((height[i + j - under] ?? 0) - (height[under] ?? 0) - depth, 0) || 0;
      own = Math.min(own, (isWet ? depth : bank) / (depth + bank));
    }
    wet[i] = 128 + (isWet ? 127 : -127) * Math.max(own, 0.3);
  }
  return wet;
}

/** What the built-in materials leave to the user's own, and to roads, river beds and plots. */
export function ownWeight({ materials, columns, rows }: Land): Uint8Array | undefined {
  if (materials.size === 0) return undefined;
  const left = new Uint8Array(columns * rows).fill(255);
  for (const [name, plane] of materials) {
    if (name.startsWith("cover_")) continue;
    for (let i = 0; i < left.length; i++) left[i] = Math.max((left[i] ?? 0) - (plane[i] ?? 0), 0);
  }
  return left;
}

/** Up to four planes of bytes as the channels of one. */
export function woven(planes: (Uint8Array | undefined)[], size: Plane): Uint8Array {
  const texels = new Uint8Array(4 * size.columns * size.rows);
  planes.forEach((plane, channel) => {
    for (let i = 0; plane && i < plane.length; i++) texels[4 * i + channel] = plane[i] ?? 0;
  });
  return texels;
}
