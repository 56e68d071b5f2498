// A browser may grant less memory than the most that the engine is built for, and jobs are measured against that.
addToLibrary({ $getHeapMax: () => Module.mostBytes });
