// The first visit, and painting a map.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { PNG } from "pngjs";
import { launch } from "./browser.js";
import { brightness, eventually, isBlue, isEarthy, over, Tab, under } from "./page.js";
import { builtInNames, startStudio } from "./server.js";

const around = (x, y, reach = 0.01) => [x - reach, y - reach, x + reach, y + reach];

// The colours of the legend.
const isLand = (r) => r > 200;
const isRiver = (r, _, b) => r < 20 && b > 240;
const isLake = (r, g) => r < 80 && g > 160;
const isSea = (r, g) => r < 40 && g < 70;

/** Black water on white: a thin sea along the south, and a river into it. */
function inkMap() {
  const png = new PNG({ width: 200, height: 160 });
  for (let i = 0; i < 200 * 160; i++) {
    const [x, y] = [i % 200, Math.floor(i / 200)];
    png.data.fill(y > 147 || (Math.abs(x - 100) < 2 && y > 40) ? 0 : 255, 4 * i, 4 * i + 3)[4 * i + 3] = 255;
  }
  return PNG.sync.write(png);
}

describe("a newcomer", () => {
  let studio;
  let browser;
  let tab;
  before(async () => {
    studio = await startStudio();
    browser = await launch("WebGL2");
    tab = await Tab.open(browser, studio, undefined, { cards: true });
  });
  after(async () => {
    await browser.close();
    await studio.close();
    assert.deepEqual(tab.faults, []);
  });

  const understood = (check) =>
    eventually(async () => check(await tab.picture("What was understood, in small")));

  async function paint(brush, size, ...places) {
    await tab.button(brush).click();
    await tab.field("Brush size").fill(String(size));
    await tab.drag(tab.field("Painting"), ...places);
  }

  it("sees the valley, and a gallery of every built-in recipe", async () => {
    over((await tab.look()).mean(isEarthy, [0.2, 0.4, 0.8, 0.8]), 0.5);
    const cards = await tab.page.locator(".card b").allTextContents();
    assert.deepEqual(cards.map((card) => card.toLowerCase().replace(" ", "_")).sort(), builtInNames());
    over((await tab.picture("A picture of valley")).mean(isEarthy), 0.3);
  });

  it("finds an island to paint on", async () => {
    await tab.button("Painted").click();
    await understood((map) => over(map.mean(isLand), 0.2));
  });

  it("is told when the map has no land", async () => {
    await tab.click("Open sea");
    await tab.page.getByText("Paint some land to begin").waitFor();
  });

  it("paints land, a lake and a river, and undoes a stroke", async () => {
    await paint("Land", 240, [0.25, 0.3], [0.75, 0.3], [0.75, 0.5], [0.25, 0.5], [0.25, 0.7], [0.75, 0.7]);
    await paint("Sea", 130, [0.32, 0.62]);
    await understood((map) => {
      assert.equal(map.mean(isSea, around(0.05, 0.05)), 1);
      assert.equal(map.mean(isLand, around(0.5, 0.7)), 1);
      assert.equal(map.mean(isLake, around(0.3, 0.62)), 1);
    });
    await paint("River", 3, [0.5, 0.5], [0.5, 0.9]);
    await understood((map) => over(map.mean(isRiver, around(0.5, 0.7)), 0.05));
    await tab.click("Undo");
    assert.equal((await tab.picture("Painting")).mean(isBlue, around(0.5, 0.7)), 0);
    await understood((map) => assert.equal(map.mean(isRiver), 0));
    await tab.click("Redo");
  });

  it("paints mountains, and keeps the painting at a reload", async () => {
    await paint("Mountain", 200, [0.35, 0.33], [0.65, 0.33]);
    const painting = await tab.picture("Painting");
    under(painting.mean(brightness, around(0.5, 0.33)), 90);
    await tab.page.reload();
    await tab.settled();
    assert.equal((await tab.picture("Painting")).changed(painting), 0);
  });

  it("watches the rivers grow", async () => {
    await tab.button("Grow rivers").click();
    const inked = async () =>
      (await tab.picture("The rivers growing")).mean(isBlue, [0.55, 0.45, 0.75, 0.75]);
    const early = await inked();
    await tab.page.getByText("The rivers have grown").waitFor();
    over(await inked(), 1.5 * early + 0.03);
  });

  it("sees it in 3D, with the lake and the sea as water and the mountains high", async () => {
    await tab.click("Raise the land");
    const pixels = await tab.look();
    over(pixels.mean(isEarthy, [0.4, 0.3, 0.7, 0.7]), 0.6);
    over(pixels.mean(isBlue, [0, 0, 0.1, 0.15]), 0.9);
    const spots = [];
    for (let y = 0.2; y < 0.8; y += 0.08) {
      for (const x of [0.25, 0.35, 0.55]) spots.push({ x, y, ...(await tab.probe([x, y])) });
    }
    const summit = spots.reduce((a, b) => (b.height > a.height ? b : a));
    over(summit.height, 3 * (await tab.probe([0.62, 0.65])).height + 50);
    under(summit.y, 0.45);
    const lake = spots
      .filter(({ height, depth }) => height + depth > 0.5)
      .sort((a, b) => b.depth - a.depth)[0];
    over(pixels.mean(isBlue, around(lake.x, lake.y, 0.005)), 0.5);
  });

  it("drops a black and white picture, and paints on it without losing its waters", async () => {
    await tab.click("Paint");
    await tab.drop("ink.png", inkMap());
    const hasItsWaters = (map) => {
      over(map.width / map.height, 1.2);
      assert.equal(map.mean(isSea, around(0.2, 0.97)), 1);
      over(map.mean(isRiver, around(0.5, 0.6)), 0.2);
    };
    await understood(hasItsWaters);
    await paint("Sea", 120, [0.2, 0.3]);
    await understood((map) => assert.equal(map.mean(isLake, around(0.2, 0.3)), 1));
    await understood(hasItsWaters);
  });
});
