// Gives the engine one short piece of work at a time, the most urgent first.

import type { Engine } from "../../generated/engine/claude_mem_engine.js";
import type { Waiting } from "../inbox.ts";
import type { FromEngine, Request, ToEngine, ToHost } from "./channel.ts";
import { Chores } from "./chores.ts";
import { Intake } from "./intake.ts";
import { Runner } from "./runner.ts";

/** After this long without work the engine ends, and its memory is given back. */
const IDLE_MS = 3 * 60_000;

export class Scheduler {
  #post: (message: FromEngine) => void;
  #tellHost: (message: ToHost) => void;
  #requests: Request[] = [];
  #wantsModel = false;
  #stirred = Promise.withResolvers<boolean>();
  #lanes: Intake[] = [];

  constructor(post: (message: FromEngine) => void, tellHost: (message: ToHost) => void) {
    this.#post = post;
    this.#tellHost = tellHost;
  }

  receive(message: ToEngine): void {
    // A request is posted again when the engine starts, and may then arrive twice.
    if (message.type === "request" && this.#requests.every(({ id }) => id !== message.id)) this.#requests.push(message);
    if (message.type === "warm") this.#wantsModel = true;
    this.#stirred.resolve(true);
  }

  /** The event that is being worked on, if any. */
  get inHand(): Waiting | undefined {
    return this.#lanes.find((lane) => lane.inHand)?.inHand;
  }

  turnAway(error: string): void {
    this.#requests.splice(0).forEach(({ id }) => this.#post({ type: "error", id, error }));
  }

  async run(engine: Engine): Promise<void> {
    const stir = (): void => this.#stirred.resolve(true);
    const runner = new Runner(engine, stir, () => this.#post({ type: "changed" }));
    const [live, bulk] = [new Intake("live", runner), new Intake("bulk", runner)];
    this.#lanes = [live, bulk];
    const chores = new Chores(runner, stir);
    for (;;) {
      this.#stirred = Promise.withResolvers();
      if (this.#wantsModel) runner.fetchModel();
      // A recall waits for the live turns, so that what was just said, or just forgotten, counts.
      const worked =
        (await this.#serve(runner, ({ command }) => command.name !== "recall")) ||
        runner.loadFetchedModel() ||
        (await live.step()) ||
        (live.isEmpty && (await this.#serve(runner, () => true))) ||
        (await chores.keepUp(live.isEmpty && bulk.isEmpty)) ||
        (await bulk.step()) ||
        (await chores.seal());
      if (worked) continue;
      if (live.isEmpty && bulk.isEmpty) this.#tellHost({ type: "healthy" });
      if (!(await this.#rest(chores))) return this.#tellHost({ type: "idle" });
    }
  }

  async #serve(runner: Runner, mayGo: (request: Request) => boolean): Promise<boolean> {
    const request = this.#requests.find((request) => mayGo(request) && runner.canRun(request.command));
    if (!request) return false;
    const answer = await runner.run(request.command);
    this.#requests = this.#requests.filter((other) => other !== request);
    this.#post({ type: "answer", id: request.id, answer });
    return true;
  }

  /** Returns false if nothing came up before the engine went idle. */
  async #rest(chores: Chores): Promise<boolean> {
    const untilChore = chores.dueAt - Date.now();
    const staysUp = untilChore < IDLE_MS || chores.isSealing;
    const timer = setTimeout(this.#stirred.resolve, Math.min(untilChore, IDLE_MS), staysUp);
    return this.#stirred.promise.finally(() => clearTimeout(timer));
  }
}
