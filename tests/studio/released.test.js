// What each release's studio stored, in the browser and in the workspace, opens whole. See docs/releases.md.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { launch } from "./browser.js";
import { isBlue, over, Tab } from "./page.js";
import { ROOT, startStudio } from "./server.js";

const RELEASED = `${ROOT}tests/released`;

for (const release of readdirSync(RELEASED).filter((name) => /^\d/.test(name))) {
  describe(`what release ${release} stored`, () => {
    let studio;
    let browser;
    let tab;
    let kept;
    before(async () => {
      const fixtures = `${RELEASED}/${release}/studio`;
      studio = await startStudio();
      cpSync(`${fixtures}/workspace`, studio.folder, { recursive: true });
      kept = JSON.parse(
        readFileSync(`${fixtures}/browser.json`, "utf8").replaceAll("{workspace}", studio.folder),
      );
      const localStorage = Object.entries(kept.storage).map(([name, value]) => ({ name, value }));
      browser = await launch("WebGL2");
      const context = await browser.newContext({
        viewport: { width: 800, height: 480 },
        storageState: { cookies: [], origins: [{ origin: new URL(studio.address).origin, localStorage }] },
      });
      tab = await Tab.open(context, studio);
    });
    after(async () => {
      await browser.close();
      await studio.close();
      assert.deepEqual(tab.faults, []);
    });

    it("keeps the settings and the painting", async () => {
      await tab.button("Light").click();
      assert.equal(await tab.field("Sun height").inputValue(), kept.sunHeight);
      await tab.button("Light").click();
      await tab.click("Rain lab");
      assert.equal(await tab.field("Seed").inputValue(), kept.rainSeed);
      await tab.click("Paint");
      assert.equal(await tab.field("Brush size").inputValue(), kept.brushSize);
      over((await tab.picture("Painting")).mean(isBlue, [0.499, 0.55, 0.501, 0.7]), 0.9);
      await tab.click("Recipe");
    });

    it("keeps each step of undo, with the files that it names", async () => {
      for (const [n, { text, size }] of [...kept.steps].reverse().entries()) {
        if (n > 0) await tab.click("Undo");
        assert.equal(await tab.recipeText(), text);
        assert.ok((await tab.text("Status")).startsWith(size));
      }
    });

    it("lists the work that was not saved", async () => {
      await tab.button("Open").click();
      const names = await tab.field("Unsaved work").locator("li span").allTextContents();
      assert.deepEqual(names.sort(), ["dropped", "hills.toml", "world.toml"]);
      await tab.keys.press("Escape");
    });

    it("knows which file the first step came from", async () => {
      await tab.type("Seed", 78);
      await tab.press("Control+s");
      await tab.page.getByText("Saved hills.toml").waitFor();
      assert.match(studio.read("hills.toml"), /seed = 78/);
    });
  });
}
