// The game's own nodes, and the stand-ins that run while they are not bound.
import { settingSpecs } from "../../bundle/catalogue.js";
import { readKeys, type Declarations } from "../../bundle/declarations.js";
import { readNamed } from "../../bundle/fields.js";
import type { Json } from "../../bundle/json.js";
import { parsedForm, type Names, type WorldValueName } from "../../expressions/compile.js";
import { compileFields } from "../fields.js";
import type { Frame } from "../frame.js";
import {
  resultOf,
  type Behaviour,
  type Callee,
  type CompiledFields,
  type Graph,
  type Node,
} from "../graph.js";
import { bindable, keyProperty } from "./bound.js";
import { composites } from "./composites.js";
import { compileEffect, type Effect } from "./effects.js";
import { onlyChild } from "./rules.js";

export interface Custom extends Graph {
  readonly fields: CompiledFields<typeof settingSpecs.custom_node>;
  readonly effects: readonly Effect[];
  /** Those that its stand-in reads. */
  readonly worldValues: ReadonlySet<WorldValueName>;
}

export function compileCustom(json: Json, declared: Declarations): Custom {
  const keys = readKeys(json.member("ports"), "port", declared);
  const names: Names = { declared, locals: keys, worldValues: new Set() };
  const fields = compileFields(json, settingSpecs.custom_node, names);
  const effects = fields.kind === "action" ? json.member("effects").items() : [];
  return {
    ...readNamed(json),
    keys,
    nodes: [],
    fields,
    effects: effects.map((effect) => compileEffect(parsedForm(effect), names)),
    worldValues: names.worldValues,
  };
}

function standIn(
  node: Node,
  { fields, effects }: Custom,
  ports: (frame: Frame) => Frame,
): Behaviour {
  const succeeds = (frame: Frame) => fields.succeeds(ports(frame));
  switch (fields.kind) {
    case "composite":
      return composites[fields.runs_as](node);
    case "condition":
      return { tick: (frame) => resultOf(succeeds(frame)) };
    case "decorator":
      return {
        tick: (frame, _, starting) =>
          starting && !succeeds(frame) ? "failure" : frame.tick(onlyChild(node)),
      };
    case "action":
      return {
        tick(frame, state, starting) {
          if (starting) state.tick = frame.now + frame.ticksIn(fields.duration(ports(frame)));
          if (fields.endless || frame.now < state.tick) return "running";
          if (!succeeds(frame)) return "failure";
          for (const effect of effects) effect.apply(ports(frame));
          return "success";
        },
      };
  }
}

export function customBehaviour(node: Node, callee: Callee, custom: Custom): Behaviour {
  const portsIn = (frame: Frame) => frame.frameOf(node, callee);
  function withPorts(frame: Frame) {
    const ports = {};
    for (const key of custom.keys.values()) {
      Object.defineProperty(ports, key.name, keyProperty(portsIn(frame), key));
    }
    return { ports: Object.seal(ports) };
  }
  const behaviour = bindable(
    node,
    (frame) => frame.brain.host.customNodes.get(custom.name),
    withPorts,
    standIn(node, custom, portsIn),
  );
  return {
    ...behaviour,
    tick(frame, state, starting) {
      frame.call(node, callee);
      return behaviour.tick(frame, state, starting);
    },
  };
}
