//! The binary format of `lexicon.lex`.
//!
//! A file is a [`FileHeader`], a CRC-32 for each block of the body, and the body, which consists of
//! the aligned [`Section`]s. Numbers are little-endian and are read directly from the memory map.
//! Opening verifies every section except the vectors. Their blocks are verified on first access,
//! so the time to open a file does not depend on the size of its vectors.

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bytemuck::{Pod, Zeroable};
use lexsmith_text::NORMALIZATION_VERSION;
use memmap2::{Mmap, MmapMut};

use crate::error::FormatError;

const _: () = assert!(
    cfg!(target_endian = "little"),
    "the lexicon format requires a little-endian target"
);

const MAGIC: &[u8; 24] = b"lexsmith lexicon v00001\n";
/// The part of [`MAGIC`] that all format versions share.
pub const MAGIC_PREFIX: &[u8] = b"lexsmith lexicon v";
/// The number of body bytes that one checksum covers.
const BLOCK_SIZE: usize = 1 << 16;
const SECTION_ALIGNMENT: usize = 64;
const SECTION_COUNT: usize = Section::Vectors as usize + 1;
/// The offset of the first byte that [`FileHeader::checksum`] covers.
const CHECKSUMMED_OFFSET: usize = std::mem::offset_of!(FileHeader, normalization_version);

/// The sections of the body, in file order.
#[derive(Clone, Copy)]
pub enum Section {
    /// An FST from the key of each entry to its id.
    EntryIndex,
    /// The equivalent index of terms only, so that a million plain words do not slow down term matching.
    TermIndex,
    /// An [`EntryRecord`] for each entry.
    Records,
    /// A [`StringRef`] for each entity type.
    EntityTypes,
    /// The concatenated UTF-8 strings.
    Strings,
    /// A row-major `f32` matrix of unit vectors.
    Vectors,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FileHeader {
    magic: [u8; 24],
    /// The CRC-32 of everything between this field and the body.
    checksum: u32,
    pub normalization_version: u32,
    pub dimension: u32,
    /// Always zero.
    reserved: u32,
    /// The BLAKE3 hash of the body.
    pub fingerprint: [u8; 32],
    section_lengths: [u64; SECTION_COUNT],
}

/// A byte range of [`Section::Strings`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct StringRef {
    pub start: u32,
    pub end: u32,
}

/// The stored form of an entry.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct EntryRecord {
    pub key: StringRef,
    pub surface: StringRef,
    /// Empty if the entry has no canonical form.
    pub canonical: StringRef,
    pub type_index: u32,
    pub vector_row: u32,
    pub flags: u32,
}

impl EntryRecord {
    /// The sentinel for an absent `type_index` or `vector_row`.
    pub const NO_INDEX: u32 = u32::MAX;
    pub const TERM_FLAG: u32 = 1;
    pub const COMPOSED_FLAG: u32 = 2;

    pub fn has_flag(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}

/// The byte ranges of a file's components, computed from its section lengths.
struct FileLayout {
    checksums: Range<usize>,
    body: Range<usize>,
    /// Relative to the start of the body.
    sections: [Range<usize>; SECTION_COUNT],
}

impl FileLayout {
    fn new(section_lengths: [usize; SECTION_COUNT]) -> Self {
        let mut body_length = 0_usize;
        let sections = section_lengths.map(|length| {
            let start = body_length.next_multiple_of(SECTION_ALIGNMENT);
            body_length = start + length;
            start..body_length
        });
        let checksums_length = size_of::<u32>() * body_length.div_ceil(BLOCK_SIZE);
        let checksums = size_of::<FileHeader>()..size_of::<FileHeader>() + checksums_length;
        let body_start = checksums.end.next_multiple_of(SECTION_ALIGNMENT);
        Self {
            checksums,
            body: body_start..body_start + body_length,
            sections,
        }
    }
}

/// Encodes a complete file into an anonymous memory map.
///
/// Each of `sections` is a list of chunks, so that the caller need not concatenate the vectors.
pub fn encode_file(dimension: u32, sections: [&[&[u8]]; SECTION_COUNT]) -> io::Result<Mmap> {
    let section_lengths = sections.map(|chunks| chunks.iter().map(|chunk| chunk.len()).sum());
    let layout = FileLayout::new(section_lengths);
    let mut bytes = MmapMut::map_anon(layout.body.end)?;
    let (preamble, body) = bytes.split_at_mut(layout.body.start);
    for (chunks, range) in sections.iter().zip(&layout.sections) {
        let mut offset = range.start;
        for chunk in *chunks {
            body[offset..][..chunk.len()].copy_from_slice(chunk);
            offset += chunk.len();
        }
    }

    let block_checksums: Vec<u32> = body.chunks(BLOCK_SIZE).map(crc32fast::hash).collect();
    preamble[layout.checksums].copy_from_slice(bytemuck::cast_slice(&block_checksums));
    let header = FileHeader {
        magic: *MAGIC,
        checksum: 0,
        normalization_version: NORMALIZATION_VERSION,
        dimension,
        reserved: 0,
        fingerprint: blake3::hash(body).into(),
        section_lengths: section_lengths.map(|length| length as u64),
    };
    preamble[..size_of::<FileHeader>()].copy_from_slice(bytemuck::bytes_of(&header));
    let checksum = crc32fast::hash(&preamble[CHECKSUMMED_OFFSET..]);
    preamble[MAGIC.len()..CHECKSUMMED_OFFSET].copy_from_slice(&checksum.to_le_bytes());
    bytes.make_read_only()
}

/// A memory-mapped lexicon file, in which every section except the vectors has been verified.
pub struct MappedFile {
    bytes: Arc<Mmap>,
    header: FileHeader,
    layout: FileLayout,
    is_block_verified: Vec<AtomicBool>,
}

impl MappedFile {
    /// Parses the header of `bytes`, and verifies the blocks before the vectors.
    pub fn from_bytes(bytes: Mmap) -> Result<Self, FormatError> {
        bytes
            .starts_with(MAGIC_PREFIX)
            .ok_or(FormatError::InvalidMagic)?;
        let header_bytes = bytes.get(..size_of::<FileHeader>());
        let header: FileHeader =
            bytemuck::pod_read_unaligned(header_bytes.ok_or(FormatError::Corrupted)?);
        (header.magic == *MAGIC).ok_or(FormatError::UnsupportedVersion)?;

        // Clamping to the file size prevents an overflow in `FileLayout::new`.
        let clamp_length = |length: u64| length.min(bytes.len() as u64) as usize;
        let layout = FileLayout::new(header.section_lengths.map(clamp_length));
        if layout.body.end != bytes.len()
            || crc32fast::hash(&bytes[CHECKSUMMED_OFFSET..layout.body.start]) != header.checksum
        {
            return Err(FormatError::Corrupted);
        }
        let block_count = layout.body.len().div_ceil(BLOCK_SIZE);
        let file = Self {
            bytes: Arc::new(bytes),
            header,
            layout,
            is_block_verified: Vec::from_fn(block_count, |_| AtomicBool::new(false)),
        };
        file.verify_range(0..file.get_section_range(Section::Vectors).start)?;
        Ok(file)
    }

    pub fn header(&self) -> &FileHeader {
        &self.header
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Returns `section` as a slice of `T`. For [`Section::Vectors`], use
    /// [`get_vector`](Self::get_vector), which verifies the data.
    pub fn get_section<T: Pod>(&self, section: Section) -> &[T] {
        let bytes = &self.body()[self.get_section_range(section)];
        bytemuck::try_cast_slice(bytes).unwrap_or_default()
    }

    /// Returns an owned handle to `section`, which keeps the file mapped until it is dropped.
    pub fn share_section(&self, section: Section) -> SharedSection {
        let Range { start, end } = self.get_section_range(section);
        let body_start = self.layout.body.start;
        SharedSection {
            file: Arc::clone(&self.bytes),
            range: body_start + start..body_start + end,
        }
    }

    /// Returns the referenced string, or an empty string if `reference` is invalid.
    pub fn get_string(&self, reference: StringRef) -> &str {
        self.get_section(Section::Strings)
            .get(reference.start as usize..reference.end as usize)
            .and_then(|bytes| str::from_utf8(bytes).ok())
            .unwrap_or_default()
    }

    /// Returns `row` of the vector matrix, after verifying the blocks that contain it.
    pub fn get_vector(&self, row: u32) -> Result<&[f32], FormatError> {
        let row_size = self.header.dimension as usize * size_of::<f32>();
        let start = self.get_section_range(Section::Vectors).start + row as usize * row_size;
        let bytes = self.body().get(start..start + row_size);
        let bytes = bytes.ok_or(FormatError::Corrupted)?;
        self.verify_range(start..start + row_size)?;
        Ok(bytemuck::cast_slice(bytes))
    }

    pub fn verify_all_blocks(&self) -> Result<(), FormatError> {
        self.verify_range(0..self.layout.body.len())
    }

    /// Verifies the checksum of each unverified block that overlaps `range` of the body.
    fn verify_range(&self, range: Range<usize>) -> Result<(), FormatError> {
        let checksums: &[u32] = bytemuck::cast_slice(&self.bytes[self.layout.checksums.clone()]);
        let (first_block, end_block) = (range.start / BLOCK_SIZE, range.end.div_ceil(BLOCK_SIZE));
        let blocks = self.body()[first_block * BLOCK_SIZE..].chunks(BLOCK_SIZE);
        for ((block, &checksum), is_verified) in blocks
            .zip(&checksums[first_block..end_block])
            .zip(&self.is_block_verified[first_block..])
        {
            if !is_verified.load(Ordering::Relaxed) {
                (crc32fast::hash(block) == checksum).ok_or(FormatError::Corrupted)?;
                is_verified.store(true, Ordering::Relaxed);
            }
        }
        Ok(())
    }

    fn get_section_range(&self, section: Section) -> Range<usize> {
        self.layout.sections[section as usize].clone()
    }

    fn body(&self) -> &[u8] {
        &self.bytes[self.layout.body.clone()]
    }
}

/// An owned handle to a section, for an FST, which must own its bytes.
pub struct SharedSection {
    file: Arc<Mmap>,
    range: Range<usize>,
}

impl AsRef<[u8]> for SharedSection {
    fn as_ref(&self) -> &[u8] {
        &self.file[self.range.clone()]
    }
}
