// The games. Each is known by its place in the columns, where the most interesting comes first.

import { find } from "./elements.js";

/**
 * The twin of src/survey/catalogue.rs. The numbers in `titles` to `outlooks` stand for `words`.
 * @typedef {object} Catalogue
 * @property {string} subject
 * @property {string} gaps
 * @property {string} explorer
 * @property {boolean} isExplorerAssumed
 * @property {Record<string, string>} synonyms
 * @property {string[]} words
 * @property {number[]} indices
 * @property {number[][]} titles
 * @property {number[][]} commands
 * @property {number[][]} links
 * @property {number[]} kinds
 * @property {(number | null)[]} outlooks
 * @property {(string | null)[]} notes
 * @property {number[][]} likenesses
 * @property {Record<string, (number | null)[] | undefined>} measures
 * @property {number} gamesInAFile
 * @property {import("./details.js").Details[]} firstDetails
 */

/** @type {Catalogue} */
export const catalogue = JSON.parse(find("#data").textContent ?? "");
export const allGames = [...catalogue.indices.keys()];

/** @param {number[]} numbers */
export const spelt = (numbers) => numbers.map((number) => catalogue.words[number]);

/** @param {number} game */
export const titleOf = (game) => spelt(catalogue.titles[game]).join(" ");

/** @param {number} word */
export const isFlag = (word) => catalogue.words[word].startsWith("--");

/** @param {number} game */
export const thumbnailOf = (game) => `thumbnails/${String(catalogue.indices[game]).padStart(6, "0")}.png`;

/**
 * The game that an address names by its index in the survey, or -1.
 * @param {string | null} index
 */
export const gameWith = (index) => (index ? catalogue.indices.indexOf(Number(index)) : -1);

/**
 * For each game, how unlike one it looks. `knights rank --like` takes the same distances.
 * @param {number} model
 */
export function distancesFrom(model) {
  const own = catalogue.likenesses[model];
  return catalogue.likenesses.map((other) => Math.sqrt(other.reduce((sum, value, axis) => sum + (value - own[axis]) ** 2, 0)));
}
