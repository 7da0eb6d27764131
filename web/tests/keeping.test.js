// What a visitor has survives a reload, the Back button, another screen and a lost device.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { PNG } from "pngjs";
import { APIS, DIST, POSITIONS, atRest, field, frames, launch, onPages, serve, visit } from "./browser.js";

const site = await serve(DIST);
after(() => site.close());

const pieces = async (page) => Number(await page.getAttribute("canvas", "data-pieces"));
const hasReached = (page, count) => page.waitForFunction((count) => document.querySelector("canvas").dataset.pieces >= count, count);
const pixels = async (page, clip) => PNG.sync.read(await page.screenshot({ clip })).data;
const MIDDLE = { x: 500, y: 200, width: 300, height: 300 };

describe("the address", () => {
  let browser;
  before(async () => (browser = await launch([])));
  after(() => browser.close());
  const onPage = onPages(test, () => browser, site);

  onPage("holds a running game from the first touch on", "", {}, async (page) => {
    await hasReached(page, 1e5);
    assert.equal(page.url(), site.base);
    await page.mouse.move(700, 300);
    await page.mouse.wheel(0, -400);
    await page.waitForFunction(() => location.hash.includes("scale=") && location.hash.match(/pieces=(\d+)/)[1] >= 2e6);
    assert.equal(await page.getAttribute("canvas", "aria-busy"), "true");
    await page.reload();
    const [count, scale] = ["pieces", "scale"].map((key) => Number(field(page, key)));
    await atRest(page, count);
    assert.ok(count >= 2e6 && Number(field(page, "scale")) === scale, page.url());
  });

  onPage("shows the default game when Back leads to a bare one", "", {}, async (page) => {
    await hasReached(page, 1);
    await page.evaluate(() => (location.hash = "players=king:avoid=all&pieces=77"));
    await atRest(page, 77);
    await page.goBack();
    await hasReached(page, 1000);
    assert.equal(page.url(), site.base);
    await page.keyboard.press("Space");
    await page.waitForFunction(() => location.hash.includes("players=knight/knight&"));
  });

  onPage("lets a following camera follow on, and the theme is kept", "#players=2xknight&pieces=500", { colorScheme: "light" }, async (page) => {
    await atRest(page, 500);
    await page.keyboard.type("t2");
    await atRest(page, 1500);
    await page.reload();
    await atRest(page, 1500);
    await page.keyboard.press("5");
    await atRest(page, 1_001_500);
    assert.doesNotMatch(page.url(), /scale=/);
    const { board } = POSITIONS.page;
    const margin = await pixels(page, { x: board.x + 9, y: board.y + board.height / 2, width: 1, height: 1 });
    assert.deepEqual([...margin.subarray(0, 3)], [0xf6, 0xf1, 0xe7], "the whole board is in view");
    assert.ok((await pixels(page, { x: 4, y: 4, width: 1, height: 1 }))[0] < 60, "the panel is dark");
    assert.equal(await page.$eval("#cover", (cover) => getComputedStyle(cover).backgroundColor), "rgb(24, 25, 28)");
  });

  onPage("keeps the user's count during Watch it grow", "#players=2xknight&pieces=54321", {}, async (page) => {
    await atRest(page, 54_321);
    await page.keyboard.press("F2");
    await page.waitForSelector("#notice:has-text('takes cell')", { state: "attached" });
    await page.keyboard.press("Space");
    await page.waitForSelector("canvas[aria-busy=false]");
    assert.ok((await pieces(page)) < 54_321);
    await page.reload();
    await atRest(page, 54_321);
  });

  const sized = "#players=2xknight&pieces=5000&center=0,0&scale=10&size=960x720";
  onPage("shows the same cells on a denser screen", sized, { deviceScaleFactor: 2 }, async (page) => {
    await atRest(page, 5000);
    const width = field(page, "size").split("x")[0];
    assert.ok(width > 1500 && Math.abs(width / field(page, "scale") - 96) < 0.1, page.url());
  });

  onPage("says what was played of cells that were stopped early", "#players=knight/zebra&cells=1e14", {}, async (page) => {
    await hasReached(page, 1e6);
    await page.keyboard.press("Space");
    await page.waitForSelector("canvas[aria-busy=false]");
    assert.equal(Number(field(page, "pieces")), await pieces(page));
  });
});

const GAME = "#players=knight/zebra&pieces=100000&center=0.5,0.5&scale=2";
const adapter = (page) => page.getAttribute("canvas", "data-adapter");

test("a lost WebGL context comes back without a reload", async () => {
  const browser = await launch([]);
  try {
    const { page } = await visit(browser, site.base + GAME);
    await atRest(page, 100_000);
    const before = await pixels(page, MIDDLE);
    await page.keyboard.type("j20");
    await page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
    await page.waitForSelector("#notice:has-text('has been redrawn')", { state: "attached" });
    await frames(page, 4);
    assert.ok(before.equals(await pixels(page, MIDDLE)) && (await page.isHidden("#cover")));
    await page.keyboard.type("0k\n");
    await atRest(page, 200_000);
  } finally {
    await browser.close();
  }
});

test("WebGPU is opened again when it is lost, and gives way to WebGL 2 when it cannot draw", async () => {
  const browser = await launch(APIS[0].flags);
  try {
    const page = await browser.newPage({ viewport: POSITIONS.page.size });
    page.setDefaultTimeout(120_000);
    await page.addInitScript(() => {
      const open = GPUAdapter.prototype.requestDevice;
      GPUAdapter.prototype.requestDevice = async function (...wishes) {
        if (window.isBroken) throw new DOMException("no more devices", "OperationError");
        return (window.device = await open.apply(this, wishes));
      };
    });
    await page.goto(site.base + GAME);
    await atRest(page, 100_000);
    const before = await pixels(page, MIDDLE);
    for (const [isBroken, remedy, api] of [[false, "has been redrawn", /WebGPU/], [true, "now uses", /\(Gl/]]) {
      await page.evaluate((isBroken) => Object.assign(window, { isBroken }).device.destroy(), isBroken);
      await page.mouse.move(100, isBroken ? 600 : 610, { steps: 5 });
      await page.waitForSelector(`#notice:has-text('${remedy}')`, { state: "attached" });
      await frames(page, 4);
      assert.match(await adapter(page), api);
      assert.ok(before.equals(await pixels(page, MIDDLE)));
    }
  } finally {
    await browser.close();
  }
});
