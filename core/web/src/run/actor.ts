import type { Brain } from "../brain/brain.js";
import type { Status } from "../brain/graph.js";
import type { Archetype } from "../bundle/actors.js";
import type { Components } from "../bundle/specs.js";
import type { Value } from "../values.js";

export interface Actor {
  /** From 1, and never used again. It is what a key of the type actor holds. */
  readonly number: number;
  /** A placed actor's id, or `#1`, `#2` and so on. */
  readonly id: string;
  readonly name: string;
  readonly archetype: string | null;
  readonly team: string | null;
  /** As exported, whatever was overridden: in metres and in the bundle's space. */
  readonly components: Components;
  /** The id of the graph that it runs. */
  readonly graph: string | null;
  /** Its root's result on its latest think. It is failure before the first. */
  readonly status: Status;
}

export interface Overrides {
  readonly name?: string;
  readonly graph?: string | null;
  readonly thinkEvery?: number;
  readonly team?: string | null;
  /** Actor keys, by name. */
  readonly keys?: Readonly<Record<string, Value>>;
}

/** What never changes about an actor. It is plain data, so that a save can hold it. */
export interface Identity extends Pick<Actor, "number" | "id" | "name" | "archetype" | "team"> {
  readonly thinkEvery: number;
  readonly placed: boolean;
}

export class LiveActor implements Actor {
  readonly number: number;
  readonly id: string;
  readonly name: string;
  readonly archetype: string | null;
  readonly team: string | null;
  readonly components: Components;

  constructor(
    readonly identity: Identity,
    readonly make: Archetype,
    readonly brain: Brain,
  ) {
    this.number = identity.number;
    this.id = identity.id;
    this.name = identity.name;
    this.archetype = identity.archetype;
    this.team = identity.team;
    this.components = make.components;
  }

  get graph(): string | null {
    return this.brain.frame?.graph.id ?? null;
  }

  get status(): Status {
    return this.brain.status;
  }
}
