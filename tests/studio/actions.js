// What a user does with files and with the server, for tests of the page.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach } from "node:test";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { launch } from "./browser.js";
import { HILLS, Tab } from "./page.js";
import { COMMAND, startStudio } from "./server.js";
import { SITE } from "./site.js";

/** Gives each test of a suite a new studio with hills.toml open, in a browser with no 3D. */
export function withHills(use) {
  let browser;
  let studio;
  let tab;
  before(async () => {
    browser = await launch("none");
  });
  beforeEach(async () => {
    studio = await startStudio({ files: { "hills.toml": HILLS }, words: ["hills.toml"] });
    tab = await Tab.open(browser, studio, { width: 1000, height: 640 });
    tab.page.on("dialog", (dialog) => dialog.accept());
    use(studio, tab);
  });
  afterEach(() =>
    tab
      .close()
      .finally(() => tab.page.context().close())
      .finally(studio.close),
  );
  after(() => browser.close());
}

/** Clicks a button of the open dialog, and returns the name and the bytes of what it downloads. */
export async function downloaded(tab, button) {
  const within = tab.page.locator("dialog").locator(tab.button(button));
  const [download] = await Promise.all([tab.page.waitForEvent("download"), within.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** The site lays out a GeoTIFF's tags in another way. */
function asTheCommandWrites(geotiff) {
  const folder = mkdtempSync(join(tmpdir(), "hogback-"));
  writeFileSync(join(folder, "site.tif"), geotiff);
  execFileSync(COMMAND, ["convert", "site.tif", "command.tif", "--quiet"], { cwd: folder });
  const bytes = readFileSync(join(folder, "command.tif"));
  rmSync(folder, { recursive: true });
  return bytes;
}

/** `choice` is a button of the Export dialog to press first. */
export async function exported(tab, target, choice) {
  await tab.button("Export").click();
  if (choice) await tab.button(choice).click();
  const { name, bytes } = await downloaded(tab, target);
  const files = Object.entries(unzipSync(bytes));
  const advice = await tab.page.locator(".advice").textContent();
  await tab.keys.press("Escape");
  const file = (wanted) => {
    const content = Buffer.from(files.find(([path]) => path.endsWith(`/${wanted}`))[1]);
    return SITE && wanted.endsWith(".tif") ? asTheCommandWrites(content) : content;
  };
  return { name, file, advice };
}

export async function saveAs(tab, name) {
  await tab.button("Save").click();
  await tab.field("File name").fill(name);
  await tab.keys.press("Enter");
}

/** The height.tif that the command makes of a recipe's text. */
export function commandHeights(studio, text) {
  studio.write("oracle.txt.toml", text);
  studio.command("run", "oracle.txt.toml", "-o", "oracle", "--layers", "none");
  return studio.bytes("oracle/height.tif");
}

/** `files` maps names to contents. It does not wait for the page to take them. */
export async function dropFiles(tab, files) {
  const dataTransfer = await tab.page.evaluateHandle(
    (all) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of all) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await tab.page.dispatchEvent("main", "drop", { dataTransfer });
}

export async function stopServer(studio, tab) {
  await studio.interrupt("SIGKILL");
  await tab.button("Open").click(); // which asks the server, so the page learns at once
  await tab.page.locator(".lost").waitFor();
  await tab.keys.press("Escape");
}

/** As `hogback studio` does, this opens the new address in a new tab, which it returns. */
export async function restartServer(studio, tab) {
  await studio.start();
  const other = await Tab.open(tab.page.context(), studio);
  await tab.page.bringToFront();
  await tab.page.locator(".lost").waitFor({ state: "detached" });
  await tab.settled();
  return other;
}

export const nameShown = async (tab) => (await tab.page.locator(".top .name").textContent()).trim();

/** Opens the newest draft of that name. `shelf` is the list to take it from. */
export async function openDraft(tab, name, shelf = "Unsaved work") {
  await tab.button("Open").click();
  if (shelf === "Set aside") await tab.page.getByText("Undone, discarded or replaced").click();
  await tab.field(shelf).getByText(name, { exact: true }).first().click();
  await tab.page.locator("dialog").waitFor({ state: "detached" });
  await tab.settled();
}

/** An 8-bit picture. `colour` gives each pixel as [red, green, blue]. */
export function picture(width, height, colour) {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++)
    png.data.set([...colour(i % width, Math.floor(i / width)), 255], 4 * i);
  return PNG.sync.write(png);
}

export const sketch = (width = 51, height = 41) =>
  picture(width, height, (x, y) => Array(3).fill(Math.round(120 + 60 * Math.sin(x / 6) + y)));
