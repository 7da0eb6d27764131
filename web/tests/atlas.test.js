// The atlas page, opened from the disk as a user would open it.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { DIST, atRest, knights, launch, serve } from "./browser.js";

const scratch = mkdtempSync(path.join(tmpdir(), "knights-"));
const [browser, site] = [await launch([]), await serve(DIST)];
after(async () => {
  await browser.close();
  site.close();
  rmSync(scratch, { recursive: true });
});

async function atlasOf(name, ...flags) {
  const folder = path.join(scratch, name);
  knights("survey", ...flags, "-o", folder);
  knights("atlas", folder, "-o", `${folder}-atlas`, "--link-base", site.base);
  const [page, errors] = [await browser.newPage(), []];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.goto(pathToFileURL(path.join(`${folder}-atlas`, "index.html")).href);
  return { page, errors };
}

const titles = (page) => page.locator("article h3").allTextContents();

test("games can be searched, filtered, sorted, tabled and opened", async () => {
  const { page, errors } = await atlasOf("pairs", "--players", "2", "--pool", "knight", "zebra", "ferz", "--pieces", "4M");
  assert.equal((await titles(page)).length, 9);
  await page.waitForFunction(() => document.querySelector("article img").naturalWidth === 256);

  await page.getByLabel("Sort by").selectOption("most empty cells");
  const empty = (await page.locator("article .faint").allTextContents()).map((facts) => Number(facts.match(/(\d+)% empty/)[1]));
  assert.ok(empty[0] > empty[8] && empty.every((share, index) => index === 0 || share <= empty[index - 1]), String(empty));
  await page.getByLabel("Search").fill("Zebra kni");
  assert.deepEqual((await titles(page)).sort(), ["knight zebra", "zebra knight"]);
  await page.getByLabel("Search").fill("");
  await page.getByLabel("Class").selectOption("solid territories");
  assert.ok((await titles(page)).includes("knight knight") && !(await titles(page)).includes("knight zebra"));
  await page.getByLabel("Class").selectOption("all");

  await page.getByLabel("Table of pairs").check();
  assert.deepEqual(await page.locator("th[scope=row]").allTextContents(), ["knight", "zebra", "ferz"]);
  await page.locator("tr").nth(2).locator("button").nth(2).click();
  assert.equal(await page.textContent("dialog code"), "knights zebra ferz --pieces 4000000");
  await page.click("dialog a");
  await atRest(page, 4e6);
  assert.match(page.url(), /players=zebra\/ferz&/);
  assert.deepEqual(errors, []);
});

test("text from a file of games stays text", async () => {
  const note = `</script><img src=x onerror="alert(1)"> <!-- &amp; "DATA" /*SCRIPT*/`;
  const file = path.join(scratch, "games.txt");
  writeFileSync(file, `3xknight # ${note}\n`);
  const { page, errors } = await atlasOf("listed", "--games", file, "--pieces", "1k");
  assert.equal(await page.textContent(".note"), note);
  await page.click("article button");
  assert.ok((await page.textContent("dialog")).includes(note) && (await page.isHidden("#pairs")));
  assert.deepEqual([await page.locator("img[src=x]").count(), errors], [0, []]);
});
