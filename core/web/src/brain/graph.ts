// A compiled graph. It is shared by every actor, and holds nothing that a run changes.
import type { Declarations, Key } from "../bundle/declarations.js";
import type { Json } from "../bundle/json.js";
import type { FieldSpecsOf, Named, NodeSpec, NodeType, ValueOf } from "../bundle/specs.js";
import type { Names } from "../expressions/compile.js";
import type { Expression } from "../expressions/types.js";
import type { Frame, NodeState } from "./frame.js";
import type { Model } from "./search.js";

export type Result = "success" | "failure";
export type Status = Result | "running";

export const resultOf = (succeeded: boolean): Result => (succeeded ? "success" : "failure");

/** What a type of node does. `starting` is whether it was not running when it was ticked. */
export interface Behaviour {
  tick(frame: Frame, state: NodeState, starting: boolean): Status;
  /** Comes after all below it has been stopped. */
  stop?(frame: Frame, state: NodeState): void;
  leave?(state: NodeState): void;
}

export type Reader<T> = (frame: Frame) => T;

export type CompiledField<Spec> = Spec extends { kind: "dependent" }
  ? Json
  : Spec extends { kind: "key" }
    ? Key | undefined
    : Spec extends { kind: "expression" }
      ? Expression | undefined
      : Spec extends { bindable: true }
        ? Reader<ValueOf<Spec>>
        : ValueOf<Spec>;

export type CompiledFields<Specs> = { readonly [Name in keyof Specs]: CompiledField<Specs[Name]> };

export interface Node extends Named {
  readonly index: number;
  readonly type: NodeType;
  readonly category: NodeSpec["category"];
  readonly json: Json;
  readonly fields: object;
  readonly attachments: Node[];
  readonly children: Node[];
  parent?: Node;
  behaviour: Behaviour;
  /** What a Subgraph, a Plan or a custom node runs. */
  callee?: Callee;
  /** Of a Planner. */
  model?: Model;
  /** Whether an Uninterruptible is at or below it. */
  canLock: boolean;
}

export interface NodeOf<T extends NodeType> extends Node {
  readonly fields: CompiledFields<FieldSpecsOf<T>>;
}

export const is = <T extends NodeType>(node: Node, ...types: T[]): node is NodeOf<T> =>
  (types as NodeType[]).includes(node.type);

export const runsGraph = ({ type }: Node): boolean => type === "subgraph" || type === "plan";

export const attached = <T extends NodeType>(node: Node, ...types: T[]): NodeOf<T>[] =>
  node.attachments.filter((each) => is(each, ...types));

export interface Graph extends Named {
  readonly keys: ReadonlyMap<string, Key>;
  /** The root first. */
  readonly nodes: readonly Node[];
}

export interface Callee {
  /** A custom node's ports are the keys of a graph with no nodes. */
  readonly graph: Graph;
  readonly inputs: ReadonlyMap<Key, Expression>;
  /** For each output that is wired, the caller's key that it is. */
  readonly outputs: ReadonlyMap<Key, Key>;
}

export interface Context extends Names {
  readonly declared: Declarations;
  /** The nodes of the same graph. */
  readonly nodesById: ReadonlyMap<string, Node>;
}

/** Makes the behaviours of some types of node. It refuses a node that is not fit to run. */
export type Behaviours = {
  readonly [T in NodeType]?: (node: NodeOf<T>, context: Context) => Behaviour;
};
