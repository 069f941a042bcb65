// The page's state, its change notifications, and the cache of rows from the server.

/** @import * as api from "web/api_types.js" */
import { PAGE_CONFIG } from "web/page_config.js";

/**
 * The reviewer's edits to the next decision.
 * @typedef {object} DecisionDraft
 * @property {api.ContextSnippet} [selection] The term with a moved boundary, or a new term.
 * @property {boolean} [isNewTerm] Whether `selection` is a new term instead of a correction.
 * @property {string} [canonical]
 * @property {string} [note]
 * @property {string[]} checkedTerms The similar terms to which the decision also applies.
 */

/**
 * A decision that the server has not confirmed, or an undo if `verdict` is absent.
 * @typedef {{term: string, verdict?: api.ReviewAssessment}} UnsavedChange
 */

/** @typedef {{code: string, message: string}} RequestError `message` is in the page's language. */

const TOAST_DURATION_MS = 4000;

export const state = {
  reviewer: PAGE_CONFIG.reviewer ?? localStorage.getItem("reviewer") ?? "",
  /** @type {api.QueueFilter} */
  filter: { status: "pending", search: "" },
  /** @type {string[]} */
  queue: [],
  /** The index of the current term in `queue`, or `queue.length` if there is none. */
  currentIndex: 0,
  /** The number of terms that match `filter`. */
  matchCount: 0,
  /** @type {api.TermDetails | undefined} */
  details: undefined,
  /** @type {DecisionDraft} */
  draft: { checkedTerms: [] },
  /** @type {api.ReviewProgress | undefined} */
  progress: undefined,
  /** @type {api.EntityType[]} Append-only, so that each type keeps its digit key and its colour. */
  entityTypes: [],
  /** @type {UnsavedChange[][]} The changes of each unconfirmed request, oldest first. */
  unsavedBatches: [],
  /** @type {RequestError | undefined} Set while requests to the server fail. */
  serverError: undefined,
  toastMessage: "",
};

/** @type {Map<string, api.QueueRow>} */
const rowCache = new Map();
const stateEvents = new EventTarget();
let toastTimer = 0;

/**
 * Applies `changes` to the state and calls the listeners.
 * @param {Partial<typeof state>} changes
 */
export function updateState(changes) {
  Object.assign(state, changes);
  stateEvents.dispatchEvent(new Event("change"));
}

/** @param {() => void} listener */
export function addStateListener(listener) {
  stateEvents.addEventListener("change", listener);
}

/** @param {Partial<DecisionDraft>} changes */
export function updateDraft(changes) {
  updateState({ draft: { ...state.draft, ...changes } });
}

/** @param {string} message */
export function showToast(message) {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => updateState({ toastMessage: "" }), TOAST_DURATION_MS);
  updateState({ toastMessage: message });
}

/**
 * Caches `rows`. Responses can arrive out of order, so the row with the later revision is kept.
 * @param {api.QueueRow[]} rows
 */
export function cacheRows(rows) {
  for (const row of rows) {
    const cachedRow = rowCache.get(row.term);
    if (cachedRow && cachedRow.seen > row.seen) continue;
    // The type that the accept key assigns must not change while the term is displayed.
    const isCurrent = row.term === state.queue[state.currentIndex];
    const { suggestedType } = cachedRow && isCurrent ? cachedRow : row;
    rowCache.set(row.term, { ...row, suggestedType });
  }
}

export function clearRowCache() {
  rowCache.clear();
}

/**
 * Stores `progress` and appends its new entity types, without calling the listeners.
 * @param {api.ReviewProgress} progress
 */
export function storeProgress(progress) {
  const knownNames = new Set(state.entityTypes.map(({ name }) => name));
  state.entityTypes.push(...progress.types.filter(({ name }) => name && !knownNames.has(name)));
  state.progress = progress;
}

/**
 * Returns the row of `term` as the server last sent it.
 * @param {string} term
 * @returns {api.QueueRow}
 */
export function getSavedRow(term) {
  return rowCache.get(term) ?? { term, status: "pending", seen: 0, votes: [] };
}

/**
 * Returns the row of `term` with its last unsaved change applied.
 * @param {string} term
 * @returns {api.QueueRow}
 */
export function getRow(term) {
  const row = getSavedRow(term);
  const change = state.unsavedBatches.flat().findLast((change) => change.term === term);
  return change ? { ...row, ...change.verdict, isUnsaved: true } : row;
}

export function getCurrentRow() {
  const { queue, currentIndex } = state;
  return currentIndex < queue.length ? getRow(queue[currentIndex]) : undefined;
}

export function hasUnsavedChanges() {
  return state.unsavedBatches.length > 0;
}
