## Layout

help-heading-usage = Usage
help-heading-commands = Commands
help-heading-arguments = Arguments
help-heading-options = Options
help-heading-examples = Examples
help-heading-model = With a model
help-heading-embed-training = Training (overrides [embed] in lexicon.toml)
help-note-default = {"["}default: { $value }]
help-note-alias = {"["}alias: --{ $alias }]
help-help = Print the help of a command
help-lexsmith = Build domain lexicons from Chinese equipment text, and use them to tag entities and fault cases

## Arguments that several commands share

help-arg-help = Print help
help-arg-version = Print the version
help-arg-json = Print the report, or the error, as JSON
help-arg-quiet = Print only warnings and errors on standard error
help-arg-verbose = Print details, complete lists and the code of each message
help-arg-lang = The language, zh or en [default: the locale's for messages; zh for review sheets and for the review and search pages]
help-arg-threads = The number of threads [default: all cores]
help-arg-directory = The lexicon directory
help-arg-lexicon = A lexicon directory or a compiled lexicon
help-arg-lexicon-overrides = Use this lexicon (a directory or a compiled file) instead of the model's own. Repeat it to stack several; the first that has a term decides its type
help-arg-model = The model directory
help-arg-encoding = The input encoding, such as utf-8, gbk or utf-16le [default: detected]
help-arg-columns = Read this table column, by heading or by number from 1; repeatable [default: the columns that contain text]
help-arg-input = Lines of text, JSON Lines with `text`, a Word, PDF or HTML document, or a table [default: standard input]
help-arg-dry-run = Report what would change, and write nothing
help-arg-record-format = The output format of each text and its entities
help-value-record-format-jsonl = JSON Lines
help-value-record-format-label-studio = a JSON array of Label Studio tasks, with the entities as predictions
help-value-record-format-bio = one character and its tag per line, with a blank line after each text
help-arg-labelling-config = Write Label Studio's labelling config to this file [default: standard error, with that format]
help-arg-precision = The precision of the weights on a CPU; a GPU always uses f32
help-value-precision-int8 = 8-bit integers, several times faster
help-value-precision-f32 = 32-bit floats, as trained
help-arg-device = The processor that runs the model
help-value-device-cpu = the CPU
help-value-device-cuda = the first NVIDIA GPU, in a build with the `cuda` feature
help-value-device-metal = an Apple GPU, in a build with the `metal` feature
help-arg-train = Labelled training data: BIO, BMES, BIOES, doccano or Label Studio
help-arg-test = Labelled data for the final scores
help-arg-recipe = The architecture and the training hyperparameters
help-value-recipe-default = prefers typed and long terms, and trains for lexicon swapping
help-value-recipe-paper = the published model and hyperparameters
help-arg-bert = A Hugging Face BERT, by name or directory [default: google-bert/bert-base-chinese]
help-arg-freeze = Freeze BERT's first N layers, and compute them only once
help-arg-epochs = The number of passes over the data [default: chosen from its size]
help-arg-batch-size = The number of text windows per step [default: 16]
help-arg-learning-rate = The encoder's peak learning rate; the other rates scale with it [default: the recipe's]

## init

help-lexsmith-init = Create a lexicon directory
help-lexsmith-init-arg-directory = The directory to create [default with --example: the example's name]
help-lexsmith-init-arg-example = Write a complete example lexicon and its documents, all model-written
help-value-example-hoist = mine hoists: maintenance notes, labelled fault logs and their terms
help-value-example-cnc = CNC machine tools: a casebook, labelled sentences and their terms
help-lexsmith-init-arg-corpus = Files and directories of documents

## mine

help-lexsmith-mine = Find candidate terms in the corpus
help-lexsmith-mine-arg-method = The method of finding and ranking candidates [default: as in lexicon.toml, or else phrases]
help-value-method-phrases = words and phrases, ranked by term statistics and by review decisions
help-value-method-tfidf = the top words of each document by TF-IDF, as in the papers
help-lexsmith-mine-arg-topic = Use only the paragraphs that contain one of these words
help-lexsmith-mine-arg-accept-top = Use the top N candidates without review, replacing any used that way before
help-lexsmith-mine-arg-explain = Explain the rank of TERM, or why it is not a candidate, and write nothing
help-lexsmith-mine-arg-model = Tag the corpus with this model, and rank first the entities that the lexicon lacks

## add

help-lexsmith-add = Add terms from word lists, dictionaries, tables, termbases or labelled data
help-lexsmith-add-arg-files = Word lists, dictionaries, tables, TBX termbases or labelled data
help-lexsmith-add-arg-entity-type = The entity type of terms for which the file gives none
help-lexsmith-add-arg-kind = The format of the files [default: detected from name and content]
help-value-kind-list = one term per line, including spaces and commas
help-value-kind-dictionary = one word per line, with an optional frequency and tag
help-value-kind-table = CSV, TSV or a workbook
help-value-kind-tbx = a TBX termbase
help-value-kind-labelled = labelled text: BIO, doccano or Label Studio

## review

help-lexsmith-review = Review candidates in a spreadsheet or a web page
help-lexsmith-review-export = Write conflicts and undecided candidates to a review sheet for Excel or WPS
help-lexsmith-review-export-arg-file = The sheet to write, .xlsx or .csv
help-lexsmith-review-export-arg-top = Include only the top N undecided candidates
help-lexsmith-review-export-arg-all = Also include accepted and rejected terms, for a second opinion
help-lexsmith-review-import = Apply the decisions in completed sheets, all or none, and print the changes
help-lexsmith-review-import-arg-files = The completed sheets
help-lexsmith-review-import-arg-reviewer = The reviewer of all the sheets [default: each file counts as one reviewer]
help-lexsmith-review-serve = Serve the review page, for one reviewer or several
help-lexsmith-review-serve-arg-host = Listen on this address, or on all with 0.0.0.0, for reviewers who have the printed link and its token [default: this computer only]
help-lexsmith-review-serve-arg-port = The port; 0 picks a free one [default: 8765, or a free one if that is in use]
help-lexsmith-review-serve-arg-reviewer = The reviewer's name [default: the page asks]
help-lexsmith-review-serve-arg-no-open = Print the link without opening a browser

## undo

help-lexsmith-undo = Revert an add, an import or another change to the terms
help-lexsmith-undo-arg-revision = The revision number [default: list the revisions, and revert nothing]

## embed

help-lexsmith-embed = Train word vectors on the corpus, and report their quality
help-lexsmith-embed-arg-evaluate = Compute Spearman's rho against a table of two words and a score; repeatable
help-lexsmith-embed-arg-map = Plot the terms, coloured by type, in one .html page
help-lexsmith-embed-arg-no-train = Report on, evaluate or plot the existing vectors
help-lexsmith-embed-arg-model = skip-gram (1) is better for rare words; cbow (0) is faster [default: skip-gram]
help-lexsmith-embed-arg-dimension = The vector dimension [default: 200]
help-lexsmith-embed-arg-window = The number of context words on each side [default: 5]
help-lexsmith-embed-arg-negatives = The number of negative samples per prediction [default: 5]
help-lexsmith-embed-arg-ns-exponent = The exponent of word counts in negative sampling [default: 0.75]
help-lexsmith-embed-arg-sample = Subsample words above this relative frequency; 0 disables subsampling [default: 0.001]
help-lexsmith-embed-arg-alpha = The initial learning rate [default: 0.025, or 0.05 for cbow]
help-lexsmith-embed-arg-min-alpha = The final learning rate [default: 0.0001]
help-lexsmith-embed-arg-epochs = The number of passes over the corpus [default: 5 to 100, more for less text]
help-lexsmith-embed-arg-min-count = The minimum count of a word that is not a term [default: 2 to 5, more for more text]
help-lexsmith-embed-arg-seed = The random seed; it gives the same vectors on any number of threads [default: 1]
help-lexsmith-embed-arg-from = Start from the vectors of a lexicon, or of a word2vec or finalfusion file, and stay in their space
help-lexsmith-embed-arg-lockf = The learning rate factor of the words in --from, from 0 (frozen) to 1 [default: 0.1]

## compile and run

help-lexsmith-compile = Compile the terms and vectors into build/lexicon.lex
help-lexsmith-compile-arg-vectors = Pretrained vectors (word2vec text or binary, or finalfusion) to use until the next `embed`
help-lexsmith-run = Run every stage whose inputs have changed
help-lexsmith-run-arg-retrain = Retrain the model even if its labels and settings are unchanged

## match, segment and similar

help-lexsmith-match = Find a lexicon's terms in text
help-lexsmith-match-arg-all = Output nested matches too, not only the longest
help-lexsmith-segment = Segment text into tab-separated words, keeping terms whole
help-lexsmith-similar = List the nearest neighbours of terms by word vector
help-lexsmith-similar-arg-terms = Terms or frequent corpus words; several are averaged
help-lexsmith-similar-arg-top = The number of words to list
help-lexsmith-similar-arg-new = List only words that are neither accepted nor rejected

## export, info and diff

help-lexsmith-export = Export a lexicon's terms or vectors for another tool
help-lexsmith-export-arg-format = The output format [default: inferred if --out ends in .xlsx, .tbx or .fifu]
help-value-format-jieba = a jieba user dictionary: word, frequency, tag
help-value-format-hanlp = a HanLP custom dictionary: word, tag, frequency
help-value-format-ik = an extension dictionary for Elasticsearch's IK analyzer
help-value-format-solr-synonyms = canonical forms and their aliases, for Solr and Elasticsearch
help-value-format-spacy = patterns for spaCy's entity ruler
help-value-format-tbx = a TBX-Basic termbase, for translation tools
help-value-format-csv = a table with every column of terms.tsv
help-value-format-xlsx = the same table as a workbook
help-value-format-jsonl = the same table as JSON Lines
help-value-format-word2vec = vectors in word2vec's text format
help-value-format-word2vec-binary = vectors in word2vec's binary format
help-value-format-finalfusion = vectors in finalfusion's format
help-value-format-projector = vectors and labels, as two files for TensorFlow's Embedding Projector
help-lexsmith-export-arg-output = The output file, compressed if it ends in .gz [default: standard output]
help-lexsmith-export-arg-types = Export only the terms of this type (TERM for untyped ones); repeatable
help-lexsmith-export-arg-trained-only = Omit vectors that were composed from a term's parts
help-lexsmith-info = Count a lexicon's terms, and measure its coverage of the corpus
help-lexsmith-info-arg-corpus = Measure coverage on these files and directories [default: the lexicon's corpus]
help-lexsmith-diff = List the terms that were added, removed or changed between two lexicons
help-lexsmith-diff-arg-old = The older lexicon, a directory or a compiled file
help-lexsmith-diff-arg-new = The newer lexicon

## train, tag, eval and compare

help-lexsmith-train = Train a tagger on labelled text
help-lexsmith-train-arg-dev = Labelled data that selects the best epoch [default: --train is split 80/10/10]
help-lexsmith-train-arg-output = The model directory to write
help-lexsmith-train-arg-resume = Resume from the checkpoint in --out, and fail rather than discard that of another run
help-lexsmith-train-arg-unlabelled = Files and directories for the teacher to label [default: the lexicon's corpus]
help-lexsmith-train-arg-encoder = The text encoder
help-value-encoder-bert = a pretrained BERT
help-value-encoder-bilstm = a small BiLSTM, which needs no download
help-lexsmith-train-arg-head = The layer that predicts tags from the encoder's output
help-value-head-crf = a conditional random field, which scores whole tag sequences
help-value-head-softmax = a softmax, which tags each token independently
help-value-head-bilstm-crf = a BiLSTM followed by a conditional random field
help-lexsmith-train-arg-from = Fine-tune this trained model, keeping its architecture
help-lexsmith-train-arg-layers = Keep only the first N layers [default: all of BERT's; 4 with a teacher; 2 for a BiLSTM]
help-lexsmith-train-arg-adapter-layer = Insert the lexicon adapter after this many layers [default: 1, or after the frozen layers]
help-lexsmith-train-arg-seed = The random seed of the initial weights, the data order and dropout
help-lexsmith-train-arg-teacher = Distil this larger model: also learn from its predictions on unlabelled text
help-lexsmith-tag = Find entities in text with a trained model
help-lexsmith-tag-arg-lexicon-by = The JSON field or table column that names each record's lexicon in --lexicons
help-lexsmith-tag-arg-lexicons = A directory of lexicons; the selected one is stacked on any --lexicon
help-lexsmith-eval = Score a trained model on labelled text
help-lexsmith-eval-arg-file = Labelled data: BIO, BMES, BIOES, doccano or Label Studio
help-lexsmith-compare = Train the papers' models on your data, and measure the gain from each lexicon
help-lexsmith-compare-arg-dev = Labelled data that selects each model's best epoch [default: a tenth of --train]
help-lexsmith-compare-arg-lexicon = Lexicon directories or compiled lexicons, each evaluated alone and in the adapter
help-lexsmith-compare-arg-output = The directory for comparison.html, and for the results from which a later run resumes
help-lexsmith-compare-arg-dry-run = Only estimate the duration
help-lexsmith-compare-arg-models = The models to compare [default: all]
help-value-models-lexicon = each lexicon's longest typed matches, without training
help-value-models-bilstm = a BiLSTM and a softmax
help-value-models-bilstm-crf = a BiLSTM and a CRF
help-value-models-bert = BERT and a softmax
help-value-models-bert-crf = BERT and a CRF
help-value-models-bert-bilstm-crf = BERT, a BiLSTM and a CRF
help-value-models-adapter = BERT-CRF with the adapter and each lexicon: LEBERT with a general one, DdERT with a domain one
help-lexsmith-compare-arg-seeds = Train each model once with each of these seeds [default: 0]
help-lexsmith-compare-arg-layers = Keep only BERT's first N layers [default: all]
help-lexsmith-compare-arg-keep-models = Keep the trained models (400 MB per BERT) in `models` under --out

## cases and graph

help-lexsmith-cases = Split fault casebooks into cases, with their equipment, causes and measures
help-lexsmith-cases-arg-files = Casebooks or directories of them: text, Word, PDF, HTML, JSON Lines with `text`, or tables with one report per row [default: standard input]
help-lexsmith-cases-arg-lexicon = The lexicon of systems, machine types and parts, a directory or a compiled file [default: the built-in CNC lexicon]
help-lexsmith-cases-arg-model = Find systems, machine types and parts with this model, not with the lexicon alone
help-lexsmith-cases-arg-cues = A file of cue words, whose lists replace the default ones
help-lexsmith-cases-arg-print-cues = Print the default cue file, to edit and pass to --cues
help-lexsmith-cases-arg-layout = The layout of cases in a text file [default: detected]
help-value-layout-book = a case spans any number of lines
help-value-layout-lines = each line is one report
help-lexsmith-cases-arg-unassigned-text = Write all text that belongs to no case to this file, as JSON Lines
help-lexsmith-graph = Build a graph of fault cases: a search page and files for Neo4j, or a load into a server
help-lexsmith-graph-arg-cases = The output of `lexsmith cases` [default: standard input]
help-lexsmith-graph-arg-output = Write a search page, a Cypher script and CSV files for neo4j-admin to this directory
help-lexsmith-graph-arg-neo4j = Load the graph into this server, such as bolt://localhost:7687, with the password in NEO4J_PASSWORD
help-lexsmith-graph-arg-user = The Neo4j user [default: NEO4J_USERNAME, or else neo4j]
help-lexsmith-graph-arg-database = The Neo4j database [default: the user's home database]
help-lexsmith-graph-arg-label-prefix = A prefix for every label, to keep several graphs apart in one database
help-lexsmith-graph-arg-title = The title of the search page [default: 故障案例查询, or its translation with --lang en]

## completions

help-lexsmith-completions = Print a shell completion script
help-lexsmith-completions-arg-shell = The shell that will load the script
