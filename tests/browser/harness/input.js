// Trusted mouse and keyboard input, the same in both browsers.
import { waitFor } from "./wait.js";

const SHORTCUT_KEY = process.platform === "darwin" ? "Meta" : "Control";

async function pressWith(page, modifier, key, options) {
  await page.keyboard.down(modifier);
  await page.keyboard.press(key, options);
  await page.keyboard.up(modifier);
}

// On macOS, Chrome acts on an editing shortcut only if the command is named as well.
const shortcut = (page, key, command) => pressWith(page, SHORTCUT_KEY, key, { commands: [command] });

/** Clicks the match at `index`; a negative index counts from the last. */
export async function click(page, selector, index = 0) {
  await page.bringToFront();
  const locate = (selector, index) => {
    const element = [...document.querySelectorAll(selector)].at(index);
    if (!element || element.disabled) return null;
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const { x, y } = await waitFor(`${selector} to be clickable`, () => page.evaluate(locate, selector, index));
  await page.mouse.click(x, y);
}

/** Line breaks are typed as Shift+Enter, because Enter alone would send. */
export async function typeText(page, text) {
  for (const [index, line] of text.split("\n").entries()) {
    if (index > 0) await pressWith(page, "Shift", "Enter");
    if (line) await page.keyboard.type(line);
  }
}

export async function deleteAll(page) {
  await shortcut(page, "a", "SelectAll");
  await page.keyboard.press("Backspace");
}

/** Fills the clipboard from a real copy event, which needs no permission, and then pastes it. */
export async function pasteText(page, text) {
  await page.evaluate((text) => {
    const supplyText = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    window.addEventListener("copy", supplyText, { capture: true, once: true });
  }, text);
  await shortcut(page, "c", "Copy");
  await shortcut(page, "v", "Paste");
}
