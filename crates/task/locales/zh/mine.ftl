## Errors

mine-corpus-too-large = 语料超过 4 GB；请拆分后分批挖掘
mine-topic-not-found = 没有任何段落提到主题词（{ $topic }）；请使用语料中实际出现的词

## Filters

mine-filter-min-count = 出现次数下限（min_count = { $value }）
mine-filter-max-length = 字数上限（max_length = { $value }）
mine-filter-stop-words = 停用词
mine-filter-decisions = 已有的审核结果
mine-filter-max-nesting = 嵌套比例上限（max_nesting = { $value }）
mine-filter-topic = 主题范围
mine-filter-max-candidates = 候选术语数量上限（max_candidates = { $value }）
mine-filter-stop-words-and-numbers = 停用词和数字
mine-filter-top-words = 每篇文档的取词上限（top_words = { $value }）
mine-filter-min-frequency = 相对词频下限（min_frequency = { $value }）
mine-filter-rejections = 已有的拒绝记录
mine-filter-min-confidence = 置信度下限（min_confidence = { $value }）
mine-filter-entity-max-length = 实体字数上限（max_length = { $value }）
mine-filter-entity-decisions = 实体已有的审核结果

mine-removed-by-filter = 按{ $filter }排除 { $removed_count } 个

## Exclusion reasons

mine-exclusion-accepted = 该词已被接受
mine-exclusion-rejected = 该词已被拒绝
mine-exclusion-stop-word = 该词是停用词
mine-exclusion-not-in-corpus = 该词没有出现在所挖掘的文本中
mine-exclusion-inside-words = 该词只作为其他词的一部分出现，例如“{ $segmentation }”
mine-exclusion-contains-delimiter = 该词含有“{ $word }”，而候选术语不能包含标点、数字或虚词
mine-exclusion-too-short = 候选术语至少要有两个字
mine-exclusion-multiple-words = tfidf 方法只提取单个词，而该词被切分为“{ $segmentation }”
mine-exclusion-filtered = 该词已按{ $filter }排除

## Feature groups

mine-feature-group-frequency = 频次：出现了多少次，出现在多少篇文档中
mine-feature-group-contrast = 专业性：在本语料中比在通用汉语中常见多少
mine-feature-group-cohesion = 凝固度：其中的各个词是否经常连在一起使用
mine-feature-group-boundaries = 边界：前后相邻的词是否多样，是否常在此处断开
mine-feature-group-nesting = 嵌套：是否经常只是某个更长短语的一部分
mine-feature-group-grammar = 语法：其中各个词的词性
mine-feature-group-head = 中心词：末尾的词是否常作术语的结尾
mine-feature-group-length = 长度：包含多少个词、多少个字
mine-feature-group-topic = 主题：是否集中出现在与主题有关的段落中
mine-feature-group-review = 审核：与已接受的术语有多相似，与已拒绝的有多不同
