import type { Json } from "./bundle/json.js";
import {
  add,
  describeType,
  dot,
  isItemOf,
  isList,
  mapVector,
  scale,
  settle,
  settleFloat,
  type Item,
  type Type,
  type Value,
  type Vector,
} from "./values.js";

/** Converts between the bundle's space and the game's. */
export class Space {
  constructor(
    readonly unitsPerMetre = 1,
    /** Where the bundle's axes point in the game. */
    private readonly x: Vector = { x: 1, y: 0, z: 0 },
    private readonly y: Vector = { x: 0, y: 1, z: 0 },
    private readonly z: Vector = { x: 0, y: 0, z: 1 },
  ) {}

  /** For a position, an offset or a velocity. */
  toGame(v: Vector): Vector {
    return mapVector(this.directionToGame(v), (n) => n * this.unitsPerMetre);
  }

  fromGame(v: Vector): Vector {
    return mapVector(this.directionFromGame(v), (n) => settleFloat(n / this.unitsPerMetre));
  }

  /** A direction keeps its length. */
  directionToGame(v: Vector): Vector {
    const turned = add(add(scale(this.x, v.x), scale(this.y, v.y)), scale(this.z, v.z));
    return mapVector(turned, settleFloat);
  }

  directionFromGame(v: Vector): Vector {
    // An infinity times another axis's zero would spoil that axis too.
    const finite = mapVector(v, settleFloat);
    const turned = { x: dot(finite, this.x), y: dot(finite, this.y), z: dot(finite, this.z) };
    return mapVector(turned, settleFloat);
  }
}

export function valueToGame(space: Space, value: Value): Value {
  const convert = (item: Item) => (typeof item === "object" ? space.toGame(item) : item);
  return isList(value) ? value.map(convert) : convert(value);
}

/** Checks, converts and settles what the game gives for `what`. */
export function valueFromGame(space: Space, type: Type, value: unknown, what: string): Value {
  const wrong = () => new TypeError(`${what} takes a value of type ${describeType(type)}.`);
  const convert = (item: unknown) => {
    if (!isItemOf(type, item)) throw wrong();
    return typeof item === "object" ? space.fromGame(item) : settle(type.item, item);
  };
  if (!type.list) return convert(value);
  if (!Array.isArray(value)) throw wrong();
  return value.map(convert);
}

/** An export that declares no `game_space` is for a game that uses the bundle's own. */
export function readSpace(json: Json): Space {
  if (json.isMissing) return new Space();
  const units = json.member("units_per_metre");
  if (units.number() <= 0) units.refuse("should be above 0");

  const taken: Vector[] = [];
  for (const name of ["x", "y", "z"]) {
    const axis = json.member(name).vector();
    const sizes = [axis.x, axis.y, axis.z].map(Math.abs).sort();
    if (sizes.join() !== "0,0,1" || taken.some((other) => dot(other, axis) !== 0)) {
      json.member(name).refuse("should lie along an axis of its own, and have the length 1");
    }
    taken.push(axis);
  }
  return new Space(units.number(), ...taken);
}
