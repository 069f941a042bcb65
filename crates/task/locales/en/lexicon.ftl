lexicon-invalid-lexicon = { $path }: { $reason }
lexicon-invalid-vectors = { $path }: { $reason }
lexicon-invalid-vector-row = { $path }, line { $line }: { $reason }
lexicon-compile = cannot compile the lexicon: { $source }
lexicon-strings-too-large = cannot compile the lexicon: its terms and words exceed 4 GiB; use fewer terms or a smaller vector file

## Compiled lexicons

lexicon-format-invalid-magic = not a compiled lexicon; specify a lexicon directory, or the lexicon.lex that `lexsmith compile` writes
lexicon-format-unsupported-version = the file was written by a newer version of lexsmith; upgrade, or compile it again from its lexicon directory
lexicon-format-corrupted = the file is truncated or corrupted; copy it again, or compile it again from its lexicon directory

## Vector files

lexicon-vectors-empty = the file contains no vectors; specify a word2vec file, a finalfusion file or a lexicon that has vectors
lexicon-vectors-pickle = the file is a Python pickle, such as a gensim model; export its vectors with `model.wv.save_word2vec_format(FILE)`
lexicon-vectors-truncated = line 1 declares { $expected ->
        [one] { $expected } word
       *[other] { $expected } words
    }, but the file ends after { $actual }; copy it again, or correct that line
lexicon-vectors-corrupted = the file is truncated or corrupted; copy it again, or run `lexsmith embed` if that command wrote it
lexicon-vectors-duplicate-word = the word “{ $word }” is listed twice; convert the file to word2vec format
lexicon-vectors-unsupported-chunk = subword and quantized vectors are not supported; convert the file to word2vec format
lexicon-vectors-malformed = invalid finalfusion file ({ $source }); copy it again, or run `lexsmith embed` if that command wrote it
lexicon-vector-row-single-value = each word has only one number, so the file is a list of counts or scores; specify a vector file
lexicon-vector-row-invalid-dimension = expected a word and 1 to { $max_dimension } numbers separated by spaces; if the file is compressed, decompress it first
lexicon-vector-row-too-few-values = expected a word and { $expected ->
        [one] { $expected } number
       *[other] { $expected } numbers
    }, found { $actual }; correct or delete the line
lexicon-vector-row-too-many-values = expected a word and { $expected ->
        [one] { $expected } number
       *[other] { $expected } numbers
    }, found more; correct or delete the line
lexicon-vector-row-invalid-value = expected { $expected ->
        [one] { $expected } number
       *[other] { $expected } numbers
    }, found `{ $field }`; correct or delete the line

## Terms and entity types

lexicon-status-accepted = accepted
lexicon-status-rejected = rejected
lexicon-status-conflict = conflict
lexicon-status-auto = auto
lexicon-term-assessment = { $status }{ $has_entity_type ->
        [true] {" "}as { $entity_type }
       *[false] {""}
    }{ $has_canonical ->
        [true] {" "}for { $canonical }
       *[false] {""}
    }
lexicon-term-too-long = a term has at most { $max_chars } characters; put one term on each line
lexicon-term-empty = the term is missing; fill it in or delete the row
lexicon-entity-type-unknown = the type “{ $name }” is not one of { $known_names }; correct it, or add it to `types` in lexicon.toml
lexicon-entity-type-ambiguous = the type “{ $name }” is ambiguous; give it a unique name and a unique display name
