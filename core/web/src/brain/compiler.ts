import { nodeSpecs } from "../bundle/catalogue.js";
import { readKeys, type Declarations } from "../bundle/declarations.js";
import { indexBy, mapValues, readNamed } from "../bundle/fields.js";
import type { Json } from "../bundle/json.js";
import { limits } from "../bundle/limits.js";
import type { NodeType } from "../bundle/specs.js";
import type { Names, WorldValueName } from "../expressions/compile.js";
import { compileFields, wirePorts } from "./fields.js";
import { runsGraph, type Behaviour, type Context, type Graph, type Node } from "./graph.js";
import { choosers } from "./nodes/choosers.js";
import { composites } from "./nodes/composites.js";
import { compileCustom, customBehaviour, type Custom } from "./nodes/custom.js";
import { decorators } from "./nodes/decorators.js";
import { leaves } from "./nodes/leaves.js";
import { machines } from "./nodes/machine.js";
import { planning } from "./nodes/planning.js";
import { worldBehaviour } from "./nodes/world.js";
import { linkNodes } from "./shape.js";

const behaviours = {
  ...composites,
  ...choosers,
  ...decorators,
  ...leaves,
  ...machines,
  ...planning,
};
const nodeTypes = Object.keys(nodeSpecs) as NodeType[];

export type WorldNodeType = Exclude<NodeType, keyof typeof behaviours | `custom_${string}`>;

export function isWorldNode(type: NodeType): type is WorldNodeType {
  return !(type in behaviours) && !type.startsWith("custom_");
}

/** Each list is in order. */
export interface Supplies {
  readonly customNodes: readonly string[];
  readonly worldNodes: readonly WorldNodeType[];
  readonly worldValues: readonly WorldValueName[];
}

/** A node with all below it, were its subgraphs expanded. */
interface Extent {
  nodes: number;
  depth: number;
  /** Items of local keys, none of which can take less than a byte. */
  items: number;
  acts: boolean;
}

/** What a node has until its graph is linked, and what an attachment that is never ticked keeps. */
const inert: Behaviour = { tick: () => "failure" };

export class Compiler {
  private readonly graphs = new Map<Json, Graph | "compiling">();
  private readonly extents = new Map<Node, Extent>();
  readonly customs: ReadonlyMap<string, Custom>;
  private readonly used = {
    customNodes: new Set<string>(),
    worldNodes: new Set<WorldNodeType>(),
    worldValues: new Set<WorldValueName>(),
  };

  constructor(
    private readonly declared: Declarations,
    private readonly sources: ReadonlyMap<string, Json>,
    customs: ReadonlyMap<string, Json>,
  ) {
    this.customs = mapValues(customs, (json) => compileCustom(json, declared));
  }

  compileAll(): Map<string, Graph> {
    return mapValues(this.sources, (json) => this.graph(json, json, 1));
  }

  supplies(): Supplies {
    const { customNodes, worldNodes, worldValues } = this.used;
    return {
      customNodes: [...customNodes].sort(),
      worldNodes: [...worldNodes].sort(),
      worldValues: [...worldValues].sort(),
    };
  }

  /** `user` is what asks for it, and `nesting` counts the graphs that are being compiled. */
  private graph(json: Json, user: Json, nesting: number): Graph {
    const known = this.graphs.get(json);
    if (known === "compiling") return user.refuse("makes subgraphs run one another");
    if (known) return known;
    if (nesting > limits.graphNesting) {
      user.refuse(`nests deeper than the limit of ${limits.graphNesting}`);
    }
    this.graphs.set(json, "compiling");

    json
      .member("kind")
      .choice(["behaviour_tree", "state_machine", "decision_tree", "priority_tasks", "planner"]);
    const keys = readKeys(json.member("keys"), "local_key", this.declared);
    const names = { declared: this.declared, locals: keys, worldValues: this.used.worldValues };
    let index = 0;
    const sources = indexBy(json.member("nodes"), "id", limits.graphNodes);
    const nodesById = mapValues(sources, (source) => readNode(source, index++, names));
    const nodes = [...nodesById.values()];
    linkNodes(nodes);
    // Children come later than their parents, and are needed first.
    for (const node of [...nodes].reverse()) {
      node.behaviour = this.behaviour(node, { ...names, nodesById }, nesting);
      this.measure(node);
    }

    const graph = { ...readNamed(json), keys, nodes };
    this.graphs.set(json, graph);
    return graph;
  }

  private behaviour(node: Node, context: Context, nesting: number): Behaviour {
    const { type, json } = node;
    const fields = json.member("fields");
    if (isWorldNode(type)) {
      this.used.worldNodes.add(type);
      return node.category === "branch" ? inert : worldBehaviour(node, context);
    }
    if (runsGraph(node)) {
      const id = fields.member("graph").string();
      const source = this.sources.get(id) ?? json.refuse(`runs no graph: "${id}"`);
      const graph = this.graph(source, json, nesting + 1);
      node.callee = wirePorts(json.member("ports"), graph, context);
    }
    if (type in behaviours) {
      const make = behaviours[type as keyof typeof behaviours];
      return make(node as never, context);
    }

    const custom = fields.member("node").lookUp(this.customs, "custom node");
    if (custom.fields.kind !== node.category) fields.member("node").refuse("is of another kind");
    this.used.customNodes.add(custom.name);
    for (const value of custom.worldValues) this.used.worldValues.add(value);
    node.callee = wirePorts(json.member("ports"), custom, context);
    return customBehaviour(node, node.callee, custom);
  }

  private measure(node: Node): void {
    const called = node.callee?.graph;
    const acts = node.category === "action" && !runsGraph(node);
    const extent = { nodes: 1, depth: 1, items: 0, acts };
    for (const key of called?.keys.values() ?? []) extent.items += key.type.list ? key.capacity : 1;

    for (const below of [
      ...node.attachments,
      ...node.children,
      ...(called?.nodes.slice(0, 1) ?? []),
    ]) {
      const { nodes = 0, depth = 0, items = 0, acts = false } = this.extents.get(below) ?? {};
      extent.nodes += nodes;
      extent.depth = Math.max(extent.depth, depth + 1);
      extent.items += items;
      extent.acts ||= acts;
      node.canLock ||= below.canLock;
    }
    this.extents.set(node, extent);

    const { json } = node;
    if (extent.nodes > limits.graphNodes) {
      json.refuse(`expands past the limit of ${limits.graphNodes} nodes`);
    }
    if (extent.depth > limits.graphNesting) {
      json.refuse(`nests deeper than the limit of ${limits.graphNesting}`);
    }
    if (extent.items > limits.stateBytes) json.refuse("has more state than the limit of 16 MiB");
    if (node.type === "only_if" && extent.acts) json.refuse("has an action under it");
  }
}

function readNode(json: Json, index: number, names: Names): Node {
  const name = json.member("type");
  const type = nodeTypes.find((each) => each === name.string());
  if (!type) return name.refuse(`names no type of node: "${name.string()}"`);
  json.member("ports").items();
  const { category, fields } = nodeSpecs[type];
  return {
    ...readNamed(json),
    index,
    type,
    category,
    json,
    fields: compileFields(json.member("fields"), fields, names),
    attachments: [],
    children: [],
    behaviour: inert,
    canLock: type === "uninterruptible",
  };
}
