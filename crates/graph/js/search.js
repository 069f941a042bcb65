// Ranks cases against a query, with BM25 over tokens and token bigrams. A token is a Chinese
// character, a Latin word or a number.
//
// Chinese has no spaces and operators have no fixed vocabulary, so bigrams outperform a segmenter.
// The text is scanned once per term, which takes milliseconds; an inverted index takes seconds.

import { searchIndex } from "graph/data.js";

/**
 * @typedef {object} QueryTerm
 * @property {string} text
 * @property {boolean} isSignificant Whether a match of this term alone makes a case a result.
 */

const BM25_K1 = 1.2;
const BM25_B = 0.5;
/** The relative weight of a term that is not significant, or that contains a stop word. */
const WEAK_TERM_WEIGHT = 0.4;
const STOP_WORD_PATTERN = /[的了是有在就也很我个]/;
/** Cases that score less than this fraction of the best score are omitted. */
const MIN_RELATIVE_SCORE = 0.3;

/** The offset of each case's line in the indexed text, followed by the end of the last line. */
const lineOffsets = [0];
for (const line of searchIndex.text.split("\n")) {
  lineOffsets.push(lineOffsets[lineOffsets.length - 1] + line.length + 1);
}
export const caseCount = lineOffsets.length - 1;
const meanLineLength = lineOffsets[caseCount] / caseCount;
/** Pairs of a spelling and its canonical form, with the longest spelling first. */
const canonicalForms = Object.entries(searchIndex.canonicalForms).sort(
  ([a], [b]) => b.length - a.length,
);

/** @param {string} char */
function foldChar(char) {
  return searchIndex.charFolds[char] ?? char;
}

/**
 * Normalizes `query`, and appends the canonical form of each variant spelling in it.
 * @param {string} query
 */
function expandQuery(query) {
  let expandedQuery = [...query].map(foldChar).join("");
  let unmatchedText = expandedQuery.replaceAll(/(?<=\p{sc=Han})\s+|\s+(?=\p{sc=Han})/gu, "");
  for (const [spelling, canonical] of canonicalForms) {
    if (findMatches(unmatchedText, spelling).next().done) continue;
    unmatchedText = unmatchedText.replaceAll(spelling, "|");
    expandedQuery += `|${canonical}`;
  }
  return expandedQuery;
}

/**
 * Returns the distinct terms of `query`, and of the canonical forms of the equipment that it names.
 * @param {string} query
 */
export function parseQuery(query) {
  /** @type {Map<string, QueryTerm>} */
  const terms = new Map();
  /** @type {(text: string, isSignificant: boolean) => void} */
  const addTerm = (text, isSignificant) => {
    if (!terms.get(text)?.isSignificant) terms.set(text, { text, isSignificant });
  };
  for (const phrase of expandQuery(query).match(/[\p{L}\d]+/gu) ?? []) {
    const tokens = phrase.match(/[a-z]+|\d+|./gu) ?? [];
    tokens.forEach((token, index) => {
      addTerm(token, tokens.length === 1 || [...token].length > 1);
      if (index > 0) addTerm(tokens[index - 1] + token, true);
    });
  }
  return [...terms.values()];
}

/**
 * Returns whether `offset` is inside a Latin word or a number: alarm 401 must not match 4010.
 * @param {string} text
 * @param {number} offset
 */
function isInsideToken(text, offset) {
  const [before, after] = [text.charCodeAt(offset - 1), text.charCodeAt(offset)];
  /** @type {(min: number, max: number) => boolean} */
  const areInRange = (min, max) => before >= min && before <= max && after >= min && after <= max;
  return areInRange(0x30, 0x39) || areInRange(0x61, 0x7a);
}

/**
 * Yields each offset at which `term` occurs in `text` as whole tokens.
 * @param {string} text
 * @param {string} term
 */
function* findMatches(text, term) {
  let offset = text.indexOf(term);
  while (offset >= 0) {
    const end = offset + term.length;
    if (!isInsideToken(text, offset) && !isInsideToken(text, end)) yield offset;
    offset = text.indexOf(term, end);
  }
}

/**
 * Returns the frequency of `term` in each case that contains it.
 * @param {string} term
 */
function collectPostings(term) {
  /** @type {{ caseId: number, frequency: number }[]} */
  const postings = [];
  let caseId = 0;
  for (const offset of findMatches(searchIndex.text, term)) {
    while (lineOffsets[caseId + 1] <= offset) caseId++;
    const lastPosting = postings.at(-1);
    if (lastPosting?.caseId === caseId) lastPosting.frequency++;
    else postings.push({ caseId, frequency: 1 });
  }
  return postings;
}

/**
 * Returns those of `candidateIds` that match `terms`, by decreasing score.
 * @param {QueryTerm[]} terms
 * @param {number[]} candidateIds
 */
export function rankCases(terms, candidateIds) {
  const scores = new Float32Array(caseCount);
  const hasSignificantMatch = new Uint8Array(caseCount);
  for (const { text, isSignificant } of terms) {
    const postings = collectPostings(text);
    const idf = Math.log(1 + (caseCount - postings.length + 0.5) / (postings.length + 0.5));
    const weight = idf * (isSignificant && !STOP_WORD_PATTERN.test(text) ? 1 : WEAK_TERM_WEIGHT);
    for (const { caseId, frequency } of postings) {
      const relativeLength = (lineOffsets[caseId + 1] - lineOffsets[caseId]) / meanLineLength;
      const lengthNorm = BM25_K1 * (1 - BM25_B + BM25_B * relativeLength);
      scores[caseId] += (weight * frequency) / (frequency + lengthNorm);
      if (isSignificant) hasSignificantMatch[caseId] = 1;
    }
  }
  const matchingIds = candidateIds.filter((caseId) => hasSignificantMatch[caseId]);
  const maxScore = matchingIds.reduce((max, caseId) => Math.max(max, scores[caseId]), 0);
  return matchingIds
    .filter((caseId) => scores[caseId] >= MIN_RELATIVE_SCORE * maxScore)
    .sort((a, b) => scores[b] - scores[a]);
}

/**
 * Splits the original `text` into segments that match a significant term and segments that do not.
 * @param {string} text
 * @param {QueryTerm[]} terms
 */
export function splitAtMatches(text, terms) {
  const chars = [...text];
  const foldedChars = chars.map(foldChar);
  const foldedText = foldedChars.join("");
  // For each code unit of `foldedText`, the index of its source in `chars`.
  const sourceIndices = foldedChars.flatMap((folded, index) => Array(folded.length).fill(index));
  const matchedIndices = new Set();
  for (const term of terms.filter(({ isSignificant }) => isSignificant)) {
    for (const offset of findMatches(foldedText, term.text)) {
      sourceIndices
        .slice(offset, offset + term.text.length)
        .forEach((index) => matchedIndices.add(index));
    }
  }
  /** @type {{ text: string, isMatch: boolean }[]} */
  const segments = [];
  chars.forEach((char, index) => {
    const isMatch = matchedIndices.has(index);
    const lastSegment = segments.at(-1);
    if (lastSegment?.isMatch === isMatch) lastSegment.text += char;
    else segments.push({ text: char, isMatch });
  });
  return segments;
}
