// Connect's stream framing: a flag byte, a big-endian length of four bytes, then the payload.

export const FrameFlag = { gzip: 1, last: 2 };
const HEADER_SIZE = 5;

export function frame(payload, flags = 0) {
  const bytes = new Uint8Array(HEADER_SIZE + payload.length);
  bytes[0] = flags;
  new DataView(bytes.buffer).setUint32(1, payload.length);
  bytes.set(payload, HEADER_SIZE);
  return bytes;
}

/** Returns the whole frames at the start of `bytes`, and whatever is left over. */
export function splitFrames(bytes) {
  const frames = [];
  let rest = bytes;
  while (rest.length >= HEADER_SIZE) {
    const end = HEADER_SIZE + new DataView(rest.buffer, rest.byteOffset).getUint32(1);
    if (rest.length < end) break;
    frames.push({ flags: rest[0], payload: rest.subarray(HEADER_SIZE, end) });
    rest = rest.subarray(end);
  }
  return { frames, rest };
}
