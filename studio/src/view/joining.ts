// Joins a finer window to the land around it. Toward its rim it takes that land's shape and colours, so that there
// is no crack and no edge to see.

import { DataUtils, MathUtils } from "three/webgpu";
import type { Plane } from "../engine/engine";
import type { Ground } from "./ground";

/** The width of that band, as a share of the window. It is narrow where the window ends with the map. */
const BAND = 0.14;
const BAND_AT_EDGE = 0.02;

/** The rim stands this share of a mesh's step above the land around it, which goes on under it for one step. */
const LIFT = 0.02;

/** Texels from the first sample of a ground to its last. They may be more than its samples, or just one. */
export interface Texels extends Plane {
  data: Uint8Array | Uint16Array;
}

export class Joint {
  /** The metres between two vertices. */
  readonly step: number;
  /** For its north, east, south and west: whether there is land beyond, and not the cut side of the map. */
  readonly inland: boolean[];
  /** For each column and each row: 0 on the rim, and 1 where the window is wholly its own. */
  private readonly across: number[];
  private readonly down: number[];

  constructor(
    private readonly window: Ground,
    readonly around: Ground,
    whole: Ground,
  ) {
    const { columns, rows, cellX, cellY } = window.land;
    const samples = Math.ceil((columns - 1) / (window.meshColumns.length - 1));
    this.step = samples * Math.max(cellX, cellY);
    const [west, north] = [window.west - whole.west, window.north - whole.north];
    const rooms = [north, whole.width - west - window.width, whole.length - north - window.length, west];
    this.inland = rooms.map((room) => room > 2 * Math.max(cellX, cellY));
    const ramp = (count: number, before: number, after: number) => {
      const rise = (n: number, side: number) =>
        MathUtils.smoothstep(n, samples, samples + count * (this.inland[side] ? BAND : BAND_AT_EDGE));
      return Array.from({ length: count }, (_, n) => rise(n, before) * rise(count - 1 - n, after));
    };
    this.across = ramp(columns, 3, 1);
    this.down = ramp(rows, 0, 2);
  }

  /** Where the land around is not drawn: its least and greatest x and z. */
  get hole(): [number, number, number, number] {
    const { west, north, width, length } = this.window;
    return [west + this.step, north + this.step, west + width - this.step, north + length - this.step];
  }

  /** Moves the window's top toward the mesh around it. */
  bendTop(): void {
    const { window, around, step, inland } = this;
    const { columns, rows } = window.land;
    const inside = (value: number, from: number, span: number) =>
      MathUtils.clamp(value, from + 1e-6, from + span - 1e-6);
    const under = (x: number, z: number) =>
      around.onMesh(around.top, inside(x, around.west, around.width), inside(z, around.north, around.length));
    // Between two of the rim's vertices, the mesh around may have a crest.
    const crest = (x: number, z: number, dx: number, dz: number) => {
      const over = (share: number) => {
        const chord = MathUtils.lerp(
          under(x, z),
          under(x + Math.sign(share) * dx, z + Math.sign(share) * dz),
          Math.abs(share),
        );
        return under(x + share * dx, z + share * dz) - chord || 0;
      };
      return Math.max(0, ...[-0.75, -0.5, -0.25, 0.25, 0.5, 0.75].map(over));
    };
    for (const row of window.meshRows) {
      for (const column of window.meshColumns) {
        const own = (this.across[column] ?? 0) * (this.down[row] ?? 0);
        if (own === 1) continue;
        const [x, z, i] = [window.x(column), window.z(row), row * columns + column];
        const lifts = [
          (row === 0 && inland[0]) || (row === rows - 1 && inland[2])
            ? crest(x, z, step, 0) + LIFT * step
            : 0,
          (column === 0 && inland[3]) || (column === columns - 1 && inland[1])
            ? crest(x, z, 0, step) + LIFT * step
            : 0,
        ];
        const theirs = under(x, z) + Math.max(...lifts);
        if (!Number.isNaN(theirs)) window.top[i] = MathUtils.lerp(theirs, window.top[i] ?? 0, own);
      }
    }
  }

  /**
   * Fades the window's texels into those around it. The channel `least` instead takes the lesser of the two
   * everywhere.
   */
  blend({ data }: Texels, theirs: Texels, least = -1): void {
    const { window, around } = this;
    const { columns, rows } = window.land;
    const channels = data.length / (columns * rows);
    const halves = data instanceof Uint16Array;
    const source = theirs.data;
    const read = halves
      ? (from: Texels["data"], i: number) => DataUtils.fromHalfFloat(from[i] ?? 0)
      : (from: Texels["data"], i: number) => from[i] ?? 0;
    const place = (metres: number, cell: number, samples: number, texels: number) => {
      const at = MathUtils.clamp(((metres / cell + 0.5) * texels) / samples - 0.5, 0, texels - 1);
      return { first: Math.floor(at), next: Math.ceil(at), share: at % 1 };
    };
    const places = this.across.map((_, column) =>
      place(window.x(column) - around.west, around.land.cellX, around.land.columns, theirs.columns),
    );
    for (let row = 0; row < rows; row++) {
      const v = place(window.z(row) - around.north, around.land.cellY, around.land.rows, theirs.rows);
      const [north, south, down] = [v.first * theirs.columns, v.next * theirs.columns, this.down[row] ?? 0];
      places.forEach((u, column) => {
        const own = (this.across[column] ?? 0) * down;
        for (let channel = 0; channel < channels; channel++) {
          if (own === 1 && channel !== least) continue;
          const top = MathUtils.lerp(
            read(source, (north + u.first) * channels + channel),
            read(source, (north + u.next) * channels + channel),
            u.share,
          );
          const bottom = MathUtils.lerp(
            read(source, (south + u.first) * channels + channel),
            read(source, (south + u.next) * channels + channel),
            u.share,
          );
          const outer = MathUtils.lerp(top, bottom, v.share);
          const i = (row * columns + column) * channels + channel;
          const mixed = MathUtils.lerp(
            outer,
            channel === least ? Math.min(read(data, i), outer) : read(data, i),
            own,
          );
          data[i] = halves ? DataUtils.toHalfFloat(mixed) : Math.round(mixed);
        }
      });
    }
  }
}
