// Times an atlas of 100,000 games, or of the folder that is given: npm run bench:atlas

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { knights, launch } from "./browser.js";

const scratch = mkdtempSync(path.join(tmpdir(), "knights-"));
const folder = process.argv[2] ?? scratch;
if (folder === scratch) {
  knights("survey", "--players", "5", "--reach", "4", "--sample", "100k", "--pieces", "500", "-o", folder);
  knights("atlas", folder, "-o", folder);
}

const browser = await launch([]);
const page = await browser.newPage();

async function time(what, action) {
  const start = performance.now();
  await action();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  console.log(`${what}: ${Math.round(performance.now() - start)} ms`);
}

await time("opening", () => page.goto(pathToFileURL(path.join(folder, "index.html")).href));
console.log(await page.textContent("#count"));
await time("searching", () => page.getByLabel("Search").fill("knight vs zebra"));
await page.getByLabel("Search").fill("");
await time("sorting", () => page.getByLabel("Sort by").selectOption("widest drift"));
await time("details", () => page.click("article button").then(() => page.waitForSelector("dialog[open]")));
await time("more like this", () => page.getByText("More like this").click());
for (let times = 0; times < 4; times++) await time("show more", () => page.getByText("Show more").click());

const gaps = await page.evaluate(async () => {
  const times = [];
  for (let frame = 0; frame < 300; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    scrollBy(0, -60);
  }
  return times.slice(1).map((time, frame) => time - times[frame]).sort((a, b) => a - b);
});
console.log(`a frame while scrolling: median ${gaps[150].toFixed(1)} ms, 99th percentile ${gaps[296].toFixed(1)} ms`);
await browser.close();
rmSync(scratch, { recursive: true });
