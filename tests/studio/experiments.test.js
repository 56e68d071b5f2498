// Each experiment of the rain lab does what its sentence says. The land and the settings are those that the
// page sends at a click, and are replayed here so that every run has the same number of drops.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { launch } from "./browser.js";
import { load } from "./client.js";
import { isBlue, over, Pixels, Tab, under } from "./page.js";
import { startStudio } from "./server.js";

const SEEDS = [1, 2, 77];
/** About five seconds of the lab's usual rain. */
const DROPS = 120_000;
const SIDE = 256;

const INNER = [...Array(SIDE * SIDE).keys()].filter((i) =>
  [i % SIDE, Math.floor(i / SIDE)].every((place) => place >= 4 && place < SIDE - 4),
);
const mean = (cells, measure) => cells.reduce((sum, i) => sum + Number(measure(i)), 0) / cells.length;
const around = (height, i, reach) =>
  [-reach, reach, -reach * SIDE, reach * SIDE].map((step) => height[i + step]);
/** Metres above the cells at that distance: positive on a ridge, and negative in a channel. */
const prominence = (height, i, reach) => height[i] - around(height, i, reach).reduce((a, b) => a + b) / 4;
const roughness = (height) => mean(INNER, (i) => Math.abs(prominence(height, i, 1)));
const valleyDepth = (cells, height) => mean(cells, (i) => Math.abs(prominence(height, i, 4)));
const fall = (height, i) => Math.hypot(height[i + 1] - height[i - 1], height[i + SIDE] - height[i - SIDE]);

/** How many channels at least 3 m deep are crossed by going round the mountain at several heights. */
function channelsCrossed(height) {
  let count = 0;
  for (let radius = 50; radius <= 110; radius += 10) {
    let [extreme, falling] = [Number.NEGATIVE_INFINITY, false];
    for (let angle = 0; angle < 2 * Math.PI; angle += 1 / radius) {
      const [x, y] = [Math.cos(angle), Math.sin(angle)].map((share) => Math.round(SIDE / 2 + radius * share));
      const back = (height[y * SIDE + x] - extreme) * (falling ? 1 : -1);
      if (back > 3) [falling, count] = [!falling, count + Number(falling)];
      if (back > 3 || back < 0) extreme = height[y * SIDE + x];
    }
  }
  return count;
}

/** The depth of water that each cell could hold, by Planchon and Darboux's draining of a flood. */
function hollows(height) {
  const level = height.slice();
  for (const i of INNER) level[i] = Number.POSITIVE_INFINITY;
  for (let order = INNER, drained = true; drained; order = [...order].reverse()) {
    drained = false;
    for (const i of order) {
      const next = Math.max(
        height[i],
        Math.min(level[i - 1], level[i + 1], level[i - SIDE], level[i + SIDE]),
      );
      if (next < level[i]) [level[i], drained] = [next, true];
    }
  }
  return level.map((water, i) => water - height[i]);
}

describe("the rain lab's experiments", () => {
  let studio;
  let browser;
  let tab;
  let engine;
  before(async () => {
    studio = await startStudio({ words: ["rain"] });
    engine = (await load("engine/http.ts")).httpEngine(studio.address);
    browser = await launch("none");
    tab = await Tab.open(browser, studio);
    await tab.click("Rain lab");
  });
  after(async () => {
    await browser.close();
    await studio.close();
    assert.deepEqual(tab.faults, []);
  });

  const sent = async (route, fits = () => true) =>
    (
      await tab.page.waitForRequest((each) => each.url().includes(route) && fits(each.postDataJSON()))
    ).postDataJSON();

  /** What the page asks of the engine when these buttons are clicked. */
  async function asked(...buttons) {
    const requests = Promise.all([sent("rain/open"), sent("rain/shower", ({ count }) => count > 0)]);
    for (const name of buttons) await tab.button(name).click();
    const [run, { erosion, deposition, evaporation, inertia }] = await requests;
    await tab.click("Stop");
    return { run, rain: { erosion, deposition, evaporation, inertia } };
  }

  async function replay({ run, rain }) {
    const plot = await engine.openPlot(run, run.classic);
    const start = (await engine.shower(plot, { count: 0 }, "height")).land.height;
    for (let drops = 0; drops < DROPS; drops += 3000)
      await engine.shower(plot, { ...rain, count: 3000 }, "height");
    const { land, picture } = await engine.shower(plot, { count: 0 }, "sediment");
    const data = Uint8Array.from({ length: 4 * SIDE * SIDE }, (_, i) => picture.rgb[i - (i >> 2)]);
    return { start, end: land.height, sediment: new Pixels({ width: SIDE, height: SIDE, data }) };
  }

  for (const seed of SEEDS) {
    describe(`on seed ${seed}`, () => {
      /** The mountain after the usual rain. */
      let usual;
      before(async () => {
        await tab.click("Defaults");
        await tab.type("Seed", seed);
        usual = await replay(await asked("One mountain", "Erode"));
      });

      async function onTheMountain(name) {
        const result = await replay(await asked(name));
        assert.deepEqual(result.start, usual.start);
        return result.end;
      }

      it("No inertia cuts a fine, jagged maze", async () => {
        const end = await onTheMountain("No inertia");
        over(channelsCrossed(end) / channelsCrossed(usual.end), 1.15);
        over(roughness(end) / roughness(usual.end), 1.15);
      });

      it("High inertia wears broad, smooth valleys", async () => {
        const end = await onTheMountain("High inertia");
        under(channelsCrossed(end) / channelsCrossed(usual.end), 0.85);
        over(valleyDepth(INNER, end) / valleyDepth(INNER, usual.start), 1.3);
        under(roughness(end) / roughness(usual.end), 0.7);
      });

      it("Strip the land takes much, leaves little, and spares only thin ridges", async () => {
        const end = await onTheMountain("Strip the land");
        const lost = (height) => mean(INNER, (i) => usual.start[i] - height[i]);
        over(lost(end) / lost(usual.end), 1.3);
        under(
          mean(INNER, (i) => end[i] > usual.start[i]),
          0.005,
        );
        // Sharp crests between open floors, where the usual rain leaves as many sharp channels as crests.
        const crests = (height) => mean(INNER, (i) => prominence(height, i, 2) > 15);
        const channels = (height) => mean(INNER, (i) => prominence(height, i, 2) < -15);
        over(crests(end), 0.01);
        under(crests(end), 0.1);
        over(crests(end) / channels(end), (2 * crests(usual.end)) / channels(usual.end));
      });

      it("Fill the hollows fills them into level floors, which Sediment moved shows", async () => {
        const { start, end, sediment } = await replay(await asked("Fill the hollows"));
        const depth = hollows(start);
        const deep = INNER.filter((i) => depth[i] > 20);
        over(deep.length / INNER.length, 0.03);
        over(
          mean(deep, (i) => end[i] > start[i]),
          2 / 3,
        );
        over(
          mean(deep, (i) => end[i] - start[i]),
          10,
        );
        under(mean(deep, (i) => fall(end, i)) / mean(deep, (i) => fall(start, i)), 0.4);
        over(sediment.mean(isBlue), 0.05);
      });

      it("Long-lived drops cut deep channels down to the foot of the slopes", async () => {
        const end = await onTheMountain("Long-lived drops");
        const third = usual.start.slice().sort()[Math.floor((SIDE * SIDE) / 3)];
        const foot = INNER.filter((i) => usual.start[i] < third);
        over(valleyDepth(foot, end) / valleyDepth(foot, usual.end), 1.15);
      });
    });
  }
});
