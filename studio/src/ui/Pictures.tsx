// Flat pictures of the land, and their legends.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { schema } from "../engine/connect";
import type { Layer } from "../engine/engine";
import { colourLayer, paintCanvas, scaleOf } from "../view/colours";
import type { Overlay } from "../view/top";
import { amount, Prose, title } from "./words";

export function Picture({ pixels, label }: { pixels: Overlay; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current) paintCanvas(canvas.current, pixels);
  }, [pixels]);
  return (
    <canvas
      ref={canvas}
      class="picture"
      role="img"
      aria-label={label}
      style={{ "--shape": pixels.columns / pixels.rows }}
    />
  );
}

export function LayerPicture({ layer, label }: { layer: Layer; label: string }) {
  return <Picture pixels={useMemo(() => colourLayer(layer, scaleOf(layer)), [layer])} label={label} />;
}

export function Ramp({ stops, marks }: { stops: string[]; marks: string[] }) {
  return (
    <>
      <div class="ramp" style={{ background: `linear-gradient(90deg, ${stops.join()})` }} />
      <div class="marks">
        {marks.map((mark, n) => (
          <span key={n}>{mark}</span>
        ))}
      </div>
    </>
  );
}

export function Legend({ layer }: { layer: Layer }) {
  const { stops, kinds, value } = useMemo(() => scaleOf(layer), [layer]);
  const meaning = schema.layers[layer.name];
  return (
    <figure class="legend glass" aria-label="Legend">
      <figcaption>{title(layer.name)}</figcaption>
      {kinds ? (
        <div class="marks">
          {kinds.map((kind, n) => (
            <span key={kind}>
              <i style={{ background: stops[n] }} /> {kind}
            </span>
          ))}
        </div>
      ) : (
        <Ramp
          stops={stops}
          marks={[0, 0.5, 1].map((place) =>
            amount(Number(value(place).toPrecision(place === 0.5 ? 3 : 4)), layer.unit),
          )}
        />
      )}
      {meaning && !kinds && (
        <p>
          <Prose text={meaning} />
        </p>
      )}
    </figure>
  );
}
