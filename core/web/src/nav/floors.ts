// Joins the polygons of a navmesh's tiles into one graph.
import type { Entry } from "../bundle/specs.js";
import { tileBorder, type Polygon, type Tile } from "../bundle/tiles.js";
import { at, clamp, type Vector } from "../values.js";
import { along, Bounds, edgesOf, flatDistance, leftOf, lerp } from "./geometry.js";

export interface Floor extends Polygon {
  readonly bounds: Bounds;
  readonly exits: Exit[];
}

/** What two floors share of an edge. Its ends are named as one who walks through sees them. */
export interface Portal {
  readonly left: Vector;
  readonly right: Vector;
}

/** A point at which a search can leave a floor: one of several along a portal, or a link's end. */
export interface Exit {
  readonly from: Vector;
  readonly to: Vector;
  readonly onto: Floor;
  readonly by: Portal | Entry<"link">;
}

export interface Patch {
  readonly bounds: Bounds;
  readonly floors: readonly Floor[];
}

interface Edge {
  readonly floor: Floor;
  readonly a: Vector;
  readonly b: Vector;
}

/** In metres. */
const tolerance = 1e-3;
const exitSpacing = 1;
const mostGaps = 8;

function addPortal({ floor, a, b }: Edge, onto: Floor): void {
  const middle = floor.corners.reduce((mean, corner, i) => lerp(mean, corner, 1 / (i + 1)));
  const by = leftOf(middle, a, b) > 0 ? { left: b, right: a } : { left: a, right: b };
  const gaps = clamp(Math.ceil(flatDistance(a, b) / exitSpacing), 1, mostGaps);
  for (let i = 0; i <= gaps; i++) {
    const point = lerp(a, b, i / gaps);
    floor.exits.push({ from: point, to: point, onto, by });
  }
}

/** Opens the stretch of `edge` that `other` lies along, unless the step between is too high. */
function joinAcrossBorder(edge: Edge, other: Edge, climb: number): void {
  const { a, b } = edge;
  const offLine = (point: Vector) => Math.abs(leftOf(a, b, point)) > tolerance * flatDistance(a, b);
  if (offLine(other.a) || offLine(other.b)) return;

  const onEdge = (point: Vector) => lerp(a, b, clamp(along(a, b, point), 0, 1));
  const [start, end] = [onEdge(other.a), onEdge(other.b)];
  if (flatDistance(start, end) < tolerance) return;
  const step = (point: Vector) =>
    lerp(other.a, other.b, along(other.a, other.b, point)).y - point.y;
  const [lowest, highest] = [Math.min(step(start), step(end)), Math.max(step(start), step(end))];
  if (lowest > climb + tolerance || highest < -climb - tolerance) return;
  addPortal({ floor: edge.floor, a: start, b: end }, other.floor);
}

export function joinTiles(tiles: readonly Tile[], climb: number): Patch[] {
  const borders = new Map<string, Edge[]>();
  const patches = tiles.map(({ column, row, polygons }) => {
    const floors = polygons.map((polygon): Floor => {
      return { ...polygon, bounds: new Bounds(polygon.corners), exits: [] };
    });
    const border: Edge[] = [];
    for (const floor of floors) {
      for (const [i, [a, b]] of edgesOf(floor.corners).entries()) {
        const neighbour = at(floor.neighbours, i);
        if (neighbour >= 0) addPortal({ floor, a, b }, at(floors, neighbour));
        if (neighbour === tileBorder) border.push({ floor, a, b });
      }
    }
    borders.set(`${column} ${row}`, border);
    return { bounds: new Bounds(floors.flatMap(({ corners }) => corners)), floors };
  });

  for (const { column, row } of tiles) {
    const borderAt = (right: number, down: number) =>
      borders.get(`${column + right} ${row + down}`) ?? [];
    const beyond = [...borderAt(1, 0), ...borderAt(0, 1)];
    for (const edge of borderAt(0, 0)) {
      for (const other of beyond) {
        joinAcrossBorder(edge, other, climb);
        joinAcrossBorder(other, edge, climb);
      }
    }
  }
  return patches;
}
