// The view as a command, which is run here by a real shell.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { it } from "node:test";
import { PNG } from "pngjs";
import { downloaded } from "./actions.js";
import { launch } from "./browser.js";
import { HILLS, over, Pixels, Tab } from "./page.js";
import { COMMAND, startStudio } from "./server.js";
import { ONLY_WITH_SERVER } from "./site.js";

/** A red patch, whose outline in a picture tells where the camera was. A later pass would paint it over. */
const MARKED = `${HILLS}
[[pass]]
kind = "region"
outline = [[250, 350], [700, 400], [450, 750]]
soft = 1
into = "patch"

[[pass]]
kind = "material"
id = "red"
mask = "patch"
colour = "#ff0000"

[[pass]]
kind = "material"
id = "blue"
colour = "#0000ff"
`;

const NAME = "-it's $(touch made) & `so`";

const isRed = (red, green, blue) => red > 1.6 * Math.max(green, blue);

it(
  "copies a command that ray traces the same view, once the recipe is saved",
  ONLY_WITH_SERVER,
  async (test) => {
    const studio = await startStudio({ files: { "hills.toml": HILLS }, words: ["hills.toml"] });
    const browser = await launch("WebGL2");
    test.after(async () => {
      await browser.close();
      await studio.close();
    });
    const tab = await Tab.open(browser, studio);
    await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await tab.setRecipe(MARKED);
    await tab.click("Red");
    await tab.drag(tab.view, [0.2, 0.3], [0.3, 0.35]);
    await tab.button("Picture").click();
    const read = (bytes) => new Pixels(PNG.sync.read(bytes));
    const saved = read((await downloaded(tab, "Save picture")).bytes);

    assert.equal(await tab.button("Copy command").count(), 0);
    await tab.field("File name").fill(NAME);
    await tab.keys.press("Enter");
    await tab.button("Copy command").click();
    await tab.page.getByText("Copied.").waitFor();
    const command = await tab.page.evaluate(() => navigator.clipboard.readText());
    const env = { ...process.env, PATH: `${dirname(COMMAND)}:${process.env.PATH}` };
    execFileSync("sh", ["-c", command], { cwd: studio.outside, env, stdio: "pipe" });

    const traced = read(studio.bytes(`${NAME}-render.png`));
    assert.deepEqual([traced.width, traced.height], [saved.width, saved.height]);
    const alsoRed = (i) => isRed(...traced.data.subarray(i, i + 3));
    const both = saved.mean((r, g, b, i) => isRed(r, g, b) && alsoRed(i));
    over(both, 0.03);
    over(both / saved.mean((r, g, b, i) => isRed(r, g, b) || alsoRed(i)), 0.9);
    assert.deepEqual(tab.faults, []);
  },
);
