// Serves the static site in place of the command's page, where HOGBACK_SITE names its folder. The tests stay the
// same: the browser's workspace is kept equal to the studio's folder, and each request to a worker is announced
// at the route that the server has for it.

import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { siteIn } from "../../studio/serve.js";

export const SITE = process.env.HOGBACK_SITE;

/** The options of a test that stops the server, or tries something else that the site does without. */
export const ONLY_WITH_SERVER = { skip: SITE !== undefined && "the site has no server" };

const PATH = "/some/where/";

/** Not at the top of its host. `others` gets the requests for anything else. */
export async function serveSite(folder, { threads = false, others } = {}) {
  const site = siteIn(folder, { path: PATH, threads });
  const server = createServer((request, response) =>
    (others && !request.url.startsWith(PATH) ? others : site)(request, response),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${PATH}`, close };
}

const filesIn = (folder, within = "") =>
  readdirSync(join(folder, within), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(folder, `${within}${entry.name}/`) : within + entry.name,
  );

/** The server's side of `mirrorWorkspace`. */
export function mirrorOf(folder) {
  const stamps = new Map();
  const stamp = (path) =>
    String(statSync(join(folder, path), { bigint: true }).ctimeNs) +
    readFileSync(join(folder, path)).subarray(0, 9999);
  return async (request, response) => {
    const body = await text(request);
    for (const [path, base64] of request.url === "/written" ? JSON.parse(body) : []) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), base64, "base64");
      stamps.set(path, stamp(path));
    }
    const changed =
      request.url === "/changed"
        ? filesIn(folder).filter(
            (path) => stamps.get(path) !== stamp(path) || !JSON.parse(body).includes(path),
          )
        : [];
    for (const path of changed) stamps.set(path, stamp(path));
    response.end(JSON.stringify(changed.map((path) => [path, readFileSync(join(folder, path), "base64")])));
  };
}

/** Runs in the page. */
export function mirrorWorkspace() {
  const resultOf = (request) =>
    new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const post = async (route, body) => (await fetch(route, { method: "POST", body })).json();
  const opening = indexedDB.open("hogback/1", 1);
  opening.onupgradeneeded = () => {
    for (const name of ["files", "used"]) opening.result.createObjectStore(name);
  };
  const database = resultOf(opening);
  const files = async () => (await database).transaction("files", "readwrite").objectStore("files");
  const keys = async () => resultOf((await files()).getAllKeys());

  async function takeChanges() {
    const held = JSON.stringify((await keys()).map(([path]) => path));
    for (const [path, base64] of await post("/changed", held)) {
      const store = await files();
      store.delete(IDBKeyRange.bound([path], [path, Infinity]));
      await resultOf(store.put(new Blob([Uint8Array.fromBase64(base64)]), [path, Date.now()]));
    }
  }

  async function giveChanges(known) {
    const written = [];
    for (const key of await keys()) {
      const blob = !known.includes(String(key)) && (await resultOf((await files()).get(key)));
      if (blob) written.push([key[0], new Uint8Array(await blob.arrayBuffer()).toBase64()]);
    }
    await post("/written", JSON.stringify(written));
  }

  let taking = Promise.resolve();
  globalThis.Worker = class extends Worker {
    async postMessage(message) {
      const { route, body } = message;
      if (route && route !== "ping") {
        // A test may hold back land, but a worker's later requests would wait for ever behind it.
        const patience = new Promise((resolve) => route === "land" && setTimeout(resolve, 5000));
        await Promise.race([post(`/api/${route}?`, body), patience]);
        if (!/parse|card|shower/.test(route)) taking = taking.then(takeChanges);
        await taking;
      }
      if (/save|keep|upload/.test(route)) {
        const known = (await keys()).map(String);
        const hear = this.onmessage;
        let given;
        this.onmessage = (event) => {
          given ??= giveChanges(known);
          given.then(() => hear(event));
        };
      }
      super.postMessage(message);
    }
  };
}
