//! Has the system provide memory while the input is read and split, which leaves every other core idle.
//!
//! The first touch of a page is slow, above all in a virtual machine that gives free memory back to its host.

use std::sync::atomic::{AtomicBool, Ordering};
use std::{hint, thread};

use crate::input::Input;

/// A smaller input needs too little to pay for a thread.
const MIN_INPUT_BYTES: u64 = 1 << 20;
/// About half of what a build needs.
const BYTES_FOR_A_BYTE: u64 = 4;
const MAX_BYTES: u64 = 128 << 20;
const PAGE_BYTES: usize = 4 << 10;

/// Runs `load` beside a thread that touches memory. That is freed at the end, for the allocator to hand out again.
pub(crate) fn during<T>(inputs: &[Input], load: impl FnOnce() -> T) -> T {
    let size: u64 = inputs.iter().filter_map(|input| Some(input.path()?.metadata().ok()?.len())).sum();
    if size < MIN_INPUT_BYTES {
        return load();
    }
    let is_loaded = AtomicBool::new(false);
    let touch = || {
        let mut block = Vec::<u8>::with_capacity(size.saturating_mul(BYTES_FOR_A_BYTE).min(MAX_BYTES) as usize);
        let pages = block.spare_capacity_mut().iter_mut().step_by(PAGE_BYTES);
        pages.take_while(|_| !is_loaded.load(Ordering::Relaxed)).for_each(|byte| _ = byte.write(0));
        hint::black_box(block);
    };
    thread::scope(|scope| {
        // The build does not need the thread, so a refusal is no error.
        let _ = thread::Builder::new().spawn_scoped(scope, touch);
        let loaded = load();
        is_loaded.store(true, Ordering::Relaxed);
        loaded
    })
}
