import { BufferAttribute, BufferGeometry, Float32BufferAttribute } from "three/webgpu";
import { fallingDiagonal, type Ground } from "./ground";
import type { Joint } from "./joining";

/** Where every sample lies after the fold, as x, y and z. */
export function foldedPositions(ground: Ground): Float32Array {
  const { columns, rows, foldEast, foldSouth, height } = ground.land;
  const positions = new Float32Array(3 * columns * rows);
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      positions[3 * i] = ground.x(column) + (foldEast?.[i] ?? 0);
      positions[3 * i + 1] = height[i] ?? 0;
      positions[3 * i + 2] = ground.z(row) + (foldSouth?.[i] ?? 0);
    }
  }
  return positions;
}

/** The top of the land and its water. Normals and colours are in textures, at the land's full size. */
export function topGeometry(ground: Ground, folded: Float32Array): BufferGeometry {
  const { meshColumns, meshRows, top, land } = ground;
  const across = meshColumns.length;
  const count = across * meshRows.length;
  const positions = new Float32Array(3 * count);
  const places = new Float32Array(2 * count);
  const tops = new Float32Array(count);
  let vertex = 0;
  for (const row of meshRows) {
    for (const column of meshColumns) {
      const i = row * land.columns + column;
      const y = top[i] ?? 0;
      tops[vertex] = y;
      positions[3 * vertex] = folded[3 * i] ?? 0;
      positions[3 * vertex + 1] = Number.isNaN(y) ? land.low : y;
      positions[3 * vertex + 2] = folded[3 * i + 2] ?? 0;
      places[2 * vertex] = (column + 0.5) / land.columns;
      places[2 * vertex + 1] = (row + 0.5) / land.rows;
      vertex++;
    }
  }

  const indices = new Uint32Array(6 * count);
  let used = 0;
  const at = (n: number) => tops[n] ?? 0;
  const triangle = (a: number, b: number, c: number) => {
    if (Number.isNaN(at(a) + at(b) + at(c))) return;
    indices[used++] = a;
    indices[used++] = b;
    indices[used++] = c;
  };
  for (let a = 0; a < count - across; a++) {
    if (a % across === across - 1) continue;
    const c = a + across;
    const falling = fallingDiagonal(at(a), at(a + 1), at(c), at(c + 1));
    triangle(a, c, falling ? c + 1 : a + 1);
    triangle(falling ? a : c, c + 1, a + 1);
  }
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("uv", new BufferAttribute(places, 2))
    .setIndex(new BufferAttribute(indices.subarray(0, Math.max(used, 3)), 1));
}

/** Adds a wall under the inland rim of a window's top, in the rim's own colours. */
export function withSkirt(
  top: BufferGeometry,
  { meshColumns, meshRows }: Ground,
  { step, inland }: Joint,
): BufferGeometry {
  const [across, down] = [meshColumns.length, meshRows.length];
  const sides = [
    meshColumns.map((_, x) => x),
    meshRows.map((_, y) => y * across + across - 1),
    meshColumns.map((_, x) => down * across - 1 - x),
    meshRows.map((_, y) => (down - 1 - y) * across),
  ];
  const rim = sides.flat();
  const walled = sides.flatMap((side, n) => side.map(() => inland[n]));
  const longer = (name: string, drop: number) => {
    const { array, itemSize } = top.getAttribute(name);
    const values = new Float32Array(array.length + rim.length * itemSize);
    values.set(array);
    rim.forEach((vertex, n) => {
      for (let k = 0; k < itemSize; k++)
        values[array.length + n * itemSize + k] = (array[vertex * itemSize + k] ?? 0) - (k === 1 ? drop : 0);
    });
    top.setAttribute(name, new BufferAttribute(values, itemSize));
  };
  longer("position", 2 * step);
  longer("uv", 0);
  const walls = rim.slice(1).flatMap((vertex, n) => {
    const [before, foot] = [rim[n] ?? 0, across * down + n];
    return walled[n + 1] ? [before, foot, vertex, vertex, foot, foot + 1] : [];
  });
  const old = top.getIndex()?.array ?? [];
  const indices = new Uint32Array(old.length + walls.length);
  indices.set(old);
  indices.set(walls, old.length);
  return top.setIndex(new BufferAttribute(indices, 1));
}

/** The four cut sides. Each vertex's `uv.x` is the height of the ground there, below any water. */
export function sideGeometry(ground: Ground, folded: Float32Array): BufferGeometry {
  const { columns, rows, height } = ground.land;
  const { meshColumns, meshRows } = ground;
  const sides: [number[], number[]][] = [
    [meshColumns.map((x) => (rows - 1) * columns + x), [0, 0, 1]],
    [meshRows.map((y) => y * columns + columns - 1).reverse(), [1, 0, 0]],
    [[...meshColumns].reverse(), [0, 0, -1]],
    [meshRows.map((y) => y * columns), [-1, 0, 0]],
  ];
  const positions: number[] = [];
  const normals: number[] = [];
  const beds: number[] = [];
  const indices = [0, 0, 0];
  for (const [samples, normal] of sides) {
    let joins = false;
    for (const i of samples) {
      const top = ground.top[i] ?? Number.NaN;
      const solid = !Number.isNaN(top);
      const next = positions.length / 3;
      for (const y of [solid ? top : ground.base, ground.base]) {
        positions.push(folded[3 * i] ?? 0, y, folded[3 * i + 2] ?? 0);
        normals.push(...normal);
        beds.push(solid ? (height[i] ?? 0) : 0, 0);
      }
      if (joins && solid) indices.push(next - 2, next - 1, next, next, next - 1, next + 1);
      joins = solid;
    }
  }
  return new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("normal", new Float32BufferAttribute(normals, 3))
    .setAttribute("uv", new Float32BufferAttribute(beds, 2))
    .setIndex(indices);
}
