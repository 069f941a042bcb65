// The page header, the error banner and the toast.

import { createElement, updateChildren } from "page/dom.js";
import { translate } from "page/messages.js";
import { createActionButton, createKeyLabel, formatCount } from "web/components.js";
import { helpDialog, promptForReviewer } from "web/dialogs.js";
import { PAGE_CONFIG } from "web/page_config.js";
import { addStateListener, hasUnsavedChanges, state } from "web/state.js";

const SEGMENT_STATUSES = /** @type {const} */ (["accepted", "rejected", "conflict", "pending"]);

export const pageHeader = createElement("header");
export const errorBanner = createElement("div", { id: "error-banner", role: "alert" });
export const toast = createElement("div", { id: "toast", role: "status" });

function createProgressBar() {
  if (!state.progress) return createElement("div");
  const { counts } = state.progress;
  const segments = SEGMENT_STATUSES.map((status) => {
    const segment = createElement("span", status);
    segment.style.flexGrow = String(counts[status]);
    return segment;
  });
  const label = translate("progress", {
    reviewed_count: formatCount(counts.accepted + counts.rejected + counts.conflict),
    pending_count: formatCount(counts.pending),
  });
  return createElement("div", { id: "progress" }, createElement("div", "bar", ...segments), label);
}

function createLanguageLink() {
  const url = new URL(location.href);
  url.searchParams.set("lang", document.documentElement.lang === "en" ? "zh" : "en");
  return createElement("a", { href: url.href }, translate("other-language"));
}

function renderHeader() {
  const saveStatus = hasUnsavedChanges() ? "saving" : "saved";
  const lexiconName = createElement("span", "muted", PAGE_CONFIG.lexiconName);
  updateChildren(
    pageHeader,
    createElement("h1", {}, translate("title"), lexiconName),
    createProgressBar(),
    createElement("span", { id: "save-status", className: saveStatus }, translate(saveStatus)),
    createActionButton("borderless reviewer", promptForReviewer, state.reviewer),
    createActionButton(
      "borderless",
      () => helpDialog.showModal(),
      translate("shortcuts-heading"),
      createKeyLabel("?"),
    ),
    createLanguageLink(),
  );
}

function renderErrorBanner() {
  const { serverError, unsavedBatches } = state;
  errorBanner.dataset.code = serverError?.code ?? "";
  if (!serverError) return updateChildren(errorBanner);
  const unsavedTerms = unsavedBatches.flat().map(({ term }) => term);
  const terms = unsavedTerms.join(translate("list-separator"));
  updateChildren(
    errorBanner,
    serverError.message,
    hasUnsavedChanges() && createElement("b", {}, translate("unsaved-terms", { terms })),
  );
}

function renderToast() {
  updateChildren(toast, state.toastMessage || null);
}

addStateListener(renderHeader);
addStateListener(renderErrorBanner);
addStateListener(renderToast);
