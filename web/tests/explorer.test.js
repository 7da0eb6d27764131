// The web explorer as a visitor meets it, on each graphics API.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { APIS, ASIDE, DIST, PHONE, POSITIONS, atRest, click, field, frames, knights, launch, onPages, serve, visit } from "./browser.js";

const BOARD = POSITIONS.page.board;
/** The board's buttons, its minimap and its scale bar lie within these distances from its edges. */
const CONTROLS = { left: 2, top: 104, right: 184, bottom: 80 };

/** The place that is this far right of and below the board's middle. */
const onBoard = (right, down) => [BOARD.x + BOARD.width / 2 + right, BOARD.y + BOARD.height / 2 + down];

const scratch = mkdtempSync(path.join(tmpdir(), "knights-"));
const site = await serve(DIST);
after(() => {
  site.close();
  rmSync(scratch, { recursive: true });
});

/** Moves fingers from the first list of places to the second. */
async function touch(page, from, to) {
  const session = await page.context().newCDPSession(page);
  const send = async (type, share) => {
    const between = (start, id) => ({ id, x: start[0] + (to[id][0] - start[0]) * share, y: start[1] + (to[id][1] - start[1]) * share });
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : from.map(between) });
    await frames(page, 3);
  };
  await send("touchStart", 0);
  for (const share of [0.25, 0.5, 0.75, 1]) await send("touchMove", share);
  await send("touchEnd", 1);
}

/** The mean difference, in steps of a byte, between the uncovered board and `knights render` of the page's address. */
async function differenceFromRender(page) {
  await page.mouse.move(...ASIDE);
  await frames(page, 4);
  const file = path.join(scratch, "expected.png");
  knights("render", "--scene", page.url(), "--cpu", "-o", file);
  const [shown, expected] = [await page.screenshot({ clip: BOARD }), readFileSync(file)].map((bytes) => PNG.sync.read(bytes));
  assert.deepEqual([expected.width, expected.height], [BOARD.width, BOARD.height]);
  assert.ok(expected.data.some((byte) => byte < 100), "there are pieces in view");
  let [sum, count] = [0, 0];
  for (let y = CONTROLS.top; y < BOARD.height - CONTROLS.bottom; y++) {
    const [start, end] = [CONTROLS.left, BOARD.width - CONTROLS.right].map((x) => 4 * (y * BOARD.width + x));
    for (let index = start; index < end; index++) sum += Math.abs(shown.data[index] - expected.data[index]);
    count += end - start;
  }
  return sum / count;
}

async function download(page, act) {
  const [file] = await Promise.all([page.waitForEvent("download"), act()]);
  const saved = path.join(scratch, file.suggestedFilename());
  await file.saveAs(saved);
  return saved;
}

for (const api of APIS) {
  describe(api.name, () => {
    let browser;
    before(async () => (browser = await launch(api.flags)));
    after(() => browser.close());

    const onPage = onPages(test, () => browser, site);

    onPage("a law shows what no browser could play", "#players=ferz/zebra&pieces=1e17&center=162697800,108465100&scale=2", {}, async (page) => {
      await atRest(page, 10n ** 17n);
      assert.ok((await differenceFromRender(page)) < 1);
    });

    onPage("the benchmark flies, and then the game is back", "#players=knight/zebra&pieces=5000&scale=4", {}, async (page) => {
      await atRest(page, 5000);
      await page.keyboard.press("F4");
      // The whole flight takes minutes on a software adapter, unless that can only gather.
      const awaited = api.backend === "Gl" ? "Score: none (workload version 3" : "Pass 1 of 3: gather";
      await page.waitForFunction((text) => document.querySelector("#notice").textContent.startsWith(text), awaited);
      await page.keyboard.press("Escape");
      await atRest(page, 5000);
      assert.ok((await differenceFromRender(page)) < 12);
    });

    onPage("the opening plays by itself", "", {}, async (page) => {
      await page.waitForFunction(() => Number(document.querySelector("canvas").dataset.pieces) >= 1e6);
      assert.match(await page.getAttribute("canvas", "data-adapter"), new RegExp(`\\(${api.backend}`));
      assert.ok(await page.isHidden("#cover"));
      assert.equal(await page.title(), "Red & Black - Knights");
    });

    const start = "#v=1&players=knight/zebra&pieces=0&center=0.5,0.5&scale=2";
    onPage("stepping, dragging, zooming and editing show what render draws", start, { hasTouch: true }, async (page) => {
      await atRest(page, 0);
      for (const control of ["Steps and speed", "Steps and speed > Step 1M"]) await click(page, control);
      // The open steps make the board lower.
      await click(page, "Steps and speed");
      await atRest(page, 1e6);
      assert.equal(await differenceFromRender(page), 0);

      await page.mouse.move(...onBoard(0, 0));
      await page.mouse.down();
      await frames(page, 3);
      await page.mouse.move(...onBoard(100, 40));
      // A drag that ends on the move would coast.
      await frames(page, 20);
      await page.mouse.up();
      await atRest(page, 1e6);
      assert.equal(field(page, "center"), "-49.5,20.5");
      assert.equal(await differenceFromRender(page), 0);

      await touch(page, [onBoard(-100, 0), onBoard(100, 0)], [onBoard(-50, 0), onBoard(50, 0)]);
      await atRest(page, 1e6);
      assert.ok(Math.abs(field(page, "scale") - 1) < 0.05, page.url());
      await page.mouse.move(...onBoard(0, 0));
      await page.mouse.wheel(0, 200);
      await frames(page, 30);
      await atRest(page, 1e6);
      assert.ok(field(page, "scale") < 0.5, page.url());

      await click(page, "Edit movement…");
      await click(page, "Edit movement… > Leap 3,0");
      await page.keyboard.press("Escape");
      await frames(page, 30);
      await atRest(page, 1e6);
      assert.equal(field(page, "players"), "knight+@-3,0+@3,0/zebra");

      const link = page.url();
      await page.goto("about:blank");
      await page.goto(link);
      await atRest(page, 1e6);
      assert.equal(page.url(), link);
      assert.ok((await differenceFromRender(page)) < 8);
    });

    onPage("files download, and open again", "#players=camel/zebra&pieces=5000", { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
      await atRest(page, 5000);
      const expected = knights("list", "camel", "zebra", "--pieces", "5000");
      const [scene, screenshot, game] = [
        await download(page, () => page.keyboard.press("Control+s")),
        await download(page, () => page.keyboard.press("p")),
        await download(page, () => page.keyboard.press("Control+g")),
      ];
      for (const file of [scene, screenshot]) assert.equal(knights("list", "--scene", file), expected);
      assert.ok(PNG.sync.read(readFileSync(screenshot)).data.some((byte, index, all) => byte === 0xd6 && all[index + 1] === 0x28));
      assert.match(knights("stats", "camel", "zebra", "--pieces", "6000", "--checkpoint", game), /^6,000 pieces/);

      await page.keyboard.press("Control+e");
      await frames(page, 10);
      const poster = await download(page, () => click(page, "Share > Export picture… > Export…"));
      assert.equal(PNG.sync.read(readFileSync(poster)).width, 3840);

      for (const [file, pieces] of [[game, 6000], [scene, 5000]]) {
        const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Control+o")]);
        await chooser.setFiles(file);
        await atRest(page, pieces);
      }
      await page.keyboard.press("i");
      await page.waitForSelector("#notice:has-text('Copied')", { state: "attached" });
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());
    });

    onPage("on a phone a finger pans the board and not the page", "#players=2xknight&pieces=1000&scale=20", PHONE, async (page) => {
      await atRest(page, 1000);
      await touch(page, [[200, 400]], [[200, 200]]);
      await touch(page, [[150, 300], [250, 300]], [[100, 300], [300, 300]]);
      await atRest(page, 1000);
      assert.ok(field(page, "center").split(",")[1] < -15 && field(page, "scale") > 36, page.url());
      assert.match(field(page, "size"), /^780x/);
      assert.deepEqual(await page.evaluate(() => [scrollY, visualViewport.scale]), [0, 1]);
    });

    onPage("a damaged link gets a message and the default game", "#v=1&players=<img/src=x/onerror=alert(1)>", {}, async (page) => {
      await page.waitForFunction(() => Number(document.querySelector("canvas").dataset.pieces) > 0);
      assert.match(await page.textContent("#notice"), /Cannot open this link: "<img" is not a piece/);
      assert.equal(await page.locator("img").count(), 1);
      await page.evaluate(() => (location.hash = "players=king:avoid=all&pieces=77"));
      await atRest(page, 77);
    });
  });
}

test("with neither API the page says so", async () => {
  const browser = await launch(["--disable-3d-apis", "--disable-gpu"]);
  try {
    const { page } = await visit(browser, site.base);
    await page.waitForSelector("#message:has-text('needs WebGPU or WebGL 2')");
  } finally {
    await browser.close();
  }
});

test("the download is under 3.5 MB compressed", () => {
  const bytes = readdirSync(DIST).reduce((sum, name) => sum + gzipSync(readFileSync(path.join(DIST, name))).length, 0);
  assert.ok(bytes < 3.5e6, `${bytes} bytes`);
});
