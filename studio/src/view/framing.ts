// Where to stand for a first look at the land.

import { MathUtils, type PerspectiveCamera, Vector3 } from "three/webgpu";
import type { Ground } from "./ground";

const SAMPLES = 32;

/** Points spread over the land, leaving out any sea around it. */
function landPoints(ground: Ground, stretch: number): Vector3[] {
  const all = Array.from({ length: SAMPLES * SAMPLES }, (_, n) => {
    const x = (((n % SAMPLES) + 0.5) / SAMPLES - 0.5) * ground.width;
    const z = ((Math.floor(n / SAMPLES) + 0.5) / SAMPLES - 0.5) * ground.length;
    return new Vector3(x, ground.topAt(x, z) * stretch, z);
  }).filter((point) => !Number.isNaN(point.y));
  const dry = all.filter(({ x, z }) => !(ground.island && ground.probe(x, z).depth > 0));
  return dry.length > 8 ? dry : all;
}

/** The compass bearing to look from: the south, unless the land opens toward another side. */
export function bestBearing(ground: Ground): number {
  const points = landPoints(ground, 1);
  const cost = (bearing: number) => {
    const toEye = new Vector3().setFromSphericalCoords(1, Math.PI / 2, MathUtils.degToRad(180 - bearing));
    const near = points.filter((point) => point.dot(toEye) > 0.25 * ground.extent);
    return (
      near.reduce((sum, point) => sum + point.y, 0) / near.length / ground.extent +
      Math.abs(bearing - 165) * 2e-4
    );
  };
  return [165, 195, 105, 255, 75, 285].reduce((best, each) => (cost(each) < cost(best) ? each : best));
}

/** Places the camera so that the land fills its picture, and returns what it looks at. */
export function fillPicture(
  camera: PerspectiveCamera,
  ground: Ground,
  stretch: number,
  bearing: number,
): Vector3 {
  const points = landPoints(ground, stretch);
  const toEye = new Vector3().setFromSphericalCoords(
    1,
    MathUtils.degToRad(ground.island ? 54 : 61),
    MathUtils.degToRad(180 - bearing),
  );
  const target = points.reduce((sum, point) => sum.addScaledVector(point, 1 / points.length), new Vector3());
  const level = target.y;
  const halfHeight = Math.tan(MathUtils.degToRad(camera.fov / 2));
  // A block may lose its near corners, but an island should keep its coast.
  const cropped = ground.island ? 0.004 : 0.035;
  let distance = 2 * (ground.extent + (ground.highest - ground.base) * stretch);
  for (let round = 0; round < 24 && points.length > 0; round++) {
    camera.position.copy(target).addScaledVector(toEye, distance);
    camera.lookAt(target);
    camera.updateMatrixWorld();
    const seen = points.map((point) => point.clone().applyMatrix4(camera.matrixWorldInverse));
    const bounds = (axis: "x" | "y", last: number) => {
      const places = seen
        .map((point) => point[axis] / (Math.max(-point.z, 1e-3 * distance) * halfHeight))
        .sort((a, b) => a - b);
      return [cropped, last].map((share) => places[Math.round(share * (places.length - 1))] ?? 0) as [
        number,
        number,
      ];
    };
    const [left, right] = bounds("x", 1 - cropped);
    const [bottom, top] = bounds("y", 1);
    const shift = new Vector3(left + right, bottom + top - 0.04, 0).multiplyScalar(
      0.25 * distance * halfHeight,
    );
    target.add(shift.applyQuaternion(camera.quaternion));
    const fill = Math.max(
      (right - left) / ((ground.island ? 1.7 : 1.86) * camera.aspect),
      (top - bottom) / 1.62,
    );
    distance *= MathUtils.clamp(Math.sqrt(fill), 0.8, 1.25);
  }
  camera.position.copy(target).addScaledVector(toEye, distance);
  return target.addScaledVector(toEye, (level - target.y) / toEye.y);
}
