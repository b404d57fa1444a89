import { gzipSync } from "node:zlib";
import { encode } from "../wire/codec.js";
import { frame, FrameFlag } from "../wire/frames.js";
import { TimelineFrame } from "../wire/schema.js";
import { ChunkWriter } from "./chunk-writer.js";

/** One open StreamTimeline response. */
export class TimelineStream {
  #writer;
  #gzip;

  constructor(response, { chunking, gzipFrames }) {
    if (gzipFrames) response.setHeader("connect-content-encoding", "gzip");
    this.#writer = new ChunkWriter(response, "application/connect+proto", chunking);
    this.#gzip = gzipFrames;
  }

  write(event) {
    const payload = encode(TimelineFrame, { event });
    // Heartbeats stay plain, so that one stream mixes both kinds of frame.
    this.#writer.write(this.#gzip && !event.heartbeat ? frame(gzipSync(payload), FrameFlag.gzip) : frame(payload));
  }

  close(version) {
    this.write({ version: { number: version } });
    this.#writer.write(frame(Buffer.from("{}"), FrameFlag.last));
    this.#writer.end();
  }

  /** Ends partway through a frame, as a dropped connection would. */
  cut() {
    this.#writer.write(frame(Buffer.alloc(20)).subarray(0, 9));
    this.#writer.end();
  }
}
