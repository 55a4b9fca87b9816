import type { CustomNode, WorldNode } from "../brain/bindings.js";
import { Blackboard, type Store } from "../brain/blackboard.js";
import { Brain } from "../brain/brain.js";
import type { Host, Letter, Watcher } from "../brain/host.js";
import type { Archetype } from "../bundle/actors.js";
import { find, type Bundle } from "../bundle/bundle.js";
import type { Level } from "../bundle/level.js";
import type { Stream } from "../random.js";
import { valueToGame, type Space } from "../space.js";
import { nobody, type Value } from "../values.js";
import { LiveActor, type Identity } from "./actor.js";
import { WorldView, type World } from "./world.js";

export interface LogLine {
  readonly actor: number;
  readonly text: string;
}

export interface SentEvent {
  readonly id: string;
  readonly name: string;
  readonly sender: number;
  /** Nobody, if it was for a team or for everyone. */
  readonly receiver: number;
  readonly payload?: Value;
}

/** What has happened in a step, or since the one before. */
export interface Report {
  /** What Log nodes wrote. */
  readonly log: LogLine[];
  /** What brains sent. */
  readonly events: SentEvent[];
  /** The limits that were met. */
  readonly warnings: LogLine[];
}

/** Everything that a save replaces, but for the actors. */
export interface Progress {
  tick: number;
  seed: bigint;
  /** How many actors there have been, and how many of those were spawned. */
  made: number;
  spawned: number;
  worldKeys: Store;
  /** Actors without a team share those of `null`. */
  teamKeys: Map<string | null, Store>;
  report: Report;
}

export const emptyReport = (): Report => ({ log: [], events: [], warnings: [] });

/** Holds a run's actors, and carries what passes between their brains. */
export class Stage implements Host {
  /** By number, which is also actor order. */
  readonly actors = new Map<number, LiveActor>();
  readonly customNodes = new Map<string, CustomNode>();
  readonly worldNodes = new Map<string, WorldNode>();
  readonly world: WorldView;
  readonly tickRate: number;
  readonly space: Space;
  watcher: Watcher | undefined;
  progress: Progress;
  private readonly undelivered: Letter[] = [];

  constructor(
    readonly bundle: Bundle,
    readonly level: Level | undefined,
    world: World,
    seed: bigint,
  ) {
    this.tickRate = bundle.tickRate;
    this.space = bundle.space;
    this.world = new WorldView(world, bundle.space, level, (actor) => this.actors.get(actor)?.make);
    this.progress = {
      tick: 0,
      seed,
      made: 0,
      spawned: 0,
      worldKeys: new Map(),
      teamKeys: new Map(),
      report: emptyReport(),
    };
  }

  get tick(): number {
    return this.progress.tick;
  }

  add(identity: Identity, make: Archetype, keys: Store, stream: Stream): LiveActor {
    const { teamKeys, worldKeys } = this.progress;
    const team = teamKeys.get(identity.team) ?? new Map<string, Value>();
    teamKeys.set(identity.team, team);
    const blackboard = new Blackboard({ actor: keys, team, world: worldKeys });
    const actor = new LiveActor(
      identity,
      make,
      new Brain(this, identity.number, blackboard, stream),
    );
    this.actors.set(actor.number, actor);
    return actor;
  }

  log(actor: number, text: string): void {
    this.progress.report.log.push({ actor, text });
  }

  warn(actor: number, text: string): void {
    this.progress.report.warnings.push({ actor, text });
  }

  post(letter: Letter): void {
    const { type, sender, payload, to } = letter;
    if (typeof to === "number" && !this.actors.has(to)) return;
    this.progress.report.events.push({
      id: type.id,
      name: type.name,
      sender,
      receiver: typeof to === "number" ? to : nobody,
      ...(payload !== undefined && { payload: valueToGame(this.space, payload) }),
    });
    if (to === sender) this.deliver(letter);
    else this.undelivered.push(letter);
  }

  deliver({ type, sender, payload, to }: Letter): void {
    const message = { event: type.id, sender, payload };
    if (typeof to === "number") {
      this.actors.get(to)?.brain.receive(message);
      return;
    }
    const team = this.actors.get(sender)?.team;
    for (const actor of this.actors.values()) {
      const addressed = to === "everyone" || actor.team === team;
      if (addressed && actor.number !== sender) actor.brain.receive(message);
    }
  }

  think(): void {
    const actors = [...this.actors.values()];
    for (const { identity, brain } of actors) {
      if ((this.tick + identity.number - 1) % identity.thinkEvery === 0) brain.think();
    }
    this.commit(actors);
    for (const actor of actors) {
      const { nextGraph } = actor.brain;
      if (nextGraph !== undefined) this.swap(actor, nextGraph);
    }
  }

  swap(actor: LiveActor, graph: string | null): void {
    actor.brain.swap(graph === null ? undefined : find(this.bundle.graphs, graph, "graph"));
    this.commit([actor]);
  }

  private commit(actors: readonly LiveActor[]): void {
    for (const { brain } of actors) brain.blackboard.commit();
    for (const letter of this.undelivered.splice(0)) this.deliver(letter);
  }
}
