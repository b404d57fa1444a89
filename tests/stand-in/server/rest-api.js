import { HttpError, respond, respondJson } from "./http.js";
import { handleCompletion } from "./rest-completion.js";
import { chatRow, chatTree } from "./rest-records.js";
import { titleFor } from "./sending.js";
import { readJson, requirePageRequest, requireUntouched } from "./strictness.js";

const chatOf = ({ account, org, chatId }) => account.requireChat(org, chatId);

function chatRead(read) {
  return (context) => {
    const status = context.account.options.restReadStatus;
    if (status === 200) return read(context);
    if (status !== 403) throw new HttpError(status, "read_error", "Chats cannot be read");
    respond(context.response, 403, "text/html", "<!doctype html><title>Checking your browser</title>");
  };
}

/** Keyed by method and the path below the organisation. What a route returns is sent as JSON. */
const ROUTES = {
  "GET projects": ({ account, org }) =>
    account.projects.filter((project) => project.org === org).map(({ id, name }) => ({ uuid: id, name })),

  "GET chat_conversations_v2": chatRead(({ account, org, request }) => {
    const query = new URLSearchParams(request.query);
    const start = Number(query.get("offset"));
    const end = start + Number(query.get("limit") ?? 30);
    const chats = account.listChats(org);
    return { data: chats.slice(start, end).map(chatRow), has_more: end < chats.length };
  }),

  "GET chat_conversations/:id": chatRead((context) => chatTree(chatOf(context))),

  "POST chat_conversations": ({ account, org, request }) => {
    const shape = { uuid: "string", name: "string", project_uuid: "string", is_temporary: "boolean" };
    const { uuid, name, project_uuid: project, is_temporary: temporary } = readJson(request, shape, ["uuid"]);
    return chatRow(account.createChat({ id: uuid, org, title: name, project, temporary }));
  },

  "POST chat_conversations/:id/title": (context) => {
    const body = readJson(context.request, { message_content: "string", recent_titles: ["string"] });
    const chat = chatOf(context);
    context.account.renameChat(chat, chat.title || titleFor(body.message_content));
    return { title: chat.title };
  },

  "POST chat_conversations/:id/stop_response": (context) => {
    readJson(context.request, { completion_request_id: "string" });
    chatOf(context).turn?.stop();
    return {};
  },

  "PUT chat_conversations/:id/current_leaf_message_uuid": (context) => {
    const body = readJson(context.request, { current_leaf_message_uuid: "string" });
    context.account.switchBranch(chatOf(context), body.current_leaf_message_uuid);
    return { current_leaf_message_uuid: chatOf(context).leaf };
  },

  "DELETE chat_conversations/:id": (context) => {
    context.account.deleteChat(chatOf(context));
    context.response.writeHead(204).end();
  },

  "POST chat_conversations/delete_many": ({ account, org, request }) => {
    const ids = readJson(request, { conversation_uuids: ["string"] }).conversation_uuids;
    const deleted = ids.filter((id) => account.findChat(org, id));
    for (const id of deleted) account.deleteChat(account.findChat(org, id));
    return { deleted, failed: ids.filter((id) => !deleted.includes(id)) };
  },

  // The last three are guesses: how the site renames or forks over REST, and how an RPC page gets an attachment's
  // text back for an edit, has not been observed.
  "PUT chat_conversations/:id": (context) => {
    context.account.renameChat(chatOf(context), readJson(context.request, { name: "string" }).name);
    return chatRow(chatOf(context));
  },

  "POST chat_conversations/:id/fork": (context) => {
    const body = readJson(context.request, { message_uuid: "string", uuid: "string" });
    return chatRow(context.account.forkChat(chatOf(context), body.message_uuid, body.uuid));
  },

  "GET attachment_text/:id": (context) => {
    const attachment = chatOf(context).findAttachment(new URLSearchParams(context.request.query).get("file"));
    if (!attachment) throw new HttpError(404, "not_found_error", "No such attachment");
    return { content: attachment.content };
  },
};

export function handleRest(outerContext) {
  const { account, request, response } = outerContext;
  requirePageRequest(request);
  if (request.path === "/api/organizations") return respondJson(response, account.organizations);

  const [, org, below = ""] = request.path.match(/^\/api\/organizations\/([^/]+)\/(.+)$/) ?? [];
  if (!account.canChatIn(org)) throw new HttpError(404, "not_found_error", "No such organisation");
  const [chatId] = below.match(/[0-9a-f]{8}-[0-9a-f-]{27}/) ?? [];
  const route = `${request.method} ${chatId ? below.replace(chatId, ":id") : below}`;
  const context = { ...outerContext, org, chatId };

  const retry = route === "POST chat_conversations/:id/retry_completion";
  if (retry || route === `POST chat_conversations/:id/${account.options.completionPath}`) {
    return handleCompletion(context, { retry });
  }
  if (!ROUTES[route]) throw new HttpError(404, "not_found_error", "No such path");
  requireUntouched(request);
  const answer = ROUTES[route](context);
  if (answer) respondJson(response, answer);
}
