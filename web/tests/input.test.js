// Keys, text, the clipboard and taps, as browsers deliver them.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { DIST, PHONE, POSITIONS, atRest, click, field, frames, launch, onPages, serve } from "./browser.js";

const site = await serve(DIST);
let browser;
before(async () => (browser = await launch([])));
after(async () => {
  await browser.close();
  site.close();
});
const onPage = onPages(test, () => browser, site);

const PAUSED = "#players=2xknight&pieces=500";
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const MAC = { userAgent: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 Chrome/140.0 Safari/537.36" };

/** Presses a key, and says whether the page kept it from the browser. */
async function isTaken(page, key) {
  await page.evaluate(() => addEventListener("keydown", (event) => (window.lastKey = event), { capture: true }));
  await page.keyboard.press(key);
  return page.evaluate(() => window.lastKey.defaultPrevented);
}

onPage("typing works straight after loading, by a click and by J", "", {}, async (page) => {
  await page.waitForSelector("canvas[data-adapter]");
  await page.mouse.click(...POSITIONS.page.controls.Pieces);
  await page.keyboard.type("100k\n");
  await atRest(page, 100_000);
  await page.keyboard.type("j25x");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("k\n");
  await atRest(page, 25_000);
});

onPage("the browser keeps its own keys, and they do nothing here", PAUSED, {}, async (page) => {
  await atRest(page, 500);
  const before = page.url();
  for (const key of ["Alt+ArrowLeft", "Alt+r", "Meta+s", "Control+f", "Control+l", "Control+q", "Control+Equal", "Control+2", "F12"]) {
    assert.equal(await isTaken(page, key), false, key);
  }
  await atRest(page, 500);
  assert.equal(page.url(), before);
  for (const key of ["s", "Control+z", "ArrowLeft"]) assert.equal(await isTaken(page, key), true, key);
  await atRest(page, 501);
});

onPage("on a Mac, Cmd is the command key", PAUSED, MAC, async (page) => {
  await atRest(page, 500);
  await Promise.all([page.waitForEvent("download"), page.keyboard.press("Meta+s")]);
  for (const key of ["Meta+a", "Control+s", "Control+a"]) assert.equal(await isTaken(page, key), false, key);
  await atRest(page, 500);
  assert.equal(field(page, "players"), "knight/knight");
});

onPage("pasted text goes into a field, or else opens as a game", PAUSED, CLIPBOARD, async (page) => {
  const paste = async (text) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press("Control+v");
  };
  await atRest(page, 500);
  await page.keyboard.press("j");
  await paste("2,500");
  await page.keyboard.press("Enter");
  await atRest(page, 2500);
  await paste(`${site.base}#v=1&players=camel/zebra&pieces=77`);
  await atRest(page, 77);
  assert.equal(field(page, "players"), "camel/zebra");
});

onPage("the clipboard is written inside the click, and Copied is said only if it was", PAUSED, {}, async (page) => {
  await atRest(page, 500);
  // As Safari does, this refuses once the click has been handled.
  await page.evaluate(() => {
    addEventListener("pointerup", () => {
      window.isClicking = true;
      setTimeout(() => (window.isClicking = false));
      requestAnimationFrame(() => (window.isClicking = false));
    }, { capture: true });
    navigator.clipboard.writeText = async (text) => {
      if (!window.isClicking) throw new DOMException("", "NotAllowedError");
      window.copied = text;
    };
  });
  await page.keyboard.press("i");
  await page.waitForSelector("#notice:has-text('does not let this page use the clipboard')", { state: "attached" });
  await click(page, "Share");
  await click(page, "Share > Copy link");
  await page.waitForSelector("#notice:has-text('Copied a link')", { state: "attached" });
  assert.equal(await page.evaluate(() => window.copied), page.url());
});

onPage("on a phone a field brings up the keyboard, and takes its composed text", PAUSED, PHONE, async (page) => {
  await atRest(page, 500);
  await page.evaluate(() => addEventListener("touchend", () => (window.focusAtTouchEnd = document.activeElement.tagName)));
  await page.touchscreen.tap(...POSITIONS.phone.controls.Pieces);
  assert.equal(await page.evaluate(() => window.focusAtTouchEnd), "INPUT");
  // Android's keyboards send no keys, but rewrite the word as it grows.
  const session = await page.context().newCDPSession(page);
  for (const text of ["3", "3j", "3", "30"]) {
    await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  await session.send("Input.insertText", { text: "30k" });
  await page.keyboard.press("Enter");
  await atRest(page, 30_000);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "CANVAS");
});

onPage("no file is grayed out, and a screen reader hears where Tab goes", PAUSED, {}, async (page) => {
  await atRest(page, 500);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Control+o")]);
  assert.equal(await chooser.element().getAttribute("accept"), null);
  await page.keyboard.press("Tab");
  await frames(page, 2);
  assert.match(await page.textContent("#widget"), /Share: button/);
});
