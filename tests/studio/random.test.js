// A user who acts at random loses no edit, and exports only the recipe's land. HOGBACK_SEED and HOGBACK_STEPS
// choose another walk.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import {
  commandHeights,
  dropFiles,
  exported,
  nameShown,
  restartServer,
  saveAs,
  stopServer,
  withHills,
} from "./actions.js";
import { asciiGrid, eventually, HILLS } from "./page.js";
import { SITE } from "./site.js";

const SEED = Number(process.env.HOGBACK_SEED ?? 1);
const STEPS = Number(process.env.HOGBACK_STEPS ?? 32);

/** Park and Miller's generator. It gives a whole number below `count`. */
function generator(seed) {
  let state = seed;
  return (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
}

/** Saving moves a dropped file out of the hidden store, and may number it. That is no edit. */
const essence = (text) => text.replace(/file = ".*?(land\d+).*"/, "file = $1");

describe("a random walk through the studio", () => {
  let studio;
  let tab;
  withHills((...given) => {
    [studio, tab] = given;
  });

  it(`loses no edit, and exports the recipe's land (seed ${SEED})`, async () => {
    const random = generator(SEED);
    const disk = new Map([["hills.toml", HILLS]]);
    // The expected documents. `at` is the open one, and a document's `at` is its current text.
    const docs = [{ name: "hills.toml", file: true, texts: [HILLS], at: 0 }];
    let at = 0;
    /** Texts that the user has turned away from, which must stay within reach. */
    const left = new Set();
    /** Texts that were in a file at some time. Saving over one is the user's own choice. */
    const everSaved = new Set([HILLS]);
    let up = true;
    let serial = 100;
    const text = () => docs[at].texts[docs[at].at];

    function dropRedo() {
      for (const { texts } of docs.splice(at + 1)) left.add(texts.at(-1));
      if (docs[at].at < docs[at].texts.length - 1) left.add(docs[at].texts.at(-1));
      docs[at].texts.length = docs[at].at + 1;
    }
    function edited(next) {
      dropRedo();
      docs[at].at = docs[at].texts.push(next) - 1;
    }
    function opened(name, first, file = false) {
      dropRedo();
      left.add(text());
      at = docs.push({ name, file, texts: [first], at: 0 }) - 1;
    }
    const withSeed = (line) => text().replace(/^seed = .*$/im, line);
    const hasSeed = () => /^seed/im.test(text());
    const named = (name) => eventually(async () => assert.equal((await nameShown(tab)).split(" ")[0], name));

    async function saved(name) {
      await tab.page.locator("dialog").waitFor({ state: "detached" });
      await eventually(() => assert.equal(essence(studio.read(name)), essence(text())));
      await eventually(async () => assert.equal(await nameShown(tab), name));
      disk.set(name, studio.read(name));
      everSaved.add(essence(text()));
      docs[at].texts[docs[at].at] = disk.get(name);
      Object.assign(docs[at], { name, file: true, known: disk.get(name) });
    }

    const anyTime = {
      async control() {
        if (!hasSeed() || (await tab.field("Seed").isDisabled())) return anyTime.typing();
        await tab.type("Seed", ++serial);
        edited(withSeed(`seed = ${serial}`));
      },
      async typing() {
        const line = [`Seed = ${++serial}`, `seed = ${serial},0`, `SEED = ${serial}.`][random(3)];
        const next = hasSeed() ? withSeed(line) : `${line}\n${text()}`;
        await tab.setRecipe(next);
        edited(next);
      },
      async undo() {
        if (docs[at].at > 0) docs[at].at--;
        else if (at > 0) at--;
        await tab.press("Control+z");
      },
      async redo() {
        if (docs[at].at < docs[at].texts.length - 1) docs[at].at++;
        else if (at < docs.length - 1) at++;
        await tab.press("Control+y");
      },
      async dropRecipe() {
        const [name, content] = [[...disk.keys()][random(disk.size)], HILLS.replace("250", ++serial)];
        await dropFiles(tab, { [name]: content });
        await eventually(async () => assert.equal(await tab.recipeText(), content));
        opened(name, content);
      },
      async server() {
        if (SITE) return; // it has none
        if (up) await stopServer(studio, tab);
        else await reconnect();
        up = !up;
      },
    };

    async function reconnect() {
      const other = await restartServer(studio, tab);
      await other.type("Seed", ++serial);
      left.add(await other.recipeText());
      await other.close();
    }

    const withServer = {
      async saveAs() {
        const name = `take${++serial}.toml`;
        await saveAs(tab, name);
        await saved(name);
      },
      async quickSave() {
        const { name, file, known = HILLS } = docs[at];
        await tab.press("Control+s");
        if (file && known === disk.get(name)) return saved(name);
        await tab.field("File name").waitFor();
        await tab.press("Escape");
      },
      async dropHeightmap() {
        const name = `land${++serial}`;
        await dropFiles(tab, { [`${name}.asc`]: asciiGrid(12, 9, (x, y) => serial + x * y) });
        await tab.button(`${name}.asc`).waitFor();
        const next = await tab.recipeText();
        if (!text().includes("file = ")) return opened(name, next);
        assert.equal(next.replace(/file = .*/, ""), text().replace(/file = .*/, ""));
        edited(next);
      },
      async openFile() {
        const name = [...disk.keys()][random(disk.size)];
        await tab.button("Open").click();
        await tab.button(name).click();
        await tab.page.locator("dialog").waitFor({ state: "detached" });
        opened(name, disk.get(name), true);
        docs[at].known = disk.get(name);
      },
      async reload() {
        await tab.page.reload();
      },
      async visitPaint() {
        await tab.button("Paint").click();
        await named("painted");
        await tab.drag(tab.field("Painting"), [0.2 + random(60) / 100, 0.5]);
        await tab.click("Recipe");
        // The painting now lies just before the open document, and the walk does not follow undo into it.
        dropRedo();
        for (const { texts, at: own } of docs.splice(0, at)) left.add(texts[own]);
        at = 0;
        docs[0].afterPainting = true;
      },
      async visitRain() {
        await tab.button("Rain lab").click();
        await tab.click("Recipe");
      },
      async export() {
        if (text().includes("thermal")) await tab.button("Noise").click();
        assert.ok((await exported(tab, "GeoTIFF")).file("height.tif").equals(commandHeights(studio, text())));
      },
    };

    // Dealt from a shuffled pack, so that every action comes up.
    const actions = { ...anyTime, ...withServer };
    const pack = [];
    const done = [];
    while (done.length < STEPS) {
      if (pack.length === 0) pack.push(...Object.keys(actions), "control", "undo");
      const possible = pack.filter((each) => up || each in anyTime);
      const action = possible[random(possible.length || 1)] ?? "server";
      if (pack.includes(action)) pack.splice(pack.indexOf(action), 1);
      if (action === "undo" && docs[at].afterPainting && docs[at].at === 0) continue;
      done.push(action);
      await actions[action]();
      await tab.settled();
      assert.equal(await tab.recipeText(), text(), done.join(" "));
      assert.equal((await nameShown(tab)).split(" ")[0], docs[at].name, done.join(" "));
      for (const [name, content] of disk) assert.equal(studio.read(name), content, done.join(" "));
    }

    // After a reload, all that was left unsaved can be had from the Open dialog.
    if (!up) await reconnect();
    await tab.page.reload();
    await tab.settled();
    const wanted = new Set([...left].map(essence).filter((each) => !everSaved.has(each)));
    assert.ok(wanted.size > 0);
    wanted.delete(essence(text()));
    // Opening a draft changes the list, so the storage is put back as it was before each.
    const storage = await tab.page.evaluate(() => JSON.stringify(localStorage));
    const drafts = tab.page.locator(".drafts li > :first-child");
    for (let n = 0; wanted.size > 0; n++) {
      await tab.button("Open").click();
      await tab.page.evaluate(() => document.querySelector("details")?.setAttribute("open", ""));
      assert.ok(n < (await drafts.count()), `lost: ${[...wanted]}\n${done.join(" ")}`);
      await drafts.nth(n).click();
      await tab.page.locator("dialog").waitFor({ state: "detached" });
      wanted.delete(essence(await tab.recipeText()));
      await tab.press("Control+z");
      await tab.page.evaluate((kept) => {
        localStorage.clear();
        Object.assign(localStorage, JSON.parse(kept));
      }, storage);
    }
  });
});
