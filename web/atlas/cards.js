// How a game is shown in the list.

import { catalog, thumbnailOf, titleOf, viewOf, wordsOf } from "./catalog.js";
import { make } from "./elements.js";
import { commandBox, explorerLink, openingOf, wordSpans } from "./opening.js";

/**
 * Prints a measure with the digits that the catalog has, which are already rounded.
 * @param {number} value
 */
export const printed = (value) => value.toLocaleString("en");

/**
 * A game's thumbnail, as the button that opens its details.
 * @param {number} game
 */
export function picture(game) {
  const index = catalog.indices[game];
  const image = make("img", { loading: "lazy", src: thumbnailOf(game), alt: titleOf(game) });
  const title = `${titleOf(game)}: ${catalog.words[catalog.kinds[game]]}`;
  const label = viewOf(game) === "Close-up" ? make("span", { className: "view" }, "Close-up") : "";
  return make("button", { id: `picture-${index}`, className: "picture", name: "game", value: index, title }, image, label);
}

/** @param {number} game */
function facts(game) {
  const [periodic, empty] = ["periodic", "empty"].map((name) => catalog.measures[name]?.[game] ?? null);
  const outlook = catalog.outlooks[game];
  const lines = [catalog.words[catalog.kinds[game]]];
  if (periodic !== null && empty !== null) lines.push(`${printed(periodic)}%\u00a0periodic, ${printed(empty)}%\u00a0empty`);
  if (outlook !== null) lines.push(catalog.words[outlook]);
  return make("p", { className: "faint facts" }, lines.join("\n"));
}

/**
 * @param {number} game
 * @param {string} value The caption of the value that the list is sorted by, or nothing.
 */
export function card(game, value) {
  const note = catalog.notes[game];
  const { link, command } = openingOf(game);
  const id = `open-${catalog.indices[game]}`;
  return make(
    "article",
    {},
    picture(game),
    make("h3", {}, ...wordSpans(wordsOf(catalog.titles[game]))),
    value && make("p", { className: "value" }, value),
    note ? make("p", { className: "note" }, note) : "",
    facts(game),
    make("footer", {}, catalog.explorer === null ? commandBox(id, command) : explorerLink(id, link, "Open in the explorer")),
  );
}
