// What a drag of a handle makes of its feature.

import { setKey } from "../recipe/toml";
import type { Lens, Pixel } from "../view/lens";
import { withPoints } from "./features";
import { boundsOf, distanceBetween, movedTo, type Point, rounded, toDigits } from "./geometry";
import { givenHeight, type Handle } from "./handles";

/** Rewrites the text as it was when the drag began. */
export type Rewrite = (strict: string) => string;

/** `fine` slows a change of height. There is no answer where the pointer is on nothing, as on the sky. */
export type Drag = (pixel: Pixel, fine: boolean) => Rewrite | undefined;

const FINE = 0.1;

/** The land under a handle is taken for the handle's own place within this share of the map. */
const SAME_PLACE = 0.02;

/**
 * Gives the place on the map to which a handle has been taken. One that lies on the land slides over it. One
 * that has a height of its own, or is hidden behind a hill, slides level, so that it never jumps.
 */
function follower(lens: Lens, { feature, point, height, foot, role }: Handle, grip: Pixel) {
  const under = lens.pointAt(foot);
  const floats = role !== "size" && givenHeight(feature, point) !== undefined;
  const onLand = !floats && under && distanceBetween(under, point) < SAME_PLACE * lens.extent;
  return ([x, y]: Pixel) => {
    const pixel: Pixel = [x + foot[0] - grip[0], y + foot[1] - grip[1]];
    return (onLand ? lens.pointAt(pixel) : undefined) ?? lens.pointAtLevel(pixel, height);
  };
}

/** The points moved together, as far as keeps those on the map that were on it. */
function shifted(lens: Lens, points: Point[], from: Point, to: Point): Point[] {
  let by: Point = [to[0] - from[0], to[1] - from[1]];
  for (const corner of boundsOf(points).map((each) => lens.snapped(each))) {
    const [east, south] = lens.snapped([corner[0] + by[0], corner[1] + by[1]]);
    by = [east - corner[0], south - corner[1]];
  }
  const exact = (value: number) => toDigits(value, 12);
  return points.map((point) => movedTo(point, [exact(point[0] + by[0]), exact(point[1] + by[1])]));
}

export function withAddedPoint(text: string, { feature, n }: Handle, point: Point): string {
  return withPoints(text, feature, [...feature.points.slice(0, n), point, ...feature.points.slice(n)]);
}

function heightDrag(lens: Lens, { feature, n, point, height }: Handle, grip: Pixel): Drag {
  const rise = lens.risePerPixel(point, height);
  let [now, lastY] = [height, grip[1]];
  return ([, y], fine) => {
    now += (lastY - y) * rise * (fine ? FINE : 1);
    lastY = y;
    const value = rounded(now, lens.extent * (fine ? FINE : 1));
    const { height: own, index, points } = feature;
    if (own) return (text) => setKey(text, index, own.key, value);
    const raised = points.map((each, m): Point => (m === n ? [each[0], each[1], value] : each));
    return (text) => withPoints(text, feature, raised);
  };
}

/** `grip` is where the pointer went down. */
export function dragOf(lens: Lens, handle: Handle, grip: Pixel): Drag {
  const { feature, role, n, point } = handle;
  if (role === "height") return heightDrag(lens, handle, grip);
  const follow = follower(lens, handle, grip);
  const { points, size, index } = feature;
  return (pixel) => {
    const to = follow(pixel);
    if (!to) return undefined;
    if (role === "add") return (text) => withAddedPoint(text, handle, lens.snapped(to));
    if (role === "whole") return (text) => withPoints(text, feature, shifted(lens, points, point, to));
    if (role === "size" && size) {
      const radius = Math.min(
        Math.max(distanceBetween(points[n] ?? point, to), lens.extent / 1000),
        lens.extent,
      );
      return (text) => setKey(text, index, size.key, toDigits(radius * size.perRadius, 3));
    }
    const moved = points.map((each, m) => (m === n ? movedTo(each, lens.snapped(to)) : each));
    return (text) => withPoints(text, feature, moved);
  };
}
