task-cancelled = 已取消
task-out-of-range = { $setting } 必须在 { $min } 到 { $max } 之间，当前为 { $value }
task-list-separator = 、
task-more-items = 另有 { $count } 项

## Progress bars

task-activity-reading = 读取
task-activity-counting = 统计
task-activity-finding-contexts = 查找例句
task-activity-segmenting = 分词
task-activity-training-vectors = 训练词向量
task-activity-compiling = 编译
task-activity-matching = 匹配
task-activity-downloading = 下载
task-activity-distilling = 教师模型标注
task-activity-training = 训练
task-activity-scoring = 评估
task-activity-tagging = 识别实体
task-activity-extracting-cases = 抽取案例
task-activity-importing = 导入
task-activity-writing = 写入
task-activity-loading = 载入

## Operating system errors

task-io-not-found = 文件或文件夹不存在
task-io-permission-denied = 没有访问权限
task-io-is-a-directory = 这是一个文件夹
task-io-not-a-directory = 不是文件夹
task-io-read-only-filesystem = 文件系统只读
task-io-storage-full = 磁盘空间不足
task-io-address-in-use = 地址已被占用
task-io-connection-refused = 连接被拒绝
