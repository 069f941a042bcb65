## Lexicon directories

pipeline-not-a-lexicon-directory = { $path } 不是词库目录；请先用 lexsmith init 新建
pipeline-expected-lexicon-directory = { $path } 是文件，此处需要词库目录；请把词库目录写在前面
pipeline-expected-compiled-lexicon-path = { $path } 不是词库目录；要使用其中编译后的词库，请在路径后加上 /lexicon.lex
pipeline-config-exists = { $path } 已存在；要修改设置，请直接编辑该文件
pipeline-directory-not-empty = { $path } 不是空文件夹；请为示例另选一个位置
pipeline-no-corpus = 尚未设置语料；请在 { $config_path } 中写上 corpus = ["文档路径"]
pipeline-corpus-not-found = { $config_path }：语料路径 { $path } 不存在；请修改 corpus
pipeline-corpus-generated-file = 这是术语表或 lexsmith 生成的其他文件，不是文档
pipeline-corpus-opened = 语料共有 { $files_count } 个文件：

## lexicon.toml

pipeline-invalid-config =
    { $path }{ $has_line ->
        [true] {" "}第 { $line } 行
       *[false] {""}
    }：{ $reason }
pipeline-config-misspelled-name = 无法识别“{ $name }”；是否想写 { $suggestion }？
pipeline-config-unknown-name = 无法识别“{ $name }”；可用的名称有 { $known_names }
pipeline-config-duplicate-key = { $definition } 在前面已经出现过；请只保留一处
pipeline-config-backslash = 此行有误（{ $detail }）；路径请用 / 分隔，或放在英文单引号中
pipeline-config-full-width-punctuation = 此行有误（{ $detail }）；请在英文输入状态下重新输入其中的引号、逗号、括号和空格
pipeline-config-invalid-entity-type = 实体类型写法有误；请写成 "FLN" 或 {"{"} name = "FLN", display = "故障部位" {"}"}
pipeline-config-invalid-line = 此行有误（{ $detail }）；请检查写法

## Input and output

pipeline-input-not-found = 文件 { $path } 不存在；要直接输入文字，请使用管道：echo 文字 | lexsmith …
pipeline-write-output = 无法写出结果：{ $source }
pipeline-protected-output = { $path } { $kind }，因此没有覆盖；请另选输出位置
pipeline-protected-lexicon-file = 是词库保存或使用的文件
pipeline-protected-review-sheet = 是审核表
pipeline-protected-document = 是文档，或无法与文档区分
pipeline-protected-unrelated-file = 不是此前生成的同类文件
pipeline-labelling-config =
    请在 Label Studio 的 Settings > Labeling Interface > Code 中粘贴以下内容：
    { $config }

## add and undo

pipeline-add-finished = 已添加或补全 { $added_count } 个术语；另有 { $unchanged_count } 个原已存在。
pipeline-add-dry-run-finished = 将添加或补全 { $added_count } 个术语；另有 { $unchanged_count } 个原已存在。
pipeline-add-overruled-terms = 以下 { $terms_count } 个术语保持原有决定；如需更改，请编辑 terms.tsv：
pipeline-add-overruled-term = { $term }：保持“{ $current }”，未改为“{ $proposed }”
pipeline-revision-not-found = 没有可撤销的第 { $revision } 次改动；可用 lexsmith undo { $directory } 查看改动列表
pipeline-undo-finished = 已撤销第 { $undone_revision } 次改动，涉及 { $term_count } 个术语。

## mine

pipeline-mine-finished =
    已从 { $document_count } 篇不重复的文档中挖掘出 { $candidate_count } 个候选术语，写入 { $path }。
    排名靠前的有：{ $preview }
pipeline-mine-no-words = 没有候选术语：语料中没有两个字以上的词。
pipeline-mine-all-filtered = 候选术语全部被过滤掉了。请增加文档，或放宽 lexicon.toml 中 [mine] 的设置。
pipeline-mine-filtered = 已过滤：{ $filters }。
pipeline-mine-model-entities = 模型发现 { $count } 个新实体，已排在最前。
pipeline-mine-unused-tfidf-settings = top_words 和 min_frequency 只在 method = "tfidf" 时有效。
pipeline-mine-accepted-top = 已暂时启用前 { $count } 个候选术语，以审核结果为准。
pipeline-mine-topic-not-saved = 如需以后沿用此主题，请在 lexicon.toml 的 [mine] 下写上 topic = { $topic }。

## review

pipeline-review-exported = 已把 { $row_count } 个术语写入 { $path }，其中 { $conflict_count } 个有分歧。
pipeline-review-imported = 共改动 { $changed_count } 个术语。新的审核意见：接受 { $accepted_count } 条，拒绝 { $rejected_count } 条，改正 { $corrected_count } 条；另有 { $unchanged_count } 条此前已导入。
pipeline-review-dry-run = 本次只是预演，没有写入任何内容。

## embed and compile

pipeline-no-vectors = { $path } 没有词向量；请先对词库目录运行 lexsmith embed
pipeline-unrelated-vectors = { $path } 中没有任何术语，也没有中文词；请换一份词向量
pipeline-embed-new-space = 词库还没有可沿用的词向量，本次从头训练。
pipeline-embed-reading-base = 正在读取 { $path }。
pipeline-embed-dimension-ignored = dimension 设置未生效：词向量沿用 from 的 { $dimension } 维。
pipeline-embed-options-not-saved = lexsmith run 重新训练时不会使用这些选项；如需保留，请写入 { $config_path } 的 [embed] 下。
pipeline-embed-map-written = 已把术语分布图写入 { $path }。
pipeline-embed-header-rows = { $path } 中以下 { $rows_count } 行被当作标题或表头跳过：
pipeline-embed-trained = 已用 { $token_count } 个词的语料训练 { $epoch_count } 轮，得到 { $vector_count } 个词向量。最低词频为 { $min_count }，覆盖 { PERCENT($token_coverage) } 的文本。
pipeline-embed-inherited = 其中 { $count } 个以给定的词向量为起点。
pipeline-embed-few-inherited = 只有 { $count } 个以给定的词向量为起点，其余的可能无法保持在同一向量空间。
pipeline-embed-diagnostics = { $path } 中词向量的质量：
pipeline-embed-measure-coverage = 术语：{ $trained_count } 个经过训练，{ $composed_count } 个由组成部分合成
pipeline-embed-measure-isotropy = 有效维数：{ FIXED($effective_dimension, digits: 0) }（共 { $dimension } 维）
pipeline-embed-measure-neighbour-purity = 类型：术语的近邻中有 { PERCENT($observed) } 与其同类型，随机情况下为 { PERCENT($baseline) }
pipeline-embed-measure-drift =
    漂移：每个词的近邻有 { PERCENT($neighbour_overlap) } 与上次相同{ $has_mean_cosine ->
        [true] ；新旧向量的平均余弦为 { FIXED($mean_cosine, digits: 2) }
       *[false] {""}
    }
pipeline-embed-collapsed = 词向量已坍缩，所有余弦值都偏高。请增加语料或调大 --epochs；使用 --from 时也可调大 --lockf。
pipeline-embed-uncomposable-terms = 以下 { $terms_count } 个术语的组成部分都不在语料中，其词向量只反映字形。请补充用到它们的文档：
pipeline-compile-vectors-imported = { $path } 为 { $dimension } 维，包含 { $term_count } 个术语中的 { $covered_count } 个，其余由组成部分合成。
pipeline-compile-finished = 已把 { $term_count } 个术语和 { $plain_word_count } 个普通词连同词向量编译到 { $path }。
pipeline-compile-finished-without-vectors = 已把 { $term_count } 个术语编译到 { $path }，不含词向量；可用 lexsmith embed 训练。

## run

pipeline-run-stage-started = { $stage }：开始运行。
pipeline-run-stage-up-to-date = { $stage }：已是最新。
pipeline-run-imported-vectors-kept = embed：保留来自 { $source } 的词向量；可用 lexsmith embed 替换。
pipeline-run-external-model-kept = train：保留由 lexsmith train 生成的模型；可用 --retrain 替换。
pipeline-run-no-corpus = 没有可供挖掘和训练词向量的语料。请在 { $config_path } 的 corpus 中列出文档。
pipeline-run-conflicts = 有 { $count } 个术语存在分歧，裁定前不会启用。下一步：lexsmith review export { $directory } review.xlsx
pipeline-run-no-terms = 还没有已接受的术语。请添加词表、表格或标注数据后再运行：lexsmith add { $directory } 文件
pipeline-run-only-candidates =
    还没有已接受的术语。请任选一种做法，然后再运行：
    - 审核候选术语：lexsmith review export { $directory } review.xlsx
    - 不经审核先试用排名靠前的：lexsmith mine { $directory } --accept-top 200
    - 添加词表、表格或标注数据：lexsmith add { $directory } 文件
pipeline-run-no-labelled-data = 词库已就绪。如需同时训练模型，请在 { $config_path } 的 [labelled] 下列出标注数据。
pipeline-run-model-ready = 用最新的术语识别实体：lexsmith tag { $model_path } 文件 --lexicon { $directory }

## match, similar, export, info and diff

pipeline-match-no-terms = { $path } 中没有已接受的术语，不会有任何匹配。
pipeline-word-not-found = { $word } 既不是 { $path } 中的术语，也不是其中的常见词；可用 lexsmith add 添加
pipeline-word-has-no-vector = { $word } 在 { $path } 中没有词向量；请对词库目录重新运行 lexsmith compile
pipeline-similar-composed-vector = { $word } 没有训练过的词向量，已由其组成部分合成。
pipeline-similar-rejections-unknown = 编译后的词库不记录已拒绝的术语；要排除它们，请改用词库目录。
pipeline-export-terms =
    已导出 { $count } 个术语{ $has_path ->
        [true] 到 { $path }
       *[false] {""}
    }。
pipeline-export-vectors =
    已导出 { $count } 个词向量{ $has_path ->
        [true] 到 { $path }
       *[false] {""}
    }。
pipeline-export-metadata = 对应的标签已写入 { $path }。
pipeline-info-corpus-unavailable = 未计算覆盖率：{ $reason }。
pipeline-diff-identical = 两个词库启用的术语相同。
pipeline-diff-finished = 差异：{ $counts }。
pipeline-diff-added = 新增 { $count } 个
pipeline-diff-removed = 删除 { $count } 个
pipeline-diff-retyped = 类型变化 { $count } 个
pipeline-diff-relinked = 标准词变化 { $count } 个
pipeline-diff-respelled = 写法变化 { $count } 个

## train, tag and eval

pipeline-train-replacing-model = { $path } 中已有模型，训练完成后将被替换。
pipeline-train-no-shared-types = 标注数据中没有词库的任何类型（{ $types }）。请确认词库是否选对。
pipeline-train-finished =
    已把第 { $epoch } 轮的模型保存到 { $path }。评估结果基于{ $is_scored_on_test ->
        [true] 测试集
       *[false] 验证集
    }。
pipeline-eval-unknown-types = 模型的训练数据不含以下 { $types_count } 种类型，其实体计为漏识别：
pipeline-override-no-terms = { $path } 中没有启用的术语。
pipeline-override-same-space = { $path }：词向量与模型在同一空间，直接使用。
pipeline-override-aligned = { $path }：词向量已与模型对齐并启用（留出词的检索准确率为 { PERCENT($accuracy) }）。
pipeline-override-unaligned = { $path }：词向量无法与模型对齐，其中的新术语只提供类型和位置信息。
pipeline-override-unknown-types = { $path } 中有 { $types_count } 种模型未知的类型，其术语按无类型处理：
pipeline-override-type-conflicts = 以下 { $terms_count } 个术语的类型与后面的词库不同，以 { $path } 为准：
pipeline-ambiguous-lexicon-name = 第 { $line } 行：有两个词库（{ $paths }）都叫“{ $name }”；请移走或重命名其中一个
pipeline-unrouted-record =
    第 { $line } 行：{ $reason }。{ $names_count ->
        [0] { $directory } 中没有词库；请检查 --lexicons
       *[other] { $directory } 中的词库有：{ $names }。请在每条记录中指明其中之一
    }，或用 --lexicon 指定备用词库
pipeline-routing-missing-field =
    没有“{ $field }”字段{ $fields_count ->
        [0] {""}
       *[other] ，现有字段为 { $fields }
    }
pipeline-routing-unknown-name = { $field }“{ $name }”没有对应的词库
pipeline-routing-fallbacks = 部分记录只使用了 --lexicon 指定的词库：
pipeline-routing-fallback-count = { $reason }：{ $count } 条

## compare

pipeline-compare-estimating = 正在对每个待训练的模型试运行一步，以估计时间。
pipeline-compare-model-estimate = { $model } × { $run_count }：{ $duration }
pipeline-compare-estimate = 训练预计需要 { $duration }，中断后再次运行同一命令即可继续：
pipeline-compare-duration =
    { $hours ->
        [0] {""}
       *[other] { $hours } 小时{" "}
    }{ $minutes } 分 { $seconds } 秒
pipeline-compare-finished = 已写入 { $path }。

## cases and graph

pipeline-no-cases = 没有找到案例；每个案例需要有“例1.”之类的标题或“故障现象”之类的小标题，其他小标题可用 --cues 添加
pipeline-cases-built-in-lexicon = 正在使用内置的数控词库；可用 --lexicon 指定其他词库。
pipeline-cases-unmatched-type-lists = { $path } 的类型（{ $types }）都不在 { $lists } 中，这类实体将很难识别。如有类型属于其中，请写入提示词文件并用 --cues 指定。
pipeline-cases-body-text = 有 { $excerpts_count } 处文字不属于任何案例：
pipeline-cases-headers-and-footers = 已略去 { $excerpts_count } 处页码、页眉和图表标题：
pipeline-cases-excerpt = { $file } 第 { $line } 行：{ $text }
pipeline-cases-unassigned-text-not-saved = 可用 --leftovers 文件名 完整保存这些文字。
pipeline-cases-unknown-columns = 以下 { $columns_count } 列未读取。如需读取，请把列标题改为“故障现象”“故障原因”“处理措施”或“设备名称”：
pipeline-cases-finished = 共 { $case_count } 个案例，其中有故障现象的 { $with_symptom } 个，有系统的 { $with_system } 个，有机型的 { $with_machine } 个，有部位的 { $with_position } 个，有原因的 { $with_cause } 个，有措施的 { $with_measure } 个。
pipeline-graph-built = { $case_count } 个案例生成了 { $node_count } 个节点和 { $relation_count } 条关系。
pipeline-graph-duplicates = 已略去 { $count } 个重复的案例。
pipeline-graph-exported = 请用浏览器打开 { $page }。同一文件夹中的 { $script } 供 cypher-shell 使用，{ $nodes } 和 { $relationships } 供 neo4j-admin database import full --multiline-fields=true 使用。
pipeline-graph-loaded = 已把图谱载入 Neo4j。
