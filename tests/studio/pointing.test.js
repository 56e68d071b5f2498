// Pointing at the sea on a map that cannot show where it is.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { picture } from "./actions.js";
import { launch } from "./browser.js";
import { openTablet } from "./fingers.js";
import { eventually } from "./page.js";
import { startStudio } from "./server.js";

const RECIPE = `[terrain]
size = 64

[inputs]
waters = "coast.png"

[[pass]]
kind = "read_map"
map = "waters"
interpret = true
`;

/** One line of ink from north to south, on white paper. */
const coast = (width, height) =>
  picture(width, height, (x, y) =>
    Array(3).fill(Math.abs(x - width / 2 - 8 * Math.sin(y / 15)) < 1.5 ? 0 : 255),
  );

const isSea = (r, g) => r < 40 && g < 70;
const [WEST, EAST] = [
  [0.05, 0.1, 0.3, 0.9],
  [0.7, 0.1, 0.95, 0.9],
];

describe("Point at the sea", () => {
  let studio;
  let browser;
  let tab;
  before(async () => {
    const files = { "world.toml": RECIPE, "coast.png": coast(240, 160) };
    studio = await startStudio({ files, words: ["world.toml"] });
    browser = await launch("none");
    ({ tab } = await openTablet(browser, studio, { width: 1000, height: 700 }));
    await tab.click("Paint");
  });
  after(async () => {
    await browser.close();
    await studio.close();
    assert.deepEqual(tab.faults, []);
  });

  const marks = () => tab.field("A point in the sea").count();
  const place = (x, y) => tab.point(tab.field("Painting"), [x, y]);
  const seaIs = (west, east) =>
    eventually(async () => {
      const map = await tab.picture("What was understood, in small");
      assert.deepEqual([map.mean(isSea, WEST), map.mean(isSea, EAST)], [west, east]);
    });

  it("is what the note asks for", () =>
    tab.page.locator("p", { hasText: "use Point at the sea" }).first().waitFor());

  it("takes a click for the sea, and shows the map as it was drawn", async () => {
    await tab.click("Point at the sea");
    await tab.page.mouse.click(...(await place(0.85, 0.5)));
    await seaIs(0, 1);
    await tab.settled();
    assert.equal(await marks(), 1);
    assert.equal(
      (await tab.picture("Painting")).mean((r, g, b) => r + g + b, EAST),
      3 * 255,
    );
    await tab.click("Forget the points");
    assert.equal(await marks(), 0);
  });

  it("takes a tap, and writes only its pixel into the recipe", async () => {
    await tab.button("Point at the sea").tap();
    await tab.page.touchscreen.tap(...(await place(48.5 / 240, 120.5 / 160)));
    await seaIs(1, 0);
    await tab.keys.press("Control+s");
    await eventually(() => assert.equal(studio.read("world.toml"), `${RECIPE}sea_at = [[48, 120]]\n`));
  });

  it("leaves its points behind with their picture", async () => {
    await tab.drop("other.png", coast(100, 100));
    assert.equal(await marks(), 0);
    await tab.click("Undo");
    assert.equal(await marks(), 1);
    await seaIs(1, 0);
  });

  it("is not needed for an outlined island, even after a stroke", async () => {
    const ink = (x, y) => Math.abs(Math.hypot(x - 80, y - 80) - 28) < 1.5;
    await tab.drop(
      "island.png",
      picture(160, 160, (x, y) => Array(3).fill(ink(x, y) ? 0 : 255)),
    );
    await seaIs(1, 1);
    await tab.click("Land");
    await tab.drag(tab.field("Painting"), [0.5, 0.5], [0.52, 0.5]);
    assert.equal(
      (await tab.picture("Painting")).mean((r, g, b) => r + g + b, EAST),
      3 * 255,
    );
    await seaIs(1, 1);
  });
});
