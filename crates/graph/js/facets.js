// Filters, counts and relates cases by their facets, which are the nodes that cases share.

import { getRelations, searchIndex } from "graph/data.js";
import { caseCount } from "graph/search.js";

/** @import { CaseRecord, FacetKind } from "graph/data.js" */

/** The contribution of a shared facet of each kind to the similarity of two cases. */
const SIMILARITY_WEIGHTS = { cause: 3, measure: 2, position: 1, system: 0, machine: 0 };

/**
 * Returns the ids of the cases that have all of `facetIds`.
 * @param {number[]} facetIds
 */
export function filterCases(facetIds) {
  const matchCounts = new Uint8Array(caseCount);
  for (const facetId of facetIds) {
    for (const caseId of searchIndex.facets[facetId].caseIds) matchCounts[caseId]++;
  }
  return [...matchCounts.keys()].filter((caseId) => matchCounts[caseId] === facetIds.length);
}

/**
 * Returns the facets of `kind` that occur in `caseIds`, by decreasing number of cases.
 * @param {FacetKind} kind
 * @param {number[]} caseIds
 */
export function countFacets(kind, caseIds) {
  const isIncluded = new Uint8Array(caseCount);
  for (const caseId of caseIds) isIncluded[caseId] = 1;
  /** @type {{ facetId: number, name: string, count: number }[]} */
  const facetCounts = [];
  searchIndex.facets.forEach((facet, facetId) => {
    if (facet.kind !== kind) return;
    const count = facet.caseIds.reduce((sum, caseId) => sum + isIncluded[caseId], 0);
    if (count > 0) facetCounts.push({ facetId, name: facet.name, count });
  });
  return facetCounts.sort((a, b) => b.count - a.count);
}

/**
 * Returns the `maxCount` cases that are most similar to `record`, with the facets that they share.
 * A rare facet has more weight than a frequent one.
 * @param {number} caseId The id of `record`.
 * @param {CaseRecord} record
 * @param {number} maxCount
 */
export function findRelatedCases(caseId, record, maxCount) {
  const { facets } = searchIndex;
  const relations = getRelations(record, "position", "cause", "measure");
  const facetIds = relations.flatMap((relation) => relation.facetId ?? []);
  /** @type {Map<number, number>} */
  const scores = new Map();
  for (const { kind, caseIds } of facetIds.map((facetId) => facets[facetId])) {
    const weight = SIMILARITY_WEIGHTS[kind] / Math.log(1 + caseIds.length);
    for (const otherId of caseIds) scores.set(otherId, (scores.get(otherId) ?? 0) + weight);
  }
  scores.delete(caseId);
  return [...scores]
    .sort(([, a], [, b]) => b - a)
    .slice(0, maxCount)
    .map(([otherId]) => ({
      caseId: otherId,
      sharedFacetIds: facetIds.filter((facetId) => facets[facetId].caseIds.includes(otherId)),
    }));
}
