// The atlas page. Each action changes the address, and the page then follows that.

import { amendFocus, amendState, enterState, readFocus, readState } from "./address.js";
import { card, printed } from "./cards.js";
import { allGames, catalog, distancesFrom, gameWith, titleOf } from "./catalog.js";
import { closeOnClickBeside, ignoreStrayClicks } from "./clicks.js";
import { detailParts } from "./details.js";
import { find, make } from "./elements.js";
import { hintFor, search } from "./search.js";
import { revealMatch, tableHeadings, tableRows } from "./table.js";

const CARDS_AT_ONCE = 240;
/** Browsers limit how often an address may change. */
const SAVE_PAUSE_MS = 200;

/** What a card says of the value that it is sorted by. */
const CAPTIONS = new Map([
  ["interest", "interest #"],
  ["like", "distance #"],
  ["index", "game # of the survey"],
  ["periodic", "#% periodic"],
  ["solid", "#% solid"],
  ["empty", "#% empty"],
  ["territories", "territories: #"],
  ["period", "period of # cells"],
  ["change", "last change at ring #"],
  ["drift", "drift of # cells"],
]);

const form = /** @type {HTMLFormElement} */ (find("#controls"));
const controls = /** @type {HTMLInputElement[]} */ ([...form.elements]);
const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
const [cards, scroller] = [find("#cards"), find("#table")];
const headings = tableHeadings();

/** The games that the controls choose, in order, the search's exact matches, and the settings that chose them. */
let list = { settings: "", games: allGames, exact: /** @type {Set<number>} */ (new Set()), order: "interest", values: /** @type {(number | null)[]} */ ([]) };

let saveTimer = 0;

const exactMatch = () => list.games.find((game) => list.exact.has(game));

/** @param {URLSearchParams} state */
function setControls(state) {
  const model = gameWith(state.get("like"));
  const label = model < 0 ? "" : `most like ${titleOf(model)}`;
  Object.assign(find("[value=like]"), { hidden: model < 0, disabled: model < 0, textContent: label });
  for (const control of controls) {
    const value = state.get(control.name) ?? "";
    if (control.type === "checkbox") control.checked = value !== "";
    else if (control.value !== value) control.value = value;
    if (control instanceof HTMLSelectElement && (control.selectedOptions[0]?.disabled ?? true)) control.selectedIndex = 0;
  }
}

function readControls() {
  const data = new FormData(form);
  return Object.fromEntries(controls.map(({ name }) => [name, String(data.get(name) ?? "")]));
}

/** @param {number} model The game that the others may be like. */
function choose(model) {
  const { search: query, kind, order: chosenOrder, reverse } = readControls();
  const order = chosenOrder || "interest";
  const word = catalog.words.indexOf(kind);
  const { games: found, exact } = search(query);
  const games = found.filter((game) => !kind || [catalog.kinds[game], catalog.outlooks[game]].includes(word));

  const values = order === "like" ? distancesFrom(model) : order === "index" ? catalog.indices : (catalog.measures[order] ?? []);
  const sign = ["like", "index"].includes(order) === Boolean(reverse) ? -1 : 1;
  /** @param {number} game */
  const key = (game) => (order === "like" && game === model ? -1 : (values[game] ?? 0));
  // A game that lacks the value comes last either way.
  games.sort((a, b) => Number(values[a] === null) - Number(values[b] === null) || sign * (key(a) - key(b)) || (reverse ? b - a : a - b));
  games.sort((a, b) => Number(exact.has(b)) - Number(exact.has(a)));
  return { games, exact, order, values };
}

/** Says why the list is empty. */
function hint() {
  const { search: query, kind } = readControls();
  if (allGames.length === 0) return "This survey has no games yet.";
  return search(query).games.length === 0 ? hintFor(query) : `None of the matches is in the class “${kind}”. Choose “all” to see them.`;
}

/** @param {number} game */
function captionOf(game) {
  const value = list.values[game] ?? null;
  return value === null ? "" : (CAPTIONS.get(list.order)?.replace("#", printed(value)).replace(" 1 cells", " 1 cell") ?? "");
}

/** @param {URLSearchParams} state */
function showList(state) {
  const isTable = headings !== null && readControls().table !== "";
  const model = gameWith(state.get("like"));
  const settings = JSON.stringify([readControls(), model]);
  if (settings !== list.settings) {
    list = { settings, ...choose(model) };
    cards.replaceChildren();
    find("table").replaceChildren(...(isTable ? tableRows(list.games, headings) : []));
    find("#hint").textContent = list.games.length === 0 ? hint() : "";
  }
  const wanted = isTable ? 0 : Math.max(Number(state.get("shown")) || 0, CARDS_AT_ONCE);
  for (const game of list.games.slice(cards.childElementCount, wanted)) cards.append(card(game, captionOf(game)));
  document.body.classList.toggle("has-table", isTable);
  scroller.hidden = !isTable || list.games.length === 0;
  find("#more").hidden = isTable || list.games.length <= cards.childElementCount;
  find("#count").textContent = `${printed(list.games.length)} of ${printed(allGames.length)} ${allGames.length === 1 ? "game" : "games"}`;
}

async function showDetails() {
  const game = gameWith(readState().get("game"));
  if (game < 0) return dialog.close();
  const parts = await detailParts(game);
  if (game !== gameWith(readState().get("game"))) return;
  find("#about").replaceChildren(...parts);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

/**
 * Records the scrolling and the keyboard's place in this step of the history.
 * @param {Element | null} focused
 */
function savePlace(focused) {
  clearTimeout(saveTimer);
  if (focused?.id && focused.id !== readFocus()) amendFocus(focused.id);
  const place = [scrollY, scroller.scrollTop, scroller.scrollLeft].map(Math.round).join("_").replace(/(^|_)0(_0)*$/, "");
  if (place !== (readState().get("at") ?? "")) amendState({ at: place });
}

function savePlaceSoon() {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => savePlace(document.activeElement), SAVE_PAUSE_MS);
}

async function showState() {
  clearTimeout(saveTimer);
  const focus = readFocus();
  const state = readState();
  setControls(state);
  showList(state);
  const [page = 0, top = 0, left = 0] = (state.get("at") ?? "").split("_").map(Number);
  scrollTo(0, page);
  scroller.scrollTo(left, top);
  if (!state.has("at")) revealMatch(scroller, exactMatch());
  await showDetails();
  document.getElementById(focus)?.focus({ preventScroll: true });
}

function showHeader() {
  const { subject, gaps, explorer, words, kinds, outlooks } = catalog;
  find("#subject").textContent = subject[0].toUpperCase() + subject.slice(1);
  find("#gaps").textContent = gaps;
  if (explorer === null) find("#explorer").remove();
  else find("#explorer").setAttribute("href", explorer);
  find("#pairs").hidden = headings === null;
  for (const column of [kinds, outlooks]) {
    const names = [...new Set(column)].flatMap((word) => (word === null ? [] : [words[word]]));
    find("[name=kind]").append(...names.sort().map((name) => make("option", {}, name)));
  }
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  amendState({ ...readControls(), shown: "" });
  showList(readState());
  revealMatch(scroller, exactMatch());
});
find("#more").addEventListener("click", () => {
  const firstNew = cards.childElementCount;
  amendState({ shown: firstNew + CARDS_AT_ONCE });
  showList(readState());
  cards.children[firstNew].querySelector("button")?.focus();
});
document.addEventListener("click", ({ target }) => {
  // Safari does not give the keyboard to what is clicked.
  const clicked = /** @type {Element} */ (target).closest("a, button");
  savePlace(clicked);
  if (!(clicked instanceof HTMLButtonElement)) return;
  const { name, value } = clicked;
  if (name === "game") {
    enterState({ game: value });
  } else if (name === "like") {
    enterState({ like: value, order: "like", search: "", kind: "", reverse: "", table: "", game: "", shown: "", at: "" });
    amendFocus(`picture-${value}`);
  } else {
    return;
  }
  showState();
});
dialog.addEventListener("close", () => {
  const game = readState().get("game");
  if (dialog.open || game === null) return;
  if (history.state?.isStep) return history.back();
  amendState({ game: "" });
  document.getElementById(`picture-${game}`)?.focus();
});
addEventListener("scroll", savePlaceSoon, { capture: true, passive: true });
addEventListener("focusin", savePlaceSoon);
addEventListener("popstate", showState);
ignoreStrayClicks();
closeOnClickBeside(dialog);

history.scrollRestoration = "manual";
showHeader();
showState();
