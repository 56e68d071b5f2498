import { RotateCcw } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Layer } from "../engine/engine";
import { PAPER_SIDE, type Spot, stroke } from "../paint/brushes";
import { MapKey } from "../paint/colours";
import * as painting from "../state/painting";
import { tell } from "../state/trouble";
import { Button, Choices } from "./controls";
import { Problem } from "./Notices";
import { LayerPicture, Legend } from "./Pictures";
import { preventFling } from "./touch";

const REPLAY_MS = 5000;
const { paper, pen } = painting;

function spotOf({ clientX, clientY }: PointerEvent): Spot {
  const box = paper.getBoundingClientRect();
  return {
    x: ((clientX - box.left) * paper.width) / box.width,
    y: ((clientY - box.top) * paper.height) / box.height,
  };
}

function Easel() {
  const holder = useRef<HTMLDivElement>(null);
  /** The stroke under way. It belongs to one pointer, and other fingers are ignored until it ends. */
  const drawing = useRef<{ pointer: number; last: Spot; key: MapKey } | null>(null);
  const [ring, setRing] = useState<{ left: number; top: number; width: number } | null>(null);
  useEffect(() => {
    paper.ariaLabel = "Painting";
    paper.className = "picture";
    holder.current?.prepend(paper);
    return endStroke; // another finger can change the view in the middle of one
  }, []);
  const drawTo = (spot: Spot) => {
    if (!drawing.current) return;
    const { last, key } = drawing.current;
    stroke(pen, painting.brush.value, painting.brushSize.value, last, spot, key);
    drawing.current.last = spot;
  };
  const endStroke = () => {
    if (drawing.current) painting.commitPaper();
    drawing.current = null;
  };
  const onDown = (event: PointerEvent) => {
    if (event.button !== 0 || drawing.current) return;
    if (painting.pointing.value) return painting.pointAtSea(spotOf(event));
    holder.current?.setPointerCapture(event.pointerId);
    const key = new MapKey(paper, painting.understood.value);
    if (painting.brush.value.peak && key.prepare(pen))
      tell("The land was too dark for highland to show on it, so it now has the brushes' colours.");
    drawing.current = { pointer: event.pointerId, last: spotOf(event), key };
    drawTo(spotOf(event));
  };
  const onMove = (event: PointerEvent) => {
    if (drawing.current && event.pointerId !== drawing.current.pointer) return;
    drawTo(spotOf(event));
    const box = paper.getBoundingClientRect();
    const width = (painting.brushSize.value * Math.max(box.width, box.height)) / PAPER_SIDE;
    setRing({ left: event.clientX - box.left, top: event.clientY - box.top, width });
  };
  const onUp = (event: PointerEvent) => {
    if (event.pointerId === drawing.current?.pointer) endStroke();
  };
  return (
    <div
      ref={holder}
      class="easel"
      aria-busy={painting.behind.value}
      style={{ "--shape": paper.width / paper.height }}
      onPointerDown={onDown}
      onPointerMove={onMove}
      onPointerUp={onUp}
      onPointerCancel={onUp}
      onTouchMove={preventFling}
      onPointerLeave={() => setRing(null)}
    >
      {painting.seaPoints.value.map(({ x, y }) => (
        <i
          key={`${x} ${y}`}
          class="ring sea-point"
          role="img"
          aria-label="A point in the sea"
          style={{ left: `${(100 * (x + 0.5)) / paper.width}%`, top: `${(100 * (y + 0.5)) / paper.height}%` }}
        />
      ))}
      {ring && !painting.pointing.value && <i class="ring" style={ring} />}
    </div>
  );
}

/** Draws the rivers over the painting, in the order in which they grew. Older ones are bolder. */
function replay(
  canvas: HTMLCanvasElement,
  { values, columns, rows }: Layer,
  onShare: (share: number) => void,
): () => void {
  const scale = Math.max(Math.round(PAPER_SIDE / Math.max(columns, rows)), 1);
  Object.assign(canvas, { width: columns * scale, height: rows * scale });
  const ink = canvas.getContext("2d") as CanvasRenderingContext2D;
  ink.drawImage(paper, 0, 0, canvas.width, canvas.height);
  const cells = [...values.keys()]
    .filter((i) => (values[i] ?? 0) > 0)
    .sort((a, b) => (values[a] ?? 0) - (values[b] ?? 0));
  const began = performance.now();
  let drawn = 0;
  const advance = () => {
    const share = Math.min((performance.now() - began) / REPLAY_MS, 1);
    // The trunks are few, and get most of the time.
    for (const due = cells.length * share ** 2.5; drawn < due; drawn++) {
      const i = cells[drawn] ?? 0;
      const boldness = (1 - drawn / cells.length) ** 5;
      const width = scale * (0.9 + 1.2 * boldness);
      ink.fillStyle = `rgb(24 88 176 / ${0.3 + 0.7 * boldness})`;
      ink.fillRect(
        ((i % columns) + 0.5) * scale - width / 2,
        (Math.floor(i / columns) + 0.5) * scale - width / 2,
        width,
        width,
      );
    }
    onShare(share);
    if (share < 1) request = requestAnimationFrame(advance);
  };
  let request = requestAnimationFrame(advance);
  return () => cancelAnimationFrame(request);
}

function Growth({ layer }: { layer: Layer }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [share, setShare] = useState(0);
  useEffect(() => (canvas.current ? replay(canvas.current, layer, setShare) : undefined), [layer]);
  return (
    <>
      <canvas
        ref={canvas}
        class="picture"
        role="img"
        aria-label="The rivers growing"
        style={{ "--shape": layer.columns / layer.rows }}
      />
      <div class="status glass">
        <output>{share < 1 ? `Growing: ${Math.floor(100 * share)}%` : "The rivers have grown"}</output>
        {share === 1 && <Button bare label="Watch again" icon={RotateCcw} onClick={painting.growRivers} />}
        {share === 1 && <Button look="primary" label="Raise the land" onClick={painting.seeLand} />}
      </div>
    </>
  );
}

export function PaintStage() {
  const view = painting.paintView.value;
  const [waters, growth] = [painting.understood.value, painting.growth.value];
  const shown = (view === "understood" && waters && (
    <>
      <LayerPicture layer={waters} label="What was understood" />
      <Legend layer={waters} />
    </>
  )) ||
    (view === "rivers" && growth && <Growth layer={growth} />) || <Easel />;
  const choose = (next: typeof view) => {
    if (next === "rivers") void painting.growRivers();
    else painting.paintView.value = next;
  };
  return (
    <div class="table">
      {shown}
      {view === "rivers" && !growth && <output class="status glass">Releasing the walkers…</output>}
      {painting.pointing.value && <output class="status glass">Click or tap the sea</output>}
      <Problem text={painting.paintProblem.value} />
      <div class="dock glass">
        <Choices
          label="Show"
          options={[
            ["painting", "Painting"],
            ["understood", "Understood"],
            ["rivers", "Rivers"],
          ]}
          value={view}
          onChange={choose}
        />
      </div>
    </div>
  );
}
