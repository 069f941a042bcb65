## Errors of the server

web-port-in-use = port { $port } is in use; stop the program that listens on it, or choose another port with --port
web-bind = cannot listen on { $host }: { $source }; --host takes an address of this computer or 0.0.0.0, and --port a number above 1023
web-token-generation = cannot generate an access token: { $reason }
web-resolve-directory = cannot resolve the path { $path }: { $source }
web-network = cannot run the server: { $source }

## Errors of one request

web-api-invalid-host = the Host header does not name this server; use the link that lexsmith printed
web-api-cross-origin = requests from other sites are not allowed
web-api-invalid-token = the link is incomplete or has expired; use the one that lexsmith printed, with its token
web-api-lexicon-mismatch = this address now serves another lexicon
web-api-malformed-request = malformed request: { $detail }
web-api-internal = internal server error: { $source }

## The review page: header

web-page-title = Term review
web-page-other-language = 中文
web-page-progress = { $reviewed_count } reviewed, { $pending_count } to do
web-page-saved = Saved
web-page-saving = Saving…
web-page-list-separator = {", "}

## The review page: error banner and toasts

web-page-server-unreachable = Cannot connect to lexsmith. Run lexsmith review serve again, and this page will reconnect.
web-page-unsaved-terms = Not saved yet: { $terms }. Keep this page open.
web-page-save-failed = Not saved: { $reason }
web-page-term-added = Added “{ $term }”
web-page-decision-undone = Undone: { $term }
web-page-nothing-to-undo = Nothing to undo.
web-page-vote-conflict = Your vote on “{ $term }” differs from another. The term is listed under Conflict.
web-page-vote-overruled = “{ $terms }” is unchanged, because a later decision takes precedence.

## The review page: queue

web-page-status-pending = To do
web-page-status-accepted = Accepted
web-page-status-rejected = Rejected
web-page-status-conflict = Conflict
web-page-status-all = All
web-page-search-placeholder = Find or add a term
web-page-any-type = Any type
web-page-no-type = No type
web-page-match-count = { $count } in total
web-page-show-more = Show more
web-page-add-term = Add “{ $term }”

## The review page: current term

web-page-term-statistics = Occurrences: { $frequency } · Documents: { $document_count }
web-page-new-term = New term
web-page-corrected-from = Was “{ $term }”
web-page-no-contexts = No example sentences.
web-page-context-hint = Select text in a sentence to add it as a term
web-page-context-location = { $file }, line { $line }
web-page-related-longer = Longer
web-page-related-shorter = Shorter
web-page-related-variants = Also written
web-page-conflict-hint = The votes differ. Your decision resolves the conflict.
web-page-no-reviewer = In the lexicon
web-page-review-complete = All reviewed. Thank you!
web-page-end-of-list = End of the list.
web-page-back-to-top = Back to the top
web-page-no-matches = No term matches these filters.
web-page-no-candidates = There are no terms to review. Run lexsmith mine to find candidates.

## The review page: controls

web-page-accept = Accept
web-page-accept-as = Accept as { $type }
web-page-reject = Reject
web-page-bulk-action =
    { $label } ({ $count ->
        [one] { $count } term
       *[other] { $count } terms
    })
web-page-cancel = Cancel
web-page-skip = Skip
web-page-undo = Undo
web-page-start-boundary = Start
web-page-end-boundary = End
web-page-canonical-placeholder = Canonical form
web-page-note-placeholder = Note
web-page-new-type-placeholder = New type, then Enter

## The review page: sidebar

web-page-similar-heading = Similar terms
web-page-similar-hint = Your decision also applies to the checked terms
web-page-no-similar-terms = No similar terms to review.
web-page-select-all = All
web-page-similar-accepted-heading = Similar and accepted
web-page-coverage-heading = Progress by type
web-page-term-count-hint = Accepted terms
web-page-coverage-hint = Accepted terms, and their coverage of the corpus
web-page-sampled-coverage-hint = Accepted terms, and their coverage of the first million characters of the corpus

## The review page: dialogs

web-page-welcome-heading = Welcome to the review
web-page-reviewer-prompt = What is your name? Each decision is saved immediately under that name.
web-page-reviewer-placeholder = Your name
web-page-start-review = Start
web-page-shortcuts-heading = Shortcuts
web-page-shortcuts-hint = They also work while a Chinese input method is active.
web-page-close = Close
web-page-shortcut-accept = Accept, with the suggested type
web-page-shortcut-accept-as = Accept with this type; 0 for none
web-page-shortcut-reject = Reject
web-page-shortcut-navigate = Next (skip), previous
web-page-shortcut-undo = Undo; repeat to undo more
web-page-shortcut-move-start = Move the term's start left, right
web-page-shortcut-move-end = Move its end left, right
web-page-shortcut-select-similar = Check all similar terms, or one
web-page-shortcut-edit-fields = Enter a canonical form, a note
web-page-shortcut-search = Find or add a term
web-page-shortcut-cancel = Reset the boundaries and the checked terms
