// Finer windows as the camera comes close, and the export of a rectangle.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { exported } from "./actions.js";
import { launch } from "./browser.js";
import { load } from "./client.js";
import { HILLS, over, Tab, under } from "./page.js";
import { startStudio } from "./server.js";

const { httpEngine } = await load("engine/http.ts");
const { Ground } = await load("view/ground.ts");
const { Joint } = await load("view/joining.ts");
const { sunlight } = await load("view/shadows.ts");

/** Cells of 24 m on view, and so levels of 16, 8, 4, 2 and 1 m. */
const VALLEYS = `[terrain]
size = 129
start_size = 129
extent = 3072.0

[[pass]]
kind = "noise"
relief = 500

[[pass]]
kind = "valleys"

[[pass]]
kind = "flow"

[[pass]]
kind = "ground"
world_cell = 24

[[pass]]
kind = "scatter"
id = "trees"
spacing = 9
`;
const run = { name: "valleys.toml", text: VALLEYS };
const floats = (bytes) => new Float32Array(Uint8Array.from(bytes).buffer);

describe("the windows that the engine sends", () => {
  let studio;
  let engine;
  let result;
  before(async () => {
    studio = await startStudio({ files: { "valleys.toml": VALLEYS } });
    engine = httpEngine(studio.address);
    result = await engine.land(run);
  });
  after(() => studio.close());
  const finest = () => result.closeUps.cells.length - 1;
  const runWindow = ({ land, origin }, folder) => {
    const window = [...origin, land.columns, land.rows].join();
    studio.command("run", "valleys.toml", "--size", "3073", "--window", window, "-o", folder);
  };

  it("go down to a metre, and only where the recipe can build a part alone", async () => {
    assert.deepEqual(result.closeUps.cells, [16, 8, 4, 2, 1]);
    const levelsOf = async (text, passes) => (await engine.land({ ...run, text, passes })).closeUps.cells;
    assert.deepEqual(await levelsOf(HILLS), []);
    assert.deepEqual(await levelsOf(VALLEYS, 3), []);
    assert.deepEqual(await levelsOf(`${VALLEYS}\n[[pass]]\nkind = "breach"\n`), []);
    assert.deepEqual(await levelsOf(VALLEYS.replace("world_cell = 24", "scale = 2")), []);
    await assert.rejects(engine.closeUp(run, 5, [0, 0]), /has 5 levels/);
  });

  it("and a rectangle's export have a finest cell, and say so", async () => {
    const part = (corners, text = VALLEYS) =>
      engine.export({ ...run, text, area: { corners, side: 1025 } }, "png", () => {});
    await assert.rejects(part([10, 10, 11, 11]), /too fine for this map, whose finest are 0.0117 m/);
    await assert.rejects(part([10, 10, 10, 90]), /has no area/);
    await assert.rejects(part([3000, 10, 3400, 90]), /no longer lies on the map/);
    await assert.rejects(
      part([0, 0, 900, 900], VALLEYS.replace("world_cell = 24", "size = 200")),
      /sets the size/,
    );
  });

  it("have the command's bytes, and stay on the map", async () => {
    const { land, origin } = await engine.closeUp(run, finest(), [1000, 9e9]);
    assert.deepEqual(origin, [808, 3073 - land.rows]);
    runWindow({ land, origin }, "part");
    studio.command("convert", "part", "part.r32");
    assert.deepEqual(land.height, floats(studio.bytes("part.r32")));
  });

  it("have the trees of the command's window, in the place of the coarse land's", async () => {
    const { land, origin } = await engine.closeUp(run, finest(), [1500, 1500]);
    runWindow({ land, origin }, "wood");
    const written = studio.read("wood/points/trees.csv").trim().split("\n").length - 1;
    const countInside = async (closeUps) => {
      const { batches } = await engine.points({ ...run, closeUps }, [1500, 1500, 600], 200_000);
      const inside = (share, axis) =>
        share * 3072 >= origin[axis] && share * 3072 < origin[axis] + land.columns - 1;
      return batches.flatMap(({ points }) =>
        [...points].filter((_, i) => i % 4 === 0 && inside(points[i], 0) && inside(points[i + 1], 1)),
      ).length;
    };
    assert.equal(await countInside(true), written);
    assert.notEqual(await countInside(false), written);
  });

  for (const [meshSide, ownSide] of [
    [129, 385],
    [50, 97],
  ]) {
    it(`meet a mesh of ${meshSide} with no crack`, async () => {
      const whole = new Ground(result.land, meshSide);
      const { land, origin } = await engine.closeUp(run, 2, [1400, 1700]);
      const window = new Ground(land, ownSide, [whole.west + origin[0], whole.north + origin[1]]);
      const joint = new Joint(window, whole, whole);
      const rim = Array.from({ length: 4000 }, (_, n) => {
        const [along, side] = [(Math.floor(n / 4) + 0.5) / 1000, n % 2 ? 1e-7 : 1 - 1e-7];
        const [across, down] = n % 4 < 2 ? [along, side] : [side, along];
        return [window.west + across * window.width, window.north + down * window.length];
      });
      const gaps = () => rim.map((place) => window.onMesh(window.top, ...place) - whole.topAt(...place));
      under(Math.min(...gaps()), -1);
      joint.bendTop();
      // Above the land around, its skirt closes the gap.
      over(Math.min(...gaps()), 0);
      // A straight edge can leave the land by half of what that rises along it, and is lifted by as much again.
      const rises = rim.slice(4).map((place, n) => Math.abs(whole.topAt(...place) - whole.topAt(...rim[n])));
      under(Math.max(...gaps()), (Math.max(...rises) / (window.width / 1000)) * joint.step);
      under(gaps().reduce((sum, gap) => sum + gap) / rim.length, joint.step / 10);
      const middle = (land.height.length - 1) / 2;
      assert.equal(window.top[middle], land.height[middle] + (land.water?.[middle] ?? 0));
    });
  }
});

it("a window lies in the shadow of a wall that stands outside it", () => {
  const plain = (side, cell, height) => ({
    columns: side,
    rows: side,
    cellX: cell,
    cellY: cell,
    low: 0,
    high: 100,
    seaLevel: null,
    height: Float32Array.from({ length: side * side }, (_, i) => height(i % side)),
  });
  const whole = new Ground(
    plain(101, 10, (column) => (column === 20 ? 100 : 0)),
    101,
  );
  const window = new Ground(
    plain(201, 1, () => 0),
    201,
    [-250, 0],
  );
  // The wall is at x = -300, so a sun in the west at this height casts its shadow to x = -100.
  const toSun = { x: -2 / Math.sqrt(5), y: 1 / Math.sqrt(5), z: 0 };
  const { light } = sunlight(window, toSun, 1, sunlight(whole, toSun, 1));
  assert.deepEqual(
    [10, 120, 165].map((column) => light[100 * 201 + column]),
    [0, 0, 255],
  );
  assert.equal(sunlight(window, toSun, 1).light[100 * 201 + 10], 255);
});

/** Runs in the page. Counts the buffers and textures that are alive. */
function countGraphics() {
  window.alive = 0;
  for (const kind of ["Buffer", "Texture"]) {
    for (const [verb, change] of [
      ["create", 1],
      ["delete", -1],
    ]) {
      const own = WebGL2RenderingContext.prototype[verb + kind];
      WebGL2RenderingContext.prototype[verb + kind] = function (...given) {
        window.alive += change;
        return own.apply(this, given);
      };
    }
  }
}

describe("the page", () => {
  let browser;
  let studio;
  before(async () => {
    browser = await launch("WebGL2");
    studio = await startStudio({ files: { "valleys.toml": VALLEYS }, words: ["valleys.toml"] });
  });
  after(() => browser.close().finally(studio.close));

  async function descend(tab) {
    await tab.page.mouse.move(...(await tab.point(tab.view, [0.5, 0.5])));
    for (let n = 0; n < 3; n++) {
      await tab.page.mouse.wheel(0, -900);
      await tab.settled();
    }
    assert.match(await tab.text("Status"), / 1 m cells nearby/);
  }

  it("flies down to a metre, walks there, and holds no more after a long way", async () => {
    const tab = await Tab.open(browser, studio, undefined, { drawing: false });
    assert.doesNotMatch(await tab.text("Status"), / [12] m cells/);
    await descend(tab);
    await tab.page.evaluate(countGraphics);
    const asked = [];
    tab.page.on("request", (request) => /close-up/.test(request.url()) && asked.push(request.postDataJSON()));
    const { height } = await tab.probe([0.5, 0.5]);
    await tab.press("v");
    under(Math.abs((await tab.probe([0.2, 0.75])).height - height), 60);
    await tab.keys.down("Shift");
    await tab.keys.down("w");
    await tab.page.waitForRequest(() => asked.length > 5);
    await tab.keys.up("w");
    await tab.keys.up("Shift");
    await tab.settled();
    assert.match(await tab.text("Status"), / 1 m cells nearby/);
    // A batch of trees has six buffers, and there may be a few more batches here. A window has ten.
    under(await tab.page.evaluate(() => window.alive), 25);

    await tab.press("v");
    await tab.field("Layer").selectOption("flow");
    await tab.settled();
    assert.doesNotMatch(await tab.text("Status"), /nearby/);
    await tab.field("Layer").selectOption("");
    await tab.settled();
    await tab.press("r");
    assert.match(await tab.text("Status"), /nearby/);
    await tab.press("f");
    assert.doesNotMatch(await tab.text("Status"), / [12] m cells/);
    await tab.close();
  });

  it("draws the finer ground with no sky through it", async () => {
    const tab = await Tab.open(browser, studio, { width: 640, height: 360 });
    await tab.click("Light");
    await tab.field("Trees and rocks").selectOption("0");
    await tab.click("Light");
    await descend(tab);
    await tab.page.mouse.wheel(0, 900);
    const fine = await tab.look();
    await tab.click("Light");
    await tab.click("As it is");
    await tab.click("Light");
    const coarse = await tab.look();
    over(fine.changed(coarse), 0.1);
    const isSky = (r, g, b) => b > 190 && b > g && g > r && r > 150;
    under(fine.mean(isSky, [0, 0.3, 1, 1]), coarse.mean(isSky, [0, 0.3, 1, 1]) + 1e-4);
    await tab.close();
  });

  it("exports a dragged rectangle at the size that is typed, as the command would", async () => {
    const tab = await Tab.open(browser, studio, { width: 1000, height: 640 }, { drawing: false });
    await tab.click("Export");
    await tab.click("Only a part…");
    const corners = [await tab.probe([0.4, 0.45]), await tab.probe([0.55, 0.6])];
    await tab.drag(tab.view, [0.4, 0.45], [0.5, 0.5], [0.55, 0.6]);
    await tab.field("The rectangle to export").waitFor({ state: "attached" });
    await tab.type("Samples along its longer side", "many");
    await tab.click("GeoTIFF");
    assert.match(await tab.alert(), /whole number from 2 to 32769/);
    await tab.type("Samples along its longer side", 301);
    await tab.press("Escape");

    const { name, file, advice } = await exported(tab, "GeoTIFF");
    assert.equal(name, "valleys-part-geotiff.zip");
    const [size, ...window] = /size = (\d+) and window = \[(\d+), (\d+), (\d+), (\d+)\]/
      .exec(advice)
      .slice(1)
      .map(Number);
    assert.equal(Math.max(window[2], window[3]), 301);
    const cell = 3072 / (size - 1);
    for (const [axis, way] of ["east", "south"].entries()) {
      const ends = corners.map((corner) => corner[way]);
      under(Math.abs(window[axis] * cell - Math.min(...ends)), 15);
      under(Math.abs((window[axis] + window[axis + 2]) * cell - Math.max(...ends)), 15);
    }
    studio.command("run", "valleys.toml", "--size", String(size), "--window", window.join(), "-o", "same");
    assert.ok(file("height.tif").equals(studio.bytes("same/height.tif")));
    assert.equal((await exported(tab, "GeoTIFF", "The whole map")).name, "valleys-geotiff.zip");
    await tab.close();
  });
});
