// The static site as a visitor gets it. HOGBACK_SITE names its folder, which is build/web by default.

import { resolve } from "node:path";
import { bundled } from "../studio/client.js";
import { ROOT } from "../studio/server.js";
import { SITE, serveSite } from "../studio/site.js";

export const FOLDER = resolve(ROOT, SITE ?? "build/web");

/** A page with no studio, but with the site's engine as `window.engine`. */
export async function pageWithEngine(browser, threads) {
  const site = await serveSite(FOLDER, { threads });
  const page = await browser.newPage();
  const script = await bundled("engine/requests.ts");
  const workers = await bundled("site/workers.ts");
  await page.route("**/main.js?*", (route) =>
    route.fulfill({
      contentType: "text/javascript",
      body: `import { engineOver } from "./requests.js"; import { startWorkers } from "./workers.js";
        window.engine = engineOver(await startWorkers());`,
    }),
  );
  await page.route("**/requests.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: script }),
  );
  await page.route("**/workers.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: workers }),
  );
  await page.goto(site.address);
  await page.waitForFunction(() => window.engine);
  site.close();
  return page;
}
