// Runs commands on the wasm engine. The model is fetched only once something needs it.

import type { Engine } from "../../generated/engine/claude_mem_engine.js";
import type { Answer } from "../../generated/types/Answer.ts";
import type { Command } from "../../generated/types/Command.ts";
import type { CommandName, OutputOf } from "./channel.ts";

type ModelFiles = Parameters<Engine["loadModel"]>;

export class Runner {
  readonly engine: Engine;
  /** Counts the commands that may have changed what is stored. */
  revision = 0;
  #fetching = false;
  #files: ModelFiles | null = null;
  #stir: () => void;
  #changed: () => void;

  constructor(engine: Engine, stir: () => void, changed: () => void) {
    this.engine = engine;
    this.#stir = stir;
    this.#changed = changed;
  }

  /** If not, it will be able to once the model has loaded. */
  canRun(command: Command): boolean {
    const lacksModel = this.engine.lacksModelFor(command);
    if (lacksModel) this.fetchModel();
    return !lacksModel;
  }

  async run<Name extends CommandName>(command: Command & { name: Name }): Promise<Answer & { output: OutputOf<Name> }> {
    const answer = (await this.engine.run(command, Date.now())) as Answer & { output: OutputOf<Name> };
    if (!["recall", "list", "upkeep"].includes(answer.name) && answer.output !== false) {
      this.revision += 1;
      this.#changed();
    }
    return answer;
  }

  fetchModel(): void {
    if (this.#fetching) return;
    this.#fetching = true;
    const file = async (name: string): Promise<Uint8Array> => (await fetch(`/model/${name}`)).bytes();
    void Promise.all([file("vocabulary.bin"), file("table.bin"), file("encoder.onnx")]).then((files) => {
      this.#files = files;
      this.#stir();
    });
  }

  /** Returns whether there was one to load. */
  loadFetchedModel(): boolean {
    if (!this.#files) return false;
    this.engine.loadModel(...this.#files);
    this.#files = null;
    return true;
  }
}
