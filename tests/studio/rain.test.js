import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { launch } from "./browser.js";
import { eventually, HILLS, isBlue, over, Tab, under } from "./page.js";
import { startStudio } from "./server.js";

describe("the rain lab", () => {
  let studio;
  let browser;
  let tab;
  before(async () => {
    studio = await startStudio({ files: { "hills.toml": HILLS }, words: ["hills.toml"] });
    browser = await launch("none");
    tab = await Tab.open(browser, studio);
    await tab.click("Rain lab");
  });
  after(async () => {
    await browser.close();
    await studio.close();
    assert.deepEqual(tab.faults, []);
  });

  const map = () => tab.picture("The land under the rain");
  const figure = (text) => Number.parseFloat(text.replaceAll(",", "")) * (/million/.test(text) ? 1e6 : 1);
  /** Both from one frame. */
  const counts = async () => (await tab.page.locator(".counts output").allTextContents()).map(figure);
  const rainUntil = (drops) =>
    eventually(async () => {
      const now = await counts();
      over(now[0], drops);
      return now;
    });

  it("erodes 256² hills until it is stopped, and counts drops and material", async () => {
    const start = await map();
    assert.deepEqual([start.width, start.height, ...(await counts())], [256, 256, 0, 0]);
    assert.equal(await tab.button("Shaded relief").getAttribute("aria-pressed"), "true");
    const drops = tab.field("Drops per frame");
    assert.deepEqual([await drops.getAttribute("min"), await drops.getAttribute("max")], ["50", "3000"]);
    await drops.fill("3000");
    await tab.button("Erode").click();
    await rainUntil(30_000);
    await tab.click("Stop");
    const stopped = await counts();
    await pause(200);
    assert.deepEqual(await counts(), stopped);
    assert.equal(stopped[0] % 3000, 0);
    over(stopped[1], 1e6);
    over((await map()).changed(start), 0.3);
  });

  it("shows height in grey, and sediment in red and blue", async () => {
    under(
      (await map()).mean((r, g, b) => r === g && g === b),
      0.2,
    );
    await tab.click("Height");
    assert.equal(
      (await map()).mean((r, g, b) => r === g && g === b),
      1,
    );
    await tab.click("Sediment moved");
    over(
      (await map()).mean((r, _, b) => r > b + 25),
      0.05,
    );
    over((await map()).mean(isBlue), 0);
    await tab.click("Shaded relief");
  });

  it("obeys its sliders while it rains", async () => {
    const movedByADrop = async () => {
      const first = await rainUntil((await counts())[0] + 6000);
      const last = await rainUntil(first[0] + 15_000);
      return (last[1] - first[1]) / (last[0] - first[0]);
    };
    await tab.click("Start again");
    await tab.field("Erosion").fill("0.01");
    await tab.field("Erosion").press("Space");
    const gentle = await movedByADrop();
    await tab.field("Erosion").fill("0.5");
    const sent = tab.page.waitForRequest((request) =>
      /"deposition":0.4,"evaporation":0.01,"inertia":0.2/.test(request.postData()),
    );
    for (const [label, value] of Object.entries({ Deposition: "0.4", Evaporation: "0.01", Inertia: "0.2" }))
      await tab.field(label).fill(value);
    await sent;
    over(await movedByADrop(), 2 * gentle);
    await tab.click("Stop");
  });

  it("makes the same hills from the same seed, and others on request", async () => {
    await tab.type("Seed", 5);
    const five = await map();
    await tab.click("New terrain");
    over((await map()).changed(five), 0.3);
    await tab.type("Seed", 5);
    assert.equal((await map()).changed(five), 0);
  });

  it("runs each of five experiments at a click, and says what to watch", async () => {
    const experiments = {
      "No inertia": { Inertia: "0" },
      "High inertia": { Inertia: "0.3" },
      "Strip the land": { Erosion: "0.5", Deposition: "0.01", Inertia: "0.05" },
      "Fill the hollows": { Erosion: "0.01", Deposition: "0.5" },
      "Long-lived drops": { Evaporation: "0.005", Erosion: "0.08" },
    };
    for (const [name, sliders] of Object.entries(experiments)) {
      await tab.click("Start again");
      await tab.click(name);
      await rainUntil(0);
      await tab.click("Stop");
      assert.match(await tab.text("What to watch"), new RegExp(`^${name}. Drops .{30,}`));
      for (const [label, value] of Object.entries(sliders))
        assert.equal(await tab.field(`${label} value`).inputValue(), value);
    }
  });

  it("rains on the land that is open, and hands it back to the editor", async () => {
    await tab.click("Hills");
    const start = await map();
    assert.equal(start.width, 64);
    await tab.button("Erode").click();
    await rainUntil(3000);
    await tab.click("Stop");
    over((await map()).changed(start), 0.1);
    await tab.button("Keep this land").click();
    await tab.page.getByText("rained.tif").first().waitFor();
    await tab.settled();
    assert.equal(await tab.text("Status"), "64 × 64 · 1,000 m");
  });
});
