// The page's one engine, and how it finds the server again after a restart.

import { startWorkers } from "../site/workers";
import { type Engine, Restarted } from "./engine";
import { httpEngine } from "./http";
import { Outbox } from "./outbox";
import { engineOver } from "./requests";
import { onSite } from "./where";

const server = onSite ? engineOver(await startWorkers()) : httpEngine(() => location.href);
export const schema = await server.schema();
export const outbox = new Outbox(server, schema.workspace);

// Each start of the server makes a new token, and gives it only to the tab that opens the printed address.
// That tab leaves it here for the older tabs of the same workspace.
const TOKEN_KEY = `hogback/1/${schema.workspace}/token`;
const ownToken = () => new URL(location.href).searchParams.get("token") ?? "";
try {
  localStorage.setItem(TOKEN_KEY, ownToken());
} catch {
  // With no storage, only this tab is connected.
}

/** The token goes into the address, so that a reload works too. Returns false where there is no newer one. */
function adoptNewerToken(): boolean {
  try {
    const token = localStorage.getItem(TOKEN_KEY);
    if (!token || token === ownToken()) return false;
    history.replaceState(null, "", `?${new URLSearchParams({ token })}`);
    return true;
  } catch {
    return false;
  }
}

/** A request that names a file waits until the file has left the outbox. */
export const engine: Engine = {
  ...server,
  async ping() {
    await server.ping().catch((error) => {
      if (error instanceof Restarted && adoptNewerToken()) return server.ping();
      throw error;
    });
    await outbox.sendAll();
  },
  land: (run, ...rest) => outbox.sent(run.text).then(() => server.land(run, ...rest)),
  layer: (run, ...rest) => outbox.sent(run.text).then(() => server.layer(run, ...rest)),
  export: (run, ...rest) => outbox.sent(run.text).then(() => server.export(run, ...rest)),
  openPlot: (run, ...rest) => outbox.sent(run.text).then(() => server.openPlot(run, ...rest)),
  keep: (path) => outbox.sent(path).then(() => server.keep(path)),
  read: (path) => outbox.held(path) ?? server.read(path),
  sidecars: async (path) => (outbox.held(path) ? [] : server.sidecars(path)),
};
