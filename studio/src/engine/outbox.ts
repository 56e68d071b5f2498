// Pictures on their way to the engine. Each has its path at once, so a recipe can name it, and waits in the
// browser's cache storage for as long as the server is down.

import { type Engine, EngineLost } from "./engine";

export class Outbox {
  /** Kept after they are sent, so that undo can show them with no server. */
  private readonly pictures = new Map<string, Promise<Blob>>();
  private readonly unsent = new Set<string>();
  private readonly onlyInMemory = new Set<string>();
  private readonly cache: Promise<Cache | undefined>;
  private sending: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly engine: Engine,
    workspace: string,
  ) {
    this.cache = (async () => caches.open(`hogback/1/${workspace}/outbox`))().catch(() => undefined);
  }

  held = (path: string) => this.pictures.get(path);

  /** Whether closing the page now would lose a picture, or the one at `path`. */
  atRisk = (path?: string) => (path === undefined ? this.onlyInMemory.size > 0 : this.onlyInMemory.has(path));

  /** `path` comes from `Engine.reserve`. If sending fails, this rejects, and the picture still waits. */
  async hold(path: string, picture: Promise<Blob>): Promise<void> {
    this.pictures.set(path, picture);
    this.unsent.add(path);
    this.onlyInMemory.add(path);
    const response = new Response(await picture);
    await (await this.cache)?.put(addressOf(path), response).then(
      () => this.onlyInMemory.delete(path),
      () => {}, // the storage is full
    );
    await this.send(path);
  }

  /** Resolves when the engine has every picture that the text names. */
  async sent(text: string): Promise<void> {
    for (const path of [...this.unsent]) if (text.includes(path)) await this.send(path);
  }

  /** Also sends what closed tabs have left. A picture that is refused fails the run that needs it. */
  async sendAll(): Promise<void> {
    const cache = await this.cache;
    for (const request of (await cache?.keys()) ?? []) {
      const path = new URL(request.url).searchParams.get("path") ?? "";
      const left = this.pictures.has(path) ? undefined : await cache?.match(request);
      if (!left) continue;
      this.pictures.set(path, left.blob());
      this.unsent.add(path);
    }
    for (const path of [...this.unsent]) {
      await this.send(path).catch((error) => {
        if (error instanceof EngineLost) throw error;
      });
    }
  }

  private send(path: string): Promise<void> {
    const turn = this.sending.then(async () => {
      const picture = this.pictures.get(path);
      if (picture && this.unsent.has(path)) await this.engine.put(path, await picture);
      this.unsent.delete(path);
      this.onlyInMemory.delete(path);
      await (await this.cache)?.delete(addressOf(path));
    });
    this.sending = turn.catch(() => {});
    return turn;
  }
}

/** Cache storage is keyed by addresses. This one is never fetched. */
const addressOf = (path: string) => `/outbox?${new URLSearchParams({ path })}`;
