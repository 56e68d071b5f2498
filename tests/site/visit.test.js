// What only the static site does. tests/studio tries the rest on it too.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, beforeEach, describe, it } from "node:test";
import { dropFiles, exported, nameShown, openDraft, saveAs, sketch } from "../studio/actions.js";
import { launch } from "../studio/browser.js";
import { eventually, HILLS, over, Tab } from "../studio/page.js";
import { serveSite } from "../studio/site.js";
import { FOLDER, pageWithEngine } from "./support.js";

const told = (tab, words) => tab.page.getByRole("alert").getByText(words).waitFor();

describe("a visitor to the site", () => {
  let browser;
  let site;
  let tabs;
  before(async () => {
    browser = await launch("none");
  });
  beforeEach(async () => {
    site = await serveSite(FOLDER);
    tabs = [];
  });
  afterEach(async () => {
    site.close();
    for (const tab of tabs) await tab.close();
  });
  after(() => browser.close());

  async function visit(link = "", where = browser) {
    tabs.push(
      await Tab.open(where, { page: () => new URL(link, site.address).href }, { width: 1000, height: 640 }),
    );
    return tabs.at(-1);
  }

  async function withHills() {
    const tab = await visit("#erode");
    await tab.setRecipe(HILLS);
    return tab;
  }

  it("is in the Rain lab at #rain, and needs no network after that", async () => {
    const tab = await visit("#rain");
    site.close();
    await tab.button("Erode").click();
    await eventually(async () => over(Number((await tab.text("Drops")).replaceAll(",", "")), 1000));
    await tab.click("Recipe");
    await tab.setRecipe(HILLS);
    over((await exported(tab, "Unreal")).file("height.png").length, 1000);
  });

  it("has land to rain on after a reload, which the engine does not outlast", async () => {
    const tab = await visit("#rain");
    await tab.page.reload();
    await tab.settled();
    await tab.button("Erode").click();
    await eventually(async () => over(Number((await tab.text("Drops")).replaceAll(",", "")), 1000));
  });

  it("shares a recipe with someone who has work of their own", async () => {
    const text = `# Höhen, 山\n${HILLS}`;
    const sender = await withHills();
    await sender.setRecipe(text);
    await sender.button("Save").click();
    await sender.button("Share it as a link").click();
    const link = await sender.field("Link").inputValue();

    const other = await withHills();
    await other.type("Seed", 41);
    await other.page.goto(link);
    await eventually(async () => assert.equal(await other.recipeText(), text));
    await other.type("Seed", 42);
    await other.page.reload();
    assert.equal(await other.field("Seed").inputValue(), "42");
    await openDraft(other, "erode");
    assert.equal(await other.field("Seed").inputValue(), "41");

    assert.equal(await (await visit(link)).recipeText(), text);
    await told(await visit(link.slice(0, -30)), /link is cut short/);
  });

  it("opens a link in the form that release 0.2 shared", async () => {
    const tab = await visit(
      "#recipe=q1bKS8xNVbJSUMrPSVHSUVAqSa0oAXGLU1NTFGwVjGLyYvKiS1KLihIz82Jj8oozq1KBwiYWYPHogsTi4ligcHZmHkh1jFJefmZxaoySgrKCx-FtGalARUq1AA",
    );
    assert.equal(
      await tab.recipeText(),
      'seed = 2\n\n[terrain]\nsize = 48\n\n[[pass]]\nkind = "noise" # Höhen\n',
    );
  });

  it("finds a saved recipe and its heightmap in a later tab, and cannot share that as a link", async () => {
    const first = await withHills();
    await dropFiles(first, { "mine.png": sketch() });
    await eventually(async () => assert.equal(await nameShown(first), "mine edited"));
    await saveAs(first, "mine");
    await first.page.getByText("Saved mine.toml").waitFor();
    await first.button("Save").click();
    await first.button("Share it as a link").click();
    await told(first, /link cannot hold the files/);

    const later = await visit("#mine.toml", first.page.context());
    assert.match(await later.recipeText(), /file = "mine.png"/);
    assert.match(await later.text("Status"), /^51 × 41/);
  });

  it("is told of a job that is too large, and of a file that needs GDAL, and can go on", async () => {
    const tab = await withHills();
    await tab.setRecipe(HILLS.replace("size = 64", "size = 30000"));
    await told(tab, /GB of memory.*a browser allows no more/);
    await dropFiles(tab, { "land.nc": "CDF\u0001 and so on" });
    await told(tab, /needs GDAL/);
    await tab.setRecipe(HILLS);
    assert.match(await tab.text("Status"), /^64 × 64/);
  });

  it("is told when the browser keeps nothing", async () => {
    const context = await browser.newContext();
    await context.route("**/worker.js?*", (route) =>
      route.fulfill({
        body: `indexedDB.open = () => { throw new Error() };${readFileSync(`${FOLDER}/worker.js`)}`,
      }),
    );
    const tab = await visit("#erode", context);
    await saveAs(tab, "lost");
    await tab.page.getByText("storage is full or switched off, so the file cannot be kept").waitFor();
  });

  it("is told why the site does not start", async () => {
    const page = await browser.newPage();
    await page.goto(`file://${FOLDER}/index.html`);
    await page.getByText("Put this folder on any web server").waitFor();
    await page.route("**/engine.wasm?*", (route) => route.fulfill({ status: 404 }));
    await page.goto(site.address);
    await page.getByText("its server has no engine.wasm").waitFor();
    await page.close();
  });

  for (const threads of [false, true]) {
    it(
      `does not wait for stale work, ${threads ? "with" : "without"} threads`,
      { timeout: 90_000 },
      async () => {
        const page = await pageWithEngine(browser, threads);
        const endless = `terrain.size = 1500\n[[pass]]\nkind = "noise"\n[[pass]]\nkind = "droplets"\ncount = 100000000\n`;
        const outcome = await page.evaluate(
          async ([text, next]) => {
            const request = new AbortController();
            const progress = (stage) => stage === "droplets" && request.abort();
            const stale = await window.engine
              .land({ name: "a", text }, { signal: request.signal, progress })
              .catch(({ name }) => name);
            return [stale, (await window.engine.land({ name: "b", text: next })).samples];
          },
          [endless, HILLS],
        );
        assert.deepEqual(outcome, ["AbortError", [64, 64]]);
        await page.close();
      },
    );
  }
});
