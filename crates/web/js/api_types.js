// JSDoc types of the HTTP API. They mirror src/api_types.rs and the types that it refers to.

/** @typedef {"pending" | "accepted" | "rejected" | "conflict"} ReviewStatus */

/**
 * @typedef {object} ReviewAssessment
 * @property {ReviewStatus} status
 * @property {string | null} [type]
 * @property {string | null} [canonical]
 * @property {string} [note]
 */

/** @typedef {ReviewAssessment & {reviewer: string, term: string, seen: number}} ActiveVote */

/**
 * @typedef {object} TermMetadata
 * @property {string} term
 * @property {number} seen The store revision that the row was read from.
 * @property {ActiveVote[]} votes
 * @property {number | null} [frequency]
 * @property {number | null} [documents]
 * @property {string | null} [suggestedType]
 * @property {boolean} [isUnsaved] Set by the page until the server confirms a decision.
 */

/** @typedef {TermMetadata & ReviewAssessment} QueueRow */

/**
 * A sentence, and the span of a term in it, in code points.
 * @typedef {object} ContextSnippet
 * @property {string} text
 * @property {number} start
 * @property {number} end
 * @property {string} [file]
 * @property {number} [line]
 */

/**
 * @typedef {object} TermDetails
 * @property {QueueRow} row
 * @property {ContextSnippet[]} contexts
 * @property {string[]} longer
 * @property {string[]} shorter
 * @property {string[]} variants
 * @property {QueueRow[]} similar
 */

/** @typedef {{name: string, display: string}} EntityType */

/**
 * The accepted terms of one entity type. Untyped terms have the empty `name`.
 * @typedef {EntityType & {terms: number, coverage: number | null}} TypeProgress
 */

/**
 * @typedef {object} ReviewProgress
 * @property {number} revision
 * @property {Record<ReviewStatus, number>} counts
 * @property {TypeProgress[]} types
 * @property {boolean} hasFixedTypes
 * @property {boolean} isSampled
 */

/** @typedef {{status?: ReviewStatus, type?: string, search: string}} QueueFilter */

/**
 * @typedef {object} QueueListing
 * @property {QueueRow[]} rows
 * @property {number} total
 * @property {ReviewProgress} progress
 * @property {boolean} isRanking
 */

/**
 * @typedef {object} TermDecision
 * @property {string} term
 * @property {number} seen
 * @property {ReviewAssessment} verdict
 * @property {string} [corrected]
 */

/**
 * @typedef {object} VoteReport
 * @property {QueueRow[]} rows
 * @property {ActiveVote[]} undo
 * @property {string[]} overruled
 * @property {ReviewProgress} progress
 */

/**
 * @typedef {object} ErrorResponse
 * @property {string} code
 * @property {Record<string, string>} translations The message, by language tag.
 */

export {};
