// A studio with its page open, and what a user does and sees there.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { PNG } from "pngjs";
import { mirrorWorkspace, SITE } from "./site.js";

const PATIENCE_MS = 90_000;

/** Small, because software takes seconds to draw a large mesh. */
export const HILLS = `format = 1
seed = 3

[terrain]
size = 64
extent = 1000.0

# The first shape.
[[pass]]
kind = "noise"
relief = 250

[[pass]]
kind = "thermal"
angle = 12
steps = 200

[[pass]]
kind = "flow"
`;

/** An ESRI ASCII grid of 10 m cells. */
export function asciiGrid(columns, rows, height) {
  const line = (y) => Array.from({ length: columns }, (_, x) => height(x, y)).join(" ");
  const lines = Array.from({ length: rows }, (_, y) => line(y));
  return `ncols ${columns}\nnrows ${rows}\nxllcorner 0\nyllcorner 0\ncellsize 10\n${lines.join("\n")}\n`;
}

/** Tries until the assertions in `check` hold. */
export async function eventually(check) {
  for (const began = Date.now(); ; await pause(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() - began > PATIENCE_MS) throw error;
    }
  }
}

export class Pixels {
  constructor({ width, height, data }) {
    Object.assign(this, { width, height, data });
  }

  /** The mean of `measure(red, green, blue, index)` over a box given in shares: left, top, right, bottom. */
  mean(measure, [left, top, right, bottom] = [0, 0, 1, 1]) {
    let [sum, count] = [0, 0];
    for (let y = Math.floor(top * this.height); y < bottom * this.height; y++) {
      for (let x = Math.floor(left * this.width); x < right * this.width; x++, count++) {
        const i = 4 * (y * this.width + x);
        sum += Number(measure(this.data[i], this.data[i + 1], this.data[i + 2], i));
      }
    }
    return sum / count;
  }

  /** The share of pixels that differ visibly. */
  changed({ data }, box) {
    const apart = (r, g, b, i) =>
      Math.abs(r - data[i]) + Math.abs(g - data[i + 1]) + Math.abs(b - data[i + 2]);
    return this.mean((...pixel) => apart(...pixel) > 15, box);
  }
}

export const isBlue = (r, g, b) => b > r + 25 && b >= g;
export const isEarthy = (r, g, b) => Math.max(r, g) > b + 8;
export const brightness = (r, g, b) => (r + g + b) / 3;

export const over = (value, least) => assert.ok(value > least, `${value} is not over ${least}`);
export const under = (value, most) => assert.ok(value < most, `${value} is not under ${most}`);

/** Runs in the page. Each new server would spend longer on the gallery's pictures than on the test. */
function withholdCards() {
  const { fetch } = globalThis;
  globalThis.fetch = (address, ...rest) =>
    String(address).includes("/api/card?") ? new Promise(() => {}) : fetch(address, ...rest);
}

/** Runs in the page. The view works as ever, but software spends no time on its pixels. */
export function withholdDrawing() {
  for (const name of ["drawArrays", "drawElements", "drawElementsInstanced"])
    WebGL2RenderingContext.prototype[name] = () => {};
}

export class Tab {
  /** What the page logged as an error, threw, or fetched from elsewhere. */
  faults = [];

  /** `where` is a browser, or the context of another tab. Only with `cards` does the gallery get its pictures. */
  static async open(
    where,
    studio,
    viewport = { width: 800, height: 480 },
    { cards = false, drawing = true } = {},
  ) {
    const context = where.newContext ? await where.newContext({ viewport }) : where;
    const tab = new Tab(await context.newPage(), studio);
    if (!cards) await tab.page.addInitScript(withholdCards);
    if (!drawing) await tab.page.addInitScript(withholdDrawing);
    if (SITE && studio.folder) await tab.page.addInitScript(mirrorWorkspace);
    await tab.page.goto(studio.page());
    await tab.settled();
    return tab;
  }

  constructor(page, studio) {
    this.page = page;
    this.keys = page.keyboard;
    this.view = page.getByLabel("The land in 3D");
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (message) => {
      if (message.type() === "error" && !/Failed to load resource/.test(message.text()))
        this.faults.push(message.text());
    });
    page.on("request", (request) => {
      if (/^http/.test(request.url()) && new URL(request.url()).host !== new URL(studio.page()).host)
        this.faults.push(request.url());
    });
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.faults, []);
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  field = (label) => this.page.getByLabel(label, { exact: true });
  text = (label) => this.field(label).textContent();
  alert = () => this.page.getByRole("alert").first().textContent();

  /** Waits until the engine has nothing more to send, and the view nothing more to draw. */
  async settled() {
    await this.page.waitForFunction(() => {
      const idle = document.querySelector("main") && !document.querySelector("[aria-busy=true]");
      window.idleFrames = idle ? (window.idleFrames ?? 0) + 1 : 0;
      if (window.idleFrames < 3) return false;
      window.idleFrames = 0;
      return true;
    });
  }

  async click(name) {
    await this.button(name).click();
    await this.settled();
  }

  async press(key) {
    await this.keys.press(key);
    await this.settled();
  }

  async type(label, value) {
    await this.field(label).fill(String(value));
    await this.press("Enter");
    await this.field(label).blur();
  }

  async recipeText() {
    await this.button("Edit as text").click();
    const text = await this.field("Recipe text").inputValue();
    await this.keys.press("Escape");
    return text;
  }

  async setRecipe(text) {
    await this.button("Edit as text").click();
    await this.field("Recipe text").fill(text);
    await this.press("Escape");
  }

  async point(target, [x, y]) {
    const box = await target.boundingBox();
    return [box.x + x * box.width, box.y + y * box.height];
  }

  /** Drags through places that are given as shares of the target's box. */
  async drag(target, first, ...rest) {
    await this.page.mouse.move(...(await this.point(target, first)));
    await this.page.mouse.down();
    for (const place of rest) await this.page.mouse.move(...(await this.point(target, place)));
    await this.page.mouse.up();
    await this.settled();
  }

  /** The figures shown for the land under a place in the view. */
  async probe(place) {
    await this.page.mouse.move(...(await this.point(this.view, place)));
    await this.settled();
    const text = (await this.text("Under the cursor")).replaceAll(",", "").replaceAll("−", "-");
    return Object.fromEntries(
      [...text.matchAll(/([A-Z]\w+) (-?[\d.]+)/g)].map(([, name, value]) => [
        name.toLowerCase(),
        Number(value),
      ]),
    );
  }

  async drop(name, content) {
    const dataTransfer = await this.page.evaluateHandle(
      ([fileName, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], fileName));
        return transfer;
      },
      [name, [...Buffer.from(content)]],
    );
    const stored = this.page.waitForResponse(/api\/(land|layer)/);
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
    await stored;
    await this.settled();
  }

  /** What is on screen in the 3D view, without the controls over it. */
  async look() {
    await this.settled();
    const lift = (zIndex) =>
      this.view.evaluate(({ style }, above) => void Object.assign(style, above), {
        position: "relative",
        zIndex,
      });
    await lift("9");
    const shot = await this.page.screenshot({ clip: await this.view.boundingBox() });
    await lift("");
    return new Pixels(PNG.sync.read(shot));
  }

  /** The pixels of a flat picture. */
  async picture(label) {
    const address = await this.field(label).evaluate((canvas) => canvas.toDataURL());
    return new Pixels(PNG.sync.read(Buffer.from(address.split(",")[1], "base64")));
  }
}
