// A browser may grant less memory than the most that the engine is built for, and jobs are measured against that.
// The engine's other threads are not told of it, and only find that the memory grows no further.
addToLibrary({ $getHeapMax: () => Module.mostBytes ?? 2 ** 32 - 65536 });
