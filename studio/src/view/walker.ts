// A camera at eye height: keys or a thumbstick walk, and a drag looks around.

import { Euler, MathUtils, type PerspectiveCamera, Vector3 } from "three/webgpu";
import type { Ground } from "./ground";

const EYE_METRES = 1.7;
const STEEPEST_DEGREES = 30;
const RUNNING_PACE = 6;
/** A tap between two frames is still a step of this length. */
const TAP_SECONDS = 0.04;

/** Metres to the right and ahead, and radians to the left, for each second. */
const KEYS: Record<string, [number, number, number]> = {
  KeyW: [0, 1, 0],
  KeyS: [0, -1, 0],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
  ArrowLeft: [0, 0, 1.5],
  ArrowRight: [0, 0, -1.5],
};

/** What it is like to stand at a place. */
function underfoot(ground: Ground, x: number, z: number) {
  const { slope, height, depth, across, down } = ground.probe(x, z);
  const { texels, columns = 1, rows = 1 } = ground.rivers ?? {};
  const { land } = ground;
  const sample = Math.round(down * (land.rows - 1)) * land.columns + Math.round(across * (land.columns - 1));
  return {
    slope,
    height,
    wet:
      depth > 0 ||
      (ground.finestAt(x, z) === ground &&
        (texels?.[2 * (Math.floor(down * rows) * columns + Math.floor(across * columns))] ?? 0) > 0),
    onPath: (land.path?.[sample] ?? 0) > 127,
  };
}

/** The share of the ground that trees hide, where a finer window has that. */
function wooded(ground: Ground, x: number, z: number): number {
  const { land, west, north } = ground.finestAt(x, z);
  const sample = Math.round((z - north) / land.cellY) * land.columns + Math.round((x - west) / land.cellX);
  return land === ground.land ? 0 : (land.canopy?.[4 * sample + 3] ?? 0) / 255;
}

/**
 * Low, level, dry and open ground near a place. A path is worth a detour of `pathWorth` times the map's width. With a
 * `span`, it is within a square of that side.
 */
function footing(ground: Ground, near: Vector3, pathWorth = 0.2, span?: number): Vector3 {
  const relief = ground.land.high - ground.land.low || 1;
  let best = { cost: Number.POSITIVE_INFINITY, x: 0, z: 0 };
  for (let n = 0; n < 64 * 64; n++) {
    const [across, down] = [((n % 64) / 63 - 0.5) * 0.96, (Math.floor(n / 64) / 63 - 0.5) * 0.96];
    const x = span ? near.x + across * span : across * ground.width;
    const z = span ? near.z + down * span : down * ground.length;
    if (!ground.covers(x, z)) continue;
    const { slope, height, wet, onPath } = underfoot(ground, x, z);
    const away = Math.hypot(x - near.x, z - near.z) / (span ?? ground.extent) + (onPath ? 0 : pathWorth);
    const cost =
      slope / 40 +
      (height - ground.land.low) / relief +
      2.5 * away +
      (wet ? 5 : 0) +
      1.5 * wooded(ground, x, z);
    if (cost < best.cost) best = { cost, x, z };
  }
  return new Vector3(best.x, 0, best.z);
}

/** The heading in which the view is open nearby and rises far off. */
function outlook(ground: Ground, from: Vector3): number {
  const here = ground.topAt(from.x, from.z);
  const rise = (heading: number, share: number) => {
    const distance = share * ground.extent;
    return (
      (ground.topAt(from.x - distance * Math.sin(heading), from.z - distance * Math.cos(heading)) - here) /
        distance || 0
    );
  };
  const merit = (heading: number) =>
    0.5 * rise(heading, 0.3) - rise(heading, 0.04) - rise(heading, 0.08) - rise(heading, 0.14);
  return Array.from({ length: 36 }, (_, n) => (n * Math.PI) / 18).reduce((a, b) =>
    merit(b) > merit(a) ? b : a,
  );
}

export class Walker {
  private readonly place: Vector3;
  private readonly gaze: Euler;
  private readonly held = new Set<string>();
  private hurrying = false;
  /** The thumbstick's push, as a row of `KEYS`; null at rest. */
  private stick: [number, number, number] | null = null;

  /** One who has come down from `eye` to look closely at a place stands beside it, and faces it. */
  constructor(ground: Ground, near: Vector3, eye: Vector3) {
    const close = ground.finestAt(near.x, near.z) !== ground;
    this.place = footing(ground, near, undefined, close ? eye.distanceTo(near) / 2 : undefined);
    const from = Math.hypot(this.place.x - near.x, this.place.z - near.z) > 3 ? this.place : eye;
    const heading = close ? Math.atan2(from.x - near.x, from.z - near.z) : outlook(ground, this.place);
    this.gaze = new Euler(close ? 0 : 0.1, heading, 0, "YXZ");
  }

  get moving(): boolean {
    return this.held.size > 0 || this.stick !== null;
  }

  /** Stays put, unless the new land has moved the path away or put water or a cliff here. */
  changeGround(old: Ground, ground: Ground): void {
    const was = underfoot(old, this.place.x, this.place.z);
    const now = underfoot(ground, this.place.x, this.place.z);
    const offPath = was.onPath && !now.onPath && ground.land.path !== undefined;
    const steep = now.slope > STEEPEST_DEGREES && was.slope <= STEEPEST_DEGREES;
    if (!offPath && !steep && (was.wet || !now.wet)) return;
    this.place.copy(footing(ground, this.place, was.onPath ? 2 : undefined));
    this.gaze.y = outlook(ground, this.place);
  }

  /** Returns whether it is one of the walker's keys. */
  key(event: KeyboardEvent, ground: Ground): boolean {
    this.hurrying = event.shiftKey;
    if (!(event.code in KEYS)) return false;
    if (event.type === "keyup") {
      this.held.delete(event.code);
    } else if (!this.held.has(event.code)) {
      this.held.add(event.code);
      this.walk(ground, TAP_SECONDS);
    }
    return true;
  }

  /** Half a push walks, and a full one runs. */
  push(right: number, ahead: number, ground: Ground): void {
    const reach = Math.hypot(right, ahead);
    const pace = 2 + (RUNNING_PACE - 2) * MathUtils.smoothstep(reach, 0.7, 1);
    const starting = this.stick === null;
    this.stick = reach > 0.1 ? [right * pace, ahead * pace, 0] : null;
    if (starting && this.stick) this.walk(ground, TAP_SECONDS);
  }

  halt(): void {
    this.held.clear();
  }

  /** In radians, to the left and up. */
  look(left: number, up: number): void {
    this.gaze.y += left;
    this.gaze.x = MathUtils.clamp(this.gaze.x + up, -1.4, 1.4);
  }

  walk(ground: Ground, seconds: number): void {
    const { extent } = ground.finestAt(this.place.x, this.place.z);
    const metres = seconds * Math.max(5, extent / 500) * (this.hurrying ? RUNNING_PACE : 1);
    for (const move of [...[...this.held].map((code) => KEYS[code]), this.stick]) {
      const [right = 0, ahead = 0, turn = 0] = move ?? [];
      this.gaze.y += turn * seconds;
      const next = new Vector3(right, 0, -ahead)
        .applyEuler(new Euler(0, this.gaze.y, 0))
        .multiplyScalar(metres)
        .add(this.place);
      if (!Number.isNaN(ground.topAt(next.x, next.z))) this.place.copy(next);
    }
  }

  carry(camera: PerspectiveCamera, ground: Ground): void {
    if (Number.isNaN(ground.topAt(this.place.x, this.place.z))) this.place.copy(footing(ground, this.place));
    camera.position.set(
      this.place.x,
      (ground.topAt(this.place.x, this.place.z) || 0) + EYE_METRES,
      this.place.z,
    );
    camera.quaternion.setFromEuler(this.gaze);
  }
}
