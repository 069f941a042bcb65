//! The examples at the end of each command's help.

const ROOT_EXAMPLES: [&str; 2] = ["lexsmith init --example hoist", "lexsmith run hoist"];

pub const EXAMPLES: &str = "\
lexsmith init crane --corpus manuals/ logs.xlsx
lexsmith init --example hoist
lexsmith mine hoist
lexsmith mine hoist --explain 闸盘偏摆
lexsmith add hoist parts.txt --type FLN
lexsmith review export hoist review.xlsx --top 300
lexsmith review import hoist review.xlsx --reviewer 张工
lexsmith review serve hoist
lexsmith undo hoist
lexsmith undo hoist 7
lexsmith embed hoist --map map.html
lexsmith compile hoist
lexsmith run hoist
lexsmith match hoist logs.txt > matches.jsonl
lexsmith segment hoist logs.txt
lexsmith similar hoist 闸瓦 --new
lexsmith export hoist --format jieba --out hoist.dict
lexsmith info hoist
lexsmith diff last-month.lex hoist
lexsmith train --train labelled.jsonl --lexicon hoist --out model
lexsmith tag model logs.txt --lexicon hoist > tagged.jsonl
lexsmith eval model test.jsonl
lexsmith compare --train train.jsonl --test test.jsonl --lexicon hoist --out comparison
lexsmith cases casebook.txt > cases.jsonl
lexsmith graph cases.jsonl --out graph
lexsmith graph cases.jsonl --neo4j bolt://localhost:7687
lexsmith completions bash > ~/.local/share/bash-completion/completions/lexsmith";

/// Returns the examples of the command at `path`, such as `"lexsmith review "`.
pub fn find_examples(path: &str) -> impl Iterator<Item = &'static str> {
    let is_root = path == "lexsmith ";
    EXAMPLES.lines().filter(move |line| {
        if is_root {
            ROOT_EXAMPLES.contains(line)
        } else {
            line.starts_with(path)
        }
    })
}
