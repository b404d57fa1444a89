// Follows each fetch that the hook reports, and gives a held send its verdict.

import type { Context } from "../../generated/types/Context.ts";
import type { PageRequest } from "../../generated/types/PageRequest.ts";
import type { Receipt } from "../../generated/types/Receipt.ts";
import { emit, listen } from "../bridge.ts";
import { callBackground } from "../messages.ts";
import type { Outcome } from "../outcome.ts";
import { currentPage, maySend, onNewChatPage } from "../site.ts";
import type { Drafts } from "./drafts.ts";
import type { Gestures, Submission } from "./gestures.ts";
import type { Relay } from "./relay.ts";
import { reserveReport } from "./report.ts";

interface Fetch {
  context: Context;
  submission: Submission | null;
  held: boolean;
  receipt?: Receipt;
  report(this: void, outcome: Outcome): void;
}

interface Tab {
  relay: Relay;
  drafts: Drafts;
  gestures: Gestures;
  isAlive(this: void): boolean;
  signal: AbortSignal;
}

export function watchFetches({ relay, drafts, gestures, isAlive, signal }: Tab): void {
  const fetches = new Map<number, Fetch>();

  function begin({ id }: { id: number }): boolean {
    if (!isAlive()) return false;
    const submission = gestures.pending;
    const submitted = submission?.text ?? null;
    const context = { at: Date.now(), page: currentPage(), submitted, gestureAt: gestures.lastAt };
    fetches.set(id, { context, submission, held: false, report: reserveReport() });
    return true;
  }

  function hold({ id }: { id: number }): boolean {
    const fetch = fetches.get(id);
    // A request that comes before the send may have used up the time already.
    if (!fetch?.submission || fetch.submission.givenUp) return false;
    return (fetch.held = onNewChatPage() || drafts.isWorthHolding(fetch.submission.text));
  }

  function request({ id, request }: { id: number; request: PageRequest }): void {
    const fetch = fetches.get(id);
    if (!fetch) return;
    relay.add({ step: "request", id, request, context: fetch.context });
    if (!maySend(new URL(request.url))) return;
    void judge(id, fetch, request)
      .catch(() => {
        giveUp(fetch, relay.cannotSave ? "unsaved" : "failed");
        return null;
      })
      .then((body) => fetch.held && emit("verdict", { id, body }));
  }

  /** Returns the body to send instead, and tells the user if there is none. */
  async function judge(id: number, fetch: Fetch, request: PageRequest): Promise<string | null> {
    const text = fetch.submission?.text ?? "";
    const needsNothing = !fetch.held && drafts.isKnownToNeedNothing(text);
    const send = await relay.sendOf(id);
    if (!send) return null;
    // One Enter answers for one send, however many a page starts at once.
    if (fetch.submission?.spent) return null;
    if (fetch.submission) fetch.submission.spent = true;
    drafts.sent(text);

    // A send that has already gone is still looked up, so that the user hears of what it missed.
    const rewrite = send.recall && !needsNothing && (await callBackground("rewrite", { recall: send.recall, request }));
    if (!rewrite) {
      fetch.report(send.notice ?? 0);
      return null;
    }
    drafts.foundMemoriesFor(text);
    fetch.receipt = rewrite.receipt;
    if (!fetch.held) fetch.report("late");
    return rewrite.body;
  }

  function released({ id, how }: { id: number; how: string }): void {
    const fetch = fetches.get(id);
    if (!fetch?.held) return;
    fetch.held = false;
    if (how === "rewritten" && fetch.receipt) {
      relay.add({ step: "rewritten", id, receipt: fetch.receipt });
      fetch.report(fetch.receipt.memories.length);
    } else if (how === "late") {
      giveUp(fetch, "late");
    }
  }

  listen("begin", begin, signal);
  listen("hold", hold, signal);
  listen("request", request, signal);
  listen("released", released, signal);
  listen("response", ({ id, status }) => fetches.has(id) && relay.add({ step: "response", id, status }), signal);
  listen("chunk", ({ id, bytes }) => fetches.has(id) && relay.add({ step: "chunk", id, bytes }), signal);
  listen("end", ({ id }) => fetches.delete(id) && relay.add({ step: "end", id }), signal);
}

function giveUp({ submission, report }: Fetch, outcome: Outcome): void {
  if (!submission) return;
  submission.givenUp = true;
  report(outcome);
}
