// Times the finer windows of `mountains` in the real page, with nothing drawn, and follows the memory of the server
// and of the page over a long flight. usage: node bench/descent.js

import { launch } from "../tests/studio/browser.js";
import { load } from "../tests/studio/client.js";
import { Tab } from "../tests/studio/page.js";
import { startStudio } from "../tests/studio/server.js";

const LEGS = 120;

/** Runs in the page. For each window: the time since the camera last moved or a window last came. */
function timeWindows() {
  let since = 0;
  let moved = false;
  window.waits = [];
  for (const type of ["wheel", "pointerup"])
    addEventListener(
      type,
      ({ timeStamp }) => {
        [since, moved] = [timeStamp, true];
      },
      true,
    );
  new PerformanceObserver((list) => {
    for (const { name, startTime, responseEnd } of list.getEntries()) {
      if (!/api\/close-up/.test(name)) continue;
      window.waits.push({ first: moved, engine: responseEnd - startTime, all: responseEnd - since });
      moved = false;
    }
  }).observe({ type: "resource" });
}

function row(name, values) {
  const sorted = [...values].sort((a, b) => a - b);
  const figures = [0.5, 0.95, 1].map((share) => sorted[Math.round(share * (sorted.length - 1))].toFixed(0));
  console.log(`| ${name} | ${values.length} | ${figures.join(" | ")} |`);
}

/** The engine and the transport alone: each level at ten places. */
async function timeLevels(engine) {
  const run = (await engine.schema()).recipes.find(({ name }) => name === "mountains");
  const times = [];
  for (const level of (await engine.land(run)).closeUps.cells.keys()) {
    for (let n = 1; n <= 10; n++) {
      const began = performance.now();
      await engine.closeUp(run, level, [2800 * n, 15_000]);
      times.push(performance.now() - began);
    }
  }
  return times.slice(1);
}

const studio = await startStudio({ words: ["mountains"] });
const browser = await launch("WebGL2");
try {
  const tab = await Tab.open(browser, studio, { width: 1280, height: 800 }, { drawing: false });
  const { page } = tab;
  await tab.click("Light");
  await tab.field("Mesh").selectOption("1024");
  await tab.click("Light");
  await page.evaluate(timeWindows);
  const middle = await tab.point(tab.view, [0.5, 0.55]);
  await page.mouse.move(...middle);
  while (!/ 1 m cells/.test(await tab.text("Status"))) {
    await page.mouse.wheel(0, -300);
    await tab.settled();
  }
  const debug = await page.context().newCDPSession(page);
  const memory = [];
  for (let leg = 1; leg <= LEGS; leg++) {
    // A wide circle.
    const turn = (2 * Math.PI * leg) / LEGS;
    await page.mouse.move(...middle);
    await page.mouse.down({ button: "right" });
    await page.mouse.move(middle[0] + 250 * Math.cos(turn), middle[1] + 250 * Math.sin(turn));
    await page.mouse.up({ button: "right" });
    await tab.settled();
    if (leg % (LEGS / 4) !== 0) continue;
    await debug.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await debug.send("Runtime.getHeapUsage");
    memory.push([studio.megabytes(), (usedSize + backingStorageSize) / 2 ** 20]);
  }
  const [opening, ...waits] = await page.evaluate(() => window.waits);
  console.log("| A finer window, ms | Runs | Median | 95th percentile | Worst |\n|---|---|---|---|---|");
  row("The land's first", [opening.all]);
  row(
    "Any other, from its request",
    waits.map(({ engine }) => engine),
  );
  row(
    "From the camera's stop to the next",
    waits.filter(({ first }) => first).map(({ all }) => all),
  );
  await page.close();
  row(
    "With no page, from its request",
    await timeLevels((await load("engine/http.ts")).httpEngine(studio.address)),
  );
  for (const [n, name] of ["server", "page"].entries())
    console.log(
      `\nMB in the ${name} after each quarter of the flight: ${memory.map((each) => each[n].toFixed(0)).join(", ")}`,
    );
} finally {
  await browser.close();
  await studio.close();
}
