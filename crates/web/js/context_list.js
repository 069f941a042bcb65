// The example sentences of the current term. Selecting text in one drafts a new term.

/** @import { ContextSnippet } from "web/api_types.js" */
import { createElement, updateChildren } from "page/dom.js";
import { translate } from "page/messages.js";
import { draftNewTerm, splitSnippet } from "web/draft.js";
import { addStateListener, state } from "web/state.js";

export const contextList = createElement("div", { id: "contexts" });

/** @param {ContextSnippet} snippet */
function createContextItem(snippet) {
  const { selection } = state.draft;
  const isEdited = selection?.text === snippet.text;
  const [prefix, term, suffix] = splitSnippet(isEdited ? selection : snippet);
  const { file = "", line } = snippet;
  const highlight = createElement("mark", isEdited ? "edited" : "", term);
  return createElement(
    "blockquote",
    {},
    createElement("p", {}, prefix, highlight, suffix),
    createElement("cite", {}, line ? translate("context-location", { file, line }) : file),
  );
}

function draftSelectedText() {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return;
  const range = selection.getRangeAt(0);
  const paragraph = range.startContainer.parentElement?.closest("#contexts p");
  if (!paragraph) return;
  const prefixRange = new Range();
  prefixRange.setStart(paragraph, 0);
  prefixRange.setEnd(range.startContainer, range.startOffset);
  const text = paragraph.textContent;
  const start = [...prefixRange.toString()].length;
  // The selection can extend beyond the paragraph.
  const end = Math.min(start + [...range.toString()].length, [...text].length);
  selection.removeAllRanges();
  draftNewTerm({ text, start, end });
}

function renderContextList() {
  const snippets = state.details?.contexts;
  const hintKey = snippets?.length ? "context-hint" : "no-contexts";
  updateChildren(
    contextList,
    ...(snippets ?? []).map(createContextItem),
    snippets && createElement("div", "hint", translate(hintKey)),
  );
}

document.addEventListener("mouseup", draftSelectedText);
addStateListener(renderContextList);
