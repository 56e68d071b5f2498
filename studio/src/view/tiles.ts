// Repeating tiles of detail finer than any mesh. A texel holds the slope across, the slope down, the
// brightness and a broad noise, each with 128 for none.

import { tileTexture } from "./planes";

const SIDE = 512;

function random(x: number, y: number, salt: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits >>> 8) / 2 ** 24;
}

const ease = (t: number) => t * t * (3 - 2 * t);

/** Octaves of value noise, mostly within ±1. `across` and `down` count the first one's cells. */
function noise(across: number, down: number, octaves: number, gain: number, salt: number): Float32Array {
  const sum = new Float32Array(SIDE * SIDE);
  for (let octave = 0; octave < octaves; octave++) {
    const [columns, rows] = [across << octave, down << octave];
    const knots = Float32Array.from({ length: (columns + 1) * (rows + 1) }, (_, i) => {
      return (
        (2 * random((i % (columns + 1)) % columns, Math.floor(i / (columns + 1)) % rows, salt + octave) - 1) *
        gain ** octave
      );
    });
    for (let i = 0; i < sum.length; i++) {
      const x = ((i % SIDE) * columns) / SIDE;
      const y = (Math.floor(i / SIDE) * rows) / SIDE;
      const knot = Math.floor(y) * (columns + 1) + Math.floor(x);
      const u = ease(x % 1);
      const v = ease(y % 1);
      const north = (knots[knot] ?? 0) * (1 - u) + (knots[knot + 1] ?? 0) * u;
      const south = (knots[knot + columns + 1] ?? 0) * (1 - u) + (knots[knot + columns + 2] ?? 0) * u;
      sum[i] = (sum[i] ?? 0) + north * (1 - v) + south * v;
    }
  }
  return sum;
}

interface Surface {
  /** In texels. */
  height: Float32Array;
  brightness: Float32Array;
}

function pack({ height, brightness }: Surface, broad: Float32Array) {
  const texels = new Uint8ClampedArray(4 * SIDE * SIDE);
  const at = (x: number, y: number) => height[((y + SIDE) % SIDE) * SIDE + ((x + SIDE) % SIDE)] ?? 0;
  for (let i = 0; i < SIDE * SIDE; i++) {
    const x = i % SIDE;
    const y = Math.floor(i / SIDE);
    texels[4 * i] = 128 + 32 * (at(x + 1, y) - at(x - 1, y));
    texels[4 * i + 1] = 128 + 32 * (at(x, y + 1) - at(x, y - 1));
    texels[4 * i + 2] = 128 + 127 * (brightness[i] ?? 0);
    texels[4 * i + 3] = 128 + 80 * (broad[i] ?? 0);
  }
  return tileTexture(new Uint8Array(texels.buffer), SIDE);
}

/** Beds that weather into ledges, broken by joints. */
function rock(): Surface {
  const beds = noise(3, 14, 4, 0.55, 10);
  const joints = noise(9, 5, 4, 0.5, 20);
  const grain = noise(16, 24, 5, 0.72, 30);
  const crack = (i: number) =>
    Math.max(1 - 16 * Math.abs((joints[i] ?? 0) - 0.25), 0) * Math.min(Math.max(0.4 + (beds[i] ?? 0), 0), 1);
  const ledges = (level: number) => Math.floor(level) + ease(ease(level - Math.floor(level)));
  return {
    height: beds.map(
      (bed, i) =>
        2.4 * ledges(2 * bed) + 7 * Math.abs(joints[i] ?? 0) + 2.2 * (grain[i] ?? 0) - 1.2 * crack(i),
    ),
    brightness: beds.map((bed, i) => 0.16 * bed + 0.2 * (grain[i] ?? 0) - 0.4 * crack(i)),
  };
}

/** Stones of many sizes, half sunk in grit. */
function stones(): Surface {
  const grit = noise(64, 64, 3, 0.9, 40);
  const surface = { height: grit.map((value) => 0.5 * value), brightness: grit.map((value) => 0.13 * value) };
  for (let n = 0; n < 3600; n++) {
    const [left, top, turn, tone] = [1, 2, 3, 4].map((salt) => random(n, 0, salt)) as [
      number,
      number,
      number,
      number,
    ];
    const radius = 1.8 + 4 * random(n, 0, 5) ** 2 + 10 * random(n, 0, 6) ** 30;
    const [cos, sin] = [Math.cos(7 * turn), Math.sin(7 * turn)];
    const reach = Math.ceil(1.4 * radius);
    for (let y = -reach; y <= reach; y++) {
      for (let x = -reach; x <= reach; x++) {
        const i =
          (Math.floor(top * SIDE + y + SIDE) % SIDE) * SIDE + (Math.floor(left * SIDE + x + SIDE) % SIDE);
        const out = Math.hypot(x * cos + y * sin, 1.4 * (y * cos - x * sin)) / radius;
        const dome = 0.7 * radius * Math.sqrt(1 - out * out);
        if (dome > (surface.height[i] ?? 0)) {
          surface.height[i] = dome;
          surface.brightness[i] = 0.6 * tone - 0.15;
        } else if (out >= 1 && out < 1.4) {
          surface.brightness[i] = (surface.brightness[i] ?? 0) - 0.7 * (1.4 - out);
        }
      }
    }
  }
  return surface;
}

/** Clumps within clumps, which pass for turf nearby and for scrub far off. */
function turf(): Surface {
  const clumps = noise(8, 8, 6, 0.82, 50);
  const blades = noise(128, 128, 2, 0.9, 60);
  return {
    height: clumps.map((value, i) => 1.6 * value + 0.5 * (blades[i] ?? 0)),
    brightness: clumps.map((value, i) => 0.24 * value + 0.26 * (blades[i] ?? 0)),
  };
}

export function makeTiles() {
  const broad = noise(5, 5, 7, 0.56, 70);
  return { rock: pack(rock(), broad), stones: pack(stones(), broad), turf: pack(turf(), broad) };
}

export type Tiles = ReturnType<typeof makeTiles>;
