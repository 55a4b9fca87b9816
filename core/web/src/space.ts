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
    readonly unitsPerMetre: number,
    /** Where the bundle's axes point in the game. */
    private readonly x: Vector,
    private readonly y: Vector,
    private readonly z: Vector,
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

export function readSpace(json: Json): Space {
  const units = json.member("units_per_metre");
  if (units.number() <= 0) units.refuse("should be above 0");

  const taken: Vector[] = [];
  function readAxis(name: string): Vector {
    const axis = json.member(name).vector();
    const sizes = [axis.x, axis.y, axis.z].map(Math.abs).sort();
    if (sizes.join() !== "0,0,1" || taken.some((other) => dot(other, axis) !== 0)) {
      json.member(name).refuse("should lie along an axis of its own, and have the length 1");
    }
    taken.push(axis);
    return axis;
  }
  return new Space(units.number(), readAxis("x"), readAxis("y"), readAxis("z"));
}
