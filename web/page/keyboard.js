// The keyboard, the clipboard's paste and the on-screen keyboard. src/app/web/keyboard.rs is the other side.
//
// A browser offers text only to an element for typing. So while one of the explorer's fields has the
// focus, an invisible input lies over it, and each change of that is passed on as keys.

/** @typedef {import("./knights.js").KeyListener} KeyListener */

// An on-screen keyboard sends no Backspace, and changes nothing unless there is something to delete.
const FILLER = " ".repeat(8);

export class Keyboard {
  #field = /** @type {HTMLInputElement} */ (document.querySelector("#typing"));
  #before = FILLER;
  #isTyping = false;

  /** @param {KeyListener} keys */
  listen(keys) {
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      // winit would keep every key from the browser.
      event.stopPropagation();
      const isComposing = event.isComposing || event.keyCode === 229;
      if (event.type === "keydown" && !isComposing && keys.key(event, this.#isTyping)) event.preventDefault();
    };
    for (const type of /** @type {const} */ (["keydown", "keyup"])) addEventListener(type, onKey, { capture: true });

    addEventListener("paste", (event) => {
      event.preventDefault();
      const text = event.clipboardData?.getData("text/plain");
      if (text) keys.paste(text);
    });
    // WebKit pastes outside a field only if this is canceled.
    addEventListener("beforepaste", (event) => event.preventDefault());

    this.#field.addEventListener("input", (event) => {
      const [before, now] = [[...this.#before], [...this.#field.value]];
      let same = 0;
      while (same < before.length && before[same] === now[same]) same++;
      keys.edit(before.length - same, now.slice(same).join(""));
      this.#before = this.#field.value;
      if (!(/** @type {InputEvent} */ (event).isComposing)) this.#refill();
    });
    // iOS shows its keyboard only for a focus that is given while a finger lifts.
    addEventListener("touchend", () => {
      if (!this.#isTyping) return;
      this.#field.blur();
      this.#field.focus({ preventScroll: true });
    });
  }

  /**
   * The browser scrolls the input clear of its keyboard, and with it the field at this place.
   * @param {number} left
   * @param {number} top
   */
  start(left, top) {
    Object.assign(this.#field.style, { left: `${left}px`, top: `${top}px` });
    if (!this.#isTyping) this.#refill();
    this.#isTyping = true;
    if (document.activeElement !== this.#field) this.#field.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} successor */
  stop(successor) {
    if (this.#isTyping) successor.focus({ preventScroll: true });
    this.#isTyping = false;
  }

  #refill() {
    this.#field.value = this.#before = FILLER;
  }
}
