// Work that nobody asked for: the store's upkeep, and sealing the vector index.

import { addToInbox } from "../inbox.ts";
import type { Runner } from "./runner.ts";

/** How soon upkeep is asked again when its next chore has to wait for the inbox. */
const RECHECK_MS = 250;

export class Chores {
  /** When upkeep is next due, if nothing changes. */
  dueAt = 0;
  isSealing = false;
  #runner: Runner;
  #stir: () => void;
  #keptUpAt = -1;
  #sealedAt = -1;
  #segment: Uint8Array | null = null;

  constructor(runner: Runner, stir: () => void) {
    this.#runner = runner;
    this.#stir = stir;
  }

  async keepUp(inboxIsEmpty: boolean): Promise<boolean> {
    if (this.#keptUpAt === this.#runner.revision && Date.now() < this.dueAt) return false;
    const { output } = await this.#runner.run({ name: "upkeep" });
    if (output.next === "again") return true;
    // Through the inbox, a chat that is read again gets the same care after a crash as a new one.
    if (output.next === "capture" && inboxIsEmpty)
      await addToInbox([{ live: false, event: JSON.stringify(output.event) }]);
    this.#keptUpAt = this.#runner.revision;
    this.dueAt = output.next === "rest" ? (output.until ?? Infinity) : Date.now() + RECHECK_MS;
    return false;
  }

  async seal(): Promise<boolean> {
    const { engine, revision } = this.#runner;
    if (this.#segment) {
      await engine.addSegment(this.#segment);
      [this.#segment, this.isSealing, this.#sealedAt] = [null, false, -1];
      return true;
    }
    if (this.isSealing || this.#sealedAt === revision) return false;
    this.#sealedAt = revision;
    const job = engine.segmentJob();
    if (job) this.#build(job);
    return false;
  }

  #build(job: Uint8Array): void {
    this.isSealing = true;
    const builder = new Worker("/segment.js");
    builder.onmessage = ({ data }: MessageEvent<Uint8Array | null>) => {
      builder.terminate();
      // Search is exact without the segment, so a failed build just waits for the next change.
      [this.#segment, this.isSealing] = [data, data !== null];
      this.#stir();
    };
    builder.postMessage(job, [job.buffer]);
  }
}
