// The land in space: metres, with y up, north at -z and the middle of the map at x = z = 0.

import { MathUtils, type Ray, Vector3 } from "three/webgpu";
import type { Land, Position } from "../engine/engine";
import { riverCover } from "./rivers";

export interface Probe {
  height: number;
  /** In degrees. */
  slope: number;
  depth: number;
  /** From 0 to 1, east and south across the map. */
  across: number;
  down: number;
}

/** The samples along one side that a mesh of `most` vertices uses. */
function lattice(samples: number, most: number): number[] {
  const count = Math.min(samples, Math.max(most, 2));
  return Array.from({ length: count }, (_, n) => Math.round((n * (samples - 1)) / Math.max(count - 1, 1)));
}

export class Ground {
  readonly width: number;
  readonly length: number;
  readonly extent: number;
  /** The top of the land or of the water on it. */
  readonly top: Float32Array;
  readonly highest: number;
  /** Where the sides of the block end. */
  readonly base: number;
  readonly rivers: ReturnType<typeof riverCover>;
  readonly meshColumns: number[];
  readonly meshRows: number[];
  /** Whether the sea surrounds the land, and so goes on to the horizon. */
  readonly island: boolean;
  /** The finer windows that are drawn in its place, each inside the last. */
  closeUps: readonly Ground[] = [];
  /** The x and z of its first sample. */
  readonly west: number;
  readonly north: number;

  /** A window gives the place of its first sample. */
  constructor(
    readonly land: Land,
    meshSide: number,
    corner?: [x: number, z: number],
  ) {
    const { columns, rows, height, water } = land;
    this.width = Math.max(columns - 1, 1) * land.cellX;
    this.length = Math.max(rows - 1, 1) * land.cellY;
    this.extent = Math.max(this.width, this.length);
    [this.west, this.north] = corner ?? [-this.width / 2, -this.length / 2];
    this.top = water
      ? height.map((value, i) => value + Math.max(water[i] ?? 0, 0))
      : corner
        ? height.slice()
        : height;
    this.highest = Math.max(land.high, land.seaLevel ?? land.high);
    this.base = land.low - Math.max(0.06 * (land.high - land.low), 0.008 * this.extent);
    this.rivers = riverCover(land);
    const share = meshSide / Math.max(columns, rows);
    this.meshColumns = lattice(columns, Math.round(columns * share));
    this.meshRows = lattice(rows, Math.round(rows * share));
    const rim = this.meshColumns
      .flatMap((x) => [x, (rows - 1) * columns + x])
      .concat(this.meshRows.flatMap((y) => [y * columns, y * columns + columns - 1]));
    this.island =
      !corner && land.seaLevel !== null && rim.filter((i) => (water?.[i] ?? 0) > 0).length > 0.9 * rim.length;
  }

  /** A place in space as the engine measures it, with `stretch` taken out. */
  positionOf({ x, y, z }: Vector3, stretch: number): Position {
    return [x + this.width / 2, z + this.length / 2, y / stretch];
  }

  x = (column: number) => column * this.land.cellX + this.west;
  z = (row: number) => row * this.land.cellY + this.north;

  covers(x: number, z: number): boolean {
    return x >= this.west && z >= this.north && x <= this.west + this.width && z <= this.north + this.length;
  }

  /** Itself, or the finest of its windows that is drawn at a place. */
  finestAt(x: number, z: number): Ground {
    let finest: Ground = this;
    for (const window of this.closeUps) if (window.covers(x, z)) finest = window;
    return finest;
  }

  /** The top as the meshes have it, without the fold. NaN in voids and off the map. */
  topAt(x: number, z: number): number {
    const finest = this.finestAt(x, z);
    return finest.onMesh(finest.top, x, z);
  }

  /** A plane of the land, interpolated over the mesh's triangles. NaN off the map. */
  onMesh(plane: Float32Array, x: number, z: number): number {
    const across = this.between(this.meshColumns, (x - this.west) / this.land.cellX);
    const down = this.between(this.meshRows, (z - this.north) / this.land.cellY);
    if (!across || !down) return Number.NaN;
    const [[west, east, u], [north, south, v]] = [across, down];
    const { columns } = this.land;
    const corners = (of: Float32Array): [number, number, number, number] => [
      of[north * columns + west] ?? Number.NaN,
      of[north * columns + east] ?? Number.NaN,
      of[south * columns + west] ?? Number.NaN,
      of[south * columns + east] ?? Number.NaN,
    ];
    const [a, b, c, d] = corners(plane);
    if (plane === this.top ? fallingDiagonal(a, b, c, d) : fallingDiagonal(...corners(this.top)))
      return u > v ? a + u * (b - a) + v * (d - b) : a + v * (c - a) + u * (d - c);
    return u + v < 1 ? a + u * (b - a) + v * (c - a) : d + (1 - u) * (c - d) + (1 - v) * (b - d);
  }

  private between(samples: number[], place: number): [number, number, number] | null {
    const last = samples.at(-1) ?? 0;
    if (!(place >= 0 && place <= last && last > 0)) return null;
    let n = Math.min(Math.floor((place / last) * (samples.length - 1)), samples.length - 2);
    if (place < (samples[n] ?? 0)) n--;
    else if (place > (samples[n + 1] ?? last)) n++;
    const [low = 0, high = last] = [samples[n], samples[n + 1]];
    return [low, high, (place - low) / (high - low)];
  }

  /** The facts of the nearest sample. */
  probe(x: number, z: number): Probe {
    const finest = this.finestAt(x, z);
    const { columns, rows, cellX, cellY, height, water } = finest.land;
    const across = MathUtils.clamp(x / this.width + 0.5, 0, 1);
    const down = MathUtils.clamp(z / this.length + 0.5, 0, 1);
    const column = MathUtils.clamp(Math.round((x - finest.west) / cellX), 0, columns - 1);
    const row = MathUtils.clamp(Math.round((z - finest.north) / cellY), 0, rows - 1);
    const i = row * columns + column;
    const rise = (step: number, place: number, count: number) => {
      const usable = (by: number) =>
        place + by >= 0 && place + by < count && !Number.isNaN(height[i + by * step]) ? by : 0;
      const [back, on] = [usable(-1), usable(1)];
      return ((height[i + on * step] ?? 0) - (height[i + back * step] ?? 0)) / (on - back || 1);
    };
    const steepness = Math.hypot(rise(1, column, columns) / cellX, rise(columns, row, rows) / cellY);
    const slope = MathUtils.radToDeg(Math.atan(steepness));
    return { height: height[i] ?? Number.NaN, slope, depth: water?.[i] ?? 0, across, down };
  }

  /** Where a ray first meets the land, with its heights multiplied by `stretch`. */
  hit(ray: Ray, stretch: number): Vector3 | null {
    const point = new Vector3();
    const below = (distance: number) => ray.at(distance, point).y < this.topAt(point.x, point.z) * stretch;
    const middle = ray.origin.distanceTo(point.set(0, this.highest * stretch, 0));
    const reach = this.extent + (this.highest - this.base) * stretch;
    const longest = Math.max(this.extent / 1000, reach / 2000);
    // Close to the eye, the steps are as short as the finest cells.
    const shortest = this.closeUps.at(-1)?.land.cellX ?? longest;
    for (let far = Math.max(middle - reach, 0), step = longest; far < middle + reach; far += step) {
      let near = far - step;
      step = MathUtils.clamp(far / 100, shortest, longest);
      if (!below(far)) continue;
      for (let n = 0; n < 12; n++) {
        if (below((near + far) / 2)) far = (near + far) / 2;
        else near = (near + far) / 2;
      }
      return ray.at(far, point);
    }
    return null;
  }
}

/** Whether a cell is split from north-west to south-east. The more level diagonal follows ledges and crests. */
export function fallingDiagonal(
  northWest: number,
  northEast: number,
  southWest: number,
  southEast: number,
): boolean {
  return (
    Number.isNaN(northEast + southWest) || Math.abs(northWest - southEast) < Math.abs(northEast - southWest)
  );
}
