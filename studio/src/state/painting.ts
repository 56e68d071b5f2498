// The painted map. Every stroke is stored as a new picture that the recipe names, so the recipe's undo and
// its memory across reloads serve the painting too.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { engine, schema } from "../engine/connect";
import type { Layer } from "../engine/engine";
import { adoptColours, BRUSHES, type Brush, PAPER_SIDE } from "../paint/brushes";
import { drawStarter } from "../paint/starter";
import { layersWritten, paintedInput, readRecipe } from "../recipe/model";
import { setKey } from "../recipe/toml";
import { current, edit, open, recipe } from "./document";
import { remembered } from "./memory";
import { galleryOpen, layerName, mode, selected } from "./session";
import { complain, wordsFor } from "./trouble";

export const paper = Object.assign(document.createElement("canvas"), {
  width: PAPER_SIDE,
  height: PAPER_SIDE,
});
export const pen = paper.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;

export const brushName = remembered("brush", "land");
export const brush = computed(
  () => (BRUSHES.find((each) => each.name === brushName.value) ?? BRUSHES[0]) as Brush,
);
export const brushSizes = remembered<Record<string, number>>("brush-sizes", {});
export const brushSize = computed(() => brushSizes.value[brush.value.name] ?? brush.value.size);

export const paintView = signal<"painting" | "understood" | "rivers">("painting");
export const understood = signal<Layer | null>(null);
export const growth = signal<Layer | null>(null);
export const paintProblem = signal<string | null>(null);
/** Pictures on their way to or from the engine. */
export const inTransit = signal(0);

/** Kept while other recipes are open. */
const lastPicture = remembered("picture", "");
const picturePath = computed(() => String(recipe.value.inputs[paintedInput(recipe.value) ?? ""] ?? ""));
let onPaper = "";
let queue = Promise.resolve();

export const paintRecipe = schema.recipes.find((each) => paintedInput(readRecipe(each.text, schema.passes)));

/** One at a time, so that strokes reach the recipe in order. */
function inTurn(work: () => Promise<void>): Promise<void> {
  inTransit.value++;
  queue = queue
    .then(work)
    .catch(complain)
    .finally(() => inTransit.value--);
  return queue;
}

async function storeCanvas(canvas: HTMLCanvasElement): Promise<string> {
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("the browser could not encode the painting");
  const [path = ""] = await engine.upload([new File([png], "painting.png")]);
  return path;
}

function namePicture(path: string): void {
  const input = paintedInput(recipe.value);
  if (input) edit((text) => setKey(text, "inputs", input, path));
}

/** Call it when a stroke ends. */
export function commitPaper(): void {
  const storing = storeCanvas(paper);
  void inTurn(async () => {
    onPaper = await storing;
    namePicture(onPaper);
  });
}

export function repaint(draw: (pen: CanvasRenderingContext2D) => void): void {
  paper.width = paper.height = PAPER_SIDE;
  draw(pen);
  paintView.value = "painting";
  commitPaper();
}

/** The engine reads the file itself, so nothing is lost to the browser's decoding until it is painted on. */
export async function openPicture(file: File): Promise<void> {
  const [path = ""] = await engine.upload([file]);
  paintView.value = "painting";
  namePicture(path);
}

/** The recipe with the last painting as its map, or else the starter. */
export async function withPainting(text: string): Promise<string> {
  const stillThere = lastPicture.value && (await engine.read(lastPicture.value).catch(() => null));
  if (!stillThere) lastPicture.value = await storeCanvas(starterCanvas());
  return setKey(text, "inputs", paintedInput(readRecipe(text, schema.passes)) ?? "", lastPicture.value);
}

export function starterCanvas(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: PAPER_SIDE, height: PAPER_SIDE });
  drawStarter(canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D);
  return canvas;
}

/** The layer as the first pass that writes it leaves it. */
function runTo(layer: string) {
  const passes =
    recipe.value.passes.findIndex((pass) => pass.runs && layersWritten(pass).includes(layer)) + 1;
  return { ...current.value, passes };
}

export async function growRivers(): Promise<void> {
  growth.value = null;
  paintView.value = "rivers";
  await queue;
  try {
    growth.value = await engine.layer(runTo("growth"), "growth");
  } catch (error) {
    paintView.value = "painting";
    complain(error);
  }
}

export function seeLand(): void {
  batch(() => {
    selected.value = "";
    layerName.value = "";
    galleryOpen.value = false;
    paintView.value = "painting";
    mode.value = "recipe";
  });
}

async function loadPaper(): Promise<void> {
  const path = picturePath.value;
  if (path === onPaper || !path) return;
  const bitmap = await createImageBitmap(await engine.read(path)).catch(() => {
    throw new Error("the browser cannot show this picture, so it cannot be painted on; use a PNG or a JPEG");
  });
  paper.width = bitmap.width;
  paper.height = bitmap.height;
  pen.drawImage(bitmap, 0, 0);
  adoptColours(pen);
  onPaper = path;
}

export async function startPainting(): Promise<void> {
  const base = paintedInput(recipe.value) ? current.value : paintRecipe;
  if (base && !picturePath.value) open({ name: base.name, text: await withPainting(base.text) });
  mode.value = "paint";
}

export function followPainting(): void {
  effect(() => {
    if (picturePath.value) lastPicture.value = picturePath.value;
    if (mode.value !== "paint") return;
    if (picturePath.value) untracked(() => inTurn(loadPaper));
    else mode.value = "recipe"; // undo has gone back to a recipe with no painting
  });

  effect(() => {
    if (mode.value !== "paint" || !picturePath.value) return;
    const run = runTo("waters");
    const request = new AbortController();
    engine.layer(run, "waters", request).then(
      (waters) => {
        understood.value = waters;
        paintProblem.value = null;
      },
      (error) => {
        if (request.signal.aborted) return;
        understood.value = null;
        paintProblem.value = wordsFor(error);
      },
    );
    return () => request.abort();
  });
}

addEventListener("beforeunload", (event) => {
  if (inTransit.value > 0) event.preventDefault();
});
