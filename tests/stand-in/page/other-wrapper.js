/**
 * Wraps fetch as another extension might: it passes on a Request, and reads a clone of each reply.
 * The harness also runs this function's source ahead of all extensions, so it must use nothing from outside.
 */
export function installOtherWrapper() {
  const inner = window.fetch;
  window.otherWrapper = { calls: 0, wrappedNativeFetch: Function.prototype.toString.call(inner).includes("[native") };
  window.fetch = async (input, init) => {
    window.otherWrapper.calls += 1;
    const response = await inner(new Request(input, init));
    response
      .clone()
      .arrayBuffer()
      .catch(() => {});
    return response;
  };
}
