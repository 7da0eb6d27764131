// Finds games as people name them: "knight knight", "3xzebra", "1,2 2,3", "knight vs zebra", or by their whole titles.

import { allGames, catalog, isFlag } from "./catalog.js";

const FILLERS = new Set(["", "vs", "vs.", "v", "versus", "against", "and", "&"]);
const MOST_PLAYERS = 32;
const MOST_PIECES_NAMED = 20;
const SYNONYMS = new Map(Object.entries(catalog.synonyms));
/** The words that occur in titles: players and flags. */
const TITLE_WORDS = [...new Set(catalog.titles.flat())].sort((a, b) => a - b);

/**
 * A part of a query, with the titles' words that it `means` and those that it `names` in full.
 * @typedef {{text: string, means: Set<number>, names: Set<number>}} Term
 */

/**
 * Splits a query into players, and then flags with their values.
 * @param {string} query
 */
function split(query) {
  const unbracketed = query.toLowerCase().replace(/[([]\s*(\d+)\s*,\s*(\d+)\s*[)\]]/g, "$1,$2");
  const [players, ...flags] = ` ${unbracketed}`.split(/\s(?=--)/);
  // A comma separates two players, unless it is inside a leap or a list of numbers.
  const words = players.split(/[\s/;]+|,(?!-?\d)|(?<=[a-z]),|(?<=[a-z])-(?=[a-z])/);
  const copied = words.flatMap((word) => {
    const [, copies = 1, player = word] = word.match(/^(\d+)[x×](.+)/) ?? [];
    return FILLERS.has(player) ? [] : Array(Math.min(Number(copies), MOST_PLAYERS)).fill(player);
  });
  return [...copied, ...flags.map((flag) => flag.trim().replace(/[\s=]+/, " "))];
}

/**
 * The word that Knights prints for a leap or a piece's other name. Null for any other text.
 * @param {string} move
 */
function printedMove(move) {
  const leap = move.match(/^(\d+),(\d+)$/)?.slice(1).map(Number).sort((a, b) => a - b).join();
  return SYNONYMS.get(leap ?? move) ?? leap ?? null;
}

/**
 * @param {string} text
 * @returns {Term}
 */
function termOf(text) {
  const [typedMoves, ...options] = text.split(":");
  const moves = typedMoves.split("+");
  const inFull = [moves.map((move) => printedMove(move) ?? move).join("+"), ...options].join(":");
  /** @param {number} number */
  const wordOf = (number) => catalog.words[number].toLowerCase();
  /** @param {number} number */
  const isMeant = (number) => {
    const word = wordOf(number);
    if (isFlag(number)) return word.includes(text);
    // A leap must be whole, so that 1,2 does not find 1,25. A name may be typed in part.
    const hasMove = (/** @type {string} */ move) =>
      printedMove(move) === null ? word.includes(move) : [move, printedMove(move)].some((name) => `+${word.split(":")[0]}+`.includes(`+${name}+`));
    return moves.every(hasMove) && options.every((option) => word.includes(`:${option}`));
  };
  const means = TITLE_WORDS.filter(isMeant);
  return { text, means: new Set(means), names: new Set(means.filter((number) => [text, inFull].includes(wordOf(number)))) };
}

/**
 * Whether each term can have a player of its own. A term gives up its player if it can take another, as in Kuhn's matching.
 * @param {Term[]} terms
 * @param {number[]} players
 */
function canShareOut(terms, players) {
  /** @type {Term[]} */
  const holders = [];
  /** @type {(term: Term, tried: Set<number>) => boolean} */
  const seat = (term, tried) =>
    players.some((player, place) => {
      if (!term.means.has(player) || tried.has(place)) return false;
      tried.add(place);
      if (holders[place] && !seat(holders[place], tried)) return false;
      holders[place] = term;
      return true;
    });
  return terms.every((term) => seat(term, new Set()));
}

/**
 * Returns the games that match a query, and those among them whose players it names in full and in order.
 * Each term needs a player of its own, unless a flag or the game's note has it.
 * @param {string} query
 */
export function search(query) {
  const terms = split(query).map(termOf);
  if (terms.length === 0) return { games: [...allGames], exact: /** @type {Set<number>} */ (new Set()) };
  /** @param {number} game */
  const matches = (game) => {
    const [title, note] = [catalog.titles[game], catalog.notes[game]?.toLowerCase()];
    const needsPlayer = (/** @type {Term} */ { text, means }) => !note?.includes(text) && !title.some((word) => means.has(word) && isFlag(word));
    return canShareOut(terms.filter(needsPlayer), title);
  };
  /** @param {number[]} words */
  const isNamed = (words) => words.length === terms.length && words.every((word, place) => terms[place].names.has(word));
  const games = allGames.filter(matches);
  const byTitle = games.filter((game) => isNamed(catalog.titles[game]));
  const byPlayers = () => games.filter((game) => isNamed(catalog.titles[game].filter((word) => !isFlag(word))));
  return { games, exact: new Set(byTitle.length > 0 ? byTitle : byPlayers()) };
}

/**
 * Says why no game matches a query, and what to try.
 * @param {string} query
 */
export function hintFor(query) {
  const unknown = split(query).find((text) => search(text).games.length === 0);
  if (!unknown) return "No game here has all of these together. Try fewer of them.";
  const pieces = [...new Set(TITLE_WORDS.filter((word) => !isFlag(word)).map((word) => catalog.words[word].split(":")[0]))].sort();
  const more = pieces.length > MOST_PIECES_NAMED ? ` and ${pieces.length - MOST_PIECES_NAMED} more` : "";
  return `No game here has “${unknown}”. The pieces are ${pieces.slice(0, MOST_PIECES_NAMED).join(", ")}${more}.`;
}
