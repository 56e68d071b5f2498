// Serves the static site to this machine alone. usage: node serve.js FOLDER [PORT]
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
export const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/**
 * `threads` sends the headers that allow them.
 * @param {string} folder
 * @returns {import("node:http").RequestListener}
 */
export const siteIn =
  (folder, { path = "/", threads = true } = {}) =>
  (request, response) => {
    const [asked = ""] = (request.url ?? "").split("?");
    const name = readdirSync(folder).find(
      (each) => path + each === (asked === path ? `${path}index.html` : asked),
    );
    if (!name) return void response.writeHead(404).end();
    response.writeHead(200, {
      "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
      ...(threads && ISOLATION),
    });
    response.end(readFileSync(`${folder}/${name}`));
  };

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder = ".", port = "4623"] = process.argv.slice(2);
  const fail = () => {
    console.error(`Port ${port} is in use or not allowed; name another, as in ./run web 8000.`);
    process.exit(2);
  };
  if (!(Number(port) >= 1 && Number(port) <= 65535)) fail();
  createServer(siteIn(folder))
    .on("error", fail)
    .listen(Number(port), "127.0.0.1", () =>
      console.log(`The site is in ${folder}, and at http://127.0.0.1:${port}/\nCtrl+C ends it.`),
    );
}
