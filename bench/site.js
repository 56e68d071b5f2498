// Times the static site in Chromium with nothing drawn in 3D, beside the command's studio. usage: node bench/site.js

import { readdirSync, readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { FOLDER, pageWithEngine } from "../tests/site/support.js";
import { launch } from "../tests/studio/browser.js";
import { load } from "../tests/studio/client.js";
import { startStudio } from "../tests/studio/server.js";
import { serveSite } from "../tests/studio/site.js";
import { rainInThePage } from "./rain.js";

const { httpEngine } = await load("engine/http.ts");
const RECIPES = ["erode", "mountains", "island", "canyon", "valley"];
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** From asking for the page, in a new browser with an empty cache, to the preview and then to the full land. */
async function firstLand(address) {
  const browser = await launch("none");
  const page = await browser.newPage();
  await page.goto(address, { waitUntil: "commit" });
  const shown = (word) =>
    document.querySelector("[aria-label=Status]")?.textContent.includes(word) && performance.now();
  const seconds = async (word) =>
    (await (await page.waitForFunction(shown, word, { polling: 10 })).jsonValue()) / 1000;
  const times = [await seconds("Preview"), await seconds("×")];
  await browser.close();
  return times;
}

/** Runs here and in the page. Each seed is new to the cache. */
async function secondsFor(name, engine = window.engine) {
  const { text } = (await engine.schema()).recipes.find((each) => each.name === name);
  const times = [];
  for (const seed of [1, 2, 3]) {
    const began = performance.now();
    await engine.land({ name, text: `seed = ${seed}\n${text.replace(/^seed = .*/m, "")}` });
    times.push((performance.now() - began) / 1000);
  }
  return Math.min(...times);
}

const files = readdirSync(FOLDER).map((name) => [name, readFileSync(`${FOLDER}/${name}`)]);
console.log(
  `The site is ${(zipSync(Object.fromEntries(files), { level: 9 }).length / 1e6).toFixed(1)} MB zipped.\n`,
);

const browser = await launch("none");
console.log(
  "| Site | Seconds to land, as a preview | To the full 1024² | Frames a second at 3,000 drops |\n|---|---|---|---|",
);
for (const threads of [false, true]) {
  const site = await serveSite(FOLDER, { threads });
  const times = [];
  for (let run = 0; run < 3; run++) times.push(await firstLand(site.address));
  const medians = [0, 1].map((n) => median(times.map((each) => each[n])).toFixed(1));
  const frames = await rainInThePage(browser, `${site.address}#rain`);
  console.log(`| ${threads ? "With" : "Without"} threads | ${medians.join(" | ")} | ${frames.toFixed(0)} |`);
  site.close();
}

console.log(
  "\n| Recipe | Native on one core, s | Site on one thread, s | Ratio | Site with threads, s |\n|---|---|---|---|---|",
);
const studio = await startStudio({ wrapper: ["taskset", "-c", "0"] });
const pages = [await pageWithEngine(browser, false), await pageWithEngine(browser, true)];
for (const name of RECIPES) {
  const native = await secondsFor(name, httpEngine(studio.address));
  const [alone, threaded] = [
    await pages[0].evaluate(secondsFor, name),
    await pages[1].evaluate(secondsFor, name),
  ];
  console.log(
    `| ${[name, ...[native, alone, alone / native, threaded].map((each) => each.toFixed(2))].join(" | ")} |`,
  );
}
await browser.close();
await studio.close();
