// Checks an expression's parsed form, and turns it into a closure.
import { builtInTypes } from "../bundle/catalogue.js";
import {
  readItem,
  readValue,
  type Declarations,
  type EventType,
  type Key,
} from "../bundle/declarations.js";
import type { Json } from "../bundle/json.js";
import { limits } from "../bundle/limits.js";
import { blank, describeType, nobody, settle, type Item, type Type } from "../values.js";
import { genericFunctions } from "./generic.js";
import { operators } from "./operators.js";
import { accepts, constant, type Expression } from "./types.js";
import { declaredFunction, worldlyFunctions } from "./worldly.js";

export type WorldValueName = Exclude<keyof typeof builtInTypes, "self" | "nobody" | "time">;

/** What the names in an expression can mean. */
export interface Names {
  readonly declared: Declarations;
  readonly locals: ReadonlyMap<string, Key>;
  /** The event whose `payload` and `sender` can be read. */
  readonly event?: EventType | undefined;
  /** Gains each world value that is read. */
  readonly worldValues: Set<WorldValueName>;
}

export function findKey(name: string, names: Names): Key | undefined {
  return names.locals.get(name) ?? names.declared.keys.get(name);
}

function compileName(json: Json, names: Names): Expression {
  const name = json.string();
  const actor: Type = { item: "actor" };
  const payload = names.event?.payload;
  if (name === "payload" && payload) {
    return { type: payload, evaluate: ({ brain }) => brain.hearing?.payload ?? blank(payload) };
  }
  if (name === "sender" && names.event) {
    return { type: actor, evaluate: ({ brain }) => brain.hearing?.sender ?? nobody };
  }

  const key = findKey(name, names);
  if (key) return { type: key.type, evaluate: (frame) => frame.read(key) };
  if (name === "self") return { type: actor, evaluate: ({ brain }) => brain.number };
  if (name === "nobody") return constant(actor, nobody);
  if (name === "time") {
    return {
      type: { item: "float" },
      evaluate: ({ brain: { host } }) => host.tick / host.tickRate,
    };
  }
  if (!Object.hasOwn(builtInTypes, name)) json.refuse(`names no key: "${name}"`);

  const worldValue = name as WorldValueName;
  names.worldValues.add(worldValue);
  return {
    type: { item: builtInTypes[worldValue] },
    evaluate: ({ brain }) => brain.host.world.value(worldValue, brain.number),
  };
}

function applyOperator(name: string, args: readonly Expression[]): Expression | undefined {
  const fits = (takes: readonly Type["item"][]) =>
    takes.length === args.length && takes.every((item, i) => args[i] && accepts({ item }, args[i]));
  const found = operators.get(name)?.find(({ takes }) => fits(takes));
  if (!found) return undefined;
  const { gives, apply } = found;
  return {
    type: { item: gives },
    evaluate: (frame) => settle(gives, apply(...args.map((arg) => arg.evaluate(frame) as Item))),
  };
}

function compileLeaf(kind: string, json: Json, names: Names): Expression | undefined {
  if (kind === "key") return compileName(json, names);
  if (kind !== "bool" && kind !== "int" && kind !== "float" && kind !== "string") return undefined;
  const literals = kind === "string" ? [json.string()] : undefined;
  return { ...constant({ item: kind }, readItem(json, { item: kind })), literals };
}

export function compileParsed(json: Json, names: Names, depth = 1): Expression {
  if (depth > limits.expressionNesting) {
    json.refuse(`nests deeper than the limit of ${limits.expressionNesting}`);
  }
  const [head = json.refuse("is empty"), ...rest] = json.items();
  const name = head.string();
  const [only] = rest;
  // A layer may be called `key` or `int`, but its argument is then a list.
  const isLeaf = only && rest.length === 1 && !Array.isArray(only.value);
  const leaf = isLeaf ? compileLeaf(name, only, names) : undefined;
  if (leaf) return leaf;

  const args = rest.map((arg) => compileParsed(arg, names, depth + 1));
  const declared = names.declared.callables.get(name);
  const build = declared
    ? declaredFunction(declared)
    : (genericFunctions.get(name) ?? worldlyFunctions.get(name));
  if (!build && !operators.has(name)) head.refuse(`names no function: "${name}"`);
  return (
    (build ? build(args) : applyOperator(name, args)) ??
    json.refuse(
      `cannot apply ${name} to (${args.map(({ type }) => describeType(type)).join(", ")})`,
    )
  );
}

export const parsedForm = (binding: Json) => binding.member("parsed").asWhole();

/** Compiles `{"bind": …, "parsed": …}`, which may be empty. */
export function compileBinding(json: Json, names: Names): Expression | undefined {
  const isEmpty = json.member("bind").string() === "" && parsedForm(json).isNull;
  return isEmpty ? undefined : compileParsed(parsedForm(json), names);
}

export function expectType(json: Json, wanted: Type, expression: Expression): Expression {
  if (accepts(wanted, expression)) return expression;
  return json.refuse(
    `should be of type ${describeType(wanted)}, but is of type ${describeType(expression.type)}`,
  );
}

/** Compiles a field or a port, which holds either a literal or a binding. */
export function compileValue(json: Json, type: Type, names: Names): Expression {
  if (!json.isObject) return constant(type, readValue(json, type));
  const bound = compileBinding(json, names);
  return bound ? expectType(parsedForm(json), type, bound) : constant(type, blank(type));
}
