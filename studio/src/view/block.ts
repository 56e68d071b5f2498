// One land in the scene: its top, the finer windows in that, its cut sides and its trees.

import {
  dot,
  exp,
  Fn,
  max,
  mix,
  normalLocal,
  positionLocal,
  positionWorld,
  screenUV,
  smoothstep,
  step,
  texture,
  uniform,
  uv,
  vec2,
  vec3,
} from "three/tsl";
import { DoubleSide, Group, Mesh, MeshBasicNodeMaterial, type Node, Vector2 } from "three/webgpu";
import type { CloseUp, Points } from "../engine/engine";
import { type Air, encoded, type Triple } from "./air";
import { Canopy } from "./canopy";
import { foldedPositions, sideGeometry } from "./geometry";
import { Ground } from "./ground";
import { Joint } from "./joining";
import { Scatters } from "./scatters";
import { type Overlay, type Stage, Top } from "./top";

export class Block implements Stage {
  readonly group = new Group();
  ground?: Ground;
  /** The part of the picture's width in which it is drawn. */
  readonly window = uniform(new Vector2(0, 1));
  readonly detail = uniform(1);
  readonly stretch = uniform(1);
  readonly canopy = new Canopy();

  private readonly top: Top;
  /** One for each level that has been shown. The renderer keeps something for every mesh, so they are used again. */
  private readonly finer: Top[] = [];
  private closeUps: readonly CloseUp[] = [];
  private readonly sides: Mesh;
  private readonly scatters: Scatters;

  constructor(readonly air: Air) {
    this.top = new Top(this);
    this.sides = new Mesh(
      undefined,
      this.material(() => this.sideColour()),
    );
    this.sides.frustumCulled = false;
    this.scatters = new Scatters(air, this.stretch, this.top.planes.sunlit, (colour) =>
      this.material(colour),
    );
    this.group.add(this.top.mesh, this.sides, this.scatters.group).visible = false;
  }

  /** Call `light` before the next drawing. */
  setGround(ground: Ground | undefined): void {
    this.setCloseUps([], 0);
    this.ground = ground;
    this.group.visible = ground !== undefined;
    this.scatters.setGround(ground);
    if (!ground) return;
    const folded = foldedPositions(ground);
    this.top.setGround(ground, folded);
    this.sides.geometry.dispose();
    this.sides.geometry = sideGeometry(ground, folded);
    this.sides.visible = !ground.island;
  }

  /** Each lies inside the last, and gets a mesh of `meshSide` vertices. Returns whether anything has changed. */
  setCloseUps(closeUps: readonly CloseUp[], meshSide: number): boolean {
    const whole = this.ground;
    let kept = 0;
    while (kept < closeUps.length && closeUps[kept] === this.closeUps[kept]) kept++;
    if (!whole || kept === Math.max(closeUps.length, this.closeUps.length)) return false;
    const grounds = whole.closeUps.slice(0, kept);
    (this.finer[kept - 1] ?? this.top).setHole(undefined);
    for (const { land, origin } of closeUps.slice(kept)) {
      const n = grounds.length;
      const ground = new Ground(land, meshSide, [whole.west + origin[0], whole.north + origin[1]]);
      const within = {
        top: this.finer[n - 1] ?? this.top,
        joint: new Joint(ground, grounds.at(-1) ?? whole, whole),
      };
      within.joint.bendTop();
      within.top.setHole(within.joint);
      this.finer[n] ??= new Top(this);
      const top = this.finer[n];
      top.setGround(ground, foldedPositions(ground), within);
      top.setHole(undefined);
      top.light(this.stretch.value);
      this.group.add(top.mesh);
      grounds.push(ground);
    }
    for (const top of this.finer.slice(grounds.length)) this.group.remove(top.mesh);
    this.closeUps = closeUps;
    whole.closeUps = grounds;
    this.scatters.setGround(whole);
    return true;
  }

  /** Returns whether they are new. */
  setPoints(points: Points | null): boolean {
    this.canopy.whole.value = points?.whole ?? 0;
    return this.scatters.setPoints(points);
  }

  /** Call it before each drawing. Trees would hide the colours of a layer. */
  prepare(scattered: boolean): void {
    this.canopy.shown.value = Number(scattered && this.ground?.land.canopy !== undefined);
    this.scatters.prepare(scattered && this.top.overlaid.value === 0);
  }

  light(stretch: number): void {
    this.stretch.value = this.group.scale.y = stretch;
    if (this.ground)
      for (const top of [this.top, ...this.finer.slice(0, this.closeUps.length)]) top.light(stretch);
  }

  setOverlay(overlay: Overlay | null): void {
    this.top.setOverlay(overlay);
  }

  material(colour: () => Triple, shown?: Node<"bool">): MeshBasicNodeMaterial {
    const material = new MeshBasicNodeMaterial({ side: DoubleSide });
    material.colorNode = Fn(() => encoded(colour()))();
    const inWindow = screenUV.x.greaterThanEqual(this.window.x).and(screenUV.x.lessThan(this.window.y));
    material.maskNode = shown ? inWindow.and(shown) : inWindow;
    return material;
  }

  private sideColour(): Triple {
    const { air } = this;
    const under = uv().x.sub(positionLocal.y).div(air.extent);
    // Beds follow the surface near the top, and lie level further down.
    const level = positionLocal.y.sub(uv().x.mul(exp(under.mul(-9)).mul(0.6))).mul(this.stretch);
    const place = vec2(positionWorld.x.add(positionWorld.z).mul(0.3), level.mul(2.6)).div(air.extent);
    const bed = texture(air.tiles.rock, place).b.sub(0.5).mul(4).add(0.5).saturate();
    const stone = mix(vec3(0.045, 0.03, 0.022), vec3(0.15, 0.1, 0.062), bed);
    const earth = mix(vec3(0.028, 0.02, 0.014), stone, smoothstep(0, 0.008, under));
    const albedo = mix(vec3(0.015, 0.08, 0.13), earth, step(-1e-5, under));
    const light = air.sunColour
      .mul(max(dot(normalLocal, air.toSun), 0).mul(0.45).add(0.08))
      .add(air.skyLight.mul(0.7));
    return air.through(albedo.mul(light), positionWorld);
  }
}
