// What the tab script and the extension's pages can ask of the background.
// Nothing here lists, searches or deletes memories: that goes over the engine's channel, which no tab can reach.

import type { Draft } from "../generated/types/Draft.ts";
import type { PageRequest } from "../generated/types/PageRequest.ts";
import type { Reading } from "../generated/types/Reading.ts";
import type { RecallRequest } from "../generated/types/RecallRequest.ts";
import type { Receipt } from "../generated/types/Receipt.ts";
import type { Traffic } from "../generated/types/Traffic.ts";
import type { Outcome } from "./outcome.ts";

export interface BackgroundApi {
  /** Answers once all that the traffic came to is in the inbox. */
  traffic(input: { state: string; traffic: Traffic[] }): Pick<Reading, "state" | "sends" | "notice">;
  /** Whether a send of this text would get any memories. */
  draft(input: { state: string; draft: Draft }): boolean;
  rewrite(input: { recall: RecallRequest; request: PageRequest }): { body: string; receipt: Receipt } | null;
  outcome(input: Outcome): null;
  /** Starts the engine, and its model too if a send or a search is likely. */
  wake(input: { warm: boolean }): null;
  /** From the engine's host: what is wrong, or null once it is put right. */
  trouble(input: string | null): null;
}

export type Method = keyof BackgroundApi;
export type Input<Name extends Method> = Parameters<BackgroundApi[Name]>[0];
export type Output<Name extends Method> = ReturnType<BackgroundApi[Name]>;
export type Reply<Name extends Method> = { output: Output<Name> } | { error: string };

export async function callBackground<Name extends Method>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  const reply = await chrome.runtime.sendMessage<unknown, Reply<Name> | undefined>({ name, input });
  if (!reply || "error" in reply) throw new Error(reply?.error ?? "the background did not answer");
  return reply.output;
}

/** For calls whose failure nobody could act on. */
export function tellBackground<Name extends Method>(name: Name, input: Input<Name>): void {
  callBackground(name, input).catch(() => undefined);
}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
