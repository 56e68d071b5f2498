// Which finer windows a camera needs. Each level is twice as fine and half as wide as the last, and all lie around
// the ground that the camera looks at.

import { Raycaster, Vector2 } from "three/webgpu";
import type { CloseUp, Result } from "../engine/engine";
import type { Shot } from "./lens";

/** In a level's widths from the camera: it is wanted within the first, and kept within the second. */
const WANTED = 1.8;
const KEPT = 2.6;
/** A window is asked for again when the focus has moved this share of its width. */
const DRIFT = 1 / 8;
/** The focus is this far below the middle of the picture, where the ground is nearer. */
const BELOW_MIDDLE = 0.3;

export interface Focus {
  /** In metres east and south of the land's first sample. */
  at: [number, number];
  /** From the camera. */
  distance: number;
}

export interface Fetched extends CloseUp {
  around: Focus["at"];
}

export function focusOf({ ground, camera, target, stretch }: Shot): Focus {
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2(0, -BELOW_MIDDLE), camera);
  const { position } = camera;
  const under = position.clone().setY(ground.topAt(position.x, position.z) * stretch);
  const point = (target && ground.hit(caster.ray, stretch)) || under;
  const [east, south] = ground.positionOf(point, stretch);
  return {
    at: [east, south],
    distance: point.distanceTo(position) || (Number.isNaN(point.y) ? Number.POSITIVE_INFINITY : 0),
  };
}

type Levels = NonNullable<Result["closeUps"]>;

const widthOf = ({ cells, side }: Levels, level: number) => (cells[level] ?? 0) * (side - 1);

/** Those that the camera has not left far below it. */
export const stillNear = (had: readonly Fetched[], levels: Levels, focus: Focus) =>
  had.filter(({ level }) => focus.distance < KEPT * widthOf(levels, level));

/** The coarsest level that is missing or out of place. */
export function nextLevel(
  had: readonly Fetched[],
  levels: Levels,
  { at, distance }: Focus,
): number | undefined {
  const level = levels.cells.findIndex((_, n) => {
    const [width, around] = [widthOf(levels, n), had[n]?.around];
    const drift = around ? Math.max(Math.abs(at[0] - around[0]), Math.abs(at[1] - around[1])) : width;
    return distance < WANTED * width && drift > DRIFT * width;
  });
  return level < 0 ? undefined : level;
}

/** With the new window in its level's place, and the finer ones if they still lie inside it. */
export function withWindow(had: readonly Fetched[], fresh: Fetched): Fetched[] {
  const { cellX, cellY, columns, rows } = fresh.land;
  const finer = had[fresh.level + 1];
  const inside = (axis: 0 | 1, cell: number, count: number, ownCell: number, ownCount: number) => {
    const start = (finer?.origin[axis] ?? 0) - fresh.origin[axis];
    return start > -cell && start + (ownCount - 1) * ownCell < count * cell;
  };
  const keeps =
    finer &&
    inside(0, cellX, columns, finer.land.cellX, finer.land.columns) &&
    inside(1, cellY, rows, finer.land.cellY, finer.land.rows);
  return [...had.slice(0, fresh.level), fresh, ...(keeps ? had.slice(fresh.level + 1) : [])];
}
