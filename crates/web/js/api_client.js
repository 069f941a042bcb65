// Requests to the HTTP API, with retries and error reporting.

/** @import * as api from "web/api_types.js" */
/** @import { RequestError } from "web/state.js" */
import { translate } from "page/messages.js";
import { PAGE_CONFIG } from "web/page_config.js";
import { hasUnsavedChanges, showToast, updateState } from "web/state.js";

const TOKEN = new URLSearchParams(location.search).get("token") ?? "";
const RETRY_DELAY_MS = 1000;
/** The HTTP statuses of a request that would fail again if it were retried. */
const NON_RETRYABLE_STATUSES = [400, 413, 422];

/**
 * Returns the response's `body` on success, and otherwise an `error`. `status` is 0 if the server
 * is unreachable.
 * @param {string} path
 * @param {Record<string, string | undefined>} query
 * @param {RequestInit} [options]
 * @returns {Promise<{status: number, body?: any, error?: RequestError}>}
 */
async function sendRequest(path, query, options) {
  const parameters = new URLSearchParams({ lexicon: PAGE_CONFIG.lexiconId, token: TOKEN });
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) parameters.set(name, value);
  }
  try {
    const response = await fetch(`/api/${path}?${parameters}`, options);
    const body = await response.json();
    const { status } = response;
    return response.ok ? { status, body } : { status, error: localizeError(body) };
  } catch {
    const error = { code: "web-page-server-unreachable", message: translate("server-unreachable") };
    return { status: 0, error };
  }
}

/**
 * @param {api.ErrorResponse} response
 * @returns {RequestError}
 */
function localizeError({ code, translations }) {
  return { code, message: translations[document.documentElement.lang] };
}

/**
 * @param {api.QueueFilter} filter
 * @param {number} limit
 * @returns {Promise<api.QueueListing | undefined>}
 */
export async function fetchListing(filter, limit) {
  const { body, error } = await sendRequest("terms", { ...filter, limit: String(limit) });
  if (!hasUnsavedChanges()) updateState({ serverError: error });
  return body;
}

/**
 * @param {string} term
 * @returns {Promise<api.TermDetails | undefined>}
 */
export async function fetchDetails(term) {
  return (await sendRequest("term", { term })).body;
}

/**
 * @param {string} reviewer
 * @param {api.TermDecision[]} decisions
 */
export function postVotes(reviewer, decisions) {
  return postWithRetry("votes", { reviewer, decisions });
}

/** @param {api.ActiveVote[]} votes */
export function postWithdrawals(votes) {
  return postWithRetry("withdrawals", votes);
}

/**
 * Posts `payload` until the server saves it. Returns `undefined` if it is rejected as invalid.
 * @param {string} path
 * @param {object} payload
 * @returns {Promise<api.VoteReport | undefined>}
 */
async function postWithRetry(path, payload) {
  const headers = { "Content-Type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify(payload) };
  for (;;) {
    const { status, body, error } = await sendRequest(path, {}, options);
    if (body || NON_RETRYABLE_STATUSES.includes(status)) {
      updateState({ serverError: undefined });
      if (error) showToast(translate("save-failed", { reason: error.message }));
      return body;
    }
    updateState({ serverError: error });
    await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
  }
}
