// The queue of terms: loading, polling and navigation.

/** @import { QueueFilter, TermDetails } from "web/api_types.js" */
import { fetchDetails, fetchListing } from "web/api_client.js";
import { cacheRows, clearRowCache, getRow, state, storeProgress, updateState } from "web/state.js";

const PAGE_SIZE = 50;
/** Reranking does not move the current term or the next, which a key press may already target. */
const PINNED_ROW_COUNT = 2;
/** How many rows above the current one stay listed when they no longer match the filter. */
const HISTORY_ROW_COUNT = 30;

/** The polling interval for other reviewers' decisions, and for a ranking that is in progress. */
const POLL_INTERVAL_MS = { idle: 2000, ranking: 250 };

let rowLimit = PAGE_SIZE;
let pollTimer = 0;
/** @type {QueueFilter | undefined} The filter with which `state.queue` was loaded. */
let loadedFilter;
/** @type {TermDetails | undefined} The details of the next term. */
let prefetchedDetails;

/** @param {Partial<QueueFilter>} changes */
export function updateFilter(changes) {
  rowLimit = PAGE_SIZE;
  updateState({ filter: { ...state.filter, ...changes } });
  return refreshQueue();
}

export function loadMoreRows() {
  rowLimit += 4 * PAGE_SIZE;
  refreshQueue();
}

/**
 * Merges the latest ranking and other reviewers' decisions into the queue, and schedules a poll.
 * @returns {Promise<void>}
 */
export async function refreshQueue() {
  const { filter, progress } = state;
  const listing = await fetchListing(filter, state.currentIndex + rowLimit);
  clearTimeout(pollTimer);
  pollTimer = setTimeout(pollServer, POLL_INTERVAL_MS[listing?.isRanking ? "ranking" : "idle"]);
  if (!listing || filter !== state.filter) return;
  // An older journal has been restored, so the cached revisions are invalid.
  if (progress && listing.progress.revision < progress.revision) {
    clearRowCache();
    loadedFilter = undefined;
  }
  cacheRows(listing.rows);
  storeProgress(listing.progress);
  state.matchCount = listing.total;
  const listedTerms = listing.rows.map((row) => row.term);
  if (filter !== loadedFilter) {
    loadedFilter = filter;
    state.queue = listedTerms;
    return selectIndex(0);
  }
  const { queue, currentIndex } = state;
  const previousTerms = queue
    .slice(0, currentIndex)
    .filter(
      (term, index) => index >= currentIndex - HISTORY_ROW_COUNT || matchesStatusFilter(term),
    );
  const pinnedTerms = queue.slice(currentIndex, currentIndex + PINNED_ROW_COUNT);
  updateState({
    queue: [...new Set([...previousTerms, ...pinnedTerms, ...listedTerms])],
    currentIndex: previousTerms.length,
  });
  await loadDetails();
}

function pollServer() {
  if (document.hidden) document.addEventListener("visibilitychange", pollServer, { once: true });
  else refreshQueue();
}

/** @param {string} term */
function matchesStatusFilter(term) {
  return [undefined, getRow(term).status].includes(state.filter.status);
}

/**
 * Makes the term at `index` current and resets the draft. `index` is clamped to the queue's length.
 * @param {number} index
 */
export function selectIndex(index) {
  const { queue, matchCount } = state;
  const currentIndex = Math.max(0, Math.min(index, queue.length));
  const details = [state.details, prefetchedDetails].find(
    (loadedDetails) => loadedDetails?.row.term === queue[currentIndex],
  );
  updateState({ currentIndex, details, draft: { checkedTerms: [] } });
  const needsMoreRows =
    currentIndex === queue.length - PINNED_ROW_COUNT && matchCount > queue.length;
  return needsMoreRows ? refreshQueue() : loadDetails();
}

/** Selects the next term that still matches the status filter. */
export function selectNextMatch() {
  const { queue, currentIndex } = state;
  const nextIndex = queue.findIndex(
    (term, index) => index > currentIndex && matchesStatusFilter(term),
  );
  selectIndex(nextIndex < 0 ? queue.length : nextIndex);
}

/**
 * Makes `term` current. Unless it precedes the current term, it is moved to the current index, so
 * that no term is skipped.
 * @param {string} term
 */
export function selectTerm(term) {
  const { queue, currentIndex } = state;
  state.queue = [...new Set(queue.toSpliced(currentIndex, 0, term))];
  selectIndex(state.queue.indexOf(term));
}

/** Loads the details of the current term, and prefetches those of the next. */
async function loadDetails() {
  const [term, nextTerm] = state.queue.slice(state.currentIndex);
  const details = term && (await fetchDetails(term));
  if (!details || term !== state.queue[state.currentIndex]) return;
  cacheRows([details.row, ...details.similar]);
  // The list of similar terms must not change once the reviewer has checked one.
  updateState(state.draft.checkedTerms.length > 0 ? {} : { details });
  if (nextTerm && prefetchedDetails?.row.term !== nextTerm) {
    prefetchedDetails = await fetchDetails(nextTerm);
  }
  cacheRows(prefetchedDetails?.similar ?? []);
}
