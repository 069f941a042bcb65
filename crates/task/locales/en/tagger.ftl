## Opening a model

tagger-corrupt-file = { $path }: cannot be read ({ $reason }); copy, download or train the model again
tagger-unsupported-format = { $path }: the model has format { $version }, and this lexsmith supports up to { $max_version }; upgrade lexsmith
tagger-unsupported-normalization = { $path }: the model uses version { $version } of text normalization, and this lexsmith supports up to { $max_version }; upgrade lexsmith
tagger-not-a-model = { $directory }: not a model, as it has no model.json; give the directory that `lexsmith train` wrote
tagger-model-in-subdirectory = { $directory }: not a model, but it contains one; give { $subdirectory }
tagger-unfinished-model = { $directory }: training has not finished; run the same training command again to resume it
tagger-device-unavailable = cannot use --device { $device } ({ $source }); it requires such a GPU and a lexsmith built with `--features { $device }`
tagger-no-adapter = this model was trained without a lexicon and cannot use one; train it with --lexicon
tagger-foreign-lexicon-override = the lexicon was prepared for a different tagger; prepare it with the tagger that uses it
tagger-tensor = a tensor operation failed: { $source }

## Reasons why a file cannot be read

tagger-corruption-io = { $source }
tagger-corruption-invalid-json = invalid JSON: { $source }
tagger-corruption-invalid-tensor-data = { $source }
tagger-corruption-missing-tensor = the tensor { $name } is missing
tagger-corruption-shape-mismatch = the tensor { $name } has the shape [{ $actual }], not [{ $expected }]
tagger-corruption-missing-special-token = the vocabulary has no token { $token }
tagger-corruption-lexicon-mismatch = it is not the lexicon that the model was trained with
tagger-corruption-not-a-state-dict = it is not a dictionary of tensors
tagger-corruption-unreferenced-storage = no tensor refers to storage { $key }
tagger-corruption-truncated-storage = the file is truncated in storage { $key }

tagger-model-config-zero-hidden-size = the hidden size is 0
tagger-model-config-zero-intermediate-size = the intermediate size is 0
tagger-model-config-indivisible-hidden-size = the hidden size { $hidden_size } is not divisible by the number of attention heads, { $head_count }
tagger-model-config-odd-hidden-size = a BiLSTM requires an even hidden size, not { $hidden_size }
tagger-model-config-window-exceeds-positions = the window size { $window_size } exceeds the number of position embeddings, { $position_count }
tagger-model-config-too-many-types = there are { $type_count } entity types, and the maximum is { $max }
tagger-model-config-adapter-layer-out-of-range = the adapter follows layer { $adapter_layer }, but the last layer is { $layer_count }

## Pretrained models

tagger-missing-pretrained-file =
    { $directory }: { $file_names_count ->
        [one] has no { $file_names }
       *[other] has none of { $file_names }
    }; give the directory or the name of a Hugging Face BERT
tagger-invalid-bert-config = { $path }: not the configuration of a standard BERT ({ $source }); give --bert a standard BERT
tagger-unsupported-bert-variant = { $path }: { $key } is “{ $actual }”, and only “{ $expected }” is supported; give --bert a standard BERT
tagger-invalid-model-sizes = cannot build a model from this encoder: { $reason }; check its config.json, or give another --bert
tagger-unknown-home-directory = cannot locate the model cache, because the home directory is unknown; set HF_HOME to a directory
tagger-download = cannot download { $model }; check the name. If huggingface.co is unreachable, set HF_ENDPOINT to a mirror, give --bert a directory that contains the model, or use --encoder bilstm, which needs no download. Failed requests:
tagger-download-failure = { $file_name }: { $source }

## Training settings

tagger-config-conflicts-with-from = --from keeps the architecture of that model; omit { $option }
tagger-config-zero-count = { $option } must be at least 1, not 0
tagger-config-too-many-bilstm-layers = --layers must be at most { $max } for a BiLSTM, not { $layer_count }
tagger-config-too-many-bert-layers = --layers is { $layer_count }, but this BERT has { $max }; lower --layers
tagger-config-invalid-learning-rate = --learning-rate must be a number above 0, not { $learning_rate }
tagger-config-requires-bert = { $option } applies only to BERT; omit it or --encoder bilstm
tagger-config-bert-with-teacher = a student is initialized from the layers of --teacher; omit --bert
tagger-config-paper-recipe-with-teacher = --recipe paper does not support --teacher; use the default recipe
tagger-config-exceeds-layer-count = { $option } must be at most the number of layers, { $layer_count }, not { $value }
tagger-config-adapter-before-frozen-layer = the adapter follows layer { $adapter_layer }, but the layers up to { $frozen_layer_count } are frozen; lower --freeze to { $adapter_layer }

## Training errors

tagger-dataset-no-entities = the training texts have no entities; label some first
tagger-dataset-too-many-types = the labels have { $type_count } entity types, and the maximum is { $max }; check that they name types, not terms
tagger-dataset-blank-texts = the training texts are all blank; check the file given as --train
tagger-dataset-too-few-texts =
    the labelled data has { $text_count ->
        [one] { $text_count } distinct text
       *[other] { $text_count } distinct texts
    }, and splitting it requires at least { $min }; label more, or give --dev
tagger-type-unknown-to-teacher = the teacher does not have the entity type { $entity_type }; train it on these labels first
tagger-softmax-teacher = a teacher requires a CRF; train it without --head softmax
tagger-bilstm-teacher = a BERT cannot be distilled from a BiLSTM; give a BERT model as --teacher, or add --encoder bilstm
tagger-output-is-source-model = { $directory }: the new model would replace the one given as --from or --teacher; choose another --out
tagger-output-has-conflicting-files = { $directory }: contains files that a model would overwrite; choose another --out
tagger-output-locked = { $directory }: another process is training this model; wait for it to finish
tagger-corrupt-checkpoint = { $path }: the checkpoint is corrupt; delete it to train from the start
tagger-checkpoint-mismatch = { $directory }: the checkpoint was saved with other data or settings; give the same ones, or omit --resume to start again
tagger-diverged = training diverged at step { $step }: the loss or its gradient is not finite; train again with a lower --learning-rate
tagger-interrupted = stopped after step { $step } of { $step_count }; run the same command again to resume

## Training status and warnings

tagger-status-dataset-sizes = Labelled texts: { $train_count } to train on, { $dev_count } for dev, { $test_count } for test.
tagger-status-distillation-size =
    The teacher labels { $text_count ->
        [one] { $text_count } more text
       *[other] { $text_count } more texts
    }.
tagger-status-started =
    Training for { $step_count ->
        [one] { $step_count } step
       *[other] { $step_count } steps
    }, from the start (layers: { $layer_count }).
tagger-status-resumed = Resuming after step { $step } of { $step_count }.
tagger-status-epoch-finished = Epoch { $epoch } of { $epoch_count }: loss { FIXED($loss, digits: 3) }, dev F1 { FIXED($dev_f1, digits: 4) }.

tagger-warning-leaked-terms = The lexicon was built from the held-out labels too, so scoring excludes { $term_count } of its terms.
tagger-warning-checkpoint-discarded = The checkpoint had other data or settings and was discarded. Training starts from the beginning.
tagger-warning-lexicon-changed = The lexicon has changed since this run started. Training resumes with the original terms; use `tag --lexicon` to apply the new ones.
tagger-warning-no-unlabelled-text = The teacher has no unlabelled text. Give --unlabelled for a more accurate student.

## Defects in labelled data

tagger-dataset-warning-duplicate-texts = Texts that are in two files inflate the scores. Keep each in one file:
tagger-dataset-warning-untrimmed-spans = A model never predicts a span that starts or ends with whitespace. Trim these spans:
tagger-dataset-warning-overlapping-spans = Of spans that overlap, only the longest is used. Label only one of each pair:
tagger-dataset-warning-rare-types = Entity types with few training entities are learned poorly. Label more, or correct a misspelt name:
tagger-dataset-warning-mostly-unlabelled-files = Most texts of these files have no entity. Remove the texts that are not labelled yet:

tagger-text-location = { $file }, text { $number }
tagger-dataset-finding-duplicate-text = { $location } is { $first_location }: “{ $excerpt }”
tagger-dataset-finding-untrimmed-span = { $location }: “{ $span }”
tagger-dataset-finding-overlapping-spans = { $location }: “{ $first_span }” and “{ $second_span }”
tagger-dataset-finding-rare-type = { $entity_type }: { $entity_count } to train on
tagger-dataset-finding-mostly-unlabelled-file = { $file }: { $unlabelled_count } of { $text_count }
