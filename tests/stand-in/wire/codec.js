// protobufjs's own reflection generates code at run time, which the page's CSP forbids, and it skips over
// mistakes that the server has to report. So messages are walked here, on top of its reader and writer.
import protobuf from "protobufjs/minimal.js";

const LENGTH_DELIMITED = 2;
const SCALAR_WIRE_TYPES = { uint32: 0, bool: 0, double: 1, string: LENGTH_DELIMITED, fixed32: 5 };
const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

const isMessage = (type) => typeof type === "object";
const wireTypeOf = (type) => (isMessage(type) ? LENGTH_DELIMITED : SCALAR_WIRE_TYPES[type]);

/** A schema maps each field's name to `[number, type, rule]`; the rule is 'repeated', 'oneof' or absent. */
export function encode(schema, message) {
  const writer = protobuf.Writer.create();
  for (const [name, [number, type, rule]] of Object.entries(schema)) {
    if (message[name] === undefined || message[name] === null) continue;
    for (const value of rule === "repeated" ? message[name] : [message[name]]) {
      writer.uint32((number << 3) | wireTypeOf(type));
      if (isMessage(type)) writer.bytes(encode(type, value));
      else writer[type](value);
    }
  }
  return new Uint8Array(writer.finish());
}

/** As in any protobuf parser, a message field that occurs twice is merged and the last arm of a oneof wins. */
export function decode(schema, bytes, message = {}) {
  const fields = Object.entries(schema);
  const reader = new protobuf.Reader(bytes);
  while (reader.pos < reader.len) {
    const tag = reader.uint32();
    const field = fields.find(([, [number]]) => number === tag >>> 3);
    if (!field) throw new Error(`unexpected field ${tag >>> 3}`);
    const [name, [, type, rule]] = field;
    if ((tag & 7) !== wireTypeOf(type)) throw new Error(`wrong wire type for ${name}`);
    if (rule === "oneof") clearOtherArms(fields, message, name);
    if (rule === "repeated") (message[name] ??= []).push(readValue(reader, type));
    else message[name] = readValue(reader, type, message[name]);
  }
  return message;
}

function readValue(reader, type, earlierValue) {
  if (isMessage(type)) return decode(type, reader.bytes(), earlierValue);
  return type === "string" ? strictUtf8.decode(reader.bytes()) : reader[type]();
}

function clearOtherArms(fields, message, keptArm) {
  for (const [name, [, , rule]] of fields) {
    if (rule === "oneof" && name !== keptArm) delete message[name];
  }
}
