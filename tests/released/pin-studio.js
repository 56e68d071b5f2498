// For scripts/pin-release: uses the studio as a person would, and keeps what it stored in the folder named.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "../studio/browser.js";
import { asciiGrid, eventually, HILLS, Tab } from "../studio/page.js";
import { ROOT, startStudio } from "../studio/server.js";

const kept = process.argv[2];
const WORLD = `[inputs]\nwaters = "map.png"\n\n[[pass]]\nkind = "read_map"\nmap = "waters"\n`;
const files = {
  "hills.toml": HILLS,
  "world.toml": WORLD,
  "map.png": readFileSync(`${ROOT}tests/maps/crossing.png`),
};
const studio = await startStudio({ files, words: ["hills.toml"] });
const browser = await launch("WebGL2");
const tab = await Tab.open(browser, studio);

/** What each step of undo should bring back, from the oldest. */
const steps = [];
async function step(size) {
  await tab.field("Status").filter({ hasText: size }).waitFor();
  steps.push({ text: await tab.recipeText(), size });
}

await step("64 × 64");
await tab.type("Seed", 77);
await step("64 × 64");
await tab.drop(
  "dropped.asc",
  asciiGrid(40, 30, (x, y) => 300 + x * y),
);
await step("40 × 30");
await tab.button("Light").click();
await tab.field("Sun height").fill("41");
await tab.button("Light").click();
await tab.click("Rain lab");
await tab.type("Seed", 5);
await tab.button("Open").click();
await tab.click("world.toml");
await step("640 × 640");
await tab.click("Paint");
await tab.button("River").click();
await tab.field("Brush size").fill("5");
await tab.drag(tab.field("Painting"), [0.5, 0.5], [0.5, 0.95]);
await eventually(() => tab.picture("What was understood, in small"));
await tab.click("Recipe");
await step("640 × 640");

const storage = await tab.page.evaluate(() => ({ ...localStorage }));
await browser.close();
await studio.interrupt();
cpSync(studio.folder, join(kept, "workspace"), { recursive: true });
rmSync(join(kept, "workspace/.hogback/.gitignore")); // it would hide the store from git
const state = { storage, steps, sunHeight: "41", rainSeed: "5", brushSize: "5" };
writeFileSync(
  join(kept, "browser.json"),
  `${JSON.stringify(state, null, 2).replaceAll(studio.folder, "{workspace}")}\n`,
);
await studio.close();
