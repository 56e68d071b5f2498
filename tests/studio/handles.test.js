// Editing on the 3D land: handles, tools and brushes, by mouse, pen and touch.

import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";
import { restartServer, stopServer } from "./actions.js";
import { launch } from "./browser.js";
import { openTablet } from "./fingers.js";
import { apart, dragBy, dragThrough, handle, near, passesIn, storedText } from "./land.js";
import { asciiGrid, eventually, over, under } from "./page.js";
import { startStudio } from "./server.js";
import { ONLY_WITH_SERVER } from "./site.js";

const PLACED = `format = 1

[terrain]
size = 48
extent = 2000.0

[[pass]]
kind = "noise"
relief = 60

[[pass]]
kind = "peak"
id = "hero"
at = [[1300, 700]] # seen from the town
height = 300
radius = 400

[[pass]]
kind = "river"
points = [
  [500, 600], # the spring
  [550, 1000],
  [700, 1400],
]

[[pass]]
kind = "flow"
`;

describe("on the land itself", () => {
  let studio;
  let browser;
  let tab;
  let fingers;
  before(async () => {
    studio = await startStudio({ files: { "placed.toml": PLACED }, words: ["placed.toml"] });
    browser = await launch("WebGL2");
    ({ tab, fingers } = await openTablet(browser, studio, { width: 900, height: 600 }, { drawing: false }));
  });
  after(async () => {
    await browser.close();
    await studio.close();
    assert.deepEqual(tab.faults, []);
  });
  afterEach(async () => {
    await tab.keys.press("Escape");
    await tab.keys.press("m");
    while (await tab.button("Undo").isEnabled()) await tab.keys.press("Control+z");
    await tab.press("f");
  });

  const text = () => storedText(tab);
  const passes = async () => passesIn(await text());
  const at = (place) => tab.point(tab.view, place);
  const click = async (pixel) => tab.page.mouse.click(...pixel);

  /** Asserts that the last gesture was exactly one step of undo. */
  async function undoesTo(earlier) {
    assert.notEqual(await text(), earlier);
    await tab.keys.press("Control+z");
    assert.equal(await text(), earlier);
  }

  it("drags a summit with the finished land following, and the camera still", async () => {
    await tab.click("Noise");
    const [spring, summit] = [await handle(tab, "Point 1 of river"), await handle(tab, "Point 1 of hero")];
    await dragBy(tab, "Point 1 of hero", [50, 10], { hold: true });
    await tab.settled();
    assert.equal(await tab.button("Hero").getAttribute("aria-expanded"), "true");
    assert.doesNotMatch(await tab.text("Status"), /After/);
    near(await handle(tab, "Point 1 of hero"), [summit[0] + 50, summit[1] + 10], 2);
    under(Math.abs((await handle(tab, "Point 1 of river"))[0] - spring[0]), 3);
    await tab.page.mouse.up();
    await tab.page.mouse.move(summit[0] + 50, summit[1] + 16);
    over(Number(/Height ([\d.]+)/.exec(await tab.text("Under the cursor"))[1]), 240);
    assert.equal((await text()).replace(/at = \[\[\d+, \d+\]\]/, "at = [[1300, 700]]"), PLACED);
    await undoesTo(PLACED);
  });

  it("drags heights, sizes and whole lines, and adds and deletes points", async () => {
    await click(await handle(tab, "All of hero"));
    await dragBy(tab, "Height of hero", [0, -30]);
    await dragBy(tab, "Radius of hero", [-30, 0]);
    const { hero } = await passes();
    over(hero.height, 340);
    assert.notEqual(hero.radius, 400);
    assert.deepEqual(hero.at, [[1300, 700]]);

    await dragBy(tab, "All of river", [30, 0]);
    const [first, , last] = (await passes()).river.points;
    over(apart(first, [500, 600]), 50);
    assert.deepEqual([last[0] - first[0], last[1] - first[1]], [200, 800]);
    await click(await handle(tab, "New point 4 of river"));
    await dragBy(tab, "Height of river", [0, 8]);
    const lengths = async () => (await passes()).river.points.map((point) => point.length);
    assert.deepEqual(await lengths(), [2, 2, 2, 3]);
    await tab.button("Follow the land").click();
    assert.deepEqual(await lengths(), [2, 2, 2, 2]);
    await tab.keys.press("Delete");
    assert.deepEqual(await lengths(), [2, 2, 2]);
    assert.match(await text(), /\], # the spring\n/);
    await tab.button("Delete river").click();
    assert.deepEqual(Object.keys(await passes()), ["noise", "hero", "flow"]);
  });

  it("leaves no trace of a drag or a line that Esc ends", async () => {
    const history = () => Promise.all(["Undo", "Redo"].map((name) => tab.button(name).isEnabled()));
    const earlier = await history();
    await dragBy(tab, "Point 2 of river", [40, 0], { hold: true });
    assert.notEqual(await text(), PLACED);
    await tab.keys.press("Escape");
    await tab.page.mouse.move(...(await at([0.5, 0.5])));
    await tab.page.mouse.up();
    await tab.button("Road tool").click();
    await click(await at([0.4, 0.5]));
    await click(await at([0.5, 0.5]));
    await tab.keys.press("Escape");
    await tab.keys.press("Enter");
    assert.equal(await text(), PLACED);
    assert.deepEqual(await history(), earlier);
  });

  it("raises a volcano where it is clicked, before the river, and drags its summit higher", async () => {
    await tab.button("Volcano tool").click();
    await click(await at([0.45, 0.55]));
    await tab.settled();
    const placed = await passes();
    assert.deepEqual(Object.keys(placed), ["noise", "hero", "volcano", "river", "flow"]);
    assert.equal(placed.volcano.radius, 400);
    await dragBy(tab, "Height of volcano", [0, -30]);
    await tab.settled();
    over((await passes()).volcano.height, placed.volcano.height + 30);
    assert.equal(await tab.page.getByRole("alert").count(), 0);
  });

  it("draws a region freehand, which an earlier pass can take as its mask", async () => {
    await tab.button("Region tool").click();
    const [x, y] = await at([0.5, 0.5]);
    const loop = Array.from({ length: 21 }, (_, n) => [
      x + 70 * Math.cos(0.31 * n),
      y + 35 * Math.sin(0.31 * n),
    ]);
    await dragThrough(tab, loop);
    const { outline } = (await passes()).region;
    assert.ok(outline.length >= 4 && outline.length <= 12, `${outline.length} corners`);
    await tab.button("Noise").click();
    await tab.field("Mask").selectOption("region");
    await tab.settled();
    assert.deepEqual(Object.keys(await passes()), ["region", "noise", "hero", "river", "flow"]);
    assert.equal(await tab.page.getByRole("alert").count(), 0);
  });

  it("asks for a stamp's file, and places it", async () => {
    const [chooser] = await Promise.all([
      tab.page.waitForEvent("filechooser"),
      tab.button("Stamp tool").click(),
    ]);
    const cone = asciiGrid(17, 17, (x, y) => 200 - 15 * Math.hypot(x - 8, y - 8));
    await chooser.setFiles({ name: "cone.asc", mimeType: "text/plain", buffer: Buffer.from(cone) });
    await tab.button("cone.asc").waitFor();
    const { height } = await tab.probe([0.5, 0.6]);
    await click(await at([0.5, 0.6]));
    await tab.settled();
    over((await tab.probe([0.501, 0.6])).height, height + 20);
    await undoesTo(PLACED);
  });

  it("raises the land with a pen's pressure, one stroke a line and a step", async () => {
    await tab.button("Brush tool").click();
    const { height } = await tab.probe([0.5, 0.6]);
    await fingers.pen(tab.view, [0.4, 0.6, 0.25], [0.5, 0.6, 1], [0.6, 0.6, 0.5]);
    await tab.settled();
    over((await tab.probe([0.5, 0.6])).height, height + 3);
    const once = await text();
    assert.deepEqual(
      passesIn(once).raise.strokes[0].map((point) => point[2]),
      [0.25, 1, 0.5],
    );
    await dragThrough(tab, [await at([0.4, 0.5]), await at([0.45, 0.5]), await at([0.5, 0.55])]);
    assert.equal((await text()).split("\n").length, once.split("\n").length + 1);
    await undoesTo(once);
    await undoesTo(PLACED);
  });

  it("leaves the camera to Alt, the middle button and two fingers while a brush is in hand", async () => {
    await tab.button("Brush tool").tap();
    const drag = async (options) => dragThrough(tab, [await at([0.5, 0.5]), await at([0.55, 0.5])], options);
    const ways = [
      () => drag({ button: "middle" }),
      async () => {
        await tab.keys.down("Alt");
        await drag();
        await tab.keys.up("Alt");
      },
      async () => {
        await fingers.put(1, tab.view, [0.45, 0.5]);
        await fingers.put(2, tab.view, [0.55, 0.5]);
        await fingers.put(2, tab.view, [0.6, 0.5]);
        await fingers.lift(1);
        await fingers.lift(2);
      },
    ];
    for (const way of ways) {
      const summit = await handle(tab, "Point 1 of hero");
      await way();
      await tab.settled();
      over(apart(await handle(tab, "Point 1 of hero"), summit), 10);
      assert.equal(await text(), PLACED);
    }
  });

  it("takes taps and a finger's drag, with controls that a finger can hit", async () => {
    await tab.button("Lake tool").tap();
    for (const x of [0.45, 0.55, 0.65])
      await tab.page.touchscreen.tap(...(await at([x, x === 0.55 ? 0.62 : 0.5])));
    for (const button of await tab.page.locator(":is(.toolbar, .tool-options) button").all()) {
      const { x, y, width, height } = await button.boundingBox();
      over(Math.min(width, height), 43.5);
      assert.ok(x + width <= 900 && y + height <= 600);
    }
    await tab.button("Done").tap();
    const drawn = await text();
    const corner = tab.field("Point 1 of lake");
    await fingers.put(1, corner, [-1, 0.5]);
    await fingers.put(1, corner, [-4, 0.5]);
    await fingers.lift(1);
    const [moved, kept] = [await text(), drawn].map((each) => passesIn(each).lake.outline);
    over(apart(moved[0], kept[0]), 50);
    assert.deepEqual(moved.slice(1), kept.slice(1));
    await undoesTo(drawn);
  });

  it("names a feature that the engine refuses, and lets its handle mend it, even after a reload", async () => {
    await tab.setRecipe(PLACED.replace('"river"', '"road"').replace("[500, 600]", "[500, -60]"));
    await tab.page.reload();
    await tab.settled();
    assert.match(await tab.alert(), /pass 'road'/);
    await dragBy(tab, "Point 1 of road", [0, 50]);
    await tab.page.getByRole("alert").waitFor({ state: "detached" });
    over((await passes()).road.points[0][1], 0);
  });

  it("says why a handle cannot change a text with a typo, and keeps the text", async () => {
    const typo = PLACED.replace('"flow"', '"flow');
    await tab.setRecipe(typo);
    await dragBy(tab, "Point 1 of hero", [30, 0]);
    assert.match(await tab.page.locator(".toast").textContent(), /Edit as text/);
    assert.equal(await text(), typo);
  });

  it("goes on placing while the server is down", ONLY_WITH_SERVER, async () => {
    await stopServer(studio, tab);
    await tab.button("Peak tool").click();
    await click(await at([0.4, 0.6]));
    await dragBy(tab, "Height of peak", [0, -20]);
    const { height } = (await passes()).peak;
    await (await restartServer(studio, tab)).close();
    const [x, y] = await handle(tab, "Point 1 of peak");
    await eventually(async () => {
      await tab.page.mouse.move(x, y + 3 + Math.random());
      over(Number(/Height ([\d.]+)/.exec(await tab.text("Under the cursor"))[1]), 0.75 * height);
    });
  });
});
