// Shares the view's pointers between the tools and the camera.

import { signal } from "@preact/signals";
import { distanceBetween } from "../place/geometry";
import type { Role } from "../place/handles";
import { cursor, lens, tool, trail } from "../state/placing";
import { gripAt, type Press, pressAt, type Sample } from "../state/presses";
import type { Pixel } from "../view/lens";
import type { Viewer } from "../view/viewer";

/** In pixels: how near a pointer must come to a handle, and how far it may stray in a click. */
const MOUSE = { reach: 11, slop: 4 };
const FINGER = { reach: 22, slop: 10 };

/** A second finger that comes this soon after the first means a pinch, even if the first has moved. */
const PINCH_MS = 200;

/** What a press would take hold of. */
export const hovered = signal<Role | undefined>(undefined);

interface Held {
  press: Press;
  down: PointerEvent;
  from: Pixel;
  dragged: boolean;
}

const limitsOf = (event: PointerEvent) => (event.pointerType === "touch" ? FINGER : MOUSE);

/** It listens on `frame`, round the canvas, so as to hear each event before the camera does. */
export function sharePointers(viewer: Viewer, frame: HTMLElement): void {
  let held: Held | undefined;
  /** The pointers that the camera has not heard go down, and so must not hear again. */
  const unheard = new Set<number>();

  function sampleOf(event: PointerEvent): Sample {
    const { left, top } = frame.getBoundingClientRect();
    return {
      pixel: [event.clientX - left, event.clientY - top],
      pressure: event.pointerType === "pen" ? event.pressure : undefined,
      fine: event.shiftKey,
    };
  }

  function release(cancelled: boolean): void {
    const was = held;
    held = undefined;
    if (cancelled) was?.press.cancel?.();
    else was?.press.end(was.dragged);
    trail.value = [];
    if (was?.down.pointerType === "touch") cursor.value = undefined;
  }

  /** Settles a second pointer that goes down during a press, and returns whether it starts one of its own. */
  function takesOver(event: PointerEvent, { press, down: first, dragged }: Held): boolean {
    const byFinger = first.pointerType === "touch";
    const soon = !dragged || event.timeStamp - first.timeStamp < PINCH_MS;
    const pinch = byFinger && event.pointerType === "touch" && soon;
    const penAfterPalm = byFinger && event.pointerType === "pen";
    if (pinch || penAfterPalm || !press.holds) release(true);
    if (held || penAfterPalm) {
      // A resting hand must not end a stroke, nor move the camera.
      unheard.add(event.pointerId);
      event.stopPropagation();
      if (event.target instanceof Element) event.target.setPointerCapture(event.pointerId);
    }
    return penAfterPalm;
  }

  function down(event: PointerEvent): void {
    if (held && !takesOver(event, held)) return;
    if (!(event.target instanceof HTMLCanvasElement) || !event.isPrimary) return;
    // Leaving a field commits what was typed in it, which must come before the gesture.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const sample = sampleOf(event);
    const press = event.button === 0 && !event.altKey ? pressAt(sample, limitsOf(event).reach) : undefined;
    held = press && { press, down: event, from: sample.pixel, dragged: false };
    viewer.sharePointer(press?.holds === true, tool.value !== "move" && lens.value !== undefined);
  }

  function hover(event: PointerEvent): void {
    const [view, { pixel }] = [event.buttons === 0 ? lens.value : undefined, sampleOf(event)];
    const moving = tool.value === "move";
    hovered.value = view && moving ? gripAt(view, pixel, limitsOf(event).reach)?.role : undefined;
    cursor.value = moving ? undefined : view?.pointAt(pixel);
  }

  function move(event: PointerEvent): void {
    if (unheard.has(event.pointerId)) event.stopPropagation();
    // The button may have come up in another window, or while a second one is down.
    if (event.pointerId === held?.down.pointerId && (event.buttons & 1) === 0) release(false);
    if (!held) hover(event);
    if (event.pointerId !== held?.down.pointerId) return;
    // A quick stroke has several samples to a frame.
    const samples = [...(event.getCoalescedEvents?.() ?? []).slice(0, -1), event].map(sampleOf);
    held.dragged ||= distanceBetween(held.from, sampleOf(event).pixel) > limitsOf(event).slop;
    if (held.dragged) held.press.move?.(samples);
  }

  const ending = (cancelled: boolean) => (event: PointerEvent) => {
    if (unheard.delete(event.pointerId)) event.stopPropagation();
    if (event.pointerId === held?.down.pointerId) release(cancelled);
  };
  const first = { capture: true, passive: false };
  frame.addEventListener("pointerdown", down, first);
  frame.addEventListener("pointermove", move, first);
  frame.addEventListener("pointerup", ending(false), first);
  frame.addEventListener("pointercancel", ending(true), first);
  frame.addEventListener("lostpointercapture", ending(false), first);
  frame.addEventListener("pointerleave", () => {
    cursor.value = hovered.value = undefined;
  });
  frame.addEventListener(
    "wheel",
    (event) => {
      if (!held?.press.holds) return;
      event.preventDefault();
      event.stopPropagation();
    },
    first,
  );
  // While a handle or a tool is held, Esc takes the gesture back, and other keys would pull the recipe from under it.
  addEventListener(
    "keydown",
    (event) => {
      if (!held?.press.holds) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (event.key === "Escape") release(true);
    },
    first,
  );
}
