// The right column: similar terms for bulk decisions, and progress by entity type.

/** @import { QueueRow, TypeProgress } from "web/api_types.js" */
import { createElement, updateChildren } from "page/dom.js";
import { translate } from "page/messages.js";
import { createActionButton, createKeyLabel, formatCount } from "web/components.js";
import { getSimilarRows, toggleAllSimilarRows, toggleCheckedRows } from "web/draft.js";
import { applyTypeColour, createTypeLabel, getTypeDisplayName } from "web/labels.js";
import { addStateListener, state } from "web/state.js";

const similarPanel = createElement("section", { id: "similar", className: "card" });
const coveragePanel = createElement("section", { id: "coverage", className: "card" });

export const sidebar = createElement("aside", {}, similarPanel, coveragePanel);

/**
 * @param {QueueRow} row
 * @param {number} index
 */
function createCheckboxRow(row, index) {
  const button = createActionButton(
    "row",
    () => toggleCheckedRows([row]),
    createElement("span", "checkbox"),
    createElement("span", "term", row.term),
    createElement("span", "count", row.frequency ? formatCount(row.frequency) : ""),
    createKeyLabel(`⇧${index + 1}`),
  );
  button.role = "checkbox";
  button.ariaChecked = String(state.draft.checkedTerms.includes(row.term));
  return button;
}

/** @param {QueueRow} row */
function createAcceptedRow({ term, type }) {
  return createElement("div", "row", createElement("span", "term", term), createTypeLabel(type));
}

function renderSimilarPanel() {
  const pendingRows = getSimilarRows("pending");
  const acceptedRows = getSimilarRows("accepted");
  const hasPendingRows = pendingRows.length > 0;
  const selectAllButton = createActionButton(
    "borderless",
    toggleAllSimilarRows,
    translate("select-all"),
    createKeyLabel("B"),
  );
  const heading = createElement("h3", {}, translate("similar-heading"));
  updateChildren(
    similarPanel,
    createElement("div", "toolbar", heading, hasPendingRows && selectAllButton),
    createElement("div", "hint", translate(hasPendingRows ? "similar-hint" : "no-similar-terms")),
    ...pendingRows.map(createCheckboxRow),
    acceptedRows.length > 0 &&
      createElement("div", "hint subheading", translate("similar-accepted-heading")),
    ...acceptedRows.map(createAcceptedRow),
  );
}

/**
 * @param {TypeProgress} typeProgress
 * @param {number} maxValue The coverage or term count of a full-width bar.
 */
function createCoverageRow({ name, terms: termCount, coverage }, maxValue) {
  const barFill = createElement("span");
  barFill.style.width = `${maxValue && (100 * (coverage ?? termCount)) / maxValue}%`;
  const row = createElement(
    "div",
    "coverage-row",
    createElement("span", "term", getTypeDisplayName(name)),
    createElement("b", {}, formatCount(termCount)),
    createElement("span", "bar", barFill),
    createElement("span", "count", coverage === null ? "" : `${(100 * coverage).toFixed(1)}%`),
  );
  return applyTypeColour(row, name);
}

function renderCoveragePanel() {
  const types = state.progress?.types ?? [];
  const maxValue = Math.max(...types.map((type) => type.coverage ?? type.terms));
  const coverageHintKey = state.progress?.isSampled ? "sampled-coverage-hint" : "coverage-hint";
  const hintKey = types[0]?.coverage === null ? "term-count-hint" : coverageHintKey;
  coveragePanel.hidden = types.length === 0;
  updateChildren(
    coveragePanel,
    createElement("h3", {}, translate("coverage-heading")),
    createElement("div", "hint", translate(hintKey)),
    ...types.map((type) => createCoverageRow(type, maxValue)),
  );
}

addStateListener(renderSimilarPanel);
addStateListener(renderCoveragePanel);
