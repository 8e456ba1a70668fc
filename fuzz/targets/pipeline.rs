//! Compiles text that is mostly well formed, and validates the output.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_crossover, fuzz_mutator, fuzz_target};
use pointee_fuzz::{ir, properties};

fuzz_target!(|data: &[u8]| -> Corpus { properties::pipeline(&String::from_utf8_lossy(data)) });

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| { ir::mutate(data, size, max_size, seed) });

fuzz_crossover!(|first: &[u8], second: &[u8], out: &mut [u8], seed: u32| { ir::cross(first, second, out, seed) });
