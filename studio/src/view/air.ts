// Sun, sky, haze and water: the light that the land and the backdrop share. Colours are linear, as shown.

import {
  cameraPosition,
  dot,
  exp,
  float,
  fract,
  If,
  max,
  mix,
  normalize,
  pow,
  reflect,
  screenCoordinate,
  smoothstep,
  sRGBTransferOETF,
  texture,
  uniform,
  vec2,
  vec3,
} from "three/tsl";
import { Color, MathUtils, type Node, Vector3 } from "three/webgpu";
import type { Tiles } from "./tiles";

export type Scalar = Node<"float">;
export type Triple = Node<"vec3">;

export function rgb(hex: string): Vector3 {
  return new Vector3().setFromColor(new Color(hex));
}

/** Rolls highlights off, and leaves the rest as it is. */
export const shoulder = (light: Triple): Triple =>
  light.div(
    light
      .mul(light)
      .mul(light)
      .add(1)
      .pow(1 / 3),
  );

/** For the screen, with a dither that keeps the sky from banding. */
export function encoded(light: Triple): Triple {
  const dither = fract(dot(screenCoordinate.xy, vec2(0.7548777, 0.5698403)))
    .sub(0.5)
    .div(255);
  return (sRGBTransferOETF(max(light, 0)) as Triple).add(dither);
}

/** Only one of the two is worked out. What both use must be made a variable before. */
export function either(condition: Node<"bool">, yes: () => Triple, no: () => Triple): Triple {
  const result = vec3(0).toVar();
  If(condition, () => {
    result.assign(yes());
  }).Else(() => {
    result.assign(no());
  });
  return result;
}

export class Air {
  readonly toSun = uniform(new Vector3(0, 1, 0));
  readonly sunColour = uniform(new Vector3());
  readonly skyLight = uniform(new Vector3());
  readonly horizon = uniform(new Vector3());
  private readonly zenith = uniform(new Vector3());
  private readonly glow = uniform(new Vector3());
  /** The share of light lost across the map. */
  readonly haze = uniform(0);
  /** How far from the eye it begins, in extents, so that land seen from afar does not fade. */
  readonly clear = uniform(0);
  readonly extent = uniform(1);

  constructor(readonly tiles: Tiles) {}

  /** Degrees clockwise from north, and above the horizon. */
  placeSun(bearing: number, elevation: number): void {
    this.toSun.value.setFromSphericalCoords(
      1,
      MathUtils.degToRad(90 - elevation),
      MathUtils.degToRad(180 - bearing),
    );
    const day = MathUtils.smoothstep(elevation, -4, 26);
    this.sunColour.value.lerpVectors(new Vector3(3.6, 1.7, 0.7), new Vector3(2.75, 2.5, 2.1), day);
    this.sunColour.value.multiplyScalar(1 - 0.35 * MathUtils.smoothstep(elevation, 25, 80));
    this.skyLight.value.lerpVectors(new Vector3(0.36, 0.38, 0.52), new Vector3(0.5, 0.6, 0.78), day);
    this.horizon.value.lerpVectors(rgb("#d9bfb0"), rgb("#cfdde8"), day);
    this.zenith.value.lerpVectors(rgb("#3c5688"), rgb("#4a84cc"), day);
    this.glow.value.lerpVectors(new Vector3(0.6, 0.26, 0.04), new Vector3(0.2, 0.16, 0.1), day);
  }

  /** The clear sky in a direction. */
  sky(direction: Triple): Triple {
    const height = float(1).sub(exp(max(direction.y, 0).mul(-4.2)));
    const sunward = max(dot(direction, this.toSun), 0);
    return mix(this.horizon, this.zenith, height).add(this.glow.mul(pow(sunward, 7)));
  }

  /** The light on ground that sees these shares of the sun and of the sky. */
  lightOn(normal: Triple, sunlit: Scalar, open: Scalar): Triple {
    const direct = this.sunColour.mul(max(dot(normal, this.toSun), 0).mul(sunlit));
    const sky = this.skyLight.mul(normal.y.mul(0.42).add(0.58)).mul(open);
    // Sunlit ground nearby throws warm light onto steep faces, most of all those turned from the sun.
    const turned = dot(normal.xz, this.toSun.xz).mul(-0.3).add(float(1).sub(normal.y).mul(0.5));
    const bounce = this.sunColour
      .mul(vec3(0.15, 0.125, 0.095))
      .mul(max(turned, 0).mul(this.toSun.y.add(0.4)));
    return direct.add(sky).add(bounce);
  }

  /** A colour at `position`, as it reaches the eye. */
  through(colour: Triple, position: Triple): Triple {
    const ray = position.sub(cameraPosition);
    const distance = max(ray.length().div(this.extent).sub(this.clear), 0);
    const lost = float(1).sub(exp(distance.mul(distance.add(0.4)).mul(this.haze).mul(-0.3)));
    const level = normalize(vec3(ray.x, 0, ray.z.add(1e-6)));
    const blue = mix(vec3(0.72, 0.86, 1.05), vec3(1), lost);
    return mix(colour, this.sky(level).mul(blue), lost);
  }

  /** `bed` is the lit ground below, and `deep` runs from 0 at the shore to 1 where no bed shows. */
  water(position: Triple, bed: Triple, deep: Scalar, sunlit: Scalar): Triple {
    const waves = (metres: Scalar) => texture(this.tiles.turf, position.xz.div(metres)).xy.sub(0.502);
    const tilt = waves(this.extent.mul(0.11))
      .mul(0.3)
      .add(waves(float(60)).mul(0.35));
    const normal = normalize(vec3(tilt.x, 1, tilt.y));
    const view = normalize(position.sub(cameraPosition));
    const mirrored = reflect(view, normal);
    const light = this.sunColour.mul(this.toSun.y).mul(sunlit).add(this.skyLight);
    const body = mix(vec3(0.035, 0.17, 0.19), vec3(0.006, 0.04, 0.098), smoothstep(0.1, 1, deep)).mul(light);
    const seen = mix(bed.mul(vec3(0.5, 0.8, 0.8)), body, smoothstep(-0.5, 0.4, deep));
    const fresnel = pow(float(1).sub(max(dot(view.negate(), normal), 0)), 5)
      .mul(0.75)
      .add(0.025);
    const glint = pow(max(dot(mirrored, this.toSun), 0), 220)
      .mul(sunlit)
      .mul(0.3);
    return shoulder(mix(seen, this.sky(mirrored), fresnel).add(this.sunColour.mul(glint)));
  }
}
