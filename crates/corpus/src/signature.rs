//! Format detection from the content of a file.

pub(crate) const GZIP_MAGIC: &[u8] = b"\x1F\x8B";
pub(crate) const PDF_MAGIC: &[u8] = b"%PDF-";
pub(crate) const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
/// The signature of a compound file: `.doc`, `.wps`, `.xls`, or any encrypted Office file.
pub(crate) const COMPOUND_FILE_MAGIC: &[u8] = b"\xD0\xCF\x11\xE0";

/// The size of a directory entry in a compound file. Each starts with the name of a stream.
const DIRECTORY_ENTRY_BYTES: usize = 128;

/// Returns whether `compound_file` is the container of a password-protected Office document.
pub(crate) fn is_encrypted_package(compound_file: &[u8]) -> bool {
    let stream_name = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes);
    let stream_name: Vec<_> = stream_name.collect();
    let mut entries = compound_file.chunks(DIRECTORY_ENTRY_BYTES);
    entries.any(|entry| entry.starts_with(&stream_name))
}

/// Returns whether `content` starts with a JSON object or an array of objects, or is `[]`.
pub fn is_json(content: &str) -> bool {
    let content = content.trim_start();
    let array_content = content.strip_prefix('[').map(str::trim);
    is_json_object_start(array_content.unwrap_or(content)) || array_content == Some("]")
}

/// Returns whether `text` starts with `{` and a quoted key. Plain text can also start with `{`.
pub(crate) fn is_json_object_start(text: &str) -> bool {
    let members = text.trim_start().strip_prefix('{');
    members.is_some_and(|members| members.trim_start().starts_with('"'))
}
