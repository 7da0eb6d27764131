// How a game is shown in the list, and in the table of pairs.

import { allGames, catalogue, isFlag, spelt, thumbnailOf, titleOf } from "./catalogue.js";
import { make } from "./elements.js";

const LARGEST_TABLE = 10_000;

/**
 * Words that a line may break between, but not within.
 * @param {number[]} words
 */
export const unbroken = (words) => spelt(words).flatMap((word) => [" ", make("span", {}, word)]).slice(1);

/** @param {number} game */
export function waysToOpen(game) {
  const href = catalogue.explorer + spelt(catalogue.links[game]).join("");
  return [make("p", {}, make("a", { href }, "Open in the explorer")), make("code", {}, ...unbroken(catalogue.commands[game]))];
}

/** @param {number} game */
function picture(game) {
  const image = make("img", { loading: "lazy", src: thumbnailOf(game), alt: titleOf(game) });
  const title = `${titleOf(game)}: ${catalogue.words[catalogue.kinds[game]]}`;
  return make("button", { className: "picture", name: "game", value: catalogue.indices[game], title }, image);
}

/** @param {number} game */
function facts(game) {
  const [periodic, empty] = ["periodic", "empty"].map((name) => catalogue.measures[name]?.[game] ?? null);
  const outlook = catalogue.outlooks[game];
  const lines = [catalogue.words[catalogue.kinds[game]]];
  if (periodic !== null && empty !== null) lines.push(`${Math.round(periodic)}% periodic, ${Math.round(empty)}% empty`);
  if (outlook !== null) lines.push(catalogue.words[outlook]);
  return make("p", { className: "faint facts" }, lines.join("\n"));
}

/**
 * @param {number} game
 * @param {string} value What it is sorted by, if it has that.
 */
export function card(game, value) {
  const note = catalogue.notes[game];
  return make(
    "article",
    {},
    picture(game),
    make("h3", {}, ...unbroken(catalogue.titles[game])),
    value && make("p", { className: "value" }, value),
    note ? make("p", { className: "note" }, note) : "",
    facts(game),
    ...waysToOpen(game),
  );
}

/** @param {number} game */
const pairOf = (game) => catalogue.titles[game].slice(0, 2).join();

/** The words of the first and of the second player, in the survey's order. Null unless the games make a table. */
export function tableHeadings() {
  const isPair = (/** @type {number[]} */ title) => title.filter((word) => !isFlag(word)).length === 2;
  if (allGames.length > LARGEST_TABLE || !catalogue.titles.every(isPair)) return null;
  const surveyed = [...allGames].sort((a, b) => catalogue.indices[a] - catalogue.indices[b]);
  const [firsts, seconds] = [0, 1].map((place) => [...new Set(surveyed.map((game) => catalogue.titles[game][place]))]);
  const fits = firsts.length * seconds.length <= LARGEST_TABLE && new Set(allGames.map(pairOf)).size === allGames.length;
  return fits ? { firsts, seconds } : null;
}

/**
 * @param {number[]} games
 * @param {{firsts: number[], seconds: number[]}} headings
 */
export function tableRows(games, { firsts, seconds }) {
  const byPair = new Map(games.map((game) => [pairOf(game), game]));
  /** @param {number} first */
  const row = (first) => {
    const found = seconds.map((second) => byPair.get(`${first},${second}`));
    const cells = found.map((game) => make("td", {}, game === undefined ? "" : picture(game)));
    return make("tr", {}, make("th", { scope: "row" }, catalogue.words[first]), ...cells);
  };
  const corner = make("th", { className: "faint" }, "second →\nfirst ↓");
  return [make("tr", {}, corner, ...spelt(seconds).map((second) => make("th", { scope: "col" }, second))), ...firsts.map(row)];
}
