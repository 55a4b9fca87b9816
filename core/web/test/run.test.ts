// What a game can do with a run, beyond what the conformance kit asks of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  loadBundle,
  nobody,
  Run,
  TraceWriter,
  type CustomNode,
  type RunOptions,
} from "../src/index.js";
import { spoil } from "../tools/damage.js";
import { built, exportOf, readText } from "../tools/programs.js";
import { vector, writeProject } from "./support.js";

const kit = loadBundle(readText("conformance/nodes.json"));

const stealth = loadBundle(exportOf("samples/stealth"));
const unreal = { preset: "unreal", units_per_metre: 100, x: [1, 0, 0], y: [0, 0, 1], z: [0, 1, 0] };

/** A run whose one placed actor has a graph of this one node. */
function runOf(node: object, options: RunOptions = {}): Run {
  const project = writeProject(
    {
      keys: { spot: { name: "spot", type: "vector" }, gap: { name: "gap", type: "float" } },
      events: { call: { name: "Call out", type: "vector" } },
      data_layers: { light: { name: "light", unpainted: 1 } },
      component_types: { cargo: { name: "Cargo" } },
      component_fields: { ore: { name: "ore", type: "int", component: "cargo" } },
    },
    {
      "graphs/main.json": { name: "Main", root: "only", nodes: { only: node } },
      "levels/room.json": {
        name: "Room",
        width: 2,
        height: 1,
        rows: ["floor*2"],
        data: { light: { rows: [". 0.25"] } },
        actors: {
          one: {
            name: "One",
            position: [1, 0, 0.5],
            components: {
              brain: { graph: "main" },
              navigation: { agent_type: "walker" },
              "custom:cargo": { ore: 7 },
            },
          },
        },
      },
    },
  );
  const bundle = loadBundle(spoil(exportOf(project), { "/game_space": unreal }));
  return new Run(bundle, { level: "room", ...options });
}

const logging = (bind: string) => ({ type: "log", fields: { value: { bind } } });
const logged = (run: Run) =>
  run
    .step()
    .log.map(({ text }) => text)
    .join();

test("a run lists what is still unbound", () => {
  const run = new Run(stealth);
  run.bindWorldNode("patrol", { tick: () => "running" });
  run.bindWorldValue("enemy", () => nobody);
  assert.deepEqual(run.unbound, {
    customNodes: [],
    worldNodes: stealth.supplies.worldNodes.filter((type) => type !== "patrol"),
    worldValues: stealth.supplies.worldValues.filter((name) => name !== "enemy"),
  });
  const custom = new Run(kit);
  assert.ok(custom.unbound.customNodes.includes("Work"));
  custom.bind("Work", { tick: () => true });
  assert.ok(!custom.unbound.customNodes.includes("Work"));
});

test("placed actors take overrides, and name one another by number", () => {
  const steering = loadBundle(exportOf("samples/steering"));
  const run = new Run(steering, { level: "behaviours" });
  const { levels } = steering.json as {
    levels: { id: string; actors: { keys: { other?: string } }[] }[];
  };
  const others = levels.find(({ id }) => id === "behaviours")?.actors.map(({ keys }) => keys.other);
  assert.ok(others?.some(Boolean));
  assert.deepEqual(
    run.actors.map(({ number }) => run.actor(Number(run.get(number, "other")))?.id),
    others,
  );

  const id = run.actors[0]?.id ?? "";
  const overrides = { [id]: { name: "Idler", graph: null, keys: { other: 2 } } };
  const changed = new Run(steering, { level: "behaviours", overrides });
  assert.deepEqual(
    [changed.actor(1)?.name, changed.actor(1)?.graph, changed.get(1, "other")],
    ["Idler", null, 2],
  );
  assert.throws(
    () => new Run(steering, { level: "behaviours", overrides: { absent: {} } }),
    /absent/,
  );
});

test("placed and spawned actors draw, take turns and read layers as in the preview", () => {
  const nodes = {
    root: { type: "sequence", children: ["wait", "log"] },
    wait: { type: "wait", fields: { duration: 0, random_extra: 0.1 } },
    log: {
      type: "log",
      fields: {
        value: { bind: "zone(vector(time * 7 - floor(time * 2) * 3.5 - 0.2, height, 0.5))" },
      },
    },
  };
  const actors = [-9, -3, -1, 0, 0.7, 1.6, 2.4, 2.6, 9].map((height, index) => {
    const components = { brain: { graph: "main", think_every: 1 + (index % 3) } };
    return [`actor-${index}`, { name: `Actor ${index}`, components, keys: { height } }] as const;
  });
  const upper = {
    name: "Upper",
    elevation: 2,
    rows: ["floor@1/w1 floor ."],
    data: { zone: { rows: ["4 5 6"] } },
  };
  const project = writeProject(
    {
      keys: { height: { name: "height", type: "float" } },
      data_layers: { zone: { name: "zone", type: "int", unpainted: 9, most: 9 } },
    },
    {
      "graphs/main.json": { name: "Main", root: "root", nodes },
      "actors/latecomer.json": {
        name: "Latecomer",
        components: { brain: { graph: "main", think_every: 3 } },
      },
      "levels/room.json": {
        name: "Room",
        width: 3,
        height: 1,
        rows: ["floor floor/e2 ."],
        data: { zone: { rows: ["1 2 3"] } },
        storeys: {
          upper,
          cellar: {
            name: "Cellar",
            elevation: -3,
            rows: [". floor floor"],
            data: { zone: { rows: ["7 8 ."] } },
          },
        },
        actors: Object.fromEntries(actors),
        spawners: { door: { name: "Door", archetype: "latecomer", count: 1 } },
      },
    },
  );
  const preview = built(
    "sandtable",
    "run",
    project,
    "--ticks",
    "300",
    "--seed",
    "9",
    "--log",
    "--json",
  );

  const run = new Run(loadBundle(exportOf(project)), { level: "room", seed: 9 });
  run.spawn("latecomer");
  const log = Array.from({ length: 300 }, (_, tick) =>
    run.step().log.map(({ actor, text }) => ({ tick, actor: run.actor(actor)?.name, text })),
  ).flat();
  assert.deepEqual(log, (JSON.parse(preview) as { log: unknown }).log);
  // The 6 is over the cellar's floor, and so is never read.
  assert.equal([...new Set(log.map(({ text }) => text))].sort().join(""), "12345789");
});

test("a world node's fields and keys are in the game's space", () => {
  const move = runOf({
    type: "move_to",
    fields: { goal: { bind: "spot + vector(1, 2, 3)" }, speed: 2 },
  });
  const asked: unknown[] = [];
  move.bindWorldNode("move_to", { tick: ({ fields }) => asked.push({ ...fields }) > 0 });
  move.set(1, "spot", vector(0, 50, 0));
  move.step();
  assert.deepEqual(asked, [
    { goal: vector(100, 350, 200), speed: 200, allow_partial: false, keeps_up: false },
  ]);

  const pick = runOf({ type: "pick_random_point", fields: { key: "spot" } });
  pick.bindWorldNode("pick_random_point", {
    tick({ fields }) {
      fields.key = vector(fields.radius, 0, 0);
      return "success";
    },
  });
  pick.step();
  assert.deepEqual(pick.get(1, "spot"), vector(1000, 0, 0));
});

test("expressions work in metres, whatever the game's units", () => {
  const world = {
    position: () => vector(150, 50, 0),
    velocity: () => vector(0, 0, 200),
    health: () => 40,
  };
  const run = runOf(
    logging(
      "[position(self), velocity(self), last_seen, vector(health(self), ore(self), light(self))]",
    ),
    { world },
  );
  run.bindWorldValue("last_seen", () => vector(100, 200, 300));
  assert.equal(logged(run), "[(1.5, 0, 0.5), (0, 2, 0), (1, 3, 2), (40, 7, 0.25)]");
});

test("the game can hide an actor, and answer for fields and layers", () => {
  const ask = (world: object) =>
    logged(runOf(logging("[ore(self), light(self), if(alive(self), 1, 0)]"), { world }));
  assert.equal(ask({}), "[7, 1, 1]");
  assert.equal(ask({ field: () => 9, layer: () => 0.5 }), "[9, 0.5, 1]");
  assert.equal(ask({ field: () => 9, layer: () => 0.5, knows: () => false }), "[0, 1, 0]");
});

test("a payload is converted on its way out", () => {
  const run = runOf({
    type: "send_event",
    fields: { event: "call", payload: [1, 2, 3], to: "everyone" },
  });
  const payload = vector(100, 300, 200);
  assert.deepEqual(run.step().events, [
    { id: "call", name: "Call out", sender: 1, receiver: 0, payload },
  ]);
});

test("a wrong name, number or type throws, and changes nothing", () => {
  const run = new Run(kit);
  const { number } = run.spawn("thinker");
  const before = run.save();
  const mistakes: [() => unknown, RegExp][] = [
    [() => run.spawn("dragon"), /no archetype "dragon"/],
    [() => run.spawn("thinker", { keys: { total: 1 } }), /no actor key "total"/],
    [() => run.spawn("thinker", { thinkEvery: 0 }), /thinkEvery/],
    [() => run.spawn("thinker", { team: "green" }), /no team "green"/],
    [run.set.bind(run, number, "n", 0.5), /"n" takes a value of type int/],
    [run.set.bind(run, number, "mood", "sleepy"), /type enum/],
    [run.set.bind(run, number, "ints", 1), /list of int/],
    [run.set.bind(run, number, "ints", [1, 2, 3, 4, 5]), /room for 4/],
    [run.set.bind(run, number, "absent", 1), /no key "absent"/],
    [run.send.bind(run, number, "ping", 1), /has no payload/],
    [run.swap.bind(run, number, "absent"), /no graph "absent"/],
    [run.destroy.bind(run, 2), /no actor 2/],
  ];
  for (const [mistake, message] of mistakes) assert.throws(mistake, message);
  assert.equal(run.save(), before);
});

test("a node that destroys its own actor is stopped after the think, and cannot step", () => {
  const run = new Run(kit);
  const calls: string[] = [];
  run.bind("A", {
    tick({ actor }) {
      run.destroy(actor);
      assert.throws(() => run.step(), /cannot step/);
      calls.push(`tick ${actor} among ${run.actors.length}`);
      return "running";
    },
    stop: ({ actor }) => calls.push(`stop ${actor}`),
  });
  run.spawn("thinker");
  run.spawn("thinker");
  run.step();
  assert.deepEqual(calls, ["tick 1 among 2", "tick 2 among 2", "stop 1", "stop 2"]);
  assert.deepEqual(run.actors, []);
  assert.throws(run.bind.bind(run, "B", { tick: () => true }), /before the first step/);
});

test("a save holds what a bound node remembers, and its draws go on the same", () => {
  const drawn: number[][] = [];
  const counter: CustomNode<object, { ticks: number }> = {
    tick(call) {
      call.memory.ticks = (call.memory.ticks ?? 0) + 1;
      drawn.push([call.memory.ticks, call.fraction()]);
      return "running";
    },
  };
  const run = new Run(kit, { seed: 5 });
  run.bind("A", counter);
  run.spawn("thinker");
  run.step();
  const saved = run.save();
  run.step();
  run.load(saved);
  run.step();
  assert.deepEqual(
    drawn.map(([ticks]) => ticks),
    [1, 2, 2],
  );
  assert.deepEqual(drawn[2], drawn[1]);
  assert.notEqual(drawn[1]?.[1], drawn[0]?.[1]);
});

test("a save that is damaged, or of another export or level, is refused", () => {
  const run = new Run(stealth, { level: "warehouse" });
  run.step();
  const saved = run.save();
  const loading = (into: Run, text: string) => into.load.bind(into, text);
  assert.throws(loading(run, saved.slice(0, -1)), /damaged/);
  assert.throws(loading(run, saved.replace('"tick":1', '"tick":2')), /damaged/);
  assert.throws(loading(run, "{}"), /no save/);
  assert.throws(loading(new Run(stealth), saved), /another export or level/);
  assert.throws(loading(new Run(kit), saved), /another export or level/);

  const other = new Run(stealth, { level: "warehouse" });
  other.load(saved);
  assert.equal(other.save(), saved);
});

test("the limits that a brain meets are warned of", () => {
  const run = new Run(kit);
  run.spawn("thinker", { graph: "machine-circle" });
  for (let count = 0; count < 300; count++) run.send(1, "ping");
  const warnings = run.step().warnings.map(({ text }) => text);
  assert.match(warnings.join("\n"), /^[^\n]*256 are waiting[^\n]*\n[^\n]*16 transitions[^\n]*$/);
});

test("a trace tells what has changed, in the bundle's space, and starts afresh after a load", () => {
  const run = runOf({ type: "wait", fields: { duration: 2 / 60 } });
  const lines: unknown[] = [];
  const pose = { position: vector(100, 200, 0), forward: vector(0, 1, 0) };
  const writer = new TraceWriter(
    run,
    (line) => lines.push(JSON.parse(line)),
    () => pose,
  );
  const saved = run.save();
  for (let tick = 0; tick < 3; tick++) writer.record(run.step());
  run.load(saved);
  writer.record(run.step());
  run.destroy(1);
  writer.record(run.step());

  const whole = {
    actor: 1,
    id: "one",
    name: "One",
    archetype: null,
    graph: "main",
    position: [1, 0, 2],
    forward: [0, 0, 1],
    running: [["main", "only"]],
  };
  assert.deepEqual(lines, [
    { format: 1, kind: "trace", tick_rate: 60, level: "room" },
    { tick: 0, actors: [whole] },
    { tick: 1 },
    { tick: 2, actors: [{ actor: 1, running: [], succeeded: [["main", "only"]] }] },
    { tick: 0, actors: [whole] },
    { tick: 1, gone: [1] },
  ]);
});
