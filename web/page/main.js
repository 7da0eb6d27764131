import { Page } from "./host.js";
import load, { start } from "./knights.js";

const page = new Page();
try {
  await load();
  start(page);
} catch (error) {
  const needsUpdate = typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError;
  page.fail(needsUpdate ? "Knights needs WebAssembly with SIMD: update the browser." : String(error));
}
