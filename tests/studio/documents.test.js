// No work is lost, and what is delivered is the recipe.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { unzipSync } from "fflate";
import {
  commandHeights,
  downloaded,
  dropFiles,
  exported,
  nameShown,
  openDraft,
  picture,
  restartServer,
  saveAs,
  sketch,
  stopServer,
  withHills,
} from "./actions.js";
import { eventually, HILLS, isBlue, over, Tab } from "./page.js";
import { ONLY_WITH_SERVER } from "./site.js";

const seeded = (seed) => HILLS.replace("seed = 3", `seed = ${seed}`);

describe("a document", () => {
  let studio;
  let tab;
  withHills((...given) => {
    [studio, tab] = given;
  });

  async function reload(which = tab) {
    await which.page.reload();
    await which.settled();
  }

  async function enterPaint() {
    await tab.button("Paint").click();
    await tab.field("Painting").waitFor();
    await tab.settled();
  }

  it("is saved only to its own file", async () => {
    await tab.type("Seed", 4);
    await saveAs(tab, "copy.toml");
    await tab.page.getByText("Saved copy.toml").waitFor();
    await tab.type("Seed", 5);
    await tab.click("Undo");
    await tab.click("Undo");
    assert.equal(await nameShown(tab), "copy.toml edited");
    await tab.type("Seed", 6);
    await tab.press("Control+s");
    await eventually(() => assert.equal(studio.read("copy.toml"), seeded(6)));
    assert.equal(studio.read("hills.toml"), HILLS);

    await tab.drop("copy.toml", seeded(7));
    await tab.press("Control+s");
    await tab.press("Control+s");
    await tab.page.getByText("copy.toml already exists").waitFor();
    assert.equal(studio.read("copy.toml"), seeded(6));
    await tab.button("Replace it").click();
    await eventually(() => assert.equal(studio.read("copy.toml"), seeded(7)));
    await tab.page.locator("dialog").waitFor({ state: "detached" });
    await openDraft(tab, "copy.toml", "Set aside");
    assert.equal(await tab.recipeText(), seeded(6));
  });

  it("outlasts the Paint tab, many strokes and a reload, as does the painting's seed", async () => {
    await tab.type("Seed", 41);
    await enterPaint();
    const { x, y, width } = await tab.field("Painting").boundingBox();
    for (let n = 0; n < 32; n++) await tab.page.mouse.click(x + (width * (n + 4)) / 40, y + 60);
    const painting = await tab.picture("Painting");
    await reload();
    assert.equal((await tab.picture("Painting")).changed(painting), 0);
    await tab.click("Recipe");
    assert.equal(await tab.recipeText(), seeded(41));
    await tab.click("Undo");
    assert.equal(await tab.recipeText(), HILLS);
    await tab.click("Redo");

    await enterPaint();
    await tab.type("Width", 20000);
    await tab.button("See it in 3D").click();
    await tab.field("Seed").fill("909");
    await tab.keys.press("Enter");
    await openDraft(tab, "hills.toml");
    assert.equal(await tab.recipeText(), seeded(41));
    await enterPaint();
    await tab.button("See it in 3D").click();
    assert.match(await tab.recipeText(), /seed = 909[\s\S]*extent = 20000/);
  });

  it(
    "keeps strokes that are made while the server is down, though the tab is closed",
    ONLY_WITH_SERVER,
    async () => {
      await enterPaint();
      await tab.click("Open sea");
      await tab.page.getByText("Paint some land to begin").waitFor();
      assert.equal(await tab.page.locator(".table .notice.bad").count(), 0);
      await stopServer(studio, tab);
      await tab.drag(tab.field("Painting"), [0.3, 0.3], [0.7, 0.3]);
      const first = await tab.picture("Painting");
      await tab.drag(tab.field("Painting"), [0.3, 0.6], [0.7, 0.6]);
      const second = await tab.picture("Painting");
      over(second.changed(first), 0.02);
      await tab.click("Undo");
      assert.equal((await tab.picture("Painting")).changed(first), 0);
      await tab.click("Redo");
      await tab.page.goto("about:blank");
      await studio.start();
      const later = await Tab.open(tab.page.context(), studio);
      await later.button("Paint").click();
      await eventually(async () => assert.equal((await later.picture("Painting")).changed(second), 0));
      over(
        (await later.picture("What was understood, in small")).mean((red) => red > 200),
        0.04,
      );
      await later.close();
    },
  );

  it("keeps its map when a picture cannot be shown, or two are dropped", async () => {
    await enterPaint();
    const painting = await tab.picture("Painting");
    const map = picture(40, 40, (x) => (x < 20 ? [60, 120, 200] : [200, 230, 180]));
    await dropFiles(tab, { "broken.png": "no picture" });
    await tab.page.getByText("cannot show broken.png").waitFor();
    await dropFiles(tab, { "a.png": map, "b.png": map });
    await tab.page.getByText("one picture at a time").waitFor();
    assert.equal(await nameShown(tab), "painted");
    assert.equal((await tab.picture("Painting")).changed(painting), 0);
    await dropFiles(tab, { "a.png": map });
    await eventually(async () => assert.equal((await tab.picture("Painting")).mean(isBlue), 0.5));
  });

  it("reconnects after a restart, and an old tab replaces no newer edit", ONLY_WITH_SERVER, async () => {
    await tab.type("Seed", 11);
    await stopServer(studio, tab);
    await tab.type("Seed", 12);
    await dropFiles(tab, { "sketch.png": sketch() });
    await tab.page.getByText("that was not done").waitFor();
    const newer = await restartServer(studio, tab);
    assert.equal(await tab.page.getByText("that was not done").count(), 0);
    assert.equal(await newer.field("Seed").inputValue(), "12");
    await newer.type("Seed", 13);
    await newer.close();
    await reload();
    assert.equal(await tab.field("Seed").inputValue(), "12");
    const third = await Tab.open(tab.page.context(), studio);
    assert.equal(await third.field("Seed").inputValue(), "13");
    await third.close();
    await tab.type("Seed", 14);
    await openDraft(tab, "hills.toml");
    assert.equal(await tab.recipeText(), seeded(13));
  });

  it("keeps its passes and scale for a revised heightmap, and delivers it with its files", async () => {
    await tab.drop("sketch.png", sketch());
    await tab.type("Cell value", 25);
    await tab.type("Range high", 300);
    await tab.type("Size value", 60);
    await tab.button("Add a pass").click();
    await tab.click("Thermal");
    const settings = async () => (await tab.recipeText()).replace(/file = .*/, "");
    const before = await settings();
    assert.match(before, /cell = 25\nrange = \[0, 300\]\nsize = 60[\s\S]*thermal/);
    await tab.click("Terrain");
    await tab.page
      .locator(".panel input[type=file]")
      .setInputFiles({ name: "second.png", mimeType: "image/png", buffer: sketch(61) });
    await tab.button("second.png").waitFor();
    assert.equal(await settings(), before);
    await dropFiles(tab, { "third.png": sketch(71), "third.pgw": "25\n0\n0\n-25\n0\n0\n" });
    await tab.button("third.png").waitFor();
    assert.equal(await settings(), before);

    await tab.button("Save").click();
    const { name, bytes } = await downloaded(tab, "Download it instead");
    await tab.keys.press("Escape");
    const files = unzipSync(bytes);
    assert.deepEqual(
      [name, ...Object.keys(files).sort()],
      ["sketch.zip", "sketch.toml", "third.pgw", "third.png"],
    );
    const elsewhere = join(studio.outside, "elsewhere");
    mkdirSync(elsewhere);
    for (const [each, content] of Object.entries(files)) writeFileSync(join(elsewhere, each), content);
    studio.command("run", join(elsewhere, "sketch.toml"), "-o", "out");
    assert.ok((await exported(tab, "GeoTIFF")).file("height.tif").equals(studio.bytes("out/height.tif")));
  });

  it("runs on a sketch only the recipes that keep it", async () => {
    await tab.drop("sketch.png", sketch());
    await tab.button("Gallery").click();
    const cards = await tab.page.locator(".card b").allTextContents();
    assert.deepEqual(
      cards.sort(),
      "Alps Badlands Canyon Coast Dunes Erode Fjords Floodplain Hills Hogbacks Island Mesas Mountains Rain Refine Valley Volcano".split(
        " ",
      ),
    );
    await tab.page.getByLabel("Run it on sketch.png").uncheck();
    await tab.button("Mountains").click();
    await eventually(async () => assert.equal(await nameShown(tab), "mountains"));
  });

  it("exports the finished recipe, and a part only by choice and under its own name", async () => {
    await tab.click("Noise");
    const whole = await exported(tab, "GeoTIFF");
    assert.equal(whole.name, "hills-geotiff.zip");
    assert.ok(whole.file("height.tif").equals(commandHeights(studio, HILLS)));
    const part = await exported(tab, "GeoTIFF", "Only as far as Noise");
    assert.equal(part.name, "hills-after-noise-geotiff.zip");
    assert.ok(
      part.file("height.tif").equals(commandHeights(studio, HILLS.split('[[pass]]\nkind = "thermal"')[0])),
    );

    // The land on screen is left as that of the shorter recipe.
    await tab.click("Noise");
    await tab.page.route("**/api/land?*", () => {});
    const longer = `${HILLS}\n[[pass]]\nkind = "droplets"\ncount = 2000\n`;
    await tab.button("Edit as text").click();
    await tab.field("Recipe text").fill(longer);
    await tab.keys.press("Escape");
    assert.ok((await exported(tab, "GeoTIFF")).file("height.tif").equals(commandHeights(studio, longer)));
  });

  it("says so when the browser cannot keep its edits", async () => {
    await tab.page.evaluate(() => {
      localStorage.clear();
      for (let [size, n] = [2 ** 22, 0]; size >= 1; n++) {
        try {
          localStorage.setItem(`other${n}`, "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
    await tab.type("Seed", 8);
    await tab.page.getByText("storage is full").waitFor();
    await tab.press("Control+s");
    await tab.page.getByText("storage is full").waitFor({ state: "detached" });
    assert.equal(studio.read("hills.toml"), seeded(8));
  });
});
