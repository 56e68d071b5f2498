// The brushes' colours, and what the colours of a user's own picture mean to a brush. The rules follow those
// by which the engine reads a map, in src/landform/map_reading/paint.cpp.

import type { Layer } from "../engine/engine";

type Rgb = [number, number, number];

export const WATER = "#3f7fc4";
export const LOWLAND = "#cfe3b4";
/** From low land to the peaks. Each darkens the last in every channel. */
const HEIGHTS = ["#cdd0a0", "#c8b98c", "#b89e74", "#a2835c", "#8a6a48", "#705238", "#583e2a"];

const channels = (colour: string) =>
  [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)) as Rgb;
const RAMP = [LOWLAND, ...HEIGHTS].map(channels);
const WATER_RGB = channels(WATER);

/** Heights are levels, from 0 on low land to this on the peaks. */
export const TOP_LEVEL = HEIGHTS.length;

export function colourAt(level: number): Rgb {
  const lower = RAMP[Math.floor(level)] as Rgb;
  const upper = RAMP[Math.ceil(level)] as Rgb;
  return lower.map((value, n) => value + ((upper[n] ?? value) - value) * (level % 1)) as Rgb;
}

const isNear = (a: Rgb, b: Rgb, reach: number) =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2])) <= reach;
const lightness = ([red, green, blue]: Rgb) => (0.3 * red + 0.59 * green + 0.11 * blue) / 255;
const chroma = (colour: Rgb) => Math.max(...colour) - Math.min(...colour);
/** Positive from teal to navy, and negative for every green. */
const blueness = ([red, green, blue]: Rgb) => Math.min(blue - red, blue - green + 56);
const isGreen = ([red, green, blue]: Rgb) => green > red + 4 && green > blue + 18;

/** The ramp, indexed by its green channel. */
const BY_GREEN: { level: number; colour: Rgb }[] = [];
for (let step = 40 * TOP_LEVEL; step >= 0; step--) {
  const colour = colourAt(step / 40);
  BY_GREEN[Math.round(colour[1])] = { level: step / 40, colour };
}

/** Undefined for a colour that no brush paints. */
function brushLevel(colour: Rgb): number | undefined {
  const entry = BY_GREEN[colour[1]];
  return entry && isNear(entry.colour, colour, 2) ? entry.level : undefined;
}

const colourOf = (data: Uint8ClampedArray, i: number): Rgb => [
  data[i] ?? 0,
  data[i + 1] ?? 0,
  data[i + 2] ?? 0,
];

/** On land that is darker than this and not green, the engine could not tell the brushes' hills. */
const PALE_ENOUGH = 0.82;

/** Tells land from water on a picture, and says how high the land is already. */
export class MapKey {
  /** Whether the low land is green. Greys and whites are then peaks, and otherwise bare paper. */
  private atlas = true;
  /** The lightness of low land. */
  private paper = 0.85;

  /** `waters` is what the engine last made of the picture. It may be a stroke behind. */
  constructor(
    private readonly canvas: { width: number; height: number },
    private readonly waters?: Layer | null,
  ) {}

  /** Undefined where the engine has not said, and along shores and rivers, where its grid is too coarse. */
  private understoodAsLand(x: number, y: number): boolean | undefined {
    if (!this.waters) return undefined;
    const { columns, rows, values } = this.waters;
    const column = Math.floor((x * columns) / this.canvas.width);
    const row = Math.floor((y * rows) / this.canvas.height);
    let dry = 0;
    for (let n = 0; n < 9; n++) {
      const across = Math.min(Math.max(column + (n % 3) - 1, 0), columns - 1);
      const down = Math.min(Math.max(row + Math.floor(n / 3) - 1, 0), rows - 1);
      if (values[down * columns + across] === 0) dry++;
    }
    return dry === 9 ? true : dry === 0 ? false : undefined;
  }

  private isLand(colour: Rgb, x: number, y: number): boolean {
    if (isNear(colour, WATER_RGB, 24)) return false;
    return this.understoodAsLand(x, y) ?? (blueness(colour) <= 8 && Math.max(...colour) > 25);
  }

  /** The level that the engine reads in a colour that is not a brush's. */
  private foreignLevel(colour: Rgb): number {
    if (isGreen(colour)) return 0;
    if (this.atlas && chroma(colour) < 30) return TOP_LEVEL;
    return TOP_LEVEL * Math.min(Math.max((this.paper - lightness(colour) - 0.03) / 0.55, 0), 1);
  }

  /** Whether painting `level` raises the pixel that starts at `data[i]` and lies at `x`, `y` in the picture. */
  raises(level: number, data: Uint8ClampedArray, i: number, x: number, y: number): boolean {
    if ((data[i + 3] ?? 0) < 128) return false;
    const colour = colourOf(data, i);
    const own = brushLevel(colour);
    if (own !== undefined) return level > own;
    // Below the first level the ramp is pale green, which would ring a hill on other land.
    return level > Math.max(this.foreignLevel(colour), 1) && this.isLand(colour, x, y);
  }

  /**
   * Learns the colour of the picture's low land. Where it is too dark for highland to show on it, the land
   * takes the brushes' colours at the heights that it had, and this returns true.
   */
  prepare(pen: CanvasRenderingContext2D): boolean {
    const picture = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
    const { data, width, height } = picture;
    const isForeignLand = (x: number, y: number, colour: Rgb) =>
      (data[4 * (y * width + x) + 3] ?? 0) >= 128 &&
      brushLevel(colour) === undefined &&
      this.isLand(colour, x, y);
    const step = Math.ceil(Math.max(width, height) / 64);
    const others: number[] = [];
    let greens = 0;
    for (let y = 0; y < height; y += step) {
      for (let x = 0; x < width; x += step) {
        const colour = colourOf(data, 4 * (y * width + x));
        if (isGreen(colour)) greens++;
        else if (isForeignLand(x, y, colour)) others.push(lightness(colour));
      }
    }
    if (greens >= 0.3 * (greens + others.length)) return false;
    this.atlas = false;
    this.paper = others.sort((a, b) => a - b)[Math.floor(0.8 * others.length)] ?? this.paper;
    if (this.paper >= PALE_ENOUGH) return false;
    for (let i = 0; i < data.length; i += 4) {
      const colour = colourOf(data, i);
      if (isForeignLand((i / 4) % width, Math.floor(i / 4 / width), colour))
        data.set(colourAt(this.foreignLevel(colour)), i);
    }
    pen.putImageData(picture, 0, 0);
    return true;
  }
}

export function hasBlue(pen: CanvasRenderingContext2D): boolean {
  const { data } = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  let blue = 0;
  for (let i = 0; i < data.length; i += 4) blue += Number(blueness(colourOf(data, i)) > 25);
  return blue > (2e-4 * data.length) / 4;
}

/** The value of the sea in the layer `waters`. */
const SEA_VALUE = 3;

/** Whether most of the sea that the engine found is neither black nor transparent, as beside an ink outline. */
function hasPaleSea({ data, width, height }: ImageData, { columns, rows, values }: Layer): boolean {
  let lead = 0;
  values.forEach((value, n) => {
    if (value !== SEA_VALUE) return;
    const x = Math.floor((((n % columns) + 0.5) * width) / columns);
    const y = Math.floor(((Math.floor(n / columns) + 0.5) * height) / rows);
    const i = 4 * (y * width + x);
    lead += Math.max(...colourOf(data, i)) > 80 && (data[i + 3] ?? 0) >= 128 ? 1 : -1;
  });
  return lead > 0;
}

/**
 * Black is water only on a map with no blue, so such a map takes the brushes' colours before they touch it. A
 * map whose `waters` the engine read in another way keeps its own.
 */
export function adoptColours(pen: CanvasRenderingContext2D, waters?: Layer): void {
  const picture = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  const { data } = picture;
  if (hasBlue(pen) || (waters && hasPaleSea(picture, waters))) return;
  const dry = channels(LOWLAND);
  for (let i = 0; i < data.length; i += 4) {
    const colour = colourOf(data, i);
    if (chroma(colour) > 25) continue;
    const land = (Math.max(...colour) * (data[i + 3] ?? 0)) / 255 ** 2;
    for (let n = 0; n < 3; n++) data[i + n] = (WATER_RGB[n] ?? 0) * (1 - land) + (dry[n] ?? 0) * land;
    data[i + 3] = 255;
  }
  pen.putImageData(picture, 0, 0);
}
