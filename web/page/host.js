// What the page does for the explorer. src/app/web/page.rs is the other side.
// Text from a link or a file reaches the document only through textContent.

const MIB = 1 << 20;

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

export class Page {
  canvas = /** @type {HTMLCanvasElement} */ (find("canvas"));
  // A phone ends a tab that takes much more.
  memory = (matchMedia("(pointer: coarse)").matches ? 192 : 768) * MIB;
  wantsWebGl = new URLSearchParams(location.search).has("webgl");
  /** @type {(file: File | undefined) => Promise<void>} */
  #open = async () => {};
  #chooser = Object.assign(document.createElement("input"), { type: "file" });

  get address() {
    return location.href;
  }

  /**
   * @param {(address: string) => void} onLink
   * @param {(name: string, bytes: Uint8Array) => void} onFile
   */
  listen(onLink, onFile) {
    // A picture's scene is at its start, and no other file that can be opened is this large.
    this.#open = async (file) => file && onFile(file.name, new Uint8Array(await file.slice(0, this.memory / 2).arrayBuffer()));
    this.#chooser.addEventListener("change", () => this.#open(this.#chooser.files?.[0]));
    addEventListener("hashchange", () => onLink(location.href));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#open(event.dataTransfer?.files[0]);
    });
    // Safari zooms the page on a pinch, whatever the style says.
    addEventListener("gesturestart", (event) => event.preventDefault());
    // The canvas takes every key, and these belong to the browser.
    const keepForBrowser = (/** @type {KeyboardEvent} */ event) => {
      const command = (event.ctrlKey || event.metaKey) && ["r", "l"].includes(event.key.toLowerCase());
      if (command || ["F5", "F12"].includes(event.key)) event.stopPropagation();
    };
    addEventListener("keydown", keepForBrowser, { capture: true });
    // A WebGL context does not come back by itself, and the address holds the scene.
    this.canvas.addEventListener("webglcontextlost", () => this.fail("The browser has taken the graphics device away. Reload the page to go on."));
  }

  /**
   * Tells screen readers, and scripts, what the canvas shows.
   * @param {string} adapter
   * @param {number} pieces
   * @param {boolean} atRest
   * @param {string} notice
   */
  showState(adapter, pieces, atRest, notice) {
    if (!this.canvas.dataset.adapter) {
      find("#cover").hidden = true;
      this.canvas.focus();
    }
    Object.assign(this.canvas.dataset, { adapter, pieces });
    this.canvas.ariaBusy = String(!atRest);
    say(find("#notice"), notice);
  }

  /** @param {string} fragment */
  setFragment(fragment) {
    history.replaceState(null, "", fragment);
  }

  /** @param {string} why */
  fail(why) {
    say(find("#message"), `Knights cannot run here.\n${why}`);
    find("#cover").hidden = false;
    find("progress").hidden = true;
  }

  /** @param {string} accept */
  chooseFile(accept) {
    Object.assign(this.#chooser, { accept, value: "" }).click();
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

  /** @param {string} text */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // There is no clipboard without HTTPS.
      prompt("Copy this:", text);
    }
  }

  /** @param {string} address */
  visit(address) {
    open(address, "_blank", "noopener");
  }

  pixels() {
    const { width, height } = this.canvas;
    const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
    copy.drawImage(this.canvas, 0, 0);
    return new Uint8Array(copy.getImageData(0, 0, width, height).data.buffer);
  }

  /** @returns {Promise<void>} */
  breathe() {
    return new Promise((resolve) => setTimeout(resolve));
  }
}
