//! Interned names.

use std::hash::{BuildHasher, Hash, Hasher};
use std::{cmp, fmt};

use rustc_hash::FxBuildHasher;

use crate::intern::{Interner, Recent};

/// An interned string. It hashes and orders by its text, so nothing depends on which thread met it first.
#[derive(Clone, Copy)]
pub struct Symbol(&'static SymbolData);

struct SymbolData {
    hash: u64,
    text: Box<str>,
}

thread_local!(static RECENT: Recent<SymbolData> = const { Recent::new() });
static SYMBOLS: Interner<SymbolData> = Interner::with_recent(&RECENT);

impl Symbol {
    pub fn new(text: &str) -> Self {
        let hash = FxBuildHasher.hash_one(text);
        Self(SYMBOLS.intern(
            hash,
            |data| *data.text == *text,
            || Box::leak(Box::new(SymbolData { hash, text: text.into() })),
        ))
    }

    pub fn as_str(self) -> &'static str {
        &self.0.text
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Symbol {}

impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl Ord for Symbol {
    fn cmp(&self, other: &Self) -> cmp::Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Symbol {
    fn partial_cmp(&self, other: &Self) -> Option<cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// Prints a name as LLVM does after `%` or `@`: bare if it can be, otherwise quoted and escaped.
pub struct Identifier<'a>(pub &'a str);

impl fmt::Display for Identifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_number = self.0.bytes().all(|byte| byte.is_ascii_digit());
        let is_word = !self.0.starts_with(|first: char| first.is_ascii_digit())
            && self.0.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-$._".contains(&byte));
        if !self.0.is_empty() && (is_number || is_word) {
            f.write_str(self.0)
        } else {
            Quoted(self.0.as_bytes()).fmt(f)
        }
    }
}

/// Prints bytes as an LLVM string literal.
pub struct Quoted<'a>(pub &'a [u8]);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        for &byte in self.0 {
            match byte {
                b' '..=b'~' if byte != b'"' && byte != b'\\' => write!(f, "{}", char::from(byte))?,
                _ => write!(f, "\\{byte:02X}")?,
            }
        }
        f.write_str("\"")
    }
}
