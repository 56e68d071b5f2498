// The site's workspace as the browser keeps it, for all tabs and workers. docs/releases.md has its form.

/** A file that is written again gets a new time, so the keys alone say what has changed. */
export type Key = [path: string, written: number];

const KEPT_FOR_MS = 30 * 24 * 3600 * 1000;

const resultOf = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Store {
  private constructor(private readonly database: IDBDatabase) {}

  static async open(): Promise<Store> {
    const request = indexedDB.open("hogback/1", 1);
    request.onupgradeneeded = () => {
      for (const name of ["files", "used"]) request.result.createObjectStore(name);
    };
    return new Store(await resultOf(request));
  }

  /** Every file's key, and the contents of those that are not `known`. */
  async list(known: (key: Key) => boolean): Promise<[Key, Blob | undefined][]> {
    const files = this.database.transaction("files").objectStore("files");
    const keys = (await resultOf(files.getAllKeys())) as Key[];
    return Promise.all(
      keys.map(async (key) => [key, known(key) ? undefined : await resultOf(files.get(key))]),
    );
  }

  /** Writes all of them or none. `used` are the folders of uploads that are in use. */
  write(written: [Key, Blob][], used: string[]): Promise<void> {
    return this.change((files, times) => {
      for (const [key, content] of written) {
        files.delete(IDBKeyRange.bound([key[0]], [key[0], Infinity]));
        files.put(content, key);
      }
      for (const folder of used) times.put(Date.now(), folder);
    });
  }

  /** Removes the uploads that have not been used for a month. */
  tidy(): Promise<void> {
    return this.change(async (files, times) => {
      for (const folder of await resultOf(times.getAllKeys())) {
        if ((await resultOf(times.get(folder))) > Date.now() - KEPT_FOR_MS) continue;
        files.delete(IDBKeyRange.bound([`${folder}/`], [`${folder}/\uffff`]));
        times.delete(folder);
      }
    });
  }

  private change(work: (files: IDBObjectStore, times: IDBObjectStore) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      const transaction = this.database.transaction(["files", "used"], "readwrite");
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      work(transaction.objectStore("files"), transaction.objectStore("used"));
    });
  }
}
