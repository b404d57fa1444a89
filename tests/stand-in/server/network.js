import { once } from "node:events";
import { createServer } from "node:http";
import { createSecureServer } from "node:http2";
import { connect } from "node:net";
import selfsigned from "selfsigned";

const LOOPBACK = "127.0.0.1";
const REFUSAL = "HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n";

async function listen(server) {
  const sockets = new Set();
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket));
  });
  await once(server.listen(0, LOOPBACK), "listening");
  return {
    port: server.address().port,
    close() {
      for (const socket of sockets) socket.destroy();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}

/** HTTP/2, because over HTTP/1.1 the timelines of six tabs would use up a browser's connections. */
export async function startSite(onRequest) {
  const subject = [{ name: "commonName", value: "claude.ai" }];
  const { private: key, cert } = await selfsigned.generate(subject, { keyType: "ec", algorithm: "sha256" });
  return listen(createSecureServer({ key, cert }, onRequest));
}

/** Tunnels claude.ai to the local site and refuses all else, so a browser behind it cannot reach the internet. */
export function startProxy(sitePort, onRefusal) {
  const proxy = createServer((request, response) => {
    onRefusal(request.headers.host);
    response.writeHead(403).end();
  });
  proxy.on("connect", (request, client, head) => {
    client.on("error", () => client.destroy());
    if (request.url !== "claude.ai:443") {
      onRefusal(request.url);
      client.end(REFUSAL);
      return;
    }
    const site = connect({ port: sitePort, host: LOOPBACK, noDelay: true }, () => {
      client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
      site.write(head);
      client.pipe(site).pipe(client);
    });
    site.on("error", () => client.destroy());
    client.on("close", () => site.destroy());
  });
  return listen(proxy);
}
