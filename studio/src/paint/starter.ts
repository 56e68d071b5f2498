import { type Brush, drawSea, HILLS, MOUNTAIN, RIVER, type Spot, stroke } from "./brushes";
import { LOWLAND, WATER } from "./colours";

/** An island with two ranges, three rivers and a lake. */
export function drawStarter(pen: CanvasRenderingContext2D): void {
  const blob = (x: number, y: number, radius: number, phase: number, colour: string) => {
    pen.fillStyle = colour;
    pen.beginPath();
    for (let angle = 0; angle < 2 * Math.PI; angle += 0.004) {
      const waves = Array.from(
        { length: 90 },
        (_, n) => Math.sin((n + 2) * angle + phase * n ** 3) * 0.2 * (n + 2) ** -1.25,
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
  blob(505, 500, 385, 0.9, LOWLAND);
  blob(865, 860, 52, 2.3, LOWLAND);
  blob(610, 500, 32, 1.4, WATER);
  path(HILLS, 400, winding({ x: 290, y: 430 }, { x: 640, y: 270 }, 0.05, 4));
  path(HILLS, 300, winding({ x: 560, y: 740 }, { x: 740, y: 610 }, 0.05, 3));
  path(HILLS, 220, winding({ x: 270, y: 690 }, { x: 330, y: 740 }, 0.05, 1));
  path(MOUNTAIN, 210, winding({ x: 300, y: 410 }, { x: 620, y: 270 }, 0.07, 8));
  path(MOUNTAIN, 120, winding({ x: 450, y: 330 }, { x: 400, y: 220 }, 0.08, 3));
  path(MOUNTAIN, 130, winding({ x: 600, y: 720 }, { x: 720, y: 620 }, 0.08, 4));
  path(RIVER, 3, winding({ x: 470, y: 430 }, { x: 420, y: 980 }, 0.045, 80));
  path(RIVER, 3, winding({ x: 620, y: 500 }, { x: 990, y: 420 }, 0.05, 60));
  path(RIVER, 3, winding({ x: 340, y: 510 }, { x: 40, y: 620 }, 0.06, 50));
}
