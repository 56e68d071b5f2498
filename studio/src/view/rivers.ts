import type { Land, Plane } from "../engine/engine";

const SIDE = 2048;

/** True rivers would be too thin to see from the air, so they are drawn wider, as on a map. */
const drawnWidth = (width: number, extent: number) => Math.max(width, 0.08 * Math.sqrt(width * extent));

/** The share of each texel that a river covers, on a plane finer than the land's own. */
export function riverCover({
  rivers,
  columns,
  rows,
  cellX,
}: Land): (Plane & { cover: Uint8Array }) | undefined {
  if (!rivers?.length) return undefined;
  const scale = Math.min(SIDE / Math.max(columns, rows), 4);
  const [width, height] = [Math.ceil(columns * scale), Math.ceil(rows * scale)];
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) return undefined;
  pen.scale(width / columns, height / rows);
  pen.translate(0.5, 0.5);
  pen.lineCap = pen.lineJoin = "round";
  const at = (n: number) => rivers[n] ?? 0;
  for (let start = 0; start < rivers.length; ) {
    const end = start + 2 + 2 * at(start);
    pen.lineWidth = drawnWidth(at(start + 1) / cellX, Math.max(columns, rows));
    pen.beginPath();
    pen.moveTo(at(start + 2), at(start + 3));
    for (let n = start + 4; n < end - 2; n += 2)
      pen.quadraticCurveTo(at(n), at(n + 1), (at(n) + at(n + 2)) / 2, (at(n + 1) + at(n + 3)) / 2);
    pen.lineTo(at(end - 2), at(end - 1));
    pen.stroke();
    start = end;
  }
  const { data } = pen.getImageData(0, 0, width, height);
  const cover = new Uint8Array(width * height);
  for (let i = 0; i < cover.length; i++) cover[i] = data[4 * i + 3] ?? 0;
  return { columns: width, rows: height, cover };
}
