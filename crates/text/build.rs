//! Computes the folded form of each character, and writes the tables that `src/normalization.rs` reads.
//!
//! At run time, folding is then one look-up per character, with nothing to load at start-up.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use ferrous_opencc::OpenCC;
use ferrous_opencc::config::BuiltinConfig;
use unicode_normalization::UnicodeNormalization;

/// Traditional in some words, but also standard simplified characters (乾坤, 哪吒, 蒜薹).
const SIMPLIFICATION_EXCEPTIONS: &str = "乾吒徵甯薹";

/// Planes 0 to 3 hold every letter, and plane 14 the invisible tags and selectors.
const PLANES_IN_USE: [u32; 5] = [0, 1, 2, 3, 14];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let simplifier = OpenCC::from_config(BuiltinConfig::T2s)?;
    let mut bmp_folds = vec![[0; 2]; 1 << 16];
    let mut other_folds = String::new();
    let codes = PLANES_IN_USE.map(|plane| plane << 16..(plane + 1) << 16);
    for c in codes.into_iter().flatten().filter_map(char::from_u32) {
        let folded = fold_until_stable(c, &simplifier);
        let units: Vec<u16> = folded.encode_utf16().collect();
        match (bmp_folds.get_mut(c as usize), &units[..]) {
            (Some(slot), [unit]) => *slot = unit.to_le_bytes(),
            _ if folded.chars().eq([c]) => {}
            _ => writeln!(
                other_folds,
                "('{}', \"{}\"),",
                c.escape_unicode(),
                folded.escape_unicode()
            )?,
        }
    }
    let output_directory = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    fs::write(
        output_directory.join("bmp_folds.bin"),
        bmp_folds.as_flattened(),
    )?;
    fs::write(
        output_directory.join("other_folds.rs"),
        format!("&[{other_folds}]"),
    )?;
    Ok(())
}

/// One fold can expose another: ㎒ gives MHz, and a Kangxi radical a traditional character.
fn fold_until_stable(c: char, simplifier: &OpenCC) -> String {
    let mut current = c.to_string();
    loop {
        let next: String = current.chars().map(|c| fold_char(c, simplifier)).collect();
        if next == current {
            return current;
        }
        current = next;
    }
}

fn fold_char(c: char, simplifier: &OpenCC) -> String {
    match c {
        // Tabs, and the control characters that Word leaves between table cells and around
        // fields, separate text as a line break does.
        _ if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') => "\n".into(),
        _ if c.is_whitespace() => " ".into(),
        _ if is_invisible(c) => String::new(),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => "-".into(),
        _ if is_exempt_symbol(c) || SIMPLIFICATION_EXCEPTIONS.contains(c) => c.into(),
        _ => {
            let compatibility_form: String = c.nfkc().collect();
            if compatibility_form.contains(' ') {
                // Spacing accents such as ´ would become a space that was never typed.
                c.into()
            } else if compatibility_form.chars().eq([c]) && c >= '\u{3400}' && c.is_alphabetic() {
                simplifier.convert(&compatibility_form).to_lowercase()
            } else {
                compatibility_form.to_lowercase()
            }
        }
    }
}

fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{180B}'..='\u{180F}' | '\u{200B}'..='\u{200F}'
        | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{3164}'
        | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}' | '\u{E0000}'..='\u{E0FFF}')
}

/// Returns whether `c` is a list number, a fraction or a similar symbol that NFKC must not expand:
/// ①PLC would become the word 1plc, and 1½ the number 11.
fn is_exempt_symbol(c: char) -> bool {
    matches!(c, '①'..='⓿' | '㈠'..='㊿' | '¼'..='¾' | '⅐'..='⅟' | '™' | '№' | '…')
}
