import { Page } from "./host.js";
import load, { start } from "./knights.js";

// Chromium gets this size wrong while it emulates a phone. Without it, winit works the size out itself.
Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");

const page = new Page();
try {
  await load();
  start(page);
} catch (error) {
  const needsUpdate = typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError;
  page.fail(needsUpdate ? "Knights needs WebAssembly with SIMD: update the browser." : String(error));
}
