// The operators and functions whose types are fixed. The first overload that fits is the one meant.
import {
  add,
  clamp,
  dot,
  length,
  mapVector,
  scale,
  subtract,
  type Item,
  type Vector,
} from "../values.js";

interface Items {
  bool: boolean;
  int: number;
  float: number;
  vector: Vector;
}

export interface Overload {
  readonly takes: readonly (keyof Items)[];
  readonly gives: keyof Items;
  /** Its result is not yet settled. */
  readonly apply: (...items: Item[]) => Item;
}

function overload<const Takes extends readonly (keyof Items)[], Gives extends keyof Items>(
  takes: Takes,
  gives: Gives,
  apply: (...items: { -readonly [I in keyof Takes]: Items[Takes[I]] }) => Items[Gives],
): Overload {
  return { takes, gives, apply: apply as unknown as Overload["apply"] };
}

const arithmetic = (arity: number, apply: (...numbers: number[]) => number) =>
  (["int", "float"] as const).map((type) =>
    overload(Array<typeof type>(arity).fill(type), type, apply),
  );
const comparison = (apply: (a: number, b: number) => boolean) => [
  overload(["float", "float"], "bool", apply),
];
const rounding = (apply: (n: number) => number) => [overload(["float"], "int", apply)];
const part = (name: keyof Vector) => [overload(["vector"], "float", (v) => v[name])];
const divide = (a: number, b: number) => (b === 0 ? 0 : a / b);
const divideVector = (v: Vector, by: number) => mapVector(v, (n) => divide(n, by));

export const operators: ReadonlyMap<string, readonly Overload[]> = new Map(
  Object.entries({
    or: [overload(["bool", "bool"], "bool", (a, b) => a || b)],
    and: [overload(["bool", "bool"], "bool", (a, b) => a && b)],
    not: [overload(["bool"], "bool", (a) => !a)],
    "<": comparison((a, b) => a < b),
    "<=": comparison((a, b) => a <= b),
    ">": comparison((a, b) => a > b),
    ">=": comparison((a, b) => a >= b),
    "+": [...arithmetic(2, (a, b) => a + b), overload(["vector", "vector"], "vector", add)],
    "-": [
      ...arithmetic(2, (a, b) => a - b),
      ...arithmetic(1, (n) => -n),
      overload(["vector", "vector"], "vector", subtract),
      overload(["vector"], "vector", (v) => scale(v, -1)),
    ],
    "*": [
      ...arithmetic(2, (a, b) => a * b),
      overload(["vector", "float"], "vector", scale),
      overload(["float", "vector"], "vector", (n, v) => scale(v, n)),
    ],
    "/": [
      overload(["float", "float"], "float", divide),
      overload(["vector", "float"], "vector", divideVector),
    ],
    "%": [overload(["int", "int"], "int", (a, b) => (b === 0 ? 0 : a % b))],
    ".x": part("x"),
    ".y": part("y"),
    ".z": part("z"),
    abs: arithmetic(1, Math.abs),
    min: arithmetic(2, Math.min),
    max: arithmetic(2, Math.max),
    clamp: arithmetic(3, clamp),
    floor: rounding(Math.floor),
    ceil: rounding(Math.ceil),
    round: rounding((n) => Math.sign(n) * Math.round(Math.abs(n))),
    sqrt: [overload(["float"], "float", (n) => Math.sqrt(Math.max(n, 0)))],
    vector: [overload(["float", "float", "float"], "vector", (x, y, z) => ({ x, y, z }))],
    dot: [overload(["vector", "vector"], "float", dot)],
    length: [overload(["vector"], "float", length)],
    normalize: [overload(["vector"], "vector", (v) => divideVector(v, length(v)))],
  }),
);
