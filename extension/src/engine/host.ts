// Runs the engine's worker until it is idle, and starts it again when it fails.

import type { ToHost } from "./channel.ts";

/** After that the next wake tries again. A crash that is put down to a turn does not count: the inbox limits those. */
const MOST_RESTARTS = 2;

interface Listeners {
  trouble(trouble: string | null): void;
  ended(): void;
}

export function hostEngine(listeners: Listeners, restarts = 0): void {
  const worker = new Worker("/engine.js");
  let reportedHealthy = false;

  function receive(message: ToHost): void {
    if (message.type === "healthy") {
      if (!reportedHealthy) listeners.trouble(null);
      [reportedHealthy, restarts] = [true, 0];
      return;
    }
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    if (message.type === "failed" && message.blamed) return hostEngine(listeners, restarts);
    if (message.type === "failed" && restarts < MOST_RESTARTS) return hostEngine(listeners, restarts + 1);
    if (message.type === "failed") listeners.trouble(message.error);
    listeners.ended();
  }

  worker.onmessage = ({ data }: MessageEvent<ToHost>) => receive(data);
  worker.onerror = () => receive({ type: "failed", error: "the engine could not be started", blamed: false });
}
