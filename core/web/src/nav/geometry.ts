// Geometry as seen from above, where y only comes along.
import type { Polygon } from "../bundle/tiles.js";
import { add, at, clamp, scale, subtract, type Vector } from "../values.js";

export const lerp = (a: Vector, b: Vector, t: number) => add(a, scale(subtract(b, a), t));
export const flatDistance = (a: Vector, b: Vector) =>
  Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2);

/** Twice the area of the triangle. It is above zero if `c` is to the left of the way from a to b. */
export const leftOf = (a: Vector, b: Vector, c: Vector) =>
  (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);

export function edgesOf(corners: readonly Vector[]): [Vector, Vector][] {
  return corners.map((corner, i) => [corner, at(corners, (i + 1) % corners.length)]);
}

/** How far from a to b, as a fraction that may be outside 0 to 1, the point is abreast of. */
export function along(a: Vector, b: Vector, point: Vector): number {
  const squared = (b.x - a.x) ** 2 + (b.z - a.z) ** 2;
  return ((point.x - a.x) * (b.x - a.x) + (point.z - a.z) * (b.z - a.z)) / squared || 0;
}

function nearestInOutline(corners: readonly Vector[], point: Vector): Vector {
  const edges = edgesOf(corners);
  const sides = edges.map(([a, b]) => leftOf(a, b, point));
  if (sides.every((side) => side > 0) || sides.every((side) => side < 0)) return point;
  return edges
    .map(([a, b]) => lerp(a, b, clamp(along(a, b, point), 0, 1)))
    .reduce((best, each) => (flatDistance(each, point) < flatDistance(best, point) ? each : best));
}

/** The floor's height at a point within the polygon. */
export function heightIn({ corners, surface }: Polygon, point: Vector): number {
  let [height, deepest] = [at(corners, 0).y, -Infinity];
  for (const triangle of surface) {
    const [a, b, c] = [at(triangle, 0), at(triangle, 1), at(triangle, 2)];
    const area = leftOf(a, b, c);
    if (area === 0) continue;
    const [u, v] = [leftOf(b, c, point) / area, leftOf(c, a, point) / area];
    // Rounding can put a point on an edge outside every triangle, so take the one it is most in.
    const depth = Math.min(u, v, 1 - u - v);
    if (depth > deepest) [height, deepest] = [c.y + u * (a.y - c.y) + v * (b.y - c.y), depth];
  }
  return height;
}

/** The point of the polygon's floor that is under or over `point`, or else nearest to that. */
export function nearestOn(polygon: Polygon, point: Vector): Vector {
  const { x, z } = nearestInOutline(polygon.corners, point);
  return { x, y: heightIn(polygon, { x, y: 0, z }), z };
}

export class Bounds {
  private readonly least = { x: Infinity, z: Infinity };
  private readonly most = { x: -Infinity, z: -Infinity };

  constructor(points: readonly Vector[]) {
    for (const point of points) {
      for (const axis of ["x", "z"] as const) {
        this.least[axis] = Math.min(this.least[axis], point[axis]);
        this.most[axis] = Math.max(this.most[axis], point[axis]);
      }
    }
  }

  reaches({ x, z }: Vector, reach: number): boolean {
    const { least, most } = this;
    return (
      x >= least.x - reach && x <= most.x + reach && z >= least.z - reach && z <= most.z + reach
    );
  }
}
