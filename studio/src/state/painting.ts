// The painted map. Every stroke is stored as a new picture that the recipe names, so the recipe's undo and
// its memory across reloads serve the painting too.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { engine, outbox, schema } from "../engine/connect";
import { EngineError, type Layer } from "../engine/engine";
import { adoptColours, BRUSHES, type Brush, drawSea, PAPER_SIDE, type Spot } from "../paint/brushes";
import { hasBlue } from "../paint/colours";
import { drawStarter } from "../paint/starter";
import { layersWritten, paintedInput, readRecipe } from "../recipe/model";
import { setKey } from "../recipe/toml";
import { awaitsReading, current, doc, edit, lockedBecause, recipe, resume } from "./document";
import { mainFile } from "./files";
import { type Doc, newDoc } from "./history";
import { remembered, store, stored } from "./memory";
import { read } from "./reading";
import { galleryOpen, layerName, mode, selected } from "./session";
import { clearComplaint, complain, lost, reportAction, wordsFor } from "./trouble";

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
/** Whether the painting is one colour all over, and so only waits to be begun. */
export const blank = signal(false);
/** Pictures on their way to or from the engine. */
const inTransit = signal(0);
/** Requests for what the engine understands of the painting. */
const readings = signal(0);
/** Whether the paper, or what is understood of it, is behind the recipe. */
export const behind = computed(() => inTransit.value + readings.value > 0 || awaitsReading.value);

/** Kept while other recipes are open. */
const lastPicture = remembered("picture", "");
const lastPainted = remembered<Doc | null>("painted", null);
/** The recipe that the Paint tab took the place of, for the Recipe tab to bring back. */
const displaced = remembered<{ recipe: Doc; by: string } | null>("displaced", null, true);
const snapshot = (): Doc => ({ ...doc.value, past: [], future: [] });
const picturePath = computed(() => String(recipe.value.inputs[paintedInput(recipe.value) ?? ""] ?? ""));
let onPaper = "";
/** Whether the paper was loaded for a map whose sea was pointed at. Such a map keeps its own colours. */
let loadedAsPointed = false;
let queue = Promise.resolve();

/** The first pass that reads the map. Later ones repeat its keys. */
const mapReader = computed(() =>
  recipe.value.passes.findIndex((pass) => pass.runs && pass.kind?.kind === "read_map"),
);
/** The pixels that the user says are sea. */
export const seaPoints = computed((): Spot[] => {
  const given = recipe.value.passes[mapReader.value]?.values.sea_at;
  const numbers = Array.isArray(given) ? (given.flat() as number[]) : [];
  return numbers.flatMap((x, n) => (n % 2 === 0 ? [{ x, y: numbers[n + 1] ?? 0 }] : []));
});
const pointed = computed(() => seaPoints.value.length > 0);
/** Whether the next click on the paper points at the sea, and does not paint. */
export const pointing = signal(false);

function withSeaPoints(text: string, points: Spot[]): string {
  const pairs = points.map(({ x, y }) => [x, y]);
  return mapReader.value < 0
    ? text
    : setKey(text, mapReader.value, "sea_at", pairs.length > 0 ? pairs : undefined);
}

export function pointAtSea({ x, y }: Spot): void {
  const pixel = (at: number, side: number) => Math.min(Math.max(Math.floor(at), 0), side - 1);
  const point = { x: pixel(x, paper.width), y: pixel(y, paper.height) };
  pointing.value = false;
  edit((text) => withSeaPoints(text, [...seaPoints.value, point]));
}

export function forgetSeaPoints(): void {
  edit((text) => withSeaPoints(text, []));
}

export const paintRecipe = schema.recipes.find((each) => paintedInput(readRecipe(each.text, schema.passes)));

/** One at a time, so that the paper shows pictures in the order in which the recipe named them. */
function inTurn(work: () => Promise<void>): Promise<void> {
  inTransit.value++;
  queue = queue
    .then(work)
    .catch(complain)
    .finally(() => inTransit.value--);
  return queue;
}

/** Returns the picture's path at once, whether or not the server is there. */
function storePicture(name: string, picture: Promise<Blob>, path = engine.reserve(name)): string {
  inTransit.value++;
  outbox
    .hold(path, picture)
    .catch(complain)
    .finally(() => inTransit.value--);
  return path;
}

function storeCanvas(canvas: HTMLCanvasElement): string {
  const png = new Promise<Blob>((resolve, reject) =>
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("the browser could not encode the painting")),
    ),
  );
  return storePicture("painting.png", png);
}

/** Points in the sea of one map mean nothing on `another`. */
function namePicture(path: string, another = false): void {
  const input = paintedInput(recipe.value);
  if (input) edit((text) => setKey(another ? withSeaPoints(text, []) : text, "inputs", input, path));
}

/** Call it when a stroke ends, or when the paper has been given `another` map. */
export function commitPaper(another = false): void {
  clearComplaint();
  onPaper = storeCanvas(paper);
  namePicture(onPaper, another);
}

export function repaint(draw: (pen: CanvasRenderingContext2D) => void): void {
  paper.width = paper.height = PAPER_SIDE;
  draw(pen);
  paintView.value = "painting";
  commitPaper(true);
}

export function startFromSea(): void {
  repaint(drawSea);
  brushName.value = "land";
}

const decoded = (picture: Blob, name = "this picture") =>
  createImageBitmap(picture).catch(() => {
    throw new Error(`the browser cannot show ${name}, so it cannot be painted on; use a PNG or a JPEG`);
  });

/** The engine reads the file itself, so nothing is lost to the browser's decoding until it is painted on. */
export async function openPicture(...files: File[]): Promise<void> {
  const file = mainFile(files, "picture");
  const { id } = doc.value;
  (await decoded(file, file.name)).close();
  // A copy, as the file on disk may change before it is sent.
  const copy = new Blob([await file.arrayBuffer()]);
  const path =
    files.length > 1
      ? (await engine.upload(files))[files.indexOf(file)]
      : storePicture(file.name, Promise.resolve(copy));
  if (doc.value.id !== id) throw new Error(`${file.name} was not opened, as another recipe was opened first`);
  paintView.value = "painting";
  namePicture(path ?? "", true);
}

/** The path of the last painting, or else of the starter. */
async function pictureToStartFrom(): Promise<string> {
  const isGone = (path: string) =>
    engine.read(path).then(
      () => false,
      (error) => error instanceof EngineError,
    );
  if (!lastPicture.value || (await isGone(lastPicture.value)))
    lastPicture.value = storeCanvas(starterCanvas());
  return lastPicture.value;
}

/** A built-in recipe, with that picture as its map. */
export async function withPainting(text: string): Promise<string> {
  return setKey(
    text,
    "inputs",
    paintedInput(readRecipe(text, schema.passes)) ?? "",
    await pictureToStartFrom(),
  );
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
    reportAction(error);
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
  if (!path || (path === onPaper && loadedAsPointed === pointed.value)) return;
  const bitmap = await decoded(await engine.read(path));
  if (path !== picturePath.value) return;
  paper.width = bitmap.width;
  paper.height = bitmap.height;
  pen.drawImage(bitmap, 0, 0);
  onPaper = path;
  loadedAsPointed = pointed.value;
  if (loadedAsPointed || hasBlue(pen)) return;
  // A map that the engine cannot read gets its message from followPainting.
  const waters = await engine.layer(runTo("waters"), "waters").catch(() => undefined);
  if (onPaper === path) adoptColours(pen, waters);
}

function paperIsBlank(): boolean {
  const pixels = new Uint32Array(pen.getImageData(0, 0, paper.width, paper.height).data.buffer);
  return pixels.every((pixel) => pixel === pixels[0]);
}

/** Paints on the open recipe if it has a map, and otherwise goes back to the last one that had. */
export async function startPainting(): Promise<void> {
  await read(doc.value.text);
  if (paintedInput(recipe.value)) {
    // A stroke would have nowhere to go.
    if (!recipe.value.editable) throw new Error(lockedBecause());
    if (!picturePath.value) namePicture(await pictureToStartFrom());
  } else if (paintRecipe) {
    const last = lastPainted.value;
    const text = last?.text ?? (await withPainting(paintRecipe.text));
    await read(text);
    const left = snapshot();
    resume(last ?? newDoc({ name: paintRecipe.name, inWorkspace: false, saved: text, text }));
    displaced.value = { recipe: left, by: doc.value.id };
  }
  mode.value = "paint";
}

/** For the Recipe tab, which shows what it showed before the Paint tab was chosen. */
export function backToRecipe(): void {
  batch(() => {
    if (displaced.value?.by === doc.value.id) resume(displaced.value.recipe);
    mode.value = "recipe";
  });
}

/** A page that is closing cannot wait for the outbox, so it leaves its last stroke in the tab's own storage. */
function guardLastStroke(): void {
  const left = stored<{ path: string; png: string }>("last-stroke", true);
  if (left) {
    const bytes = Uint8Array.from(atob(left.png), (letter) => letter.charCodeAt(0));
    storePicture("", Promise.resolve(new Blob([bytes])), left.path);
  }
  addEventListener("pagehide", () => {
    if (outbox.atRisk(onPaper))
      store("last-stroke", { path: onPaper, png: paper.toDataURL().split(",")[1] }, true);
    else if (!outbox.atRisk()) store("last-stroke", undefined, true);
  });
  addEventListener("beforeunload", (event) => {
    if (outbox.atRisk()) event.preventDefault();
  });
}

export function followPainting(): void {
  guardLastStroke();

  effect(() => {
    if (mode.value === "recipe") displaced.value = null;
    if (mode.value !== "paint" || paintView.value !== "painting") pointing.value = false;
  });

  effect(() => {
    if (!picturePath.value || !recipe.value.editable) return;
    lastPicture.value = picturePath.value;
    lastPainted.value = snapshot();
  });

  const paintable = computed(() => picturePath.value !== "" && recipe.value.editable);
  effect(() => {
    if (mode.value !== "paint") return;
    void [picturePath.value, pointed.value, lost.value]; // a picture that could not be fetched is tried again
    if (paintable.value) untracked(() => inTurn(loadPaper));
    else if (!awaitsReading.value) mode.value = "recipe"; // undo has gone back to a recipe with no painting
  });

  const passesToWaters = computed(() => runTo("waters").passes);
  effect(() => {
    paintProblem.value = null;
    if (mode.value !== "paint" || !picturePath.value || lost.value) return;
    const request = new AbortController();
    readings.value = readings.peek() + 1;
    engine
      .layer({ ...current.value, passes: passesToWaters.value }, "waters", request)
      .then(
        (waters) => {
          understood.value = waters;
          blank.value = false;
        },
        async (error) => {
          const words = wordsFor(error);
          await queue;
          if (request.signal.aborted) return;
          understood.value = null;
          blank.value = paperIsBlank() && /no land/.test(words ?? "");
          paintProblem.value = blank.value ? null : words;
        },
      )
      .finally(() => readings.value--);
    return () => request.abort();
  });
}
