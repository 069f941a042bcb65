corpus-read = 无法读取 { $path }：{ $source }
corpus-write = 无法写入 { $path }：{ $source }；请检查文件是否只读、是否已在其他程序中打开，以及磁盘是否已满
corpus-extraction = 无法读取 { $path }：{ $reason }
corpus-invalid-line = { $path } 第 { $line } 行：{ $reason }
corpus-no-documents = { $paths } 中没有可读取的文档；语料须为 .txt、.md、.docx、.pdf、.html、.csv、.xlsx 或 .jsonl 文件
corpus-column-not-found =
    所有表格中都没有“{ $column }”列；{ $headings_count ->
        [0] 只有 .csv、.tsv 文件和 Excel 等工作簿才能指定列
       *[other] 请填写列号（从 1 开始），或以下列名之一：{ $headings }
    }
corpus-unknown-encoding = 无法识别编码“{ $label }”；请使用 utf-8、gbk、gb18030、big5 或 utf-16le
corpus-standard-input = 标准输入

## Causes of corpus-read and corpus-write

corpus-unexpected-directory = 这里需要文件，但它是文件夹；请检查参数的顺序
corpus-not-regular-file = 它不是普通文件
corpus-decode-invalid-text = 第 { $line } 行不是有效的 { $encoding } 文本；请将文件另存为 UTF-8 文本，或用 --encoding 指定编码（词库的语料请在 lexicon.toml 中设置 encoding）
corpus-decode-office-file = 这里需要文本文件，但它是工作簿、Word 文档或压缩包；请查看本命令的 --help
corpus-decode-pdf-file = 这里需要文本文件，但它是 PDF；请查看本命令的 --help

## Text extraction

corpus-extraction-scanned = 这是扫描件，几乎没有可读取的文字；请先进行文字识别（OCR）
corpus-extraction-unmapped-glyphs = 字体缺少字符对照信息，无法还原文字；请从原文件重新导出，或进行文字识别（OCR）
corpus-extraction-no-text = 文件中没有文字；如果文字在图片里，请先进行文字识别（OCR）
corpus-extraction-encrypted = 文件有密码保护；请另存一份不带密码的副本
corpus-extraction-legacy-document = 这是旧版 Word、WPS 或其他文字处理软件的格式；请另存为 .docx
corpus-extraction-archive = 这是压缩包；请先解压
corpus-extraction-corrupt = 文件已损坏，或不是 { $format } 文件（{ $detail }）；请打开后重新保存，或另找一份副本
corpus-extraction-parser-panicked = 解析 { $format } 文件时发生内部错误（{ $message }），文件可能已损坏；请打开后重新保存，或另找一份副本
corpus-extraction-read-failed = { $cause }
corpus-extraction-too-large = 文件超过 { $max_mib } MiB；请拆分文件
corpus-extraction-decompressed-too-large = 解压后超过 { $max_mib } MiB；请拆分文件，或另存为纯文本
corpus-extraction-compression-ratio-too-high = 解压后超过原大小的 { $max_ratio } 倍；如果文件确实如此，请先解压
corpus-extraction-too-many-cells = 表格范围超过 { $max_cells } 个单元格；请删除远离表格的多余单元格，或拆分文件

corpus-format-word = Word
corpus-format-pdf = PDF
corpus-format-html = HTML
corpus-format-workbook = Excel
corpus-format-gzip = gzip

corpus-corruption-parser-error = { $message }
corpus-corruption-truncated = 文件不完整
corpus-corruption-missing-document-signature = 文件头不符，可能已被单位的加密软件加密
corpus-corruption-missing-workbook-signature = 可能是使用了表格扩展名的网页或文本文件
corpus-corruption-nested-too-deeply = 内部结构嵌套超过 { $max_depth } 层
corpus-corruption-missing-body = 缺少正文
corpus-corruption-missing-pages = 找不到页面
corpus-corruption-invalid-page-content = 页面内容无法解码

## Invalid lines

corpus-line-too-long = 该行超过 { $max_mib } MiB；请分成多个段落
corpus-line-row-too-long = 该行超过 { $max_mib } MiB；请检查引号和换行符
corpus-line-too-many-columns = 该行超过 { $max_columns } 个单元格；请检查引号和换行符
corpus-line-unclosed-quote = 有一个引号（"）没有配对；请补上或删除
corpus-line-invalid-json-object = 第 { $column } 个字节处的 JSON 格式有误；每行必须是一个完整的 {"{…}"} 对象
corpus-line-missing-text = 缺少 "text" 字段，或其值不是字符串；请写成 {"{"}"text": "…"{"}"}
corpus-line-missing-tag = 每行应为一个字和它的标签，如“轴 B-FLN”，实际为“{ $excerpt }”；标注数据须为逐字的 BIO、BMES、BIOES，或 doccano JSON Lines、Label Studio JSON
corpus-line-multi-character-token = “{ $token }”有多个字，却只有一个标签；请每行只写一个字，如来自 Label Studio，请改用 JSON 导出（其 CoNLL 导出会丢失位置）
corpus-line-missing-begin-tags = 此实体和文件中的多数实体都不以 B- 或 S- 标签开头；请将标签转换为 BIO 格式
corpus-line-invalid-json = JSON 格式有误（{ $message }）；请修正，或重新导出文件
corpus-line-invalid-record = 第 { $record_number } 条记录中，{ $reason }
corpus-line-no-span-field = 所有记录都没有 "entities"、"label" 或 "annotations" 字段；请连同标注一起导出
corpus-line-no-annotated-text = 文件中没有标注数据；请先标注一些文本，再重新导出

corpus-annotation-invalid-json = JSON 格式有误（{ $message }）；请修正，或重新导出文件
corpus-annotation-missing-text = 缺少 "text" 字段；请补上
corpus-annotation-invalid-span-list = { $value } 不是带标签名称的标注列表；请写成 [[0, 2, "FLN"]] 的形式
corpus-annotation-invalid-offset = 标注 { $span } 的 { $field } 位置不是非负整数；请修正或删除该标注
corpus-annotation-numeric-label = 标签 { $label } 是数字编号；请使用标签名称重新导出数据
corpus-annotation-missing-label = 标注 { $span } 没有标签；请补上标签，或删除该标注
corpus-annotation-empty-span = 标注范围 { $start }..{ $end } 为空；请修正或删除该标注
corpus-annotation-span-out-of-range = 标注范围 { $start }..{ $end } 超出了文本（共 { $char_count } 个字符）；请修正或删除该标注
corpus-annotation-quote-mismatch = 标注范围 { $start }..{ $end } 应为“{ $expected }”，实际为“{ $actual }”；请检查文本是否在标注后被修改过

## Skipped input

corpus-skipped-unknown-format = 已跳过 { $path }：不是 .txt、.md、.docx、.pdf、.html、.csv、.xlsx 或 .jsonl 文件。
corpus-skipped-excluded = 已跳过 { $path }：{ $reason }。
corpus-skipped-unreadable = 已跳过 { $path }：{ $reason }。
corpus-skipped-pages = 已跳过 { $path } 的第 { $page_ranges } 页：{ $reason }。
corpus-skipped-sheet =
    已跳过 { $has_name ->
        [true] { $path } 的工作表“{ $name }”
       *[false] { $path }
    }：其中没有指定的列。
corpus-skipped-columns = 已跳过 { $path } 中内容为数字、日期、编号或人名的列：{ $columns }。可用 --column 自行指定要读取的列。
corpus-skipped-more = 另有 { $count } 项已跳过。
