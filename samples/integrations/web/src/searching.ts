// Query, Claim and Use, with the steps and the single slots that the guards' search has.
import type { Fields, Step, Vector } from "sandtable";
import type { Body } from "./body.js";
import { moveResult, withChannel } from "./channels.js";
import type { Game } from "./game.js";
import { ahead, bearing, distance } from "./geometry.js";

export interface Slot {
  readonly object: number;
  readonly tag: string | null;
  readonly position: Vector;
  readonly facing: number;
  readonly rest: number;
  holder?: number | undefined;
  wasUsed: boolean;
  restsUntil: number;
}

export function slotsOf({ actor, position: middle, facing }: Body): Slot[] {
  const { slots } = actor.components;
  if (!slots) return [];
  const { tag, rest, offset, faces } = slots;
  const position = ahead(ahead(middle, facing, offset.x), facing - 90, offset.z);
  const way = faces === "ahead" ? facing : bearing(position, middle);
  return [
    { object: actor.number, tag, position, facing: way, rest, wasUsed: false, restsUntil: 0 },
  ];
}

function openings(game: Game, tag: string | null, near: Vector, within: number): Slot[] {
  const isFree = (slot: Slot) => slot.holder === undefined && game.now >= slot.restsUntil;
  return game.slots.filter(
    (slot) => slot.tag === tag && isFree(slot) && distance(slot.position, near) <= within,
  );
}

type Test = Extract<Step, { type: "test_distance" | "test_path_cost" | "test_layer" }>;

function measure(game: Game, actor: number, test: Test, place: Vector): number {
  if (test.type === "test_layer") return game.terrain.painted(test.fields.layer, place);
  if (test.type === "test_distance") return distance(test.fields.from, place);
  const { team } = game.body(actor).actor;
  const path = game.terrain.navmesh.findPath(test.fields.from, place, { team });
  return path.status === "complete" ? path.cost : NaN;
}

function bestSlot(game: Game, actor: number, steps: readonly Step[]): Slot | undefined {
  const offered: Slot[] = [];
  const tests: Test[] = [];
  for (const step of steps) {
    if (step.type === "free_slots") {
      offered.push(...openings(game, step.fields.tag, step.fields.centre, step.fields.radius));
    } else if (["test_distance", "test_path_cost", "test_layer"].includes(step.type)) {
      tests.push(step as Test);
    } else {
      throw new Error(`This game has no query step ${step.type}.`);
    }
  }

  const admits = ({ fields }: Test, value = NaN) =>
    fields.use === "score" ? !isNaN(value) : value >= fields.least && value <= fields.most;
  const survivors = offered
    .map((slot) => {
      return {
        slot,
        score: 0,
        values: tests.map((test) => measure(game, actor, test, slot.position)),
      };
    })
    .filter(({ values }) => tests.every((test, i) => admits(test, values[i])));
  for (const [i, { fields }] of tests.entries()) {
    if (fields.use === "filter") continue;
    const merit = (values: number[]) => (values[i] ?? 0) * (fields.prefer === "high" ? 1 : -1);
    const merits = survivors.map(({ values }) => merit(values));
    const [worst, spread] = [Math.min(...merits), Math.max(...merits) - Math.min(...merits)];
    for (const each of survivors) {
      each.score += fields.weight * (spread < 1e-9 ? 1 : (merit(each.values) - worst) / spread);
    }
  }
  return survivors.sort((a, b) => b.score - a.score)[0]?.slot;
}

export function bindSearching(game: Game): void {
  const heldBy = (actor: number) => game.slots.find(({ holder }) => holder === actor);
  function giveBack(actor: number): void {
    const slot = heldBy(actor);
    if (!slot) return;
    if (slot.wasUsed) slot.restsUntil = game.now + slot.rest;
    [slot.holder, slot.wasUsed] = [undefined, false];
  }

  game.run.bindWorldNode("query", {
    tick({ actor, fields, steps }) {
      const best = bestSlot(game, actor, steps);
      if (best) [fields.point_key, fields.actor_key] = [best.position, best.object];
      return best !== undefined;
    },
  });

  // Actors think one after another here, so a slot can be taken at once.
  game.run.bindWorldNode("claim", {
    tick({ actor, fields: { tag, near, within }, children: [child] }) {
      if (heldBy(actor)) {
        const status = child?.tick() ?? "failure";
        if (status !== "running") giveBack(actor);
        return status;
      }
      const [nearest] = openings(game, tag, near, within).sort(
        (a, b) => distance(a.position, near) - distance(b.position, near),
      );
      if (nearest) nearest.holder = actor;
      return nearest ? "running" : "failure";
    },
    stop({ actor }) {
      giveBack(actor);
    },
  });

  const use = withChannel<Fields<"use">, { endsAt: number | null }>(game, "legs", {
    begin(body, { actor, fields, memory }) {
      const slot = heldBy(actor);
      memory.endsAt = null;
      if (slot) body.order({ goal: slot.position, speed: fields.speed, facing: slot.facing });
    },
    proceed(body, { actor, fields, memory }) {
      const [slot, result] = [heldBy(actor), moveResult(body)];
      if (!slot || (result === "failure" && distance(body.position, slot.position) > 1)) {
        return "failure";
      }
      if (result === "running" || game.now < (memory.endsAt ??= game.now + fields.duration)) {
        return "running";
      }
      slot.wasUsed = true;
      game.run.send(slot.object, "used", body.position, actor);
      return "success";
    },
  });
  game.run.bindWorldNode("use", use);
}
