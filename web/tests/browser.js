// Headless Chromium, and a plain static server with the built page under a sub-path.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";

const root = path.join(import.meta.dirname, "../..");
export const DIST = process.env.KNIGHTS_DIST ?? path.join(root, "dist");
const KNIGHTS = process.env.KNIGHTS ?? path.join(root, "target/debug/knights");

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

export async function serve(folder) {
  const prefix = "/some/where/";
  const types = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png" };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = path.join(folder, pathname.slice(prefix.length).replace(/(^|\/)$/, "$1index.html"));
    if (!pathname.startsWith(prefix) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[path.extname(file)] ?? "application/wasm" }).end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { base: `http://127.0.0.1:${server.address().port}${prefix}`, close: () => server.close() };
}

/** Opens a page, and collects its errors and any request that leaves the site. */
export async function visit(browser, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 720 }, ...options });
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
