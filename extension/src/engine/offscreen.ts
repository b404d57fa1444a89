// Chrome's host of the engine. It closes with the worker, which gives the memory back.

import { callBackground } from "../messages.ts";
import { hostEngine } from "./host.ts";

let told: Promise<unknown> = Promise.resolve();

hostEngine({
  trouble: (trouble) => {
    told = callBackground("trouble", trouble).catch(() => undefined);
  },
  ended: () => void told.then(() => window.close()),
});
