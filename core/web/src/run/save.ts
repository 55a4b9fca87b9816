// A save is one line that says what it is, and a second with the state.
import { Frame, type SavedFrame } from "../brain/frame.js";
import type { Status } from "../brain/graph.js";
import type { Inbox } from "../brain/inbox.js";
import { find } from "../bundle/bundle.js";
import { checksum } from "../checksum.js";
import type { Stream } from "../random.js";
import { at, type Value } from "../values.js";
import type { Identity } from "./actor.js";
import type { Report, Stage } from "./stage.js";

type SavedStore = [string, Value][];

interface SavedActor {
  identity: Identity;
  keys: SavedStore;
  stream: Stream;
  inbox: Inbox;
  status: Status;
  running: [graph: string, frame: SavedFrame] | null;
}

interface Saved {
  tick: number;
  seed: string;
  made: number;
  spawned: number;
  worldKeys: SavedStore;
  teamKeys: [string | null, SavedStore][];
  report: Report;
  actors: SavedActor[];
}

const magic = "sandtable-typescript-save 1";
const origin = ({ bundle, level }: Stage) => checksum(`${bundle.checksum} ${level?.id ?? ""}`);

export function save(stage: Stage): string {
  const { progress } = stage;
  const saved: Saved = {
    ...progress,
    seed: String(progress.seed),
    worldKeys: [...progress.worldKeys],
    teamKeys: Array.from(progress.teamKeys, ([team, keys]) => [team, [...keys]]),
    actors: Array.from(stage.actors.values(), ({ identity, brain }) => ({
      identity,
      keys: [...brain.blackboard.stores.actor],
      stream: brain.stream,
      inbox: brain.inbox,
      status: brain.status,
      running: brain.frame ? [brain.frame.graph.id, brain.frame.save()] : null,
    })),
  };
  const state = JSON.stringify(saved);
  return `${magic} ${origin(stage)} ${checksum(state)}\n${state}`;
}

function open(stage: Stage, text: string): Saved {
  const [header = "", state = ""] = text.split(/\r?\n/);
  if (!header.startsWith(`${magic} `)) throw new Error("This is no save of this runtime's format.");
  const [from, sum] = header.slice(magic.length + 1).split(" ");
  if (Number(sum) !== checksum(state)) throw new Error("The save is damaged.");
  if (Number(from) !== origin(stage)) throw new Error("The save is of another export or level.");
  return JSON.parse(state) as Saved;
}

export function load(stage: Stage, text: string): void {
  const { actors, ...saved } = open(stage, text);
  const { bundle, level } = stage;
  stage.progress = {
    ...saved,
    seed: BigInt(saved.seed),
    worldKeys: new Map(saved.worldKeys),
    teamKeys: new Map(saved.teamKeys.map(([team, keys]) => [team, new Map(keys)])),
  };
  stage.actors.clear();
  for (const { identity, keys, stream, inbox, status, running } of actors) {
    const make = identity.placed
      ? at(level?.actors ?? [], identity.number - 1)
      : find(bundle.archetypes, identity.archetype ?? "", "archetype");
    const { brain } = stage.add(identity, make, new Map(keys), stream);
    brain.inbox = inbox;
    brain.status = status;
    if (!running) continue;
    brain.frame = new Frame(brain, find(bundle.graphs, running[0], "graph"));
    brain.frame.restore(running[1]);
  }
}
