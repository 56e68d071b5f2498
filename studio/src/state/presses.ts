// What a press on the land does, from the pointer's going down to its coming up, for each tool. A press
// keeps the lens that it began with, or a rising hill would push the pointer's place away.

import { dragOf, withAddedPoint } from "../place/drags";
import { boundsOf, distanceBetween, type Point, simplified } from "../place/geometry";
import { type Handle, handleAt, isOnTrack } from "../place/handles";
import { featureAt } from "../place/names";
import { withStroke } from "../place/strokes";
import { type FeatureTool, TOOLS, withFeature } from "../place/tools";
import type { Lens, Pixel } from "../view/lens";
import { canEdit, changeOnce, Gesture } from "./gesture";
import { finishNaming, startNaming, startRenaming } from "./naming";
import * as placing from "./placing";
import { select, selectOnLand, sheet } from "./session";

export interface Sample {
  pixel: Pixel;
  /** From 0 to 1, for a pen alone. */
  pressure?: number;
  /** Whether Shift is held. */
  fine: boolean;
}

export interface Press {
  /** False where a drag is left to the camera, and only a click counts. */
  holds: boolean;
  /** Called once the pointer has left the place where it went down. */
  move?(samples: Sample[]): void;
  end(dragged: boolean): void;
  cancel?(): void;
}

/** A freehand line keeps to the pointer's track within this share of its own span. */
const FREEHAND_TOLERANCE = 0.025;

function handlePress(lens: Lens, handle: Handle, grip: Pixel): Press {
  const { feature, role, n } = handle;
  const { id, key } = feature;
  const drag = dragOf(lens, handle, grip);
  let gesture: Gesture | undefined;
  const pick = () => {
    const ofOnePoint = role !== "whole" && (feature.form !== "outline" || role !== "height");
    placing.picked.value = ofOnePoint ? { id, key, n } : undefined;
  };
  selectOnLand(id);
  if (role !== "add") pick();
  return {
    holds: true,
    move(samples) {
      const last = samples.at(-1);
      const rewrite = last && drag(last.pixel, last.fine);
      if (!rewrite || (!gesture && !canEdit())) return;
      gesture ??= new Gesture();
      gesture.change((text) => ({ text: rewrite(text), id }));
      if (role === "add") pick();
    },
    end(dragged) {
      gesture?.end();
      if (role !== "add" || dragged) return;
      if (changeOnce((text) => ({ text: withAddedPoint(text, handle, handle.point), id }))) pick();
    },
    cancel: () => gesture?.cancel(),
  };
}

/** The handle under a pixel. The line of the selected feature moves all of it, and its rings resize it. */
export function gripAt(lens: Lens, pixel: Pixel, reach: number): Handle | undefined {
  const figures = placing.figures.value;
  const handle = handleAt(figures, pixel, reach);
  if (handle) return handle;
  for (const { feature, selected, track, rings } of figures) {
    if (!selected || feature.points.length === 0) continue;
    const role = isOnTrack(track, pixel, reach / 2) ? "whole" : isOnTrack(rings, pixel, reach / 2) && "size";
    const level = role === "whole" ? (feature.height?.value ?? undefined) : undefined;
    const point = role && (level === undefined ? lens.pointAt(pixel) : lens.pointAtLevel(pixel, level));
    if (!role || !point) continue;
    const away = feature.points.map((each) => distanceBetween(each, point));
    const n = away.indexOf(Math.min(...away));
    return { feature, role, n, point, height: level ?? lens.heightAt(point), pixel, foot: pixel };
  }
  return undefined;
}

/** A click on a line selects its feature, and a click on bare land lets go of one. */
function selectPress(pixel: Pixel, reach: number): Press {
  const line = placing.figures.value.find(({ track }) => isOnTrack(track, pixel, reach / 2));
  return {
    holds: false,
    end(dragged) {
      if (dragged) return;
      placing.picked.value = undefined;
      if (line) selectOnLand(line.feature.id);
      else if (placing.figures.value.some(({ selected }) => selected)) select("");
    },
  };
}

function placePress(lens: Lens, name: FeatureTool, at: Point): Press {
  const gesture = new Gesture();
  const file = placing.stampFile.value;
  const place = (radius?: number) =>
    gesture.change((text, recipe) => withFeature(text, recipe, name, { points: [at], radius, file }, lens));
  return {
    holds: true,
    move(samples) {
      const pixel = samples.at(-1)?.pixel;
      const edge = pixel && lens.pointAt(pixel);
      if (edge) place(Math.max(distanceBetween(at, edge), lens.extent / 200));
      placing.trail.value = edge ? [at, edge] : placing.trail.value;
    },
    end() {
      if (placing.trail.value.length === 0) place();
      gesture.end();
      placing.afterPlacing();
    },
    cancel: () => gesture.cancel(),
  };
}

/** A few points for a freehand track. An outline closes itself, so an end that comes back to its start is dropped. */
function cornersOf(track: Point[], closed: boolean): Point[] {
  const tolerance = FREEHAND_TOLERANCE * distanceBetween(...boundsOf(track));
  const corners = simplified(track, tolerance);
  const [first, last] = [corners[0], corners.at(-1)];
  const returns = closed && first && last && distanceBetween(first, last) < 6 * tolerance;
  return returns && corners.length > 1 ? corners.slice(0, -1) : corners;
}

function sketchPress(lens: Lens, name: FeatureTool, at: Point, pixel: Pixel, reach: number): Press {
  const { form } = TOOLS[name];
  const { sketch, trail } = placing;
  const isAt = (point?: Point) => {
    const seen = point && lens.pixelOf(point);
    return seen !== undefined && distanceBetween(seen, pixel) < reach;
  };
  let height = lens.heightAt(at);
  const track = [at];
  return {
    holds: true,
    move(samples) {
      for (const sample of samples) {
        // Beyond the edge, the line runs along it.
        const point = lens.pointAt(sample.pixel) ?? lens.pointAtLevel(sample.pixel, height);
        if (!point) continue;
        track.push(lens.snapped(point));
        height = lens.heightAt(point);
      }
      trail.value = [...track];
    },
    end(dragged) {
      const had = sketch.value;
      if (dragged) {
        const corners = cornersOf(track, form === "outline" && had.length === 0);
        sketch.value = [...had, ...corners.slice(isAt(had.at(-1)) ? 1 : 0)];
        if (had.length === 0) placing.finishSketch();
      } else if (isAt(had.at(-1)) || (form === "outline" && isAt(had[0]))) {
        // The second click of a double click lands on the point that the first one made.
        if (had.length > 1) placing.finishSketch();
      } else sketch.value = [...had, at];
    },
  };
}

function brushPress(lens: Lens, first: Sample): Press {
  const gesture = new Gesture();
  const brush = placing.brush.value;
  const track: Point[] = [];
  const move = (samples: Sample[]) => {
    for (const { pixel, pressure } of samples) {
      const point = lens.pointAt(pixel);
      if (!point) continue;
      const [east, south] = lens.snapped(point);
      track.push(pressure === undefined ? [east, south] : [east, south, Number(pressure.toFixed(2))]);
    }
    const sofar = [...track];
    placing.trail.value = sofar;
    placing.cursor.value = sofar.at(-1);
    gesture.change((text, recipe) => withStroke(text, recipe, brush, sofar));
  };
  move([first]);
  return { holds: true, move, end: () => gesture.end(), cancel: () => gesture.cancel() };
}

/** A drag gives the rectangle, and goes back to the sheet that asked for it. */
function areaPress(lens: Lens, from: Point): Press {
  const was = placing.area.value;
  let height = lens.heightAt(from);
  const cancel = () => {
    placing.area.value = was;
  };
  return {
    holds: true,
    move(samples) {
      const pixel = samples.at(-1)?.pixel;
      const to = pixel && (lens.pointAt(pixel) ?? lens.pointAtLevel(pixel, height));
      if (!to) return;
      height = lens.heightAt(to);
      placing.area.value = boundsOf([lens.within(from), lens.within(to)]);
    },
    end(dragged) {
      const [[west, north], [east, south]] = placing.area.value ?? [from, from];
      if (!dragged || east <= west || south <= north) return cancel();
      placing.chooseTool("move");
      sheet.value = "export";
    },
    cancel,
  };
}

/** A click asks for a name. A drag moves a label, and otherwise is the camera's. */
function namePress(lens: Lens, pixel: Pixel, reach: number): Press | undefined {
  finishNaming();
  const figures = placing.figures.value.filter(({ feature }) => feature.name);
  const handle = handleAt(figures, pixel, reach);
  const moving = handle?.feature.kind === "label" ? handlePress(lens, handle, pixel) : undefined;
  return {
    ...moving,
    holds: moving !== undefined,
    end(dragged) {
      moving?.end(dragged);
      if (dragged) return;
      const line = figures.find(({ track }) => isOnTrack(track, pixel, reach / 2));
      const under = lens.pointAt(pixel);
      const slack = under ? reach * lens.metresPerPixel(under) : 0;
      const feature =
        handle?.feature ?? line?.feature ?? (under && featureAt(placing.features.value, under, slack / 2));
      if (feature) startRenaming(feature);
      else if (under) startNaming(lens.guessAt(under, slack));
    },
  };
}

/** `reach` is how near a pointer must come to a handle, in pixels. With no press, the camera has the pointer. */
export function pressAt(sample: Sample, reach: number): Press | undefined {
  const [lens, tool, { pixel }] = [placing.lens.value, placing.tool.value, sample];
  if (!lens) return undefined;
  if (tool === "move") {
    const handle = gripAt(lens, pixel, reach);
    return handle ? handlePress(lens, handle, pixel) : selectPress(pixel, reach);
  }
  if (tool === "name") return namePress(lens, pixel, reach);
  const under = lens.pointAt(pixel);
  if (under && tool === "area") return areaPress(lens, under);
  if (!under || tool === "area" || !canEdit()) return undefined;
  if (tool === "brush") return brushPress(lens, sample);
  const at = lens.snapped(under);
  return TOOLS[tool].form === "places"
    ? placePress(lens, tool, at)
    : sketchPress(lens, tool, at, pixel, reach);
}
