// The 3D view. It draws only after something has changed.

import {
  LinearSRGBColorSpace,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGPURenderer,
} from "three/webgpu";
import type { CloseUp, Points } from "../engine/engine";
import { Air } from "./air";
import { Backdrop } from "./backdrop";
import { Block } from "./block";
import type { Ground, Probe } from "./ground";
import type { Shot } from "./lens";
import { inSoftware } from "./machine";
import { Orbit } from "./orbit";
import { makeTiles } from "./tiles";
import type { Overlay } from "./top";
import { Walker } from "./walker";

export interface Look {
  sunBearing: number;
  sunElevation: number;
  haze: number;
  detail: boolean;
  scattered: boolean;
  stretch: number;
}

export class Viewer {
  /** Hears of each frame, so that what lies over the view can keep in step with it. */
  onDrawn?: (shot: Shot) => void;
  private readonly air = new Air(makeTiles());
  private readonly backdrop = new Backdrop(this.air);
  private readonly after = new Block(this.air);
  private readonly before = new Block(this.air);
  private readonly scene = new Scene().add(this.backdrop.mesh, this.after.group, this.before.group);
  private readonly eye = new PerspectiveCamera(62);
  private readonly orbit: Orbit;
  private walker?: Walker;
  private stretch = 1;
  private split = 0.5;
  private scattered = true;
  /** Blocks whose shadows are out of date. */
  private readonly unlit = new Set<Block>();
  /** Where the first pointer down last was. Not every browser gives a finger's `movementX`. */
  private drag?: { pointerId: number; clientX: number; clientY: number };
  private dragged = false;
  private scheduled = false;
  private lastDrawn = 0;
  private frames = 0;

  static async create(canvas: HTMLCanvasElement): Promise<Viewer> {
    const renderer = new WebGPURenderer({ canvas, antialias: true });
    renderer.outputColorSpace = LinearSRGBColorSpace; // the materials encode, which saves a pass
    await renderer.init();
    return new Viewer(canvas, renderer);
  }

  private constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly renderer: WebGPURenderer,
  ) {
    this.orbit = new Orbit(canvas, () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(canvas);
    canvas.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
      canvas.setPointerCapture(pointerId);
      this.drag ??= { pointerId, clientX, clientY };
    });
    canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
      if (pointerId === this.drag?.pointerId) this.drag = undefined;
      if (this.dragged) this.redraw();
      this.dragged = false;
    });
    canvas.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (pointerId !== this.drag?.pointerId) return;
      const { clientHeight } = canvas;
      this.walker?.look(
        (clientX - this.drag.clientX) / clientHeight,
        (clientY - this.drag.clientY) / clientHeight,
      );
      this.drag = { pointerId, clientX, clientY };
      this.dragged = true;
      if (this.walker) this.redraw();
    });
  }

  get backend(): string {
    return "isWebGPUBackend" in this.renderer.backend ? "WebGPU" : "WebGL2";
  }

  set onLost(listener: () => void) {
    this.renderer.onDeviceLost = listener;
  }

  /** `finestCell` is that of its close-ups, if it can have any. */
  setLand(ground: Ground, finestCell?: number): void {
    this.orbit.setGround(ground, finestCell);
    if (this.after.ground) this.walker?.changeGround(this.after.ground, ground);
    this.after.setGround(ground);
    this.unlit.add(this.after);
    this.redraw();
  }

  setBefore(ground: Ground | undefined): void {
    if (ground === this.before.ground) return;
    this.before.setGround(ground);
    this.unlit.add(this.before);
    this.redraw();
  }

  setCloseUps(closeUps: readonly CloseUp[], meshSide: number): void {
    if (this.after.setCloseUps(closeUps, meshSide)) this.redraw();
  }

  setPoints(side: "before" | "after", points: Points | null): void {
    if (this[side].setPoints(points)) this.redraw();
  }

  /** The share of the width, from the left, that shows the land before. */
  setSplit(split: number): void {
    this.split = split;
    this.redraw();
  }

  setOverlay(overlay: Overlay | null): void {
    this.after.setOverlay(overlay);
    this.redraw();
  }

  setLook(look: Look): void {
    const sun = this.air.toSun.value.clone();
    this.air.placeSun(look.sunBearing, look.sunElevation);
    if (look.stretch !== this.stretch || !sun.equals(this.air.toSun.value))
      this.unlit.add(this.after).add(this.before);
    this.orbit.setStretch(look.stretch);
    this.stretch = look.stretch;
    this.scattered = look.scattered;
    this.air.haze.value = look.haze;
    this.after.detail.value = this.before.detail.value = Number(look.detail);
    this.redraw();
  }

  setWalking(walking: boolean): void {
    const { ground } = this.after;
    this.walker =
      walking && ground ? new Walker(ground, this.orbit.target, this.orbit.camera.position) : undefined;
    this.orbit.controls.enabled = !this.walker;
    if (this.walker) this.canvas.focus();
    this.redraw();
  }

  /**
   * Call it before the canvas hears of a press. `taken` keeps that pointer from the camera. With `toolInHand`,
   * the middle button and two fingers orbit, as the left button and one finger cannot.
   */
  sharePointer(taken: boolean, toolInHand: boolean): void {
    this.orbit.sharePointer(taken, toolInHand);
  }

  /** Looks at the whole land from a compass bearing. */
  frame(bearing: number): void {
    this.orbit.frame(bearing, this.canvas.clientWidth / this.canvas.clientHeight || 1.5);
    this.redraw();
  }

  /** The land under a point of the window. */
  probe(clientX: number, clientY: number): (Probe & { before: boolean }) | null {
    const box = this.canvas.getBoundingClientRect();
    const share = (clientX - box.left) / box.width;
    const before = this.before.ground !== undefined && share < this.split;
    const { ground } = before ? this.before : this.after;
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2(2 * share - 1, 1 - (2 * (clientY - box.top)) / box.height),
      this.walker ? this.eye : this.orbit.camera,
    );
    const point = ground?.hit(caster.ray, this.stretch);
    return ground && point ? { ...ground.probe(point.x, point.z), before } : null;
  }

  /** Takes a key that is pressed or released, and returns whether it is one of the view's. */
  key(event: KeyboardEvent): boolean {
    const { ground } = this.after;
    if (!ground || (event.type === "keydown" && this.canvas.clientWidth === 0)) return false;
    if (!(this.walker ? this.walker.key(event, ground) : event.type === "keydown" && this.orbit.key(event)))
      return false;
    this.redraw();
    return true;
  }

  /** Walks as a thumbstick is pushed, to the right and ahead, from -1 to 1. */
  push(right: number, ahead: number): void {
    if (this.after.ground) this.walker?.push(right, ahead, this.after.ground);
    this.redraw();
  }

  /** Forgets the keys that are held. */
  halt(): void {
    this.walker?.halt();
  }

  /** The view as a PNG. A canvas keeps its pixels only until it is shown, so this draws them again. */
  picture(): Promise<Blob | null> {
    this.draw(true);
    return new Promise((resolve) => this.canvas.toBlob(resolve));
  }

  private redraw(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    this.lastDrawn = performance.now();
    this.canvas.ariaBusy = "true";
    requestAnimationFrame(() => this.draw());
  }

  private placeCamera(ground: Ground): PerspectiveCamera {
    const camera = this.walker ? this.eye : this.orbit.camera;
    if (this.walker) {
      this.walker.walk(ground, Math.min((performance.now() - this.lastDrawn) / 1000, 0.25));
      this.walker.carry(camera, ground);
      camera.near = 0.4;
    } else this.orbit.settle(ground);
    const away = camera.position.distanceTo(new Vector3(0, ground.highest * this.stretch, 0));
    camera.far = away + 2 * ground.extent + (ground.highest - ground.base) * this.stretch;
    camera.aspect = this.canvas.clientWidth / this.canvas.clientHeight;
    camera.updateProjectionMatrix();
    return camera;
  }

  private draw(sharp = false): void {
    this.scheduled = false;
    this.canvas.ariaBusy = "false";
    const { ground } = this.after;
    const { clientWidth, clientHeight } = this.canvas;
    if (!ground || clientWidth * clientHeight === 0) return;
    const moving = !sharp && (this.dragged || this.walker?.moving);
    const ratio = inSoftware ? (moving ? 0.4 : 1) : Math.min(devicePixelRatio, 2);
    if (
      !this.renderer.getSize(new Vector2()).equals(new Vector2(clientWidth, clientHeight)) ||
      this.renderer.getPixelRatio() !== ratio
    )
      this.renderer.setDrawingBufferSize(clientWidth, clientHeight, ratio);
    for (const block of this.unlit) block.light(this.stretch);
    this.unlit.clear();
    for (const block of [this.before, this.after]) block.prepare(this.scattered);
    const split = this.before.ground ? this.split : 0;
    this.before.window.value.set(0, split);
    this.after.window.value.set(split, 2);
    this.air.extent.value = ground.extent;
    const camera = this.placeCamera(ground);
    const { x, y, z } = camera.position;
    this.air.clear.value = Math.max(
      Math.hypot(x, y - ground.highest * this.stretch, z) / ground.extent - 0.3,
      0,
    );
    this.backdrop.fit(ground, this.stretch);
    this.backdrop.mesh.position.copy(camera.position);
    this.backdrop.mesh.scale.setScalar(0.98 * camera.far);
    this.renderer.render(this.scene, camera);
    this.canvas.dataset.frames = String(++this.frames);
    this.onDrawn?.({
      ground,
      camera: camera.clone(),
      target: this.walker ? undefined : this.orbit.target.clone(),
      stretch: this.stretch,
      size: [clientWidth, clientHeight],
    });
    if (this.walker?.moving) this.redraw();
  }
}
