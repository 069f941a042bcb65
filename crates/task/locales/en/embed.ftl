embed-unknown-model = the model must be "skip-gram" or "cbow", not { $name }
embed-temporary-file = cannot store the segmented text in a temporary file: { $source }; check that the temporary directory is writable and has free space
embed-vocabulary-too-small = too little text: fewer than two words occur at least { $min_count ->
        [one] once
       *[other] { $min_count } times
    }; add documents, or lower --min-count
embed-no-shared-words = { $path } contains none of the corpus's frequent words; start from other vectors
embed-diverged = training diverged; lower `alpha`
embed-no-pairs = { $path } contains no word pairs; write two words and a score in each row, as in 闸盘,制动盘,9.5
embed-invalid-pair = { $path }, line { $line }: expected two words and then a score, as in 闸盘,制动盘,9.5

## The term map

embed-map-summary = { $count ->
        [one] { $count } term.
       *[other] { $count } terms.
    } Terms that occur in similar contexts are close together. A hollow point's vector is composed from the term's parts.
embed-map-omitted = { $count ->
        [one] { $count } less frequent term is not shown.
       *[other] { $count } less frequent terms are not shown.
    }
embed-map-search = Find a term
embed-map-untyped = No type
embed-map-match-count = Found: { $count }
embed-map-hint = Click a term for its neighbours, or a type to hide it. Scroll to zoom, drag to move, double-click to reset.
