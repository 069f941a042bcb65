## Errors

termbase-corrupt-journal = { $path }, line { $line }: the journal was edited, or written by a later release; restore it from git or a backup, or move it elsewhere to keep terms.tsv without its history
termbase-terms-not-saved = the decisions are saved in votes.tsv, but terms.tsv was not updated ({ $source }); close it if it is open in a spreadsheet, and the next command will update it
termbase-invalid-line = { $path }, line { $line }: { $reason }
termbase-invalid-candidates = { $path }: { $source }; regenerate it with `lexsmith mine`
termbase-invalid-word-list = { $path }: { $reason }
termbase-no-terms-to-export = the lexicon has no accepted terms to export; add some with `lexsmith add` or `lexsmith review`
termbase-no-vectors-to-export = the lexicon has no vectors to export; train them with `lexsmith embed`
termbase-unused-entity-type = no term has the type “{ $name }”; list the types with `lexsmith info`
termbase-write-export = cannot write the export: { $source }

## Invalid lines

termbase-row-duplicate-heading = two columns have the heading “{ $heading }”; rename one
termbase-row-unclosed-quote = an unclosed quotation mark merges this row with the following rows; close or delete it
termbase-row-invalid-status = “{ $cell }” is not a status; use accepted, rejected, conflict or auto
termbase-row-unknown-column = “{ $cell }” is in a column that saving would discard; move it to `note` or delete it
termbase-row-missing-tabs = “{ $cell }” is a single cell; separate its fields with tabs
termbase-row-unrecoverable-term = a spreadsheet converted a term to “{ $cell }”; retype the term in a text editor
termbase-row-conflicting-duplicate = “{ $term }” is { $assessment }, but the same term on line { $first_line }, “{ $first_term }”, is { $first_assessment }; delete one of the rows
termbase-row-ditto-aliases = expected aliases, found the ditto mark “{ $cell }”; enter the aliases in full
termbase-row-ambiguous-columns = cannot determine which column contains the terms; add a header row with `term` or `术语`, and `type` or `类型` if there are types
termbase-row-unexpected-json = JSON starts here, after other text; delete the lines that are not JSON
termbase-row-invalid-json-term = expected an object such as {"{"}"term": "天轮", "type": "FLN"{"}"}; correct or delete the line
termbase-row-malformed-xml = the XML is not well-formed ({ $source }); export the termbase again
termbase-row-truncated-xml = the XML is truncated; export the termbase again

## Invalid word lists

termbase-word-list-no-terms = the file has no terms to add
termbase-word-list-review-sheet = the file is a review sheet; import it with `lexsmith review import`
termbase-word-list-ambiguous-format = most lines end with a number or a tag, but not all; pass `--as dictionary` if those are frequencies and tags, or `--as list` if they are part of the terms
termbase-word-list-not-tbx = the file is not a TBX termbase; export it as TBX or CSV
termbase-word-list-no-chinese-terms = the termbase has no Chinese terms, only { $languages }; export it with its xml:lang="zh" sections

## Store warnings

termbase-store-warnings = Corrected automatically ({ $warnings_count }):
termbase-store-duplicate-key = “{ $duplicate }” and “{ $term }” are the same term, stored as “{ $term }”.
termbase-store-restored-term = “{ $cell }” in terms.tsv is read as “{ $term }”, which a spreadsheet converted.
termbase-store-stale-row = “{ $term }” has the status “{ $has_assessment ->
        [true] { $assessment }
       *[false] undecided
    }”, because terms.tsv was saved from an outdated copy; to change it, reopen the file.

## Import

termbase-format-list = a list of terms
termbase-format-dictionary = a dictionary
termbase-format-table = a table
termbase-format-tbx = a termbase
termbase-format-labelled = labelled data
termbase-import-file-read = Read { $path } as { $format }: { $term_count ->
        [one] 1 term
       *[other] { $term_count } terms
    }.
termbase-import-unaccepted-terms = Omitted { $count ->
        [one] 1 term
       *[other] { $count } terms
    } that { $path } does not accept.
termbase-import-skipped-lines = Skipped { $lines_count ->
        [one] 1 line of { $path } that is not a term
       *[other] { $lines_count } lines of { $path } that are not terms
    }:
termbase-import-ignored-columns = Ignored { $headings_count ->
        [one] 1 column
       *[other] { $headings_count } columns
    } of { $path }:

## Export warnings

termbase-export-contains-space = Omitted, because a space ends a word in this format ({ $terms_count }):
termbase-export-invalid-jieba-tag = Types written as nz, because jieba tags allow only the letters a to z ({ $entity_types_count }):
termbase-export-split-by-jieba = Written, but jieba always splits at a character in the term ({ $terms_count }):
termbase-export-unmatched-by-ik = Written, but IK does not match across symbols or Greek letters ({ $terms_count }):
termbase-export-no-synonym = Omitted, because there is no synonym ({ $terms_count }):
termbase-export-escaped-formula = Written with a leading apostrophe to prevent evaluation as a formula; xlsx needs none ({ $terms_count }):
termbase-export-numeric-text = Written, but a spreadsheet may convert the text to a number or a date; xlsx preserves it ({ $terms_count }):
termbase-export-inherited-type = Written with the type of the canonical form, because a TBX concept has one type ({ $terms_count }):
termbase-export-invalid-xml-character = Written without the characters that XML forbids ({ $terms_count }):
termbase-export-no-vector = Omitted, because there is no vector ({ $terms_count }):
termbase-export-duplicate-token = Omitted, because replacing spaces with _ duplicates another word ({ $terms_count }):
termbase-export-replaced-space = Written with _ for each space ({ $terms_count }):
termbase-export-composed-vector = Written with a composed vector, which this format cannot mark; --trained-only omits such vectors ({ $terms_count }):
