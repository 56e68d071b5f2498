// One worker's view of the workspace: the store's files, in the file system that Emscripten gives the engine.

import { type Key, Store } from "./store";

export const WORKSPACE = "/workspace";
const UPLOADS = /\.hogback\/1\/[0-9a-f]+/g;

interface FileNode {
  contents: Uint8Array | null;
  usedBytes: number;
  mode: number;
  stream_ops: object;
}

export interface FileSystem {
  mkdirTree(path: string): void;
  writeFile(path: string, bytes: Uint8Array): void;
  readFile(path: string): Uint8Array;
  readdir(path: string): string[];
  unlink(path: string): void;
  utime(path: string, read: number, written: number): void;
  isDir(mode: number): boolean;
  lookupPath(path: string): { node: FileNode };
}

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export class Workspace {
  /** Without it there is still land to make, but no file. */
  private readonly store = Store.open().catch(() => undefined);
  private readonly mirrored = new Map<string, { written: number; node: FileNode }>();
  private readonly used = new Set<string>();

  constructor(private readonly files: FileSystem) {
    files.mkdirTree(WORKSPACE);
  }

  tidy = async () => (await this.store)?.tidy().catch(() => {});

  /** Takes in what other workers and tabs have written. The uploads that `request` names are then kept longer. */
  async refresh(request: string): Promise<void> {
    const store = await this.store;
    const listed =
      (await store?.list(([path, written]) => this.mirrored.get(path)?.written === written)) ?? [];
    const paths = new Set(listed.map(([[path]]) => path));
    for (const path of this.mirrored.keys()) if (!paths.has(path)) this.remove(path);
    for (const [key, content] of listed) if (content) this.mirror(key, content);
    const fresh = [...new Set(request.match(UPLOADS))].filter((folder) => !this.used.has(folder));
    for (const folder of fresh) this.used.add(folder);
    if (fresh.length > 0) await store?.write([], fresh).catch(() => {});
  }

  /** Stores what the engine has written, or throws. An `upload` is the content of the one file that it left empty. */
  async commit(upload?: Blob): Promise<void> {
    const changed = this.pathsIn("").filter(
      (path) => this.nodeAt(path) !== this.mirrored.get(path)?.node && path !== ".hogback/.gitignore",
    );
    const written = changed.map((path): [Key, Blob] => [
      [path, Math.max(Date.now(), (this.mirrored.get(path)?.written ?? 0) + 1)],
      upload ?? new Blob([this.files.readFile(`${WORKSPACE}/${path}`) as BlobPart]),
    ]);
    for (const path of changed) this.remove(path);
    if (changed.length === 0) return;
    const store = await this.store;
    if (!store) throw new Error("there is no store");
    await store.write(written, changed.join().match(UPLOADS) ?? []);
  }

  private nodeAt = (path: string) => this.files.lookupPath(`${WORKSPACE}/${path}`).node;

  private pathsIn(folder: string): string[] {
    return this.files
      .readdir(`${WORKSPACE}/${folder}`)
      .filter((name) => name !== "." && name !== "..")
      .map((name) => folder + name)
      .flatMap((path) => (this.files.isDir(this.nodeAt(path).mode) ? this.pathsIn(`${path}/`) : path));
  }

  private remove(path: string): void {
    this.files.unlink(`${WORKSPACE}/${path}`);
    this.mirrored.delete(path);
  }

  /** Its bytes are fetched only when the engine opens it. */
  private mirror([path, written]: Key, content: Blob): void {
    const whole = `${WORKSPACE}/${path}`;
    if (this.mirrored.has(path)) this.remove(path);
    this.files.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
    this.files.writeFile(whole, new Uint8Array());
    this.files.utime(whole, written, written);
    const node = this.nodeAt(path);
    const open = () => {
      node.contents ??= new Uint8Array(new FileReaderSync().readAsArrayBuffer(content));
    };
    Object.assign(node, {
      contents: null,
      usedBytes: content.size,
      stream_ops: { ...node.stream_ops, open },
    });
    this.mirrored.set(path, { written, node });
  }
}
