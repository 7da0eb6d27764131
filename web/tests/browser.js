// Headless Chromium, and a plain static server with the built page under a sub-path.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { chromium } from "playwright-core";

export const ROOT = path.join(import.meta.dirname, "../..");
export const DIST = process.env.KNIGHTS_DIST ?? path.join(ROOT, "dist");
export const KNIGHTS = process.env.KNIGHTS ?? path.join(ROOT, "target/debug/knights");

/** Where things are in a window, on a page and on a phone. A test of the panels keeps the file true. */
export const POSITIONS = JSON.parse(readFileSync(path.join(ROOT, "tests/positions.json"), "utf8"));
export const PHONE = { viewport: POSITIONS.phone.size, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
/** A place in the page's margin, where the pointer changes nothing. */
export const ASIDE = [3, 3];

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run", "--disable-quic"];
const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--use-angle=swiftshader",
];
export const APIS = [
  { name: "WebGPU", backend: "WebGPU", flags: SOFTWARE_WEBGPU },
  { name: "WebGL 2", backend: "Gl", flags: [] },
];

export function knights(...words) {
  return execFileSync(KNIGHTS, words, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

export function launch(flags) {
  const candidates = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on the PATH: install it, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: [...QUIET, ...flags] });
}

/** With a `spy`, each page also runs its `script`, and its `onPost` answers what that sends. */
export async function serve(folder, spy) {
  const prefix = "/some/where/";
  const types = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png" };
  const server = createServer(async (request, response) => {
    if (spy && request.method === "POST") return response.end(spy.onPost(await text(request)));
    const { pathname } = new URL(request.url, "http://localhost");
    const file = path.join(folder, pathname.slice(prefix.length).replace(/(^|\/)$/, "$1index.html"));
    if (!pathname.startsWith(prefix) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[path.extname(file)] ?? "application/wasm" }).write(readFileSync(file));
    response.end(spy && file.endsWith(".html") ? `<script>${spy.script}</script>` : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { base: `http://127.0.0.1:${server.address().port}${prefix}`, close: () => server.close() };
}

/** Opens a page, and collects its errors and any request that leaves the site. */
export async function visit(browser, address, options = {}) {
  const page = await browser.newPage({ viewport: POSITIONS.page.size, ...options });
  const errors = [];
  page.setDefaultTimeout(120_000);
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  // Listening switches on the interception of file dialogs, which takes a moment.
  page.on("filechooser", () => {});
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("request", (request) => request.url().includes(new URL(address).origin) || errors.push(request.url()));
  await page.goto(address);
  return { page, errors };
}

export function frames(page, count) {
  return page.evaluate(async (count) => {
    while (count--) await new Promise(requestAnimationFrame);
  }, count);
}

/** Waits until the explorer has these pieces, nothing moves, and the address is up to date. */
export async function atRest(page, pieces) {
  await frames(page, 4);
  await page.waitForSelector(`canvas[aria-busy=false][data-pieces="${pieces}"]`);
}

export function field(page, key) {
  return page.url().match(new RegExp(`[#&]${key}=([^&]*)`))[1];
}

/** Clicks a control, which is named by the clicks that lead to it. */
export async function click(page, control) {
  const [x, y] = POSITIONS.page.controls[control];
  await page.mouse.move(x, y);
  await frames(page, 2);
  await page.mouse.click(x, y);
  await frames(page, 4);
}

/** Makes a function that runs a test on a page of its own, whose console must have no errors. */
export function onPages(test, browser, site) {
  return (name, fragment, options, steps) =>
    test(name, async () => {
      const { page, errors } = await visit(browser(), site.base + fragment, options);
      try {
        await steps(page);
        assert.deepEqual(errors, []);
      } finally {
        await page.close();
      }
    });
}
