import { loadBundle } from "sandtable";
import { Game } from "./game.js";
import { element, log, Panel } from "./panel.js";
import { View } from "./view.js";

/** After a longer gap between frames, as in a hidden tab, the game does not try to catch up. */
const longestFrame = 0.25;

const response = await fetch("stealth.json");
const bundle = loadBundle(await response.text());
const game: Game = new Game(bundle, (text) => {
  log(game.now, text);
});
const canvas = element("canvas", HTMLCanvasElement);
const view = new View(canvas, game);
const panel = new Panel(game);

function work(key: string, isDown: boolean): void {
  for (const control of bundle.controls.values()) {
    if (control.key !== key) continue;
    if (isDown) game.player.press(control.action);
    else game.player.held.delete(control.action);
  }
}

const keyOf = ({ code }: KeyboardEvent) =>
  code.startsWith("Key") ? code.slice(3) : code.replace(/(?<=Shift).*|^Arrow/, "").toLowerCase();
addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey) work(keyOf(event), true);
});
addEventListener("keyup", (event) => {
  work(keyOf(event), false);
});
addEventListener("blur", () => {
  game.player.held.clear();
});
canvas.addEventListener("contextmenu", (event) => {
  event.preventDefault();
  game.player.pointer = view.placeUnder(event);
  work("right_click", true);
  work("right_click", false);
});

let owed = 0;
let latest = performance.now();
function frame(): void {
  const now = performance.now();
  owed += Math.min((now - latest) / 1000, longestFrame) * bundle.tickRate;
  latest = now;
  for (; owed >= 1; owed--) {
    game.step();
    panel.logStates();
  }
  view.draw();
  panel.draw();
  requestAnimationFrame(frame);
}
frame();
