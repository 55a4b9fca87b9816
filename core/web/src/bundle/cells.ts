// A level's cells and painted layers. They stay run-length encoded, so a large level costs little.
import { at, type Item, type Vector } from "../values.js";
import { readItem, type DataLayer, type Declarations } from "./declarations.js";
import { readId } from "./fields.js";
import type { Json } from "./json.js";
import { limits } from "./limits.js";

export interface CellKind {
  readonly material: string;
  readonly floor: number;
  readonly rise: number;
  readonly uphill: "east" | "south" | "west" | "north";
  readonly wall: number;
}

export class Sheet<T> {
  constructor(
    private readonly kinds: readonly T[],
    private readonly rows: readonly (readonly number[])[],
  ) {}

  /** Gives `undefined` where nothing is painted, and outside the level. */
  at(column: number, row: number): T | undefined {
    const runs = this.rows[row];
    if (!runs || column < 0) return undefined;
    for (let run = 0, end = 0; run < runs.length; run += 2) {
      end += at(runs, run);
      if (column < end) return this.kinds[at(runs, run + 1)];
    }
    return undefined;
  }
}

export interface Storey {
  readonly elevation: number;
  readonly cells: Sheet<CellKind>;
  /** By the layer's id. */
  readonly data: Map<string, Sheet<Item>>;
}

export interface Cells {
  readonly width: number;
  readonly height: number;
  /** The side of one, in metres. */
  readonly size: number;
  /** The ground first. */
  readonly storeys: readonly Storey[];
}

export function readCells(level: Json, size: number, declared: Declarations): Cells {
  const json = level.member("cells");
  const width = json.member("width").int(1, limits.levelSide);
  const height = json.member("height").int(1, limits.levelSide);
  const fitting = (cells: number) => Math.floor(cells / (width * height));

  function readSheet<T>(holder: Json, list: string, read: (kind: Json) => T): Sheet<T> {
    const kinds = holder.member(list).items(limits.cellKinds).map(read);
    const readRow = (row: Json) => {
      const runs = row
        .items(2 * width)
        .map((item, i) => (i % 2 === 0 ? item.int(1, width) : item.index(kinds.length, -1)));
      const covered = runs.reduce((sum, n, i) => (i % 2 === 0 ? sum + n : sum), 0);
      if (runs.length % 2 !== 0 || covered !== width) row.refuse(`should cover ${width} cells`);
      return runs;
    };
    return new Sheet(kinds, holder.member("rows").tuple(height).map(readRow));
  }

  const metres = (holder: Json, name: string) =>
    holder.member(name).number(-limits.height, limits.height);
  const readKind = (kind: Json): CellKind => ({
    material:
      readId(kind.member("material"), "material", declared.targets) ??
      kind.refuse("has no material"),
    floor: metres(kind, "floor"),
    rise: kind.member("rise").number(0, limits.height),
    uphill: kind.member("uphill").choice(["east", "south", "west", "north"]),
    wall: kind.member("wall").number(0, limits.height),
  });

  const storeys = new Map<string, Storey>();
  const mostStoreys = Math.min(limits.storeys, fitting(limits.levelCells));
  for (const storey of json.member("storeys").items(mostStoreys)) {
    const id = storey.member("id");
    storeys.set(id.isNull ? "" : id.string(), {
      elevation: metres(storey, "elevation"),
      cells: readSheet(storey, "kinds", readKind),
      data: new Map(),
    });
  }
  const ground = storeys.get("") ?? json.member("storeys").refuse("has no ground");

  const mostLayers = Math.min(limits.layers, fitting(limits.layerCells));
  const painted = level.member("data").items(mostLayers);
  for (const sheet of painted) {
    const layer = sheet.member("layer").lookUp(declared.layers, "data layer");
    const on = sheet.member("storey");
    const values = readSheet(sheet, "values", (value) => readItem(value, layer.type));
    (on.isNull ? ground : on.lookUp(storeys, "storey")).data.set(layer.id, values);
  }
  for (const art of level.member("art_layers").items(mostLayers - painted.length)) {
    readSheet(art, "tiles", (tile) => readId(tile.member("tileset"), "tileset", declared.targets));
  }
  return { width, height, size, storeys: [...storeys.values()] };
}

/** What is painted at a place in the bundle's space, by the rule of docs/expressions.md. */
export function paintedAt(cells: Cells, layer: DataLayer, place: Vector): Item {
  const [column, row] = [Math.floor(place.x / cells.size), Math.floor(place.z / cells.size)];

  const highestBelow = (heightOf: (storey: Storey) => number) => {
    let best: Storey | undefined;
    for (const storey of cells.storeys) {
      const height = heightOf(storey);
      if (height <= place.y + 0.5 && (!best || height > heightOf(best))) best = storey;
    }
    return best;
  };
  const floorOf = (storey: Storey) => {
    const kind = storey.cells.at(column, row);
    return kind ? storey.elevation + kind.floor : Infinity;
  };
  const storey =
    highestBelow(floorOf) ?? highestBelow(({ elevation }) => elevation) ?? cells.storeys[0];
  return storey?.data.get(layer.id)?.at(column, row) ?? layer.unpainted;
}
