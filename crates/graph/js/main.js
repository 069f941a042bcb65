// Holds the query, the filters and the selection, and updates the page when they change.

import { translateKind } from "graph/components.js";
import { loadCase, searchIndex } from "graph/data.js";
import { countFacets, filterCases, findRelatedCases } from "graph/facets.js";
import { caseCount, parseQuery, rankCases } from "graph/search.js";
import { createCaseDetails, createResult } from "graph/views.js";
import { createButton, createElement, getElement, isComposing } from "page/dom.js";
import { translate } from "page/messages.js";

/**
 * @import { FacetKind } from "graph/data.js"
 * @import { QueryTerm } from "graph/search.js"
 */

const RESULTS_PER_PAGE = 20;
const MAX_RELATED_CASES = 5;
const MAX_MENU_OPTIONS = 200;
const MAX_COMMON_CAUSES = 4;
/** The number of top-ranked cases in which the common causes of a query are counted. */
const CAUSE_SAMPLE_SIZE = 50;
/** @type {FacetKind[]} */
const MENU_KINDS = ["system", "machine", "position"];

const queryInput = /** @type {HTMLInputElement} */ (getElement("query"));

/** The facets that every result must have. @type {number[]} */
let activeFacetIds = [];
/** @type {QueryTerm[]} */
let queryTerms = [];
/** Replaced by each search, so a pending render can detect that it is stale. @type {number[]} */
let resultIds = [];
let visibleResultCount = 0;
/** @type {number | undefined} */
let selectedCaseId;

async function runSearch() {
  const hasQuery = queryInput.value.trim() !== "";
  const candidateIds = filterCases(activeFacetIds);
  queryTerms = parseQuery(queryInput.value);
  resultIds = hasQuery ? rankCases(queryTerms, candidateIds) : candidateIds;
  const requestedIds = resultIds;
  getElement("main").ariaBusy = "true";
  renderFilters();
  renderCommonCauses(hasQuery ? resultIds.slice(0, CAUSE_SAMPLE_SIZE) : resultIds);
  await Promise.all([renderResults(RESULTS_PER_PAGE), selectCase(resultIds[0])]);
  if (requestedIds !== resultIds) return;
  getElement("main").ariaBusy = "false";
  getElement("status").textContent = formatStatus(hasQuery);
  getElement("result-pane").scrollTop = 0;
}

/** @param {boolean} hasQuery */
function formatStatus(hasQuery) {
  const count = resultIds.length;
  const variables = { count, formatted_count: count.toLocaleString(document.documentElement.lang) };
  if (count === caseCount && !hasQuery) return translate("status-all", variables);
  if (count > 0) return translate(hasQuery ? "status-ranked" : "status-filtered", variables);
  return translate("status-empty", { has_filters: activeFacetIds.length > 0 });
}

/** @param {number[]} facetIds */
function setFilters(facetIds) {
  activeFacetIds = [...new Set(facetIds)];
  runSearch();
}

/**
 * Lists all cases that have the facet, discarding the query and the other filters.
 * @param {number} facetId
 */
function selectFacet(facetId) {
  queryInput.value = "";
  setFilters([facetId]);
}

function renderFilters() {
  getElement("active-filters").replaceChildren(...activeFacetIds.map(createFilterChip));
  getElement("filter-menus").replaceChildren(...MENU_KINDS.map(createFilterMenu));
}

/** @param {number} facetId */
function createFilterChip(facetId) {
  const { kind, name } = searchIndex.facets[facetId];
  const label = translate("filter-label", { kind: translateKind(kind), name });
  const removeFilter = () => setFilters(activeFacetIds.filter((id) => id !== facetId));
  const chip = createButton(
    `filter-chip ${kind}`,
    removeFilter,
    createElement("span", {}, label),
    "×",
  );
  chip.title = translate("remove-filter");
  return chip;
}

/**
 * Creates a menu of the facets of `kind` that occur in the results.
 * @param {FacetKind} kind
 */
function createFilterMenu(kind) {
  const options = countFacets(kind, resultIds)
    .filter(({ facetId }) => !activeFacetIds.includes(facetId))
    .slice(0, MAX_MENU_OPTIONS)
    .map(
      ({ facetId, name, count }) =>
        new Option(translate("filter-option", { name, count }), String(facetId)),
    );
  const label = translateKind(kind);
  const properties = {
    ariaLabel: label,
    disabled: options.length === 0,
    hidden: !searchIndex.facets.some((facet) => facet.kind === kind),
  };
  const menu = createElement("select", properties, new Option(label, ""), ...options);
  menu.onchange = () => setFilters([...activeFacetIds, Number(menu.value)]);
  return menu;
}

/** @param {number[]} caseIds The results in which to count causes. */
function renderCommonCauses(caseIds) {
  const causes = countFacets("cause", caseIds)
    .filter(({ facetId, count }) => count > 1 && !activeFacetIds.includes(facetId))
    .slice(0, MAX_COMMON_CAUSES);
  const bars = causes.map(({ facetId, name, count }) => {
    const bar = createButton(
      "cause-bar",
      () => setFilters([...activeFacetIds, facetId]),
      createElement("span", {}, name),
      createElement("small", {}, translate("case-count", { count })),
    );
    bar.style.setProperty("--bar-width", `${(100 * count) / causes[0].count}%`);
    return bar;
  });
  const heading =
    caseIds.length < resultIds.length
      ? translate("common-causes-in-sample", { count: caseIds.length })
      : translate("common-causes");
  const container = getElement("common-causes");
  container.replaceChildren(createElement("h3", {}, heading), ...bars);
  container.hidden = bars.length === 0;
}

/** @param {number} maxCount */
async function renderResults(maxCount) {
  const requestedIds = resultIds;
  const records = await Promise.all(requestedIds.slice(0, maxCount).map(loadCase));
  if (requestedIds !== resultIds) return;
  const items = records.map((record, index) => {
    const result = createResult(record, queryTerms, () => selectCase(requestedIds[index]));
    return createElement("li", {}, result);
  });
  getElement("results").replaceChildren(...items);
  visibleResultCount = items.length;
  getElement("show-more").hidden = visibleResultCount === resultIds.length;
  markSelectedResult();
}

function markSelectedResult() {
  document.querySelectorAll(".result").forEach((result, index) => {
    result.ariaCurrent = String(resultIds[index] === selectedCaseId);
  });
}

/** @param {number | undefined} caseId `undefined` clears the selection. */
async function selectCase(caseId) {
  selectedCaseId = caseId;
  markSelectedResult();
  const container = getElement("case-details");
  if (caseId === undefined) return container.replaceChildren();
  const record = await loadCase(caseId);
  const relatedCases = await Promise.all(
    findRelatedCases(caseId, record, MAX_RELATED_CASES).map(async (relatedCase) => ({
      ...relatedCase,
      record: await loadCase(relatedCase.caseId),
    })),
  );
  if (selectedCaseId !== caseId) return;
  const handlers = { selectCase, selectFacet };
  container.replaceChildren(createCaseDetails(record, queryTerms, relatedCases, handlers));
  container.scrollTop = 0;
}

/** @param {KeyboardEvent} event */
function handleArrowKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step === undefined || isComposing(event)) return;
  event.preventDefault();
  const index = resultIds.indexOf(selectedCaseId ?? -1) + step;
  if (index < 0 || index >= visibleResultCount) return;
  selectCase(resultIds[index]);
  getElement("results").children[index].scrollIntoView({ block: "nearest" });
}

// Pinyin that an input method has not yet converted is not a query.
queryInput.addEventListener("input", (event) => {
  if (!(event instanceof InputEvent && event.isComposing)) runSearch();
});
queryInput.addEventListener("compositionend", runSearch);
queryInput.addEventListener("keydown", handleArrowKey);
getElement("show-more").onclick = () => renderResults(visibleResultCount + RESULTS_PER_PAGE);
runSearch();
