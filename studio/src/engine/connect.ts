import { httpEngine } from "./http";

export const engine = httpEngine(location.href);
export const schema = await engine.schema();
