## Opening a model

tagger-corrupt-file = { $path }：无法读取（{ $reason }）；请重新复制、下载或训练该模型
tagger-unsupported-format = { $path }：模型的格式版本为 { $version }，当前的 lexsmith 最高支持 { $max_version }；请升级 lexsmith
tagger-unsupported-normalization = { $path }：模型使用第 { $version } 版文本归一化规则，当前的 lexsmith 最高支持第 { $max_version } 版；请升级 lexsmith
tagger-not-a-model = { $directory }：其中没有 model.json，不是模型；请指定 `lexsmith train` 生成的文件夹
tagger-model-in-subdirectory = { $directory }：不是模型，但其中有一个模型；请改用 { $subdirectory }
tagger-unfinished-model = { $directory }：训练尚未完成；请再次运行原来的训练命令以继续训练
tagger-device-unavailable = 无法使用 --device { $device }（{ $source }）；需要相应的显卡，且 lexsmith 须用 `--features { $device }` 编译
tagger-no-adapter = 该模型训练时没有使用词库，因此不能搭配词库使用；请加上 --lexicon 重新训练
tagger-foreign-lexicon-override = 该词库是为另一个模型准备的；请用当前模型重新加载该词库
tagger-tensor = 张量运算失败：{ $source }

## Reasons why a file cannot be read

tagger-corruption-io = { $source }
tagger-corruption-invalid-json = JSON 格式有误：{ $source }
tagger-corruption-invalid-tensor-data = { $source }
tagger-corruption-missing-tensor = 缺少张量 { $name }
tagger-corruption-shape-mismatch = 张量 { $name } 的形状为 [{ $actual }]，应为 [{ $expected }]
tagger-corruption-missing-special-token = 模型词汇表中缺少 { $token }
tagger-corruption-lexicon-mismatch = 它不是训练该模型时使用的词库
tagger-corruption-not-a-state-dict = 文件内容不是张量字典
tagger-corruption-unreferenced-storage = 数据块 { $key } 不属于任何张量
tagger-corruption-truncated-storage = 文件不完整，在数据块 { $key } 处中断

tagger-model-config-zero-hidden-size = 隐藏层维度为 0
tagger-model-config-zero-intermediate-size = 中间层维度为 0
tagger-model-config-indivisible-hidden-size = 隐藏层维度 { $hidden_size } 不能被注意力头数 { $head_count } 整除
tagger-model-config-odd-hidden-size = BiLSTM 的隐藏层维度必须是偶数，当前为 { $hidden_size }
tagger-model-config-window-exceeds-positions = 窗口长度 { $window_size } 超过了位置向量的数量 { $position_count }
tagger-model-config-too-many-types = 实体类型有 { $type_count } 种，最多允许 { $max } 种
tagger-model-config-adapter-layer-out-of-range = 词库适配器位于第 { $adapter_layer } 层之后，但模型只有 { $layer_count } 层

## Pretrained models

tagger-missing-pretrained-file =
    { $directory }：{ $file_names_count ->
        [1] 找不到 { $file_names }
       *[other] 找不到 { $file_names } 中的任何一个
    }；请指定 Hugging Face BERT 模型的文件夹或名称
tagger-invalid-bert-config = { $path }：不是标准 BERT 模型的配置文件（{ $source }）；请用 --bert 指定标准的 BERT 模型
tagger-unsupported-bert-variant = { $path }：{ $key } 为“{ $actual }”，目前只支持“{ $expected }”；请用 --bert 指定标准的 BERT 模型
tagger-invalid-model-sizes = 无法用该编码器构建模型：{ $reason }；请检查它的 config.json，或用 --bert 指定其他模型
tagger-unknown-home-directory = 无法确定用户主文件夹，找不到模型缓存的位置；请把环境变量 HF_HOME 设为一个文件夹
tagger-download = 无法下载 { $model }，请检查名称是否正确。如果无法访问 huggingface.co，可以把环境变量 HF_ENDPOINT 设为镜像站地址，或用 --bert 指定存放该模型的文件夹，也可以改用无需下载的 --encoder bilstm。下载失败的文件：
tagger-download-failure = { $file_name }：{ $source }

## Training settings

tagger-config-conflicts-with-from = --from 会沿用原模型的结构；请去掉 { $option }
tagger-config-zero-count = { $option } 至少为 1，不能为 0
tagger-config-too-many-bilstm-layers = BiLSTM 的 --layers 最多为 { $max }，当前为 { $layer_count }
tagger-config-too-many-bert-layers = --layers 为 { $layer_count }，但该 BERT 模型只有 { $max } 层；请调小 --layers
tagger-config-invalid-learning-rate = --learning-rate 必须是大于 0 的数，当前为 { $learning_rate }
tagger-config-requires-bert = { $option } 只适用于 BERT；请去掉它，或去掉 --encoder bilstm
tagger-config-bert-with-teacher = 学生模型以 --teacher 指定的教师模型为起点；请去掉 --bert
tagger-config-paper-recipe-with-teacher = --recipe paper 不能与 --teacher 同时使用；请改用默认训练方案
tagger-config-exceeds-layer-count = { $option } 不能超过模型的层数 { $layer_count }，当前为 { $value }
tagger-config-adapter-before-frozen-layer = 词库适配器位于第 { $adapter_layer } 层之后，但前 { $frozen_layer_count } 层已被冻结；请把 --freeze 调小到 { $adapter_layer }

## Training errors

tagger-dataset-no-entities = 训练文本中没有任何实体；请先标注一些实体
tagger-dataset-too-many-types = 标注数据中有 { $type_count } 种实体类型，最多允许 { $max } 种；请检查是否把术语误填成了实体类型
tagger-dataset-blank-texts = 训练文本全部为空；请检查 --train 指定的文件
tagger-dataset-too-few-texts = 标注数据中只有 { $text_count } 条不重复的文本，至少要有 { $min } 条才能划分出验证集和测试集；请多标注一些，或用 --dev 指定验证集
tagger-type-unknown-to-teacher = 教师模型中没有实体类型 { $entity_type }；请先用这些标注数据训练教师模型
tagger-softmax-teacher = 教师模型必须使用 CRF；请去掉 --head softmax 重新训练教师模型
tagger-bilstm-teacher = BiLSTM 模型不能作为 BERT 的教师模型；请用 --teacher 指定 BERT 模型，或加上 --encoder bilstm
tagger-output-is-source-model = { $directory }：新模型会覆盖 --from 或 --teacher 指定的模型；请用 --out 指定其他文件夹
tagger-output-has-conflicting-files = { $directory }：其中已有文件会被模型覆盖；请用 --out 指定其他文件夹
tagger-output-locked = { $directory }：另一个进程正在训练该模型；请等待其结束
tagger-corrupt-checkpoint = { $path }：检查点已损坏；请删除该文件，从头开始训练
tagger-checkpoint-mismatch = { $directory }：检查点是用其他数据或设置保存的；请使用相同的数据和设置，或去掉 --resume 从头开始训练
tagger-diverged = 训练在第 { $step } 步发散：损失或梯度不再是有效数值；请调小 --learning-rate 后重新训练
tagger-interrupted = 已在第 { $step } 步后停止（共 { $step_count } 步）；再次运行同一命令即可继续训练

## Training status and warnings

tagger-status-dataset-sizes = 标注数据：训练集 { $train_count } 条，验证集 { $dev_count } 条，测试集 { $test_count } 条。
tagger-status-distillation-size = 教师模型将另外标注 { $text_count } 条文本。
tagger-status-started = 从头开始训练，共 { $step_count } 步（模型有 { $layer_count } 层）。
tagger-status-resumed = 从第 { $step } 步之后继续训练，共 { $step_count } 步。
tagger-status-epoch-finished = 第 { $epoch } 轮（共 { $epoch_count } 轮）：损失 { FIXED($loss, digits: 3) }，验证集 F1 { FIXED($dev_f1, digits: 4) }。

tagger-warning-leaked-terms = 词库中有 { $term_count } 个术语来自验证集或测试集的标注，评估时不使用这些术语。
tagger-warning-checkpoint-discarded = 原有检查点的数据或设置与本次不同，已将其删除，从头开始训练。
tagger-warning-lexicon-changed = 本次训练开始后词库有过改动。训练将继续使用原来的术语；之后可用 `tag --lexicon` 应用新的术语。
tagger-warning-no-unlabelled-text = 没有可供教师模型标注的文本。用 --unlabelled 提供未标注的文本，可以提高学生模型的准确率。

## Defects in labelled data

tagger-dataset-warning-duplicate-texts = 以下文本同时出现在两个文件中，会使评估分数虚高，请只在一个文件中保留：
tagger-dataset-warning-untrimmed-spans = 以下标注的开头或结尾带有空白，模型无法准确识别，请去掉空白：
tagger-dataset-warning-overlapping-spans = 以下标注相互重叠，只有最长的一个会被使用，请只保留一个：
tagger-dataset-warning-rare-types = 以下实体类型的训练样本太少，难以学好，请补充标注，或检查类型名称是否写错：
tagger-dataset-warning-mostly-unlabelled-files = 以下文件中大部分文本没有实体，请去掉尚未标注的文本：

tagger-text-location = { $file } 第 { $number } 条
tagger-dataset-finding-duplicate-text = { $location }与 { $first_location }相同：“{ $excerpt }”
tagger-dataset-finding-untrimmed-span = { $location }：“{ $span }”
tagger-dataset-finding-overlapping-spans = { $location }：“{ $first_span }”与“{ $second_span }”
tagger-dataset-finding-rare-type = { $entity_type }：训练集中有 { $entity_count } 个
tagger-dataset-finding-mostly-unlabelled-file = { $file }：{ $text_count } 条中有 { $unlabelled_count } 条
