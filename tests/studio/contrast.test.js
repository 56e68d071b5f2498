import assert from "node:assert/strict";
import { it } from "node:test";
import { PNG } from "pngjs";
import { launch } from "./browser.js";
import { asciiGrid, over, Tab } from "./page.js";
import { startStudio } from "./server.js";

const RECIPE = `[terrain]
file = "plain.asc"

[[pass]]
kind = "noise"
skip_with_file = true
`;

/** The ratio of WCAG 2 between the lightest and the darkest pixel of an element as it is drawn. */
async function contrast(element) {
  const { data } = PNG.sync.read(await element.screenshot());
  const linear = (byte) => (byte < 11 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  const luminances = Array.from({ length: data.length / 4 }, (_, i) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, n) => sum + weight * linear(data[4 * i + n]), 0.05),
  );
  return Math.max(...luminances) / Math.min(...luminances);
}

it("shows a skipped pass's words with a contrast of 4.5 to 1, closed and open", async (test) => {
  const files = { "plain.asc": asciiGrid(16, 16, (x) => x), "plain.toml": RECIPE };
  const studio = await startStudio({ files, words: ["plain.toml"] });
  const browser = await launch("none");
  test.after(() => browser.close().then(studio.close));
  const context = await browser.newContext({ viewport: { width: 800, height: 480 }, deviceScaleFactor: 2 });
  const tab = await Tab.open(context, studio);
  const words = tab.page.locator(".row-name").getByText("skipped with a file");
  over(await contrast(words), 4.5);
  await tab.click("Noise");
  over(await contrast(words), 4.5);
  assert.deepEqual(tab.faults, []);
});
