// The REST calls that pages of both transports make.
import { request } from "./network.js";

const DELETE_BATCH = 20;

export async function callJson(method, path, body) {
  const headers = body && { "content-type": "application/json" };
  const response = await request(path, { method, headers, body: body && JSON.stringify(body) });
  return response.status === 204 ? null : response.json();
}

export const orgPath = (org) => `/api/organizations/${org}`;
export const chatsPath = (org) => `${orgPath(org)}/chat_conversations`;

export const listOrganizations = () => callJson("GET", "/api/organizations");
export const listProjects = (org) => callJson("GET", `${orgPath(org)}/projects`);
export const deleteChat = (org, id) => callJson("DELETE", `${chatsPath(org)}/${id}`);

export async function deleteChats(org, ids) {
  for (let start = 0; start < ids.length; start += DELETE_BATCH) {
    const batch = ids.slice(start, start + DELETE_BATCH);
    await callJson("POST", `${chatsPath(org)}/delete_many`, { conversation_uuids: batch });
  }
}
