// The browser tests trust the stand-in to notice a damaged request. These show that it does.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { after, before, beforeEach, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { startStandIn } from "./index.js";
import { connectClient, openTunnel, ORG, restSend, rpcSend, timelineRequest } from "./test-client.js";
import { Stamp } from "./wire/constants.js";
import { frame } from "./wire/frames.js";

let standIn;
let client;

before(async () => {
  standIn = await startStandIn({ personalOrg: ORG, streamLifetimeMs: 20, deltaChars: Infinity });
  client = await connectClient(standIn.proxyPort);
});
beforeEach(() => standIn.reset());
after(() => {
  client.close();
  return standIn.close();
});

const withBody = (request, change) => ({ ...request, body: change(request.body) });
const withBytes = (request, ...bytes) => withBody(request, (body) => Buffer.concat([body, Buffer.from(bytes)]));
const withHeader = (request, name, value) => ({ ...request, headers: { ...request.headers, [name]: value } });
const gzipped = (request) => withHeader(withBody(request, gzipSync), "content-encoding", "gzip");

/** A second field 2, which merges into the send and sets its text to "ok". */
const NEW_TEXT = [0x12, 4, 0x1a, 2, ...Buffer.from("ok")];

describe("accepts", () => {
  test("the page's own sends, as untouched", async () => {
    await client.call(restSend());
    await client.call(rpcSend());
    const outcomes = standIn.sends.map(({ transport, accepted, untouched }) => [transport, accepted, untouched]);
    assert.deepEqual(outcomes, [
      ["rest", true, true],
      ["rpc", true, true],
    ]);
    assert.deepEqual(standIn.violations, []);
  });

  test("a sound rewrite, as touched", async () => {
    await client.call(gzipped(withBytes(rpcSend(), ...NEW_TEXT)));
    const { text, accepted, untouched } = await standIn.waitForSend();
    assert.deepEqual({ text, accepted, untouched }, { text: "ok", accepted: true, untouched: false });
  });
});

describe("rejects", () => {
  const wrongSize = { file_name: "a.txt", file_type: "txt", file_size: 1, extracted_content: "é" };
  const cases = [
    ["an unknown JSON key", restSend({ memory: "x" }), /Unknown key body.memory/],
    ["an unknown nested key", restSend({ create_conversation_params: { colour: "red" } }), /Unknown key/],
    ["a dropped JSON key", restSend({ tools: undefined }), /tools is missing/],
    ["a misstated attachment size", restSend({ attachments: [wrongSize] }), /misstates its size/],
    ["a plain body declared as gzip", withHeader(restSend(), "content-encoding", "gzip"), /declared as gzip/],
    ["gzip that is not declared", withBody(rpcSend(), gzipSync), /not declared/],
    ["truncated protobuf", withBody(rpcSend(), (body) => body.subarray(0, -2)), /Malformed protobuf/],
    ["text that is not UTF-8", withBytes(rpcSend(), 0x12, 3, 0x1a, 1, 0xff), /Malformed protobuf/],
    ["a lost top-level field", rpcSend({ action: { canary: null } }), /top-level field was lost/],
    ["a lost field of the send", rpcSend({ send: { canaryFixed32: null } }), /field of the send was lost/],
    ["a warm turn made into a send", withBytes(rpcSend({ action: { send: null, warmTurn: {} } }), ...NEW_TEXT), /lost/],
    ["a framed unary request", withBody(rpcSend(), frame), /Malformed protobuf/],
    ["bytes after a frame", withBytes(timelineRequest(), 0), /exactly one message frame/],
    ["a missing page header", withHeader(restSend(), Stamp.sentAt, undefined), /header .* is missing/],
    ["a missing organisation", withHeader(rpcSend(), "x-organization-uuid", undefined), /x-organization-uuid/],
    ["a foreign origin", withHeader(rpcSend(), "origin", "chrome-extension://abc"), /Foreign origin/, 403],
  ];
  for (const [name, request, problem, status = 400] of cases) {
    test(name, async () => {
      assert.equal((await client.call(request)).status, status);
      assert.match(standIn.violations.join(), problem);
      assert.deepEqual(standIn.sends, []);
    });
  }

  test("a message sent twice", async () => {
    const ids = { human_message_uuid: randomUUID(), assistant_message_uuid: randomUUID() };
    await client.call(restSend({ turn_message_uuids: ids }));
    assert.equal((await client.call(restSend({ turn_message_uuids: ids }))).status, 400);
    assert.match(standIn.violations.join(), /sent twice/);
  });

  test("a refused request that is replayed, as not the page's", async () => {
    const request = restSend();
    standIn.next({ fault: "overloaded" });
    assert.equal((await client.call(request)).status, 529);
    assert.equal((await client.call(request)).status, 400);
    assert.deepEqual(
      standIn.requests.map(({ byPage }) => byPage),
      [true, false],
    );
  });

  test("a tunnel to anywhere else", async () => {
    await assert.rejects(openTunnel(standIn.proxyPort, "elsewhere.invalid:443"), /403/);
    assert.deepEqual(standIn.refusedHosts, ["elsewhere.invalid:443"]);
  });

  test("a mistyped option", () => {
    assert.throws(() => standIn.configure({ transprot: "rest" }), /no option called transprot/);
    assert.throws(() => standIn.next({ fault: "flood" }), /cannot be "flood"/);
  });
});

test("a rewrite can be refused: by status on REST, on the timeline on RPC", async () => {
  standIn.configure({ refuseRewrites: true });
  assert.equal((await client.call(withBytes(restSend(), 0x20))).status, 400);
  assert.equal((await client.call(withBytes(rpcSend(), ...NEW_TEXT))).status, 200);
  const { body } = await client.call(timelineRequest(standIn.sends[1].chatId));
  assert.ok(body.includes("invalid_request_error"));
  assert.equal((await client.call(restSend())).status, 200);
  assert.deepEqual(
    standIn.sends.map(({ accepted }) => accepted),
    [false, false, true],
  );
  assert.deepEqual(standIn.violations, []);
});
