// The dialogs that prompt for the reviewer's name and list the keyboard shortcuts.

import { createElement } from "page/dom.js";
import { translate } from "page/messages.js";
import { createActionButton, createKeyLabel } from "web/components.js";
import { state, updateState } from "web/state.js";

/** @type {Record<string, string[]>} Key names by action. The catalog has `shortcut-{action}`. */
const SHORTCUTS = {
  accept: ["A", "Enter"],
  "accept-as": ["1–9", "0"],
  reject: ["X"],
  navigate: ["↓", "↑"],
  undo: ["Z"],
  "move-start": ["Q", "W"],
  "move-end": ["O", "P"],
  "select-similar": ["B", "Shift 1–8"],
  "edit-fields": ["C", "N"],
  search: ["/"],
  cancel: ["Esc"],
};

const reviewerInput = createElement("input", {
  placeholder: translate("reviewer-placeholder"),
  required: true,
  pattern: ".*\\S.*",
  maxLength: 40,
});

export const welcomeDialog = createElement(
  "dialog",
  { id: "welcome", onclose: () => state.reviewer || promptForReviewer() },
  createElement("h2", {}, translate("welcome-heading")),
  createElement("p", "muted", translate("reviewer-prompt")),
  createElement(
    "form",
    { method: "dialog", onsubmit: saveReviewer },
    reviewerInput,
    createElement("button", "primary", translate("start-review")),
  ),
  createShortcutTable(["accept", "accept-as", "reject", "undo"]),
);

export const helpDialog = createElement(
  "dialog",
  { id: "help" },
  createElement("h2", {}, translate("shortcuts-heading")),
  createElement("p", "muted", translate("shortcuts-hint")),
  createShortcutTable(Object.keys(SHORTCUTS)),
  createActionButton("", () => helpDialog.close(), translate("close")),
);

/** @param {string[]} actions Keys of `SHORTCUTS`. */
function createShortcutTable(actions) {
  const rows = actions.map((action) =>
    createElement(
      "tr",
      {},
      createElement("td", {}, ...SHORTCUTS[action].map(createKeyLabel)),
      createElement("td", {}, translate(`shortcut-${action}`)),
    ),
  );
  return createElement("table", {}, ...rows);
}

export function promptForReviewer() {
  reviewerInput.value = state.reviewer;
  welcomeDialog.showModal();
}

function saveReviewer() {
  updateState({ reviewer: reviewerInput.value.trim() });
  localStorage.setItem("reviewer", state.reviewer);
}
