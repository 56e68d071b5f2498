import { MathUtils, type Vector3 } from "three/webgpu";
import type { Ground } from "./ground";

/** How fast the edge of a shadow spreads with its distance from what casts it. */
const PENUMBRA = 0.035;

export interface Sunlight {
  ground: Ground;
  /** How much of the sun each sample sees, from 0 to 255. */
  light: Uint8Array;
  /** The height of the shadow over each sample or else of the sample, and how far off that shadow is cast. */
  tops: Float32Array;
  reaches: Float32Array;
}

/**
 * A window is also shaded by the land `around` it. One sweep away from the sun carries the height of
 * the shadow along, which costs no second drawing of the mesh, and suits a map of any extent.
 */
export function sunlight(ground: Ground, toSun: Vector3, stretch: number, around?: Sunlight): Sunlight {
  const { columns, rows, cellX, cellY } = ground.land;
  const alongRows = Math.abs(toSun.x) / cellX > Math.abs(toSun.z) / cellY;
  const [lines, count, lineStride, stride] = alongRows
    ? [columns, rows, 1, columns]
    : [rows, columns, columns, 1];
  const [forward, aside] = alongRows
    ? [toSun.x / cellX, toSun.z / cellY]
    : [toSun.z / cellY, toSun.x / cellX];
  const drift = aside / Math.abs(forward);
  const run = Math.hypot(toSun.x, toSun.z) / Math.abs(forward);
  const drop = toSun.y / Math.abs(forward);
  const shift = Math.floor(drift);
  const share = drift - shift;
  const nothing = ground.base * stretch;

  const light = new Uint8Array(columns * rows);
  const [tops, reaches] = [new Float32Array(light.length), new Float32Array(light.length)];
  // Each has a spare place at both ends, where nothing casts a shadow.
  const line = () => ({ top: new Float32Array(count + 3).fill(nothing), reach: new Float32Array(count + 3) });
  let [last, next] = [line(), line()];
  const blend = (values: Float32Array, at: number) =>
    (values[at] ?? 0) * (1 - share) + (values[at + 1] ?? 0) * share;
  for (let n = 0; n < lines; n++) {
    const own = forward > 0 ? lines - 1 - n : n;
    const start = own * lineStride;
    // The shadows that come in over the rim. The rim's own height is left out, as it may not be quite the same.
    for (let k = -1; around && k <= count; k += n === 0 ? 1 : count + 1) {
      const before = own + Math.sign(forward);
      const { west, north, land } = around.ground;
      const column = MathUtils.clamp(
        Math.round((ground.x(alongRows ? before : k) - west) / land.cellX),
        0,
        land.columns - 1,
      );
      const row = MathUtils.clamp(
        Math.round((ground.z(alongRows ? k : before) - north) / land.cellY),
        0,
        land.rows - 1,
      );
      const reach = around.reaches[row * land.columns + column] ?? 0;
      last.top[k + 1] = reach > 0 ? (around.tops[row * land.columns + column] ?? 0) : nothing;
      last.reach[k + 1] = reach;
    }
    for (let k = 0; k < count; k++) {
      const i = start + k * stride;
      const shadow = blend(last.top, k + 1 + shift) - drop;
      const reach = blend(last.reach, k + 1 + shift) + run;
      const here = (ground.top[i] ?? 0) * stretch;
      const depth = Number.isNaN(here) ? Number.POSITIVE_INFINITY : shadow - here;
      tops[i] = next.top[k + 1] = depth > 0 ? Math.max(shadow, nothing) : here;
      reaches[i] = next.reach[k + 1] = depth > 0 ? reach : 0;
      light[i] = depth > 0 ? 255 * Math.max(1 - depth / (0.5 * drop + PENUMBRA * reach), 0) : 255;
    }
    [last, next] = [next, last];
  }
  return { ground, light, tops, reaches };
}
