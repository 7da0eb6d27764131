// The browser's engine against the native one, and its frames at 10^8 pieces against 10^6.

import { APIS, DIST, atRest, knights, launch, serve, visit } from "./browser.js";

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The milliseconds between frames, while a key pans the board in each. */
function panningFrames() {
  const canvas = document.querySelector("canvas");
  const times = [];
  return new Promise((resolve, reject) => {
    const frame = (now) => {
      const key = times.length % 8 < 4 ? "ArrowLeft" : "ArrowRight";
      // A key that came within this callback would put off the explorer's own frame, again and again.
      setTimeout(() => canvas.dispatchEvent(new KeyboardEvent("keydown", { key, code: key })));
      if (times.push(now) < 100) requestAnimationFrame(frame);
      else if (canvas.getAttribute("aria-busy") !== "true") reject(new Error("the board is not moving"));
      else resolve(times.slice(1).map((time, index) => time - times[index]));
    };
    requestAnimationFrame(frame);
  });
}

const site = await serve(DIST);
for (const api of APIS) {
  const browser = await launch(api.flags);
  for (const pieces of [1e6, 1e8]) {
    const { page } = await visit(browser, `${site.base}#players=2xknight&pieces=${pieces}`);
    await atRest(page, pieces);
    const times = await page.evaluate(panningFrames);
    const mean = times.reduce((sum, time) => sum + time) / times.length;
    console.log(`${api.name}, ${pieces.toExponential()} pieces: ${mean.toFixed(1)} ms a frame on ${await page.getAttribute("canvas", "data-adapter")}`);
    if (pieces === 1e8 && api === APIS.at(-1)) await compareEngines(page);
    await page.close();
  }
  await browser.close();
}
site.close();

async function compareEngines(page) {
  const [native, web] = [[], []];
  for (let round = 0; round < 7; round++) {
    native.push(JSON.parse(knights("bench", "2xknight", "--json")).engine[0].pieces_per_second);
    web.push(await page.evaluate(async () => (await import("./knights.js")).measureEngine("2xknight", 1e9)));
  }
  const [inBrowser, outside] = [median(web), median(native)];
  console.log(`Engine: ${inBrowser.toExponential(2)} pieces/s, which is ${(inBrowser / outside).toFixed(2)} of the native ${outside.toExponential(2)}`);
}
