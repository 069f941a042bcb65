## Errors

termbase-corrupt-journal = { $path } 第 { $line } 行：审核记录被改动过，或是由更新的版本写入的；请从 git 或备份中恢复，也可以把该文件移走，只保留 terms.tsv 而放弃历史记录
termbase-terms-not-saved = 各项决定已保存到 votes.tsv，但 terms.tsv 未能更新（{ $source }）；如果它正在表格软件中打开，请先关闭，下一条命令会自动更新它
termbase-invalid-line = { $path } 第 { $line } 行：{ $reason }
termbase-invalid-candidates = { $path }：{ $source }；请运行 `lexsmith mine` 重新生成
termbase-invalid-word-list = { $path }：{ $reason }
termbase-no-terms-to-export = 词库中没有已接受的术语可供导出；请先用 `lexsmith add` 添加，或用 `lexsmith review` 审核
termbase-no-vectors-to-export = 词库中没有词向量可供导出；请先运行 `lexsmith embed` 训练
termbase-unused-entity-type = 没有实体类型为“{ $name }”的术语；可运行 `lexsmith info` 查看现有类型
termbase-write-export = 无法写出导出内容：{ $source }

## Invalid lines

termbase-row-duplicate-heading = 有两列的标题都是“{ $heading }”；请修改其中一个
termbase-row-unclosed-quote = 此行有一个引号没有闭合，导致后面的行被并入此行；请补全或删除该引号
termbase-row-invalid-status = “{ $cell }”不是有效的状态；请填写 accepted（接受）、rejected（拒绝）、conflict（分歧）或 auto（自动）
termbase-row-unknown-column = “{ $cell }”所在的列在保存时会丢失；请把它移到 `note` 列，或删除
termbase-row-missing-tabs = “{ $cell }”全部写在了一个单元格里；请用制表符（Tab 键）分隔各列
termbase-row-unrecoverable-term = 表格软件把某个术语改成了“{ $cell }”；请用文本编辑器重新输入该术语
termbase-row-conflicting-duplicate = “{ $term }”（{ $assessment }）与第 { $first_line } 行的“{ $first_term }”（{ $first_assessment }）是同一个术语，但内容不一致；请删除其中一行
termbase-row-ditto-aliases = 别名一栏填的是“{ $cell }”；请写出具体的别名
termbase-row-ambiguous-columns = 无法确定哪一列是术语；请添加标题行，术语列写 `术语` 或 `term`，如有类型列则写 `类型` 或 `type`
termbase-row-unexpected-json = 从此行起是 JSON，但前面还有其他文字；请删除不是 JSON 的行
termbase-row-invalid-json-term = 此行应形如 {"{"}"term": "天轮", "type": "FLN"{"}"}；请改正或删除该行
termbase-row-malformed-xml = XML 格式有误（{ $source }）；请重新导出该术语库
termbase-row-truncated-xml = XML 文件不完整；请重新导出该术语库

## Invalid word lists

termbase-word-list-no-terms = 文件中没有可添加的术语
termbase-word-list-review-sheet = 这是一份审核表；请用 `lexsmith review import` 导入
termbase-word-list-ambiguous-format = 多数行以数字或标记结尾，但并非每行都如此；如果它们是词频和词性，请加上 `--as dictionary`，如果是术语的一部分，请加上 `--as list`
termbase-word-list-not-tbx = 这不是 TBX 术语库；请导出为 TBX 或 CSV 格式后再试
termbase-word-list-no-chinese-terms = 术语库中没有中文术语，只有以下语言：{ $languages }；请连同中文部分（xml:lang="zh"）重新导出

## Store warnings

termbase-store-warnings = 已自动更正（{ $warnings_count } 处）：
termbase-store-duplicate-key = “{ $duplicate }”与“{ $term }”是同一个术语，统一保存为“{ $term }”。
termbase-store-restored-term = terms.tsv 中的“{ $cell }”是表格软件自动转换的结果，已还原为“{ $term }”。
termbase-store-stale-row = terms.tsv 是用过时的副本保存的，因此“{ $term }”以最新状态为准（{ $has_assessment ->
        [true] { $assessment }
       *[false] 待审
    }）；如需修改，请重新打开该文件。

## Import

termbase-format-list = 术语列表
termbase-format-dictionary = 分词词典
termbase-format-table = 表格
termbase-format-tbx = 术语库
termbase-format-labelled = 标注数据
termbase-import-file-read = 已按{ $format }读取 { $path }，共 { $term_count } 个术语。
termbase-import-unaccepted-terms = { $path } 中有 { $count } 个术语未被该文件标为接受，已略过。
termbase-import-skipped-lines = { $path } 中有 { $lines_count } 行不是术语，已跳过：
termbase-import-ignored-columns = { $path } 中有 { $headings_count } 列无法识别，未读取：

## Export warnings

termbase-export-contains-space = 以下 { $terms_count } 个术语含有空格，该格式不支持，未导出：
termbase-export-invalid-jieba-tag = jieba 的词性只能由字母 a 到 z 组成，以下 { $entity_types_count } 个实体类型已写成 nz：
termbase-export-split-by-jieba = 以下 { $terms_count } 个术语已导出，但含有特殊字符，jieba 总会把它们切开：
termbase-export-unmatched-by-ik = 以下 { $terms_count } 个术语已导出，但含有符号或希腊字母，IK 无法完整匹配：
termbase-export-no-synonym = 以下 { $terms_count } 个术语没有同义词，未导出：
termbase-export-escaped-formula = 以下 { $terms_count } 个术语前加了单引号，以免被表格软件当作公式（导出为 xlsx 则不需要）：
termbase-export-numeric-text = 以下 { $terms_count } 个术语已导出，但表格软件可能把它们转换成数字或日期（导出为 xlsx 可保持原样）：
termbase-export-inherited-type = TBX 中一个概念只能有一个类型，以下 { $terms_count } 个术语改用了其标准词的实体类型：
termbase-export-invalid-xml-character = 以下 { $terms_count } 个术语含有 XML 不允许的字符，导出时已去掉这些字符：
termbase-export-no-vector = 以下 { $terms_count } 个术语没有词向量，未导出：
termbase-export-duplicate-token = 以下 { $terms_count } 个词把空格换成 _ 后与其他词重复，未导出：
termbase-export-replaced-space = 以下 { $terms_count } 个词中的空格已换成 _：
termbase-export-composed-vector = 以下 { $terms_count } 个术语的词向量是由其组成部分合成的，该格式无法注明（加上 --trained-only 可将它们排除）：
