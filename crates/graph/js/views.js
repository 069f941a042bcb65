// Renders a case as a search result, and in detail.

import {
  formatCaption,
  formatShortSymptom,
  formatSymptom,
  highlightMatches,
  translateKind,
} from "graph/components.js";
import { getRelations } from "graph/data.js";
import { createDiagram } from "graph/diagram.js";
import { createButton, createElement } from "page/dom.js";
import { translate } from "page/messages.js";

/**
 * @import { CaseRecord, RelationKind } from "graph/data.js"
 * @import { DiagramHandlers, RelatedCase } from "graph/diagram.js"
 * @import { QueryTerm } from "graph/search.js"
 */

/**
 * @param {CaseRecord} record
 * @param {RelationKind[]} kinds
 */
function getNodeNames(record, ...kinds) {
  return getRelations(record, ...kinds).map(({ name }) => name);
}

/** @param {string[]} texts */
function createListItems(texts) {
  return texts.map((text) => createElement("li", {}, text));
}

/**
 * @param {CaseRecord} record
 * @param {QueryTerm[]} terms
 * @param {() => void} onclick
 */
export function createResult(record, terms, onclick) {
  const equipment = getNodeNames(record, "system", "machine").join(" · ") || record.device;
  const caption = [equipment, formatCaption(record)].filter(Boolean).join(" · ");
  return createButton(
    "result",
    onclick,
    createElement("span", "caption", highlightMatches(caption, terms)),
    createElement("span", "result-symptom", highlightMatches(formatShortSymptom(record), terms)),
    createResultSummary(record, "cause"),
    createResultSummary(record, "measure"),
  );
}

/**
 * Creates the line of a result that lists its nodes of `kind`, unless it has none.
 * @param {CaseRecord} record
 * @param {"cause" | "measure"} kind
 */
function createResultSummary(record, kind) {
  const names = getNodeNames(record, kind);
  if (names.length === 0) return null;
  const label = createElement("b", {}, translate(`summary-${kind}`));
  const text = names.join(translate("item-separator"));
  return createElement("span", `result-summary ${kind}`, label, text);
}

/**
 * @param {CaseRecord} record
 * @param {QueryTerm[]} terms
 * @param {RelatedCase[]} relatedCases
 * @param {DiagramHandlers} handlers
 */
export function createCaseDetails(record, terms, relatedCases, handlers) {
  const diagramHint = createElement("small", {}, translate("diagram-hint"));
  return createElement(
    "div",
    {},
    createElement("p", "caption", formatCaption(record)),
    createElement("h2", {}, highlightMatches(formatSymptom(record), terms)),
    createElement(
      "div",
      "outcome-cards",
      createOutcomeCard(record, "cause", "suspected-cause"),
      createOutcomeCard(record, "measure", "failed-measure"),
    ),
    createElement(
      "section",
      {},
      createElement("h3", {}, translate("diagram"), diagramHint),
      createElement("div", "scroll-container", createDiagram(record, relatedCases, handlers)),
    ),
    createStepsSection(record),
    createSourceSection(record),
  );
}

/**
 * Creates a card that lists the nodes of `confirmedKind` above those of `unconfirmedKind`.
 * @param {CaseRecord} record
 * @param {RelationKind} confirmedKind
 * @param {RelationKind} unconfirmedKind
 */
function createOutcomeCard(record, confirmedKind, unconfirmedKind) {
  const confirmedItems = createListItems(getNodeNames(record, confirmedKind));
  const unconfirmedItems = createListItems(getNodeNames(record, unconfirmedKind));
  return createElement(
    "section",
    `outcome-card ${confirmedKind}`,
    createElement("h3", {}, translateKind(confirmedKind)),
    confirmedItems.length > 0
      ? createElement("ul", "confirmed", ...confirmedItems)
      : createElement("p", "muted", translate("not-extracted")),
    unconfirmedItems.length > 0 && createElement("h4", {}, translateKind(unconfirmedKind)),
    unconfirmedItems.length > 0 && createElement("ul", "unconfirmed", ...unconfirmedItems),
  );
}

/** @param {CaseRecord} record */
function createStepsSection(record) {
  const items = createListItems(getNodeNames(record, "locating"));
  if (items.length === 0) return null;
  const heading = createElement("h3", {}, translateKind("locating"));
  return createElement("section", "locating-steps", heading, createElement("ol", {}, ...items));
}

/** @param {CaseRecord} record */
function createSourceSection(record) {
  const entries = [
    [translate("device"), record.device],
    [translateKind("analysis"), getNodeNames(record, "analysis").join("")],
    [translateKind("measure"), record.measure],
    [translate("note"), record.note],
    [translate("source"), formatSourceLocation(record)],
  ]
    .filter(([, text]) => text !== "")
    .flatMap(([label, text]) => [createElement("dt", {}, label), createElement("dd", {}, text)]);
  if (entries.length === 0) return null;
  const heading = createElement("h3", {}, translate("source-text"));
  return createElement("section", "source-text", heading, createElement("dl", {}, ...entries));
}

/** @param {CaseRecord} record */
function formatSourceLocation({ file, sheet, line }) {
  const fields = [file, sheet, line > 0 && translate("line-number", { line })];
  return fields.filter(Boolean).join(translate("location-separator"));
}
