// What a user does on the 3D land itself: finding a place, and taking hold of handles.

import assert from "node:assert/strict";
import { load } from "./client.js";

const { readToml } = await load("recipe/toml.ts");

export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const near = (actual, expected, within) =>
  assert.ok(apart(actual, expected) <= within, `[${actual}] is not within ${within} of [${expected}]`);

/** The passes of a text, by their ids. */
export const passesIn = (text) =>
  Object.fromEntries(readToml(text).pass.map((pass) => [pass.id ?? pass.kind, pass]));

/** The middle of a handle, in the window's pixels. */
export async function handle(tab, label) {
  const { x, y, width, height } = await tab.field(label).boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Drags the mouse through pixels. With `hold`, the button stays down. */
export async function dragThrough(tab, [first, ...rest], { hold = false, button = "left" } = {}) {
  const { mouse } = tab.page;
  await mouse.move(...first);
  await mouse.down({ button });
  for (const pixel of rest) await mouse.move(...pixel);
  if (!hold) await mouse.up({ button });
}

/** Drags a handle by so many pixels, in two moves. */
export async function dragBy(tab, label, [right, down], options) {
  const [x, y] = await handle(tab, label);
  const steps = [0, 0.5, 1].map((share) => [x + share * right, y + share * down]);
  await dragThrough(tab, steps, options);
}

/** The place on the map under a pixel, as the view shows it while a tool is in hand. */
export async function placeAt(tab, pixel) {
  await tab.page.mouse.move(...pixel);
  const text = await tab.page.evaluate(() => document.querySelector(".readout")?.textContent ?? "");
  return /East ([\d.]+) m South ([\d.]+)/.exec(text.replaceAll(",", ""))?.slice(1).map(Number);
}

/**
 * Returns a function that finds the pixel of a place on the map as a user would, by moving the mouse and reading
 * the figures. It needs a tool in hand, and a view from above, in which no hill hides the place.
 */
export async function aiming(tab) {
  const STEP = 40;
  const middle = await tab.point(tab.view, [0.5, 0.45]);
  const origin = await placeAt(tab, middle);
  const perPixel = async (right, down) =>
    (await placeAt(tab, [middle[0] + STEP * right, middle[1] + STEP * down])).map(
      (metres, axis) => (metres - origin[axis]) / STEP,
    );
  const [[a, c], [b, d]] = [await perPixel(1, 0), await perPixel(0, 1)];
  return async (place, within) => {
    let [pixel, found, stride] = [middle, origin, 0.8];
    for (let tries = 0; tries < 40; tries++) {
      if (apart(found, place) <= within) return pixel;
      const [east, south] = [0, 1].map((axis) => (stride * (place[axis] - found[axis])) / (a * d - b * c));
      const next = [pixel[0] + d * east - b * south, pixel[1] + a * south - c * east];
      const there = await placeAt(tab, next);
      if (there && apart(there, place) < apart(found, place)) [pixel, found, stride] = [next, there, 0.8];
      else stride /= 2;
    }
    throw new Error(`the pointer came no nearer to [${place}] than [${found}]`);
  };
}

/** The open recipe as the tab keeps it for a reload, which is quicker to ask than the text editor. */
export const storedText = (tab) =>
  tab.page.evaluate(() => {
    const key = Object.keys(sessionStorage).find((each) => each.endsWith("/documents"));
    return JSON.parse(sessionStorage[key]).now.text;
  });
