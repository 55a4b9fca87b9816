import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test, type TestContext } from "node:test";
import { chromium, type Page } from "playwright-core";
import { serveSample } from "../tools/sampleServer.js";

function findChromium(): string {
  const found = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find(existsSync);
  assert.ok(found, "There is no chromium on the PATH.");
  return found;
}

/** The page's clock stands still but for `play`, so nothing depends on the machine's speed. */
async function open(context: TestContext) {
  const { server, url } = await serveSample();
  context.after(() => server.close());
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  context.after(() => browser.close());

  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  page.setDefaultTimeout(0);
  const errors: string[] = [];
  const crash = new Promise((_, reject) => page.on("pageerror", reject));
  page.on("pageerror", ({ message }) => errors.push(message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(url);
  await Promise.race([crash, page.waitForSelector("#guards li")]);
  return { page, errors };
}

async function play(page: Page, seconds: number): Promise<void> {
  for (let frame = 0; frame < seconds * 4; frame++) await page.clock.fastForward(250);
}

/** Oldest first, without the times. */
async function logOf(page: Page): Promise<string[]> {
  const lines = await page.locator("#log li").allTextContents();
  return lines.map((line) => line.replace(/^[\d.]+ s/, "")).reverse();
}

/** How many pixels of the canvas have this colour, and their mean place. */
function findColour(page: Page, colour: number): Promise<{ count: number; x: number; y: number }> {
  return page.evaluate(`{
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let [count, x, y] = [0, 0, 0];
    for (let i = 0; i < data.length / 4; i++) {
      if ((data[4 * i] << 16 | data[4 * i + 1] << 8 | data[4 * i + 2]) !== ${colour}) continue;
      [count, x, y] = [count + 1, x + i % canvas.width, y + Math.floor(i / canvas.width)];
    }
    ({ count, x: x / count, y: y / count });
  }`);
}

const [wall, guards, intruder] = [0x8b95a7, 0x4c9aff, 0xff7a59];

test("left alone, guards patrol, investigate, chase and catch the intruder", async (context) => {
  const { page, errors } = await open(context);
  const posts = await findColour(page, guards);
  assert.ok((await findColour(page, wall)).count > 50_000);

  await play(page, 2);
  assert.deepEqual(await page.locator("#guards b").allTextContents(), Array(4).fill("Patrolling"));
  const walked = await findColour(page, guards);
  assert.ok(Math.hypot(walked.x - posts.x, walked.y - posts.y) > 5);

  await play(page, 16);
  const log = await logOf(page);
  const yard = log.filter((line) => line.startsWith("Yard guard: ")).map((line) => line.slice(12));
  assert.deepEqual(yard.slice(0, 4), ["Patrolling", "Investigating", "Chasing", "Searching"]);
  assert.ok(log.some((line) => line.endsWith("has caught the intruder.")));
  assert.deepEqual(errors, []);
});

test("keys steer the intruder, walls stop it, and a stone lures a guard", async (context) => {
  const { page, errors } = await open(context);
  const start = await findColour(page, intruder);
  await page.keyboard.down("s");
  await play(page, 1);
  await page.keyboard.up("s");
  await page.keyboard.down("d");
  await play(page, 1);
  await page.keyboard.up("d");

  // A metre is 24 pixels. The wall leaves it 0.725 m to go down, and it walks at 2.5 m/s.
  const end = await findColour(page, intruder);
  assert.ok(Math.abs(end.y - start.y - 0.725 * 24) < 4, `It went ${end.y - start.y} down.`);
  assert.ok(Math.abs(end.x - start.x - 2.5 * 24) < 4, `It went ${end.x - start.x} right.`);
  assert.ok(!(await logOf(page)).includes("Yard guard: Investigating"));

  await page.locator("canvas").click({
    button: "right",
    position: { x: end.x + 11 * 24, y: end.y - 24 },
    force: true,
  });
  await play(page, 2);
  assert.ok((await logOf(page)).includes("Yard guard: Investigating"));
  assert.deepEqual(errors, []);
});
