// Compiles a node's fields, and wires the ports of what it runs.
import type { Key } from "../bundle/declarations.js";
import { counts, indexBy, readField, readLiteral } from "../bundle/fields.js";
import type { Json } from "../bundle/json.js";
import type { FieldSpec, FieldSpecs } from "../bundle/specs.js";
import {
  compileBinding,
  compileValue,
  findKey,
  parsedForm,
  type Names,
} from "../expressions/compile.js";
import { sameType, type Expression } from "../expressions/types.js";
import { blank, clamp, describeType, mapVector, type Type, type Value } from "../values.js";
import type { Callee, CompiledFields, Graph, Reader } from "./graph.js";

/** `json` is what gets the blame if there is no such key, or if it is an input. */
export function writableKey(name: string, json: Json, names: Names): Key {
  const key = findKey(name, names) ?? json.refuse(`names no key: "${name}"`);
  return key.port === "in" ? json.refuse(`changes the input "${name}"`) : key;
}

function compileBindable(json: Json, spec: FieldSpec, names: Names): Reader<Value> {
  const { evaluate } = compileValue(json, { item: spec.kind as Type["item"] }, names);
  if (!json.isObject && spec.kind !== "actor") readLiteral(json, spec, names.declared.targets);
  if (!json.isObject || !spec.range) return evaluate;
  const [least, most] = spec.range;
  const hold = (n: number) => clamp(n, least, most);
  return (frame) => {
    const value = evaluate(frame);
    return typeof value === "object" && "x" in value ? mapVector(value, hold) : hold(Number(value));
  };
}

function compileField(holder: Json, name: string, spec: FieldSpec, names: Names): unknown {
  const json = holder.member(name);
  const used = counts(spec, holder);
  if (spec.kind === "dependent" || (spec.kind === "expression" && spec.list)) return json;
  if (spec.kind === "expression") return compileBinding(json, names);
  if (spec.kind === "key") {
    return used && json.string() ? writableKey(json.string(), json, names) : undefined;
  }
  // Graphs are looked up as they are linked, and it is the node that is refused then.
  if (spec.to === "graph") return json.string();
  if (!spec.bindable) return readField(holder, name, spec, names.declared.targets);
  return used
    ? compileBindable(json, spec, names)
    : () => blank({ item: spec.kind as Type["item"] });
}

export function compileFields<Specs extends FieldSpecs>(
  holder: Json,
  specs: Specs,
  names: Names,
): CompiledFields<Specs> {
  const fields: Record<string, unknown> = {};
  for (const [name, spec] of Object.entries(specs)) {
    const hears = name === "condition" && specs.event && counts(specs.event, holder);
    const event = hears ? holder.member("event").lookUp(names.declared.events, "event") : undefined;
    fields[name] = compileField(holder, name, spec, event ? { ...names, event } : names);
  }
  return fields as CompiledFields<Specs>;
}

function wireOutput(json: Json, port: Key, names: Names): Key {
  const [kind, name] = parsedForm(json).tuple(2);
  kind.choice(["key"]);
  const key = writableKey(name.string(), json, names);
  if (sameType(key.type, port.type)) return key;
  return json.refuse(`should be a key of type ${describeType(port.type)}`);
}

export function wirePorts(list: Json, graph: Graph, names: Names): Callee {
  const inputs = new Map<Key, Expression>();
  const outputs = new Map<Key, Key>();
  for (const wire of indexBy(list, "name").values()) {
    const port = wire.member("name").lookUp(graph.keys, "port");
    const value = wire.member("value");
    if (port.port === "none") wire.member("name").refuse(`names no port: "${port.name}"`);
    else if (port.port === "in") inputs.set(port, compileValue(value, port.type, names));
    else outputs.set(port, wireOutput(value, port, names));
  }
  return { graph, inputs, outputs };
}
