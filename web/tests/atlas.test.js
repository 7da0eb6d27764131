// The atlas page, opened from the disk as a user would open it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { DIST, KNIGHTS, ROOT, atRest, frames, knights, launch, serve, visit } from "./browser.js";

const PHONE = { viewport: { width: 390, height: 664 }, isMobile: true, hasTouch: true };

const scratch = mkdtempSync(path.join(tmpdir(), "knights-"));
const [browser, site] = [await launch([]), await serve(DIST)];
after(async () => {
  await browser.close();
  site.close();
  rmSync(scratch, { recursive: true });
});

function addressOfAtlas(survey, ...flags) {
  const folder = mkdtempSync(path.join(scratch, "atlas-"));
  knights("atlas", survey, "-o", folder, ...flags);
  return pathToFileURL(path.join(folder, "index.html")).href;
}

function surveyed(name, flags) {
  const folder = path.join(scratch, name);
  knights("survey", ...flags.split(" "), "-o", folder);
  return folder;
}

const few = surveyed("few", "--players 2 --pool knight zebra ferz --pieces 4M");
const FEW = addressOfAtlas(few, "--link-base", site.base);
const pairs = surveyed("pairs", "--players 2 --reach 5 --pieces 1k");
const PAIRS = addressOfAtlas(pairs, "--link-base", site.base);
const UNLINKED_PAIRS = addressOfAtlas(pairs);

/** A test on a page of its own, whose console must have no errors. */
function onPage(name, address, options, steps) {
  test(name, async () => {
    const [page, errors] = [await browser.newPage(options), []];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(String(error)));
    await page.goto(typeof address === "function" ? address() : address);
    await steps(page);
    assert.deepEqual(errors, []);
    await page.close();
  });
}

const titles = (page) => page.locator("article h3").allTextContents();
const ranked = (...flags) => knights("rank", ...flags).trim().split("\n");

async function found(page, query) {
  await page.getByLabel("Search").fill(query);
  return (await titles(page)).sort();
}

const focusedId = (page) => page.evaluate(() => document.activeElement.id);

function atlasOfGames(name, lines) {
  const file = path.join(scratch, `${name}.txt`);
  writeFileSync(file, lines.join("\n"));
  return addressOfAtlas(surveyed(name, `--games ${file} --pieces 1k`));
}

async function isOnScreen(locator) {
  return locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const { offsetLeft, offsetTop, width, height } = visualViewport;
    const fits = left >= offsetLeft - 1 && top >= offsetTop - 1 && right <= offsetLeft + width + 1 && bottom <= offsetTop + height + 1;
    return fits && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  });
}

onPage("games are ranked, filtered, sorted, tabled and opened", FEW, {}, async (page) => {
  assert.deepEqual(await titles(page), ranked(few));
  await page.waitForFunction(() => document.querySelector("article img").naturalWidth === 256);

  for (const [order, caption] of [["most empty cells", /^([\d.]+)% empty$/], ["widest drift", /^drift of ([\d,]+) cells?$/]]) {
    await page.getByLabel("Sort by").selectOption(order);
    const values = (await page.locator(".value").allTextContents()).map((text) => Number(text.match(caption)[1].replaceAll(",", "")));
    assert.ok(values[0] > values[8] && values.every((value, place) => place === 0 || value <= values[place - 1]), String(values));
  }
  await page.getByLabel("Class").selectOption("solid territories");
  assert.ok((await titles(page)).includes("knight knight") && !(await titles(page)).includes("knight zebra"));
  await page.getByLabel("Class").selectOption("proved forever");
  assert.ok((await titles(page)).includes("ferz ferz") && !(await titles(page)).includes("knight knight"));
  await page.getByLabel("Class").selectOption("all");

  await page.getByLabel("Table of pairs").check();
  assert.deepEqual(await page.locator("th[scope=row]").allTextContents(), ["knight", "zebra", "ferz"]);
  await page.locator("tr").nth(2).locator("button").nth(2).click();
  assert.equal(await page.textContent("dialog code"), "knights zebra ferz --pieces 4000000");
  await page.locator("dialog").getByText("Open in the explorer").click();
  await atRest(page, 4e6);
  assert.match(page.url(), /players=zebra\/ferz&/);
});

onPage("details show the law and the true cells, and lead to a game's kin", FEW, {}, async (page) => {
  await page.getByAltText("ferz ferz").click();
  assert.match(await page.textContent("dialog dl"), /consists of 1 periodic sector, forever/);
  const lines = readFileSync(path.join(few, "shard-1-of-1.jsonl"), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  await page.keyboard.press("Escape");
  await page.waitForURL((address) => !address.hash.includes("game"));

  await page.getByAltText("knight zebra").click();
  const drawn = await page.locator("dialog canvas").evaluate((canvas) => {
    const digit = (x, y) => ({ 246: 0, 17: 1, 214: 2 })[canvas.getContext("2d").getImageData(16 * x + 8, 16 * y + 8, 1, 1).data[0]];
    return Array.from({ length: 48 }, (_, y) => Array.from({ length: 48 }, (_, x) => digit(x, y)).join(""));
  });
  assert.deepEqual(drawn, lines.find((line) => line.rules.join() === "knight,zebra").close_up.rows);
  await page.getByText("More like this").click();
  assert.deepEqual(await titles(page), ["knight zebra", ...ranked(few, "--like", "knight zebra")]);
  await page.goBack();
  assert.equal(await page.textContent("dialog[open] h2"), "knight zebra");
  assert.deepEqual(await titles(page), ranked(few));
});

onPage("search finds games as people name them", () => addressOfAtlas(surveyed("triples", "--players 3 --pool knight zebra 1,25 --pieces 9")), {}, async (page) => {
  assert.deepEqual(await found(page, "zebra zebra zebra"), ["zebra zebra zebra"]);
  assert.deepEqual(await found(page, "3xZ"), ["zebra zebra zebra"]);
  assert.deepEqual(await found(page, "(2, 1), horse 2,1"), ["knight knight knight"]);
  assert.equal((await found(page, "knight knight")).length, 7);
  assert.deepEqual(await found(page, "constructor"), []);
  await page.goto(PAIRS);
  assert.deepEqual(await found(page, "knight knight"), ["knight knight"]);
  for (const query of ["1,2 2,3", "knight vs zebra", "Zebra kni", "knight,zebra", "knight-zebra", "[3,2] vs. 1,2"]) {
    assert.deepEqual(await found(page, query), ["knight zebra", "zebra knight"], query);
  }
});

onPage("a thumbnail's link opens its view, and only a crop is labeled as one", FEW, {}, async (page) => {
  const cardOf = (title) => page.locator("article", { has: page.getByAltText(title) });
  assert.deepEqual(await page.locator("article:has(.view) h3").allTextContents(), ["ferz ferz"]);
  assert.equal(await cardOf("ferz ferz").locator(".view").textContent(), "Close-up");
  assert.doesNotMatch(await cardOf("knight zebra").locator("a").getAttribute("href"), /center|scale/);

  const drawn = path.join(scratch, "linked.png");
  knights("render", await cardOf("ferz ferz").locator("a").getAttribute("href"), "--size", "256", "--cpu", "-o", drawn);
  const thumbnail = path.join(few, await page.getByAltText("ferz ferz").getAttribute("src"));
  const [linked, shown] = [drawn, thumbnail].map((file) => PNG.sync.read(readFileSync(file)).data);
  assert.ok(linked.equals(shown));
});

const TITLES = [
  "1,6 gnu:avoid=all 1,6:avoid=all 2,7",
  "1,6:avoid=all gnu:avoid=all 1,6 2,7",
  "gnu:avoid=all 1,6:avoid=all 1,6 2,7",
  "1,6+2,7 1,6 2,7",
  "1,6 1,6+2,7 1,6",
  "@-1,3+@2,1:avoid=1,2:spare=others queen+knight",
  "knight knight --board hex",
  "knight knight --turns 2,1",
  "knight knight",
];

onPage("every title finds its own game first, and a search that finds nothing says why", () => atlasOfGames("titled", TITLES), {}, async (page) => {
  const search = page.getByLabel("Search");
  for (const title of await titles(page)) {
    await search.fill(title);
    assert.equal((await titles(page))[0], title);
  }
  assert.deepEqual(await found(page, TITLES[1]), TITLES.slice(0, 3));
  assert.ok(await page.isHidden("#hint"));
  await search.fill("knight knigt");
  assert.match(await page.innerText("#hint"), /^No game here has “knigt”. The pieces are 1,6, .*gnu/);
  await search.fill("gnu queen");
  assert.match(await page.innerText("#hint"), /together/);

  await page.goto(FEW);
  for (const [query, title] of [["2,1 vs zebra", "knight zebra"], ["Zebra horse", "zebra knight"]]) {
    await search.fill(query);
    assert.equal((await titles(page))[0], title);
  }
  await page.getByLabel("Class").selectOption("proved forever");
  assert.match(await page.innerText("#hint"), /class “proved forever”/);
});

function atlasWithShares() {
  const folder = path.join(scratch, "shares");
  cpSync(few, folder, { recursive: true });
  const file = path.join(folder, "shard-1-of-1.jsonl");
  writeFileSync(file, readFileSync(file, "utf8").replace(/"periodic_share":[^,]*/g, `"periodic_share":${21 / 22}`));
  return addressOfAtlas(folder);
}

onPage("a percentage is rounded once, and reads the same everywhere", atlasWithShares, {}, async (page) => {
  await page.getByLabel("Sort by").selectOption("most periodic");
  await page.locator(".picture").first().click();
  for (const part of [".value", ".facts", "dialog dl"]) assert.match(await page.locator(part).first().textContent(), /95\.5%\speriodic/);
});

onPage("Back returns the keyboard to where it was", FEW, {}, async (page) => {
  const card = page.locator("article").nth(7);
  const [link, picture] = [card.locator("a"), card.locator(".picture")];
  const [linkId, pictureId] = [await link.getAttribute("id"), await picture.getAttribute("id")];
  const hasFocus = (id) => page.waitForFunction((id) => document.activeElement.id === id, id);
  await link.press("Enter");
  await page.waitForURL(/players=/);
  await page.goBack();
  await hasFocus(linkId);

  await picture.press("Enter");
  await page.getByText("More like this").press("Enter");
  await page.waitForSelector("dialog", { state: "hidden" });
  assert.equal(await focusedId(page), await page.locator(".picture").first().getAttribute("id"));
  await page.goBack();
  await hasFocus("like");
  await page.goBack();
  await hasFocus(pictureId);
});

onPage("only a plain click beside the details closes them", FEW, {}, async (page) => {
  const hashAfter = async (action) => {
    await action();
    await frames(page, 5);
    return page.evaluate(() => document.querySelector("dialog").open && location.hash);
  };
  // The second click falls beside the details for the first card, and on them for the third.
  for (const picture of [0, 2].map((place) => page.locator(".picture").nth(place))) {
    const open = `#game=${await picture.getAttribute("value")}`;
    assert.equal(await hashAfter(() => picture.dblclick()), open);
    await page.locator("dialog h2 span").first().hover();
    await page.mouse.down();
    await page.mouse.move(5, 300);
    assert.equal(await hashAfter(() => page.mouse.up()), open);
    assert.equal(await hashAfter(() => page.mouse.click(5, 300)), false);
    await page.waitForURL((address) => !address.hash.includes("game"));
  }
});

onPage("Back and Reload return to the list, the place and the open game", PAIRS, {}, async (page) => {
  await page.getByLabel("Search").fill("a");
  await page.getByLabel("Sort by").selectOption("widest drift");
  await page.getByLabel("Reverse").check();
  await page.getByText("Show more").click();
  const link = page.getByText("Open in the explorer").nth(270);
  await link.scrollIntoViewIfNeeded();
  const view = async () => [await titles(page), await page.getByLabel("Search").inputValue(), await page.evaluate(() => Math.round(scrollY))];
  const before = await view();
  assert.ok(before[0].length > 270 && before[0].length < 400 && before[2] > 5000);

  await link.click();
  await page.waitForURL(/players=/);
  await page.goBack();
  assert.deepEqual(await view(), before);
  await page.locator("article button").nth(270).click();
  await page.reload();
  assert.equal(await page.textContent("dialog[open] h2"), before[0][270]);
  await page.goBack();
  await page.waitForSelector("dialog", { state: "hidden" });
  assert.deepEqual(await titles(page), before[0]);

  await page.goto(`${PAIRS}#order=like&like=x&kind=none&game=1e9&shown=-4&at=up`);
  assert.equal((await titles(page)).length, 240);
});

onPage("a game that is too small to measure shows no measure, and its details come from their file", PAIRS, {}, async (page) => {
  await page.getByLabel("Sort by").selectOption("most periodic");
  assert.doesNotMatch(await page.textContent("#cards"), /%/);
  await page.getByLabel("Reverse").check();
  await page.locator("article button").first().click();
  assert.match(await page.textContent("dialog[open] dl"), /^densitiesBlack/);
});

onPage("by keyboard, Show more lands on the first new card", PAIRS, {}, async (page) => {
  await page.getByText("Show more").press("Enter");
  assert.ok(await page.locator("article button").nth(240).evaluate((button) => button === document.activeElement));
  await page.keyboard.press("Enter");
  assert.equal(await page.textContent("dialog[open] h2"), (await titles(page))[240]);
});

for (const [device, options] of [["a desktop", {}], ["a phone", PHONE]]) {
  onPage(`on ${device} the headings and the details stay on screen, and no flag is broken`, UNLINKED_PAIRS, options, async (page) => {
    const linesOfFlags = await page.locator("article code").evaluateAll((codes) =>
      codes.map((code) => {
        const range = new Range();
        range.selectNodeContents(code.lastChild);
        return `${range}: ${range.getClientRects().length}`;
      }),
    );
    assert.deepEqual([...new Set(linesOfFlags)], ["--pieces 1000: 1"]);

    await page.getByLabel("Table of pairs").check();
    const last = page.locator("td button").last();
    await last.scrollIntoViewIfNeeded();
    await page.mouse.wheel(0, 2000);
    await frames(page, 20);
    for (const heading of ["th[scope=col]", "th[scope=row]"]) assert.ok(await isOnScreen(page.locator(heading).last()), heading);
    await last.click();
    await page.waitForSelector("dialog[open]");
    for (const part of ["dialog", "dialog h2", "dialog form button"]) assert.ok(await isOnScreen(page.locator(part)), part);
  });

  onPage(`on ${device} a search in the table brings its matches on screen`, PAIRS, options, async (page) => {
    await page.getByLabel("Table of pairs").check();
    await page.locator("td button").last().scrollIntoViewIfNeeded();
    for (const [query, shown] of [["5,5", ["wazir 5,5"]], ["5,5 wazir", ["5,5 wazir", "wazir 5,5"]], ["wazir", ["wazir wazir"]]]) {
      await page.getByLabel("Search").fill(query);
      for (const title of shown) assert.ok(await isOnScreen(page.getByAltText(title, { exact: true })), title);
      assert.ok(await isOnScreen(page.getByLabel("Search")));
    }
  });
}

onPage("without a link base there is no link, and a command can be copied", UNLINKED_PAIRS, { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
  await page.getByLabel("Search").fill("knight zebra");
  await page.getByText("Copy").first().click();
  await page.getByText("Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "knights knight zebra --pieces 1000");
  await page.getByAltText("knight zebra").click();
  assert.match(await page.locator("dialog code").last().textContent(), /^knights knight zebra --pieces 1000 --center \S+ --scale 16$/);
  assert.equal(await page.locator("a").count(), 0);
});

onPage("a released survey opens", () => addressOfAtlas(path.join(ROOT, "tests/samples/survey-v1")), {}, async (page) => {
  await page.getByAltText("wazir wazir").click();
  assert.match(await page.textContent("dialog[open]"), /0° to 360°: Black and Red, repeating in 4 cells/);
  assert.ok(await page.isVisible("dialog canvas"));
});

const NOTE = `</script><img src=x onerror="alert(1)"> <!-- &amp; "DATA" /*SCRIPT*/`;

onPage("text from a file of games stays text", () => atlasOfGames("noted", [`3xknight # ${NOTE}`]), {}, async (page) => {
  assert.equal(await page.textContent(".note"), NOTE);
  assert.equal((await found(page, "onerror knight")).length, 1);
  await page.click("article button");
  assert.ok((await page.textContent("dialog[open]")).includes(NOTE) && (await page.isHidden("#pairs")));
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

test("the published explorer and atlas link to each other", async () => {
  const folder = path.join(scratch, "site");
  cpSync(DIST, folder, { recursive: true });
  execFileSync(path.join(ROOT, "scripts/add-atlas"), [folder], { env: { ...process.env, KNIGHTS, PIECES: "1k" }, stdio: "pipe" });
  const published = await serve(folder);
  try {
    const { page, errors } = await visit(browser, `${published.base}atlas/`);
    await page.getByText("Open in the explorer").first().click();
    await atRest(page, 1000);
    // The gallery links to this address.
    await page.goto(await page.locator("link#atlas").evaluate((link) => link.href));
    assert.equal(await page.textContent("#count"), "196 of 196 games");
    assert.deepEqual(errors, []);
  } finally {
    published.close();
  }
});
