import { RotateCcw } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Layer } from "../engine/engine";
import { PAPER_SIDE, type Spot, stroke } from "../paint/brushes";
import * as painting from "../state/painting";
import { Button, Choices } from "./controls";
import { Problem } from "./Notices";
import { LayerPicture, Legend } from "./Pictures";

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
  const last = useRef<Spot | null>(null);
  const [ring, setRing] = useState<{ left: number; top: number; width: number } | null>(null);
  useEffect(() => {
    paper.ariaLabel = "Painting";
    paper.className = "picture";
    holder.current?.prepend(paper);
  }, []);
  const drawTo = (spot: Spot) => {
    stroke(pen, painting.brush.value, painting.brushSize.value, last.current ?? spot, spot);
    last.current = spot;
  };
  const onDown = (event: PointerEvent) => {
    if (event.button !== 0) return;
    holder.current?.setPointerCapture(event.pointerId);
    drawTo(spotOf(event));
  };
  const onMove = (event: PointerEvent) => {
    if (last.current) drawTo(spotOf(event));
    const box = paper.getBoundingClientRect();
    const width = (painting.brushSize.value * Math.max(box.width, box.height)) / PAPER_SIDE;
    setRing({ left: event.clientX - box.left, top: event.clientY - box.top, width });
  };
  const onUp = () => {
    if (last.current) painting.commitPaper();
    last.current = null;
  };
  return (
    <div
      ref={holder}
      class="easel"
      aria-busy={painting.inTransit.value > 0}
      style={{ "--shape": paper.width / paper.height }}
      onPointerDown={onDown}
      onPointerMove={onMove}
      onPointerUp={onUp}
      onPointerCancel={onUp}
      onPointerLeave={() => setRing(null)}
    >
      {ring && <i class="ring" style={ring} />}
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
