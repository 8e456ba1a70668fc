//! Reads a module's text or bitcode from a file or from standard input.

use std::fmt::Write;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use pointee_bitcode::is_bitcode;
use pointee_compiler::Code;

use crate::failure::{Failure, NOT_TEXT, failure, io_failure};

const MAX_BYTES: u64 = pointee_compiler::MAX_TEXT_BYTES as u64;
/// How much of a file is looked at to tell whether it is text.
const HEAD_BYTES: u64 = 4096;

/// A kind of file that is often mistaken for textual IR.
struct Lookalike {
    magic_numbers: &'static [&'static [u8]],
    what: &'static str,
    help: &'static str,
}

const LOOKALIKES: &[Lookalike] = &[
    Lookalike {
        magic_numbers: &[b"\x03\x02\x23\x07", b"\x07\x23\x02\x03"],
        what: "a SPIR-V binary",
        help: "pointee writes SPIR-V; its input is LLVM IR",
    },
    Lookalike { magic_numbers: &[b"\xFF\xFE", b"\xFE\xFF"], what: "UTF-16", help: "save it as UTF-8" },
];

#[derive(Clone, Debug)]
pub(crate) enum Input {
    Standard,
    File(PathBuf),
}

#[derive(Clone)]
pub(crate) enum Contents {
    Text(String),
    Bitcode(Vec<u8>),
}

impl From<std::ffi::OsString> for Input {
    fn from(argument: std::ffi::OsString) -> Self {
        if argument == "-" { Self::Standard } else { Self::File(argument.into()) }
    }
}

impl Input {
    pub(crate) fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// The name in messages.
    pub(crate) fn name(&self) -> String {
        self.path().map_or_else(|| "<stdin>".to_owned(), |path| path.display().to_string())
    }

    pub(crate) fn read(&self) -> Result<Contents, Failure> {
        let bytes = match self {
            Self::Standard => self.read_from(io::stdin().lock(), 0)?,
            Self::File(path) => {
                let file = File::open(path).map_err(|error| io_failure("read", &self.name(), &error))?;
                self.read_from(&file, file.metadata().map_or(0, |metadata| metadata.len()))?
            }
        };
        Ok(if is_bitcode(&bytes) { Contents::Bitcode(bytes) } else { Contents::Text(into_text(bytes)) })
    }

    /// Looks at the head first, so that a huge or endless binary stream is refused at once.
    fn read_from(&self, mut reader: impl Read, expected_length: u64) -> Result<Vec<u8>, Failure> {
        let unreadable = |error| io_failure("read", &self.name(), &error);
        self.check_length(expected_length)?;
        let mut bytes = Vec::with_capacity(expected_length as usize);
        if reader.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes).map_err(unreadable)? as u64 == HEAD_BYTES {
            self.check_is_ir(&bytes)?;
            reader.take(MAX_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
            self.check_length(bytes.len() as u64)?;
        } else {
            self.check_is_ir(&bytes)?;
        }
        Ok(bytes)
    }

    fn check_length(&self, length: u64) -> Result<(), Failure> {
        if length > MAX_BYTES {
            let message = format!("{} is larger than {} MiB", self.name(), MAX_BYTES >> 20);
            return Err(failure(&Code::LIMIT, message, "split the module, for example with `llvm-split`"));
        }
        Ok(())
    }

    fn check_is_ir(&self, head: &[u8]) -> Result<(), Failure> {
        if is_bitcode(head) {
            return Ok(());
        }
        let refuse = |what, help| Err(failure(&NOT_TEXT, format!("{} is {what}, not LLVM IR", self.name()), help));
        let is_like = |kind: &&Lookalike| kind.magic_numbers.iter().any(|magic| head.starts_with(magic));
        if let Some(kind) = LOOKALIKES.iter().find(is_like) {
            return refuse(kind.what, kind.help);
        }
        // Comments and strings may hold any byte.
        let has_nul = |line: &[u8]| line.iter().find(|byte| b"\0;\"".contains(byte)) == Some(&0);
        if head.lines().any(has_nul) {
            return refuse("a binary file", "pass the `.ll` or `.bc` file that `clang -emit-llvm` writes");
        }
        Ok(())
    }
}

/// A byte that is not UTF-8 becomes LLVM's escape for it, which means the same in a string and nothing in a comment.
fn into_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let mut text = String::with_capacity(error.as_bytes().len());
        for chunk in <[u8]>::utf8_chunks(error.as_bytes()) {
            text.push_str(chunk.valid());
            // A backslash that stands for itself would pair with that of the escape.
            let backslashes = chunk.valid().bytes().rev().take_while(|&byte| byte == b'\\').count();
            text.extend((backslashes % 2 == 1).then_some('\\'));
            chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\{byte:02X}"));
        }
        text
    })
}
