// Keeps the list in step with the query and the store, with one question to the engine at a time.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Listing } from "../../generated/types/Listing.ts";
import { describeError } from "../messages.ts";
import { engine } from "./engine.ts";

const PAGE = 50;
const NOTHING: Listing = { memories: [], total: 0 };

interface Shown {
  /** The question that it answers. */
  question: string;
  listing: Listing | null;
  error: string | null;
}

interface ListingState extends Omit<Shown, "question"> {
  busy: boolean;
  /** Null if all there is, is shown. */
  showMore: (() => void) | null;
  refresh(this: void): void;
}

/** `org` is undefined while it is not known yet, and null if claude.ai has never been opened. */
export function useListing(org: string | null | undefined, query: string): ListingState {
  const [more, setMore] = useState({ query, limit: PAGE });
  const [changes, setChanges] = useState(0);
  const [shown, setShown] = useState<Shown & { changes: number }>({
    question: "",
    listing: null,
    error: null,
    changes,
  });
  const asking = useRef(false);
  const limit = more.query === query ? more.limit : PAGE;
  const question = JSON.stringify([org, query, limit]);

  const refresh = (): void => setChanges((count) => count + 1);

  useLayoutEffect(() => {
    engine.onChange = refresh;
    if (org === undefined || asking.current || (shown.question === question && shown.changes === changes)) return;
    asking.current = true;
    const show = (listing: Listing | null, error: string | null): void => {
      asking.current = false;
      setShown({ question, changes, listing, error });
    };
    (org === null ? Promise.resolve(NOTHING) : engine.ask("list", { org, query, limit })).then(
      (listing) => show(listing, null),
      (cause: unknown) => show(null, `The memories cannot be shown: ${describeError(cause)}`),
    );
  });

  const showMore = shown.listing?.memories.length === limit ? () => setMore({ query, limit: limit + PAGE }) : null;
  return { listing: shown.listing, error: shown.error, busy: shown.question !== question, showMore, refresh };
}
