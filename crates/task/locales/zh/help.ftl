## Layout

help-heading-usage = 用法
help-heading-commands = 命令
help-heading-arguments = 参数
help-heading-options = 选项
help-heading-examples = 示例
help-heading-model = 使用模型时
help-heading-embed-training = 训练（优先于 lexicon.toml 中的 [embed]）
help-note-default = {"["}默认：{ $value }]
help-note-alias = {"["}别名：--{ $alias }]
help-help = 显示某个命令的帮助
help-lexsmith = 从中文设备文本构建领域词库，并用于识别实体、整理故障案例

## Arguments that several commands share

help-arg-help = 显示帮助
help-arg-version = 显示版本
help-arg-json = 以 JSON 输出报告或错误
help-arg-quiet = 只显示警告和错误，不显示进度和提示
help-arg-verbose = 显示详细信息、完整列表和每条消息的代码
help-arg-lang = 语言：zh 或 en [默认：消息跟随系统语言；审核表、审核页面和查询页面为中文]
help-arg-threads = 线程数 [默认：全部核心]
help-arg-directory = 词库目录
help-arg-lexicon = 词库目录或编译后的词库文件
help-arg-lexicon-overrides = 用此词库（目录或编译后的文件）代替模型自带的词库。可重复以叠加多个，术语的类型以最先包含它的词库为准
help-arg-model = 模型文件夹
help-arg-encoding = 输入文件的编码，如 utf-8、gbk、utf-16le [默认：自动识别]
help-arg-columns = 读取表格的这一列，填列标题或从 1 起的列号，可重复 [默认：所有文字列]
help-arg-input = 逐行文本、带 text 字段的 JSON Lines、Word、PDF、网页或表格 [默认：标准输入]
help-arg-dry-run = 只显示将要发生的改动，不写入
help-arg-record-format = 文本及其实体的输出格式
help-value-record-format-jsonl = JSON Lines，每行一条文本
help-value-record-format-label-studio = Label Studio 任务的 JSON 数组，实体作为预标注
help-value-record-format-bio = 每行一个字及其标签，文本之间空一行
help-arg-labelling-config = 把 Label Studio 的标注配置写入此文件 [默认：使用该格式时输出到标准错误]
help-arg-precision = CPU 上的权重精度；GPU 始终使用 f32
help-value-precision-int8 = 8 位整数，速度快数倍
help-value-precision-f32 = 32 位浮点数，与训练时相同
help-arg-device = 运行模型的处理器
help-value-device-cpu = 中央处理器
help-value-device-cuda = 第一块 NVIDIA 显卡，需启用 cuda 特性编译
help-value-device-metal = Apple 显卡，需启用 metal 特性编译
help-arg-train = 训练用的标注数据：BIO、BMES、BIOES、doccano 或 Label Studio 格式
help-arg-test = 用于最终评估的标注数据
help-arg-recipe = 模型结构与训练超参数方案
help-value-recipe-default = 优先使用有类型的长术语，并针对更换词库进行训练
help-value-recipe-paper = 论文中的模型和超参数
help-arg-bert = Hugging Face 上的 BERT 名称或本地文件夹 [默认：google-bert/bert-base-chinese]
help-arg-freeze = 冻结 BERT 的前 N 层，这些层只计算一次
help-arg-epochs = 训练轮数 [默认：按数据量确定]
help-arg-batch-size = 每步的文本窗口数 [默认：16]
help-arg-learning-rate = 编码器的峰值学习率，其余学习率按比例变化 [默认：由方案决定]

## init

help-lexsmith-init = 新建词库目录
help-lexsmith-init-arg-directory = 要新建的目录 [使用 --example 时默认为示例名]
help-lexsmith-init-arg-example = 生成一个完整的示例词库及其文档（内容均由模型撰写）
help-value-example-hoist = 矿井提升机：检修笔记、已标注的故障记录及其术语
help-value-example-cnc = 数控机床：案例集、已标注的句子及其术语
help-lexsmith-init-arg-corpus = 文档文件或文件夹

## mine

help-lexsmith-mine = 从语料中挖掘候选术语
help-lexsmith-mine-arg-method = 挖掘和排序的方法 [默认：按 lexicon.toml，未设置时为 phrases]
help-value-method-phrases = 词和短语，按统计特征和已有审核结果排序
help-value-method-tfidf = 每篇文档中 TF-IDF 最高的词，即论文中的方法
help-lexsmith-mine-arg-topic = 只使用包含这些词之一的段落
help-lexsmith-mine-arg-accept-top = 未经审核先启用前 N 个候选术语，并替换此前这样启用的术语
help-lexsmith-mine-arg-explain = 说明 TERM 的排名依据或未入选的原因，不写入
help-lexsmith-mine-arg-model = 用此模型识别语料，把词库中没有的实体排在最前

## add

help-lexsmith-add = 从词表、词典、表格、术语库或标注数据添加术语
help-lexsmith-add-arg-files = 词表、词典、表格、TBX 术语库或标注数据
help-lexsmith-add-arg-entity-type = 文件未给出类型时使用的实体类型
help-lexsmith-add-arg-kind = 文件格式 [默认：按文件名和内容识别]
help-value-kind-list = 每行一个术语，可含空格和逗号
help-value-kind-dictionary = 每行一个词，后面可跟词频和词性
help-value-kind-table = CSV、TSV 或工作簿
help-value-kind-tbx = TBX 术语库
help-value-kind-labelled = 标注数据：BIO、doccano 或 Label Studio 格式

## review

help-lexsmith-review = 用表格或网页审核候选术语
help-lexsmith-review-export = 把分歧和待审的候选术语导出为审核表，供 Excel 或 WPS 填写
help-lexsmith-review-export-arg-file = 要生成的审核表，.xlsx 或 .csv
help-lexsmith-review-export-arg-top = 只导出排名前 N 的待审术语
help-lexsmith-review-export-arg-all = 同时导出已接受和已拒绝的术语，供复核
help-lexsmith-review-import = 导入填好的审核表并显示改动；有任何错误则全部不导入
help-lexsmith-review-import-arg-files = 填好的审核表
help-lexsmith-review-import-arg-reviewer = 这些审核表的审核人 [默认：每个文件算一位审核人]
help-lexsmith-review-serve = 启动审核页面，可单人或多人使用
help-lexsmith-review-serve-arg-host = 监听此地址（0.0.0.0 表示全部地址），持有所显示链接的同事即可访问 [默认：仅限本机]
help-lexsmith-review-serve-arg-port = 端口，0 表示任选空闲端口 [默认：8765，被占用时另选]
help-lexsmith-review-serve-arg-reviewer = 审核人姓名 [默认：在页面中填写]
help-lexsmith-review-serve-arg-no-open = 只显示链接，不打开浏览器

## undo

help-lexsmith-undo = 撤销一次添加、导入或其他术语改动
help-lexsmith-undo-arg-revision = 改动的编号 [默认：只列出各次改动]

## embed

help-lexsmith-embed = 用语料训练词向量，并报告其质量
help-lexsmith-embed-arg-evaluate = 对照“两个词加一个分数”的表格计算 Spearman 相关系数，可重复
help-lexsmith-embed-arg-map = 把术语按类型着色，绘制到一个 .html 页面
help-lexsmith-embed-arg-no-train = 不训练，只报告、评估或绘制已有的词向量
help-lexsmith-embed-arg-model = skip-gram（1）更适合低频词，cbow（0）更快 [默认：skip-gram]
help-lexsmith-embed-arg-dimension = 向量维数 [默认：200]
help-lexsmith-embed-arg-window = 每侧的上下文词数 [默认：5]
help-lexsmith-embed-arg-negatives = 每次预测的负样本数 [默认：5]
help-lexsmith-embed-arg-ns-exponent = 负采样时词频的指数 [默认：0.75]
help-lexsmith-embed-arg-sample = 对相对词频高于此值的词降采样，0 表示不降采样 [默认：0.001]
help-lexsmith-embed-arg-alpha = 初始学习率 [默认：0.025，cbow 为 0.05]
help-lexsmith-embed-arg-min-alpha = 最终学习率 [默认：0.0001]
help-lexsmith-embed-arg-epochs = 训练轮数 [默认：5 到 100，语料越少轮数越多]
help-lexsmith-embed-arg-min-count = 非术语词的最低出现次数 [默认：2 到 5，语料越多越高]
help-lexsmith-embed-arg-seed = 随机种子；种子相同则结果相同，与线程数无关 [默认：1]
help-lexsmith-embed-arg-from = 从某个词库、word2vec 或 finalfusion 文件的词向量开始训练，并保持在同一向量空间
help-lexsmith-embed-arg-lockf = --from 中已有词的学习率系数，0（冻结）到 1 [默认：0.1]

## compile and run

help-lexsmith-compile = 把术语和词向量编译为 build/lexicon.lex
help-lexsmith-compile-arg-vectors = 改用现成的词向量（word2vec 文本或二进制、finalfusion），直到下次运行 embed
help-lexsmith-run = 运行所有输入有变化的步骤
help-lexsmith-run-arg-retrain = 即使标注数据和设置未变，也重新训练模型

## match, segment and similar

help-lexsmith-match = 在文本中查找词库里的术语
help-lexsmith-match-arg-all = 同时输出嵌套的匹配，而不只是最长的
help-lexsmith-segment = 分词，以制表符分隔，术语保持完整
help-lexsmith-similar = 按词向量列出与术语意思最相近的词
help-lexsmith-similar-arg-terms = 术语或语料中的常见词；给出多个时取其平均
help-lexsmith-similar-arg-top = 列出的词数
help-lexsmith-similar-arg-new = 只列出尚未接受或拒绝的词

## export, info and diff

help-lexsmith-export = 导出术语或词向量，供其他工具使用
help-lexsmith-export-arg-format = 输出格式 [默认：--out 以 .xlsx、.tbx 或 .fifu 结尾时自动确定]
help-value-format-jieba = jieba 用户词典：词、词频、词性
help-value-format-hanlp = HanLP 自定义词典：词、词性、词频
help-value-format-ik = Elasticsearch IK 分词器的扩展词典
help-value-format-solr-synonyms = 标准词及其别名，用于 Solr 和 Elasticsearch
help-value-format-spacy = spaCy 实体规则
help-value-format-tbx = TBX-Basic 术语库，用于翻译工具
help-value-format-csv = 含 terms.tsv 全部列的表格
help-value-format-xlsx = 同上，工作簿格式
help-value-format-jsonl = 同上，JSON Lines 格式
help-value-format-word2vec = word2vec 文本格式的词向量
help-value-format-word2vec-binary = word2vec 二进制格式的词向量
help-value-format-finalfusion = finalfusion 格式的词向量
help-value-format-projector = 词向量和标签两个文件，用于 TensorFlow Embedding Projector
help-lexsmith-export-arg-output = 输出文件，以 .gz 结尾时压缩 [默认：标准输出]
help-lexsmith-export-arg-types = 只导出此类型的术语（TERM 表示无类型），可重复
help-lexsmith-export-arg-trained-only = 不导出由术语的组成部分合成的词向量
help-lexsmith-info = 统计术语数量及其对语料的覆盖率
help-lexsmith-info-arg-corpus = 用这些文件或文件夹计算覆盖率 [默认：词库自己的语料]
help-lexsmith-diff = 列出两个词库之间新增、删除和改动的术语
help-lexsmith-diff-arg-old = 旧词库，目录或编译后的文件
help-lexsmith-diff-arg-new = 新词库

## train, tag, eval and compare

help-lexsmith-train = 用标注数据训练实体识别模型
help-lexsmith-train-arg-dev = 用于选择最佳轮次的标注数据 [默认：把 --train 按 80/10/10 划分]
help-lexsmith-train-arg-output = 保存模型的文件夹
help-lexsmith-train-arg-resume = 从 --out 中的检查点继续；检查点属于另一次训练时报错，不丢弃
help-lexsmith-train-arg-unlabelled = 交给教师模型标注的文件或文件夹 [默认：词库的语料]
help-lexsmith-train-arg-encoder = 文本编码器
help-value-encoder-bert = 预训练的 BERT
help-value-encoder-bilstm = 小型 BiLSTM，无需下载
help-lexsmith-train-arg-head = 根据编码器输出预测标签的输出层
help-value-head-crf = 条件随机场，对整个标签序列打分
help-value-head-softmax = softmax，逐字独立预测
help-value-head-bilstm-crf = BiLSTM 加条件随机场
help-lexsmith-train-arg-from = 在这个已训练的模型上微调，结构不变
help-lexsmith-train-arg-layers = 只保留前 N 层 [默认：BERT 的全部层；有教师模型时为 4；BiLSTM 为 2]
help-lexsmith-train-arg-adapter-layer = 在第几层之后插入词库适配器 [默认：1，或在冻结的层之后]
help-lexsmith-train-arg-seed = 随机种子，决定初始权重、数据顺序和随机失活
help-lexsmith-train-arg-teacher = 蒸馏这个较大的模型：同时学习它对未标注文本的预测
help-lexsmith-tag = 用训练好的模型识别文本中的实体
help-lexsmith-tag-arg-lexicon-by = 指明每条记录使用 --lexicons 中哪个词库的 JSON 字段或表格列
help-lexsmith-tag-arg-lexicons = 存放多个词库的文件夹；选中的词库叠加在 --lexicon 之上
help-lexsmith-eval = 用标注数据评估模型
help-lexsmith-eval-arg-file = 标注数据：BIO、BMES、BIOES、doccano 或 Label Studio 格式
help-lexsmith-compare = 用您的数据训练论文中的各个模型，并比较每个词库带来的提升
help-lexsmith-compare-arg-dev = 用于选择各模型最佳轮次的标注数据 [默认：--train 的十分之一]
help-lexsmith-compare-arg-lexicon = 词库目录或编译后的词库，每个都单独评估，也放入适配器评估
help-lexsmith-compare-arg-output = 保存 comparison.html 和中间结果的文件夹，中断后可由此继续
help-lexsmith-compare-arg-dry-run = 只估计所需时间
help-lexsmith-compare-arg-models = 要比较的模型 [默认：全部]
help-value-models-lexicon = 只用各词库中有类型术语的最长匹配，不训练
help-value-models-bilstm = BiLSTM 加 softmax
help-value-models-bilstm-crf = BiLSTM 加 CRF
help-value-models-bert = BERT 加 softmax
help-value-models-bert-crf = BERT 加 CRF
help-value-models-bert-bilstm-crf = BERT、BiLSTM 加 CRF
help-value-models-adapter = 带适配器和各词库的 BERT-CRF：通用词库即 LEBERT，领域词库即 DdERT
help-lexsmith-compare-arg-seeds = 每个模型用这些随机种子各训练一次 [默认：0]
help-lexsmith-compare-arg-layers = 只保留 BERT 的前 N 层 [默认：全部]
help-lexsmith-compare-arg-keep-models = 把训练好的模型保留在 --out 下的 models 中（每个 BERT 约 400 MB）

## cases and graph

help-lexsmith-cases = 把故障案例集拆分为案例，并抽取设备、原因和措施
help-lexsmith-cases-arg-files = 案例集文件或文件夹：文本、Word、PDF、网页、带 text 字段的 JSON Lines，或每行一份报告的表格 [默认：标准输入]
help-lexsmith-cases-arg-lexicon = 系统、机型和部件的词库，目录或编译后的文件 [默认：内置数控词库]
help-lexsmith-cases-arg-model = 用此模型识别系统、机型和部件，而不只靠词库
help-lexsmith-cases-arg-cues = 提示词文件，其中的列表替换默认列表
help-lexsmith-cases-arg-print-cues = 输出默认的提示词文件，修改后可用于 --cues
help-lexsmith-cases-arg-layout = 文本文件中案例的排布方式 [默认：自动识别]
help-value-layout-book = 一个案例可占多行
help-value-layout-lines = 每行一份报告
help-lexsmith-cases-arg-unassigned-text = 把不属于任何案例的文字写入此文件（JSON Lines）
help-lexsmith-graph = 把故障案例建成图谱：生成查询页面和 Neo4j 导入文件，或直接载入服务器
help-lexsmith-graph-arg-cases = lexsmith cases 的输出 [默认：标准输入]
help-lexsmith-graph-arg-output = 把查询页面、Cypher 脚本和 neo4j-admin 用的 CSV 写入此文件夹
help-lexsmith-graph-arg-neo4j = 载入此服务器，如 bolt://localhost:7687，密码取自环境变量 NEO4J_PASSWORD
help-lexsmith-graph-arg-user = Neo4j 用户名 [默认：NEO4J_USERNAME，未设置时为 neo4j]
help-lexsmith-graph-arg-database = Neo4j 数据库 [默认：该用户的默认数据库]
help-lexsmith-graph-arg-label-prefix = 所有标签的前缀，用于在同一数据库中区分多个图谱
help-lexsmith-graph-arg-title = 查询页面的标题 [默认：故障案例查询]

## completions

help-lexsmith-completions = 输出命令行自动补全脚本
help-lexsmith-completions-arg-shell = 使用该脚本的命令行环境
