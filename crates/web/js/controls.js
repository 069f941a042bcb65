// The buttons and input fields below the current term, each labelled with its shortcut key.

/** @import { EntityType } from "web/api_types.js" */
import { createElement, isComposing, updateChildren } from "page/dom.js";
import { translate } from "page/messages.js";
import { createActionButton, createKeyLabel } from "web/components.js";
import { acceptWithDefaultType, submitDecision, undoLastDecision } from "web/decisions.js";
import { getDefaultType, getDraftFields, moveBoundary, resetDraft } from "web/draft.js";
import { applyTypeColour, getTypeDisplayName } from "web/labels.js";
import { selectIndex } from "web/queue.js";
import { addStateListener, state, updateDraft } from "web/state.js";

/** The digit keys 1 to 9 select the first entity types. */
const MAX_TYPE_SHORTCUTS = 9;

export const canonicalInput = createElement("input", {
  id: "canonical",
  placeholder: translate("canonical-placeholder"),
  autocomplete: "off",
  maxLength: 200,
});
export const noteInput = createElement("input", {
  id: "note",
  placeholder: translate("note-placeholder"),
  autocomplete: "off",
  maxLength: 1000,
});
const newTypeInput = createElement("input", {
  id: "new-type",
  placeholder: translate("new-type-placeholder"),
  maxLength: 200,
});
const typeButtons = createElement("span", "type-buttons");
const decisionButtons = createElement("div", "decision-buttons");

export const controlPanel = createElement(
  "div",
  { id: "controls" },
  createElement(
    "div",
    "edit-controls",
    createBoundaryControl("start", "Q", "W"),
    createBoundaryControl("end", "O", "P"),
    createElement("label", "field", canonicalInput, createKeyLabel("C")),
    createElement("label", "field", noteInput, createKeyLabel("N")),
  ),
  createElement("div", "type-controls", typeButtons, newTypeInput),
  decisionButtons,
);

/**
 * @param {"start" | "end"} boundary
 * @param {string} leftKey
 * @param {string} rightKey
 */
function createBoundaryControl(boundary, leftKey, rightKey) {
  const moveLeft = () => moveBoundary(boundary, -1);
  const moveRight = () => moveBoundary(boundary, 1);
  return createElement(
    "span",
    "boundary-control",
    createActionButton("borderless", moveLeft, "‹", createKeyLabel(leftKey)),
    translate(`${boundary}-boundary`),
    createActionButton("borderless", moveRight, createKeyLabel(rightKey), "›"),
  );
}

/**
 * @param {EntityType} entityType
 * @param {number} index
 */
function createTypeButton({ name, display }, index) {
  const button = createActionButton(
    name === getDefaultType() ? "type default" : "type",
    () => submitDecision("accepted", name),
    index < MAX_TYPE_SHORTCUTS && createKeyLabel(String(index + 1)),
    display,
  );
  return applyTypeColour(button, name);
}

/**
 * Appends the number of affected terms to `label` if any similar term is checked.
 * @param {string} label
 */
function appendTermCount(label) {
  const count = state.draft.checkedTerms.length + 1;
  return count > 1 ? translate("bulk-action", { label, count }) : label;
}

function createDecisionButtons() {
  const type = getDefaultType();
  const acceptLabel = appendTermCount(
    type ? translate("accept-as", { type: getTypeDisplayName(type) }) : translate("accept"),
  );
  const rejectLabel = appendTermCount(translate("reject"));
  const rejectTerm = () => submitDecision("rejected");
  const skipTerm = () => selectIndex(state.currentIndex + 1);
  return [
    createActionButton("accept", acceptWithDefaultType, acceptLabel, createKeyLabel("A")),
    state.draft.isNewTerm
      ? createActionButton("", resetDraft, translate("cancel"), createKeyLabel("Esc"))
      : createActionButton("reject", rejectTerm, rejectLabel, createKeyLabel("X")),
    createActionButton("", skipTerm, translate("skip"), createKeyLabel("↓")),
    createActionButton("", undoLastDecision, translate("undo"), createKeyLabel("Z")),
  ];
}

/**
 * Assigns `value` only if it differs, because any assignment ends an input method's composition.
 * @param {HTMLInputElement} input
 * @param {string} value
 */
function setInputValue(input, value) {
  if (input.value !== value) input.value = value;
}

function renderControls() {
  const { canonical, note } = getDraftFields();
  setInputValue(canonicalInput, canonical);
  setInputValue(noteInput, note);
  newTypeInput.hidden = state.progress?.hasFixedTypes ?? true;
  updateChildren(typeButtons, ...state.entityTypes.map(createTypeButton));
  updateChildren(decisionButtons, ...createDecisionButtons());
}

canonicalInput.addEventListener("input", () => updateDraft({ canonical: canonicalInput.value }));
noteInput.addEventListener("input", () => updateDraft({ note: noteInput.value }));
newTypeInput.addEventListener("keydown", (event) => {
  const type = newTypeInput.value.trim();
  if (event.key !== "Enter" || isComposing(event) || !type) return;
  submitDecision("accepted", type);
  newTypeInput.value = "";
});
addStateListener(renderControls);
