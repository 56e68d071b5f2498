// The colours are those that the engine reads: blue is water, green is low land, and darker brown is higher.

export const PAPER_SIDE = 1024;

export interface Brush {
  name: string;
  help: string;
  colour: string;
  /** The usual width, the least and the greatest, in pixels of a paper of the usual size. */
  size: number;
  sizes: [number, number];
}

export interface Spot {
  x: number;
  y: number;
}

const WATER = "#3f7fc4";
const LOWLAND = "#cfe3b4";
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
const RIVER: Brush = {
  name: "river",
  help: "Draw from the source down to the sea.",
  colour: WATER,
  size: 3,
  sizes: [2, 5],
};
const MOUNTAIN: Brush = {
  name: "mountain",
  help: "High ground, highest along the middle of the stroke.",
  colour: "#8a6a48",
  size: 120,
  sizes: [24, 320],
};
export const BRUSHES = [SEA, LAND, RIVER, MOUNTAIN];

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
function raise(pen: CanvasRenderingContext2D, from: Spot, to: Spot, radius: number): void {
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
    const level = Math.min(near * near * (3 - 2 * near), 0.999) * (SLOPE.length - 1);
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
  if (brush === MOUNTAIN) raise(pen, from, to, width / 2);
  else line(pen, from, to, brush.colour, width);
}

export function drawSea(pen: CanvasRenderingContext2D): void {
  pen.fillStyle = WATER;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
}

/** An island with two ranges, three rivers and a lake. */
export function drawStarter(pen: CanvasRenderingContext2D): void {
  const blob = (x: number, y: number, radius: number, phase: number, colour: string) => {
    pen.fillStyle = colour;
    pen.beginPath();
    for (let angle = 0; angle < 2 * Math.PI; angle += 0.01) {
      const waves = [2, 3, 5, 8, 13, 21, 34].map(
        (n) => Math.sin(n * angle + phase * n * n) * 0.17 * n ** -0.75,
      );
      const reach = radius * waves.reduce((sum, wave) => sum + wave, 1);
      pen.lineTo(x + reach * Math.cos(angle), y + reach * Math.sin(angle));
    }
    pen.fill();
  };
  const path = (brush: Brush, size: number, spots: Spot[]) => {
    for (const [n, spot] of spots.entries()) stroke(pen, brush, size, spots[n - 1] ?? spot, spot);
  };
  const winding = (from: Spot, to: Spot, sway: number, steps: number) =>
    Array.from({ length: steps + 1 }, (_, n) => {
      const t = n / steps;
      const aside = sway * (Math.sin(7 * t) + 0.4 * Math.sin(19 * t));
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      return { x: from.x + t * dx - aside * dy, y: from.y + t * dy + aside * dx };
    });
  drawSea(pen);
  blob(512, 505, 375, 0.9, LOWLAND);
  blob(880, 880, 46, 2.3, LOWLAND);
  blob(620, 470, 30, 1.4, WATER);
  path(MOUNTAIN, 230, winding({ x: 300, y: 430 }, { x: 600, y: 270 }, 0.06, 6));
  path(MOUNTAIN, 170, winding({ x: 590, y: 700 }, { x: 720, y: 590 }, 0.08, 4));
  path(RIVER, 3, winding({ x: 460, y: 440 }, { x: 400, y: 980 }, 0.045, 80));
  path(RIVER, 3, winding({ x: 630, y: 470 }, { x: 990, y: 400 }, 0.05, 60));
  path(RIVER, 3, winding({ x: 330, y: 530 }, { x: 40, y: 660 }, 0.06, 50));
}
