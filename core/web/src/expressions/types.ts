// An expression, and the rules by which one type stands for another.
import type { Frame } from "../brain/frame.js";
import type { Type, Value } from "../values.js";

export interface Expression {
  readonly type: Type;
  readonly evaluate: (frame: Frame) => Value;
  /**
   * Every string that it can give or hold, if they are all written out, so that it can stand for an
   * enum. A list with none is `[]`, which stands for any list.
   */
  readonly literals?: readonly string[] | undefined;
}

export const constant = (type: Type, value: Value): Expression => ({ type, evaluate: () => value });

const sameOptions = (a: Type, b: Type) => JSON.stringify(a.options) === JSON.stringify(b.options);

export function sameType(a: Type, b: Type): boolean {
  return a.item === b.item && !a.list === !b.list && sameOptions(a, b);
}

export function accepts(wanted: Type, given: Pick<Expression, "type" | "literals">): boolean {
  const { type, literals } = given;
  if (!wanted.list !== !type.list) return false;
  if (sameType(wanted, type) || literals?.length === 0) return true;
  switch (wanted.item) {
    case "float":
      return type.item === "int";
    case "string":
      return type.item === "enum";
    case "enum":
      return literals?.every((literal) => wanted.options?.includes(literal)) ?? false;
    default:
      return false;
  }
}

/** The narrowest type that all of these can stand for, if there is one. */
export function commonType(
  all: readonly Pick<Expression, "type" | "literals">[],
): Type | undefined {
  const isEnum = (type: Type) => type.item === "enum";
  const types = [...new Map(all.map(({ type }) => [JSON.stringify(type), type])).values()];
  const text: Type = { item: "string", list: types[0]?.list ?? false };
  return [...types.filter(isEnum), ...types, text].find((type) =>
    all.every((each) => accepts(type, each)),
  );
}
