// The points and entity types that `render_term_map` embeds in the page.

import { readJson } from "page/dom.js";
import { translate } from "page/messages.js";

/**
 * @typedef {number | null} TypeIndex An index into `typeNames`, or `null` for an untyped term.
 * @typedef {object} MapPoint
 * @property {string} term
 * @property {TypeIndex} typeIndex
 * @property {boolean} isComposed
 * @property {[number, number]} position The coordinates in the unit square.
 * @property {[number, number][]} neighbours The index and the cosine similarity of each neighbour.
 */

/** @type {{typeNames: string[], colourCount: number, points: MapPoint[], omittedCount: number}} */
const mapData = readJson("map-data");

export const { typeNames, points, omittedCount } = mapData;

/** @param {TypeIndex} typeIndex */
export function getTypeName(typeIndex) {
  return typeIndex === null ? translate("untyped") : typeNames[typeIndex];
}

/**
 * Returns the inline style that sets `--colour` for an entity type.
 * @param {TypeIndex} typeIndex
 */
export function getColourStyle(typeIndex) {
  const variable = typeIndex === null ? "muted" : `series-${typeIndex % mapData.colourCount}`;
  return `--colour: var(--${variable})`;
}

/** @param {MapPoint} point */
export function formatPointTitle(point) {
  return `${point.term} · ${getTypeName(point.typeIndex)}`;
}
