// Opening recipes, heightmaps and pictures.

import { batch } from "@preact/signals";
import { engine, schema } from "../engine/connect";
import type { RecipeText } from "../engine/engine";
import { FILE_KEYS, filesNamed, withHeightmap, withStart } from "../recipe/edits";
import { awaitsHeightmap, missingFile, paintedInput, takesHeightmap } from "../recipe/model";
import { setKey } from "../recipe/toml";
import { builtIn, doc, edit, firstVisit, open, openDraft, recipe, rewritten } from "./document";
import type { Draft } from "./drafts";
import { reloaded } from "./memory";
import { openPicture, withPainting } from "./painting";
import { read, recipeOf } from "./reading";
import { comparing, galleryOpen, layerName, mode, selected } from "./session";
import { tell } from "./trouble";

const SIDECAR = /\.(json|prj|hdr|xml|tfw|pgw|jgw|wld|txt)$/i;

export const fileName = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const stem = (path: string) => fileName(path).replace(/\.[^.]*$/, "");

/** Makes a change of document, and shows its land with `part` open in the panel. */
function show(change: () => void, part = ""): void {
  batch(() => {
    change();
    selected.value = part;
    layerName.value = "";
    comparing.value = false;
    mode.value = "recipe";
  });
}

/** Like the engine, this knows UTF-16 and UTF-32 by their marks. */
export async function textOf(blob: Blob): Promise<string> {
  const view = new DataView(await blob.arrayBuffer());
  const marked = (little: boolean) => view.byteLength >= 4 && view.getUint32(0, little) === 0xfeff;
  if (marked(true) || marked(false)) {
    const letter = (_: unknown, n: number) => String.fromCodePoint(view.getUint32(4 + 4 * n, marked(true)));
    return Array.from({ length: view.byteLength / 4 - 1 }, letter).join("");
  }
  const first = view.byteLength > 0 ? view.getUint8(0) : 0;
  return new TextDecoder(first === 0xff ? "utf-16le" : first === 0xfe ? "utf-16be" : "utf-8").decode(view);
}

async function savedVersion(name: string) {
  const text = await textOf(await engine.read(name));
  await read(text);
  return { name, text, inWorkspace: true, saved: text };
}

export async function openSaved(name: string, fresh = false): Promise<void> {
  const version = await savedVersion(name);
  show(() => open(version, fresh));
}

export async function openText(given: RecipeText, fresh: boolean): Promise<void> {
  await read(given.text);
  show(() => open(given, fresh));
}

export async function showDraft(draft: Draft): Promise<void> {
  await read(draft.text);
  show(() => openDraft(draft));
}

/** With `onOpenFile`, a recipe that is written for a heightmap takes over the one that is open. */
export async function openBuiltIn(chosen: RecipeText, onOpenFile = false, fresh = false): Promise<void> {
  const { terrain } = recipe.value;
  const lacks = missingFile(recipeOf(chosen.text));
  let { text } = chosen;
  let saved = text;
  if (lacks === "painting") {
    saved = text = await withPainting(text);
  } else if (terrain.file && takesHeightmap(recipeOf(text)) && (onOpenFile || lacks === "heightmap")) {
    text = withStart(text, Object.fromEntries([...FILE_KEYS, "sea_level"].map((key) => [key, terrain[key]])));
  }
  show(() => open({ name: chosen.name, text, saved }, fresh), missingFile(recipeOf(text)) ? "terrain" : "");
}

/** The recipe that the command line named, unless this tab is only being reloaded or already has it open. */
export async function openFirst(): Promise<void> {
  const { first } = schema;
  if (!first || reloaded) return;
  galleryOpen.value = false;
  const { name, inWorkspace, saved } = doc.value;
  const isOpen = !firstVisit && name === first.name && inWorkspace !== first.builtIn;
  const named = first.builtIn ? builtIn(first.name) : undefined;
  if (named) return isOpen ? undefined : openBuiltIn(named, false, firstVisit);
  const version = await savedVersion(first.name);
  if (!isOpen || saved !== version.text) show(() => open(version, firstVisit));
}

/** The one file among these that is no sidecar. */
export function mainFile(files: File[], what: string): File {
  const main = files.filter((file) => !SIDECAR.test(file.name));
  const file = main[0] ?? files[0];
  if (!file || main.length > 1)
    throw new Error(`give one ${what} at a time, with any sidecar files that belong to it; none was opened`);
  return file;
}

/** Uploads a file with its sidecars, and returns the path of the file itself. */
export async function uploadMain(files: File[]): Promise<string> {
  const index = files.indexOf(mainFile(files, "heightmap"));
  return (await engine.upload(files))[index] ?? "";
}

/** The recipe stays, with its passes and its scale. */
export function replaceHeightmap(file: string): void {
  const { terrain } = recipe.value;
  const scale = ["cell", "range", "size", "sea_level"].filter((key) => terrain[key] !== undefined);
  if (terrain.file !== undefined && scale.length > 0 && recipe.value.editable)
    tell(`${fileName(file)} keeps the ${scale.join(", ").replace("_", " ")} set under Terrain.`);
  edit((text) => withHeightmap(text, recipe.value, file));
}

/** It is not the workspace's file, even if one has its name. */
async function openDroppedRecipe(toml: File, others: File[]): Promise<void> {
  let text = await textOf(toml);
  const paths = await engine.upload(others);
  await read(text);
  const named = recipeOf(text).editable ? filesNamed(recipeOf(text)) : [];
  const used = new Set<string>();
  for (const { place, key, path } of named) {
    const given = paths.find((each) => fileName(each) === fileName(path));
    if (given) text = rewritten(text, (strict) => setKey(strict, place, key, given));
    used.add(fileName(path));
  }
  show(() => open({ name: toml.name, text }));
  const unused = others.map(({ name }) => name).filter((name) => !used.has(name) && !SIDECAR.test(name));
  if (unused.length > 0) tell(`${toml.name} does not name ${unused.join(" or ")}, so that was not opened.`);
}

/** Opens what was dropped or chosen: a recipe with any files that it names, a painting or a heightmap. */
export async function openFiles(files: File[]): Promise<void> {
  const tomls = files.filter((file) => /\.toml$/i.test(file.name));
  if (tomls.length > 1) throw new Error("give one recipe at a time; none was opened");
  if (tomls[0])
    return openDroppedRecipe(
      tomls[0],
      files.filter((file) => !tomls.includes(file)),
    );
  if (files.length === 0) return;
  if (mode.value === "paint" && paintedInput(recipe.value)) return openPicture(...files);
  const file = await uploadMain(files);
  await read(doc.value.text);
  const { terrain, editable } = recipe.value;
  if (editable && (terrain.file !== undefined || awaitsHeightmap(recipe.value)))
    show(() => replaceHeightmap(file), "terrain");
  else
    show(() => open({ name: stem(file), text: withStart("format = 1\n", { file }), saved: null }), "terrain");
}
