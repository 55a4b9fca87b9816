// What the nodes that walk or turn have in common: each needs the legs or the aim to itself.
import type { Status, WorldCall, WorldNode } from "sandtable";
import type { Body } from "./body.js";
import type { Game } from "./game.js";

interface Steps<Fields, Memory> {
  begin?(body: Body, call: WorldCall<Fields, Memory>): void;
  proceed(body: Body, call: WorldCall<Fields, Memory>): Status;
}

export function moveResult({ status }: Body): Status {
  return status === "moving" ? "running" : status === "arrived" ? "success" : "failure";
}

export function withChannel<Fields, Memory extends object>(
  game: Game,
  channel: "legs" | "aim",
  steps: Steps<Fields, Memory>,
): WorldNode<Fields, Memory> {
  function release(body: Body, wasStopped: boolean): void {
    body.owners[channel] = undefined;
    if (channel === "aim") body.aim = undefined;
    else if (wasStopped || body.status === "moving") body.halt();
  }
  return {
    tick(call) {
      const body = game.body(call.actor);
      // Its memory is the same object on every call, and so tells one node from another.
      const owner = body.owners[channel];
      if (owner && owner !== call.memory) return "running";
      body.owners[channel] = call.memory;
      if (!owner) steps.begin?.(body, call);
      const status = steps.proceed(body, call);
      if (status !== "running") release(body, false);
      return status;
    },
    stop({ actor, memory }) {
      if (game.body(actor).owners[channel] === memory) release(game.body(actor), true);
    },
  };
}
