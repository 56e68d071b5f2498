// A camera at eye height: keys walk, and a drag looks around.

import { Euler, MathUtils, type PerspectiveCamera, Vector3 } from "three/webgpu";
import type { Ground } from "./ground";

const EYE_METRES = 1.7;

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

/** Low, level, dry ground near a place. */
function footing(ground: Ground, near: Vector3): Vector3 {
  const relief = ground.land.high - ground.land.low || 1;
  let best = { cost: Number.POSITIVE_INFINITY, x: 0, z: 0 };
  for (let n = 0; n < 64 * 64; n++) {
    const x = ((n % 64) / 63 - 0.5) * 0.96 * ground.width;
    const z = (Math.floor(n / 64) / 63 - 0.5) * 0.96 * ground.length;
    const { slope, height, depth, across, down } = ground.probe(x, z);
    const { cover, columns = 1, rows = 1 } = ground.rivers ?? {};
    const wet =
      depth > 0 || (cover?.[Math.floor(down * rows) * columns + Math.floor(across * columns)] ?? 0) > 0;
    const away = Math.hypot(x - near.x, z - near.z) / ground.extent;
    const cost = slope / 40 + (height - ground.land.low) / relief + 2.5 * away + (wet ? 5 : 0);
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

  constructor(ground: Ground, near: Vector3) {
    this.place = footing(ground, near);
    this.gaze = new Euler(0.1, outlook(ground, this.place), 0, "YXZ");
  }

  get moving(): boolean {
    return this.held.size > 0;
  }

  /** Returns whether it is one of the walker's keys. */
  key(event: KeyboardEvent, ground: Ground): boolean {
    this.hurrying = event.shiftKey;
    if (!(event.code in KEYS)) return false;
    if (event.type === "keyup") {
      this.held.delete(event.code);
    } else if (!this.held.has(event.code)) {
      this.held.add(event.code);
      this.walk(ground, 0.04); // a tap between two frames is still a step
    }
    return true;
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
    const metres = seconds * Math.max(5, ground.extent / 500) * (this.hurrying ? 6 : 1);
    for (const code of this.held) {
      const [right = 0, ahead = 0, turn = 0] = KEYS[code] ?? [];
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
