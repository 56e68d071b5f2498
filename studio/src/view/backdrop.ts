// All that is not land: the sky with its clouds, and below the horizon a floor or the open sea.

import {
  abs,
  cameraPosition,
  dot,
  exp,
  Fn,
  float,
  max,
  min,
  mix,
  normalize,
  positionLocal,
  smoothstep,
  texture,
  uniform,
  vec3,
} from "three/tsl";
import { BackSide, Mesh, MeshBasicNodeMaterial, SphereGeometry, Vector2 } from "three/webgpu";
import { type Air, either, encoded, type Triple } from "./air";
import type { Ground } from "./ground";

export class Backdrop {
  readonly mesh: Mesh;
  private readonly level = uniform(0);
  private readonly sea = uniform(0);
  private readonly half = uniform(new Vector2());

  constructor(private readonly air: Air) {
    const material = new MeshBasicNodeMaterial({ side: BackSide, depthWrite: false });
    material.colorNode = Fn(() => {
      const direction = normalize(positionLocal).toVar();
      return encoded(
        either(
          direction.y.lessThan(0),
          () => this.below(direction),
          () => this.above(direction),
        ),
      );
    })();
    this.mesh = Object.assign(new Mesh(new SphereGeometry(), material), {
      renderOrder: 1,
      frustumCulled: false,
    });
  }

  fit(ground: Ground, stretch: number): void {
    this.sea.value = Number(ground.island);
    this.level.value = (ground.island ? (ground.land.seaLevel ?? 0) : ground.base) * stretch;
    this.half.value.set(ground.width / 2, ground.length / 2);
  }

  private above(direction: Triple): Triple {
    const air = this.air;
    const place = direction.xz.div(abs(direction.y).add(0.14)).mul(0.085);
    const vapour = texture(air.tiles.rock, place).a;
    const thinner = vapour.sub(texture(air.tiles.rock, place.add(air.toSun.xz.mul(0.008))).a);
    const cloud = air.horizon.mul(0.85).add(air.sunColour.mul(thinner.mul(0.6).add(0.11)));
    const cover = smoothstep(0.56, 0.76, vapour).mul(smoothstep(0.01, 0.16, direction.y));
    const disc = smoothstep(0.9996, 0.9999, dot(direction, air.toSun));
    return mix(air.sky(direction).add(air.sunColour.mul(disc)), cloud, cover.mul(0.9));
  }

  private below(direction: Triple): Triple {
    const { air } = this;
    const above = max(cameraPosition.y.sub(this.level), 0.5);
    const position = cameraPosition.add(direction.mul(above.div(max(direction.y.negate(), 1e-4)))).toVar();
    const outside = max(abs(position.xz).sub(this.half), 0).length().div(air.extent);
    const shade = float(1)
      .sub(exp(outside.mul(-22)).mul(0.4))
      .sub(exp(outside.mul(-4)).mul(0.2));
    const floor = air.horizon.mul(vec3(0.17, 0.22, 0.29)).mul(shade);
    const water = () => air.water(position, vec3(0), float(1), float(1));
    const seen = air.through(
      either(this.sea.greaterThan(0), water, () => floor),
      position,
    );
    const level = normalize(vec3(direction.x, 0, direction.z.add(1e-6)));
    const blur = mix(float(-5), float(-120), this.sea);
    return mix(seen, air.sky(level), min(exp(direction.y.negate().mul(blur)), 1));
  }
}
