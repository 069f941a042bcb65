// Submission and undo of decisions, with optimistic updates and sequential requests.

/** @import { QueueRow, TermDecision, VoteReport } from "web/api_types.js" */
/** @import { UnsavedChange } from "web/state.js" */
import { translate } from "page/messages.js";
import { fetchDetails, postVotes, postWithdrawals } from "web/api_client.js";
import {
  getDefaultType,
  getDraftFields,
  getDraftRow,
  getDraftTerm,
  getSimilarRows,
  resetDraft,
} from "web/draft.js";
import { refreshQueue, selectNextMatch, selectTerm } from "web/queue.js";
import {
  cacheRows,
  getSavedRow,
  hasUnsavedChanges,
  showToast,
  state,
  storeProgress,
  updateState,
} from "web/state.js";

/** @type {{term: string, pendingReport: Promise<VoteReport | undefined>}[]} */
const undoStack = [];
/** @type {Promise<unknown>} */
let lastRequest = Promise.resolve();

/**
 * Submits a decision on the draft term and on the checked similar terms.
 * @param {"accepted" | "rejected"} status
 * @param {string | null} type
 */
export function submitDecision(status, type = null) {
  const { isNewTerm, checkedTerms, selection } = state.draft;
  const draftTerm = getDraftTerm();
  // Unsaved decisions must not accumulate, because closing the tab would discard them.
  if (!draftTerm || state.serverError) return;
  if (isNewTerm && status === "rejected") return resetDraft();

  const { reviewer } = state;
  const row = getDraftRow();
  const term = row?.term ?? draftTerm;
  const checkedRows = getSimilarRows("pending").filter(({ term }) => checkedTerms.includes(term));
  /** @type {Omit<TermDecision, "seen">[]} */
  const decisions = [
    {
      term,
      verdict: { status, type, ...getDraftFields() },
      corrected: row && selection && status === "accepted" ? draftTerm : undefined,
    },
    ...checkedRows.map(({ term }) => ({ term, verdict: { status, type } })),
  ];
  const displayedRows = [row, ...checkedRows];
  const pendingReport = enqueueRequest(decisions, async () => {
    const newTermDetails = isNewTerm && (await fetchDetails(term));
    if (newTermDetails) cacheRows([newTermDetails.row]);
    const versionedDecisions = decisions.map((decision, index) => ({
      ...decision,
      seen: getSeenRevision(decision.term, displayedRows[index]),
    }));
    return postVotes(reviewer, versionedDecisions);
  });
  undoStack.push({ term, pendingReport });

  if (isNewTerm) resetDraft();
  else selectNextMatch();
  const successMessage = isNewTerm ? translate("term-added", { term }) : "";
  pendingReport.then((report) => report && showReport(report, successMessage));
}

export function acceptWithDefaultType() {
  submitDecision("accepted", getDefaultType());
}

/** Withdraws all votes of the last submitted decision. */
export async function undoLastDecision() {
  if (state.serverError) return;
  const lastDecision = undoStack.pop();
  if (!lastDecision) return showToast(translate("nothing-to-undo"));
  const { term, pendingReport } = lastDecision;
  selectTerm(term);
  const report = await enqueueRequest([{ term }], async () =>
    postWithdrawals((await pendingReport)?.undo ?? []),
  );
  // `rows` is cleared so that a restored conflict is not reported as a new one.
  if (report) showReport({ ...report, rows: [] }, translate("decision-undone", { term }));
}

/**
 * Returns the revision that a vote on `term` is based on. It includes the reviewer's own earlier
 * changes, or the store would treat a vote repeated after an undo as a duplicate. It excludes a
 * conflict that `displayedRow` did not show, or the vote would resolve that conflict.
 * @param {string} term
 * @param {QueueRow | undefined} displayedRow
 */
function getSeenRevision(term, displayedRow) {
  const { status, seen } = getSavedRow(term);
  const isUnseenConflict = status === "conflict" && displayedRow?.status !== "conflict";
  return isUnseenConflict ? (displayedRow?.seen ?? 0) : seen;
}

/**
 * Calls `sendRequest` after all earlier requests have completed.
 * @param {UnsavedChange[]} changes Displayed until the request completes.
 * @param {() => Promise<VoteReport | undefined>} sendRequest
 */
function enqueueRequest(changes, sendRequest) {
  updateState({ unsavedBatches: [...state.unsavedBatches, changes] });
  const pendingReport = lastRequest.then(async () => {
    const report = await sendRequest();
    if (report) {
      cacheRows(report.rows);
      storeProgress(report.progress);
    }
    updateState({ unsavedBatches: state.unsavedBatches.slice(1) });
    if (!hasUnsavedChanges()) refreshQueue();
    return report;
  });
  lastRequest = pendingReport;
  return pendingReport;
}

/**
 * @param {VoteReport} report
 * @param {string} successMessage Shown if no vote was overruled or caused a conflict.
 */
function showReport({ rows, overruled }, successMessage) {
  const conflictRow = rows.find((row) => row.status === "conflict");
  if (overruled.length > 0) {
    showToast(translate("vote-overruled", { terms: overruled.join(translate("list-separator")) }));
  } else if (conflictRow) {
    showToast(translate("vote-conflict", { term: conflictRow.term }));
  } else if (successMessage) {
    showToast(successMessage);
  }
}
