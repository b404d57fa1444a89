// Asks the engine, whether or not it is running. Every command is safe to repeat.

import type { Answer } from "../../generated/types/Answer.ts";
import type { Command } from "../../generated/types/Command.ts";
import {
  type CommandName,
  type FromEngine,
  type InputOf,
  type OutputOf,
  type Request,
  type ToEngine,
  openChannel,
} from "./channel.ts";

/** The engine may be killed while a request waits, so it is woken again this often. */
const WAKE_EVERY_MS = 300;
const GIVE_UP_MS = 30_000;

interface Pending extends PromiseWithResolvers<Answer> {
  request: Request;
}

export class EngineClient {
  /** Called when memories have changed, whoever changed them. */
  onChange: (() => void) | null = null;
  #wake: () => Promise<unknown>;
  #pending = new Map<string, Pending>();
  #wantsWarm = false;
  #post = openChannel<FromEngine, ToEngine>((message) => this.#receive(message));

  constructor(wake: () => Promise<unknown>) {
    this.#wake = wake;
  }

  async ask<Name extends CommandName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
    const request: Request = { type: "request", id: crypto.randomUUID(), command: { name, input } as Command };
    const pending = { request, ...Promise.withResolvers<Answer>() };
    const wake = (): void => void this.#wake().catch(() => undefined);
    const waking = setInterval(wake, WAKE_EVERY_MS);
    const deadline = setTimeout(() => pending.reject(new Error("the engine did not answer")), GIVE_UP_MS);
    this.#pending.set(request.id, pending);
    this.#post(request);
    wake();
    try {
      return (await pending.promise).output as OutputOf<Name>;
    } finally {
      clearInterval(waking);
      clearTimeout(deadline);
      this.#pending.delete(request.id);
    }
  }

  /** An engine that is only now starting looks in the inbox by itself. */
  announceInbox(): Promise<unknown> {
    this.#post({ type: "inbox" });
    return this.#wake();
  }

  /** Has the model loaded ahead of need. */
  warm(): Promise<unknown> {
    this.#wantsWarm = true;
    this.#post({ type: "warm" });
    return this.#wake();
  }

  #receive(message: FromEngine): void {
    if (message.type === "answer") this.#pending.get(message.id)?.resolve(message.answer);
    if (message.type === "error") this.#pending.get(message.id)?.reject(new Error(message.error));
    if (message.type === "changed") this.onChange?.();
    if (message.type === "ready") {
      this.#pending.forEach(({ request }) => this.#post(request));
      if (this.#wantsWarm) this.#post({ type: "warm" });
      this.#wantsWarm = false;
    }
  }
}
