export interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** An enum is its option's text. An actor is its number, and 0 is nobody. */
export type Item = boolean | number | string | Vector;
export type Value = Item | readonly Item[];
export type ItemType = "bool" | "int" | "float" | "vector" | "string" | "enum" | "actor";

export interface Type {
  readonly item: ItemType;
  readonly list?: boolean;
  /** An enum's. */
  readonly options?: readonly string[];
}

export const nobody = 0;
export const origin: Vector = Object.freeze({ x: 0, y: 0, z: 0 });
export const leastInt = -0x8000_0000;
export const mostInt = 0x7fff_ffff;

export const isList = (value: Value): value is readonly Item[] => Array.isArray(value);
export const clamp = (n: number, low: number, high: number) => Math.min(Math.max(n, low), high);

export const add = (a: Vector, b: Vector): Vector => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
export const subtract = (a: Vector, b: Vector): Vector => ({
  x: a.x - b.x,
  y: a.y - b.y,
  z: a.z - b.z,
});
export const scale = (v: Vector, n: number): Vector => ({ x: v.x * n, y: v.y * n, z: v.z * n });
export const dot = (a: Vector, b: Vector) => a.x * b.x + a.y * b.y + a.z * b.z;
// Not Math.hypot, whose last bit differs from one engine to the next.
export const length = (v: Vector) => Math.sqrt(dot(v, v));
export const distance = (a: Vector, b: Vector) => length(subtract(a, b));
export const mapVector = (v: Vector, change: (n: number) => number): Vector => ({
  x: change(v.x),
  y: change(v.y),
  z: change(v.z),
});

export function blank(type: Type): Value {
  if (type.list) return [];
  switch (type.item) {
    case "bool":
      return false;
    case "vector":
      return origin;
    case "string":
    case "enum":
      return type.options?.[0] ?? "";
    default:
      return 0;
  }
}

export function equal(a: Item, b: Item): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  return a.x === b.x && a.y === b.y && a.z === b.z;
}

// `|| 0` takes both NaN and the negative zero to zero.
export const settleFloat = (n: number) => clamp(n, -Number.MAX_VALUE, Number.MAX_VALUE) || 0;

/** Brings a result into its type's range. */
export function settle(type: ItemType, item: Item): Item {
  if (typeof item === "object") return mapVector(item, settleFloat);
  if (typeof item !== "number") return item;
  return type === "int" ? clamp(item, leastInt, mostInt) || 0 : settleFloat(item);
}

export const describeType = (type: Type) => (type.list ? `list of ${type.item}` : type.item);

/** Whether something from the game, which no compiler may have checked, is an item of this type. */
export function isItemOf(type: Type, item: unknown): item is Item {
  switch (type.item) {
    case "bool":
      return typeof item === "boolean";
    case "int":
      return Number.isInteger(item);
    case "actor":
      return Number.isInteger(item) && (item as number) >= 0;
    case "float":
      return typeof item === "number";
    case "string":
      return typeof item === "string";
    case "enum":
      return type.options?.includes(item as string) ?? false;
    case "vector": {
      const { x, y, z } = (item ?? {}) as Partial<Vector>;
      return [x, y, z].every((part) => typeof part === "number");
    }
  }
}

/** For an index that loading has checked. */
export function at<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`There is no item ${index} among ${items.length}.`);
  return item;
}
