// The middle column: the current term, or an empty state if there is none.

/** @import { ActiveVote, QueueRow } from "web/api_types.js" */
import { createElement, updateChildren } from "page/dom.js";
import { translate } from "page/messages.js";
import { createActionButton, createKeyLabel, formatCount } from "web/components.js";
import { contextList } from "web/context_list.js";
import { controlPanel } from "web/controls.js";
import { undoLastDecision } from "web/decisions.js";
import { getDraftRow, getDraftTerm } from "web/draft.js";
import { createAssessmentLabels } from "web/labels.js";
import { selectTerm, updateFilter } from "web/queue.js";
import { addStateListener, state } from "web/state.js";

const RELATIONS = /** @type {const} */ (["longer", "shorter", "variants"]);

const termHeader = createElement("div", "term-header");
const voteList = createElement("div", { id: "votes" });
const relatedTermList = createElement("div", { id: "related-terms" });
const detailsPanel = createElement("div", "term-details", voteList, contextList, relatedTermList);
const emptyState = createElement("div", { id: "empty-state" });
const termSections = [termHeader, detailsPanel, controlPanel];

export const termCard = createElement("main", "card", ...termSections, emptyState);

/** @param {QueueRow | undefined} row `undefined` for a new term. */
function createMetadataLabels(row) {
  if (!row) return [createElement("span", "chip", translate("new-term"))];
  if (state.draft.selection) {
    return [createElement("span", "chip", translate("corrected-from", { term: row.term }))];
  }
  const labels = row.status === "pending" || row.isUnsaved ? [] : createAssessmentLabels(row);
  if (!row.frequency) return labels;
  const statistics = translate("term-statistics", {
    frequency: formatCount(row.frequency),
    document_count: formatCount(row.documents ?? 0),
  });
  return [...labels, createElement("span", "muted", statistics)];
}

/** @param {ActiveVote} vote */
function createVoteRow(vote) {
  return createElement(
    "div",
    "vote",
    createElement("b", {}, vote.reviewer || translate("no-reviewer")),
    ...createAssessmentLabels(vote),
    createElement("span", "muted", vote.note),
  );
}

/**
 * Returns a row of the terms with this `relation` to the current one, or `null` if there are none.
 * @param {(typeof RELATIONS)[number]} relation
 */
function createRelatedTermRow(relation) {
  const items = (state.details?.[relation] ?? []).map((term) =>
    relation === "variants"
      ? createElement("span", {}, term)
      : createActionButton("related-term", () => selectTerm(term), term),
  );
  const label = createElement("span", "muted", translate(`related-${relation}`));
  return items.length > 0 ? createElement("div", {}, label, ...items) : null;
}

function createEmptyStateContent() {
  const { filter, queue, matchCount } = state;
  const createMessage = (/** @type {string} */ key) => createElement("p", {}, translate(key));
  const undoButton = createActionButton(
    "",
    undoLastDecision,
    translate("undo"),
    createKeyLabel("Z"),
  );
  if (matchCount > 0) {
    const restartButton = createActionButton(
      "primary",
      () => updateFilter({}),
      translate("back-to-top"),
    );
    return [createMessage("end-of-list"), restartButton, undoButton];
  }
  if (filter.search || filter.type !== undefined || filter.status !== "pending") {
    return [createMessage("no-matches")];
  }
  return queue.length > 0
    ? [createElement("div", "check-mark", "✓"), createMessage("review-complete"), undoButton]
    : [createMessage("no-candidates")];
}

function renderTermCard() {
  const term = getDraftTerm();
  const row = getDraftRow();
  for (const section of termSections) section.hidden = !term;
  emptyState.hidden = Boolean(term) || !state.progress;
  updateChildren(emptyState, ...createEmptyStateContent());
  updateChildren(
    termHeader,
    createElement("h2", { id: "term" }, term),
    createElement("div", "term-metadata", ...createMetadataLabels(row)),
  );

  const hasConflict = row?.status === "conflict";
  voteList.className = hasConflict ? "has-conflict" : "";
  updateChildren(
    voteList,
    hasConflict && createElement("div", {}, translate("conflict-hint")),
    ...(row?.votes ?? []).map(createVoteRow),
  );
  updateChildren(relatedTermList, ...(row ? RELATIONS.map(createRelatedTermRow) : []));
}

addStateListener(renderTermCard);
