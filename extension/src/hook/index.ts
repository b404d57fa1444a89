// Runs in the page's own world and wraps fetch. Whatever goes wrong here, the page's request goes out once.

import { emit, listen } from "../bridge.ts";
import { isChatApi, maySend } from "../site.ts";
import { LATE, type Verdict, awaitVerdict } from "./hold.ts";
import { type FetchArguments, copyOf, reportRequest, reportResponse, urlOf, withBody } from "./traffic.ts";

function install(): void {
  // Other extensions wrap fetch too, so this chains to whatever is there now.
  const next = window.fetch.bind(window);
  let lastId = 0;

  async function sendHeld(
    id: number,
    call: FetchArguments,
    copy: Request,
    verdict: Promise<Verdict>,
  ): Promise<Response> {
    const body = await verdict;
    const rewritten = body === null || body === LATE ? null : attempt(() => withBody(call, copy, body));
    emit("released", { id, how: rewritten ? "rewritten" : body === null ? "untouched" : "late" });
    return next(...(rewritten ?? call));
  }

  /** Returns how to send the request, or nothing if it is of no interest. */
  function watch(call: FetchArguments): (() => Promise<Response>) | null {
    const url = urlOf(call);
    const id = ++lastId;
    if (!isChatApi(url) || !emit("begin", { id })) return null;
    const copy = copyOf(call);
    const verdict = maySend(url) && emit("hold", { id }) ? awaitVerdict(id, copy.signal) : null;
    const reported = reportRequest(id, copy);
    return () => reportResponse(id, reported, verdict ? sendHeld(id, call, copy, verdict) : next(...call));
  }

  window.fetch = function fetch(...call: FetchArguments): Promise<Response> {
    const send = attempt(() => watch(call));
    return send ? send() : next(...call);
  };
  listen("hooked", () => true);
}

function attempt<Result>(work: () => Result): Result | null {
  try {
    return work();
  } catch {
    return null;
  }
}

if (!emit("hooked", null)) install();
