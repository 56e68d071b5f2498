// Debian's Chromium, headless and drawing in software. CHROMIUM names another.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const FLAGS = {
  // With fewer of these there is an adapter, but no frame.
  WebGPU: [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
  ],
  WebGL2: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  none: ["--disable-gpu", "--disable-3d-apis", "--disable-software-rasterizer"],
};

function findChromium() {
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser"].map((name) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? places.find(existsSync);
  if (!found) throw new Error("there is no chromium on PATH; install it, or name it in CHROMIUM");
  return found;
}

/** `backend` is the best that the browser is to offer the page. */
export const launch = (backend) => chromium.launch({ executablePath: findChromium(), args: FLAGS[backend] });
