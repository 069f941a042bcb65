## Errors

compare-no-test-entities = the test texts have no entities to score; label some first
compare-lexicon-required = the model `{ $model }` requires a lexicon; add --lexicon
compare-no-matching-types = no term has one of the training labels ({ $labels }) as its type; set the terms' types, or select other --models
compare-training = cannot finish { $model } with seed { $seed }: { $source }
compare-remove-model = cannot remove the model directory { $path }: { $source }; delete it, and run the same command again
compare-draw-chart = cannot draw the learning curves: { $source }

## Status and warnings

compare-trial-started = Training { $model } with seed { $seed } ({ $id }).
compare-skipped-models =
    Skipped { $models_count ->
        [one] a model whose lexicon has
       *[other] { $models_count } models whose lexicons have
    } none of the training labels as a type:

## Model names. The TSV and JSON output use these English names, so they must not change.

compare-model-name =
    { $has_lexicon ->
        [true] { $kind } ({ $lexicon })
       *[false] { $kind }
    }
compare-model-lexicon = Lexicon alone
compare-model-bilstm = BiLSTM
compare-model-bilstm-crf = BiLSTM-CRF
compare-model-bert = BERT
compare-model-bert-crf = BERT-CRF
compare-model-bert-bilstm-crf = BERT-BiLSTM-CRF
compare-model-adapter = Adapter

## The page: summary

compare-page-title = Model comparison
compare-page-dataset-sizes = Texts: { $train_count } for training, { $dev_count } for selecting the best epoch (dev), { $test_count } for scoring (test).
compare-page-entity-counts =
    The test texts have { $entity_count ->
        [one] 1 entity
       *[other] { $entity_count } entities
    }, of which { $unseen_count ->
        [one] 1 is
       *[other] { $unseen_count } are
    } unseen (never labelled in the training texts).
compare-page-seeds =
    { $seeds_count ->
        [one] Seed
       *[other] Seeds
    }: { $seeds }
compare-page-paper-recipe = Recipe: paper
compare-page-learning-rate = Learning rate: { $rate }
compare-page-layers = Layers: { $count }
compare-page-frozen-layers = Frozen layers: { $count }
compare-page-epochs = Epochs: { $count }
compare-page-batch-size = Batch size: { $count }

## The page: scores

compare-page-scores-heading = Scores on the test texts
compare-page-scores-note = An entity is correct only if its start, end and type all match the label. Seeds are pooled. Below each score is its 95% confidence interval, from resampling the texts and the seeds. A difference is coloured only if its interval excludes zero; with one seed, it may still be specific to that seed. A lexicon that was built from the dev or test labels is scored without the terms that occur only there.
compare-page-model-column = Model
compare-page-precision-column = Precision
compare-page-recall-column = Recall
compare-page-f1-column = F1
compare-page-gain-column = F1 over BERT-CRF
compare-page-unseen-recall-column = Recall of unseen entities
compare-page-interval = { $low } to { $high }
compare-page-types-heading = F1 by type
compare-page-type-column = Type
compare-page-entity-count-column = Entities
compare-page-precision-and-recall = P { $precision } R { $recall }
compare-page-curves-heading = F1 by epoch
compare-page-epoch-axis = Epoch
compare-page-dev-f1-axis = Dev F1

## The page: prediction errors

compare-page-mismatches-heading = Prediction errors
compare-page-mismatches-note = The errors of each model with its first seed, in the order of the test texts.
compare-page-mismatch-count = { $kind }: { $count }
compare-page-text-number-column = Text
compare-page-mismatch-column = Error
compare-page-expected-column = Labelled
compare-page-predicted-column = Predicted
compare-page-more-mismatches =
    { $count ->
        [one] 1 more error is
       *[other] { $count } more errors are
    } not shown.
compare-mismatch-missed = Missed
compare-mismatch-spurious = Spurious
compare-mismatch-wrong-boundary = Wrong boundary
compare-mismatch-wrong-type = Wrong type
