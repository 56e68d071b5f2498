// The recipe editor and files. The browser has no 3D here, which keeps these quick; view.test.js has that.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, afterEach, before, beforeEach, describe, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { exported, saveAs } from "./actions.js";
import { launch } from "./browser.js";
import { asciiGrid, eventually, HILLS, Tab, under } from "./page.js";
import { startStudio } from "./server.js";
import { ONLY_WITH_SERVER, SITE } from "./site.js";

describe("the editor", () => {
  let browser;
  let studio;
  let tab;
  before(async () => {
    browser = await launch("none");
  });
  beforeEach(async () => {
    studio = await startStudio({ files: { "hills.toml": HILLS }, words: ["hills.toml"] });
    tab = await Tab.open(browser, studio);
  });
  afterEach(() => tab.close().finally(studio.close));
  after(() => browser.close());

  const passes = () => tab.field("Passes").locator(".row-name span").allTextContents();

  async function assertCommandAgrees(name) {
    await saveAs(tab, name);
    await tab.page.getByText(`Saved ${name}`).waitFor();
    studio.command("run", name, "-o", "out");
    assert.ok(
      (await exported(tab, "GeoTIFF")).file("height.tif").equals(readFileSync(studio.path("out/height.tif"))),
    );
  }

  it("adds, reorders, switches off and removes passes, with undo and redo", async () => {
    assert.match(await tab.page.getByText(/neither WebGPU nor WebGL2/).textContent(), /still work/);
    assert.deepEqual(await passes(), ["Noise", "Thermal", "Flow"]);
    await tab.button("Add a pass").click();
    await tab.keys.type("droplets");
    await tab.press("Enter");
    await tab.click("Move up");
    assert.deepEqual(await passes(), ["Noise", "Thermal", "Droplets", "Flow"]);
    await tab.button("Droplets").focus();
    await tab.press("Alt+ArrowUp");
    await tab.click("Droplets");
    await tab.button("Flow").dragTo(tab.button("Thermal"));
    await tab.field("Run Thermal").click();
    assert.deepEqual(await passes(), ["Noise", "Droplets", "Flow", "Thermal"]);
    assert.match(await tab.recipeText(), /steps = 200\nenabled = false/);
    await tab.click("Flow");
    await tab.click("Remove this pass");
    assert.deepEqual(await passes(), ["Noise", "Droplets", "Thermal"]);
    for (let n = 0; n < 6; n++) await tab.button("Undo").click();
    assert.equal(await tab.recipeText(), HILLS);
    await tab.press("Control+Shift+z");
    assert.deepEqual(await passes(), ["Noise", "Thermal", "Flow", "Droplets"]);
  });

  it("gives a pass the engine's sliders, units and help, and shows the land after it", async () => {
    await tab.click("Thermal");
    assert.match(await tab.text("Status"), /After thermal · 64 × 64 · 1,000 m/);
    const [{ parameters }] = JSON.parse(studio.command("passes", "thermal", "--json"));
    const body = await tab.page.locator(".row-body").textContent();
    for (const { help } of parameters) assert.ok(body.includes(help.replaceAll("`", "")), help);
    const { slider } = parameters.find(({ name }) => name === "angle");
    assert.equal(await tab.field("Angle").getAttribute("max"), String(slider[1]));
    assert.equal(await tab.field("Angle value").locator("..").textContent(), "°");
    await tab.drag(tab.field("Angle"), [0.3, 0.5], [0.6, 0.5], [1, 0.5]);
    assert.equal(await tab.recipeText(), HILLS.replace("angle = 12", `angle = ${slider[1]}`));
    await tab.click("Undo");
    assert.equal(await tab.recipeText(), HILLS);
    await tab.click("Flow");
    assert.match(await tab.text("Legend"), /^Flow/);
  });

  it("shows a preview and then the full result", async () => {
    await tab.page.evaluate(() => {
      const status = document.querySelector("[aria-label=Status]");
      window.said = new Set();
      new MutationObserver(() => window.said.add(status.textContent)).observe(status, {
        subtree: true,
        characterData: true,
        childList: true,
      });
    });
    await tab.setRecipe(HILLS.replace("size = 64", "size = 400").replace("200", "5"));
    const said = await tab.page.evaluate(() => [...window.said].slice(-2));
    assert.deepEqual(said, ["Preview · 1,000 m", "400 × 400 · 1,000 m"]);
  });

  it("selects the line of the text that an error names", async () => {
    await tab.button("Edit as text").click();
    await tab.field("Recipe text").fill(HILLS.replace("angle", "angel"));
    await tab.click("Show line 15");
    const selected = (area) => area.value.slice(area.selectionStart, area.selectionEnd);
    assert.equal(await tab.field("Recipe text").evaluate(selected), "angel = 12");
    await tab.press("Escape");
  });

  it("gives up endless work when the recipe changes, or the tab closes", async () => {
    const startEndless = async (which) => {
      await which.button("Edit as text").click();
      await which.field("Recipe text").fill(`${HILLS}\n[[pass]]\nkind = "droplets"\ncount = 1000000000\n`);
      await which.keys.press("Escape");
      await which.page.locator(".row.running", { hasText: "Droplets" }).waitFor();
    };
    await startEndless(tab);
    await tab.click("Undo");
    const other = await Tab.open(tab.page.context(), studio);
    await startEndless(other);
    await other.close();
    await eventually(async () => {
      const used = studio.cpuSeconds();
      await pause(200);
      under(studio.cpuSeconds() - used, 0.03);
    });
  });

  it("keeps up with a hundred quick slider moves in each of two tabs", async () => {
    await tab.setRecipe(HILLS.replace("size = 64", "size = 300").replace("200", "5"));
    const tabs = [tab, await Tab.open(tab.page.context(), studio)];
    const slide = async (which, key) => {
      await which.click("Noise");
      await which.field("Relief").focus();
      for (let n = 0; n < 100; n++) await which.keys.press(n % 3 < 2 ? key : "Home");
      await which.type("Relief value", key === "PageUp" ? 111 : 222);
    };
    await Promise.all([slide(tabs[0], "PageUp"), slide(tabs[1], "ArrowRight")]);
    for (const [n, which] of tabs.entries()) {
      await which.page.reload();
      await which.field("Layer").selectOption("height");
      assert.match(await which.text("Legend"), new RegExp(`${111 * (n + 1)} m`));
    }
    await tabs[1].close();
  });

  it("loses no edit, nor its undo, at a reload", async () => {
    await tab.click("Noise");
    await tab.type("Relief value", 321);
    await tab.page.reload();
    assert.equal(await tab.field("Relief value").inputValue(), "321");
    await tab.click("Undo");
    assert.equal(await tab.recipeText(), HILLS);
  });

  it("saves TOML for which the command gives the bytes of the export", async () => {
    await tab.click("Thermal");
    await tab.type("Angle value", 20.5);
    await tab.click("Thermal");
    await assertCommandAgrees("mine.toml");
    assert.equal(studio.read("mine.toml"), HILLS.replace("angle = 12", "angle = 20.5"));
    await tab.button("Open").click();
    await tab.click("hills.toml");
    await eventually(async () => assert.equal(await tab.recipeText(), HILLS));
  });

  it("asks before it saves over changes that it has not seen", async () => {
    writeFileSync(studio.path("hills.toml"), "# changed elsewhere");
    await saveAs(tab, "hills.toml");
    await tab.page.getByText("hills.toml has changed on disk").waitFor();
    assert.equal(studio.read("hills.toml"), "# changed elsewhere");
    await tab.button("Replace it").click();
    await eventually(() => assert.equal(studio.read("hills.toml"), HILLS));
  });

  it("opens a dropped heightmap, weathers it, and saves it with the recipe", async () => {
    await tab.drop(
      "<b>my land.asc",
      asciiGrid(40, 30, (x, y) => 300 + 50 * Math.sin(x / 5) * Math.cos(y / 4) + y),
    );
    assert.equal(await tab.text("Status"), "40 × 30 · 390 m");
    assert.match(await tab.button("Terrain").textContent(), /<b>my land.asc/);
    await tab.button("Gallery").click();
    await tab.click("Erode");
    assert.equal(await tab.text("Status"), "40 × 30 · 390 m");
    await assertCommandAgrees("worn.toml");
    assert.match(studio.read("worn.toml"), /file = "<b>my land.asc"/);
  });

  it("downloads an engine's export with the numbers to type in", async () => {
    const { file, advice } = await exported(tab, "Unity");
    studio.command("run", "hills.toml", "-o", "out", "--export", "unity");
    assert.ok(file("height.raw").equals(readFileSync(studio.path("out/unity/height.raw"))));
    const written = studio.read("out/unity/import.txt");
    assert.equal(advice, `Downloaded as a zip.\n${written.replace("--mask", "the command's --mask")}`);
  });

  it("shows errors in the engine's words", async () => {
    const said = (...words) => {
      try {
        studio.command(...words);
      } catch (error) {
        return error.stderr.toString().replace("hogback: ", "").trim().replaceAll("`", "");
      }
      assert.fail("the command took it");
    };
    const wrong = HILLS.replace("angle", "angel");
    await tab.setRecipe(wrong);
    writeFileSync(studio.path("hills.toml"), wrong);
    await tab.page.getByText(said("run", "hills.toml")).waitFor();
    await tab.click("Undo the change");
    assert.equal(await tab.recipeText(), HILLS);
    writeFileSync(studio.path("broken.png"), "no picture");
    await tab.drop("broken.png", "no picture");
    const [refusal, formats] = said("info", "broken.png").split(/(?=: TIFF)/);
    await tab.page.getByText(SITE ? refusal : refusal + formats).waitFor(); // the site reads fewer
  });

  it("says that the server is lost, and has the edits when it is back", ONLY_WITH_SERVER, async () => {
    await tab.type("Seed", 77);
    await studio.interrupt();
    await tab.page.getByText("The studio's server has stopped").waitFor();
    await studio.start();
    await tab.page.goto(studio.address);
    await tab.settled();
    assert.equal(await tab.field("Seed").inputValue(), "77");
  });
});
