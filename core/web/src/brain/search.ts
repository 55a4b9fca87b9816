// The search of docs/planning.md. Every step is in the export's contract, down to its rounding.
import { at } from "../values.js";
import type { Frame } from "./frame.js";
import type { Reader } from "./graph.js";

export interface Action {
  readonly isPossible: Reader<boolean>;
  /** Gives whether it came off. */
  readonly imagine: Reader<boolean>;
}

export interface Model {
  readonly actions: readonly Action[];
  readonly horizon: number;
  readonly hasEnded: Reader<boolean>;
  readonly reward: Reader<number>;
  readVariables(frame: Frame): void;
}

interface Branch {
  readonly action: number;
  visits: number;
  total: number;
  /** What was tried next, if the action did not come off, and if it did. */
  readonly after: [Branch[], Branch[]];
}

/** It is plain data, so that a save can hold it. */
export interface SearchTree {
  readonly first: Branch[];
  /** How many more branches it may have. */
  room: number;
  iterations: number;
  least: number;
  most: number;
}

/** `Math.log` rounds differently from one engine to the next. */
export function portableLog(count: number): number {
  let halvings = 0;
  for (; count >= 2; count /= 2) halvings++;
  const ratio = (count - 1) / (count + 1);
  const square = ratio * ratio;
  let series = 0;
  for (let odd = 11; odd > 0; odd -= 2) series = series * square + 1 / odd;
  return halvings * 0.6931471805599453 + 2 * ratio * series;
}

/** Their places. */
export const possibleIn = ({ actions }: Model, frame: Frame): number[] =>
  actions.flatMap((action, place) => (action.isPossible(frame) ? [place] : []));

const branchesOf = (actions: readonly number[], fork: readonly Branch[]): Branch[] =>
  actions.flatMap((action) => fork.find((branch) => branch.action === action) ?? []);

function mostPromising(
  { least, most }: SearchTree,
  fork: readonly Branch[],
  possible: readonly number[],
  exploration: number,
): Branch | undefined {
  const logOfVisits = portableLog(fork.reduce((sum, { visits }) => sum + visits, 0));
  let [best, highest]: [Branch | undefined, number] = [undefined, -Infinity];
  for (const branch of branchesOf(possible, fork)) {
    const worth = most > least ? (branch.total / branch.visits - least) / (most - least) : 0;
    const promise = worth + exploration * Math.sqrt(logOfVisits / branch.visits);
    if (promise > highest) [best, highest] = [branch, promise];
  }
  return best;
}

/** It changes the variables, which the caller puts back. */
export function iterate(model: Model, tree: SearchTree, frame: Frame, exploration: number): void {
  const path: Branch[] = [];
  let fork: Branch[] | undefined = tree.first;
  for (let step = 0; step < model.horizon && !model.hasEnded(frame); step++) {
    const possible = possibleIn(model, frame);
    if (possible.length === 0) break;

    const tried: readonly Branch[] = fork ?? [];
    const untried = possible.find((action) => !tried.some((each) => each.action === action));
    let branch: Branch | undefined;
    if (fork && untried !== undefined && tree.room > 0) {
      branch = { action: untried, visits: 0, total: 0, after: [[], []] };
      fork.push(branch);
      tree.room--;
    } else {
      branch = mostPromising(tree, tried, possible, exploration);
    }
    if (branch) path.push(branch);

    const drawn = !branch && possible.length > 1 ? frame.brain.fraction() * possible.length : 0;
    const action = branch?.action ?? at(possible, Math.floor(drawn));
    const cameOff = at(model.actions, action).imagine(frame);
    fork = branch && branch.visits > 0 ? branch.after[cameOff ? 1 : 0] : undefined;
  }

  const reward = model.reward(frame);
  const isFirst = tree.iterations++ === 0;
  tree.least = isFirst ? reward : Math.min(tree.least, reward);
  tree.most = isFirst ? reward : Math.max(tree.most, reward);
  for (const branch of path) {
    branch.total += reward;
    branch.visits++;
  }
}

/** The place of the most visited action that is possible, and of those the best. */
export function bestAction(model: Model, tree: SearchTree, frame: Frame): number | undefined {
  let best: Branch | undefined;
  for (const branch of branchesOf(possibleIn(model, frame), tree.first)) {
    const isBetter = branch.visits === best?.visits && branch.total > best.total;
    if (isBetter || branch.visits > (best?.visits ?? 0)) best = branch;
  }
  return best?.action;
}
