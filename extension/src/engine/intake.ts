// Moves one lane of the inbox into the store, a message at a time. An event leaves the inbox only when all of it is in.

import type { Event } from "../../generated/types/Event.ts";
import type { Unread } from "../../generated/types/Unread.ts";
import { type Lane, type Waiting, oldestIn, removeFromInbox } from "../inbox.ts";
import type { Runner } from "./runner.ts";

export class Intake {
  /** As of the last step. */
  isEmpty = false;
  /** Set while the engine is working on the event, so that a crash can be put down to it. */
  inHand: Waiting | undefined;
  #lane: Lane;
  #runner: Runner;
  #started: { waiting: Waiting; unread: Unread[] } | null = null;

  constructor(lane: Lane, runner: Runner) {
    this.#lane = lane;
    this.#runner = runner;
  }

  /** Returns false if there is nothing to do, or nothing until the model has loaded. */
  async step(): Promise<boolean> {
    if (!this.#started) return this.#captureNext();
    const { waiting, unread } = this.#started;
    if (!unread[0]) {
      await removeFromInbox(waiting);
      this.#started = null;
      return true;
    }
    const command = { name: "read", input: unread[0] } as const;
    if (!this.#runner.canRun(command)) return false;
    await this.#workOn(waiting, () => this.#runner.run(command));
    unread.shift();
    return true;
  }

  async #captureNext(): Promise<boolean> {
    const waiting = await oldestIn(this.#lane);
    this.isEmpty = !waiting;
    if (!waiting) return false;
    const { output: unread } = await this.#workOn(waiting, () =>
      this.#runner.run({ name: "capture", input: JSON.parse(waiting.event) as Event }),
    );
    this.#started = { waiting, unread };
    return true;
  }

  async #workOn<Result>(waiting: Waiting, work: () => Promise<Result>): Promise<Result> {
    this.inHand = waiting;
    const result = await work();
    this.inHand = undefined;
    return result;
  }
}
