// The top of a land or of a finer window of it, with any water.

import {
  abs,
  cameraPosition,
  dot,
  exp,
  float,
  If,
  max,
  mix,
  normalize,
  positionWorld,
  smoothstep,
  texture,
  uniform,
  uv,
  vec3,
} from "three/tsl";
import { Mesh, type MeshBasicNodeMaterial, type Node, type Texture, Vector4 } from "three/webgpu";
import type { Photo, Plane } from "../engine/engine";
import { type Air, either, type Scalar, shoulder, type Triple } from "./air";
import type { Canopy } from "./canopy";
import { finish } from "./finish";
import { topGeometry, withSkirt } from "./geometry";
import type { Ground } from "./ground";
import type { Joint, Texels } from "./joining";
import { ONE, ownWeight, planeTexture, replace, shapeTexels, tileTexture, wetness, woven } from "./planes";
import { type Sunlight, sunlight } from "./shadows";

/** Colours that take the place of the land's own. */
export interface Overlay extends Plane {
  rgba: Uint8Array;
  /** Whether they already show the relief. */
  shaded: boolean;
}

/** What the textures say of one point. */
interface Spot {
  position: Triple;
  normal: Triple;
  albedo: Triple;
  /** The share of the sky's light that reaches it, and of the sun's. */
  open: Scalar;
  sunlit: Scalar;
  depth: Scalar;
}

/** Two textures hold these, then the wetness, and then the weight of all other materials. */
const WOVEN = ["rock", "scree", "sand", "mud", "grass", "snow"];

const ownPhotos = (photos: Photo[]) =>
  photos.map(({ material }) => material).filter((name) => !WOVEN.includes(name));

/** The channel of `colour` that has the open share of the sky. */
const SKY = 3;

const NO_HOLE = [1, 1, 0, 0];

/** What the tops of one land share. */
export interface Stage {
  air: Air;
  canopy: Canopy;
  stretch: Scalar;
  detail: Scalar;
  material(colour: () => Triple, shown?: Node<"bool">): MeshBasicNodeMaterial;
}

const bytes = (channels: number, kind?: "srgb") => texture(planeTexture(new Uint8Array(channels), ONE, kind));

type PlaneName = keyof Top["planes"];

export class Top {
  readonly mesh: Mesh<Mesh["geometry"], MeshBasicNodeMaterial>;
  readonly overlaid = uniform(0);
  readonly planes = {
    shape: texture(planeTexture(new Uint16Array(4), ONE)),
    colour: bytes(4, "srgb"),
    canopy: bytes(4, "srgb"),
    sunlit: bytes(1),
    rivers: bytes(2),
    hard: bytes(4),
    soft: bytes(4),
    /** Where each of the user's own photos shows. */
    covers: bytes(4),
  };
  ground?: Ground;

  private readonly texels = new Map<PlaneName, Texels>();
  /** For a window: the top around it, and how the two meet. */
  private within?: { top: Top; joint: Joint };
  private sunlight?: Sunlight;
  private readonly hole = uniform(new Vector4(...NO_HOLE));
  private readonly cell = uniform(1);
  private readonly island = uniform(0);
  private readonly watery = uniform(0);
  private readonly overlayShading = uniform(0);
  private readonly overlay = bytes(4, "srgb");
  private photos: [Photo, Texture][] = [];

  constructor(private readonly stage: Stage) {
    this.mesh = new Mesh(undefined, this.material());
    this.mesh.frustumCulled = false;
  }

  /** Call `light` before the next drawing. */
  setGround(ground: Ground, folded: Float32Array, within?: Top["within"]): void {
    Object.assign(this, { ground, within });
    const { land, rivers } = ground;
    const top = topGeometry(ground, folded);
    this.mesh.geometry.dispose();
    this.mesh.geometry = within ? withSkirt(top, ground, within.joint) : top;
    this.island.value = Number(ground.island);
    this.cell.value = Math.max(land.cellX, land.cellY);
    this.watery.value = within?.top.watery.value || Number(Boolean(rivers ?? land.water));
    const weights = [...WOVEN.map((name) => land.materials.get(name)), wetness(land), ownWeight(land)];
    this.setPlane("shape", shapeTexels(land, folded));
    this.setPlane("hard", woven(weights.slice(0, 4), land));
    this.setPlane("soft", woven(weights.slice(4), land));
    this.setPlane("colour", land.colour ?? new Uint8Array(4).fill(255), land.colour ? land : ONE);
    this.setPlane("canopy", land.canopy ?? new Uint8Array(4), land.canopy ? land : ONE);
    // The lines that stand for rivers fade out as the first window takes over, which has the rivers themselves.
    if (within?.joint.around.rivers) this.setPlane("rivers", new Uint8Array(2 * land.columns * land.rows));
    else this.setPlane("rivers", rivers?.texels ?? new Uint8Array(2), rivers ?? ONE);

    const photos = within ? within.top.photos.map(([photo]) => photo) : land.photos;
    const covers = ownPhotos(photos).map((name) => land.materials.get(name));
    if (covers.length > 0) this.setPlane("covers", woven(covers, land));
    if (photos.length !== this.photos.length || photos.some((photo, n) => photo !== this.photos[n]?.[0]))
      this.setPhotos(photos);
  }

  /** Leaves out the part that a finer window draws. */
  setHole(joint: Joint | undefined): void {
    this.hole.value.fromArray(joint?.hole ?? NO_HOLE);
  }

  /** A window must be lit after the top around it. */
  light(stretch: number): void {
    if (!this.ground) return;
    this.sunlight = sunlight(this.ground, this.stage.air.toSun.value, stretch, this.within?.top.sunlight);
    this.setPlane("sunlit", this.sunlight.light);
  }

  setOverlay(overlay: Overlay | null): void {
    this.overlaid.value = Number(overlay !== null);
    if (!overlay) return;
    this.overlayShading.value = overlay.shaded ? 0.3 : 0.62;
    replace(this.overlay, planeTexture(overlay.rgba, overlay, "srgb"));
  }

  private setPlane(
    name: PlaneName,
    given: Texels["data"],
    { columns, rows }: Plane = this.ground?.land ?? ONE,
  ): void {
    const around = columns > 1 ? this.within?.top.texels.get(name) : undefined;
    const texels = { data: around ? given.slice() : given, columns, rows };
    if (around) this.within?.joint.blend(texels, around, name === "colour" ? SKY : undefined);
    this.texels.set(name, texels);
    replace(
      this.planes[name],
      planeTexture(texels.data, texels, name === "colour" || name === "canopy" ? "srgb" : undefined),
    );
  }

  private setPhotos(photos: Photo[]): void {
    this.mesh.material.dispose();
    for (const [, tile] of this.photos) tile.dispose();
    this.photos = photos.map((photo) => [photo, tileTexture(photo.rgba, photo.side, "srgb")]);
    this.mesh.material = this.material();
  }

  private material(): MeshBasicNodeMaterial {
    const [{ x, z }, hole] = [positionWorld, this.hole];
    const outside = x
      .lessThan(hole.x)
      .or(z.lessThan(hole.y))
      .or(x.greaterThan(hole.z))
      .or(z.greaterThan(hole.w));
    return this.stage.material(() => this.topColour(), outside);
  }

  private topColour(): Triple {
    const shape = this.planes.shape.toVar();
    const colour = this.planes.colour.toVar();
    // Where heights are stretched, gentle slopes are shaded as steeper still, or plains would be blank.
    const steeper = this.stage.stretch.add(
      this.stage.stretch.sub(1).mul(1.5).div(shape.xz.length().mul(25).add(1)),
    );
    const spot = {
      position: positionWorld.toVar(),
      normal: normalize(shape.xyz.mul(vec3(steeper, 1, steeper))).toVar(),
      albedo: colour.rgb,
      open: colour.a.mul(0.75).add(0.25).toVar(),
      sunlit: this.planes.sunlit.r.toVar(),
      depth: shape.w,
    };
    return either(
      this.overlaid.greaterThan(0),
      () => this.dataColour(spot),
      () => this.naturalColour(spot),
    );
  }

  private dataColour({ normal, sunlit, open }: Spot): Triple {
    const relief = max(dot(normal, this.stage.air.toSun), 0)
      .mul(sunlit.mul(0.6).add(0.4))
      .mul(0.95)
      .add(open.mul(0.35));
    return this.overlay.rgb.mul(mix(float(1), relief, this.overlayShading));
  }

  private naturalColour(spot: Spot): Triple {
    const { air } = this.stage;
    const { position, sunlit } = spot;
    const soft = this.planes.soft.toVar();
    const normal = spot.normal.add(0).toVar();
    const albedo = spot.albedo.toVar();
    If(this.stage.detail.greaterThan(0), () => {
      const hard = this.planes.hard.toVar();
      const [{ covers }, { cell }] = [this.planes, this];
      const names = [...WOVEN, ...ownPhotos(this.photos.map(([photo]) => photo))];
      const weights = [
        hard.r,
        hard.g,
        hard.b,
        hard.a,
        soft.r,
        soft.g,
        covers.r,
        covers.g,
        covers.b,
        covers.a,
      ];
      const weight = (material: string) => weights[names.indexOf(material)] ?? float(0);
      const { slope, tint } = finish(air, { ...spot, cell, weight, own: soft.a }, this.photos);
      normal.assign(normalize(spot.normal.sub(slope).add(spot.normal.mul(dot(spot.normal, slope)))));
      albedo.mulAssign(tint);
    });
    this.stage.canopy.layOver(air, this.planes.canopy, position, albedo, normal);
    const seen = shoulder(albedo.mul(air.lightOn(normal, sunlit, spot.open))).toVar();
    If(this.watery.greaterThan(0), () => {
      const toRim = abs(uv().sub(0.5));
      const rim = smoothstep(0.44, 0.498, max(toRim.x, toRim.y)).mul(this.island);
      const still = smoothstep(0.46, 0.54, soft.b);
      const deep = max(float(1).sub(exp(spot.depth.div(air.extent).mul(-1500))), rim);
      const water = air.water(position, seen, mix(float(0.55), deep, still), max(sunlit, rim));
      // From afar a stream is a faint line. Nearby, only the middle of a large river is water.
      const near = float(1).sub(smoothstep(0.01, 0.12, position.distance(cameraPosition).div(air.extent)));
      const river = mix(this.planes.rivers.r, smoothstep(0.62, 0.66, this.planes.rivers.r), near);
      // Water is as dark as woods, so the user's own rivers are marked in a lighter blue until they are near.
      const mark = this.planes.rivers.g.mul(float(1).sub(near)).mul(float(1).sub(still));
      seen.assign(mix(mix(seen, water, max(still, river)), vec3(0.12, 0.36, 0.68), mark));
    });
    return air.through(seen, position);
  }
}
