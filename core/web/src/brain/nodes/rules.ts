// The rules that several types of node share.
import type { Key } from "../../bundle/declarations.js";
import type { Json } from "../../bundle/json.js";
import { accepts } from "../../expressions/types.js";
import { at, type Type } from "../../values.js";
import type { Frame } from "../frame.js";
import {
  attached,
  is,
  type Behaviour,
  type Context,
  type Node,
  type NodeOf,
  type Reader,
} from "../graph.js";
import type { Message } from "../inbox.js";

export const onlyChild = (node: Node) => at(node.children, 0);
export const fieldJson = (node: Node, name: string): Json =>
  node.json.member("fields").member(name);

export function passThrough(node: Node): Behaviour {
  const child = onlyChild(node);
  return { tick: (frame) => frame.tick(child) };
}

export function gateOf(node: Node & { fields: { condition: Reader<boolean> } }): Reader<boolean> {
  const tests = attached(node, "only_if");
  const { condition } = node.fields;
  return (frame) => condition(frame) && tests.every((test) => frame.tickOnce(test));
}

/** Draws among the children whose indices are not in `tried`. -1 is none. */
export function draw(frame: Frame, children: readonly Node[], tried: readonly number[]): number {
  const passedOver = new Set(tried);
  const weighed: [index: number, runningSum: number][] = [];
  let total = 0;
  for (const [index, child] of children.entries()) {
    if (passedOver.has(index)) continue;
    const weight = is(child, "weight") ? child.fields.weight(frame) : 1;
    if (weight > 0) weighed.push([index, (total += weight)]);
  }
  const mark = weighed.length > 1 ? frame.brain.fraction() * total : 0;
  return (weighed.find(([, sum]) => sum > mark) ?? weighed.at(-1))?.[0] ?? -1;
}

export interface Listener {
  matches(frame: Frame, message: Message): boolean;
  keep(frame: Frame, message: Message): void;
}

export function listenerOf(
  node: NodeOf<"wait_for_event" | "transition">,
  names: Context,
): Listener {
  const type = fieldJson(node, "event").lookUp(names.declared.events, "event");
  const { payload_key: payloadKey, sender_key: senderKey } = node.fields;
  const check = (name: string, key: Key | undefined, given: Type | undefined) => {
    if (key && !(given && accepts(key.type, { type: given }))) {
      fieldJson(node, name).refuse("names a key of the wrong type");
    }
  };
  check("payload_key", payloadKey, type.payload);
  check("sender_key", senderKey, { item: "actor" });

  const gate = gateOf(node);
  return {
    matches(frame, message) {
      if (message.event !== type.id) return false;
      frame.brain.hearing = message;
      return gate(frame);
    },
    keep(frame, { payload, sender }) {
      if (payloadKey && payload !== undefined) frame.change(payloadKey, "set", payload);
      if (senderKey) frame.change(senderKey, "set", sender);
    },
  };
}
