// Usage: node other-browsers.js COMMAND...
// Opens the page with a browser's command, on an X display with a window manager, and uses it with a real
// pointer and keyboard. scripts/test-places runs it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { DIST, POSITIONS, serve } from "./browser.js";

/** Runs in the page, and tells the server what it shows. The answer may be an address to load anew. */
function spy() {
  const errors = [];
  let pointer;
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  addEventListener("pointermove", (event) => (pointer = [event.clientX, event.clientY]), { capture: true });
  setInterval(async () => {
    const canvas = document.querySelector("canvas");
    const state = {
      ...canvas.dataset,
      isAtRest: canvas.getAttribute("aria-busy") === "false",
      address: location.href,
      message: document.querySelector("#message").textContent,
      loadedAt: performance.timeOrigin,
      height: innerHeight,
      pointer,
      errors,
    };
    const order = await (await fetch("state", { method: "POST", body: JSON.stringify(state) })).text();
    if (order) location.assign(order);
  }, 200);
}

let state = {};
let order = "";
const site = await serve(DIST, {
  script: `(${spy})()`,
  onPost(body) {
    state = JSON.parse(body);
    return [order, (order = "")][0];
  },
});

async function until(what, holds) {
  for (let tries = 0; tries < 600; tries++) {
    if (holds()) return console.log(`ok  ${what}`);
    await sleep(200);
  }
  assert.fail(`never saw ${what}: ${JSON.stringify(state)}`);
}

const xdotool = (...words) => execFileSync("xdotool", words.map(String));
const field = (key) => state.address.match(new RegExp(`[#&]${key}=([^&]*)`))?.[1];

function redPixels() {
  const { data } = PNG.sync.read(execFileSync("import", ["-window", "root", "PNG24:-"], { maxBuffer: 1 << 26 }));
  return data.filter((byte, index) => index % 4 === 0 && byte === 0xd6 && data[index + 1] === 0x28).length;
}

const home = mkdtempSync(path.join(tmpdir(), "knights-"));
const [program, ...words] = process.argv.slice(2);
const browser = spawn(program, [...words, site.base], { env: { ...process.env, HOME: home }, stdio: "ignore" });
try {
  await until("the opening", () => state.pieces > 0);
  console.log(`    on ${state.adapter}`);
  xdotool("mousemove", 700, 400, "sleep", 0.5, "mousemove", 701, 401);
  await until("the pointer", () => state.pointer);
  await sleep(1000);
  const [left, top] = [701 - state.pointer[0], 401 - state.pointer[1]];

  const [fieldX, fieldY] = POSITIONS.window.controls.Pieces;
  const aboveBottom = POSITIONS.window.size.height - fieldY;
  // WebKit has a queue for the pointer and one for the keys, and on a busy machine a key overtakes a click.
  xdotool("mousemove", left + fieldX, top + state.height - aboveBottom, "click", 1, "sleep", 2, "type", "100k\r");
  await until("a typed count", () => state.isAtRest && state.pieces === "100000" && field("pieces") === "100000");
  await until("the board", () => redPixels() > 10_000);

  xdotool("mousemove", 700, 400, "mousedown", 1, "sleep", 0.3, "mousemove", 750, 400, "sleep", 0.3, "mousemove", 800, 400);
  // A drag that ends on the move would coast.
  xdotool("sleep", 1, "mouseup", 1);
  await until("a drag", () => state.isAtRest && Math.abs(field("center")?.split(",")[0] * field("scale") + 100) < 2);
  const scale = Number(field("scale"));
  xdotool("sleep", 1, "click", "--repeat", 3, "--delay", 400, 4);
  await until("a zoom", () => state.isAtRest && field("scale") > scale * 1.1);
  await sleep(2000);

  const { address, loadedAt } = state;
  order = address.replace("#", "?again#");
  await until("the link reopened", () => state.loadedAt !== loadedAt && state.isAtRest && state.pieces === "100000");
  assert.equal(new URL(state.address).hash, new URL(address).hash);
  await until("its board", () => redPixels() > 10_000);

  const clipboard = spawn("xclip", ["-quiet", "-selection", "clipboard"], { stdio: ["pipe", "ignore", "ignore"] });
  clipboard.stdin.end("camel zebra");
  await sleep(1000);
  const redBefore = redPixels();
  xdotool("key", "ctrl+v");
  await until("pasted players", () => field("players") === "camel/zebra").finally(() => clipboard.kill());
  await until("their board", () => state.isAtRest && Math.abs(redPixels() - redBefore) > 10_000);
  assert.deepEqual(state.errors, []);
} finally {
  if (process.env.SCREENSHOT) execFileSync("import", ["-window", "root", process.env.SCREENSHOT]);
  browser.kill();
  await once(browser, "exit");
  site.close();
  rmSync(home, { recursive: true, force: true, maxRetries: 9 });
}
