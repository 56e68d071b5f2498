// The features' handles and lines, drawn over the 3D view. They take no events: ui/pointers.ts finds what is hit.

import { captionOf, featureNamed } from "../place/features";
import { circle } from "../place/geometry";
import { draped, type Figure, type Handle, NAME_HEIGHT, nameWidth, type Track } from "../place/handles";
import { TOOLS } from "../place/tools";
import { naming } from "../state/naming";
import * as placing from "../state/placing";
import { problem } from "../state/runner";
import { sheet } from "../state/session";
import { amount } from "./words";

/** A piece of one point is drawn as a dot. */
const pathOf = (track: Track) =>
  track.map((piece) => `M${piece.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}h0`).join("");

function labelOf({ feature, role, n }: Handle): string {
  const { id, size } = feature;
  const words = {
    point: `Point ${n + 1} of ${id}`,
    add: `New point ${n + 1} of ${id}`,
    whole: `All of ${id}`,
    height: `Height of ${id}`,
    size: `${size?.key === "width" ? "Width" : "Radius"} of ${id}`,
  };
  return words[role];
}

function Mark({ handle, picked }: { handle: Handle; picked: boolean }) {
  const { feature, role, pixel, foot, height } = handle;
  const { size } = feature;
  const named = { role: "img", "aria-label": labelOf(handle) } as const;
  const width = nameWidth(feature);
  return (
    <g class={`handle-${role} ${picked ? "picked" : ""}`} transform={`translate(${pixel.join(" ")})`}>
      {role === "point" && <circle {...named} r={5} />}
      {role === "add" && (
        <>
          <circle {...named} r={6} />
          <path d="M-3 0h6M0-3v6" />
        </>
      )}
      {role === "whole" && (
        <>
          <rect {...named} x={-width / 2} y={-NAME_HEIGHT / 2} width={width} height={NAME_HEIGHT} rx={9} />
          <text class={feature.name?.text ? "place-name" : ""}>{captionOf(feature)}</text>
        </>
      )}
      {role === "height" && (
        <>
          <line y2={foot[1] - pixel[1] - (feature.form === "outline" ? NAME_HEIGHT / 2 : 6)} />
          <circle {...named} r={9} />
          <path d="M-3-2 0-5 3-2M-3 2 0 5 3 2" />
          <text x={14}>{amount(height, "m", 4)}</text>
        </>
      )}
      {role === "size" && size && (
        <>
          <rect {...named} x={-5} y={-5} width={10} height={10} rx={2} />
          <text x={11}>{amount(size.radius * size.perRadius, "m")}</text>
        </>
      )}
    </g>
  );
}

function Drawing({ figure }: { figure: Figure }) {
  const { feature, selected, track, rings, handles } = figure;
  const chosen = placing.selection.value;
  const faulty = featureNamed(problem.value, [feature]);
  const line = pathOf(track);
  return (
    <g class={`figure of-${feature.kind} ${selected ? "selected" : ""} ${faulty ? "faulty" : ""}`}>
      <path class="casing" d={line} />
      <path class="line" d={line} />
      <path class="line dashed" d={pathOf(rings)} />
      {handles.map((handle) => (
        <Mark
          key={`${handle.role}${handle.n}`}
          handle={handle}
          picked={selected && handle.role === "point" && chosen?.feature === feature && chosen.n === handle.n}
        />
      ))}
    </g>
  );
}

function Figures() {
  const figures = [...placing.figures.value].sort((a, b) => Number(a.selected) - Number(b.selected));
  return (
    <g class={["move", "name"].includes(placing.tool.value) ? "" : "idle"}>
      {figures.map((figure) => (
        <Drawing key={`${figure.feature.index}.${figure.feature.key}`} figure={figure} />
      ))}
    </g>
  );
}

/** What the tool in hand is drawing, and the brush's ring. */
function Sketch() {
  const [lens, tool, cursor] = [placing.lens.value, placing.tool.value, placing.cursor.value];
  if (!lens || tool === "move" || tool === "name" || tool === "area") return null;
  const [corners, trail] = [placing.sketch.value, placing.trail.value];
  const ahead = trail.length === 0 && corners.length > 0 && cursor ? [cursor] : trail;
  const closed = tool !== "brush" && TOOLS[tool].form === "outline" && trail.length === 0;
  const line = pathOf(draped(lens, [...corners, ...ahead], closed));
  const ring =
    tool === "brush" && cursor && pathOf(draped(lens, circle(cursor, placing.brush.value.radius), true));
  return (
    <g class={`figure selected ${tool === "brush" ? "of-brush" : ""}`}>
      <path class="casing" d={line} />
      <path class="line" d={line} />
      {ring && <path class="casing" d={ring} />}
      {ring && <path class="line" d={ring} aria-label="The brush's reach" />}
      {corners.map((corner, n) => {
        const pixel = lens.pixelOf(corner);
        return pixel && <circle key={n} class="corner" cx={pixel[0]} cy={pixel[1]} r={4} />;
      })}
    </g>
  );
}

/** The rectangle to export, while it is dragged or its sheet is open. */
function Rectangle() {
  const [lens, area] = [placing.lens.value, placing.area.value];
  if (!lens || !area || (placing.tool.value !== "area" && sheet.value !== "export")) return null;
  const [[west, north], [east, south]] = area;
  const line = pathOf(
    draped(
      lens,
      [
        [west, north],
        [east, north],
        [east, south],
        [west, south],
      ],
      true,
    ),
  );
  return (
    <g class="figure selected">
      <path class="casing" d={line} />
      <path class="line" d={line} aria-label="The rectangle to export" />
    </g>
  );
}

/** Where a new name will go. */
function NewName() {
  const at = naming.value?.at;
  const pixel = at && placing.lens.value?.pixelOf(at);
  if (!pixel) return null;
  return (
    <g class="figure selected">
      <circle class="corner" cx={pixel[0]} cy={pixel[1]} r={5} />
    </g>
  );
}

export function Handles() {
  return (
    <svg class="handles">
      <title>Features on the land</title>
      <Figures />
      <Sketch />
      <Rectangle />
      <NewName />
    </svg>
  );
}
