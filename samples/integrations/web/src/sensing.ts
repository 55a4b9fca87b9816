// The world values, and the nodes that act on what a guard knows.
import { nobody, type Fields } from "sandtable";
import { withChannel } from "./channels.js";
import type { Game } from "./game.js";
import { distance } from "./geometry.js";

const attack = (game: Game) =>
  withChannel<Fields<"attack">, object>(game, "aim", {
    begin(body, { fields }) {
      body.target = nobody;
      body.shotsLeft = fields.shots || Infinity;
    },
    proceed(body, { actor, fields }) {
      const { enemy, sensesEnemy, lastSeen } = game.senses(actor);
      if (body.shotsLeft === 0 || (body.target !== nobody && body.target !== enemy))
        return "success";
      const range = game.weaponOf(body)?.range ?? -1;
      const canHit = fields.actor === enemy && sensesEnemy;
      if (!canHit || distance(body.position, lastSeen) > range) return "failure";
      body.target = enemy;
      body.aim = { point: lastSeen, turnRate: fields.turn_rate };
      return "running";
    },
  });

export function bindSensing(game: Game): void {
  const { run } = game;
  run.bindWorldValue("sees_enemy", (actor) => game.senses(actor).seesEnemy);
  run.bindWorldValue("enemy", (actor) => game.senses(actor).enemy);
  run.bindWorldValue("last_seen", (actor) => game.senses(actor).lastSeen);
  run.bindWorldValue("suspicion", (actor) => game.senses(actor).suspicion);
  run.bindWorldValue("suspect_at", (actor) => game.senses(actor).suspectAt);
  run.bindWorldValue("heard_at", (actor) => game.senses(actor).heardAt);
  // The runtime settles an infinity to the largest float.
  run.bindWorldValue("since_heard", (actor) => game.now - game.senses(actor).heardTime);

  run.bindWorldNode("attack", attack(game));
  run.bindWorldNode("forget", {
    tick({ actor, fields }) {
      if (fields.what !== "enemies") game.senses(actor).forgetNoise();
      if (fields.what !== "noise") game.senses(actor).forgetEnemy();
      return "success";
    },
  });
  run.bindWorldNode("tell_team", {
    tick({ actor, fields }) {
      const { enemy, lastSeen, sensedAt } = game.senses(actor);
      if (enemy === nobody || fields.actor !== enemy) return "failure";
      game.shout(game.body(actor), fields.range, { actor: enemy, place: lastSeen, time: sensedAt });
      return "success";
    },
  });
  run.bindWorldNode("despawn", {
    tick({ actor, fields }) {
      if (!game.knows(fields.actor, actor)) return "failure";
      run.destroy(fields.actor);
      return "success";
    },
  });
}
