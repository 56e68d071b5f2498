// Close-up detail for each material, from the built-in tiles or the recipe's photos.

import { abs, dot, float, max, mix, texture, vec2, vec3 } from "three/tsl";
import type { Node, Texture } from "three/webgpu";
import type { Photo } from "../engine/engine";
import type { Air, Scalar, Triple } from "./air";

export interface Finish {
  /** What the baked colour is multiplied by. */
  tint: Triple;
  /** The slope of the detail, along x, y and z. */
  slope: Triple;
}

export interface Spot {
  position: Triple;
  normal: Triple;
  /** The width of one of the land's cells, below which the baked colour has no detail. */
  cell: Scalar;
  weight: (material: string) => Scalar;
  /** The weight of all the materials beyond the built-in six. */
  own: Scalar;
}

/** How much each of the three projections counts, so that no slope stretches a tile. */
function facing(normal: Triple): Triple {
  const share = abs(normal).pow(4);
  return share.div(dot(share, vec3(1)));
}

const centred = (tile: Texture, place: Node<"vec2">) => texture(tile, place).xyz.sub(0.502).mul(2);

function fromAbove(tile: Texture, position: Triple, metres: Scalar, turn: number) {
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const texel = centred(
    tile,
    vec2(dot(position.xz, vec2(cos, sin)), dot(position.xz, vec2(-sin, cos))).div(metres),
  );
  return { bright: texel.z, slope: vec3(dot(texel.xy, vec2(cos, -sin)), 0, dot(texel.xy, vec2(sin, cos))) };
}

function fromAllSides(tile: Texture, { position, normal }: Spot, metres: Scalar) {
  const place = position.div(metres);
  const share = facing(normal);
  const x = centred(tile, place.zy).mul(share.x);
  const y = centred(tile, place.xz).mul(share.y);
  const z = centred(tile, place.xy).mul(share.z);
  return { bright: x.z.add(y.z).add(z.z), slope: vec3(y.x.add(z.x), x.y.add(z.y), x.x.add(y.y)) };
}

/** The photo over its own blur, since that blur is already baked into the land's colour. */
function photoDetail(photo: Photo, tile: Texture, spot: Spot): Triple {
  const blur = max(spot.cell.mul((1.5 * photo.side) / photo.metres[0]), 1).log2();
  const detail = (place: Node<"vec2">) => {
    const repeats = place.div(vec2(...photo.metres));
    return texture(tile, repeats).rgb.div(texture(tile, repeats).level(blur).rgb.add(0.002));
  };
  const { x, y, z } = spot.position;
  const share = facing(spot.normal);
  return detail(vec2(z, y.negate()))
    .mul(share.x)
    .add(detail(vec2(x, z)).mul(share.y))
    .add(detail(vec2(x, y.negate())).mul(share.z));
}

/** Each tile is laid twice or more: at the scale of the map, and at that of someone on foot. */
export function finish(air: Air, spot: Spot, photos: [Photo, Texture][]): Finish {
  const { rock, stones, turf } = air.tiles;
  const { position, weight } = spot;
  const broad = air.extent.div(11);
  const grassy = weight("grass").add(weight("mud").add(spot.own).mul(0.6));
  const bare = float(1).sub(weight("rock"));
  const stony = weight("scree").add(weight("sand").mul(0.55)).add(weight("mud").add(spot.own).mul(0.25));
  const layers = [
    { ...fromAllSides(rock, spot, broad), amount: weight("rock").mul(0.9) },
    { ...fromAllSides(rock, spot, float(7)), amount: weight("rock").mul(0.8) },
    { ...fromAbove(turf, position, broad, 0.5), amount: grassy.mul(0.45).add(bare.mul(0.2)) },
    { ...fromAbove(turf, position, broad.mul(4).sqrt(), 2), amount: bare.mul(0.3) },
    // One tile alone would show as a grid from 20 m up.
    { ...fromAbove(turf, position, float(3.1), 1.1), amount: grassy.mul(0.6) },
    { ...fromAbove(turf, position, float(8.3), 2.7), amount: grassy.mul(0.6) },
    { ...fromAbove(stones, position, float(4.3), 0.3), amount: stony },
  ];
  const plain = layers.reduce<Triple>(
    (tint, layer) => tint.mul(layer.bright.mul(layer.amount).add(1)),
    vec3(1),
  );
  return {
    tint: photos.reduce(
      (tint, [photo, tile]) => mix(tint, photoDetail(photo, tile, spot), weight(photo.material)),
      plain,
    ),
    slope: layers.reduce<Triple>((slope, layer) => slope.add(layer.slope.mul(layer.amount)), vec3(0)),
  };
}
