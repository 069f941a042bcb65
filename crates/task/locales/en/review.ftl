## Errors

review-unknown-format = { $path }: unknown sheet format; use the extension .xlsx or .csv
review-unimported-decisions = { $path } contains decisions or notes that have not been imported; import it, or export to another path
review-not-a-sheet = { $path } exists and is not a review sheet; export to another path
review-missing-header = { $path }: no row has the headings 术语 and 决定 (or term and decision); restore the header row
review-invalid-rows =
    nothing was imported; correct { $rows_count ->
        [one] this row
       *[other] these { $rows_count } rows
    } and import again:
review-invalid-row = { $path }, line { $line }: { $reason }
review-workbook = cannot create the workbook: { $source }; export fewer rows with --top, or export as .csv
review-spawn-thread = cannot start the ranking thread: { $source }

## Errors in a row of a sheet

review-row-unknown-decision = “{ $text }” is not a recognized decision; enter 接受 (accept) or 拒绝 (reject), or leave the cell blank
review-row-not-a-term = “{ $text }” is not a valid correction or canonical form; enter the term in full, or clear the cell
review-row-multiple-terms = “{ $text }” is a list of terms; put each in its own row or, if it is one term, add it to terms.tsv
review-row-error-value = the spreadsheet program replaced a term with “{ $text }”; enter the term again, prefixed with '
review-row-contradiction =
    “{ $term }” is { $assessment } here but { $other_assessment } on line { $other_line }{ $has_other_path ->
        [true] {" "}of { $other_path }
       *[false] {""}
    }; keep only one

## Errors in a vote from the review queue

review-vote-invalid-reviewer = a reviewer's name must be one line of 1 to { $max_chars } characters
review-vote-invalid-status = the status of a decision must be accepted or rejected
review-vote-rejected-correction = a decision with a corrected term must have the status accepted
review-vote-note-too-long = the note has { $char_count } characters; shorten it to at most { $max_chars }

## Results of an import

review-import-blank = The sheets contain no decisions. Check that they were saved, and that these are the completed copies.
review-import-revised =
    { $terms_count ->
        [one] { $terms_count } vote replaced an earlier one
       *[other] { $terms_count } votes replaced earlier ones
    } by the same reviewer. If the sheet is someone else's, undo this import and name them with --reviewer:
review-import-overruled =
    { $terms_count ->
        [one] { $terms_count } vote was
       *[other] { $terms_count } votes were
    } not applied, because of newer decisions. To vote again, use a sheet from `review export --all --top 0`:
review-import-undecided =
    { $terms_count ->
        [one] { $terms_count } term was not imported, because its row has
       *[other] { $terms_count } terms were not imported, because their rows have
    } no decision:
review-import-unsure =
    { $terms_count ->
        [one] { $terms_count } term is
       *[other] { $terms_count } terms are
    } marked as unsure, or with “?”. Saving as CSV can also turn “✓” into “?”:
review-import-displaced =
    { $terms_count ->
        [one] { $terms_count } term has the id of another row
       *[other] { $terms_count } terms have the ids of other rows
    }. If sorting also separated terms from their decisions, undo this import:
review-import-mutual-aliases =
    In { $pairs_count ->
        [one] { $pairs_count } pair
       *[other] { $pairs_count } pairs
    }, each term is the canonical form of the other. Clear one `canonical` of each pair in terms.tsv:
review-import-conflicts =
    { $terms_count ->
        [one] { $terms_count } term is in conflict. Resolve it
       *[other] { $terms_count } terms are in conflict. Resolve them
    } in a newly exported sheet, or in terms.tsv:
review-import-conflict = { $term }: { $note }
review-import-agreements = Agreement between reviewers:
review-import-agreement =
    { $first_reviewer } and { $second_reviewer }: same decision on { $same_decision_count } of { $shared_count ->
        [one] { $shared_count } term
       *[other] { $shared_count } terms
    } ({ $percent }%{ $has_kappa ->
        [true] , kappa { FIXED($kappa, digits: 2) }
       *[false] {""}
    }){ $typed_count ->
        [0] {""}
       *[other] , type on { $same_type_count } of { $typed_count }
    }

## Text in a sheet. Import must recognize the three decisions, and a test pins them.

review-label-accept = accept
review-label-reject = reject
review-label-unsure = unsure
review-label-review-worksheet = Review
review-label-guide-worksheet = Guide
review-label-add-terms-prompt = ← Add missing terms from this row on, each with a type or a decision
review-label-conflict = in conflict
review-label-no-reviewer = Lexicon
review-label-vote = { $reviewer }: { $fields }
review-label-field-separator = {", "}
review-label-guide-title = Which of these are terms of your field? Edit only the yellow cells
review-label-situation-heading = If
review-label-instruction-heading = Then
review-label-type-heading = Types to choose from
review-label-example-heading = Accepted examples
review-label-example-separator = {", "}

## Column headings, which are a file format that a test pins, and hints of at most 255 characters

review-column-term = Term
review-column-term-hint = A candidate found in the documents, the likeliest first. Add missing terms in the yellow rows at the end.
review-column-decision = Decision
review-column-decision-hint = Is it a term of your field? Choose accept or reject, or type 1 or 0. Leave it blank if unsure. Edit only the yellow cells; see the Guide worksheet.
review-column-entity-type = Type
review-column-entity-type-hint = What kind of term it is. Choosing a type accepts the term, with no need for a decision.
review-column-suggested-type = Suggested
review-column-suggested-type-hint = The predicted type, which never counts as your vote. If you agree, choose it under Type.
review-column-votes = Votes so far
review-column-votes-hint = Earlier votes. Your decision resolves a conflict.
review-column-contexts = Contexts
review-column-contexts-hint = How the documents use the term.
review-column-longer-terms = Longer forms
review-column-longer-terms-hint = Other candidates that contain this term. They help to determine whether it is complete.
review-column-shorter-terms = Shorter forms
review-column-shorter-terms-hint = Other candidates that this term contains.
review-column-correction = Correction
review-column-correction-hint = If the term has wrong boundaries or is misspelled, write the correct term here, as 深度指示器 for 度指示器. It is accepted, and the original is rejected.
review-column-canonical = Canonical
review-column-canonical-hint = If the term is an alias, accept it and write its canonical form here, as 钢丝绳 for 大绳. Both are accepted.
review-column-note = Note
review-column-note-hint = An optional comment.
review-column-locations = Found in
review-column-locations-hint = The file and line of each context.
review-column-frequency = Count
review-column-frequency-hint = How often the documents use the term.
review-column-id = Id
review-column-id-hint = Identifies the row. Leave it as it is, and blank in the rows that you add.

## The guide worksheet: situations and their instructions. None may equal a column heading.

review-guide-accept = It is a term of your field
review-guide-accept-hint = Choose its type, which accepts it. If no type fits, choose accept.
review-guide-reject = It is not
review-guide-reject-hint = Choose reject. You may also type 1 or 0, y or n, √ or ×.
review-guide-unsure = You are unsure
review-guide-unsure-hint = Leave the row blank, or choose unsure. Neither is a vote, and nor is the suggested type.
review-guide-correction = Its boundaries are wrong
review-guide-correction-hint = Write the right term under Correction, as 深度指示器 for 度指示器.
review-guide-alias = It is an alias
review-guide-alias-hint = Accept it, and write its canonical form under Canonical, as 钢丝绳 for 大绳.
review-guide-missing-term = A term is missing
review-guide-missing-term-hint = Write it in the yellow rows at the end, and choose its type or accept.
review-guide-conflict = Reviewers disagree
review-guide-conflict-hint = Such terms come first, with the votes so far. Your decision resolves them.
review-guide-rearrange = You need a different order
review-guide-rearrange-hint = Sort, filter, delete rows or add columns. Leave the headings and the ids as they are.
review-guide-partial-review = The review is incomplete
review-guide-partial-review-hint = Put your name in the file's name and send it back. Continue later, and send it again.
