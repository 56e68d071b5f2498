// The colours are those that the engine reads: blue is water, green is low land, and darker brown is higher.

export const PAPER_SIDE = 1024;

export interface Brush {
  name: string;
  help: string;
  colour: string;
  /** The usual width, the least and the greatest, in pixels of a paper of the usual size. */
  size: number;
  sizes: [number, number];
  /** For a brush that raises land: how high, from 0 to 1. */
  peak?: number;
}

export interface Spot {
  x: number;
  y: number;
}

export const WATER = "#3f7fc4";
export const LOWLAND = "#cfe3b4";
/** From low land to the peaks. Each darkens the last in every channel. */
const HEIGHTS = ["#cdd0a0", "#c8b98c", "#b89e74", "#a2835c", "#8a6a48", "#705238", "#583e2a"];

const SEA: Brush = {
  name: "sea",
  help: "Sea, or a lake where land encloses it.",
  colour: WATER,
  size: 80,
  sizes: [24, 240],
};
const LAND: Brush = {
  name: "land",
  help: "Low ground. It also rubs out rivers and mountains.",
  colour: LOWLAND,
  size: 80,
  sizes: [8, 240],
};
export const RIVER: Brush = {
  name: "river",
  help: "Draw from the source down to the sea.",
  colour: WATER,
  size: 3,
  sizes: [2, 5],
};
export const MOUNTAIN: Brush = {
  name: "mountain",
  help: "High ground, highest along the middle of the stroke.",
  colour: "#8a6a48",
  size: 120,
  sizes: [24, 320],
  peak: 1,
};
export const HILLS: Brush = {
  ...MOUNTAIN,
  name: "hills",
  help: "Rolling uplands, and foothills.",
  colour: "#c0ac80",
  size: 180,
  peak: 0.36,
};
export const BRUSHES = [SEA, LAND, RIVER, HILLS, MOUNTAIN];

function line(pen: CanvasRenderingContext2D, from: Spot, to: Spot, colour: string, width: number): void {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round" });
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x + 0.01, to.y); // a line of no length leaves no dot
  pen.stroke();
}

const channels = (colour: string) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
const SLOPE = [LOWLAND, ...HEIGHTS].map(channels);

/** Darkens land toward the middle of the line, and leaves water alone. */
function raise(pen: CanvasRenderingContext2D, from: Spot, to: Spot, radius: number, peak: number): void {
  const left = Math.floor(Math.min(from.x, to.x) - radius);
  const top = Math.floor(Math.min(from.y, to.y) - radius);
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const patch = pen.getImageData(left, top, Math.abs(dx) + 2 * radius + 2, Math.abs(dy) + 2 * radius + 2);
  const { data, width } = patch;
  for (let i = 0; i < data.length; i += 4) {
    const [red = 0, green = 0, blue = 0, opacity = 0] = data.subarray(i, i + 4);
    if (blue > red + 8 || red + green + blue < 100 || opacity < 255) continue;
    const x = left + ((i / 4) % width) - from.x;
    const y = top + Math.floor(i / 4 / width) - from.y;
    const along = Math.min(Math.max((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0), 1);
    const near = 1 - Math.hypot(x - along * dx, y - along * dy) / radius;
    if (near <= 0) continue;
    const level = Math.min(near * near * (3 - 2 * near), 0.999) * peak * (SLOPE.length - 1);
    const [lower = [], upper = []] = SLOPE.slice(Math.floor(level));
    const colour = lower.map((value, n) => value + ((upper[n] ?? value) - value) * (level % 1));
    if ((colour[1] ?? 0) < green) data.set(colour, i);
  }
  pen.putImageData(patch, left, top);
}

export function stroke(
  pen: CanvasRenderingContext2D,
  brush: Brush,
  size: number,
  from: Spot,
  to: Spot,
): void {
  const width = Math.max((size * Math.max(pen.canvas.width, pen.canvas.height)) / PAPER_SIDE, 1.5);
  if (brush.peak) raise(pen, from, to, width / 2, brush.peak);
  else line(pen, from, to, brush.colour, width);
}

export function drawSea(pen: CanvasRenderingContext2D): void {
  pen.fillStyle = WATER;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
}

/** Black is water only on a map with no blue, so such a map takes the brushes' colours before they touch it. */
export function adoptColours(pen: CanvasRenderingContext2D): void {
  const picture = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  const { data } = picture;
  const at = (i: number) => data[i] ?? 0;
  let blue = 0;
  for (let i = 0; i < data.length; i += 4) blue += Number(at(i + 2) > at(i) + 25);
  if (blue > (2e-4 * data.length) / 4) return;
  const [wet, dry] = [channels(WATER), channels(LOWLAND)];
  for (let i = 0; i < data.length; i += 4) {
    const bright = Math.max(at(i), at(i + 1), at(i + 2));
    if (bright - Math.min(at(i), at(i + 1), at(i + 2)) > 25) continue;
    const land = (bright * at(i + 3)) / 255 ** 2;
    for (let n = 0; n < 3; n++) data[i + n] = (wet[n] ?? 0) * (1 - land) + (dry[n] ?? 0) * land;
    data[i + 3] = 255;
  }
  pen.putImageData(picture, 0, 0);
}
