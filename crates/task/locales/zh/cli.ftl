## Console

cli-error-prefix = 错误：
cli-warning-prefix = 警告：
cli-time-remaining = 剩余
cli-saving-checkpoint = 将在这一步结束后保存检查点。再按一次 Ctrl-C 可立即退出。
cli-thread-pool = 无法启动工作线程（{ $source }）；请调小 --threads
cli-signal-handler = 无法设置 Ctrl-C 的处理程序（{ $source }）
cli-async-runtime = 无法启动网络运行时（{ $source }）

## Invalid arguments

cli-usage-unknown-argument =
    无法识别参数“{ $argument }”{ $suggestions_count ->
        [0] {""}
       *[other] ；是否想写 { $suggestions }？
    }
cli-usage-unknown-command =
    没有“{ $command }”这个命令{ $suggestions_count ->
        [0] {""}
       *[other] ；是否想写 { $suggestions }？
    }
cli-usage-missing-arguments = 缺少必需的参数：{ $arguments }
cli-usage-missing-command = 请指定命令：{ $commands }
cli-usage-missing-value =
    { $argument } 后面需要填写一个值{ $possible_values_count ->
        [0] {""}
       *[other] ；可选值为 { $possible_values }
    }
cli-usage-unexpected-value = { $argument } 不接受多余的值“{ $value }”
cli-usage-unknown-value = { $argument } 不能是“{ $value }”；可选值为 { $possible_values }
cli-usage-invalid-value = { $argument } 不能是“{ $value }”：{ $reason }
cli-usage-repeated-argument = { $argument } 只能指定一次
cli-usage-conflicting-arguments =
    { $argument } 不能与{ $others_count ->
        [0] 其他参数
       *[other] {" "}{ $others }{" "}
    }同时使用
cli-usage-other = 命令写法有误（{ $description }）
cli-usage-expected-integer = 应为范围内的非负整数
cli-usage-expected-positive-integer = 应为不小于 1 的整数
cli-usage-expected-number = 应为数字
cli-usage-synopsis = 用法：{ $synopsis }
cli-usage-see-help = 加上 --help 可查看详细说明。
cli-lockf-requires-from = --lockf 必须与 --from 一起使用
cli-export-format-required = 无法从 --out 判断格式；请用 --format 指定
cli-export-format-mismatch = --out 的扩展名与 --format 不符；请修改其中之一
cli-binary-output-to-terminal = 此格式不是文本；请用 --out 指定文件
cli-embed-map-extension = 分布图是网页，文件名须以 .html 结尾

## Next steps

cli-init-example = 已生成示例。下一步：lexsmith run { $directory }
cli-init-with-corpus =
    已生成 { $config_path }，请在其中列出实体类型。
    下一步：lexsmith mine { $directory }
cli-init-without-corpus =
    已生成 { $config_path }，请在其中列出实体类型。
    下一步：在其中的 corpus 里列出文档，或运行 lexsmith add { $directory } 词表.txt
cli-mine-next-step = 下一步：lexsmith review export { $directory } review.xlsx
cli-review-nothing-to-review = 没有待审的术语。挖掘候选术语：lexsmith mine { $directory }
cli-review-import-next = 填好后运行：lexsmith review import { $directory } { $file } --reviewer 姓名
cli-undo-hint = 如需撤销：lexsmith undo { $directory } { $revision }
cli-serve-started = 请在浏览器中打开下面的链接。每个决定都会立即保存；按 Ctrl-C 停止服务。
cli-serve-unencrypted = 任何持有链接的人都可以查看和审核，且连接未加密。
cli-train-config-ignored = { $config_path } 中的 [train] 只对 lexsmith run 有效；本命令以命令行选项为准。

## Reports

cli-review-undecided = 待审
cli-review-decided =
    { $assessment }{ $has_note ->
        [true] （{ $note }）
       *[false] {""}
    }
cli-mine-excluded = { $term } 不是候选术语：{ $reason }。
cli-mine-ranked = { $term } 在 { $candidate_count } 个候选术语中排第 { $rank }（得分 { FIXED($score, digits: 2) }，出现 { $frequency } 次，见于 { $document_count } 篇文档）。
cli-mine-longer-terms = 更长的形式：{ $terms }
cli-mine-shorter-terms = 更短的形式：{ $terms }
cli-mine-variants = 其他写法：{ $terms }
cli-mine-suggested-type = 建议类型：{ $name }
cli-mine-tfidf-score = 得分是它在各篇入选文档中的 TF-IDF 之和。
cli-mine-contributions = 与候选术语平均水平相比的得分：
cli-embed-correlation =
    { $file }：Spearman 相关系数{ $has_rho ->
        [true] 为 { FIXED($rho, digits: 3) }
       *[false] 无法计算
    }，基于 { $pair_count } 对词中有词向量的 { $evaluated_pair_count } 对
cli-info-terms = 已启用 { $term_count } 个术语，其中 { $alias_count } 个是标准词的别名。
# The headings end at display columns 8, 18, 28 and 38, above right-aligned numbers.
cli-info-status-header = {"  "}已接受      自动      分歧    已拒绝  类型
cli-info-all-types = 合计
cli-info-no-vectors = 词向量：无；可用 lexsmith embed 训练。
cli-info-vectors = 词向量（{ $dimension } 维）：{ $trained } 个术语经过训练，{ $composed } 个为合成，{ $missing } 个没有；另有 { $plain_words } 个普通词。
cli-info-no-coverage = 覆盖率：用 --corpus 指定文档后即可计算。
cli-info-coverage = 语料覆盖率：
cli-info-document-coverage = { $total } 篇文档中有 { $covered } 篇含术语
cli-info-character-coverage = { $total } 个字中有 { $covered } 个属于术语
cli-info-term-coverage = { $total } 个术语中有 { $covered } 个出现过
cli-info-matches = 匹配次数：{ $counts }。
cli-info-unmatched-terms =
    从未出现：{ $terms }{ $omitted_count ->
        [0] {""}
       *[other] ，另有 { $omitted_count } 个
    }。
