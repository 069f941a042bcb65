task-cancelled = cancelled
task-out-of-range = { $setting } must be from { $min } to { $max }, not { $value }
task-list-separator = {", "}
task-more-items = and { $count } more

## Progress bars

task-activity-reading = Reading
task-activity-counting = Counting
task-activity-finding-contexts = Finding contexts
task-activity-segmenting = Segmenting
task-activity-training-vectors = Training vectors
task-activity-compiling = Compiling
task-activity-matching = Matching
task-activity-downloading = Downloading
task-activity-distilling = Labelling with the teacher
task-activity-training = Training
task-activity-scoring = Scoring
task-activity-tagging = Tagging
task-activity-extracting-cases = Extracting cases
task-activity-importing = Importing
task-activity-writing = Writing
task-activity-loading = Loading

## Operating system errors

task-io-not-found = no such file or directory
task-io-permission-denied = permission denied
task-io-is-a-directory = it is a directory
task-io-not-a-directory = not a directory
task-io-read-only-filesystem = read-only file system
task-io-storage-full = no space left on the device
task-io-address-in-use = address already in use
task-io-connection-refused = connection refused
