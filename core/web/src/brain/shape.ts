// Links a graph's nodes into a tree, and refuses any that hangs where it may not.
import { nodeSpecs } from "../bundle/catalogue.js";
import { limits } from "../bundle/limits.js";
import type { NodeSpec } from "../bundle/specs.js";
import { mostInt } from "../values.js";
import type { Node } from "./graph.js";

const needsParent = ({ category }: Node) => category === "branch" || category === "state";

/** The least and the most. */
function childCounts(node: Node): [number, number] {
  const { type, category } = node;
  if (type === "decide") return [1, 2];
  if (type === "if_else") return [2, 3];
  if (type === "planner") return [1, limits.planActions];
  if (type === "state") return [0, 1];
  if (category === "composite") return type === "state_machine" ? [0, 0] : [1, Infinity];
  if (category === "decorator") return [1, 1];
  const isStep = node.parent?.type === "query";
  return category === "branch" && type !== "transition" && !isStep ? [1, 1] : [0, 0];
}

export function linkNodes(nodes: readonly Node[]): void {
  for (const node of nodes) {
    const spec: NodeSpec = nodeSpecs[node.type];
    if (node.index > 0 && !node.parent) node.json.refuse("is no node's child");
    if (!node.parent && needsParent(node)) node.json.member("type").refuse("cannot be a root");

    const list = node.json.member("children");
    for (const link of list.items(limits.graphNodes)) {
      const index = link.int(0, mostInt);
      const below = nodes[index] ?? list.refuse(`has ${index}, which is no node`);
      if (index <= node.index) list.refuse(`has ${index}, which is no later node`);
      if (below.parent) list.refuse(`has ${index}, which hangs elsewhere too`);
      below.parent = node;

      if (spec.attachments?.includes(below.type)) node.attachments.push(below);
      else if (!needsParent(below) || spec.branches?.includes(below.type))
        node.children.push(below);
      else list.refuse(`puts a node of type ${below.type} under one of type ${node.type}`);
    }

    const [least, most] = childCounts(node);
    const count = node.children.length;
    if (count < least || count > most) {
      list.refuse(`has ${count} children, which a node of type ${node.type} cannot`);
    }
  }
}
