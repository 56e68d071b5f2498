// The camera that circles the land, and zooms down to it.

import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { MathUtils, MOUSE, PerspectiveCamera, Ray, TOUCH, Vector3 } from "three/webgpu";
import { fillPicture } from "./framing";
import type { Ground } from "./ground";

const ORBIT_KEYS: Record<string, (orbit: OrbitControls) => void> = {
  ArrowLeft: (orbit) => orbit.rotateLeft(0.1),
  ArrowRight: (orbit) => orbit.rotateLeft(-0.1),
  ArrowUp: (orbit) => orbit.rotateUp(0.06),
  ArrowDown: (orbit) => orbit.rotateUp(-0.06),
  "+": (orbit) => orbit.dollyIn(0.88),
  "=": (orbit) => orbit.dollyIn(0.88),
  "-": (orbit) => orbit.dollyOut(0.88),
};

/** In cells of the finest close-up: how near the camera may come to what it looks at, and to the ground. */
const NEAREST_CELLS = 6;
const LOWEST_CELLS = 2;

/** There is a thousand times as far to go to a close-up, so the wheel goes this much faster. */
const CLOSE_ZOOM = 2.5;

export class Orbit {
  readonly camera = new PerspectiveCamera(38);
  readonly controls: OrbitControls;
  private ground?: Ground;
  private finestCell?: number;
  private stretch = 1;

  constructor(canvas: HTMLCanvasElement, onChange: () => void) {
    this.controls = Object.assign(new OrbitControls(this.camera, canvas), {
      maxPolarAngle: 1.53,
      screenSpacePanning: false,
      zoomToCursor: true,
    });
    this.controls.addEventListener("change", onChange);
    this.controls.addEventListener("start", () => this.aimAtGround());
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  /** `finestCell` is that of the land's close-ups, if it has any. */
  setGround(ground: Ground, finestCell: number | undefined): void {
    Object.assign(this, { ground, finestCell });
    this.controls.minDistance = finestCell ? NEAREST_CELLS * finestCell : ground.extent / 300;
    this.controls.zoomSpeed = finestCell ? CLOSE_ZOOM : 1;
  }

  setStretch(stretch: number): void {
    const lift = (this.target.y * (stretch - this.stretch)) / this.stretch;
    this.target.y += lift;
    this.camera.position.y += lift;
    this.stretch = stretch;
  }

  /** See `Viewer.sharePointer`. */
  sharePointer(taken: boolean, toolInHand: boolean): void {
    const { mouseButtons, touches } = this.controls;
    mouseButtons.LEFT = taken ? null : MOUSE.ROTATE;
    mouseButtons.MIDDLE = toolInHand ? MOUSE.ROTATE : MOUSE.DOLLY;
    touches.ONE = taken ? null : TOUCH.ROTATE;
    touches.TWO = toolInHand ? TOUCH.DOLLY_ROTATE : TOUCH.DOLLY_PAN;
  }

  /** Looks at the whole land from a compass bearing. */
  frame(bearing: number, aspect: number): void {
    if (!this.ground) return;
    this.camera.aspect = aspect;
    this.target.copy(fillPicture(this.camera, this.ground, this.stretch, bearing));
    this.controls.maxDistance = 4 * this.camera.position.distanceTo(this.target);
    this.controls.update();
  }

  /** Returns whether it is one of the orbit's keys. */
  key({ key }: KeyboardEvent): boolean {
    const turn = ORBIT_KEYS[key];
    if (turn) this.aimAtGround();
    turn?.(this.controls);
    return turn !== undefined;
  }

  /** Keeps the camera above the ground, and sets how near it sees. */
  settle(ground: Ground): void {
    const { camera, finestCell } = this;
    const under = ground.topAt(camera.position.x, camera.position.z) * this.stretch;
    const lowest = under + (finestCell ? LOWEST_CELLS * finestCell : ground.extent / 400);
    if (camera.position.y < lowest) camera.position.y = lowest;
    camera.lookAt(this.target);
    const clearance = Math.min(
      camera.position.y - under || Number.POSITIVE_INFINITY,
      camera.position.distanceTo(this.target),
    );
    camera.near = finestCell
      ? MathUtils.clamp(clearance / 8, 0.4, ground.extent / 1000)
      : ground.extent / 1000;
  }

  /** A zoom ends at the target, so that must lie on the ground. The picture stays as it is. */
  private aimAtGround(): void {
    if (!this.finestCell) return;
    const { position } = this.camera;
    const seen = this.ground?.hit(
      new Ray(position, new Vector3().subVectors(this.target, position).normalize()),
      this.stretch,
    );
    if (seen && seen.distanceTo(position) > this.controls.minDistance) this.target.copy(seen);
  }
}
