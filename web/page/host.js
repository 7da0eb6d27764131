// What the page does for the explorer. src/app/web/browser.rs is the other side.
// Text from a link or a file reaches the document only through textContent.

import { Keyboard } from "./keyboard.js";

const MIB = 1 << 20;
const THEME_KEY = "knights-theme";

/** @param {string} selector */
function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Null where the browser denies the page any storage. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

export class Page {
  // A phone ends a tab that takes much more.
  memory = (matchMedia("(pointer: coarse)").matches ? 192 : 768) * MIB;
  wantsWebGl = new URLSearchParams(location.search).has("webgl");
  userAgent = navigator.userAgent;
  atlas = /** @type {HTMLLinkElement | null} */ (document.querySelector("link#atlas"))?.href;
  /** As it was last read or written. The browser's own changes before it tells of a new link. */
  address = location.href;
  /** Whether the user has done anything since this address was opened. */
  isTouched = false;
  #canvas = /** @type {HTMLCanvasElement} */ (find("canvas"));
  #theme = storage()?.getItem(THEME_KEY);
  #fillsScreen = matchMedia("(display-mode: fullscreen)");
  #keyboard = new Keyboard();
  #chooser = Object.assign(document.createElement("input"), { type: "file" });
  #wake = () => {};

  constructor() {
    if (this.#theme) document.documentElement.dataset.theme = this.#theme;
  }

  /**
   * @param {(address: string) => void} onLink
   * @param {(name: string, bytes: Uint8Array) => void} onFile
   * @param {import("./knights.js").KeyListener} keys
   */
  listen(onLink, onFile, keys) {
    for (const type of ["pointerdown", "keydown", "wheel", "drop", "paste"]) {
      addEventListener(type, () => (this.isTouched = true), { capture: true, passive: true });
    }
    this.#keyboard.listen(keys);
    this.#wake = () => keys.wake();

    // No file that can be opened is this large, but for a picture, whose scene is at its start.
    const open = async (/** @type {File | undefined} */ file) =>
      file && onFile(file.name, new Uint8Array(await file.slice(0, this.memory / 2).arrayBuffer()));
    this.#chooser.addEventListener("change", () => open(this.#chooser.files?.[0]));
    addEventListener("hashchange", () => {
      this.address = location.href;
      this.isTouched = false;
      onLink(this.address);
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      open(event.dataTransfer?.files[0]);
    });
    // Safari zooms the page on a pinch, whatever the style says.
    addEventListener("gesturestart", (event) => event.preventDefault());
    // After each click WebKit says that the mouse has left, though it has not moved, and the wheel would then zoom nothing.
    let releasedAt = "";
    const placeOf = (/** @type {PointerEvent} */ event) => `${event.pointerType} ${event.clientX} ${event.clientY}`;
    addEventListener("pointerup", (event) => (releasedAt = event.pointerType === "mouse" ? placeOf(event) : ""), { capture: true });
    addEventListener("pointerout", (event) => placeOf(event) === releasedAt && event.stopPropagation(), { capture: true });
  }

  /** Puts a canvas that has no context yet in the place of the last. */
  newCanvas() {
    const fresh = /** @type {HTMLCanvasElement} */ (this.#canvas.cloneNode());
    fresh.ariaBusy = "true";
    fresh.addEventListener("webglcontextlost", () => this.#wake());
    this.#canvas.replaceWith(fresh);
    this.#canvas = fresh;
    return fresh;
  }

  /** Ask only once the canvas has a context, or this would give it one. */
  isContextLost() {
    return this.#canvas.getContext("webgl2")?.isContextLost() ?? false;
  }

  /** Whether the page fills the screen, by its own wish or by the browser's menu. */
  get isFullScreen() {
    return Boolean(document.fullscreenElement) || this.#fillsScreen.matches;
  }

  get prefersDark() {
    return this.#theme ? this.#theme === "dark" : undefined;
  }

  set prefersDark(isDark) {
    if (isDark === this.prefersDark) return;
    this.#theme = isDark ? "dark" : "light";
    document.documentElement.dataset.theme = this.#theme;
    try {
      localStorage.setItem(THEME_KEY, this.#theme);
    } catch {
      // The theme then lasts only for this visit.
    }
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  startTyping(left, top) {
    this.#keyboard.start(left, top);
  }

  stopTyping() {
    this.#keyboard.stop(this.#canvas);
  }

  /** @param {string} widget What a screen reader should say of the one that was just reached or used. */
  announce(widget) {
    say(find("#widget"), widget);
  }

  /**
   * Tells screen readers, and scripts, what the canvas shows.
   * @param {string} adapter
   * @param {number} pieces
   * @param {boolean} atRest
   * @param {string} notice
   */
  showState(adapter, pieces, atRest, notice) {
    find("#cover").hidden = true;
    Object.assign(this.#canvas.dataset, { adapter, pieces });
    this.#canvas.ariaBusy = String(!atRest);
    say(find("#notice"), notice);
  }

  /** @param {string} title */
  setTitle(title) {
    document.title = title;
  }

  /** @param {string} fragment */
  setFragment(fragment) {
    if (location.href !== this.address) return;
    history.replaceState(null, "", fragment);
    this.address = location.href;
  }

  /** @param {string} why */
  fail(why) {
    say(find("#message"), `Knights cannot run here.\n${why}`);
    find("#cover").hidden = false;
    find("progress").hidden = true;
  }

  /** With no list of endings, since iOS grays out the files whose type it does not know. */
  chooseFile() {
    Object.assign(this.#chooser, { value: "" }).click();
  }

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /**
   * Resolves to whether the text is on the clipboard.
   * @param {string} text
   */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      // There is no clipboard without HTTPS.
      prompt("Copy this:", text);
      return false;
    }
  }

  /** Resolves to the clipboard's text, or to null if the user gives none. */
  async paste() {
    try {
      return await navigator.clipboard.readText();
    } catch {
      // There is no clipboard without HTTPS, or without the user's consent.
      return prompt("Paste a link or players here:");
    }
  }

  /**
   * Resolves to whether the PNG is on the clipboard.
   * @param {Uint8Array} bytes
   */
  async copyPicture(bytes) {
    try {
      await navigator.clipboard.write([new ClipboardItem({ "image/png": new Blob([bytes.slice()], { type: "image/png" }) })]);
      return true;
    } catch {
      return false;
    }
  }

  /** @param {string} address */
  visit(address) {
    open(address, "_blank", "noopener");
  }

  pixels() {
    const { width, height } = this.#canvas;
    const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
    copy.drawImage(this.#canvas, 0, 0);
    return new Uint8Array(copy.getImageData(0, 0, width, height).data.buffer);
  }

  /** @returns {Promise<void>} */
  yieldNow() {
    return new Promise((resolve) => setTimeout(resolve));
  }
}
