// The channel between the engine and the extension's other pages. Only the extension's own origin can open it.

import type { Answer } from "../../generated/types/Answer.ts";
import type { Command } from "../../generated/types/Command.ts";

export type CommandName = Command["name"];
export type InputOf<Name extends CommandName> =
  Extract<Command, { name: Name }> extends { input: infer Input } ? Input : undefined;
export type OutputOf<Name extends CommandName> = Extract<Answer, { name: Name }>["output"];

export interface Request {
  type: "request";
  id: string;
  command: Command;
}

export type ToEngine = Request | { type: "inbox" } | { type: "warm" };

export type FromEngine =
  /** It has just started, so whatever was posted before is lost. */
  | { type: "ready" }
  | { type: "answer"; id: string; answer: Answer }
  | { type: "error"; id: string; error: string }
  | { type: "changed" };

/** From the worker to the page that hosts it. */
export type ToHost = { type: "healthy" } | { type: "failed"; error: string; blamed: boolean } | { type: "idle" };

/** Returns the function that posts. */
export function openChannel<In, Out>(receive: (message: In) => void): (message: Out) => void {
  const channel = new BroadcastChannel("engine");
  channel.onmessage = ({ data }: MessageEvent<In>) => receive(data);
  return (message) => channel.postMessage(message);
}
