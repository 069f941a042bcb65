## Errors of the server

web-port-in-use = 端口 { $port } 已被占用；请关闭占用它的程序，或用 --port 指定其他端口
web-bind = 无法在 { $host } 上监听：{ $source }；--host 应为本机地址或 0.0.0.0，--port 应大于 1023
web-token-generation = 无法生成访问令牌：{ $reason }
web-resolve-directory = 无法解析路径 { $path }：{ $source }
web-network = 无法运行服务器：{ $source }

## Errors of one request

web-api-invalid-host = 访问地址不正确；请使用 lexsmith 给出的链接
web-api-cross-origin = 不接受来自其他网站的请求
web-api-invalid-token = 链接不完整或已失效；请打开 lexsmith 新给出的链接，或向运行 lexsmith 的同事索取
web-api-lexicon-mismatch = 这个地址现在打开的是另一个词库
web-api-malformed-request = 请求格式不正确：{ $detail }
web-api-internal = 服务器内部错误：{ $source }

## The review page: header

web-page-title = 术语审核
web-page-other-language = English
web-page-progress = 已审 { $reviewed_count }，待审 { $pending_count }
web-page-saved = 已保存
web-page-saving = 正在保存…
web-page-list-separator = 、

## The review page: error banner and toasts

web-page-server-unreachable = 无法连接 lexsmith。请重新运行 lexsmith review serve，本页会自动重新连接。
web-page-unsaved-terms = 尚未保存：{ $terms }。请不要关闭本页。
web-page-save-failed = 未能保存：{ $reason }
web-page-term-added = 已添加“{ $term }”
web-page-decision-undone = 已撤销：{ $term }
web-page-nothing-to-undo = 没有可撤销的操作。
web-page-vote-conflict = “{ $term }”与已有意见不同，已列入“分歧”。
web-page-vote-overruled = “{ $terms }”已有更新的决定，未作改动。

## The review page: queue

web-page-status-pending = 待审
web-page-status-accepted = 已接受
web-page-status-rejected = 已拒绝
web-page-status-conflict = 分歧
web-page-status-all = 全部
web-page-search-placeholder = 搜索或添加术语
web-page-any-type = 所有类型
web-page-no-type = 未分类
web-page-match-count = 共 { $count } 条
web-page-show-more = 显示更多
web-page-add-term = 添加“{ $term }”

## The review page: current term

web-page-term-statistics = 出现 { $frequency } 次 · { $document_count } 篇文档
web-page-new-term = 新术语
web-page-corrected-from = 原为“{ $term }”
web-page-no-contexts = 没有例句。
web-page-context-hint = 在例句中选中文字，即可添加为术语
web-page-context-location = { $file } 第 { $line } 行
web-page-related-longer = 更长
web-page-related-shorter = 更短
web-page-related-variants = 也写作
web-page-conflict-hint = 意见不一致。您现在的决定即为最终裁定。
web-page-no-reviewer = 词库原有
web-page-review-complete = 全部审完了，辛苦了！
web-page-end-of-list = 已到列表末尾。
web-page-back-to-top = 从头再看
web-page-no-matches = 没有符合条件的术语。
web-page-no-candidates = 没有待审的术语。运行 lexsmith mine 可找出新的候选术语。

## The review page: controls

web-page-accept = 接受
web-page-accept-as = 接受为{ $type }
web-page-reject = 拒绝
web-page-bulk-action = { $label }（{ $count } 条）
web-page-cancel = 取消
web-page-skip = 跳过
web-page-undo = 撤销
web-page-start-boundary = 左边界
web-page-end-boundary = 右边界
web-page-canonical-placeholder = 标准词
web-page-note-placeholder = 备注
web-page-new-type-placeholder = 新类型，回车接受

## The review page: sidebar

web-page-similar-heading = 相似术语
web-page-similar-hint = 勾选后，与当前术语一并接受或拒绝
web-page-no-similar-terms = 没有相似的待审术语。
web-page-select-all = 全选
web-page-similar-accepted-heading = 已接受的相似术语
web-page-coverage-heading = 各类型进度
web-page-term-count-hint = 已接受的条数
web-page-coverage-hint = 已接受的条数，及其覆盖语料的比例
web-page-sampled-coverage-hint = 已接受的条数，及其覆盖语料前一百万字的比例

## The review page: dialogs

web-page-welcome-heading = 欢迎参加术语审核
web-page-reviewer-prompt = 请问怎么称呼？每个决定都会记在您的名下，并立即保存。
web-page-reviewer-placeholder = 例如：张工
web-page-start-review = 开始审核
web-page-shortcuts-heading = 快捷键
web-page-shortcuts-hint = 开着中文输入法也能用。
web-page-close = 关闭
web-page-shortcut-accept = 接受，采用建议的类型
web-page-shortcut-accept-as = 接受并指定类型；0 为不分类
web-page-shortcut-reject = 拒绝
web-page-shortcut-navigate = 下一条（跳过）、上一条
web-page-shortcut-undo = 撤销，可连续撤销
web-page-shortcut-move-start = 左边界左移、右移
web-page-shortcut-move-end = 右边界左移、右移
web-page-shortcut-select-similar = 勾选全部或某一条相似术语
web-page-shortcut-edit-fields = 填写标准词、备注
web-page-shortcut-search = 搜索或添加术语
web-page-shortcut-cancel = 放弃边界调整和勾选
