// The colours are those that the engine reads: blue is water, green is low land, and darker brown is higher.

import { colourAt, LOWLAND, MapKey, TOP_LEVEL, WATER } from "./colours";

export { adoptColours } from "./colours";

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

/** Raises land toward the middle of the line, and leaves water and higher land alone. */
function raise(
  pen: CanvasRenderingContext2D,
  from: Spot,
  to: Spot,
  radius: number,
  peak: number,
  key: MapKey,
): void {
  const left = Math.floor(Math.min(from.x, to.x) - radius);
  const top = Math.floor(Math.min(from.y, to.y) - radius);
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const patch = pen.getImageData(left, top, Math.abs(dx) + 2 * radius + 2, Math.abs(dy) + 2 * radius + 2);
  const { data, width } = patch;
  for (let i = 0; i < data.length; i += 4) {
    const [column, row] = [left + ((i / 4) % width), top + Math.floor(i / 4 / width)];
    const [x, y] = [column - from.x, row - from.y];
    const along = Math.min(Math.max((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0), 1);
    const near = 1 - Math.hypot(x - along * dx, y - along * dy) / radius;
    if (near <= 0) continue;
    const level = near * near * (3 - 2 * near) * peak * TOP_LEVEL;
    if (key.raises(level, data, i, column, row)) data.set(colourAt(level), i);
  }
  pen.putImageData(patch, left, top);
}

export function stroke(
  pen: CanvasRenderingContext2D,
  brush: Brush,
  size: number,
  from: Spot,
  to: Spot,
  key = new MapKey(pen.canvas),
): void {
  const width = Math.max((size * Math.max(pen.canvas.width, pen.canvas.height)) / PAPER_SIDE, 1.5);
  if (brush.peak) raise(pen, from, to, width / 2, brush.peak, key);
  else line(pen, from, to, brush.colour, width);
}

export function drawSea(pen: CanvasRenderingContext2D): void {
  pen.fillStyle = WATER;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
}
