// Painting and the controls by touch. Walking by touch is in walk.test.js.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { launch } from "./browser.js";
import { openTablet } from "./fingers.js";
import { HILLS, isBlue } from "./page.js";
import { startStudio } from "./server.js";

describe("on a tablet", () => {
  let studio;
  let browser;
  let tab;
  let fingers;
  before(async () => {
    studio = await startStudio({ files: { "hills.toml": HILLS }, words: ["hills.toml"] });
    browser = await launch("none");
    ({ tab, fingers } = await openTablet(browser, studio, { width: 768, height: 1024 }));
  });
  after(async () => {
    await browser.close();
    await studio.close();
    assert.deepEqual(tab.faults, []);
  });

  async function tap(name) {
    await tab.button(name).tap();
    await tab.settled();
  }

  /** The controls that are smaller than a fingertip, or off the side of their panel or the screen. */
  const hardToHit = () =>
    tab.page.locator(":is(button, select, input):visible").evaluateAll((controls) =>
      controls
        .filter((control) => {
          const { width, height, left, right } = control.getBoundingClientRect();
          const edge = control.closest(".panel")?.getBoundingClientRect().right ?? innerWidth;
          return Math.min(width, height) < 43.5 || left < 0 || right > edge;
        })
        .map((control) => control.ariaLabel ?? control.textContent),
    );

  it("has controls of at least 44 px on every screen", async () => {
    for (const name of ["Thermal", "Light", "Rain lab", "3D", "Paint", "Export"]) {
      await tap(name);
      assert.deepEqual(await hardToHit(), [], `after ${name}`);
    }
    await tap("Close");
  });

  it("paints with the first finger, whatever a second one does", async () => {
    await tap("Open sea");
    await tap("Land");
    const paper = tab.field("Painting");
    await fingers.put(1, paper, [0.2, 0.2]);
    await fingers.put(1, paper, [0.3, 0.2]);
    await fingers.put(2, paper, [0.8, 0.8]);
    await fingers.put(2, paper, [0.7, 0.8]);
    await fingers.put(1, paper, [0.5, 0.2]);
    await fingers.lift(2);
    await fingers.put(1, paper, [0.8, 0.2]);
    await fingers.lift(1);
    await tab.settled();
    const painting = await tab.picture("Painting");
    assert.equal(painting.mean(isBlue, [0.2, 0.19, 0.8, 0.21]), 0);
    assert.equal(painting.mean(isBlue, [0, 0.3, 1, 1]), 1);
    await tap("Undo");
    assert.equal((await tab.picture("Painting")).mean(isBlue), 1);
  });

  it("takes the tap that follows a quick stroke", async () => {
    await fingers.flick(tab.field("Painting"), [0.1, 0.5], [0.9, 0.5]);
    await tap("Undo");
    assert.equal((await tab.picture("Painting")).mean(isBlue), 1);
    await tap("Redo");
    assert.equal((await tab.picture("Painting")).mean(isBlue, [0.2, 0.49, 0.8, 0.51]), 0);
  });
});
