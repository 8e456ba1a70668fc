//! Compiles any bytes as bitcode, and validates the output.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pointee_fuzz::properties;

fuzz_target!(|data: &[u8]| properties::bitcode(data));
