// The engine as the requests of src/session/session.cpp, whatever carries them.

import {
  type CloseUp,
  Conflict,
  type Engine,
  EngineError,
  EngineLost,
  type Land,
  type Layer,
  type Photo,
  type Picture,
  type Plane,
  type Points,
  Restarted,
  type Result,
  type Shower,
  type Watch,
} from "./engine";
import { type Frame, readFrames } from "./frames";
import { randomName } from "./randomName";

const MOST_UPLOAD_BYTES = 1e9;

/** Where src/session/workspace.cpp keeps each batch of uploads. */
const STORE = ".hogback/1/";

function refusal(status: number, message: string): Error {
  if (status === 401) return new Restarted(message);
  return status === 409 ? new Conflict(message) : new EngineError(message);
}

/** `fetch` and its streams report a broken connection as a TypeError. */
async function overNetwork<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof TypeError ? new EngineLost(error.message) : error;
  }
}

function pictureOf(frame: Frame): Picture {
  const { columns, rows } = frame.facts<Plane>();
  return { columns, rows, rgb: frame.bytes("picture") };
}

function landOf(frame: Frame): Land {
  const facts = frame.facts<
    Omit<Land, "materials" | "photos"> & { materials?: string[]; photos?: Photo[] }
  >();
  const optional = (name: string) => (frame.has(name) ? frame.floats(name) : undefined);
  return {
    ...facts,
    height: frame.floats("height"),
    water: optional("water"),
    rivers: optional("rivers"),
    path: frame.has("path") ? frame.bytes("path") : undefined,
    foldEast: optional("fold_east"),
    foldSouth: optional("fold_south"),
    colour: frame.has("colour") ? frame.bytes("colour") : undefined,
    canopy: frame.has("canopy") ? frame.bytes("canopy") : undefined,
    materials: new Map(facts.materials?.map((name) => [name, frame.bytes(name)])),
    photos: facts.photos?.map((photo) => ({ ...photo, rgba: frame.bytes(`${photo.material}_tile`) })) ?? [],
  };
}

function pointsOf(frame: Frame): Points {
  const facts = frame.facts<Omit<Points, "batches"> & { batches: number }>();
  const batches = Array.from({ length: facts.batches }, (_, n) => ({
    positions: frame.floats(`positions${n}`),
    normals: frame.floats(`normals${n}`),
    colours: frame.floats(`colours${n}`),
    triangles: frame.indices(`triangles${n}`),
    points: frame.floats(`points${n}`),
  }));
  return { ...facts, batches };
}

/** Carries one request. It is like `fetch`, with the request's name in place of an address. */
export type Transport = (
  route: string,
  init: RequestInit,
  query: Record<string, string>,
) => Promise<Response>;

export function engineOver(transport: Transport): Engine {
  async function send(route: string, init: RequestInit, query = {}): Promise<Response> {
    const response = await transport(route, init, query);
    if (!response.ok) throw refusal(response.status, await response.text());
    return response;
  }

  const post = (route: string, request: object, signal?: AbortSignal) =>
    send(route, { method: "POST", body: JSON.stringify(request), signal });

  const call = <T>(route: string, request: object = {}) =>
    overNetwork(async () => (await (await post(route, request)).json()) as T);

  /** Returns the last frame, and gives any pieces of files to `piece`. */
  const job = (route: string, request: object, watch: Watch = {}, piece?: (frame: Frame) => void) =>
    overNetwork(async () => {
      const { body } = await post(route, request, watch.signal);
      let last: Frame | undefined;
      for await (const frame of body ? readFrames(body) : []) {
        const news = frame.facts<{ stage: string; done: number }>();
        if (frame.header.type === "progress") watch.progress?.(news.stage, news.done);
        else if (frame.header.type === "piece") piece?.(frame);
        else last = frame;
      }
      watch.signal?.throwIfAborted();
      if (!last) throw new EngineLost("the reply was empty");
      const { status, message } = last.facts<{ status: number; message: string }>();
      if (last.header.type === "error") throw refusal(status, message);
      return last;
    });

  const put = (batch: string, name: string, body: Blob) =>
    overNetwork(async (): Promise<string> => {
      const init = { method: "PUT", body, headers: { "Content-Type": "application/octet-stream" } };
      return (await send("upload", init, { batch, name })).json();
    });

  return {
    schema: () => call("schema"),
    ping: () => call("ping"),
    parse: (text) => call("parse", { text }),
    async land(run, watch) {
      const frame = await job("land", run, watch);
      return { ...frame.facts<Result>(), land: landOf(frame) };
    },
    async layer(run, layer, watch) {
      const frame = await job("layer", { ...run, layer }, watch);
      const highlands = frame.has("highlands") ? frame.floats("highlands") : undefined;
      return { ...frame.facts<Layer>(), values: frame.floats("values"), highlands };
    },
    async closeUp(run, level, around, watch) {
      const frame = await job("close-up", { ...run, level, around }, watch);
      return { land: landOf(frame), level, origin: frame.facts<CloseUp>().origin };
    },
    points: async (run, eye, budget, watch) => pointsOf(await job("points", { ...run, eye, budget }, watch)),
    thumbnail: async (name, watch) => pictureOf(await job("card", { name }, watch)),
    async export(run, target, piece, watch) {
      const pass = (frame: Frame) => piece(frame.facts<{ name: string }>().name, frame.bytes("bytes"));
      return (await job("export", { ...run, target }, watch, pass)).facts<{ text: string }>().text;
    },
    openPlot: async (run, classic, watch) =>
      (await job("rain/open", { ...run, classic }, watch)).facts<{ plot: string }>().plot,
    async shower(plot, rain, show) {
      const frame = await job("rain/shower", { plot, show, ...rain });
      const { drops, moved } = frame.facts<Shower>();
      return { land: landOf(frame), picture: pictureOf(frame), drops, moved };
    },
    keepPlot: (plot) => call("rain/keep", { plot }),
    keepLakes: (plot) => call("rain/keep", { plot, lakes: true }),
    list: () => call("list"),
    read: (file) => overNetwork(async () => (await post("read", { file })).blob()),
    sidecars: (beside) => call("list", { beside }),
    async upload(files) {
      // The server would hang up on it, and the browser would not show why.
      const large = files.find((file) => file.size > MOST_UPLOAD_BYTES);
      if (large) throw new EngineError(`${large.name} is over the limit of 1 GB for uploads`);
      const batch = randomName();
      const paths: string[] = [];
      for (const file of files) paths.push(await put(batch, file.name, file));
      return paths;
    },
    reserve: (name) => `${STORE}${randomName()}/${name}`,
    async put(path, content) {
      const [batch = "", name = ""] = path.slice(STORE.length).split("/");
      await put(batch, name, content);
    },
    namesUpload: (text) => text.includes(STORE),
    keep: (file) => call("keep", { file }),
    save: (recipe, options) => call("save", { ...recipe, ...options }),
  };
}
