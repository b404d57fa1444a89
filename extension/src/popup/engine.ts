import { EngineClient } from "../engine/client.ts";
import { callBackground } from "../messages.ts";

export const engine = new EngineClient(() => callBackground("wake", { warm: false }));
