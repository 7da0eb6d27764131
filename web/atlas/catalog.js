// The games. A game is a position in the columns, and the most interesting game comes first.

import { find } from "./elements.js";

/**
 * The data that src/survey/atlas/catalog.rs writes. The numbers in `titles` to `outlooks` stand for `words`.
 * @typedef {object} Catalog
 * @property {string} subject
 * @property {string} gaps
 * @property {string | null} explorer
 * @property {Record<string, string>} synonyms
 * @property {string[]} words
 * @property {number[]} indices
 * @property {number[][]} titles
 * @property {number[][]} commands
 * @property {number[][]} links
 * @property {(number | null)[]} views
 * @property {number[]} kinds
 * @property {(number | null)[]} outlooks
 * @property {(string | null)[]} notes
 * @property {number[][]} embeddings
 * @property {Record<string, (number | null)[] | undefined>} measures
 * @property {number} gamesPerFile
 * @property {import("./details.js").Details[]} firstDetails
 */

/** @type {Catalog} */
export const catalog = JSON.parse(find("#data").textContent ?? "");
export const allGames = [...catalog.indices.keys()];

/** @param {number[]} numbers */
export const wordsOf = (numbers) => numbers.map((number) => catalog.words[number]);

/** @param {number} game */
export const titleOf = (game) => wordsOf(catalog.titles[game]).join(" ");

/** @param {number} word */
export const isFlag = (word) => catalog.words[word].startsWith("--");

/** @param {number} game */
export const thumbnailOf = (game) => `thumbnails/${String(catalog.indices[game]).padStart(6, "0")}.png`;

/**
 * How a thumbnail differs from a true picture of the whole board: "Close-up" or "Weave". Otherwise nothing.
 * @param {number} game
 */
export const viewOf = (game) => catalog.words[catalog.views[game] ?? -1] ?? "";

/**
 * The game that an address names by its index in the survey, or -1.
 * @param {string | null} index
 */
export const gameWith = (index) => (index ? catalog.indices.indexOf(Number(index)) : -1);

/**
 * How different each game looks from `model`. `knights rank --like` takes the same distances.
 * @param {number} model
 */
export function distancesFrom(model) {
  const own = catalog.embeddings[model];
  return catalog.embeddings.map((other) => Math.sqrt(other.reduce((sum, value, axis) => sum + (value - own[axis]) ** 2, 0)));
}
