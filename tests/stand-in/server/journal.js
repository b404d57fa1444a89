import { createHash } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { buffer } from "node:stream/consumers";
import { Stamp } from "../wire/constants.js";

const LOADED_BY_BROWSER = ["document", "script", "style"];

/** What the server has seen, kept for tests to look at. */
export class Journal {
  requests = [];
  sends = [];
  violations = [];
  refusedHosts = [];
  #requestIds = new Set();
  #claimedSends = new WeakSet();
  #events = new EventEmitter().setMaxListeners(0);

  async recordRequest(incoming) {
    const { method, headers } = incoming;
    const rawBody = await buffer(incoming);
    const receivedAt = performance.timeOrigin + performance.now();
    const requestId = headers[Stamp.requestId];
    // Copying the page's headers does not make a request the page's, since each id counts once.
    const byPage = requestId ? !this.#requestIds.has(requestId) : LOADED_BY_BROWSER.includes(headers["sec-fetch-dest"]);
    this.#requestIds.add(requestId);
    const [path, query = ""] = incoming.url.split("?");
    const request = {
      method,
      path,
      query,
      headers: Object.fromEntries(Object.entries(headers)),
      rawBody,
      receivedAt,
      byPage,
      pageId: requestId?.split("/")[0] ?? null,
      untouched: requestId ? headers[Stamp.digest] === createHash("sha256").update(rawBody).digest("hex") : null,
      delayMs: requestId ? receivedAt - Number(headers[Stamp.sentAt]) : null,
      action: null,
      status: null,
    };
    this.requests.push(request);
    return request;
  }

  recordSend(send) {
    this.sends.push(send);
    this.#events.emit("send");
  }

  recordViolation({ method, path }, problem) {
    this.violations.push(`${method} ${path}: ${problem}`);
  }

  async claimSend(matches, timeoutMs) {
    const signal = AbortSignal.timeout(timeoutMs);
    for (;;) {
      const send = this.sends.find((send, index) => !this.#claimedSends.has(send) && matches(send, index));
      if (send) {
        this.#claimedSends.add(send);
        return send;
      }
      await once(this.#events, "send", { signal }).catch(() => {
        throw new Error(`No send arrived in ${timeoutMs} ms. Violations: ${this.violations.join("; ") || "none"}`);
      });
    }
  }

  clear() {
    for (const list of [this.requests, this.sends, this.violations, this.refusedHosts]) list.length = 0;
  }
}
