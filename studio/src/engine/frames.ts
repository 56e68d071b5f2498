// Reads the frames of src/session/frame.h.

export class Frame {
  constructor(
    readonly header: { type: string; planes: Record<string, [number, number]> },
    private readonly body: ArrayBuffer,
  ) {}

  /** The header, as the type that the route is known to send. */
  facts<Facts>(): Facts {
    return this.header as Facts;
  }

  has(name: string): boolean {
    return name in this.header.planes;
  }

  bytes(name: string): Uint8Array {
    const place = this.header.planes[name];
    if (!place) throw new Error(`the engine sent no plane '${name}'`);
    return new Uint8Array(this.body, ...place);
  }

  floats(name: string): Float32Array {
    const bytes = this.bytes(name);
    return new Float32Array(this.body, bytes.byteOffset, bytes.length / 4);
  }

  indices(name: string): Uint32Array {
    const bytes = this.bytes(name);
    return new Uint32Array(this.body, bytes.byteOffset, bytes.length / 4);
  }
}

/** Throws a TypeError, as `fetch` does, if the stream breaks off within a frame. */
export async function* readFrames(stream: ReadableStream<Uint8Array>): AsyncGenerator<Frame> {
  const reader = stream.getReader();
  let spare: Uint8Array = new Uint8Array();
  const refill = async () => {
    while (spare.length === 0) {
      const { value } = await reader.read();
      if (!value) return false;
      spare = value;
    }
    return true;
  };
  const take = async (count: number) => {
    const bytes = new Uint8Array(count);
    for (let filled = 0; filled < count; ) {
      if (!(await refill())) throw new TypeError("the reply broke off");
      const piece = spare.subarray(0, count - filled);
      bytes.set(piece, filled);
      filled += piece.length;
      spare = spare.subarray(piece.length);
    }
    return bytes.buffer;
  };
  while (await refill()) {
    const lengths = new DataView(await take(8));
    const header = JSON.parse(new TextDecoder().decode(await take(lengths.getUint32(0, true))));
    yield new Frame(header, await take(lengths.getUint32(4, true)));
  }
}
