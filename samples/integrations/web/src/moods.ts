import type { Run } from "sandtable";

const colours: Record<string, string> = {
  Investigating: "#fbd24d",
  Chasing: "#ff5d5d",
  Searching: "#c79bff",
};

/** What a guard's graph is doing, for showing. */
export function moodOf(run: Run, actor: number) {
  const running = run.running(actor);
  const state = running.find(({ type }) => type === "state")?.name ?? "";
  const doing = new Set<string>([...run.bundle.supplies.worldNodes, "wait"]);
  const actions = running.filter(({ type }) => doing.has(type)).map(({ name }) => name);
  return { state, actions, colour: colours[state] ?? "#7db5ff" };
}
