// Edits to the next decision: moving a boundary, adding a term and checking similar terms.

/** @import { ContextSnippet } from "web/api_types.js" */
import { getCurrentRow, getRow, state, updateDraft, updateState } from "web/state.js";

/**
 * Splits a snippet's text into the part before its span, the span, and the part after it.
 * @param {ContextSnippet} snippet
 */
export function splitSnippet({ text, start, end }) {
  const chars = [...text];
  const parts = [chars.slice(0, start), chars.slice(start, end), chars.slice(end)];
  return parts.map((part) => part.join(""));
}

/**
 * Creates a snippet whose span is all of `text`.
 * @param {string} text
 * @returns {ContextSnippet}
 */
export function createSnippet(text) {
  return { text, start: 0, end: [...text].length };
}

/** @param {ContextSnippet} snippet */
function getSelectedText(snippet) {
  return splitSnippet(snippet)[1].trim();
}

/** Returns the term to which the next decision applies, with any boundary change. */
export function getDraftTerm() {
  const { selection } = state.draft;
  return selection ? getSelectedText(selection) : getCurrentRow()?.term;
}

/** Returns the row to which the next decision applies, or `undefined` for a new term. */
export function getDraftRow() {
  return state.draft.isNewTerm ? undefined : getCurrentRow();
}

/** Returns the entity type that accepting assigns unless the reviewer chooses another. */
export function getDefaultType() {
  const row = getDraftRow();
  return row?.type ?? row?.suggestedType ?? null;
}

/** Returns the canonical form and the note of the next decision. */
export function getDraftFields() {
  const row = getDraftRow();
  const ownVote = row?.votes.findLast((vote) => vote.reviewer === state.reviewer);
  // In a rejected row, `canonical` holds the correction.
  const savedCanonical = row?.status === "rejected" ? undefined : row?.canonical;
  const { canonical = savedCanonical ?? "", note = ownVote?.note ?? "" } = state.draft;
  return { canonical, note };
}

/**
 * Moves one boundary of the draft term by `delta` characters within its context.
 * @param {"start" | "end"} boundary
 * @param {number} delta
 */
export function moveBoundary(boundary, delta) {
  const row = getCurrentRow();
  const original = row && (state.details?.contexts[0] ?? createSnippet(row.term));
  const current = state.draft.selection ?? original;
  if (!current) return;
  const moved = { ...current, [boundary]: current[boundary] + delta };
  if (moved.start < 0 || moved.end > [...moved.text].length || !getSelectedText(moved)) return;
  const isOriginal =
    !state.draft.isNewTerm && moved.start === original?.start && moved.end === original.end;
  updateDraft({ selection: isOriginal ? undefined : moved });
}

/**
 * Replaces the draft with a new term, unless the span of `selection` is blank.
 * @param {ContextSnippet} selection
 */
export function draftNewTerm(selection) {
  if (!getSelectedText(selection)) return;
  updateState({ draft: { selection, isNewTerm: true, checkedTerms: [] } });
}

export function resetDraft() {
  updateState({ draft: { checkedTerms: [] } });
}

/**
 * Returns the rows of the terms that are similar to the current one and have `status`.
 * @param {"pending" | "accepted"} status
 */
export function getSimilarRows(status) {
  const similarRows = state.draft.isNewTerm ? [] : (state.details?.similar ?? []);
  return similarRows.map(({ term }) => getRow(term)).filter((row) => row.status === status);
}

/**
 * Checks `rows`, or unchecks them if all are checked.
 * @param {{term: string}[]} rows
 */
export function toggleCheckedRows(rows) {
  const { checkedTerms } = state.draft;
  const terms = rows.map((row) => row.term);
  const otherTerms = checkedTerms.filter((term) => !terms.includes(term));
  const areAllChecked = terms.every((term) => checkedTerms.includes(term));
  updateDraft({ checkedTerms: areAllChecked ? otherTerms : [...otherTerms, ...terms] });
}

export function toggleAllSimilarRows() {
  toggleCheckedRows(getSimilarRows("pending"));
}
