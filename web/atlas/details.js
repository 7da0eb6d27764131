// What is shown of a game that is opened.

import { catalog, thumbnailOf, viewOf, wordsOf } from "./catalog.js";
import { make } from "./elements.js";
import { commandBox, explorerLink, openingOf, wordSpans } from "./opening.js";

/**
 * The data that src/survey/atlas/details.rs writes.
 * @typedef {{measures: [string, string][], closeUp: CloseUp | null}} Details
 * @typedef {{rows: string[], colors: string[], hasHexagons: boolean, center: number[], link: string, command: string}} CloseUp
 */

const CLOSE_UP_PIXELS = 768;
const HEX_ROW = Math.sqrt(3) / 2;
/** The thumbnail's caption, by its view. */
const VIEW_CAPTIONS = new Map([
  ["", "The whole board"],
  ["Close-up", "A close-up: from afar the board is flat"],
  ["Weave", "The whole board in the weave, which magnifies textures"],
]);

/**
 * @param {number} game
 * @returns {Promise<Details>}
 */
async function detailsOf(game) {
  const file = Math.floor(game / catalog.gamesPerFile);
  if (file === 0) return catalog.firstDetails[game];
  /** @type {HTMLScriptElement & {details?: Details[]}} */
  const script = make("script", { src: `details/${file}.js` });
  await new Promise((done) => document.head.append(Object.assign(script, { onload: done, onerror: done })));
  script.remove();
  const lost = { measures: [/** @type {[string, string]} */ (["missing", `the file details/${file}.js`])], closeUp: null };
  return script.details?.[game % catalog.gamesPerFile] ?? lost;
}

/** @param {CloseUp} closeUp */
function drawCloseUp({ rows, colors, hasHexagons }) {
  const canvas = make("canvas", { width: CLOSE_UP_PIXELS, height: CLOSE_UP_PIXELS, role: "img", ariaLabel: "A close-up" });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = colors[0];
  context.fillRect(0, 0, CLOSE_UP_PIXELS, CLOSE_UP_PIXELS);
  // Hexagons make a rhombus, of which the square in the middle is shown.
  const side = Math.max(rows.length, rows[0]?.length ?? 0);
  const scale = CLOSE_UP_PIXELS / (hasHexagons ? side * 0.6 : side);
  context.setTransform(scale, 0, 0, scale, CLOSE_UP_PIXELS / 2, CLOSE_UP_PIXELS / 2);
  for (const [line, row] of rows.entries()) {
    for (const [column, digit] of [...row].entries()) {
      const [x, y] = [column - (row.length - 1) / 2, line - (rows.length - 1) / 2];
      context.fillStyle = colors[parseInt(digit, 36)];
      context.fill(hasHexagons ? hexagon(x - y / 2, y * HEX_ROW) : square(x, y));
    }
  }
  return canvas;
}

/**
 * @param {number} x
 * @param {number} y
 */
function square(x, y) {
  const path = new Path2D();
  path.rect(x - 0.5, y - 0.5, 1, 1);
  return path;
}

/**
 * @param {number} x
 * @param {number} y
 */
function hexagon(x, y) {
  const path = new Path2D();
  for (const sixth of [0, 1, 2, 3, 4, 5]) {
    const angle = (sixth * Math.PI) / 3;
    path.lineTo(x + Math.sin(angle) / HEX_ROW / 2, y + Math.cos(angle) / HEX_ROW / 2);
  }
  return path;
}

/**
 * A picture, with its caption and the way to open its view.
 * @param {HTMLElement} picture
 * @param {string} caption
 * @param {HTMLElement} opener
 */
const figure = (picture, caption, opener) => make("figure", {}, picture, make("figcaption", {}, caption), opener);

/** @param {CloseUp} closeUp */
function closeUpFigure(closeUp) {
  const { center, link, command } = closeUp;
  const opener = catalog.explorer === null ? commandBox("open-cells", command.split(/(?<!--\w+) /)) : explorerLink("open-cells", link, "Open these cells");
  return figure(drawCloseUp(closeUp), `The cells around (${center.join(",\u00a0")})`, opener);
}

/** @param {number} game */
export async function detailParts(game) {
  const { measures, closeUp } = await detailsOf(game);
  const { link, command } = openingOf(game);
  const [box, hasLink] = [commandBox("copy-game", command), catalog.explorer !== null];
  const thumbnail = make("img", { src: thumbnailOf(game), alt: "" });
  const figures = [figure(thumbnail, VIEW_CAPTIONS.get(viewOf(game)) ?? "", hasLink ? explorerLink("open-game", link, "Open in the explorer") : box)];
  if (closeUp) figures.push(closeUpFigure(closeUp));
  return [
    make("h2", { id: "name" }, ...wordSpans(wordsOf(catalog.titles[game]))),
    make("p", {}, catalog.notes[game] ?? ""),
    make("div", { id: "figures" }, ...figures),
    make("div", { id: "actions" }, hasLink ? box : "", make("button", { id: "like", name: "like", value: catalog.indices[game] }, "More like this")),
    make("dl", {}, ...measures.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)])),
  ];
}
