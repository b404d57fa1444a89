import { setTimeout as delay } from "node:timers/promises";

const JOIN_WINDOW_MS = 40;
const SPLIT_GAP_MS = 3;
/** A busy browser joins pieces that come close together, so the cut that matters most gets a longer pause. */
const MID_CHARACTER_GAP_MS = 40;

const gapAfter = (piece) => (piece.at(-1) >= 0xc2 ? MID_CHARACTER_GAP_MS : SPLIT_GAP_MS);

/** Cuts within a frame's header, within the first multi-byte character and just before the end. */
function awkwardPieces(bytes) {
  const insideCharacter = bytes.findIndex((byte, index) => bytes[index - 1] >= 0xc2 && byte >> 6 === 0b10);
  const middle = insideCharacter > 0 ? insideCharacter : bytes.length >> 1;
  const cuts = [...new Set([0, 3, middle, bytes.length - 1])].sort((a, b) => a - b);
  return cuts.map((start, index) => bytes.subarray(start, cuts[index + 1]));
}

/** Writes a stream's events whole, split or joined, as a network might deliver them. */
export class ChunkWriter {
  #response;
  #chunking;
  #gathered = [];
  #queue = Promise.resolve();
  #open = true;

  constructor(response, contentType, chunking) {
    this.#response = response;
    this.#chunking = chunking;
    response.on("close", () => (this.#open = false));
    response.writeHead(200, { "content-type": contentType, "cache-control": "no-store" });
  }

  write(bytes) {
    if (this.#chunking === "split") awkwardPieces(bytes).forEach((piece) => this.#enqueue(piece, gapAfter(piece)));
    else if (this.#chunking === "whole") this.#enqueue(bytes);
    else if (this.#gathered.push(bytes) === 1) setTimeout(() => this.#flush(), JOIN_WINDOW_MS);
  }

  end() {
    this.#flush();
    this.#queue = this.#queue.then(() => {
      if (this.#open) this.#response.end();
      this.#open = false;
    });
  }

  #flush() {
    if (this.#gathered.length > 0) this.#enqueue(Buffer.concat(this.#gathered.splice(0)));
  }

  #enqueue(bytes, gapMs) {
    this.#queue = this.#queue.then(async () => {
      if (!this.#open) return;
      this.#response.write(bytes);
      if (gapMs) await delay(gapMs);
    });
  }
}
