// The page's own modules, for tests and benchmarks that need no page.

import { build } from "esbuild";
import { ROOT } from "./server.js";

/** `name` is a module's path in studio/src. */
export async function bundled(name, options = {}) {
  const { outputFiles } = await build({
    entryPoints: [`${ROOT}studio/src/${name}`],
    bundle: true,
    write: false,
    format: "esm",
    ...options,
  });
  return outputFiles[0].text;
}

export const load = async (name) => import(`data:text/javascript,${encodeURIComponent(await bundled(name))}`);
