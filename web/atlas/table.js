// The table of pairs: the first player by row, and the second by column.

import { picture } from "./cards.js";
import { allGames, catalog, isFlag, wordsOf } from "./catalog.js";
import { make } from "./elements.js";

const LARGEST_TABLE = 10_000;

/** @param {number} game */
const pairOf = (game) => catalog.titles[game].slice(0, 2).join();

/** The words of the first and of the second player, in the survey's order. Null unless the games make a table. */
export function tableHeadings() {
  const isPair = (/** @type {number[]} */ title) => title.filter((word) => !isFlag(word)).length === 2;
  if (allGames.length > LARGEST_TABLE || !catalog.titles.every(isPair)) return null;
  const surveyed = [...allGames].sort((a, b) => catalog.indices[a] - catalog.indices[b]);
  const [firsts, seconds] = [0, 1].map((place) => [...new Set(surveyed.map((game) => catalog.titles[game][place]))]);
  const fits = firsts.length * seconds.length <= LARGEST_TABLE && new Set(allGames.map(pairOf)).size === allGames.length;
  return fits ? [firsts, seconds] : null;
}

/**
 * The rows of a table of `games`. A row or a column with none of them is left out.
 * @param {number[]} games
 * @param {number[][]} headings
 */
export function tableRows(games, headings) {
  const byPair = new Map(games.map((game) => [pairOf(game), game]));
  const [firsts, seconds] = headings.map((words, place) => {
    const used = new Set(games.map((game) => catalog.titles[game][place]));
    return words.filter((word) => used.has(word));
  });
  /** @param {number} first */
  const row = (first) => {
    const found = seconds.map((second) => byPair.get(`${first},${second}`));
    const cells = found.map((game) => make("td", {}, game === undefined ? "" : picture(game)));
    return make("tr", {}, make("th", { scope: "row" }, catalog.words[first]), ...cells);
  };
  const corner = make("th", { className: "faint" }, "second →\nfirst ↓");
  return [make("tr", {}, corner, ...wordsOf(seconds).map((second) => make("th", { scope: "col" }, second))), ...firsts.map(row)];
}

/**
 * Scrolls the table no further than it takes to show a match: the `exact` one, or else the first.
 * @param {HTMLElement} scroller
 * @param {number | undefined} exact
 */
export function revealMatch(scroller, exact) {
  scroller.scrollTo(0, 0);
  const match = scroller.querySelector(exact === undefined ? "button" : `#picture-${catalog.indices[exact]}`);
  if (!match) return;
  const [cell, frame] = [match, scroller].map((element) => element.getBoundingClientRect());
  scroller.scrollTo(Math.ceil(cell.right - frame.left - scroller.clientWidth), Math.ceil(cell.bottom - frame.top - scroller.clientHeight));
}
