// Walking by keys and by touch, and what else the view shows of a path and of drawn rivers.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { PNG } from "pngjs";
import { launch } from "./browser.js";
import { openTablet } from "./fingers.js";
import { asciiGrid, eventually, over, under } from "./page.js";
import { startStudio } from "./server.js";

/** A gentle slope, so that the height underfoot tells how far the walker has gone. */
const RAMP = asciiGrid(32, 32, (x, y) => x + y);

const PATH = `[terrain]
size = 96
extent = 400.0

[[pass]]
kind = "noise"
relief = 40

[[pass]]
kind = "path"
width = 20
swing = 0.3
`;

const WORLD = `[terrain]
size = 128
extent = 100000.0

[inputs]
waters = "map.png"

[output]
rivers = true

[[pass]]
kind = "read_map"
map = "waters"

[[pass]]
kind = "grow_rivers"

[[pass]]
kind = "raise_land"
`;

/** Land with a sea along the south, with or without a river across it. */
function coast(river) {
  const png = new PNG({ width: 256, height: 256 });
  for (let i = 0; i < 256 * 256; i++) {
    const [x, y] = [i % 256, Math.floor(i / 256)];
    const wet = y > 240 || (river && Math.abs(x - 128) < 2 && y > 30);
    png.data.set(wet ? [63, 127, 196, 255] : [207, 227, 180, 255], 4 * i);
  }
  return PNG.sync.write(png);
}

/** With the gaze as low as it goes. */
const UNDERFOOT = [0.5, 0.63];

describe("in the view", () => {
  let studio;
  let browser;
  let tab;
  let fingers;
  before(async () => {
    const files = {
      "ramp.asc": RAMP,
      "ramp.toml": '[terrain]\nfile = "ramp.asc"\n',
      "map.png": coast(true),
      "plain.png": coast(false),
    };
    studio = await startStudio({ files, words: ["ramp.toml"] });
    browser = await launch("WebGL2");
    ({ tab, fingers } = await openTablet(browser, studio, { width: 760, height: 400 }));
  });
  after(async () => {
    await browser.close();
    await studio.close();
    assert.deepEqual(tab.faults, []);
  });

  const isPressed = async (name) => (await tab.button(name).getAttribute("aria-pressed")) === "true";
  const frames = () => tab.view.getAttribute("data-frames");

  const heightShown = async () => Number(/Height ([\d.]+)/.exec(await tab.text("Under the cursor"))[1]);

  async function heightAtTap() {
    await tab.page.touchscreen.tap(...(await tab.point(tab.view, UNDERFOOT)));
    await tab.settled();
    return heightShown();
  }

  it("the keys work after a click on Light, and Esc closes Light before it ends a walk", async () => {
    await tab.click("Light");
    const first = await frames();
    await tab.press("ArrowLeft");
    assert.notEqual(await frames(), first);
    await tab.click("Walk");
    await tab.field("Haze").click();
    await tab.press("Escape");
    assert.deepEqual([await isPressed("Light"), await isPressed("Walk")], [false, true]);
    const start = await tab.look();
    await tab.click("Light");
    await tab.press("Shift+KeyW");
    await tab.press("Escape");
    over((await tab.look()).changed(start), 0.005);
  });

  it("one finger walks with the stick, and another looks around", async () => {
    const stick = tab.field("Push to walk");
    const ahead = await tab.look();
    await fingers.put(1, stick, [0.5, 0.5]);
    for (let n = 0; n < 3; n++) {
      await fingers.put(2, tab.view, [0.2, 0.75]);
      await fingers.put(2, tab.view, [0.2, 0.01]);
      await fingers.lift(2);
    }
    await fingers.lift(1);
    over((await tab.look()).changed(ahead), 0.2);
    const start = await heightAtTap();
    await fingers.put(1, stick, [0.5, 0.02]);
    // The other finger keeps reading the ground, and the walk lasts until it differs.
    await eventually(async () => {
      await fingers.put(2, tab.view, UNDERFOOT);
      await fingers.lift(2);
      over(Math.abs((await heightShown()) - start), 1);
    });
    await fingers.lift(1);
    await tab.settled();
    await tab.click("Walk");
  });

  it("a walker stays on the path when a new seed moves it", async () => {
    await tab.drop("path.toml", PATH);
    await tab.field("Layer").selectOption("wash");
    await tab.click("Walk");
    await tab.drag(tab.view, [0.5, 0.7], [0.5, -0.2]);
    await tab.drag(tab.view, [0.5, 0.7], [0.5, -0.2]);
    for (let n = 0; n < 4; n++) {
      if (n > 0) await tab.press("r");
      over((await tab.probe([0.5, 0.6])).wash, 0.45);
    }
    assert.ok(await isPressed("Walk"));
    await tab.press("Escape");
    await tab.field("Layer").selectOption("");
  });

  it("a drawn river stands out from afar", async () => {
    const marked = async () =>
      (await tab.look()).mean((r, g, b) => b > r + 50 && b > g + 20 && b > 150, [0.35, 0.4, 0.65, 0.6]);
    await tab.drop("world.toml", WORLD);
    over(await marked(), 0.004);
    await tab.drop("plain.toml", WORLD.replace("map.png", "plain.png"));
    under(await marked(), 0.0005);
  });
});
