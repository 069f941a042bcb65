// Formats the labels and text fragments that several views use.

import { getRelations } from "graph/data.js";
import { splitAtMatches } from "graph/search.js";
import { createElement } from "page/dom.js";
import { translate } from "page/messages.js";

/**
 * @import { CaseRecord, RelationKind } from "graph/data.js"
 * @import { QueryTerm } from "graph/search.js"
 */

const MAX_EXCERPT_CHARS = 60;

/** @param {RelationKind | "symptom"} kind */
export function translateKind(kind) {
  return translate(`kind-${kind}`);
}

/**
 * Returns the symptom, or an excerpt of the analysis if `record` has no symptom.
 * @param {CaseRecord} record
 */
export function formatSymptom(record) {
  if (record.symptom) return record.symptom;
  const analysisChars = [...(getRelations(record, "analysis")[0]?.name ?? "")];
  const ellipsis = analysisChars.length > MAX_EXCERPT_CHARS ? translate("ellipsis") : "";
  const excerpt = analysisChars.slice(0, MAX_EXCERPT_CHARS).join("") + ellipsis;
  return translate("missing-symptom", { excerpt });
}

/**
 * Returns the symptom without a leading clause that only names the equipment.
 * @param {CaseRecord} record
 */
export function formatShortSymptom(record) {
  const symptom = formatSymptom(record);
  if (!symptom.startsWith(record.device)) return symptom;
  return symptom.slice(record.device.length).match(/^[，,。](.+)/s)?.[1] ?? symptom;
}

/**
 * Returns the number and the title of `record`, omitting a title that repeats the symptom.
 * @param {CaseRecord} record
 */
export function formatCaption({ number, title, symptom }) {
  const fields = [number && translate("case-number", { number }), title !== symptom && title];
  return fields.filter(Boolean).join(" · ");
}

/**
 * Creates a span of `text` in which the matches of `terms` are marked.
 * @param {string} text
 * @param {QueryTerm[]} terms
 */
export function highlightMatches(text, terms) {
  const children = splitAtMatches(text, terms).map((segment) =>
    segment.isMatch ? createElement("mark", {}, segment.text) : segment.text,
  );
  return createElement("span", {}, ...children);
}
