//! What surrounds the module in a file: a wrapper, the producer's name, and the table of symbols' names.

use std::ops::Range;

use crate::fault::{Producer, Result, damage, ensure, unsupported};
use crate::format::{block, check_version, identification};
use crate::stream::{Span, Stream};

const MAGIC_NUMBER: &[u8] = b"BC\xC0\xDE";
const WRAPPER_MAGIC_NUMBER: &[u8] = b"\xDE\xC0\x17\x0B";

/// Whether a file that starts so is bitcode.
pub fn is_bitcode(head: &[u8]) -> bool {
    head.starts_with(MAGIC_NUMBER) || head.starts_with(WRAPPER_MAGIC_NUMBER)
}

pub(crate) struct Container {
    pub(crate) stream: Stream,
    pub(crate) module: Span,
    /// The bytes that the names of symbols are in.
    pub(crate) strings: Range<usize>,
}

impl Container {
    /// Sets `producer` as soon as it is known, for any later error.
    pub(crate) fn open(bytes: Vec<u8>, producer: &mut Producer) -> Result<Self> {
        let mut stream = Stream::new(unwrap(bytes)?);
        let (mut module, mut strings, mut infos) = (None, 0..0, Vec::new());
        for span in stream.outer_blocks() {
            let span = span?;
            match span.id {
                block::INFO => infos.push(span),
                block::IDENTIFICATION => identify(&stream, span, producer)?,
                block::MODULE if module.is_some() => {
                    return Err(unsupported("the file holds several modules; `llvm-modextract` takes one out".into()));
                }
                block::MODULE => module = Some(span),
                block::STRINGS => drop(stream.each(Some(span), |record| {
                    strings = record.blob.clone();
                    Ok(())
                })?),
                _ => {}
            }
        }
        infos.into_iter().try_for_each(|span| stream.learn(span))?;
        Ok(Self { stream, module: module.ok_or_else(|| damage("it has no module"))?, strings })
    }
}

/// A wrapper has five words: its magic number, a version, the offset and the length of the bitcode, and a processor.
fn unwrap(mut bytes: Vec<u8>) -> Result<Vec<u8>> {
    if bytes.starts_with(WRAPPER_MAGIC_NUMBER) {
        let word = |index: usize| Some(u32::from_le_bytes(*bytes.as_chunks().0.get(index)?) as usize);
        let range = word(2).zip(word(3)).and_then(|(offset, length)| Some(offset..offset.checked_add(length)?));
        bytes =
            range.and_then(|range| bytes.get(range)).ok_or_else(|| damage("it is cut off in its wrapper"))?.to_vec();
    }
    ensure!(bytes.starts_with(MAGIC_NUMBER), "it does not start with `BC` and 0xC0DE");
    Ok(bytes)
}

fn identify(stream: &Stream, span: Span, producer: &mut Producer) -> Result {
    let visited = stream.each(Some(span), |record| match record.code {
        identification::PRODUCER => {
            producer.0 = record.fields().text();
            Ok(())
        }
        identification::EPOCH => check_version("epoch", record.fields().next()?, 0),
        _ => Ok(()),
    });
    visited.map(drop)
}
