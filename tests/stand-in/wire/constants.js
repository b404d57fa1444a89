export const ORIGIN = "https://claude.ai";
export const MODEL = "stand-in-model";

/** What REST gives as the parent of a chat's first message. */
export const ROOT_PARENT = "00000000-0000-4000-8000-000000000000";

/** The page stamps each of its requests with these, so that the server can tell what happened on the way. */
export const Stamp = {
  requestId: "x-stand-in-request-id",
  digest: "x-stand-in-body-sha256",
  sentAt: "x-stand-in-sent-at",
};
