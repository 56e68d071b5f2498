// The engine behind the routes of apps/server/routes.cpp.

import type { Engine } from "./engine";
import { engineOver } from "./requests";

/** `address` is the one that `hogback studio` prints, or gives the newest such. */
export const httpEngine = (address: string | (() => string)): Engine =>
  engineOver((route, init, query) => {
    const { origin, searchParams } = new URL(typeof address === "string" ? address : address());
    const token = searchParams.get("token") ?? "";
    return fetch(`${origin}/api/${route}?${new URLSearchParams({ token, ...query })}`, init);
  });
