## Errors

mine-corpus-too-large = the corpus is larger than 4 GB; split it and mine one part at a time
mine-topic-not-found = no paragraph mentions the topic ({ $topic }); use words that occur in the corpus

## Filters. Each completes "removed by …". $value is the value of the named setting.

mine-filter-min-count = min_count = { $value }
mine-filter-max-length = max_length = { $value }
mine-filter-stop-words = stop words
mine-filter-decisions = earlier decisions
mine-filter-max-nesting = max_nesting = { $value }
mine-filter-topic = the topic
mine-filter-max-candidates = max_candidates = { $value }
mine-filter-stop-words-and-numbers = stop words and numbers
mine-filter-top-words = top_words = { $value }
mine-filter-min-frequency = min_frequency = { $value }
mine-filter-rejections = earlier rejections
mine-filter-min-confidence = min_confidence = { $value }
mine-filter-entity-max-length = max_length = { $value } (entities)
mine-filter-entity-decisions = earlier decisions (entities)

# An item of the list in "Removed: …".
mine-removed-by-filter = { $removed_count } by { $filter }

## Exclusion reasons. Each completes "TERM is not a candidate: …".
## $segmentation is a sequence of words, separated by slashes.

mine-exclusion-accepted = it is already accepted
mine-exclusion-rejected = it is already rejected
mine-exclusion-stop-word = it is a stop word
mine-exclusion-not-in-corpus = it does not occur in the text that is mined
mine-exclusion-inside-words = it occurs only as part of other words, as in { $segmentation }
mine-exclusion-contains-delimiter = it contains “{ $word }”, and a candidate cannot contain punctuation, numbers or function words
mine-exclusion-too-short = a candidate has at least two characters
mine-exclusion-multiple-words = the tfidf method extracts only single words, and this is { $segmentation }
mine-exclusion-filtered = it is removed by { $filter }

## Feature groups

mine-feature-group-frequency = frequency: how often it occurs, and in how many documents
mine-feature-group-contrast = contrast: how much more frequent it is in the corpus than in general Chinese
mine-feature-group-cohesion = cohesion: how often its words occur together rather than apart
mine-feature-group-boundaries = boundaries: how varied the adjacent words are, and how often they end a phrase
mine-feature-group-nesting = nesting: how often it occurs inside one longer phrase
mine-feature-group-grammar = grammar: the parts of speech of its words
mine-feature-group-head = head: whether its last word is typical of terms
mine-feature-group-length = length: how many words and characters it has
mine-feature-group-topic = topic: how concentrated it is in the topic's paragraphs
mine-feature-group-review = review: how similar it is to the accepted terms, and how different from the rejected ones
