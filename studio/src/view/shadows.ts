import type { Vector3 } from "three/webgpu";
import type { Ground } from "./ground";

/** How fast the edge of a shadow spreads with its distance from what casts it. */
const PENUMBRA = 0.035;

/**
 * How much of the sun each sample sees, from 0 to 255. One sweep away from the sun carries the height of
 * the shadow along, which costs no second drawing of the mesh, and suits a map of any extent.
 */
export function sunlight(ground: Ground, toSun: Vector3, stretch: number): Uint8Array {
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
  // Each has a spare place at both ends, where nothing casts a shadow.
  const line = () => ({ top: new Float32Array(count + 3).fill(nothing), reach: new Float32Array(count + 3) });
  let [last, next] = [line(), line()];
  const blend = (values: Float32Array, at: number) =>
    (values[at] ?? 0) * (1 - share) + (values[at + 1] ?? 0) * share;
  for (let n = 0; n < lines; n++) {
    const start = (forward > 0 ? lines - 1 - n : n) * lineStride;
    for (let k = 0; k < count; k++) {
      const i = start + k * stride;
      const shadow = blend(last.top, k + 1 + shift) - drop;
      const reach = blend(last.reach, k + 1 + shift) + run;
      const here = (ground.top[i] ?? 0) * stretch;
      const depth = Number.isNaN(here) ? Number.POSITIVE_INFINITY : shadow - here;
      next.top[k + 1] = depth > 0 ? Math.max(shadow, nothing) : here;
      next.reach[k + 1] = depth > 0 ? reach : 0;
      light[i] = depth > 0 ? 255 * Math.max(1 - depth / (0.5 * drop + PENUMBRA * reach), 0) : 255;
    }
    [last, next] = [next, last];
  }
  return light;
}
