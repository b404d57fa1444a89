// The little that TypeScript knows about claude.ai. The site crate knows the rest.

import type { Page } from "../generated/types/Page.ts";

export const ORIGIN = "https://claude.ai";

const CHAT_API =
  /^\/(api\/organizations\/[^/]+\/chat_conversations|claudeai-rpc\/anthropic\.bard\.api\.v1alpha\.ConversationService\/)/;
const SEND = /\/(completion2?|PerformAction)$/;
const OTHER_PRODUCT = /^\/(code|cowork)(\/|$)/;
const INCOGNITO_NOTE = "incognito_temporary_conversation_uuid";

export function isChatApi(url: URL): boolean {
  return url.origin === ORIGIN && CHAT_API.test(url.pathname);
}

export function maySend(url: URL): boolean {
  return SEND.test(url.pathname);
}

export function onOtherProduct(): boolean {
  return OTHER_PRODUCT.test(location.pathname);
}

/** A first send leaves before the address changes to the chat's. An incognito page never changes. */
export function onNewChatPage(): boolean {
  const isIncognito = new URLSearchParams(location.search).has("incognito");
  return !location.pathname.startsWith("/chat/") && !isIncognito && !onOtherProduct();
}

export function currentPage(): Page {
  return {
    url: location.href,
    incognitoNote: sessionStorage.getItem(INCOGNITO_NOTE),
    orgCookie: /(?:^|; )lastActiveOrg=([^;]*)/.exec(document.cookie)?.[1] ?? null,
  };
}
