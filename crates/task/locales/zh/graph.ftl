graph-no-cases = { $path } 中没有故障案例；请先用 `lexsmith cases 案例集 > cases.jsonl` 抽取
graph-invalid-case = { $path } 第 { $line } 行：{ $reason }；每行必须是一个完整的故障案例，格式与 `lexsmith cases` 的输出一致
graph-invalid-label-prefix = 标签前缀“{ $prefix }”无效；请只用英文字母、数字和下划线，并以字母开头，如 `Lathe`

## Reasons that a line is not a case

graph-case-not-an-object = 不是 JSON 对象
graph-case-invalid-json = 第 { $byte_offset } 字节处的 JSON 有误（{ $detail }）
graph-case-no-content = "symptom"、"title"、"device" 和 "analysis" 都没有内容

## Neo4j

graph-neo4j-invalid-url = 这不是 Bolt 地址；请写成 bolt://localhost:7687 或 neo4j+s://主机名 的形式
graph-neo4j-unsupported-url-component = 地址中只能有主机和端口；请用 --user 指定用户，用 --database 指定数据库，并把密码写入环境变量 NEO4J_PASSWORD
graph-neo4j-unreachable = 无法连接 { $url } 上的 Neo4j（{ $reason }）；请确认它已启动，并且该端口是 Bolt 端口
graph-neo4j-authentication-failed = { $url } 拒绝用户“{ $user }”登录（{ $reason }）；请把正确的密码写入环境变量 NEO4J_PASSWORD
graph-neo4j-database-unavailable = 无法使用 { $url } 上的数据库（{ $reason }）；请检查 --database 和该用户的权限
graph-neo4j-constraint-violated = 有节点违反了数据库中已有的约束（{ $detail }）；请用 --label-prefix 把两个图谱分开
graph-neo4j-load-interrupted = 共 { $case_count } 个故障案例，载入 { $loaded_count } 个后中断（{ $reason }）；再次运行同一命令即可完成载入

## Reasons that a request to Neo4j failed

graph-request-io = { $source }
graph-request-timed-out = { $seconds } 秒内没有响应
graph-request-unsupported-protocol = 服务器不支持 Bolt 4.1 协议
graph-request-unauthorized = { $detail }
graph-request-rejected = { $detail }
graph-request-driver = { $detail }

## The search page's markup

graph-page-default-title = 故障案例查询
graph-page-query-label = 故障现象
graph-page-query-placeholder = 输入故障现象或报警号，如：主轴不转
graph-page-results-label = 相近的案例
graph-page-loading = 正在打开……如果一直没有内容，请换用新版的 Chrome、Edge 或 Firefox。
graph-page-show-more = 显示更多

## The search page's scripts

graph-script-kind-symptom = 故障现象
graph-script-kind-system = 数控系统
graph-script-kind-machine = 机床类型
graph-script-kind-position = 故障部位
graph-script-kind-analysis = 故障分析
graph-script-kind-locating = 排查步骤
graph-script-kind-cause = 故障原因
graph-script-kind-suspected-cause = 怀疑过，未证实
graph-script-kind-measure = 处理措施
graph-script-kind-failed-measure = 试过，无效
graph-script-status-all = 共 { $formatted_count } 个案例
graph-script-status-filtered = { $formatted_count } 个案例
graph-script-status-ranked = { $formatted_count } 个相近案例，最接近的在前
graph-script-status-empty =
    { $has_filters ->
        [true] 没有找到相近的案例。请换个说法，或去掉筛选条件。
       *[false] 没有找到相近的案例。请换个说法。
    }
graph-script-filter-label = { $kind }：{ $name }
graph-script-filter-option = { $name }（{ $count }）
graph-script-remove-filter = 去掉这个筛选条件
graph-script-common-causes = 常见原因
graph-script-common-causes-in-sample = 最接近的 { $count } 例中的常见原因
graph-script-case-count = { $count } 例
graph-script-case-number = 例 { $number }
graph-script-missing-symptom = （未记录现象）{ $excerpt }
graph-script-ellipsis = ……
graph-script-summary-cause = 原因
graph-script-summary-measure = 措施
graph-script-item-separator = ；
graph-script-not-extracted = 未抽取到，请看下方原文
graph-script-diagram = 关系图
graph-script-diagram-hint = 点击节点，查看有同样部位、原因或措施的案例
graph-script-related-case = 相关案例
graph-script-more-items = 另有 { $count } 项
graph-script-source-text = 原文
graph-script-device = 设备
graph-script-note = 备注
graph-script-source = 出处
graph-script-line-number = 第 { $line } 行
graph-script-location-separator = ，
