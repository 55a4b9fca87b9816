// The tiles of an exported navmesh.
import { at, type Vector } from "../values.js";
import { readId, type Targets } from "./fields.js";
import type { Json } from "./json.js";
import { limits } from "./limits.js";
import type { Entry } from "./specs.js";

/** The `neighbours` that are not polygons. */
export const wall = -1;
export const tileBorder = -2;

export interface Area {
  readonly material: string | null;
  readonly cost: number;
  readonly doors: readonly Entry<"door">[];
}

export interface Polygon {
  readonly corners: readonly Vector[];
  readonly neighbours: readonly number[];
  readonly area: Area;
  readonly surface: readonly (readonly Vector[])[];
}

export interface Tile {
  readonly column: number;
  readonly row: number;
  readonly polygons: readonly Polygon[];
}

function readTile(json: Json, doors: ReadonlyMap<string, Entry<"door">>, targets: Targets): Tile {
  const readArea = (area: Json): Area => ({
    material: readId(area.member("material"), "material", targets),
    cost: area.member("cost").number(Number.MIN_VALUE, 1000),
    doors: area
      .member("doors")
      .items()
      .map((door) => door.lookUp(doors, "door")),
  });
  const areas = json.member("areas").items(limits.tileAreas).map(readArea);
  const vertices = json.member("vertices").items();
  const points = vertices.map((vertex) => vertex.position());
  const polygons = json.member("polygons").items(limits.polygons);

  const readPolygon = (polygon: Json): Polygon => {
    const indices = polygon.member("vertices").items(6);
    if (indices.length < 3) polygon.member("vertices").refuse("should have 3 to 6 items");
    const neighbours = polygon.member("neighbours").tuple(indices.length);
    const triangles = polygon.member("surface").items();
    return {
      corners: indices.map((index) => at(points, index.index(points.length))),
      neighbours: neighbours.map((index) => index.index(polygons.length, tileBorder)),
      area: at(areas, polygon.member("area").index(areas.length)),
      surface: triangles.map((triangle) => triangle.tuple(3).map((point) => point.position())),
    };
  };
  return {
    column: json.member("column").int(-limits.polygons, limits.polygons),
    row: json.member("row").int(-limits.polygons, limits.polygons),
    polygons: polygons.map(readPolygon),
  };
}

export function readTiles(
  navmesh: Json,
  doors: ReadonlyMap<string, Entry<"door">>,
  targets: Targets,
): Tile[] {
  const tiles = navmesh.member("tiles").items(limits.polygons);
  return tiles.map((tile) => readTile(tile, doors, targets));
}
