// The side of the page: what each guard is doing, the controls, and the log.
import type { Game } from "./game.js";
import { moodOf } from "./moods.js";

const mostLines = 200;

export function element<Kind extends Element>(selector: string, kind: new () => Kind): Kind {
  const found = document.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`The page has no ${selector}.`);
}

function make(tag: string, ...content: (string | Node)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

export function log(seconds: number, text: string): void {
  const lines = element("#log", HTMLElement);
  lines.prepend(make("li", make("time", `${seconds.toFixed(1)} s`), text));
  lines.children[mostLines]?.remove();
}

export class Panel {
  private readonly states = new Map<number, string>();

  constructor(private readonly game: Game) {
    const controls = [...game.bundle.controls.values()].sort((a, b) =>
      b.name.localeCompare(a.name),
    );
    const keyName = (key: string) =>
      key.replace("_", " ").replace(/^./, (first) => first.toUpperCase());
    element("#controls", HTMLElement).append(
      ...controls.flatMap(({ key, name }) => [make("dt", keyName(key)), make("dd", name)]),
    );
  }

  /** Comes after every tick, so that the log misses no change. */
  logStates(): void {
    for (const { actor } of this.game.guards) {
      const { state } = moodOf(this.game.run, actor.number);
      if (state !== this.states.get(actor.number)) log(this.game.now, `${actor.name}: ${state}`);
      this.states.set(actor.number, state);
    }
  }

  draw(): void {
    const rows = this.game.guards.map(({ actor }) => {
      const { state, actions, colour } = moodOf(this.game.run, actor.number);
      const row = make("li", actor.name, make("b", state), make("small", actions.join(" · ")));
      row.style.setProperty("--colour", colour);
      return row;
    });
    element("#guards", HTMLElement).replaceChildren(...rows);
  }
}
