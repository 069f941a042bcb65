// Decompresses the search index and the cases that the page embeds.
//
// The id of a case is its index in the input, and that of a facet its index in `facets`.

import { getElement } from "page/dom.js";

/**
 * @typedef {"system" | "machine" | "position" | "cause" | "measure"} FacetKind
 * @typedef {FacetKind | "analysis" | "locating" | "suspected-cause" | "failed-measure"}
 *   RelationKind
 * @typedef {{ kind: FacetKind, name: string, caseIds: number[] }} SearchFacet
 * @typedef {{ kind: RelationKind, name: string, facetId?: number }} RelationRecord
 *
 * @typedef {object} SearchIndex
 * @property {number} casesPerChunk
 * @property {string} text
 * @property {Record<string, string>} charFolds
 * @property {Record<string, string>} canonicalForms
 * @property {SearchFacet[]} facets
 *
 * @typedef {object} CaseRecord
 * @property {string} symptom
 * @property {string} number
 * @property {string} title
 * @property {string} device
 * @property {string} measure
 * @property {string} note
 * @property {string} file
 * @property {string} sheet
 * @property {number} line
 * @property {RelationRecord[]} relations
 */

/**
 * Parses the base64-encoded, gzipped JSON in `element`.
 * @param {Element} element
 */
function decompressJson(element) {
  const binaryString = atob(element.textContent);
  const bytes = new Uint8Array(binaryString.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binaryString.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/** @type {SearchIndex} */
export const searchIndex = await decompressJson(getElement("search-index"));

const chunkElements = document.querySelectorAll("script.case-chunk");
/** @type {Promise<CaseRecord[]>[]} */
const chunkCache = [];

/**
 * Returns the case with `caseId`, decompressing its chunk on first use.
 * @param {number} caseId
 */
export async function loadCase(caseId) {
  const chunkIndex = Math.floor(caseId / searchIndex.casesPerChunk);
  chunkCache[chunkIndex] ??= decompressJson(chunkElements[chunkIndex]);
  return (await chunkCache[chunkIndex])[caseId % searchIndex.casesPerChunk];
}

/**
 * Returns the relations of `record` that have one of `kinds`, in the order of `kinds`.
 * @param {CaseRecord} record
 * @param {RelationKind[]} kinds
 */
export function getRelations(record, ...kinds) {
  return kinds.flatMap((kind) => record.relations.filter((relation) => relation.kind === kind));
}
