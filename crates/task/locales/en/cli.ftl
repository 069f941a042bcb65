## Console

cli-error-prefix = error:{" "}
cli-warning-prefix = warning:{" "}
cli-time-remaining = ETA
cli-saving-checkpoint = Saving a checkpoint after this step. Press Ctrl-C again to exit at once.
cli-thread-pool = cannot start the worker threads: { $source }; lower --threads
cli-signal-handler = cannot install the Ctrl-C handler: { $source }
cli-async-runtime = cannot start the network runtime: { $source }

## Invalid arguments

cli-usage-unknown-argument =
    unexpected argument '{ $argument }'{ $suggestions_count ->
        [0] {""}
       *[other] ; did you mean '{ $suggestions }'?
    }
cli-usage-unknown-command =
    unknown command '{ $command }'{ $suggestions_count ->
        [0] {""}
       *[other] ; did you mean { $suggestions }?
    }
cli-usage-missing-arguments =
    the following required { $arguments_count ->
        [one] argument is
       *[other] arguments are
    } missing: { $arguments }
cli-usage-missing-command = a command is required: { $commands }
cli-usage-missing-value =
    '{ $argument }' requires a value{ $possible_values_count ->
        [0] {""}
       *[other] ; the possible values are { $possible_values }
    }
cli-usage-unexpected-value = unexpected value '{ $value }' for '{ $argument }'
cli-usage-unknown-value = invalid value '{ $value }' for '{ $argument }'; the possible values are { $possible_values }
cli-usage-invalid-value = invalid value '{ $value }' for '{ $argument }': { $reason }
cli-usage-repeated-argument = '{ $argument }' cannot be given more than once
cli-usage-conflicting-arguments =
    '{ $argument }' cannot be used with { $others_count ->
        [0] other arguments
       *[other] { $others }
    }
cli-usage-other = { $description }
cli-usage-expected-integer = expected a non-negative integer within range
cli-usage-expected-positive-integer = expected an integer of at least 1
cli-usage-expected-number = expected a number
cli-usage-synopsis = Usage: { $synopsis }
cli-usage-see-help = For more information, try '--help'.
cli-lockf-requires-from = --lockf requires --from
cli-export-format-required = the format cannot be inferred from --out; give --format
cli-export-format-mismatch = the extension of --out is for another format than --format; change one
cli-binary-output-to-terminal = this format is binary; give a file with --out
cli-embed-map-extension = the map is a web page, so its name must end in .html

## Next steps

cli-init-example = Wrote the example. Next: lexsmith run { $directory }
cli-init-with-corpus =
    Wrote { $config_path }; list your entity types there.
    Next: lexsmith mine { $directory }
cli-init-without-corpus =
    Wrote { $config_path }; list your entity types there.
    Next: list your documents there under `corpus`, or: lexsmith add { $directory } WORDS.txt
cli-mine-next-step = Next: lexsmith review export { $directory } review.xlsx
cli-review-nothing-to-review = No term needs a decision. To find candidates: lexsmith mine { $directory }
cli-review-import-next = When it is filled in: lexsmith review import { $directory } { $file } --reviewer NAME
cli-undo-hint = To revert this: lexsmith undo { $directory } { $revision }
cli-serve-started = Open the link in a browser. Each decision is saved at once; Ctrl-C stops the server.
cli-serve-unencrypted = Anyone who has the link can read and vote, and the connection is not encrypted.
cli-train-config-ignored = The [train] table in { $config_path } applies only to `lexsmith run`; this command uses its options.

## Reports

cli-review-undecided = undecided
cli-review-decided =
    { $assessment }{ $has_note ->
        [true] {" "}({ $note })
       *[false] {""}
    }
cli-mine-excluded = { $term } is not a candidate: { $reason }.
cli-mine-ranked = { $term } ranks { $rank } of { $candidate_count } (score: { FIXED($score, digits: 2) }, count: { $frequency }, documents: { $document_count }).
cli-mine-longer-terms = Longer forms: { $terms }
cli-mine-shorter-terms = Shorter forms: { $terms }
cli-mine-variants = Other spellings: { $terms }
cli-mine-suggested-type = Suggested type: { $name }
cli-mine-tfidf-score = The score is the sum of its TF-IDF in the documents where it is a top word.
cli-mine-contributions = Its score relative to the average candidate:
cli-embed-correlation =
    { $file }: Spearman's rho { $has_rho ->
        [true] { FIXED($rho, digits: 3) }
       *[false] undefined
    }, on the { $evaluated_pair_count } of { $pair_count } { $pair_count ->
        [one] pair that has
       *[other] pairs that have
    } vectors
cli-info-terms =
    { $term_count } { $term_count ->
        [one] term is
       *[other] terms are
    } in use, including { $alias_count } { $alias_count ->
        [one] alias
       *[other] aliases
    } of a canonical form.
# The headings end at display columns 8, 18, 28 and 38, above right-aligned numbers.
cli-info-status-header = accepted      auto  conflict  rejected  type
cli-info-all-types = all
cli-info-no-vectors = Vectors: none; `lexsmith embed` trains them.
cli-info-vectors =
    Vectors of dimension { $dimension }: { $trained } { $trained ->
        [one] term
       *[other] terms
    } trained, { $composed } composed, { $missing } without; { $plain_words } other { $plain_words ->
        [one] word
       *[other] words
    }.
cli-info-no-coverage = Coverage: give documents with --corpus to measure it.
cli-info-coverage = Coverage of the corpus:
cli-info-document-coverage =
    { $covered } of { $total } { $total ->
        [one] document contains
       *[other] documents contain
    } a term
cli-info-character-coverage =
    { $covered } of { $total } { $total ->
        [one] character is
       *[other] characters are
    } in a term
cli-info-term-coverage =
    { $covered } of { $total } { $total ->
        [one] term occurs
       *[other] terms occur
    }
cli-info-matches = Matches: { $counts }.
cli-info-unmatched-terms =
    Never found: { $terms }{ $omitted_count ->
        [0] {""}
       *[other] {" "}and { $omitted_count } more
    }.
