// Naming places: what a click is taken to mean, and names on the view and in the recipe.

import assert from "node:assert/strict";
import { after, before, beforeEach, describe, it } from "node:test";
import { restartServer, stopServer } from "./actions.js";
import { launch } from "./browser.js";
import { load } from "./client.js";
import { openTablet } from "./fingers.js";
import { apart, dragBy, handle, near, passesIn, placeAt, storedText } from "./land.js";
import { HILLS, over } from "./page.js";
import { startStudio } from "./server.js";
import { ONLY_WITH_SERVER } from "./site.js";

const { guessPlace } = await load("place/guess.ts");

const AWKWARD = [
  `=SUM(A1), "Ben" O'Neil \\ #1`,
  "<img src=x onerror=alert(1)> &amp; $& `x`",
  "جبل الشيخ 富士山 Þórsmörk 🏔",
  "off",
  "1,250",
  "“Curly” [[pass]] true",
];

describe("the guess at what is named", () => {
  // 10 km of plain with the sea in the west, a cone, a long ridge, a lake and a river.
  const heightAt = (x, y) => {
    const ridge = 800 - 60 * Math.abs(y - 85) - 2 * Math.abs(x - 90);
    return x < 10 ? -20 : Math.max(10, 1000 - 80 * Math.hypot(x - 70, y - 30), ridge);
  };
  const plane = (value) =>
    Float32Array.from({ length: 101 * 101 }, (_, i) => value(i % 101, Math.floor(i / 101)));
  const land = {
    ...{ columns: 101, rows: 101, cellX: 100, cellY: 100, low: -20, high: 1000, seaLevel: 0 },
    height: plane(heightAt),
    water: plane((x, y) => (x < 10 ? 20 : Math.hypot(x - 30, y - 20) < 4 ? 3 : 0)),
    rivers: Float32Array.of(2, 5, 10, 50, 50, 50),
  };
  const guess = (east, south) => guessPlace(land, [east, south], 150);

  it("follows the land", () => {
    const places = {
      sea: [500, 500],
      lake: [3000, 2000],
      town: [3000, 4000],
      range: [4000, 8400],
      region: [7000, 4000],
    };
    for (const [type, at] of Object.entries(places)) assert.deepEqual(guess(...at), { type, at });
  });

  it("moves onto a summit or a river that was just missed", () => {
    assert.deepEqual(guess(7100, 3000), { type: "peak", at: [7000, 3000] });
    assert.deepEqual(guess(2500, 5060), { type: "river", at: [2500, 5000] });
  });
});

describe("the Name tool", () => {
  const LAKE = '[[pass]]\nkind = "lake"\noutline = [[150, 600], [400, 600], [400, 850], [150, 850]]\n\n';
  const TEXT = HILLS.replace('[[pass]]\nkind = "flow"', `${LAKE}$&`);
  const BARE = [0.6, 0.4];
  let studio;
  let browser;
  let tab;
  let fingers;
  let runs = 0;
  before(async () => {
    studio = await startStudio({ files: { "hills.toml": TEXT }, words: ["hills.toml"] });
    browser = await launch("WebGL2");
    ({ tab, fingers } = await openTablet(browser, studio, { width: 1100, height: 700 }, { drawing: false }));
    tab.page.on("request", (request) => {
      if (request.url().includes("/api/land")) runs++;
    });
  });
  beforeEach(async () => {
    await tab.press("m");
    await tab.setRecipe(TEXT);
    await tab.click("Name tool");
  });
  after(async () => {
    await browser.close();
    await studio.close();
    assert.deepEqual(tab.faults, []);
  });

  const clickAt = async (place) => tab.page.mouse.click(...(await tab.point(tab.view, place)));
  const clickOn = async (label) => tab.page.mouse.click(...(await handle(tab, label)));
  const passes = async () => passesIn(await storedText(tab));
  const onView = () => tab.page.locator(".place-name").allTextContents();
  async function typeName(name) {
    await tab.keys.insertText(name);
    await tab.press("Enter");
  }

  it("adds, moves, renames and deletes a label, each as one step, without making the land again", async () => {
    const place = await placeAt(tab, await tab.point(tab.view, BARE));
    const made = runs;
    await clickAt(BARE);
    await tab.field("What is named").selectOption("region");
    await tab.keys.type("Farmarch"); // each of these letters is also a key of the view
    await tab.press("Enter");
    const { label } = await passes();
    assert.deepEqual([label.text, label.type], ["Farmarch", "region"]);
    near(label.at[0], place, 40);
    const texts = [TEXT, await storedText(tab)];

    await dragBy(tab, "All of label", [-60, 0]);
    over(apart((await passes()).label.at[0], label.at[0]), 40);
    texts.push(await storedText(tab));
    await clickOn("All of label");
    await typeName("Nearmarch");
    assert.deepEqual(await onView(), ["Nearmarch"]);
    texts.push(await storedText(tab));
    await clickOn("All of label");
    await tab.click("Remove the name");
    assert.equal(await storedText(tab), TEXT);

    for (const text of texts.reverse()) {
      await tab.press("Control+z");
      assert.equal(await storedText(tab), text);
    }
    assert.equal(runs, made);
  });

  it("names the feature under the pointer, and leaves it when the name is removed", async () => {
    const corners = [await handle(tab, "Point 1 of lake"), await handle(tab, "Point 3 of lake")];
    await tab.page.mouse.click(...[0, 1].map((axis) => 0.75 * corners[0][axis] + 0.25 * corners[1][axis]));
    await typeName("Stillwater");
    assert.equal(await storedText(tab), TEXT.replace("850]]\n", '$&name = "Stillwater"\n'));
    await tab.press("m");
    await tab.click("Rename");
    await tab.press("Backspace");
    await tab.press("Enter");
    assert.equal(await storedText(tab), TEXT);
  });

  it("keeps any name as text, on the view, in the panel and for the command", async () => {
    for (const [n, name] of AWKWARD.entries()) {
      await clickAt([0.5, 0.7 - 0.09 * n]); // upward, as a name hangs below its place
      await typeName(name);
    }
    const shown = await onView();
    for (const name of AWKWARD)
      assert.ok(
        shown.some((each) => name.startsWith(each.replace("…", ""))),
        name,
      );
    assert.equal(await tab.page.locator("img, [role=alert]").count(), 0);
    await tab.type("Text", "off");
    studio.write("named.toml", await storedText(tab));
    studio.command("run", "named.toml", "-o", "named", "--set", "output.view=false");
    const { labels } = JSON.parse(studio.read("named/scenery.json"));
    assert.deepEqual(
      labels.map(({ text }) => text),
      [...AWKWARD.slice(0, -1), "off"],
    );
  });

  it("keeps a name that is left unfinished, and drops one that is cancelled or empty", async () => {
    await clickAt(BARE);
    await tab.keys.type("Lost");
    await tab.press("Escape");
    await clickAt(BARE);
    await typeName("  ");
    assert.equal(await storedText(tab), TEXT);
    await clickAt(BARE);
    await tab.keys.type("One");
    await clickAt([0.6, 0.6]);
    await tab.keys.type("Two");
    await tab.click("Peak tool");
    assert.deepEqual((await onView()).sort(), ["One", "Two"]);
  });

  it("reports a mistake in a label, though it changes no land", async () => {
    for (const [keys, words] of [
      ['type = "twon"\nat = [[5, 5]]', /twon/],
      ["at = [[5, 90000]]", /90000|map/],
    ]) {
      await tab.setRecipe(`${TEXT}\n[[pass]]\nkind = "label"\ntext = "A"\n${keys}\n`);
      assert.match(await tab.alert(), words);
      await tab.setRecipe(TEXT);
    }
  });

  it("works by touch, and with the server stopped", ONLY_WITH_SERVER, async () => {
    await stopServer(studio, tab);
    await fingers.put(1, tab.view, BARE);
    await fingers.lift(1);
    await tab.settled();
    await tab.keys.type("Offline");
    await tab.button("Done").tap();
    assert.deepEqual(await onView(), ["Offline"]);
    await (await restartServer(studio, tab)).close();
    assert.equal((await passes()).label.text, "Offline");
    assert.equal(await tab.page.getByRole("alert").count(), 0);
  });
});
