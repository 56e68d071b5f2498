// Bundles the page into the list of files that apps/server/page.cpp includes. usage: node bundle.js OUT
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const source = fileURLToPath(new URL("src/", import.meta.url));
const { outputFiles } = await build({
  entryPoints: [`${source}main.tsx`],
  outdir: source,
  write: false,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  lineLimit: 2000,
  loader: { ".woff2": "dataurl" },
  // The add-ons import "three", which would bring in a second renderer.
  plugins: [
    {
      name: "one renderer",
      setup: ({ onResolve, resolve }) =>
        onResolve({ filter: /^three$/ }, ({ kind, resolveDir }) =>
          resolve("three/webgpu", { kind, resolveDir }),
        ),
    },
  ],
});

/** @param {string} ending */
const made = (ending) => outputFiles.find((file) => file.path.endsWith(ending))?.text;
const files = [
  ["/", "text/html", readFileSync(`${source}index.html`, "utf8")],
  ["/main.js", "text/javascript", made(".js")],
  ["/main.css", "text/css", made(".css")],
];
const entries = files.map(
  ([path, type, text]) => `{"${path}", "${type}; charset=utf-8", R"hogback(${text})hogback"},\n`,
);
writeFileSync(process.argv[2] ?? "page.inc", entries.join(""));
