// Move To, Patrol, Chase and Face, by their contracts in docs/world-nodes.md.
import { nobody, type Fields, type Vector } from "sandtable";
import type { Body } from "./body.js";
import { moveResult, withChannel } from "./channels.js";
import type { Game } from "./game.js";
import { ahead, bearing, distance, turn } from "./geometry.js";

const hasDrifted = ({ move }: Body, goal: Vector) => !move || distance(move.goal, goal) > 0.25;

function moveTo(game: Game) {
  const setOff = (body: Body, { goal, speed, allow_partial: partial }: Fields<"move_to">) => {
    body.order({ goal, speed, partial });
  };
  return withChannel<Fields<"move_to">, object>(game, "legs", {
    begin(body, { fields }) {
      setOff(body, fields);
    },
    proceed(body, { fields }) {
      if (fields.keeps_up && body.status === "moving" && hasDrifted(body, fields.goal)) {
        setOff(body, fields);
      }
      return body.status === "partial" ? "success" : moveResult(body);
    },
  });
}

function patrol(game: Game) {
  function stopAhead({ route: id, routeStep }: Body) {
    const { stops = [], loop = true } = game.terrain.level.routes.get(id ?? "") ?? {};
    const round = loop ? stops : [...stops, ...stops.slice(1, -1).reverse()];
    return round[routeStep % round.length];
  }
  function walkOn(body: Body, speed: number): void {
    const stop = stopAhead(body);
    if (stop) body.order({ goal: stop.position, speed, facing: stop.facing });
  }
  return withChannel<Fields<"patrol">, { pausedUntil: number | null }>(game, "legs", {
    begin(body, { fields, memory }) {
      memory.pausedUntil = null;
      walkOn(body, fields.speed);
    },
    proceed(body, { fields, memory }) {
      const [stop, result] = [stopAhead(body), moveResult(body)];
      if (!stop) return "failure";
      if (result === "running") return result;
      if (typeof memory.pausedUntil !== "number") {
        body.routeStep++;
        memory.pausedUntil = game.now + fields.pause + stop.wait;
      }
      if (result === "failure") return result;
      if (game.now >= memory.pausedUntil) {
        memory.pausedUntil = null;
        walkOn(body, fields.speed);
      }
      return "running";
    },
  });
}

function chase(game: Game) {
  const headFor = (body: Body, goal: Vector, fields: Fields<"chase">) => {
    body.order({ goal, speed: fields.speed, stopDistance: fields.stop_distance, partial: true });
  };
  return withChannel<Fields<"chase">, { underway: boolean }>(game, "legs", {
    begin(body, { actor, fields, memory }) {
      const { enemy, lastSeen } = game.senses(actor);
      const isFar = distance(body.position, lastSeen) > fields.stop_distance + 0.01;
      memory.underway = enemy !== nobody && isFar;
      if (memory.underway) headFor(body, lastSeen, fields);
    },
    proceed(body, { actor, fields, memory }) {
      const senses = game.senses(actor);
      if (senses.enemy === nobody) return "failure";
      const result = memory.underway ? moveResult(body) : "success";
      if (result !== "running") senses.forgetEnemy();
      else if (hasDrifted(body, senses.lastSeen)) headFor(body, senses.lastSeen, fields);
      return result;
    },
  });
}

const face = (game: Game) =>
  withChannel<Fields<"face">, { facing: number }>(game, "aim", {
    begin(body, { fields, memory }) {
      memory.facing = body.facing + fields.angle;
    },
    proceed(body, { fields, memory: { facing = 0 } }) {
      const point = fields.towards === "angle" ? ahead(body.position, facing, 1) : fields.place;
      body.aim = { point, turnRate: fields.turn_rate };
      const off = Math.abs(turn(body.facing, bearing(body.position, point)));
      return off <= 1 || distance(body.position, point) <= 0.02 ? "success" : "running";
    },
  });

export function bindMoving(game: Game): void {
  game.run.bindWorldNode("move_to", moveTo(game));
  game.run.bindWorldNode("patrol", patrol(game));
  game.run.bindWorldNode("chase", chase(game));
  game.run.bindWorldNode("face", face(game));
}
