// Keeps the page's traffic until the background has put what it came to in the inbox.
// The background keeps nothing between calls, so it can be stopped at any moment.

import type { SendReport } from "../../generated/types/SendReport.ts";
import type { SiteNotice } from "../../generated/types/SiteNotice.ts";
import type { Traffic } from "../../generated/types/Traffic.ts";
import { callBackground } from "../messages.ts";
import { report, reportSaved } from "./report.ts";

/** A streamed reply is passed on in batches. */
const CHUNK_DELAY_MS = 250;
const RETRY_DELAYS_MS = [100, 1000, 3000];
/** In base64 characters. Chrome refuses a message of 64 MB. */
const LARGEST_BATCH = 16_000_000;
/** While nothing can be saved, replies stop being kept past this. The user's own messages always are. */
const LARGEST_BACKLOG = 100_000_000;

export interface Send extends SendReport {
  notice: SiteNotice | null;
}

export class Relay {
  state = "";
  #waiting: Traffic[] = [];
  #waitingSize = 0;
  #sends = new Map<number, Send>();
  #last: Promise<void> = Promise.resolve();
  #flushIsDue = false;
  #failures = 0;
  #signal: AbortSignal;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  get cannotSave(): boolean {
    return this.#failures >= RETRY_DELAYS_MS.length;
  }

  add(step: Traffic): void {
    if (step.step === "chunk" && this.#waitingSize > LARGEST_BACKLOG) return;
    this.#waiting.push(step);
    this.#waitingSize += sizeOf(step);
    if (step.step === "chunk") this.#flushIn(CHUNK_DELAY_MS);
    else if (this.#failures === 0) this.flush().catch(() => undefined);
  }

  /** Resolves once all that was added is saved. */
  flush(): Promise<void> {
    const deliver = (): Promise<void> => this.#deliver();
    return (this.#last = this.#last.then(deliver, deliver));
  }

  /** What a request that was added turned out to be: a send, or null. */
  async sendOf(id: number): Promise<Send | null> {
    // A call that a stopping background dropped is worth one more try at once.
    await this.flush().catch(() => this.flush());
    const send = this.#sends.get(id) ?? null;
    this.#sends.delete(id);
    return send;
  }

  async #deliver(): Promise<void> {
    while (this.#waiting.length > 0) {
      let size = 0;
      const tooMuch = this.#waiting.findIndex((step, index) => (size += sizeOf(step)) > LARGEST_BATCH && index > 0);
      const traffic = this.#waiting.slice(0, tooMuch < 0 ? undefined : tooMuch);
      const reading = await callBackground("traffic", { state: this.state, traffic }).catch((error: unknown) => {
        this.#retryLater();
        throw error;
      });
      this.#waiting.splice(0, traffic.length).forEach((step) => (this.#waitingSize -= sizeOf(step)));
      this.state = reading.state;
      if (this.cannotSave) reportSaved();
      this.#failures = 0;
      for (const send of reading.sends) this.#sends.set(send.id, { ...send, notice: reading.notice });
      if (reading.notice && reading.sends.length === 0) report(reading.notice);
    }
  }

  #retryLater(): void {
    this.#flushIn(RETRY_DELAYS_MS[Math.min(this.#failures, RETRY_DELAYS_MS.length - 1)]);
    if (++this.#failures === RETRY_DELAYS_MS.length) report("unsaved");
  }

  #flushIn(delay: number | undefined): void {
    if (this.#flushIsDue) return;
    this.#flushIsDue = true;
    setTimeout(() => {
      this.#flushIsDue = false;
      if (!this.#signal.aborted) this.flush().catch(() => undefined);
    }, delay);
  }
}

function sizeOf(step: Traffic): number {
  if (step.step === "chunk") return step.bytes.length;
  return step.step === "request" ? step.request.body.length : 0;
}
