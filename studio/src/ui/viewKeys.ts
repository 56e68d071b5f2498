// Sends the 3D view its keys, also while a button or a slider has the focus.

import type { Viewer } from "../view/viewer";

/** Whether the focused control has its own use for the key. */
function taken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog") || target.matches("textarea, input[type=text]")) return true;
  return (
    key.startsWith("Arrow") &&
    (target.matches("input, select") || target.closest(".panel, .gallery") !== null)
  );
}

export function sendKeysTo(viewer: Viewer): void {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) viewer.halt();
    else if (!taken(event) && viewer.key(event)) event.preventDefault();
  });
  // A key is released wherever the focus has gone since, and unheard if the window has lost it.
  addEventListener("keyup", (event) => viewer.key(event));
  addEventListener("blur", () => viewer.halt());
}
