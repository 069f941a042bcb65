cases-invalid-cue-file = { $path }, line { $line }: { $reason }

## Reasons that a line of a cue file is invalid

cases-cue-unclosed-list-name = the list name has no closing bracket; add ]
cases-cue-unknown-list = unknown list [{ $name }]; use one of { $known_names }
cases-cue-word-outside-list = the word { $word } is not in any list; put it under a list name such as [measure.word]
cases-cue-word-too-long = a cue word has { $char_count } characters, and the limit is { $max_chars }; separate the words with spaces
cases-cue-too-many-words = the list has more than { $max_words } words; remove some of them
