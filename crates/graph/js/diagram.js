// Draws the neighbourhood of one case: its symptom, its nodes, and other cases that share them.
//
// The nodes are laid out in columns, so labels never overlap. They are HTML elements, which clip
// long names and receive keyboard focus, above an SVG that holds only the edges.

import { formatShortSymptom, translateKind } from "graph/components.js";
import { getRelations, searchIndex } from "graph/data.js";
import { createButton, createElement } from "page/dom.js";
import { translate } from "page/messages.js";

/**
 * @import { CaseRecord, RelationKind, RelationRecord } from "graph/data.js"
 *
 * @typedef {{ caseId: number, sharedFacetIds: number[], record: CaseRecord }} RelatedCase
 * @typedef {{ left: number, right: number, y: number }} NodeBounds
 *   `left` and `right` are percentages of the width, and `y` is in pixels.
 *
 * @typedef {object} DiagramHandlers
 * @property {(caseId: number) => void} selectCase
 * @property {(facetId: number) => void} selectFacet
 */

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const ROW_HEIGHT_PIXELS = 50;
const COLUMN_WIDTH_PERCENT = 20.5;
const MAX_NODES_PER_KIND = 3;

class CaseDiagram {
  #edges = document.createElementNS(SVG_NAMESPACE, "svg");
  #rowCounts;
  #height;
  element = createElement("div", "diagram", this.#edges);

  /** @param {number[]} rowCounts The number of nodes in each column. Empty columns are omitted. */
  constructor(rowCounts) {
    this.#rowCounts = rowCounts;
    this.#height = Math.max(2, ...rowCounts) * ROW_HEIGHT_PIXELS;
    this.element.style.height = `${this.#height}px`;
    this.#edges.setAttribute("viewBox", `0 0 100 ${this.#height}`);
    this.#edges.setAttribute("preserveAspectRatio", "none");
  }

  /**
   * @param {HTMLElement} node
   * @param {number} column
   * @param {number} row
   * @returns {NodeBounds}
   */
  addNode(node, column, row) {
    const visibleColumnCount = this.#rowCounts.filter(Boolean).length;
    const width = (COLUMN_WIDTH_PERCENT * this.#rowCounts.length) / visibleColumnCount;
    const columnStride = (100 - width) / Math.max(1, visibleColumnCount - 1);
    const left = columnStride * this.#rowCounts.slice(0, column).filter(Boolean).length;
    const y = this.#height / 2 + (row - (this.#rowCounts[column] - 1) / 2) * ROW_HEIGHT_PIXELS;
    Object.assign(node.style, { left: `${left}%`, width: `${width}%`, top: `${y}px` });
    this.element.append(node);
    return { left, right: left + width, y };
  }

  /**
   * @param {NodeBounds} start The node on the left.
   * @param {NodeBounds} end
   * @param {RelationKind} kind
   */
  addEdge(start, end, kind) {
    const middleX = (start.right + end.left) / 2;
    const edge = document.createElementNS(SVG_NAMESPACE, "path");
    const curve = `C${middleX} ${start.y} ${middleX} ${end.y} ${end.left} ${end.y}`;
    edge.setAttribute("d", `M${start.right} ${start.y}${curve}`);
    edge.setAttribute("class", kind);
    this.#edges.append(edge);
  }
}

/**
 * Returns up to `MAX_NODES_PER_KIND` relations of each of `kinds`. If a kind has more, its last
 * entry is a placeholder that counts the omitted ones.
 * @param {CaseRecord} record
 * @param {RelationKind[]} kinds
 * @returns {RelationRecord[]}
 */
function selectVisibleRelations(record, ...kinds) {
  return kinds.flatMap((kind) => {
    const relations = getRelations(record, kind);
    if (relations.length <= MAX_NODES_PER_KIND) return relations;
    const visibleRelations = relations.slice(0, MAX_NODES_PER_KIND - 1);
    const count = relations.length - visibleRelations.length;
    return [...visibleRelations, { kind, name: translate("more-items", { count }) }];
  });
}

/**
 * Creates a node, which is a button if it has `onclick`.
 * @param {string} className
 * @param {string} label
 * @param {string} name
 * @param {() => void} [onclick]
 */
function createNode(className, label, name, onclick) {
  const children = [createElement("small", {}, label), createElement("span", {}, name)];
  const node = onclick
    ? createButton(`node ${className}`, onclick, ...children)
    : createElement("div", `node ${className}`, ...children);
  node.title = name;
  return node;
}

/**
 * @param {RelationRecord} relation
 * @param {DiagramHandlers} handlers
 */
function createRelationNode({ kind, name, facetId }, handlers) {
  const label = translateKind(kind);
  if (facetId === undefined) return createNode(kind, label, name);
  const facet = searchIndex.facets[facetId];
  const count = facet.caseIds.length;
  // A facet does not count the cases in which it is a suspected cause or a failed measure.
  const hasCount = kind === facet.kind && count > 1;
  const fullLabel = hasCount ? `${label} · ${translate("case-count", { count })}` : label;
  return createNode(kind, fullLabel, name, () => handlers.selectFacet(facetId));
}

/**
 * @param {CaseRecord} record
 * @param {RelatedCase[]} relatedCases
 * @param {DiagramHandlers} handlers
 */
export function createDiagram(record, relatedCases, handlers) {
  const leftRelations = selectVisibleRelations(record, "system", "machine", "analysis", "locating");
  const rightRelations = selectVisibleRelations(
    record,
    "position",
    "cause",
    "suspected-cause",
    "measure",
    "failed-measure",
  );
  /** @type {(relatedCase: RelatedCase) => number[]} */
  const findSharedRows = ({ sharedFacetIds }) =>
    rightRelations.flatMap(({ facetId }, row) =>
      sharedFacetIds.includes(facetId ?? -1) ? [row] : [],
    );
  // Sorting the cases by their first shared node reduces edge crossings.
  const visibleCases = relatedCases
    .filter((relatedCase) => findSharedRows(relatedCase).length > 0)
    .sort((a, b) => findSharedRows(a)[0] - findSharedRows(b)[0]);

  const diagram = new CaseDiagram([
    leftRelations.length,
    1,
    rightRelations.length,
    visibleCases.length,
  ]);
  const symptomNode = createNode("symptom", translateKind("symptom"), formatShortSymptom(record));
  const symptomBounds = diagram.addNode(symptomNode, 1, 0);
  leftRelations.forEach((relation, row) => {
    const bounds = diagram.addNode(createRelationNode(relation, handlers), 0, row);
    diagram.addEdge(bounds, symptomBounds, relation.kind);
  });
  const rightBounds = rightRelations.map((relation, row) => {
    const bounds = diagram.addNode(createRelationNode(relation, handlers), 2, row);
    diagram.addEdge(symptomBounds, bounds, relation.kind);
    return bounds;
  });
  visibleCases.forEach((relatedCase, row) => {
    const name = formatShortSymptom(relatedCase.record);
    const onclick = () => handlers.selectCase(relatedCase.caseId);
    const node = createNode("related-case", translate("related-case"), name, onclick);
    const bounds = diagram.addNode(node, 3, row);
    for (const sharedRow of findSharedRows(relatedCase)) {
      diagram.addEdge(rightBounds[sharedRow], bounds, rightRelations[sharedRow].kind);
    }
  });
  return diagram.element;
}
