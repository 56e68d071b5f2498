// All that the page knows of the engine.

export type Value = number | boolean | string | Value[];

export interface Parameter {
  name: string;
  type: string;
  unit: string;
  help: string;
  required: boolean;
  optional: boolean;
  default: Value | null;
  range?: [number, number];
  slider?: [number, number];
  choices?: string[];
  /** It starts the layer that this name stands for. Such a name defaults to the id of its pass. */
  prefix?: string;
}

export interface PassKind {
  kind: string;
  summary: string;
  erodes: boolean;
  parameters: Parameter[];
  /** These three list layers of fixed name; parameters may name others. */
  reads: string[];
  reads_if_present: string[];
  writes: string[];
}

export interface RecipeText {
  name: string;
  text: string;
}

export interface Schema {
  workspace: string;
  /** The recipe that the command line named. */
  first: { name: string; builtIn: boolean } | null;
  recipes: RecipeText[];
  passes: PassKind[];
  terrain: Parameter[];
  materials: string[];
  /** The meaning of each known layer. */
  layers: Record<string, string>;
  targets: { name: string; summary: string }[];
}

export type Table = Record<string, Value | undefined>;

export interface Mistake {
  message: string;
  /** From 1, or 0 where no line is to blame. */
  line: number;
}

/** What the engine makes of a text. src/session/reading.h says when each part is there. */
export interface Reading {
  /** Strict TOML with the same lines and comments. */
  strict?: string;
  recipe?: {
    description: string;
    seed: number;
    terrain: Table;
    inputs: [string, string][];
    output: Table;
    pass: Table[];
  };
  error?: Mistake;
}

export interface Run extends RecipeText {
  /** How many of the passes to run; all of them by default. */
  passes?: number;
  /** Whether a quick likeness on a smaller grid will do. */
  preview?: boolean;
}

/** Every plane runs row after row from the north-west. */
export interface Plane {
  columns: number;
  rows: number;
}

export interface Picture extends Plane {
  rgb: Uint8Array;
}

export interface Layer extends Plane {
  name: string;
  unit: string;
  low: number;
  high: number;
  values: Float32Array;
  /** Comes with the layer `waters`: how high the land is meant to be, from 0 to 1. */
  highlands?: Float32Array;
  notes: string[];
}

export interface Photo {
  material: string;
  side: number;
  metres: [number, number];
  rgba: Uint8Array;
}

/** Lengths are in metres, and a void's height is NaN. */
export interface Land extends Plane {
  cellX: number;
  cellY: number;
  low: number;
  high: number;
  seaLevel: number | null;
  height: Float32Array;
  water?: Float32Array;
  /** For each river: its count of points, its width, and then the column and row of each point. */
  rivers?: Float32Array;
  /** For each river, whether the user drew it. */
  drawnRivers?: boolean[];
  /** 255 on the floor of a path or a pad, and 0 outside. */
  path?: Uint8Array;
  foldEast?: Float32Array;
  foldSouth?: Float32Array;
  /** sRGB, and then the open share of the sky. */
  colour?: Uint8Array;
  /** Where it has points to ask for: their colour from afar in sRGB, and then the share of the ground that they hide. */
  canopy?: Uint8Array;
  /** The weights of the built-in materials, and as `cover_NAME` those of the user's own that have a photo. */
  materials: Map<string, Uint8Array>;
  photos: Photo[];
}

export interface Result {
  land: Land;
  preview: boolean;
  /** The true size, which may be larger than what was sent. */
  samples: [number, number];
  layers: string[];
  passes: { id: string; seconds: number; reused: boolean }[];
  notes: string[];
  /** The finer windows that can be asked for: the cells of each level, from the coarsest, and their samples a side. */
  closeUps?: { cells: number[]; side: number };
}

/** A finer window of a land. It has no photos of its own, nor rivers as lines. */
export interface CloseUp {
  land: Land;
  level: number;
  /** Of its first sample, in metres east and south of the land's. */
  origin: [number, number];
}

/** A rectangle of the map, as west, north, east and south in metres, and the samples along its longer side. */
export interface Area {
  corners: [number, number, number, number];
  side: number;
}

/** Metres east and south of the land's north-west sample, and above the datum. */
export type Position = [east: number, south: number, height: number];

/** One mesh, 1 m high with its foot at the origin, and the points at which it stands. */
export interface Batch {
  positions: Float32Array;
  normals: Float32Array;
  /** Linear. */
  colours: Float32Array;
  triangles: Uint32Array;
  /** For each: how far east and south across the land it is, from 0 to 1, its size, and its turn in degrees. */
  points: Float32Array;
}

/** The trees, shrubs and rocks that are largest from one place. */
export interface Points {
  batches: Batch[];
  count: number;
  /** Within so many metres of the eye, all of the largest kind are here. Their share then falls with distance squared. */
  whole: number;
  /** The metres that the eye may move before others should be drawn. */
  leeway: number;
}

export interface Rainfall {
  count: number;
  erosion: number;
  deposition: number;
  evaporation: number;
  inertia: number;
}

export type RainView = "relief" | "height" | "sediment";

export interface Shower {
  land: Land;
  picture: Picture;
  drops: number;
  /** In cubic metres. */
  moved: number;
}

export interface Watch {
  signal?: AbortSignal;
  progress?: (stage: string, done: number) => void;
}

/** The engine refused, and the message is in its own words. */
export class EngineError extends Error {}

/** Saving would replace something that the user has not seen. */
export class Conflict extends EngineError {}

/** The engine cannot be reached. */
export class EngineLost extends Error {}

/** A server answers, but it is not the one that served this page. */
export class Restarted extends EngineLost {}

export interface Engine {
  schema(): Promise<Schema>;
  /** Resolves if the engine is there. */
  ping(): Promise<void>;

  parse(text: string): Promise<Reading>;
  land(run: Run, watch?: Watch): Promise<Result>;
  layer(run: Run, layer: string, watch?: Watch): Promise<Layer>;
  closeUp(run: Run, level: number, around: [number, number], watch?: Watch): Promise<CloseUp>;
  /** With `closeUps`, the points stand where the last window of each level has them. */
  points(run: Run & { closeUps?: boolean }, eye: Position, budget: number, watch?: Watch): Promise<Points>;
  thumbnail(builtIn: string, watch?: Watch): Promise<Picture>;
  /** Hands over each file in pieces, and returns advice on importing them. */
  export(
    run: Run & { area?: Area },
    target: string,
    piece: (file: string, bytes: Uint8Array) => void,
    watch?: Watch,
  ): Promise<string>;

  /** Returns the name of a plot to rain on. `classic` says that the run is the built-in `rain`. */
  openPlot(run: Run, classic: boolean, watch?: Watch): Promise<string>;
  shower(plot: string, rain: Rainfall, show: RainView): Promise<Shower>;
  /** Stores the plot as a heightmap, and returns its path. */
  keepPlot(plot: string): Promise<string>;
  /** The same for the depth of its lakes; null where it has none. */
  keepLakes(plot: string): Promise<string | null>;

  /** The recipe files in the workspace. */
  list(): Promise<string[]>;
  read(path: string): Promise<Blob>;
  /** The plain names of the files that belong with this one. */
  sidecars(path: string): Promise<string[]>;
  /** Stores files side by side, and returns the paths by which a recipe can name them. */
  upload(files: File[]): Promise<string[]>;
  /** A new path for an upload of this name, which `put` then fills. It needs no connection. */
  reserve(name: string): string;
  put(path: string, content: Blob): Promise<void>;
  /** Whether a text holds the path of any upload. */
  namesUpload(text: string): boolean;
  /** Makes an upload a lasting file of the workspace, and returns its path. */
  keep(path: string): Promise<string>;
  /** Throws a Conflict where the file exists and does not hold `known`, unless `replace` is set. */
  save(recipe: RecipeText, options: { known?: string; replace?: boolean }): Promise<void>;
}
