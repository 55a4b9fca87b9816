// Finds a path in an export with nothing but its JSON, and prints the points to walk through:
//   node find-path.mjs stealth.json 2,0,28 2,0,4
// It takes the first navmesh of the start level, counts every door as open, and takes no link.
import { readFileSync } from "node:fs";

/** @typedef {number[]} Point */
/** @typedef {{vertices: number[], neighbours: number[], area: number}} Polygon */
/** @typedef {{vertices: Point[], polygons: Polygon[], areas: {cost: number}[]}} Tile */
/** @typedef {{id: string, navmeshes: Record<string, {tiles: Tile[]}>}} Level */

const [file, ...ends] = process.argv.slice(2);
const [from, to] = ends.map((text) => text.split(",").map(Number));
/** @type {(text: string) => {start_level: string, levels: Level[]}} */
const parse = JSON.parse;
const bundle = parse(readFileSync(file, "utf8"));
const [level] = bundle.levels.filter(({ id }) => id === bundle.start_level);

const floors = Object.values(level.navmeshes)[0].tiles.flatMap(({ vertices, polygons, areas }) =>
  polygons.map(({ vertices: ring, neighbours, area }) => {
    const corners = ring.map((index) => vertices[index]);
    const edges = corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
    return { edges, openings: edges.filter((_, i) => neighbours[i] !== -1), ...areas[area] };
  }),
);

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
/** @type {(edge: Point[], point: Point) => number} */
const side = ([a, b], p) => (b[0] - a[0]) * (p[2] - a[2]) - (b[2] - a[2]) * (p[0] - a[0]);

/** The middle of what two edges share, if anything. Across a tile's border that can be a part.
 * @type {(edge: Point[], other: Point[]) => Point[]} */
function gateway(edge, other) {
  /** @type {(ends: Point[]) => (point: Point) => boolean} */
  const liesOn =
    ([a, b]) =>
    (p) =>
      distance(a, p) + distance(p, b) - distance(a, b) < 1e-4;
  const shared = [...edge.filter(liesOn(other)), ...other.filter(liesOn(edge))];
  const far = shared.find((point) => distance(point, shared[0]) > 1e-3);
  return far ? [far.map((n, axis) => (n + shared[0][axis]) / 2)] : [];
}

const [start, goal] = [from, to].map((point) => {
  const under = floors.find(({ edges }) => {
    const sides = edges.map((edge) => side(edge, point));
    const isLevelWith = edges.some(([corner]) => Math.abs(corner[1] - point[1]) < 1.5);
    return isLevelWith && (sides.every((n) => n >= 0) || sides.every((n) => n <= 0));
  });
  if (!under) throw new Error(`${point.join()} is off the navmesh.`);
  return under;
});

// Dijkstra's search. A polygon is convex, so a straight line between two of its gateways is safe.
const open = [{ floor: start, cost: 0, points: [from] }];
const closed = new Set();
while (open.length > 0 && open[0].floor !== goal) {
  const [{ floor, cost, points }] = open.splice(0, 1);
  if (closed.has(floor)) continue;
  closed.add(floor);
  for (const next of floors.filter((each) => !closed.has(each))) {
    for (const point of floor.openings.flatMap((a) =>
      next.openings.flatMap((b) => gateway(a, b)),
    )) {
      const step = distance(points[points.length - 1], point) * floor.cost;
      open.push({ floor: next, cost: cost + step, points: [...points, point] });
    }
  }
  open.sort((a, b) => a.cost - b.cost);
}
if (open.length === 0) throw new Error("No way leads there.");
console.log(JSON.stringify([...open[0].points, to]));
