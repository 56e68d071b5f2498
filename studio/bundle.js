// Bundles the page.
//   node bundle.js OUT            the list of files that apps/server/page.cpp includes
//   node bundle.js FOLDER ENGINE  the static site, with the engine that apps/web has built in the folder ENGINE
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [out = "page.inc", engine] = process.argv.slice(2);
const source = fileURLToPath(new URL("src/", import.meta.url));

/** @param {string} entry @param {"esm" | "iife"} format */
async function bundled(entry, format) {
  const { outputFiles } = await build({
    entryPoints: [source + entry],
    outdir: source,
    write: false,
    bundle: true,
    minify: true,
    format,
    target: "es2022",
    lineLimit: 2000,
    loader: { ".woff2": "dataurl" },
    plugins: [
      {
        name: "hogback",
        setup({ onLoad, onResolve, resolve }) {
          // The add-ons import "three", which would bring in a second renderer.
          onResolve({ filter: /^three$/ }, ({ kind, resolveDir }) =>
            resolve("three/webgpu", { kind, resolveDir }),
          );
          onLoad({ filter: /engine.where\.ts$/ }, () => ({
            contents: `export const onSite = ${Boolean(engine)}`,
          }));
        },
      },
    ],
  });
  /** @param {string} ending */
  const made = (ending) => outputFiles.find((file) => file.path.endsWith(ending))?.text ?? "";
  return { script: made(".js"), styles: made(".css") };
}

const { script, styles } = await bundled("main.tsx", "esm");
const page = readFileSync(`${source}index.html`, "utf8");

if (engine) {
  const files = {
    "main.js": script,
    "main.css": styles,
    "worker.js": (await bundled("site/worker.ts", "iife")).script,
    "engine.js": readFileSync(`${engine}/engine.js`),
    "engine.wasm": readFileSync(`${engine}/engine.wasm`),
    _headers: readFileSync(`${source}site/_headers`),
  };
  const hash = createHash("sha256");
  mkdirSync(out, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    hash.update(content);
    writeFileSync(`${out}/${name}`, content);
  }
  const version = hash.digest("hex").slice(0, 12);
  const loading = (await bundled("site/loading.ts", "iife")).script;
  writeFileSync(
    `${out}/index.html`,
    page
      .replace(/\/(main\.\w+)\?token={{token}}/g, `$1?v=${version}`)
      .replace("</body>", () => `<script>${loading}</script></body>`),
  );
} else {
  const files = [
    ["/", "text/html", page],
    ["/main.js", "text/javascript", script],
    ["/main.css", "text/css", styles],
  ];
  const entries = files.map(
    ([path, type, text]) => `{"${path}", "${type}; charset=utf-8", R"hogback(${text})hogback"},\n`,
  );
  writeFileSync(out, entries.join(""));
}
