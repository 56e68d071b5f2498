// Playwright cannot drive Debian's Firefox, so the site is shown in a frame of a page that tries it and reports.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { it } from "node:test";
import { ISOLATION } from "../../studio/serve.js";
import { serveSite } from "../studio/site.js";
import { FOLDER } from "./support.js";

/** Runs in Firefox. */
async function tryIt(address) {
  const frame = document.body.appendChild(
    Object.assign(document.createElement("iframe"), { src: `${address}#rain`, width: 1000, height: 640 }),
  );
  const until = async (find) => {
    for (
      const began = Date.now();
      !find(frame.contentDocument);
      await new Promise((done) => setTimeout(done, 50))
    )
      if (Date.now() - began > 60_000)
        throw new Error(`${find}, with this on the page: ${frame.contentDocument.body.innerText}`);
    return find(frame.contentDocument);
  };
  const labelled = (page, label) => page.querySelector(`[aria-label="${label}"]`);
  const click = async (name, within = "") =>
    (
      await until((page) =>
        [...page.querySelectorAll(`${within} button:enabled`)].find(
          (each) => (each.getAttribute("aria-label") ?? each.textContent).trim() === name,
        ),
      )
    ).click();
  await click("Erode");
  await until((page) => labelled(page, "Drops")?.textContent.length > 5);
  frame.contentWindow.location.hash = "alps";
  await until((page) => page.title.startsWith("alps"));
  frame.contentWindow.location.hash = "hills"; // which cancels the other
  await until(
    (page) =>
      page.title.startsWith("hills") &&
      !page.querySelector("[aria-busy=true]") &&
      /^1,?024 × /.test(labelled(page, "Status")?.textContent),
  );
  await click("Save");
  await click("Save", "dialog");
  await until((page) => page.body.textContent.includes("Saved hills.toml"));
  return `threads: ${frame.contentWindow.crossOriginIsolated}`;
}

/** So that it talks to nothing but this test. */
const SETTINGS = {
  "network.proxy.type": 0,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

for (const threads of [false, true]) {
  it(
    `rains, makes land and saves it in Firefox, ${threads ? "with" : "without"} threads`,
    { timeout: 180_000 },
    async (test) => {
      let report;
      const reported = new Promise((resolve) => {
        report = resolve;
      });
      const site = await serveSite(FOLDER, {
        threads,
        async others(request, response) {
          if (request.method === "POST") report(await text(request));
          response.writeHead(200, { "Content-Type": "text/html; charset=utf-8", ...(threads && ISOLATION) });
          response.end(
            `<body><script>(${tryIt})("${site.address}").catch(String).then((body) => fetch("/", { method: "POST", body }))</script>`,
          );
        },
      });
      const profile = mkdtempSync(join(tmpdir(), "hogback-firefox-"));
      writeFileSync(
        join(profile, "user.js"),
        Object.entries(SETTINGS)
          .map(([name, value]) => `user_pref("${name}", ${value});\n`)
          .join(""),
      );
      const firefox = spawn(
        process.env.FIREFOX ?? "firefox-esr",
        ["--headless", "--no-remote", "--profile", profile, new URL("/", site.address).href],
        { stdio: "ignore", env: { ...process.env, HOME: profile } },
      );
      test.after(async () => {
        site.close();
        if (firefox.kill()) await once(firefox, "exit");
        rmSync(profile, { recursive: true, maxRetries: 9 });
      });
      assert.equal(await reported, `threads: ${threads}`);
    },
  );
}
