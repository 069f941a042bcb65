## Lexicon directories

pipeline-not-a-lexicon-directory = { $path } is not a lexicon directory; create one with `lexsmith init`
pipeline-expected-lexicon-directory = { $path } is a file, but a lexicon directory is required; give the directory first
pipeline-expected-compiled-lexicon-path = { $path } is not a lexicon directory; to use the compiled lexicon in it, add /lexicon.lex
pipeline-config-exists = { $path } already exists; edit it to change the settings
pipeline-directory-not-empty = { $path } is not an empty directory; give another for the example
pipeline-no-corpus = no corpus is set; list your documents in { $config_path } as corpus = ["path"]
pipeline-corpus-not-found = { $config_path }: the corpus path { $path } does not exist; correct `corpus`
pipeline-corpus-generated-file = a table of terms or other output of lexsmith, not a document
pipeline-corpus-opened =
    The corpus has { $files_count } { $files_count ->
        [one] file
       *[other] files
    }:

## lexicon.toml

pipeline-invalid-config =
    { $path }{ $has_line ->
        [true] , line { $line }
       *[false] {""}
    }: { $reason }
pipeline-config-misspelled-name = unknown name `{ $name }`; did you mean `{ $suggestion }`?
pipeline-config-unknown-name = unknown name `{ $name }`; use one of { $known_names }
pipeline-config-duplicate-key = { $definition } is already defined on an earlier line; keep one
pipeline-config-backslash = { $detail }; write paths with / or in 'single quotes'
pipeline-config-full-width-punctuation = { $detail }; retype the line's quotes, commas, brackets and spaces in English input mode
pipeline-config-invalid-entity-type = invalid entity type; write "FLN" or {"{"} name = "FLN", display = "故障部位" {"}"}
pipeline-config-invalid-line = { $detail }

## Input and output

pipeline-input-not-found = there is no file { $path }; to give the text itself, pipe it: echo TEXT | lexsmith …
pipeline-write-output = cannot write the output: { $source }
pipeline-protected-output = { $path } was not replaced, because it is { $kind }; give another output path
pipeline-protected-lexicon-file = a file that the lexicon stores or reads
pipeline-protected-review-sheet = a review sheet
pipeline-protected-document = a document, or cannot be distinguished from one
pipeline-protected-unrelated-file = not an earlier output of this kind
pipeline-labelling-config =
    In Label Studio, paste this under Settings > Labeling Interface > Code:
    { $config }

## add and undo

pipeline-add-finished =
    Added or updated { $added_count } { $added_count ->
        [one] term
       *[other] terms
    }; { $unchanged_count } { $unchanged_count ->
        [one] was
       *[other] were
    } already present.
pipeline-add-dry-run-finished =
    Would add or update { $added_count } { $added_count ->
        [one] term
       *[other] terms
    }; { $unchanged_count } { $unchanged_count ->
        [one] is
       *[other] are
    } already present.
pipeline-add-overruled-terms =
    Kept the earlier decision on { $terms_count } { $terms_count ->
        [one] term
       *[other] terms
    }; edit terms.tsv to change one:
pipeline-add-overruled-term = { $term }: { $current }, not { $proposed }
pipeline-revision-not-found = there is no revision { $revision } to undo; `lexsmith undo { $directory }` lists the revisions
pipeline-undo-finished =
    Reverted revision { $undone_revision } ({ $term_count } { $term_count ->
        [one] term
       *[other] terms
    }).

## mine

pipeline-mine-finished =
    Wrote { $candidate_count } { $candidate_count ->
        [one] candidate
       *[other] candidates
    } from { $document_count } distinct { $document_count ->
        [one] document
       *[other] documents
    } to { $path }.
    Top candidates: { $preview }
pipeline-mine-no-words = There are no candidates: the corpus has no word of two or more characters.
pipeline-mine-all-filtered = The filters removed every candidate. Add documents, or relax the [mine] settings in lexicon.toml.
pipeline-mine-filtered = Removed: { $filters }.
pipeline-mine-model-entities =
    The model found { $count } new { $count ->
        [one] entity, which ranks
       *[other] entities, which rank
    } first.
pipeline-mine-unused-tfidf-settings = top_words and min_frequency apply only with method = "tfidf".
pipeline-mine-accepted-top =
    The top { $count ->
        [one] candidate is in use until it is
       *[other] { $count } candidates are in use until they are
    } reviewed.
pipeline-mine-topic-not-saved = To keep this topic in later runs, set topic = { $topic } under [mine] in lexicon.toml.

## review

pipeline-review-exported =
    Wrote { $row_count } { $row_count ->
        [one] term
       *[other] terms
    } to { $path }, including { $conflict_count } { $conflict_count ->
        [one] conflict
       *[other] conflicts
    }.
pipeline-review-imported =
    Changed { $changed_count } { $changed_count ->
        [one] term
       *[other] terms
    }. New votes: { $accepted_count } to accept, { $rejected_count } to reject, { $corrected_count } to correct. Already imported: { $unchanged_count }.
pipeline-review-dry-run = This was a dry run: nothing was written.

## embed and compile

pipeline-no-vectors = { $path } has no vectors; train them with `lexsmith embed` on the lexicon directory
pipeline-unrelated-vectors = { $path } has none of the terms and no Chinese word; give other vectors
pipeline-embed-new-space = The lexicon has no vectors to start from yet, so these begin a new vector space.
pipeline-embed-reading-base = Reading { $path }.
pipeline-embed-dimension-ignored = `dimension` is ignored: the vectors keep the { $dimension } dimensions of those in `from`.
pipeline-embed-options-not-saved = `lexsmith run` would retrain without these options; to keep them, set them under [embed] in { $config_path }.
pipeline-embed-map-written = Plotted the terms in { $path }.
pipeline-embed-header-rows =
    Skipped { $rows_count } title or header { $rows_count ->
        [one] row
       *[other] rows
    } in { $path }:
pipeline-embed-trained =
    Trained { $vector_count } { $vector_count ->
        [one] vector
       *[other] vectors
    } in { $epoch_count } { $epoch_count ->
        [one] epoch
       *[other] epochs
    } over { $token_count } { $token_count ->
        [one] word
       *[other] words
    }. With a minimum count of { $min_count }, they cover { PERCENT($token_coverage) } of the text.
pipeline-embed-inherited = Initialized { $count } of them from the given vectors.
pipeline-embed-few-inherited = Initialized only { $count } of them from the given vectors, which may be too few to keep the rest in the same space.
pipeline-embed-diagnostics = Quality of the vectors in { $path }:
pipeline-embed-measure-coverage = terms: { $trained_count } trained, { $composed_count } composed from their parts
pipeline-embed-measure-isotropy = effective dimensions: { FIXED($effective_dimension, digits: 0) } of { $dimension }
pipeline-embed-measure-neighbour-purity = types: { PERCENT($observed) } of a term's neighbours share its type, against { PERCENT($baseline) } by chance
pipeline-embed-measure-drift =
    drift: { PERCENT($neighbour_overlap) } of a word's neighbours are unchanged since the last run{ $has_mean_cosine ->
        [true] ; the mean cosine of old and new vectors is { FIXED($mean_cosine, digits: 2) }
       *[false] {""}
    }
pipeline-embed-collapsed = The vectors have collapsed, so all cosines are high. Add text, or raise --epochs or, with --from, --lockf.
pipeline-embed-uncomposable-terms =
    { $terms_count } { $terms_count ->
        [one] term has
       *[other] terms have
    } no known part, so the vector reflects only the spelling. Add text that uses { $terms_count ->
        [one] it
       *[other] them
    }:
pipeline-compile-vectors-imported =
    { $path } has { $dimension } { $dimension ->
        [one] dimension
       *[other] dimensions
    }, and vectors for { $covered_count } of { $term_count } { $term_count ->
        [one] term
       *[other] terms
    }. The others are composed from their parts.
pipeline-compile-finished =
    Compiled { $term_count } { $term_count ->
        [one] term
       *[other] terms
    } and { $plain_word_count } other { $plain_word_count ->
        [one] word
       *[other] words
    }, with vectors, into { $path }.
pipeline-compile-finished-without-vectors =
    Compiled { $term_count } { $term_count ->
        [one] term
       *[other] terms
    } into { $path }, without vectors; `lexsmith embed` trains them.

## run

pipeline-run-stage-started = { $stage }: running.
pipeline-run-stage-up-to-date = { $stage }: up to date.
pipeline-run-imported-vectors-kept = embed: keeping the vectors from { $source }; `lexsmith embed` replaces them.
pipeline-run-external-model-kept = train: keeping the model that `lexsmith train` wrote; --retrain replaces it.
pipeline-run-no-corpus = There is no corpus to mine or to train vectors on. List your documents under `corpus` in { $config_path }.
pipeline-run-conflicts =
    { $count } { $count ->
        [one] term is
       *[other] terms are
    } in conflict, and not in use until that is resolved. Next: lexsmith review export { $directory } review.xlsx
pipeline-run-no-terms = No term is accepted yet. Add a word list, a table or labelled data, then run again: lexsmith add { $directory } FILE
pipeline-run-only-candidates =
    No term is accepted yet. Do one of these, then run again:
    - review the candidates: lexsmith review export { $directory } review.xlsx
    - use the top ones without review: lexsmith mine { $directory } --accept-top 200
    - add a word list, a table or labelled data: lexsmith add { $directory } FILE
pipeline-run-no-labelled-data = The lexicon is ready. To train a tagger too, list labelled data under [labelled] in { $config_path }.
pipeline-run-model-ready = To tag with the latest terms: lexsmith tag { $model_path } FILE --lexicon { $directory }

## match, similar, export, info and diff

pipeline-match-no-terms = { $path } has no accepted terms, so nothing will match.
pipeline-word-not-found = { $word } is neither a term nor a frequent word in { $path }; add it with `lexsmith add`
pipeline-word-has-no-vector = { $word } has no vector in { $path }; run `lexsmith compile` on the lexicon directory again
pipeline-similar-composed-vector = { $word } has no trained vector, so one was composed from its parts.
pipeline-similar-rejections-unknown = A compiled lexicon does not record rejected terms; give its directory to omit them.
pipeline-export-terms =
    Wrote { $count } { $count ->
        [one] term
       *[other] terms
    }{ $has_path ->
        [true] {" "}to { $path }
       *[false] {""}
    }.
pipeline-export-vectors =
    Wrote { $count } { $count ->
        [one] vector
       *[other] vectors
    }{ $has_path ->
        [true] {" "}to { $path }
       *[false] {""}
    }.
pipeline-export-metadata = Wrote their labels to { $path }.
pipeline-info-corpus-unavailable = Coverage was not measured: { $reason }.
pipeline-diff-identical = The terms in use are the same.
pipeline-diff-finished = Changes: { $counts }.
pipeline-diff-added = { $count } added
pipeline-diff-removed = { $count } removed
pipeline-diff-retyped = { $count } with another type
pipeline-diff-relinked = { $count } with another canonical form
pipeline-diff-respelled = { $count } with another spelling

## train, tag and eval

pipeline-train-replacing-model = { $path } has a model, which will be replaced when training finishes.
pipeline-train-no-shared-types = No label has any of the lexicon's types ({ $types }). Check that it is the right lexicon.
pipeline-train-finished =
    Saved epoch { $epoch } to { $path }. The scores are on the { $is_scored_on_test ->
        [true] test
       *[false] dev
    } texts.
pipeline-eval-unknown-types =
    The model was not trained on { $types_count } { $types_count ->
        [one] type
       *[other] types
    }, whose entities count as missed:
pipeline-override-no-terms = { $path } has no terms in use.
pipeline-override-same-space = { $path }: its vectors are in the model's space, and are used.
pipeline-override-aligned = { $path }: its vectors were aligned with the model's, and are used (retrieval accuracy { PERCENT($accuracy) } on held-out words).
pipeline-override-unaligned = { $path }: its vectors cannot be aligned with the model's, so its new terms contribute only their type and position.
pipeline-override-unknown-types =
    { $path } has { $types_count } { $types_count ->
        [one] type
       *[other] types
    } that the model does not know, whose terms count as untyped:
pipeline-override-type-conflicts =
    { $path } overrides the type that a later lexicon gives to { $terms_count } { $terms_count ->
        [one] term
       *[other] terms
    }:
pipeline-ambiguous-lexicon-name = line { $line }: two lexicons ({ $paths }) are named “{ $name }”; move or rename one
pipeline-unrouted-record =
    line { $line }: { $reason }. { $names_count ->
        [0] There is no lexicon in { $directory }; correct --lexicons
       *[other] The lexicons in { $directory } are: { $names }. Name one in each record
    }, or give --lexicon as a fallback
pipeline-routing-missing-field =
    there is no field “{ $field }”{ $fields_count ->
        [0] {""}
       *[other] {" "}among { $fields }
    }
pipeline-routing-unknown-name = there is no lexicon for the { $field } “{ $name }”
pipeline-routing-fallbacks = Some records were tagged with --lexicon alone:
pipeline-routing-fallback-count =
    { $reason }: { $count } { $count ->
        [one] record
       *[other] records
    }

## compare

pipeline-compare-estimating = Timing one step of each model that remains to be trained.
pipeline-compare-model-estimate = { $run_count } × { $model }: { $duration }
pipeline-compare-estimate = Training will take about { $duration }; if it is interrupted, the same command resumes:
pipeline-compare-duration =
    { $hours ->
        [0] {""}
       *[other] { $hours } h{" "}
    }{ $minutes } min { $seconds } s
pipeline-compare-finished = Wrote { $path }.

## cases and graph

pipeline-no-cases = no case was found; a case needs a title such as 例1. or a heading such as 故障现象, and --cues adds other headings
pipeline-cases-built-in-lexicon = Using the built-in CNC lexicon; give another with --lexicon.
pipeline-cases-unmatched-type-lists = No type of { $path } ({ $types }) is listed under { $lists }, so few such entities will be found. If a type belongs there, list it in a file for --cues.
pipeline-cases-body-text =
    { $excerpts_count } { $excerpts_count ->
        [one] passage belongs
       *[other] passages belong
    } to no case:
pipeline-cases-headers-and-footers =
    Omitted { $excerpts_count } { $excerpts_count ->
        [one] page number, running head or caption
       *[other] page numbers, running heads and captions
    }:
pipeline-cases-excerpt = { $file }, line { $line }: { $text }
pipeline-cases-unassigned-text-not-saved = --leftovers FILE saves that text in full.
pipeline-cases-unknown-columns =
    Ignored { $columns_count } { $columns_count ->
        [one] column
       *[other] columns
    }. To read one, change its heading to 故障现象, 故障原因, 处理措施 or 设备名称:
pipeline-cases-finished =
    Found { $case_count } { $case_count ->
        [one] case
       *[other] cases
    }: { $with_symptom } with a symptom, { $with_system } with a system, { $with_machine } with a machine type, { $with_position } with a position, { $with_cause } with a cause and { $with_measure } with a measure.
pipeline-graph-built =
    The graph of { $case_count } { $case_count ->
        [one] case
       *[other] cases
    } has { $node_count } { $node_count ->
        [one] node
       *[other] nodes
    } and { $relation_count } { $relation_count ->
        [one] relation
       *[other] relations
    }.
pipeline-graph-duplicates =
    Omitted { $count } duplicate { $count ->
        [one] case
       *[other] cases
    }.
pipeline-graph-exported = Open { $page } in a browser. Beside it are { $script } for cypher-shell, and { $nodes } and { $relationships } for `neo4j-admin database import full --multiline-fields=true`.
pipeline-graph-loaded = Loaded the graph into Neo4j.
