//! What the fuzz targets check, and how they change their inputs. `docs/fuzzing.md` says how to run them.

pub mod binary;
mod flags;
pub mod ir;
pub mod properties;

use fastrand::Rng;

/// Overwrites libFuzzer's buffer with as much of an input as fits, and returns that length.
fn write_input(buffer: &mut [u8], input: &[u8]) -> usize {
    let length = input.len().min(buffer.len());
    buffer[..length].copy_from_slice(&input[..length]);
    length
}

/// Mostly one change, because each further one is another chance to stop the input at the first check.
fn count_of_changes(rng: &mut Rng) -> usize {
    rng.usize(1..=3).min(rng.usize(1..=3))
}
