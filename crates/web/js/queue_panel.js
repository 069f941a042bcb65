// The left column: the search field, the filters and the queue.

/** @import { QueueFilter } from "web/api_types.js" */
import { createElement, updateChildren } from "page/dom.js";
import { translate } from "page/messages.js";
import {
  blurActiveElement,
  createActionButton,
  createKeyLabel,
  formatCount,
} from "web/components.js";
import { createSnippet, draftNewTerm } from "web/draft.js";
import { createTypeLabel } from "web/labels.js";
import { loadMoreRows, selectIndex, updateFilter } from "web/queue.js";
import { addStateListener, getRow, state } from "web/state.js";

/** @type {QueueFilter["status"][]} `undefined` is the tab for all statuses. */
const TAB_STATUSES = ["pending", "accepted", "rejected", "conflict", undefined];
const STATUS_ICONS = { pending: "", accepted: "✓", rejected: "✕", conflict: "!" };

export const searchInput = createElement("input", {
  id: "search",
  type: "search",
  placeholder: translate("search-placeholder"),
  autocomplete: "off",
  maxLength: 200,
});
const typeSelect = createElement("select", { ariaLabel: translate("any-type") });
const tabBar = createElement("div", "tabs");
const matchCountLabel = createElement("span", "muted");
const queueList = createElement("div", { id: "queue" });

export const queuePanel = createElement(
  "nav",
  "card",
  createElement("label", "field", searchInput, createKeyLabel("/")),
  tabBar,
  createElement("div", "toolbar", typeSelect, matchCountLabel),
  queueList,
);

/** The index and the term of the row that was last scrolled into view. */
let lastScrollTarget = "";
/** @type {QueueFilter["status"]} The status filter to restore when the search is cleared. */
let statusBeforeSearch = "pending";

/** A new search covers all statuses, because it usually checks whether a term exists at all. */
function applySearch() {
  const { filter } = state;
  const search = searchInput.value.trim();
  if (search === filter.search) return;
  if (!filter.search) statusBeforeSearch = filter.status;
  const status = filter.search ? filter.status : undefined;
  updateFilter({ search, status: search ? status : statusBeforeSearch });
}

export function clearSearch() {
  searchInput.value = "";
  applySearch();
}

/** @param {QueueFilter["status"]} status */
function createStatusTab(status) {
  const counts = state.progress?.counts;
  const totalCount = Object.values(counts ?? {}).reduce((sum, count) => sum + count, 0);
  const count = status ? (counts?.[status] ?? 0) : totalCount;
  const tabName = status ?? "all";
  const tab = createActionButton(
    tabName,
    () => updateFilter({ status }),
    createElement("b", {}, formatCount(count)),
    translate(`status-${tabName}`),
  );
  tab.classList.toggle("selected", status === state.filter.status);
  tab.classList.toggle("empty", count === 0);
  return tab;
}

/**
 * @param {string} term
 * @param {number} index
 */
function createQueueRow(term, index) {
  const { status, type, frequency, isUnsaved } = getRow(term);
  const row = createActionButton(
    isUnsaved ? "row" : `row ${status}`,
    () => selectIndex(state.queue.indexOf(term)),
    createElement("span", "status-icon", isUnsaved ? "…" : STATUS_ICONS[status]),
    createElement("span", "term", term),
    createTypeLabel(type) ??
      createElement("span", "count", frequency ? formatCount(frequency) : ""),
  );
  row.classList.toggle("current", index === state.currentIndex);
  row.tabIndex = -1;
  return row;
}

/** @param {string} term */
function createAddTermButton(term) {
  const label = `＋ ${translate("add-term", { term })}`;
  return createActionButton("borderless add-term", () => draftNewTerm(createSnippet(term)), label);
}

function renderFilters() {
  const { entityTypes, matchCount } = state;
  updateChildren(tabBar, ...TAB_STATUSES.map(createStatusTab));
  updateChildren(
    typeSelect,
    new Option(translate("any-type")),
    new Option(translate("no-type"), ""),
    ...entityTypes.map(({ name, display }) => new Option(display, name)),
  );
  typeSelect.hidden = entityTypes.length === 0;
  updateChildren(matchCountLabel, translate("match-count", { count: formatCount(matchCount) }));
}

function renderQueue() {
  const { filter, queue, currentIndex, matchCount } = state;
  const canAddTerm = filter.search !== "" && !queue.includes(filter.search);
  updateChildren(
    queueList,
    canAddTerm && createAddTermButton(filter.search),
    ...queue.map(createQueueRow),
    matchCount > queue.length &&
      createActionButton("borderless", loadMoreRows, translate("show-more")),
  );
  const scrollTarget = `${currentIndex} ${queue[currentIndex]}`;
  if (scrollTarget !== lastScrollTarget) {
    queueList.querySelector(".current")?.scrollIntoView({ block: "nearest" });
  }
  lastScrollTarget = scrollTarget;
}

searchInput.addEventListener("input", (event) => {
  // During a composition, the field holds Pinyin instead of the query.
  if (!(/** @type {InputEvent} */ (event).isComposing)) applySearch();
});
searchInput.addEventListener("compositionend", applySearch);
typeSelect.addEventListener("change", () => {
  updateFilter({ type: typeSelect.selectedIndex > 0 ? typeSelect.value : undefined });
  blurActiveElement();
});
addStateListener(renderFilters);
addStateListener(renderQueue);
