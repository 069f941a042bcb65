cases-invalid-cue-file = { $path } 第 { $line } 行：{ $reason }

## Reasons that a line of a cue file is invalid

cases-cue-unclosed-list-name = 列表名称缺少右括号；请补上“]”
cases-cue-unknown-list = 没有名为 [{ $name }] 的列表；请使用以下名称之一：{ $known_names }
cases-cue-word-outside-list = “{ $word }”不属于任何列表；请把它写在某个列表名称（如 [measure.word]）下面
cases-cue-word-too-long = 有一个提示词长达 { $char_count } 个字，上限是 { $max_chars } 个字；请用空格把各个词分开
cases-cue-too-many-words = 这个列表超过了 { $max_words } 个词；请删去一些
