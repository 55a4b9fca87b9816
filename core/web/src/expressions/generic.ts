// The operators and functions that take values of any type.
import { blank, equal, type Item, type Type } from "../values.js";
import { accepts, commonType, type Expression } from "./types.js";

/** Gives nothing if the arguments are not of the types that it takes. */
export type Builder = (args: readonly Expression[]) => Expression | undefined;

const itemOf = (type: Type): Type => ({ ...type, list: false });

function allLiterals(parts: readonly Expression[]): string[] | undefined {
  if (!parts.every(({ literals }) => literals)) return undefined;
  return parts.flatMap(({ literals }) => literals ?? []);
}

const equality =
  (wanted: boolean): Builder =>
  ([a, b, extra]) => {
    if (!a || !b || extra || a.type.list || !commonType([a, b])) return undefined;
    return {
      type: { item: "bool" },
      evaluate: (frame) => equal(a.evaluate(frame) as Item, b.evaluate(frame) as Item) === wanted,
    };
  };

const search =
  (item: "int" | "bool", answer: (index: number) => Item): Builder =>
  ([list, sought, extra]) => {
    if (!list?.type.list || !sought || extra || sought.type.list) return undefined;
    const asList = { ...sought, type: { ...sought.type, list: true } };
    if (!commonType([list, asList])) return undefined;
    return {
      type: { item },
      evaluate(frame) {
        const wanted = sought.evaluate(frame) as Item;
        return answer((list.evaluate(frame) as Item[]).findIndex((each) => equal(each, wanted)));
      },
    };
  };

export const genericFunctions: ReadonlyMap<string, Builder> = new Map(
  Object.entries<Builder>({
    "==": equality(true),
    "!=": equality(false),
    index_of: search("int", (index) => index),
    contains: search("bool", (index) => index >= 0),

    if([test, yes, no, extra]) {
      if (!test || !yes || !no || extra || !accepts({ item: "bool" }, test)) return undefined;
      const type = commonType([yes, no]);
      const literals = allLiterals([yes, no]);
      return type && { type, literals, evaluate: (f) => (test.evaluate(f) ? yes : no).evaluate(f) };
    },

    list(items) {
      const type: Type | undefined = items.length > 0 ? commonType(items) : { item: "bool" };
      if (!type || type.list) return undefined;
      return {
        type: { ...type, list: true },
        literals: allLiterals(items),
        evaluate: (frame) => items.map((item) => item.evaluate(frame) as Item),
      };
    },

    at([list, index, extra]) {
      if (!list?.type.list || !index || extra || !accepts({ item: "int" }, index)) return undefined;
      const type = itemOf(list.type);
      return {
        type,
        evaluate: (frame) =>
          (list.evaluate(frame) as Item[])[index.evaluate(frame) as number] ?? blank(type),
      };
    },

    count([list, extra]) {
      if (!list?.type.list || extra) return undefined;
      return { type: { item: "int" }, evaluate: (f) => (list.evaluate(f) as Item[]).length };
    },
  }),
);
