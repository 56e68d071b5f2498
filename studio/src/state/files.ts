// Opening, saving and exporting.

import { batch, computed } from "@preact/signals";
import { Zip, ZipPassThrough } from "fflate";
import { engine, schema } from "../engine/connect";
import { EngineError, type RecipeText, type Run, type Watch } from "../engine/engine";
import { FILE_KEYS, filesNamed, withStart } from "../recipe/edits";
import { awaitsHeightmap, missingFile, paintedInput, readRecipe } from "../recipe/model";
import { setKey } from "../recipe/toml";
import { builtIn, change, current, firstVisit, open, recipe } from "./document";
import { reloaded, remembered } from "./memory";
import { openPicture, withPainting } from "./painting";
import { comparing, galleryOpen, layerName, mode, selected } from "./session";
import { tell } from "./trouble";

/** A plain zip holds no more. */
const MOST_ZIP_BYTES = 2 ** 32 - 2 ** 20;
const SIDECAR = /\.(json|prj|hdr|xml|tfw|pgw|wld|txt)$/i;

/** The text of each workspace file as it was last read or written here. */
const onDisk = remembered<Record<string, string>>("on-disk", {});

export const fileName = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const stem = (path: string) => fileName(path).replace(/\.[^.]*$/, "");
export const knownOnDisk = computed(() => Object.hasOwn(onDisk.value, current.value.name));
export const unsaved = computed(() => {
  const { name, text } = current.value;
  return text !== (knownOnDisk.value ? onDisk.value[name] : builtIn(name)?.text);
});

function show(next: RecipeText, part = "", fresh = false): void {
  batch(() => {
    open(next, fresh);
    selected.value = part;
    layerName.value = "";
    comparing.value = false;
    mode.value = "recipe";
  });
}

/** Editors on Windows save UTF-16 too. */
async function textOf(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(
    bytes,
  );
}

export async function openSaved(name: string, fresh = false): Promise<void> {
  const text = await textOf(await engine.read(name));
  onDisk.value = { ...onDisk.value, [name]: text };
  show({ name, text }, "", fresh);
}

/** With `onOpenFile`, the recipe takes over the heightmap that is open. */
export async function openBuiltIn(chosen: RecipeText, onOpenFile = false, fresh = false): Promise<void> {
  const { terrain } = recipe.value;
  const lacks = missingFile(readRecipe(chosen.text, schema.passes));
  let { text } = chosen;
  if (lacks === "painting") {
    text = await withPainting(text);
  } else if (terrain.file && (onOpenFile || lacks === "heightmap")) {
    text = withStart(text, Object.fromEntries([...FILE_KEYS, "sea_level"].map((key) => [key, terrain[key]])));
  }
  show({ name: chosen.name, text }, missingFile(readRecipe(text, schema.passes)) ? "terrain" : "", fresh);
}

/** The recipe that the command line named, unless this tab is only being reloaded. */
export async function openFirst(): Promise<void> {
  if (!schema.first || reloaded) return;
  galleryOpen.value = false;
  const named = schema.first.builtIn ? builtIn(schema.first.name) : undefined;
  await (named ? openBuiltIn(named, false, firstVisit) : openSaved(schema.first.name, firstVisit));
}

/** Uploads a file with its sidecars, and returns the path of the file itself. */
export async function uploadMain(files: File[]): Promise<string> {
  const main = files.filter((file) => !SIDECAR.test(file.name));
  if (main.length > 1)
    throw new Error("drop one heightmap at a time, with any sidecar files that belong to it");
  const paths = await engine.upload(files);
  return paths[main[0] ? files.indexOf(main[0]) : 0] ?? "";
}

/** Opens what was dropped or chosen: a recipe with any files that it names, a painting or a heightmap. */
export async function openFiles(files: File[]): Promise<void> {
  const toml = files.find((file) => /\.toml$/i.test(file.name));
  if (toml) {
    let text = await textOf(toml);
    const paths = await engine.upload(files.filter((file) => file !== toml));
    for (const { place, key, path } of filesNamed(readRecipe(text, schema.passes))) {
      const given = paths.find((each) => fileName(each) === fileName(path));
      if (given) text = setKey(text, place, key, given);
    }
    show({ name: toml.name, text });
  } else if (files[0] && mode.value === "paint" && paintedInput(recipe.value)) {
    await openPicture(files[0]);
  } else if (files[0]) {
    const file = await uploadMain(files);
    const { name, text } = awaitsHeightmap(recipe.value)
      ? current.value
      : { name: stem(file), text: "format = 1\n" };
    show({ name, text: withStart(text, { file }) }, "terrain");
  }
}

/** Uploads that the recipe names are copied beside it, so that the command can run it. */
export async function save(name: string, replace = false): Promise<void> {
  const was = current.value;
  let { text } = was;
  for (const { place, key, path } of filesNamed(recipe.value)) {
    const kept = await engine.keep(path);
    if (kept !== path) text = setKey(text, place, key, kept);
  }
  await engine.save({ name, text }, { known: name === was.name ? onDisk.value[name] : undefined, replace });
  onDisk.value = { ...onDisk.value, [name]: text };
  change(current.value === was ? { name, text } : { name });
  tell(`Saved ${name}`);
}

export function download(name: string, parts: BlobPart[]): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob(parts)),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Downloads a target's folder as a zip, and returns the advice on importing it. */
export async function exportZip(run: Run, target: string, watch: Watch): Promise<string> {
  const folder = `${stem(run.name)}-${target}`;
  const parts: Blob[] = [];
  let bytes = 0;
  const zip = new Zip((error, data) => {
    if (error) throw error;
    parts.push(new Blob([data]));
    bytes += data.length;
  });
  let entry: ZipPassThrough | undefined;
  const finishEntry = () => entry?.push(new Uint8Array(), true);
  const add = (file: string, piece: Uint8Array) => {
    if (entry?.filename !== `${folder}/${file}`) {
      finishEntry();
      entry = new ZipPassThrough(`${folder}/${file}`);
      zip.add(entry);
    }
    entry.push(piece);
    if (bytes > MOST_ZIP_BYTES)
      throw new EngineError("this export is over 4 GB; save the recipe and use `hogback run`");
  };
  const advice = await engine.export(run, target, add, watch);
  finishEntry();
  zip.end();
  download(`${folder}.zip`, parts);
  return advice;
}
