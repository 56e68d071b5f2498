// Hills and Mountain on a user's own picture, and the highland that the engine then finds.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { PNG } from "pngjs";
import { launch } from "./browser.js";
import { brightness, eventually, over, Tab, under } from "./page.js";
import { startStudio } from "./server.js";

const RECIPE = `[terrain]
size = 128
extent = 20000.0

[inputs]
waters = "map.png"

[[pass]]
kind = "read_map"
map = "waters"
`;

const LANDS = {
  "bright green": "#22b14c",
  "dark green": "#003c00",
  "sea green": "#2e8b57",
  yellow: "#fff200",
  white: "#ffffff",
  "pale lilac": "#e6e0f8",
  grey: "#7f7f7f",
  brown: "#b97a57",
  red: "#ed1c24",
};

/** A square island with a river that runs south from its middle. */
function island(land) {
  const png = new PNG({ width: 200, height: 200 });
  for (let i = 0; i < 200 * 200; i++) {
    const [x, y] = [i % 200, Math.floor(i / 200)];
    const wet = Math.max(Math.abs(x - 100), Math.abs(y - 100)) > 85 || (Math.abs(x - 100) < 2 && y > 120);
    png.data.set(Buffer.from(`${wet ? "00a2e8" : land.slice(1)}ff`, "hex"), 4 * i);
  }
  return PNG.sync.write(png);
}

const at = (x, y) => [x - 0.004, y - 0.004, x + 0.004, y + 0.004];

describe("Hills and Mountain", () => {
  let studio;
  let browser;
  let tab;
  before(async () => {
    const files = { "world.toml": RECIPE, "map.png": island("#cfe3b4") };
    studio = await startStudio({ files, words: ["world.toml"] });
    browser = await launch("none");
    tab = await Tab.open(browser, studio);
    await tab.click("Paint");
  });
  after(async () => {
    await browser.close();
    await studio.close();
    assert.deepEqual(tab.faults, []);
  });

  async function paint(brush, ...places) {
    await tab.button(brush).click();
    await tab.drag(tab.field("Painting"), ...places);
  }

  for (const [name, colour] of Object.entries(LANDS)) {
    it(`raise ${name} land, and leave its water alone`, async () => {
      await tab.drop("island.png", island(colour));
      const first = await tab.picture("Painting");
      await paint("Mountain", [0.3, 0.75], [0.99, 0.75]);
      await paint("Hills", [0.3, 0.3], [0.7, 0.3], [0.7, 0.75]);
      const painting = await tab.picture("Painting");
      assert.equal(painting.changed(first, [0.94, 0, 1, 1]), 0);
      assert.equal(painting.changed(first, [0.497, 0.65, 0.508, 0.9]), 0);
      await eventually(async () => {
        const understood = await tab.picture("What was understood, in small");
        const [low, hills, mountain] = [at(0.25, 0.52), at(0.5, 0.3), at(0.7, 0.75)].map((box) =>
          understood.mean(brightness, box),
        );
        over(low, 225);
        under(hills, low - 12);
        under(mountain, hills - 30);
      });
    });
  }

  it("go on raising white land when they cover much of it", async () => {
    await tab.drop("island.png", island(LANDS.white));
    await paint("Mountain", [0.1, 0.15], [0.9, 0.15], [0.9, 0.27], [0.1, 0.27], [0.1, 0.4], [0.9, 0.4]);
    await paint("Hills", [0.1, 0.5], [0.9, 0.5]);
    await paint("Mountain", [0.25, 0.8]);
    under((await tab.picture("Painting")).mean(brightness, at(0.25, 0.8)), 90);
  });

  it("has highland in the legend of what was understood", async () => {
    await tab.click("Understood");
    assert.match(await tab.text("Legend"), /land.*river.*lake.*sea.*highland/);
  });
});
