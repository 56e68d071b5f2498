// Between the map and the picture, for one frame. A lens never changes, so a gesture can keep pointing at the
// land as it found it, while the land on view changes under the pointer.

import { MathUtils, type PerspectiveCamera, Plane, Raycaster, Vector2, Vector3 } from "three/webgpu";
import { type Point, rounded } from "../place/geometry";
import { type Guess, guessPlace } from "../place/guess";
import type { Ground } from "./ground";

/** In CSS pixels from the top left of the view. */
export type Pixel = [x: number, y: number];

export interface Shot {
  ground: Ground;
  camera: PerspectiveCamera;
  /** What the camera orbits. A walker has none. */
  target?: Vector3;
  stretch: number;
  size: Pixel;
}

export class Lens {
  readonly extent: number;

  /** `origin` is the place on the map of the land's north-west sample, which only a window moves. */
  constructor(
    private readonly shot: Shot,
    private readonly origin: Point,
  ) {
    this.extent = shot.ground.extent;
  }

  /** The nearest point of the map, rounded as a recipe should have it. */
  snapped([east, south]: Point): Point {
    const { width, length } = this.shot.ground;
    const within = (value: number, from: number, span: number) => {
      const near = rounded(MathUtils.clamp(value, from, from + span), this.extent);
      // Rounding must not carry it over the edge.
      return near > from + span + 1e-6 ? Math.floor(from + span) : near;
    };
    return [within(east, this.origin[0], width), within(south, this.origin[1], length)];
  }

  /** The same without rounding. */
  within([east, south]: Point): Point {
    const [[left, top], { width, length }] = [this.origin, this.shot.ground];
    return [MathUtils.clamp(east, left, left + width), MathUtils.clamp(south, top, top + length)];
  }

  /** Of the land or its water. Off the map it is that of the edge, and in a void the lowest of the land. */
  heightAt(point: Point): number {
    const { ground } = this.shot;
    const { x, z } = this.inSpace(point, 0);
    const inside = (value: number, span: number) => MathUtils.clamp(value, -0.49999 * span, 0.49999 * span);
    const height = ground.topAt(inside(x, ground.width), inside(z, ground.length));
    return Number.isNaN(height) ? ground.land.low : height;
  }

  /** Nothing where it is behind the camera. */
  pixelOf(point: Point, height = this.heightAt(point)): Pixel | undefined {
    const { camera, size } = this.shot;
    const seen = this.inSpace(point, height).applyMatrix4(camera.matrixWorldInverse);
    if (-seen.z < camera.near) return undefined;
    seen.applyMatrix4(camera.projectionMatrix);
    return [((1 + seen.x) * size[0]) / 2, ((1 - seen.y) * size[1]) / 2];
  }

  /** The land under a pixel. */
  pointAt(pixel: Pixel): Point | undefined {
    return this.onMap(this.shot.ground.hit(this.rayThrough(pixel), this.shot.stretch));
  }

  /** Where a level plane at that height lies under a pixel. It may be off the map. */
  pointAtLevel(pixel: Pixel, height: number): Point | undefined {
    const level = new Plane(new Vector3(0, 1, 0), -height * this.shot.stretch);
    return this.onMap(this.rayThrough(pixel).intersectPlane(level, new Vector3()));
  }

  /** The metres of height that one pixel up the picture stands for. It stays finite from straight above. */
  risePerPixel(point: Point, height: number): number {
    const { camera, stretch } = this.shot;
    const sight = this.inSpace(point, height).sub(camera.position);
    const across = this.metresPerPixel(point, height);
    return across / stretch / Math.max(Math.hypot(sight.x, sight.z) / sight.length(), 0.5);
  }

  /** Across the line of sight. */
  metresPerPixel(point: Point, height = this.heightAt(point)): number {
    const { camera, size } = this.shot;
    const away = this.inSpace(point, height).distanceTo(camera.position);
    return (2 * away * Math.tan(MathUtils.degToRad(camera.fov / 2))) / size[1];
  }

  /** What a name that is put within `slack` metres of a point most likely stands for, and where that is. */
  guessAt([east, south]: Point, slack: number): Guess {
    const [left, top] = this.origin;
    const { type, at } = guessPlace(this.shot.ground.land, [east - left, south - top], slack);
    return { type, at: this.snapped([at[0] + left, at[1] + top]) };
  }

  private inSpace([east, south]: Point, height: number): Vector3 {
    const { ground, stretch } = this.shot;
    return new Vector3(
      east - this.origin[0] - ground.width / 2,
      height * stretch,
      south - this.origin[1] - ground.length / 2,
    );
  }

  private onMap(place: Vector3 | null): Point | undefined {
    const { width, length } = this.shot.ground;
    return place ? [place.x + width / 2 + this.origin[0], place.z + length / 2 + this.origin[1]] : undefined;
  }

  private rayThrough([x, y]: Pixel) {
    const { camera, size } = this.shot;
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / size[0] - 1, 1 - (2 * y) / size[1]), camera);
    return caster.ray;
  }
}
