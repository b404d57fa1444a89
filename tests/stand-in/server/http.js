/** An answer that the site could give to a well-behaved page. */
export class HttpError extends Error {
  constructor(status, code, message) {
    super(message);
    Object.assign(this, { status, code });
  }
}

/** A request that the page would never make, which means that something tampered with it or made it up. */
export class Violation extends HttpError {
  constructor(message, status = 400, code = "invalid_request_error") {
    super(status, code, message);
  }
}

export function respond(response, status, contentType, body, headers = {}) {
  response.writeHead(status, { "content-type": contentType, "cache-control": "no-store", ...headers });
  response.end(body);
}

export function respondJson(response, value, status = 200) {
  respond(response, status, "application/json", JSON.stringify(value));
}

export function cookiesOf(headers) {
  return Object.fromEntries((headers.cookie ?? "").split(/;\s*/).map((pair) => pair.split("=")));
}
