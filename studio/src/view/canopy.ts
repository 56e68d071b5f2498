// What stands in for the trees that are too far off to draw: the ground takes their colour and their grain.

import { cameraPosition, float, If, min, mix, normalize, texture, uniform, vec3 } from "three/tsl";
import type { TextureNode } from "three/webgpu";
import type { Air, Triple } from "./air";

/** Laid at this many metres, the stones of their tile are as large as crowns. */
const CROWN_TILE = 600;
/** The darkening of ground that is wholly under trees, as they cast no shadows of their own. */
const SHADE = 0.5;
/** Crowns shade each other, so a wood is this much as bright as its leaves. */
const LIT = 0.62;

export class Canopy {
  readonly shown = uniform(0);
  /** As `Points.whole`. */
  readonly whole = uniform(0);

  /** `plane` has `Land.canopy`. It changes `albedo` and `normal`, which must be variables. */
  layOver(air: Air, plane: TextureNode, position: Triple, albedo: Triple, normal: Triple): void {
    If(this.shown.greaterThan(0), () => {
      const { rgb, a: cover } = plane.toVar();
      const drawn = min(this.whole.div(position.distance(cameraPosition)).pow(2), 1);
      const hidden = cover.mul(float(1).sub(drawn)).toVar();
      const grain = texture(air.tiles.stones, position.xz.div(CROWN_TILE)).xyz.sub(0.502).mul(2).toVar();
      const floor = albedo.mul(float(1).sub(cover.mul(SHADE)));
      albedo.assign(mix(floor, rgb.mul(grain.z.mul(1.5).add(1).mul(LIT)), hidden));
      normal.assign(normalize(normal.sub(vec3(grain.x, 0, grain.y).mul(hidden).mul(1.5))));
    });
  }
}
