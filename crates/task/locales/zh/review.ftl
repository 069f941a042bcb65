## Errors

review-unknown-format = { $path }：无法确定审核表的格式；请使用 .xlsx 或 .csv 扩展名
review-unimported-decisions = { $path } 中还有未导入的决定或备注；请先导入，或换一个文件名导出
review-not-a-sheet = { $path } 已存在，且不是审核表；请换一个文件名导出
review-missing-header = { $path }：找不到含有“术语”和“决定”（或 term 和 decision）的表头；请恢复表头行
review-invalid-rows = 未导入任何内容；请改正以下 { $rows_count } 行后重新导入：
review-invalid-row = { $path } 第 { $line } 行：{ $reason }
review-workbook = 无法生成工作簿：{ $source }；请用 --top 减少行数，或导出为 .csv
review-spawn-thread = 无法启动排序线程：{ $source }

## Errors in a row of a sheet

review-row-unknown-decision = 无法识别决定“{ $text }”；请填写“接受”或“拒绝”，或留空
review-row-not-a-term = “改正为”或“标准词”不能填“{ $text }”；请写出完整的术语，或清空该单元格
review-row-multiple-terms = “{ $text }”像是多个术语；请每行写一个，如果确实是一个术语，请直接写入 terms.tsv
review-row-error-value = 表格软件把术语变成了“{ $text }”；请重新输入，并在前面加上半角单引号 '
review-row-contradiction =
    这一行对“{ $term }”的决定（{ $assessment }）与{ $has_other_path ->
        [true] {" "}{ $other_path }{" "}
       *[false] {""}
    }第 { $other_line } 行（{ $other_assessment }）矛盾；请只保留一处

## Errors in a vote from the review queue

review-vote-invalid-reviewer = 审核人姓名应为 1 到 { $max_chars } 个字，且不能换行
review-vote-invalid-status = 决定只能是接受（accepted）或拒绝（rejected）
review-vote-rejected-correction = 改正术语时，决定只能是接受（accepted）
review-vote-note-too-long = 备注有 { $char_count } 个字；请缩短到 { $max_chars } 个字以内

## Results of an import

review-import-blank = 审核表中没有填写任何决定。请确认文件已经保存，并且是填好的那一份。
review-import-revised = 有 { $terms_count } 条意见替换了同一审核人先前的意见。如果这是别人填的表，请撤销本次导入，再用 --reviewer 指明审核人：
review-import-overruled = 有 { $terms_count } 条意见未生效，因为这些术语已有更新的决定。如需坚持，请用 `review export --all --top 0` 导出新表重新填写：
review-import-undecided = 有 { $terms_count } 个术语没有填写决定，未导入：
review-import-unsure = 有 { $terms_count } 个术语填的是“待定”或“?”。另存为 CSV 时，“✓”也可能变成“?”：
review-import-displaced = 有 { $terms_count } 个术语的编号属于其他行。如果排序时术语和决定也错开了，请撤销本次导入：
review-import-mutual-aliases = 有 { $pairs_count } 对术语互为标准词。请在 terms.tsv 中清空每对中一方的 `canonical` 列：
review-import-conflicts = 有 { $terms_count } 个术语存在分歧。请在新导出的审核表或 terms.tsv 中裁定：
review-import-conflict = { $term }：{ $note }
review-import-agreements = 审核人之间的一致程度：
review-import-agreement =
    { $first_reviewer } 与 { $second_reviewer }：共同审核的 { $shared_count } 个术语中，{ $same_decision_count } 个决定相同（{ $percent }%{ $has_kappa ->
        [true] ，kappa { FIXED($kappa, digits: 2) }
       *[false] {""}
    }）{ $typed_count ->
        [0] {""}
       *[other] ；都填了类型的 { $typed_count } 个中，{ $same_type_count } 个类型相同
    }

## Text in a sheet. Import must recognize the three decisions, and a test pins them.

review-label-accept = 接受
review-label-reject = 拒绝
review-label-unsure = 待定
review-label-review-worksheet = 审核
review-label-guide-worksheet = 填写说明
review-label-add-terms-prompt = ← 缺少的术语请从这一行起填写，并选类型或“接受”
review-label-conflict = 意见不一
review-label-no-reviewer = 词表
review-label-vote = { $reviewer }：{ $fields }
review-label-field-separator = ，
review-label-guide-title = 请判断哪些词是本专业的术语，只需填黄色的格子
review-label-situation-heading = 情况
review-label-instruction-heading = 怎么填
review-label-type-heading = 可选类型
review-label-example-heading = 已收录的例子
review-label-example-separator = 、

## Column headings, which are a file format that a test pins, and hints of at most 255 characters

review-column-term = 术语
review-column-term-hint = 从资料中找出的候选词，越靠前越可能是术语。缺少的术语请写在表末的黄色空行里。
review-column-decision = 决定
review-column-decision-hint = 是本专业的术语就选“接受”，不是就选“拒绝”，也可以直接输入 1 或 0。拿不准就留空。只需填黄色的格子，详见“填写说明”页。
review-column-entity-type = 类型
review-column-entity-type-hint = 这个术语属于哪一类。选了类型就算接受，不必再填“决定”。
review-column-suggested-type = 建议类型
review-column-suggested-type-hint = 程序的猜测，仅供参考，不算您的意见。同意的话，请在“类型”列选上它。
review-column-votes = 已有意见
review-column-votes-hint = 此前各人对这个词的意见。意见不一的，以您的决定为准。
review-column-contexts = 例句
review-column-contexts-hint = 这个词在资料里的用法。
review-column-longer-terms = 更长的词
review-column-longer-terms-hint = 包含这个词的其他候选词，可帮助判断它是否完整。
review-column-shorter-terms = 更短的词
review-column-shorter-terms-hint = 这个词里包含的其他候选词。
review-column-correction = 改正为
review-column-correction-hint = 词多了字、少了字或有错字时，在这里写正确的词，如“度指示器”改正为“深度指示器”。原词会被拒绝，正确的词会被收录。
review-column-canonical = 标准词
review-column-canonical-hint = 这个词是别名或俗称时，请接受它，并在这里写规范的叫法，如“大绳”的标准词是“钢丝绳”。两个词都会被收录。
review-column-note = 备注
review-column-note-hint = 其他想说明的情况。
review-column-locations = 出处
review-column-locations-hint = 每个例句所在的文件和行号。
review-column-frequency = 频次
review-column-frequency-hint = 这个词在资料里出现的次数。
review-column-id = 编号
review-column-id-hint = 程序靠它认出每一行，请勿改动。新加的行不用填。

## The guide worksheet: situations and their instructions. None may equal a column heading.

review-guide-accept = 是本专业的术语
review-guide-accept-hint = 在“类型”列选一类，就算接受。不好归类的，在“决定”列选“接受”。
review-guide-reject = 不是术语
review-guide-reject-hint = 在“决定”列选“拒绝”。也可以直接输入 1 或 0、是 或 否、√ 或 ×。
review-guide-unsure = 拿不准
review-guide-unsure-hint = 留空或选“待定”，都不算意见。“建议类型”只是程序的猜测，也不算您的意见。
review-guide-correction = 多了字、少了字
review-guide-correction-hint = 在“改正为”列写正确的词，如“度指示器”改正为“深度指示器”。
review-guide-alias = 是别名或俗称
review-guide-alias-hint = 接受它，并在“标准词”列写规范的叫法，如“大绳”的标准词是“钢丝绳”。
review-guide-missing-term = 缺少某个术语
review-guide-missing-term-hint = 写在表末的黄色空行里，再选类型或“接受”。
review-guide-conflict = 几位审核人意见不一
review-guide-conflict-hint = 这样的词排在最前，各人的意见在“已有意见”列，请您裁定。
review-guide-rearrange = 想整理表格
review-guide-rearrange-hint = 可以排序、筛选、删除行、增加列。请不要改动表头和“编号”列。
review-guide-partial-review = 一次填不完
review-guide-partial-review-hint = 先保存发回，文件名里加上您的姓名。以后在同一份表上接着填，再发一次即可。
