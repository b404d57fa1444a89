import { click, deleteAll, typeText } from "./input.js";
import { waitFor } from "./wait.js";

const SEARCH = "[type=search]";

/** The popup, opened as a tab. */
export class PopupPage {
  constructor(page) {
    this.page = page;
  }

  static async open(session) {
    const popup = new PopupPage(await session.openExtensionPage("popup.html"));
    await popup.waitUntilCurrent();
    return popup;
  }

  async search(query) {
    await click(this.page, SEARCH);
    await deleteAll(this.page);
    await typeText(this.page, query);
    await this.waitUntilCurrent();
    return this.memories();
  }

  /** Clicks the button or switch with this label or text. */
  async press(name) {
    const controls = "button, label";
    const position = (controls, name) =>
      [...document.querySelectorAll(controls)].findIndex((it) => (it.ariaLabel ?? it.textContent) === name) + 1;
    const found = await waitFor(`the control "${name}"`, () => this.page.evaluate(position, controls, name));
    await click(this.page, controls, found - 1);
  }

  memories() {
    return this.texts(".memories .text");
  }

  texts(selector) {
    const read = (selector) => Array.from(document.querySelectorAll(selector), (element) => element.textContent);
    return this.page.evaluate(read, selector);
  }

  focusedName() {
    return this.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  }

  isBusy() {
    return this.page.evaluate(() => document.querySelector(".memories").ariaBusy !== "false");
  }

  waitUntilCurrent() {
    return waitFor("the popup's list", async () => !(await this.isBusy()));
  }
}
