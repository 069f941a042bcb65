// The entry point of the term map. Connects the search box, the legend and the list to the plot.

import {
  formatPointTitle,
  getColourStyle,
  getTypeName,
  omittedCount,
  points,
  typeNames,
} from "embed/data.js";
import { ScatterPlot } from "embed/plot.js";
import { createButton, createElement, getElement, isComposing } from "page/dom.js";
import { translate } from "page/messages.js";

/** @import { MapPoint, TypeIndex } from "embed/data.js" */

const MAX_SEARCH_RESULTS = 50;

// `translate` reads this attribute, so it must be set before any text is created.
document.documentElement.lang = navigator.language.startsWith("zh") ? "zh-CN" : "en";

const searchInput = /** @type {HTMLInputElement} */ (getElement("search"));
const plot = new ScatterPlot(showNeighbours);

/**
 * Creates a button of the legend or the term list.
 * @param {Pick<MapPoint, "term" | "typeIndex" | "isComposed">} item
 * @param {string} value The count or the similarity, which is aligned to the right.
 * @param {() => void} onClick
 */
function createListButton({ term, typeIndex, isComposed }, value, onClick) {
  const className = isComposed ? "list-button composed" : "list-button";
  const button = createButton(className, onClick, term, createElement("span", {}, value));
  button.style.cssText = getColourStyle(typeIndex);
  return button;
}

/**
 * @param {string} heading
 * @param {[point: MapPoint, value: string][]} entries
 */
function renderTermList(heading, entries) {
  const items = entries.map(([point, value]) => {
    const button = createListButton(point, value, () => showNeighbours(point));
    return createElement("li", {}, button);
  });
  getElement("list-heading").textContent = heading;
  getElement("term-list").replaceChildren(...items);
}

function renderLegend() {
  for (const typeIndex of [...typeNames.keys(), null]) {
    const count = points.filter((point) => point.typeIndex === typeIndex).length;
    if (count > 0) getElement("legend").append(createLegendButton(typeIndex, count));
  }
}

/**
 * @param {TypeIndex} typeIndex
 * @param {number} pointCount
 */
function createLegendButton(typeIndex, pointCount) {
  const item = { term: getTypeName(typeIndex), typeIndex, isComposed: false };
  const button = createListButton(item, `${pointCount}`, () => {
    button.ariaPressed = `${plot.toggleType(typeIndex)}`;
  });
  button.ariaPressed = "true";
  return button;
}

/** @param {MapPoint} point */
function showNeighbours(point) {
  renderTermList(
    formatPointTitle(point),
    point.neighbours.map(([index, similarity]) => [points[index], similarity.toFixed(2)]),
  );
  plot.selectPoint(point);
}

/** @param {string} text */
function normalizeText(text) {
  return text.normalize("NFKC").toLowerCase().trim();
}

function showSearchResults() {
  const query = normalizeText(searchInput.value);
  const matches = query ? points.filter((point) => normalizeText(point.term).includes(query)) : [];
  matches.sort((left, right) => left.term.length - right.term.length);
  renderTermList(
    query && translate("match-count", { count: matches.length }),
    matches.slice(0, MAX_SEARCH_RESULTS).map((point) => [point, ""]),
  );
  plot.highlightPoints(matches);
}

getElement("map").addEventListener("dblclick", () => {
  plot.resetTransform();
  searchInput.value = "";
  showSearchResults();
});
searchInput.addEventListener("input", showSearchResults);
searchInput.addEventListener("keydown", (event) => {
  // Enter also commits an input method's composition, which must not select a result.
  if (event.key === "Enter" && !isComposing(event)) {
    getElement("term-list").querySelector("button")?.click();
  }
});

searchInput.placeholder = searchInput.ariaLabel = translate("search");
getElement("summary").textContent =
  translate("summary", { count: points.length }) +
  (omittedCount > 0 ? ` ${translate("omitted", { count: omittedCount })}` : "");
getElement("hint").textContent = translate("hint");
renderLegend();
