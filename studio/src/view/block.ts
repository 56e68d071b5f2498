// One land in the scene: its top, with any water, and its cut sides.

import {
  abs,
  dot,
  exp,
  float,
  max,
  mix,
  normalize,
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
import {
  type DataTexture,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicNodeMaterial,
  type Texture,
  Vector2,
} from "three/webgpu";
import type { Photo, Plane } from "../engine/engine";
import { type Air, type Scalar, shoulder, type Triple } from "./air";
import { finish } from "./finish";
import { foldedPositions, sideGeometry, topGeometry } from "./geometry";
import type { Ground } from "./ground";
import { planeTexture, shapeTexture, tileTexture, weaveTexture, wetness } from "./planes";
import { sunlight } from "./shadows";

/** Colours that take the place of the land's own. */
export interface Overlay extends Plane {
  rgba: Uint8Array;
  /** Whether they already show the relief. */
  shaded: boolean;
}

const ONE: Plane = { columns: 1, rows: 1 };

/** Two textures hold these, and then the wetness. */
const WOVEN = ["rock", "scree", "sand", "mud", "grass", "snow"];

function replace(node: { value: Texture }, next: DataTexture): void {
  node.value.dispose();
  node.value = next;
}

export class Block {
  readonly group = new Group();
  ground?: Ground;
  /** The part of the picture's width in which it is drawn. */
  readonly window = uniform(new Vector2(0, 1));
  readonly detail = uniform(1);

  private readonly stretch = uniform(1);
  private readonly cell = uniform(1);
  private readonly island = uniform(0);
  private readonly overlaid = uniform(0);
  private readonly overlayShading = uniform(0);
  private readonly shape = texture(planeTexture(new Uint16Array(4), ONE));
  private readonly colour = texture(planeTexture(new Uint8Array(4), ONE, "srgb"));
  private readonly overlay = texture(planeTexture(new Uint8Array(4), ONE, "srgb"));
  private readonly sunlit = texture(planeTexture(new Uint8Array(1), ONE));
  private readonly hard = texture(weaveTexture([], ONE));
  private readonly soft = texture(weaveTexture([], ONE));
  private photos: [Photo, Texture][] = [];
  private readonly top: Mesh<Mesh["geometry"], MeshBasicNodeMaterial>;
  private readonly sides: Mesh;

  constructor(private readonly air: Air) {
    this.top = new Mesh(undefined, this.material(this.topColour()));
    this.sides = new Mesh(undefined, this.material(this.sideColour()));
    this.top.frustumCulled = this.sides.frustumCulled = false;
    this.group.add(this.top, this.sides).visible = false;
  }

  /** Call `light` before the next drawing. */
  setGround(ground: Ground | undefined): void {
    this.ground = ground;
    this.group.visible = ground !== undefined;
    if (!ground) return;
    const { land } = ground;
    const folded = foldedPositions(ground);
    this.top.geometry.dispose();
    this.sides.geometry.dispose();
    this.top.geometry = topGeometry(ground, folded);
    this.sides.geometry = sideGeometry(ground, folded);
    this.sides.visible = !ground.island;
    this.island.value = Number(ground.island);
    this.cell.value = Math.max(land.cellX, land.cellY);
    const woven = [...WOVEN.map((name) => land.materials.get(name)), wetness(land)];
    replace(this.shape, shapeTexture(land, folded));
    replace(this.hard, weaveTexture(woven.slice(0, 4), land));
    replace(this.soft, weaveTexture(woven.slice(4), land));
    replace(
      this.colour,
      planeTexture(land.colour ?? new Uint8Array(4).fill(255), land.colour ? land : ONE, "srgb"),
    );
    if (this.photos.length + land.photos.length > 0) this.setPhotos(land.photos);
  }

  light(stretch: number): void {
    if (!this.ground) return;
    this.stretch.value = this.group.scale.y = stretch;
    replace(
      this.sunlit,
      planeTexture(sunlight(this.ground, this.air.toSun.value, stretch), this.ground.land),
    );
  }

  setOverlay(overlay: Overlay | null): void {
    this.overlaid.value = Number(overlay !== null);
    if (!overlay) return;
    this.overlayShading.value = overlay.shaded ? 0.3 : 0.62;
    replace(this.overlay, planeTexture(overlay.rgba, overlay, "srgb"));
  }

  private setPhotos(photos: Photo[]): void {
    this.top.material.dispose();
    for (const [, tile] of this.photos) tile.dispose();
    this.photos = photos.map((photo) => [photo, tileTexture(photo.rgba, photo.side, "srgb")]);
    this.top.material = this.material(this.topColour());
  }

  private material(colour: Triple): MeshBasicNodeMaterial {
    const material = new MeshBasicNodeMaterial({ side: DoubleSide });
    material.colorNode = colour;
    material.maskNode = screenUV.x.greaterThanEqual(this.window.x).and(screenUV.x.lessThan(this.window.y));
    return material;
  }

  private weight = (material: string): Scalar => {
    const { hard, soft } = this;
    return [hard.r, hard.g, hard.b, hard.a, soft.r, soft.g][WOVEN.indexOf(material)] ?? float(0);
  };

  private topColour(): Triple {
    const { air, shape, colour } = this;
    const smooth = normalize(shape.xyz.mul(vec3(this.stretch, 1, this.stretch)));
    const fine = finish(
      air,
      { position: positionWorld, normal: smooth, cell: this.cell, weight: this.weight },
      this.photos,
    );
    const slope = fine.slope.mul(this.detail).mul(1.1);
    const normal = normalize(smooth.sub(slope).add(smooth.mul(dot(smooth, slope))));
    const albedo = colour.rgb.mul(mix(vec3(1), fine.tint, this.detail));

    const sunlit = this.sunlit.r;
    const direct = max(dot(normal, air.toSun), 0).mul(sunlit);
    const open = colour.a.mul(0.75).add(0.25);
    const sky = air.skyLight.mul(normal.y.mul(0.42).add(0.58)).mul(open);
    // Sunlit ground nearby throws warm light onto steep faces, most of all those turned from the sun.
    const turned = dot(normal.xz, air.toSun.xz).mul(-0.3).add(float(1).sub(normal.y).mul(0.5));
    const bounce = air.sunColour
      .mul(vec3(0.15, 0.125, 0.095))
      .mul(max(turned, 0))
      .mul(air.toSun.y.add(0.4));
    const dry = shoulder(albedo.mul(air.sunColour.mul(direct).add(sky).add(bounce)));

    const toRim = abs(uv().sub(0.5));
    const rim = smoothstep(0.44, 0.498, max(toRim.x, toRim.y)).mul(this.island);
    const deep = max(float(1).sub(exp(shape.w.div(air.extent).mul(-1500))), rim);
    const wet = smoothstep(0.46, 0.54, this.soft.b);
    const natural = mix(dry, air.water(positionWorld, dry, deep, max(sunlit, rim)), wet);

    const relief = max(dot(smooth, air.toSun), 0).mul(sunlit.mul(0.6).add(0.4)).mul(1.1).add(open.mul(0.4));
    const data = this.overlay.rgb.mul(mix(float(1), relief, this.overlayShading));
    return mix(air.through(natural, positionWorld), data, this.overlaid);
  }

  private sideColour(): Triple {
    const { air } = this;
    const under = uv().x.sub(positionLocal.y).div(air.extent);
    const place = vec2(positionWorld.x.add(positionWorld.z).mul(0.35), positionWorld.y.mul(2.2)).div(
      air.extent,
    );
    const strata = texture(air.tiles.rock, place).b.mul(0.9).add(0.55);
    const earth = mix(vec3(0.05, 0.04, 0.03), vec3(0.115, 0.092, 0.074), smoothstep(0, 0.006, under)).mul(
      strata,
    );
    const albedo = mix(vec3(0.015, 0.08, 0.13), earth, step(-1e-5, under));
    const light = air.sunColour
      .mul(max(dot(normalLocal, air.toSun), 0).mul(0.45).add(0.08))
      .add(air.skyLight.mul(0.7));
    return air.through(albedo.mul(light), positionWorld);
  }
}
