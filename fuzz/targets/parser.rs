//! Scans, parses, verifies and prints any text.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use pointee_fuzz::{ir, properties};

fuzz_target!(|data: &[u8]| properties::parser(&String::from_utf8_lossy(data)));

// The parser must also see text that no front end would write.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    if seed.is_multiple_of(4) { ir::mutate(data, size, max_size, seed) } else { fuzzer_mutate(data, size, max_size) }
});
