import type { Result } from "../brain/graph.js";
import type { Vector } from "../values.js";
import type { Actor } from "./actor.js";
import type { Run } from "./run.js";
import type { Report } from "./stage.js";

/** In the game's space. */
export interface Pose {
  readonly position: Vector;
  readonly forward: Vector;
}

type Members = Record<string, unknown>;
type Ended = Partial<Record<"succeeded" | "failed", [graph: string, node: string][]>>;

const members: Record<Result, keyof Ended> = { success: "succeeded", failure: "failed" };
const triple = ({ x, y, z }: Vector) => [x, y, z];

/** Writes the `.sandtrace` file that the editor follows. It becomes the run's watcher. */
export class TraceWriter {
  /** For each actor, the text of each member as it was last written. */
  private readonly written = new Map<number, Map<string, string>>();
  private readonly ended = new Map<number, Ended>();
  private latestTick = -1;

  constructor(
    private readonly run: Run,
    /** Is given each line whole, with its line feed. */
    private readonly write: (line: string) => void,
    private readonly poseOf: (actor: number) => Pose | undefined = () => undefined,
  ) {
    const level = run.level?.id ?? null;
    this.writeLine({ format: 1, kind: "trace", tick_rate: run.bundle.tickRate, level });
    run.watch((actor, graph, node, result) => {
      const ended = this.ended.get(actor) ?? {};
      this.ended.set(actor, ended);
      (ended[members[result]] ??= []).push([graph, node]);
    });
  }

  /** Takes what a step gave, once the game has moved its actors. */
  record({ log, warnings }: Report): void {
    const tick = this.run.tick - 1;
    const gone = [...this.written.keys()].filter((actor) => !this.run.actor(actor));
    for (const actor of gone) this.written.delete(actor);
    const hasLoaded = tick <= this.latestTick;
    if (hasLoaded) this.written.clear();
    this.latestTick = tick;

    const actors = this.run.actors.flatMap((actor) => this.entryOf(actor));
    this.ended.clear();
    const lists = Object.entries({ actors, gone, log: [...log, ...warnings] });
    this.writeLine({ tick, ...Object.fromEntries(lists.filter(([, list]) => list.length > 0)) });
  }

  private entryOf({ number, id, name, archetype, graph }: Actor): Members[] {
    const { space } = this.run.bundle;
    const pose = this.poseOf(number);
    const now: Members = {
      id,
      name,
      archetype,
      graph,
      ...(pose && {
        position: triple(space.fromGame(pose.position)),
        forward: triple(space.directionFromGame(pose.forward)),
      }),
      running: this.run.running(number).map((node) => [node.graph, node.id]),
    };

    const written = this.written.get(number) ?? new Map<string, string>();
    this.written.set(number, written);
    const entry: Members = { ...this.ended.get(number) };
    for (const [member, value] of Object.entries(now)) {
      const text = JSON.stringify(value);
      if (written.get(member) !== text) entry[member] = value;
      written.set(member, text);
    }
    return Object.keys(entry).length > 0 ? [{ actor: number, ...entry }] : [];
  }

  private writeLine(line: Members): void {
    this.write(`${JSON.stringify(line)}\n`);
  }
}
