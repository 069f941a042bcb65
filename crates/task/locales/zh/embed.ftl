embed-unknown-model = 模型只能是 "skip-gram" 或 "cbow"，当前为 { $name }
embed-temporary-file = 无法把分词结果存入临时文件：{ $source }；请检查临时文件夹是否可写、磁盘空间是否足够
embed-vocabulary-too-small = 文本太少：出现至少 { $min_count } 次的词不足两个；请补充文档，或调低 --min-count
embed-no-shared-words = { $path } 中没有语料里的任何常用词；请改用其他词向量作为起点
embed-diverged = 训练发散；请调低 `alpha`
embed-no-pairs = { $path } 中没有词对；请在每行写两个词和一个分数，例如 闸盘,制动盘,9.5
embed-invalid-pair = { $path } 第 { $line } 行：应为两个词和一个分数，例如 闸盘,制动盘,9.5

## The term map

embed-map-summary = { $count } 个术语，用法相近的靠在一起。空心点的向量由词的组成部分合成。
embed-map-omitted = { $count } 个较少见的术语未画出。
embed-map-search = 查找术语
embed-map-untyped = 无类型
embed-map-match-count = 找到 { $count } 个
embed-map-hint = 点击术语查看近邻，点击类型可隐藏。滚轮缩放，拖动平移，双击复原。
