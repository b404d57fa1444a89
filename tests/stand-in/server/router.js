import { HttpError, respondJson, Violation } from "./http.js";
import { servePage } from "./page-host.js";
import { handleRest } from "./rest-api.js";
import { handleRpc } from "./rpc-api.js";

export async function handleRequest({ account, journal, assets }, incoming, response) {
  const request = await journal.recordRequest(incoming).catch(() => null);
  if (!request) return; // The browser gave up before it had sent the body.
  const isRpc = request.path.startsWith("/claudeai-rpc/");
  const handle = isRpc ? handleRpc : request.path.startsWith("/api/") ? handleRest : servePage;
  try {
    handle({ account, journal, assets, request, response });
  } catch (error) {
    const isExpected = error instanceof HttpError;
    if (error instanceof Violation) journal.recordViolation(request, error.message);
    if (!isExpected) journal.recordViolation(request, `The stand-in itself failed: ${error.stack}`);
    const { status, code, message } = isExpected ? error : new HttpError(500, "api_error", error.message);
    const body = isRpc ? { code, message } : { type: "error", error: { type: code, message } };
    if (!response.headersSent) respondJson(response, body, status);
  }
  request.status = response.statusCode;
}
