// WebAssembly makes the land that the command does, whose own bytes tests/released_test.cpp holds to their hashes.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { after, before, describe, it } from "node:test";
import { launch } from "../studio/browser.js";
import { load } from "../studio/client.js";
import { builtInNames, ROOT, startStudio } from "../studio/server.js";
import { pageWithEngine } from "./support.js";

const { httpEngine } = await load("engine/http.ts");
const { setKey } = await load("recipe/toml.ts");
const RELEASED = `${ROOT}tests/released`;
const NAMED_FILE = /"(\.\.\/[^"]+)"/g;

/** Runs here and in the page. A layer comes as its values, with every void alike. */
async function layersOf(run, engine = window.engine, spell = (bytes) => bytes.toBase64()) {
  const found = {};
  for (const name of new Set(["height", ...(await engine.land(run)).layers])) {
    const values = (await engine.layer(run, name)).values.map((value) =>
      Number.isNaN(value) ? -1e30 : value,
    );
    found[name] = spell(new Uint8Array(values.buffer));
  }
  return found;
}

const digests = (layers) =>
  Object.fromEntries(
    Object.entries(layers).map(([name, text]) => [name, createHash("sha1").update(text).digest("hex")]),
  );

/** With the files that lie beside it and describe it. */
function withSidecars(file) {
  const stem = basename(file).replace(/\.[^.]*$/, "");
  const sidecars = [`${stem}.json`, `${stem}.prj`, `${basename(file)}.json`, "import.json"];
  return [file, ...sidecars.map((name) => `${dirname(file)}/${name}`).filter(existsSync)];
}

describe("the site's engine", () => {
  let studio;
  let browser;
  const pages = {};
  before(async () => {
    studio = await startStudio();
    cpSync(RELEASED, studio.folder, { recursive: true });
    cpSync(`${RELEASED}/0.1/inputs`, studio.path("next/inputs"), { recursive: true });
    browser = await launch("none");
    pages.alone = await pageWithEngine(browser, false);
    pages.threaded = await pageWithEngine(browser, true);
  });
  after(async () => {
    await browser.close();
    await studio.close();
  });

  /** `folder` is the one in tests/released from which the text names its files. */
  async function check(page, text, folder) {
    let uploaded = text;
    for (const [, path] of text.matchAll(NAMED_FILE)) {
      const files = withSidecars(studio.path(`${folder}/${path}`)).map((each) => [
        basename(each),
        readFileSync(each, "base64"),
      ]);
      const upload = (all) =>
        window.engine.upload(all.map(([name, bytes]) => new File([Uint8Array.fromBase64(bytes)], name)));
      uploaded = uploaded.replace(path, (await page.evaluate(upload, files))[0]);
    }
    const [inBrowser, native] = await Promise.all([
      page.evaluate(layersOf, { name: "land", text: uploaded }),
      layersOf(
        { name: "land", text: text.replace(NAMED_FILE, `"${folder}/$1"`) },
        httpEngine(studio.address),
        (bytes) => Buffer.from(bytes).toString("base64"),
      ),
    ]);
    assert.deepEqual(digests(inBrowser), digests(native));
  }

  it("has threads only where the host allows them", async () => {
    assert.equal(await pages.alone.evaluate(() => crossOriginIsolated), false);
    assert.equal(await pages.threaded.evaluate(() => crossOriginIsolated), true);
  });

  for (const release of readdirSync(RELEASED).filter((name) => existsSync(`${RELEASED}/${name}/lands`))) {
    for (const file of readdirSync(`${RELEASED}/${release}/lands`).filter((name) => name.endsWith(".toml"))) {
      const text = readFileSync(`${RELEASED}/${release}/lands/${file}`, "utf8");
      it(`gives the command's bytes for ${release}/${file}`, () =>
        check(file.startsWith("built-in") ? pages.threaded : pages.alone, text, `${release}/lands`));
    }
  }

  for (const name of builtInNames()) {
    it(`gives the command's bytes for ${name}`, () => {
      let text = setKey(readFileSync(`${ROOT}recipes/${name}.toml`, "utf8"), "terrain", "size", 200);
      if (name === "painted") text = setKey(text, "inputs", "waters", "../inputs/map.png");
      return check(pages.threaded, text, "0.1/lands");
    });
  }
});
