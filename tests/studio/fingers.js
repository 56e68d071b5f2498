// Real touches, by way of the browser's own input and not events that a script makes up.

import { Tab } from "./page.js";

export async function openTablet(browser, studio, viewport = { width: 800, height: 480 }, options = {}) {
  const tab = await Tab.open(
    await browser.newContext({ viewport, hasTouch: true }),
    studio,
    viewport,
    options,
  );
  const session = await tab.page.context().newCDPSession(tab.page);
  const touches = new Map();
  const send = (type, touchPoints, timestamp) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  const fingers = {
    /** Puts a finger down, or moves it, to a place given as shares of the target's box. */
    async put(id, target, place) {
      const [x, y] = await tab.point(target, place);
      const type = touches.has(id) ? "touchMove" : "touchStart";
      touches.set(id, { id, x, y });
      await send(type, [...touches.values()]);
    },
    async lift(id) {
      await send("touchEnd", [touches.get(id)]);
      touches.delete(id);
    },
    /** A pen's stroke through places, each of which has its pressure as a third number. */
    async pen(target, ...places) {
      for (const [n, place] of [...places, places.at(-1)].entries()) {
        const [x, y] = await tab.point(target, place);
        const type = n === 0 ? "mousePressed" : n < places.length ? "mouseMoved" : "mouseReleased";
        const buttons = Number(n < places.length);
        const pen = { pointerType: "pen", button: "left", buttons, force: buttons * place[2] };
        await session.send("Input.dispatchMouseEvent", { type, x, y, ...pen });
      }
    },
    /** A quick drag that ends at full speed. Its times are given, so a slow machine makes it no slower. */
    async flick(target, from, to) {
      const [[x, y], [endX, endY]] = [await tab.point(target, from), await tab.point(target, to)];
      const began = Date.now() / 1000 - 0.05;
      for (let step = 0; step <= 5; step++) {
        const finger = { id: 1, x: x + ((endX - x) * step) / 5, y: y + ((endY - y) * step) / 5 };
        await send(step ? "touchMove" : "touchStart", [finger], began + 0.01 * step);
      }
      await send("touchEnd", [], began + 0.05);
    },
  };
  return { tab, fingers };
}
