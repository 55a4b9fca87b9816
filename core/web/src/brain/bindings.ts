// What a game implements. Every vector, distance and speed here is in the game's space.
import type { nodeSpecs } from "../bundle/catalogue.js";
import type { FieldSpecsOf, NodeType, ValueOf } from "../bundle/specs.js";
import type { Value } from "../values.js";
import type { Status } from "./graph.js";

export interface Child {
  readonly running: boolean;
  tick(): Status;
  stop(): void;
}

/** One actor's use of one node. It is valid only while the runtime is calling the node. */
export interface Call<Memory = object> {
  readonly actor: number;
  /** Those that are still running when the node ends are stopped. */
  readonly children: readonly Child[];
  /** Empty at first. It lasts from one start to the next, and a save holds it as JSON. */
  readonly memory: Partial<Memory>;
  /** Draws from the actor's random stream: from 0 up to but not including 1. */
  fraction(): number;
}

export interface Binding<NodeCall> {
  /** Comes just before the first tick. A condition has no start. */
  start?(call: NodeCall): void;
  /** `true` is success and `false` is failure. A condition that says "running" has failed. */
  tick(call: NodeCall): Status | boolean;
  /** Comes only if the node is stopped while it is running, and after its children's. */
  stop?(call: NodeCall): void;
}

export interface CustomCall<Ports = object, Memory = object> extends Call<Memory> {
  /** By name. Assigning to an output changes the key that it is wired to. */
  readonly ports: Ports;
}

export type CustomNode<Ports = object, Memory = object> = Binding<CustomCall<Ports, Memory>>;

type NamesOf<Specs, Kind> = {
  [Name in keyof Specs]: Specs[Name] extends { kind: Kind } ? Name : never;
}[keyof Specs];

type GameFields<Specs> = {
  readonly [Name in Exclude<keyof Specs, NamesOf<Specs, "key">>]: Specs[Name] extends {
    kind: "dependent";
  }
    ? Value
    : ValueOf<Specs[Name]>;
} & Record<NamesOf<Specs, "key">, Value | undefined>;

/**
 * Reading a field works it out afresh. A field that names a key stands for that key: it can be read
 * and assigned to, and is `undefined` if it names none.
 */
export type Fields<T extends NodeType> = GameFields<FieldSpecsOf<T>>;

export type StepType = (typeof nodeSpecs.query.attachments)[number];
export type Step = { [T in StepType]: { readonly type: T; readonly fields: Fields<T> } }[StepType];

export interface WorldCall<Values = object, Memory = object> extends Call<Memory> {
  readonly fields: Values;
  /** What hangs below a Query. */
  readonly steps: readonly Step[];
}

export type WorldNode<Values = object, Memory = object> = Binding<WorldCall<Values, Memory>>;
