// Times the engine and the transport as the page meets them, in Chromium with nothing drawn: through the page's
// own client, and for gestures on the land through the page itself. usage: node bench/studio.js

import { launch } from "../tests/studio/browser.js";
import { bundled } from "../tests/studio/client.js";
import { handle } from "../tests/studio/land.js";
import { Tab } from "../tests/studio/page.js";
import { startStudio } from "../tests/studio/server.js";
import { rainInThePage } from "./rain.js";

async function rain() {
  const engine = window.client.httpEngine(location.href);
  const recipe = (await engine.schema()).recipes.find(({ name }) => name === "rain");
  const plot = await engine.openPlot({ ...recipe, passes: 1 }, true);
  // Two at a time, as the page asks for them.
  const askInTurn = async () => {
    for (let frame = 0; frame < 300; frame++) await engine.shower(plot, { count: 3000 }, "relief");
  };
  const began = performance.now();
  await Promise.all([askInTurn(), askInTurn()]);
  return 600_000 / (performance.now() - began);
}

/** Moves the first slider of each pass in turn, and compares each preview with its full result. */
async function previews() {
  const engine = window.client.httpEngine(location.href);
  const schema = await engine.schema();
  const valley = schema.recipes.find(({ name }) => name === "valley");
  const moves = [];
  for (const [index, pass] of window.toml.readToml(valley.text).pass.entries()) {
    const canShrink = ({ name, type, range }) =>
      type.startsWith("number") &&
      typeof pass[name] === "number" &&
      pass[name] !== 0 &&
      0.9 * pass[name] >= (range?.[0] ?? -Infinity);
    const slider = schema.passes.find(({ kind }) => kind === pass.kind).parameters.find(canShrink);
    if (!slider) continue;
    await engine.land({ ...valley, preview: true });
    const run = {
      ...valley,
      text: window.toml.setKey(valley.text, index, slider.name, 0.9 * pass[slider.name]),
    };
    const began = performance.now();
    const small = (await engine.land({ ...run, preview: true })).land;
    const previewed = performance.now();
    const full = (await engine.land(run)).land;
    const done = performance.now();
    let squares = 0;
    full.height.forEach((height, i) => {
      const x = ((i % full.columns) * (small.columns - 1.001)) / (full.columns - 1);
      const y = (Math.floor(i / full.columns) * (small.rows - 1.001)) / (full.rows - 1);
      const corner = Math.floor(y) * small.columns + Math.floor(x);
      const along = (at) => small.height[at] * (1 - (x % 1)) + small.height[at + 1] * (x % 1);
      squares += (along(corner) * (1 - (y % 1)) + along(corner + small.columns) * (y % 1) - height) ** 2;
    });
    const error = Math.sqrt(squares / full.height.length) / (full.high - full.low);
    moves.push({ preview: previewed - began, full: done - previewed, error: 100 * error });
  }
  return moves;
}

/** Moves `hero`, and then adds strokes. Gives the times of each edit's preview and finished land. */
async function edits() {
  const engine = window.client.httpEngine(location.href);
  const world = (await engine.schema()).recipes.find(({ name }) => name === "open_world");
  const hero = window.toml.readToml(world.text).pass.findIndex(({ id }) => id === "hero");
  const timed = async (text) => {
    const times = [];
    for (const preview of [true, false]) {
      const began = performance.now();
      await engine.land({ ...world, text, preview });
      times.push(performance.now() - began);
    }
    return times;
  };
  await timed(world.text);
  const [drags, strokes] = [[], []];
  for (let n = 1; n <= 10; n++)
    drags.push(await timed(window.toml.setKey(world.text, hero, "at", [[6300 - 50 * n, 1600]])));
  await timed(world.text);
  for (let n = 1; n <= 10; n++) {
    const stroke = [0, 300].map((south) => [200 * n, 5000 + south]);
    strokes.push(
      await timed(window.toml.insertPass(world.text, hero + 1, { kind: "brush", strokes: [stroke] })),
    );
  }
  return { "A drag of `hero`": drags, "A brush stroke": strokes };
}

/** Runs in the page. Fills `window.arrivals` with the time from the next pointer move to each land asked for after it. */
function timeNextMove() {
  const arrivals = [];
  addEventListener(
    "pointermove",
    ({ timeStamp }) => {
      const observer = new PerformanceObserver((list) => {
        const lands = list
          .getEntries()
          .filter(({ name, startTime }) => /api\/land/.test(name) && startTime > timeStamp);
        arrivals.push(...lands.map(({ responseEnd }) => responseEnd - timeStamp));
        if (arrivals.length > 1) observer.disconnect();
      });
      observer.observe({ type: "resource" });
    },
    { once: true, capture: true },
  );
  window.arrivals = arrivals;
}

/** A gesture of two moves in the real page. The second is timed, and the button comes up at its preview. */
async function timedGesture({ page }, [x, y], [right, down]) {
  const arrived = (count) => page.waitForFunction((n) => window.arrivals.length >= n, count, { polling: 5 });
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (const share of [0.5, 1]) {
    await page.evaluate(timeNextMove);
    await page.mouse.move(x + share * right, y + share * down);
    await arrived(1);
  }
  await page.mouse.up();
  await arrived(2);
  return page.evaluate(() => window.arrivals);
}

/** For drags of `hero` and for strokes: the times to the preview and to the finished land. */
async function gestures() {
  const RUNS = 10;
  const world = await startStudio({ words: ["open_world"] });
  const browser = await launch("WebGL2");
  try {
    const tab = await Tab.open(browser, world, { width: 1280, height: 800 }, { drawing: false });
    const [drags, strokes] = [[], []];
    for (let n = 0; n < RUNS; n++) {
      // To and fro by unequal steps, so that no place is in the cache.
      const by = n % 2 ? [20 + n, 0] : [-20 - n, 1];
      drags.push(await timedGesture(tab, await handle(tab, "Point 1 of hero"), by));
      await tab.settled();
    }
    await tab.click("Brush tool");
    for (let n = 0; n < RUNS; n++) {
      strokes.push(await timedGesture(tab, await tab.point(tab.view, [0.3 + 0.03 * n, 0.5]), [20, 40]));
      await tab.settled();
    }
    return { "A drag of `hero`": drags, "A brush stroke": strokes };
  } finally {
    await browser.close();
    await world.close();
  }
}

function row(name, values) {
  const sorted = [...values].sort((a, b) => a - b);
  const figures = [0.5, 0.95, 1].map((share) => sorted[Math.round(share * (sorted.length - 1))].toFixed(1));
  console.log(`| ${name} | ${values.length} | ${figures.join(" | ")} |`);
}

function editRows(edited, spans) {
  for (const [name, times] of Object.entries(edited)) {
    for (const [n, span] of spans.entries())
      row(
        `${name} on \`open_world\`, ${span}, ms`,
        times.map((each) => each[n]),
      );
  }
}

const studio = await startStudio();
const browser = await launch("none");
try {
  const page = await browser.newPage();
  await page.goto(studio.address.replace("/?", "/main.css?")); // the page's origin, without the page
  for (const [globalName, module] of [
    ["client", "engine/http.ts"],
    ["toml", "recipe/toml.ts"],
  ])
    await page.evaluate(
      `${await bundled(module, { format: "iife", globalName })}; window.${globalName} = ${globalName}; 0`,
    );
  const frames = await page.evaluate(rain);
  const moves = await page.evaluate(previews);
  console.log("| Studio | Runs | Median | 95th percentile | Worst |\n|---|---|---|---|---|");
  row(
    "A slider move in `valley` to its preview, ms",
    moves.map((move) => move.preview),
  );
  row(
    "From there to the full 1024², ms",
    moves.map((move) => move.full),
  );
  row(
    "The preview's RMS error, % of relief",
    moves.map((move) => move.error),
  );
  editRows(await page.evaluate(edits), ["to its preview", "from there to the full 1024²"]);
  editRows(await gestures(), ["in the page, to its preview", "in the page, in all to the full 1024²"]);
  const drawn = await rainInThePage(browser, studio.address);
  console.log(`\nRain, in frames a second: ${frames.toFixed(0)} delivered, ${drawn.toFixed(0)} in the page.`);
} finally {
  await browser.close();
  await studio.close();
}
