## Errors

compare-no-test-entities = 测试集中没有标注任何实体，无法评估；请先完成标注
compare-lexicon-required = 模型 `{ $model }` 需要词库；请用 --lexicon 指定
compare-no-matching-types = 词库中没有术语属于训练集的实体类型（{ $labels }）；请为术语设置实体类型，或用 --models 选择其他模型
compare-training = 模型“{ $model }”未能完成训练（随机种子 { $seed }）：{ $source }
compare-remove-model = 无法删除模型文件夹 { $path }：{ $source }；请手动删除后再次运行同一命令
compare-draw-chart = 无法绘制训练曲线：{ $source }

## Status and warnings

compare-trial-started = 开始训练“{ $model }”，随机种子 { $seed }（{ $id }）。
compare-skipped-models = 以下 { $models_count } 个模型已跳过，因为其词库中没有术语属于训练集的实体类型：

## Model names

compare-model-name =
    { $has_lexicon ->
        [true] { $kind }（{ $lexicon }）
       *[false] { $kind }
    }
compare-model-lexicon = 仅词库匹配
compare-model-bilstm = BiLSTM
compare-model-bilstm-crf = BiLSTM-CRF
compare-model-bert = BERT
compare-model-bert-crf = BERT-CRF
compare-model-bert-bilstm-crf = BERT-BiLSTM-CRF
compare-model-adapter = 词库增强 BERT

## The page: summary

compare-page-title = 模型对比
compare-page-dataset-sizes = 训练集 { $train_count } 条，验证集 { $dev_count } 条（用于挑选最佳轮次），测试集 { $test_count } 条（用于评估）。
compare-page-entity-counts = 测试集共有 { $entity_count } 个实体，其中 { $unseen_count } 个是新实体，即从未在训练集中标注过。
compare-page-seeds = 随机种子：{ $seeds }
compare-page-paper-recipe = 训练方案：论文原版
compare-page-learning-rate = 学习率：{ $rate }
compare-page-layers = 层数：{ $count }
compare-page-frozen-layers = 冻结层数：{ $count }
compare-page-epochs = 训练轮数：{ $count }
compare-page-batch-size = 批大小：{ $count }

## The page: scores

compare-page-scores-heading = 测试集得分
compare-page-scores-note = 起止位置和实体类型都与标注一致，才算识别正确。各随机种子的结果合并计算。每个得分下方是它的 95% 置信区间，通过对文本和随机种子重复抽样得到。差值只在区间不含零时才标色；如果只用了一个随机种子，这种差异仍可能是偶然的。如果词库是用验证集或测试集的标注建成的，评估时不使用只来自这些标注的术语。
compare-page-model-column = 模型
compare-page-precision-column = 精确率
compare-page-recall-column = 召回率
compare-page-f1-column = F1
compare-page-gain-column = F1 与 BERT-CRF 之差
compare-page-unseen-recall-column = 新实体召回率
compare-page-interval = { $low } 至 { $high }
compare-page-types-heading = 各实体类型的 F1
compare-page-type-column = 实体类型
compare-page-entity-count-column = 实体数
compare-page-precision-and-recall = 精确率 { $precision } 召回率 { $recall }
compare-page-curves-heading = 各轮训练后的 F1
compare-page-epoch-axis = 轮次
compare-page-dev-f1-axis = 验证集 F1

## The page: prediction errors

compare-page-mismatches-heading = 识别错误
compare-page-mismatches-note = 以下是各模型使用第一个随机种子时的错误，按测试集中的顺序排列。
compare-page-mismatch-count = { $kind }：{ $count }
compare-page-text-number-column = 序号
compare-page-mismatch-column = 错误类型
compare-page-expected-column = 标注
compare-page-predicted-column = 识别结果
compare-page-more-mismatches = 另有 { $count } 处错误未列出。
compare-mismatch-missed = 漏识别
compare-mismatch-spurious = 误识别
compare-mismatch-wrong-boundary = 边界有误
compare-mismatch-wrong-type = 类型有误
