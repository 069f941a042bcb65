lexicon-invalid-lexicon = { $path }：{ $reason }
lexicon-invalid-vectors = { $path }：{ $reason }
lexicon-invalid-vector-row = { $path } 第 { $line } 行：{ $reason }
lexicon-compile = 无法编译词库：{ $source }
lexicon-strings-too-large = 无法编译词库：术语和词语的总大小超过 4 GiB；请减少术语，或改用较小的词向量文件

## Compiled lexicons

lexicon-format-invalid-magic = 不是编译后的词库；请指定词库目录，或 `lexsmith compile` 生成的 lexicon.lex
lexicon-format-unsupported-version = 该文件由更新版本的 lexsmith 生成；请升级 lexsmith，或从词库目录重新编译
lexicon-format-corrupted = 文件不完整或已损坏；请重新复制，或从词库目录重新编译

## Vector files

lexicon-vectors-empty = 文件中没有词向量；请指定 word2vec 文件、finalfusion 文件或带有词向量的词库
lexicon-vectors-pickle = 这是 Python 的 pickle 文件（如 gensim 模型）；请先用 `model.wv.save_word2vec_format(FILE)` 导出词向量
lexicon-vectors-truncated = 第 1 行写明有 { $expected } 个词，但文件中只有 { $actual } 个；请重新复制，或改正该行
lexicon-vectors-corrupted = 文件不完整或已损坏；请重新复制，若它由 `lexsmith embed` 生成，也可重新运行该命令
lexicon-vectors-duplicate-word = 词语“{ $word }”出现了两次；请把文件转换为 word2vec 格式
lexicon-vectors-unsupported-chunk = 不支持子词向量和量化向量；请把文件转换为 word2vec 格式
lexicon-vectors-malformed = 不是有效的 finalfusion 文件（{ $source }）；请重新复制，若它由 `lexsmith embed` 生成，也可重新运行该命令
lexicon-vector-row-single-value = 每个词后面只有一个数，这是词频表或得分表；请指定词向量文件
lexicon-vector-row-invalid-dimension = 应为一个词和 1 到 { $max_dimension } 个数，以空格分隔；如果是压缩文件，请先解压
lexicon-vector-row-too-few-values = 应为一个词和 { $expected } 个数，实际只有 { $actual } 个数；请改正或删除该行
lexicon-vector-row-too-many-values = 应为一个词和 { $expected } 个数，实际多于此数；请改正或删除该行
lexicon-vector-row-invalid-value = 应有 { $expected } 个数，但“{ $field }”不是有效的数；请改正或删除该行

## Terms and entity types

lexicon-status-accepted = 已接受
lexicon-status-rejected = 已拒绝
lexicon-status-conflict = 分歧
lexicon-status-auto = 自动
lexicon-term-assessment = { $status }{ $has_entity_type ->
        [true] ，类型为 { $entity_type }
       *[false] {""}
    }{ $has_canonical ->
        [true] ，标准词为“{ $canonical }”
       *[false] {""}
    }
lexicon-term-too-long = 术语最多 { $max_chars } 个字；请每行只写一个术语
lexicon-term-empty = 缺少术语；请填写术语，或删除该行
lexicon-entity-type-unknown = 实体类型“{ $name }”不在 { $known_names } 之中；请改正，或把它加入 lexicon.toml 的 `types`
lexicon-entity-type-ambiguous = 实体类型“{ $name }”无法与其他类型区分；请为它设置不重复的名称和显示名称
