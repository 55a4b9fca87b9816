// Carries out a script of the conformance kit, through the same interface that a game has.
import type { CustomCall, CustomNode } from "../brain/bindings.js";
import type { Status } from "../brain/graph.js";
import { loadBundle, type Bundle } from "../bundle/bundle.js";
import { BundleError } from "../bundle/json.js";
import type { Overrides } from "../run/actor.js";
import { Run } from "../run/run.js";
import type { Value } from "../values.js";
import { readItem, readValue, writeValue } from "./notation.js";

type Ports = Record<string, Value>;

const statuses: Record<string, Status> = { S: "success", F: "failure", R: "running" };
const letterOf = (status: Status) => status.charAt(0).toUpperCase();

function readOverrides(words: readonly string[]): Overrides {
  const pairs = words.map((word) => {
    const equals = word.indexOf("=");
    return [word.slice(0, equals), readValue(word.slice(equals + 1))] as const;
  });
  const {
    "brain.graph": graph,
    "brain.think_every": thinkEvery,
    "team.team": team,
    ...keys
  } = Object.fromEntries(pairs);
  return {
    keys,
    ...(typeof graph === "string" && { graph: graph || null }),
    ...(typeof team === "string" && { team: team || null }),
    ...(typeof thinkEvery === "number" && { thinkEvery }),
  };
}

class Player {
  readonly trace: string[] = [];
  private readonly bindings = new Map<string, CustomNode<Ports>>();
  private loaded: Bundle | undefined;
  private current: Run | undefined;
  private seed = 0n;
  private shown: readonly string[] = [];

  constructor(
    private readonly readFile: (name: string) => string,
    private readonly onRun: (run: Run) => void,
  ) {}

  private get bundle(): Bundle {
    if (!this.loaded) throw new SyntaxError("The script has named no bundle.");
    return this.loaded;
  }

  private get run(): Run {
    return (this.current ??= this.newRun());
  }

  carryOut(line: string): void {
    const [command, ...words] = line.split(" ");
    const [first = "", second = "", third, fourth] = words;
    switch (command) {
      case "bundle":
        this.loaded = loadBundle(this.readFile(first));
        break;
      case "seed":
        this.seed = BigInt(first);
        break;
      case "leaf":
        this.bind(first, (call) => this.tickLeaf(call, first, second, third, fourth));
        break;
      case "reverse":
        this.bind(first, tickInReverse);
        break;
      case "actor":
        this.run.spawn(first, readOverrides(words.slice(1)));
        break;
      case "show":
        this.shown = words;
        break;
      case "set":
        this.run.set(Number(first), second, readValue(third ?? ""));
        break;
      case "send":
        this.run.send(Number(first), second, third === undefined ? undefined : readItem(third));
        break;
      case "swap":
        this.run.swap(Number(first), second);
        break;
      case "destroy":
        this.run.destroy(Number(first));
        break;
      case "step":
        for (let i = 0; i < Number(first); i++) this.step();
        break;
      case "save": {
        const saved = this.run.save();
        this.current = this.newRun();
        this.current.load(saved);
        break;
      }
      default:
        throw new SyntaxError(`"${line}" is no command.`);
    }
  }

  private newRun(): Run {
    const run = new Run(this.bundle, { seed: this.seed });
    for (const [name, node] of this.bindings) run.bind(name, node);
    this.onRun(run);
    return run;
  }

  private print(...words: (string | number)[]): void {
    this.trace.push(words.join(" "));
  }

  private bind(name: string, tick: CustomNode<Ports>["tick"]): void {
    this.bindings.set(name, {
      tick,
      start: ({ actor }) => this.trace.push(`start ${actor} ${name}`),
      stop: ({ actor }) => this.trace.push(`stop ${actor} ${name}`),
    });
  }

  private tickLeaf(
    { actor, ports }: CustomCall<Ports>,
    name: string,
    letters: string,
    input?: string,
    output?: string,
  ): Status {
    const letter = letters.charAt(Math.min(this.run.tick, letters.length - 1));
    const status = statuses[letter];
    if (!status) throw new SyntaxError(`"${letter}" is no result.`);
    if (input === undefined || output === undefined) {
      this.print("call", actor, name, letter);
      return status;
    }
    const value = ports[input];
    if (value === undefined) throw new SyntaxError(`"${name}" has no port "${input}".`);
    const type = this.bundle.customNodes.get(name)?.keys.get(input)?.type;
    this.print("call", actor, name, letter, writeValue(value, type));
    ports[output] = value;
    return status;
  }

  private step(): void {
    const { run, bundle } = this;
    this.print("tick", run.tick);
    const { log, events } = run.step();
    for (const { actor, text } of log) this.print("log", actor, text);
    for (const { id, name, sender, receiver, payload } of events) {
      const type = bundle.events.get(id)?.payload;
      const carried = payload === undefined ? [] : [writeValue(payload, type)];
      this.print("event", name, sender, receiver, ...carried);
    }
    for (const { number, graph, status } of run.actors) {
      const keys = this.shown.flatMap((name) => {
        const key = bundle.graphs.get(graph ?? "")?.keys.get(name) ?? bundle.keys.get(name);
        const value = run.get(number, name);
        return value === undefined ? [] : [`${name}=${writeValue(value, key?.type)}`];
      });
      this.print("actor", number, letterOf(status), ...keys);
    }
  }
}

function tickInReverse({ children }: CustomCall<Ports>): Status {
  for (const child of [...children].reverse()) {
    const status = child.tick();
    if (status !== "success") return status;
  }
  return "success";
}

/** Gives the lines of the trace. `onRun` is shown each run as it is made. */
export function playScript(
  script: string,
  readFile: (name: string) => string,
  onRun: (run: Run) => void = () => undefined,
): string[] {
  const player = new Player(readFile, onRun);
  try {
    for (const line of script.split(/\r?\n/)) {
      if (line !== "" && !line.startsWith("#")) player.carryOut(line);
    }
  } catch (error) {
    if (!(error instanceof BundleError)) throw error;
    player.trace.push(`refused ${error.path}`);
  }
  return player.trace;
}
