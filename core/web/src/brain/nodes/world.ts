// The nodes that need a world. The game binds them, and until then they fail.
import { nodeSpecs } from "../../bundle/catalogue.js";
import type { Key } from "../../bundle/declarations.js";
import type { FieldSpec, FieldSpecs } from "../../bundle/specs.js";
import { compileValue } from "../../expressions/compile.js";
import { valueToGame } from "../../space.js";
import type { Value } from "../../values.js";
import type { Step } from "../bindings.js";
import type { Frame } from "../frame.js";
import type { Behaviour, Context, Node, Reader } from "../graph.js";
import { bindable, keyProperty } from "./bound.js";
import { fieldJson } from "./rules.js";

const noKey: PropertyDescriptor = { enumerable: true, get: () => undefined, set: () => undefined };

function fieldProperty(frame: Frame, spec: FieldSpec, field: unknown): PropertyDescriptor {
  if (spec.kind === "key") return field ? keyProperty(frame, field as Key) : noKey;
  const { space } = frame.brain.host;
  function get() {
    const value = spec.bindable ? (field as Reader<Value>)(frame) : (field as Value | null);
    if (spec.metres) return Number(value) * space.unitsPerMetre;
    return value === null ? null : valueToGame(space, value);
  }
  return { enumerable: true, get };
}

function gameFields(frame: Frame, node: Node, compiled: object = node.fields): object {
  const fields = {};
  for (const [name, spec] of Object.entries<FieldSpec>(nodeSpecs[node.type].fields as FieldSpecs)) {
    const field = (compiled as Record<string, unknown>)[name];
    Object.defineProperty(fields, name, fieldProperty(frame, spec, field));
  }
  return Object.seal(fields);
}

/** Set Field is the one whose value takes its type from elsewhere. */
function withTypedValue(node: Node, names: Context): object {
  if (node.type !== "set_field") return node.fields;
  const { type } = fieldJson(node, "field").lookUp(names.declared.fields, "component field");
  return { ...node.fields, value: compileValue(fieldJson(node, "value"), type, names).evaluate };
}

export function worldBehaviour(node: Node, names: Context): Behaviour {
  const compiled = withTypedValue(node, names);
  return bindable(
    node,
    (frame) => frame.brain.host.worldNodes.get(node.type),
    (frame) => ({
      fields: gameFields(frame, node, compiled),
      steps: node.attachments.map(
        (step) => ({ type: step.type, fields: gameFields(frame, step) }) as Step,
      ),
    }),
    { tick: () => "failure" },
  );
}
