// The entry point of the review page: assembles the layout and loads the queue.

import { translate } from "page/messages.js";
import { helpDialog, promptForReviewer, welcomeDialog } from "web/dialogs.js";
import { errorBanner, pageHeader, toast } from "web/header.js";
import { handleKeyDown } from "web/keyboard.js";
import { PAGE_CONFIG } from "web/page_config.js";
import { refreshQueue, updateFilter } from "web/queue.js";
import { queuePanel } from "web/queue_panel.js";
import { sidebar } from "web/sidebar.js";
import { hasUnsavedChanges, state } from "web/state.js";
import { termCard } from "web/term_card.js";

document.title = `${translate("title")} · ${PAGE_CONFIG.lexiconName}`;
document.body.append(
  pageHeader,
  errorBanner,
  queuePanel,
  termCard,
  sidebar,
  toast,
  welcomeDialog,
  helpDialog,
);
document.addEventListener("keydown", handleKeyDown);
addEventListener("beforeunload", (event) => hasUnsavedChanges() && event.preventDefault());
if (!state.reviewer) promptForReviewer();

await refreshQueue();
if (state.progress?.counts.pending === 0) {
  const { conflict, accepted } = state.progress.counts;
  if (conflict || accepted) await updateFilter({ status: conflict ? "conflict" : "accepted" });
}
