// Keyboard shortcuts.

import { isComposing } from "page/dom.js";
import { blurActiveElement } from "web/components.js";
import { canonicalInput, noteInput } from "web/controls.js";
import { acceptWithDefaultType, submitDecision, undoLastDecision } from "web/decisions.js";
import { helpDialog } from "web/dialogs.js";
import {
  createSnippet,
  draftNewTerm,
  getSimilarRows,
  moveBoundary,
  resetDraft,
  toggleAllSimilarRows,
  toggleCheckedRows,
} from "web/draft.js";
import { selectIndex } from "web/queue.js";
import { clearSearch, searchInput } from "web/queue_panel.js";
import { state } from "web/state.js";

/** @type {Record<string, () => void>} Handlers that also run on auto-repeat, by key name. */
const REPEATING_HANDLERS = {
  ArrowDown: () => selectIndex(state.currentIndex + 1),
  ArrowUp: () => selectIndex(state.currentIndex - 1),
  Q: () => moveBoundary("start", -1),
  W: () => moveBoundary("start", 1),
  O: () => moveBoundary("end", -1),
  P: () => moveBoundary("end", 1),
};

/** @type {Record<string, (event: KeyboardEvent) => void>} Handlers that run once per key press. */
const SINGLE_PRESS_HANDLERS = {
  A: acceptWithDefaultType,
  Enter: acceptWithDefaultType,
  X: () => submitDecision("rejected"),
  Z: undoLastDecision,
  B: toggleAllSimilarRows,
  C: () => canonicalInput.focus(),
  N: () => noteInput.focus(),
  Slash: (event) => (event.shiftKey ? helpDialog.showModal() : searchInput.select()),
  Escape: () =>
    state.draft.selection || state.draft.checkedTerms.length > 0 ? resetDraft() : clearSearch(),
};

/**
 * Returns the name under which a key's handler is registered. An input method sets `key` to
 * "Process" or to a full-width character, so the physical `code` is the fallback.
 * @param {KeyboardEvent} event
 */
function getKeyName({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  // Without Num Lock, the number pad has navigation keys.
  if (code.startsWith("Numpad") && key !== "Process") return key;
  return code.replace(/^(Key|Digit|Numpad)/, "");
}

/**
 * @param {number} digit
 * @param {KeyboardEvent} event
 */
function handleDigitKey(digit, { shiftKey }) {
  const { entityTypes } = state;
  if (shiftKey) toggleCheckedRows(getSimilarRows("pending").slice(digit - 1, digit));
  else if (digit === 0) submitDecision("accepted");
  else if (digit <= entityTypes.length) submitDecision("accepted", entityTypes[digit - 1].name);
}

/** @param {KeyboardEvent} event */
function handleKeyInInput(event) {
  if (isComposing(event) || !["Enter", "Escape"].includes(event.key)) return;
  blurActiveElement();
  if (event.target !== searchInput) return;
  if (event.key === "Escape") clearSearch();
  else if (state.queue.length === 0) draftNewTerm(createSnippet(searchInput.value));
}

/** @param {KeyboardEvent} event */
export function handleKeyDown(event) {
  const { target } = event;
  if (document.querySelector("dialog[open]") || target instanceof HTMLSelectElement) return;
  if (target instanceof HTMLInputElement) return handleKeyInInput(event);
  const keyName = getKeyName(event);
  const isBrowserShortcut = event.altKey || ((event.ctrlKey || event.metaKey) && keyName !== "Z");
  if (isBrowserShortcut || (keyName === "Enter" && target !== document.body)) return;

  const repeatingHandler = REPEATING_HANDLERS[keyName];
  const singlePressHandler = /^\d$/.test(keyName)
    ? () => handleDigitKey(Number(keyName), event)
    : SINGLE_PRESS_HANDLERS[keyName];
  if (!repeatingHandler && !singlePressHandler) return;
  event.preventDefault();
  repeatingHandler?.();
  if (!event.repeat) singlePressHandler?.(event);
}
