// The ways to open a view of a game: a link to the web explorer, and a command.

import { catalog, wordsOf } from "./catalog.js";
import { make } from "./elements.js";

const COPIED_MS = 2000;

/**
 * A span for each word, so that lines break only between words.
 * @param {string[]} words
 */
export const wordSpans = (words) => words.flatMap((word) => [" ", make("span", {}, word)]).slice(1);

/**
 * The link and the command that open the view of a game's thumbnail.
 * @param {number} game
 */
export const openingOf = (game) => ({ link: wordsOf(catalog.links[game]).join(""), command: wordsOf(catalog.commands[game]) });

/**
 * @param {string} id
 * @param {string} link What follows the explorer's address.
 * @param {string} text
 */
export const explorerLink = (id, link, text) => make("a", { id, href: catalog.explorer + link }, text);

/**
 * A command, with a button that copies it.
 * @param {string} id
 * @param {string[]} words
 */
export function commandBox(id, words) {
  const code = make("code", {}, ...wordSpans(words));
  const button = make("button", { id, className: "copy", ariaLive: "polite" }, "Copy");
  button.addEventListener("click", async () => {
    button.textContent = (await copy(code)) ? "Copied" : "Selected";
    setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
  });
  return make("div", { className: "command" }, code, button);
}

/**
 * Copies an element's text. Where the browser forbids that, it selects the text and returns false.
 * @param {HTMLElement} element
 */
async function copy(element) {
  try {
    await navigator.clipboard.writeText(element.textContent ?? "");
    return true;
  } catch {
    getSelection()?.selectAllChildren(element);
    return false;
  }
}
