import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { launch } from "./browser.js";
import { load } from "./client.js";
import { eventually, HILLS, isBlue, over, Tab, under } from "./page.js";
import { startStudio } from "./server.js";
import { ONLY_WITH_SERVER } from "./site.js";

/** Hills with lakes between them. */
const LAKES = `[terrain]
size = 96
extent = 2000.0

[[pass]]
kind = "noise"
relief = 300

[[pass]]
kind = "lakes"
`;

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
    over((await map()).mean(isBlue), 0.03);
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

  it("stops and starts at Space after a click on any button, and leaves Space to a button reached by Tab", async () => {
    await tab.click("No inertia");
    const [drops] = await rainUntil(0);
    await tab.press("Space");
    assert.equal(await tab.button("Erode").count(), 1);
    over((await counts())[0], drops - 1);
    await tab.click("Shaded relief");
    await tab.press("Space");
    await tab.click("Stop");
    await tab.click("Shaded relief");
    await tab.press("Tab");
    await tab.press("Space");
    assert.equal(await tab.button("Height").getAttribute("aria-pressed"), "true");
    await tab.click("Shaded relief");
  });

  it("shows a caption only while its land and its settings are in use", async () => {
    const captions = () => tab.field("What to watch").count();
    for (const change of [() => tab.type("Inertia value", 0.1), () => tab.click("Noise hills")]) {
      await tab.click("High inertia");
      await tab.click("Stop");
      await tab.type("Drops per frame value", 500);
      await tab.click("New terrain");
      assert.equal(await captions(), 1);
      await change();
      assert.equal(await captions(), 0);
    }
    await tab.click("Defaults");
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

  const pressed = () => tab.field("Rain on").locator("[aria-pressed=true]").allTextContents();

  it("keeps eroded land under its own name when another recipe is opened, and follows the recipe otherwise", async () => {
    await tab.click("Rain lab");
    assert.deepEqual(await pressed(), []);
    assert.match(await tab.text("Land in the lab"), /land of hills/);
    over((await counts())[0], 3000);
    await tab.click("Rained");
    assert.deepEqual([await pressed(), await tab.field("Land in the lab").count()], [["Rained"], 0]);
    await tab.click("Recipe");
    await tab.drop("ponds.toml", LAKES);
    await tab.click("Rain lab");
    assert.deepEqual([await pressed(), (await map()).width], [["Ponds"], 96]);
  });

  it("shows lakes, and keeps them with the land", async () => {
    const isLake = (r, _, b) => b > r + 60;
    const lakes = (await map()).mean(isLake);
    over(lakes, 0.02);
    await tab.button("Erode").click();
    await rainUntil(3000);
    await tab.click("Stop");
    const eroded = await map();
    assert.equal(eroded.mean(isLake), lakes);
    await tab.button("Keep this land").click();
    await tab.page.getByText("rained.tif").first().waitFor();
    await tab.click("Rain lab");
    await tab.click("Rained");
    assert.equal((await map()).changed(eroded), 0);
  });

  it("makes its land again, and says so, when the engine has dropped it", ONLY_WITH_SERVER, async () => {
    await tab.click("Fill the hollows");
    await rainUntil(0);
    await tab.click("Stop");
    const engine = (await load("engine/http.ts")).httpEngine(studio.address);
    for (let n = 0; n < 8; n++) await engine.openPlot({ name: "hills.toml", text: HILLS }, false);
    await tab.button("Erode").click();
    await tab.page.getByText("the lab starts it again").waitFor();
    await tab.click("Erode");
    await rainUntil(0);
    await tab.click("Stop");
  });

  it("shows no land under another's name while the engine is away", ONLY_WITH_SERVER, async () => {
    await studio.interrupt();
    await tab.click("One mountain");
    assert.equal(await tab.page.locator(".table canvas, .table .status").count(), 0);
  });
});
