corpus-read = cannot read { $path }: { $source }
corpus-write = cannot write { $path }: { $source }; check that it is not read-only or open in another program, and that the disk is not full
corpus-extraction = cannot read { $path }: { $reason }
corpus-invalid-line = { $path }, line { $line }: { $reason }
corpus-no-documents = no documents in { $paths }; a corpus needs .txt, .md, .docx, .pdf, .html, .csv, .xlsx or .jsonl files
corpus-column-not-found =
    no table has a column “{ $column }”; { $headings_count ->
        [0] columns can be selected only in .csv and .tsv files and in workbooks
       *[other] give a column number from 1, or one of these headings: { $headings }
    }
corpus-unknown-encoding = unknown encoding `{ $label }`; use utf-8, gbk, gb18030, big5 or utf-16le
corpus-standard-input = standard input

## Causes of corpus-read and corpus-write

corpus-unexpected-directory = expected a file, but it is a directory; check the order of the arguments
corpus-not-regular-file = it is not a regular file
corpus-decode-invalid-text = line { $line } is not valid { $encoding } text; save the file as UTF-8 text, or specify its encoding with --encoding (for a lexicon's corpus, with `encoding` in lexicon.toml)
corpus-decode-office-file = expected text, but it is a workbook, a Word document or an archive; see this command's --help
corpus-decode-pdf-file = expected text, but it is a PDF; see this command's --help

## Text extraction

corpus-extraction-scanned = scanned, with little or no text; run text recognition (OCR) on it first
corpus-extraction-unmapped-glyphs = its fonts do not map glyphs to characters; export the original again, or run text recognition (OCR) on it
corpus-extraction-no-text = it contains no text; if it has images of text, run text recognition (OCR) on them
corpus-extraction-encrypted = it is protected by a password; save a copy without one
corpus-extraction-legacy-document = it is in an old Word or WPS format, or in that of another word processor; save it as .docx
corpus-extraction-archive = it is an archive; extract it first
corpus-extraction-corrupt = it is not a valid { $format } file ({ $detail }); open it and save it again, or get another copy
corpus-extraction-parser-panicked = the { $format } parser panicked ({ $message }), so the file is probably corrupt; open it and save it again, or get another copy
corpus-extraction-read-failed = { $cause }
corpus-extraction-too-large = it is larger than { $max_mib } MiB; split it
corpus-extraction-decompressed-too-large = it decompresses to more than { $max_mib } MiB; split it, or save it as plain text
corpus-extraction-compression-ratio-too-high = it decompresses to more than { $max_ratio } times its size; if that is expected, decompress it first
corpus-extraction-too-many-cells = it spans more than { $max_cells } cells; delete any cells far outside the table, or split it

corpus-format-word = Word
corpus-format-pdf = PDF
corpus-format-html = HTML
corpus-format-workbook = workbook
corpus-format-gzip = gzip

corpus-corruption-parser-error = { $message }
corpus-corruption-truncated = it is truncated
corpus-corruption-missing-document-signature = its file signature is missing, possibly because of corporate encryption software
corpus-corruption-missing-workbook-signature = it may be a web page or a text file with a workbook's extension
corpus-corruption-nested-too-deeply = its XML is nested more than { $max_depth } levels deep
corpus-corruption-missing-body = it has no document body
corpus-corruption-missing-pages = its page tree is missing or invalid
corpus-corruption-invalid-page-content = the content of a page cannot be decoded

## Invalid lines

corpus-line-too-long = the line is longer than { $max_mib } MiB; split it into paragraphs
corpus-line-row-too-long = the row is longer than { $max_mib } MiB; check its quotation marks and line endings
corpus-line-too-many-columns = the row has more than { $max_columns } cells; check its quotation marks and line endings
corpus-line-unclosed-quote = a quotation mark (") is never closed; close or remove it
corpus-line-invalid-json-object = invalid JSON at byte { $column }; each line must be one complete {"{…}"} object
corpus-line-missing-text = no "text" field with a string value; write {"{"}"text": "…"{"}"}
corpus-line-missing-tag = expected a character and its tag, such as `轴 B-FLN`, but found `{ $excerpt }`; use character-level BIO, BMES or BIOES, doccano JSON Lines or Label Studio JSON
corpus-line-multi-character-token = `{ $token }` has several characters but one tag; put each character on its own line, or use Label Studio's JSON export, since its CoNLL export loses the offsets
corpus-line-missing-begin-tags = this entity, like most in the file, does not start with a B- or S- tag; convert the tags to BIO
corpus-line-invalid-json = invalid JSON ({ $message }); correct it, or export the file again
corpus-line-invalid-record = in record { $record_number }, { $reason }
corpus-line-no-span-field = no record has an "entities", "label" or "annotations" field; export the data with its labels
corpus-line-no-annotated-text = the file contains no labelled text; label some texts and export it again

corpus-annotation-invalid-json = the JSON is invalid ({ $message }); correct it, or export the file again
corpus-annotation-missing-text = there is no "text" field; add one
corpus-annotation-invalid-span-list = { $value } is not a list of spans with label names; write it like [[0, 2, "FLN"]]
corpus-annotation-invalid-offset = the { $field } offset of the span { $span } is not a non-negative integer; correct or remove the span
corpus-annotation-numeric-label = the label { $label } is a number; export the data again with label names
corpus-annotation-missing-label = the span { $span } has no label; add one, or remove the span
corpus-annotation-empty-span = the span { $start }..{ $end } is empty; correct or remove it
corpus-annotation-span-out-of-range =
    the span { $start }..{ $end } is outside the text, which has { $char_count ->
        [one] 1 character
       *[other] { $char_count } characters
    }; correct or remove it
corpus-annotation-quote-mismatch = the span { $start }..{ $end } should be `{ $expected }` but is `{ $actual }`; check whether the text was edited after it was labelled

## Skipped input

corpus-skipped-unknown-format = Skipped { $path }: it is not a .txt, .md, .docx, .pdf, .html, .csv, .xlsx or .jsonl file.
corpus-skipped-excluded = Skipped { $path }: { $reason }.
corpus-skipped-unreadable = Skipped { $path }: { $reason }.
corpus-skipped-pages =
    Skipped { $page_count ->
        [one] page
       *[other] pages
    } { $page_ranges } of { $path }: { $reason }.
corpus-skipped-sheet =
    Skipped { $has_name ->
        [true] sheet { $name } of { $path }
       *[false] { $path }
    }: it has none of the requested columns.
corpus-skipped-columns =
    { $columns_count ->
        [one] Skipped the column { $columns } of { $path }: it contains
       *[other] Skipped the columns { $columns } of { $path }: they contain
    } numbers, dates, codes or personal names. Use --column to select columns.
corpus-skipped-more = Skipped { $count } more.
