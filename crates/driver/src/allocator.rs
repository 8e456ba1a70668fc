//! The program's allocator: a static region first, and then mimalloc.
//!
//! mimalloc's huge pages make a large module a third faster, but clearing the first few of them takes longer than all
//! the work on a small one. Running out of memory is an error like any other here, and not an abort.

#![allow(unsafe_code, reason = "an allocator has no safe interface")]

use std::alloc::{GlobalAlloc, Layout};
use std::cell::UnsafeCell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

use mimalloc::MiMalloc;

/// Enough for a module of a few hundred lines.
const REGION_BYTES: usize = 3 << 20;

pub(crate) struct Allocator {
    /// Only its last block can be freed or grown.
    region: UnsafeCell<[u8; REGION_BYTES]>,
    used: AtomicUsize,
}

// SAFETY: `used` gives each byte of the region to one caller.
unsafe impl Sync for Allocator {}

impl Allocator {
    pub(crate) const fn new() -> Self {
        Self { region: UnsafeCell::new([0; REGION_BYTES]), used: AtomicUsize::new(0) }
    }

    /// The first request that does not fit shows that the module is not small, and closes the region.
    #[inline]
    fn take_from_region(&self, layout: Layout) -> Option<*mut u8> {
        if self.used.load(Ordering::Relaxed) >= REGION_BYTES {
            return None;
        }
        let region = self.region.get().cast::<u8>();
        let aligned = |used: usize| (region.addr() + used).next_multiple_of(layout.align()) - region.addr();
        let end = |used| aligned(used).saturating_add(layout.size()).min(REGION_BYTES);
        let used = self.used.update(Ordering::Acquire, Ordering::Relaxed, end);
        (end(used) < REGION_BYTES).then(|| region.wrapping_add(aligned(used)))
    }

    /// Gives a block of the region another size if it is the last.
    fn resize_last(&self, block: *mut u8, old_size: usize, new_size: usize) -> bool {
        let start = block.addr() - self.region.get().addr();
        let (old_end, new_end) = (start + old_size, start.saturating_add(new_size));
        new_end < REGION_BYTES
            && self.used.compare_exchange(old_end, new_end, Ordering::AcqRel, Ordering::Relaxed).is_ok()
    }

    #[inline]
    fn is_in_region(&self, block: *mut u8) -> bool {
        block.addr().wrapping_sub(self.region.get().addr()) < REGION_BYTES
    }
}

// SAFETY: a block of the region is aligned, and lies within room that was reserved for it alone. Any
// other block is mimalloc's, and goes back to it.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.take_from_region(layout).unwrap_or_else(|| or_exit(unsafe { MiMalloc.alloc(layout) }))
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let cleared = self.take_from_region(layout).inspect(|block| unsafe { block.write_bytes(0, layout.size()) });
        cleared.unwrap_or_else(|| or_exit(unsafe { MiMalloc.alloc_zeroed(layout) }))
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if self.is_in_region(block) {
            self.resize_last(block, layout.size(), 0);
        } else {
            unsafe { MiMalloc.dealloc(block, layout) }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !self.is_in_region(block) {
            return or_exit(unsafe { MiMalloc.realloc(block, layout, size) });
        }
        if self.resize_last(block, layout.size(), size) || size <= layout.size() {
            return block;
        }
        // SAFETY: the caller promises that the size is valid for the alignment, and the new block is the larger.
        unsafe {
            let grown = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            grown.copy_from_nonoverlapping(block, layout.size());
            grown
        }
    }
}

#[inline]
fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() { out_of_memory() } else { block }
}

/// Nothing here allocates. No output has been started, because a result is whole before it is written.
#[cold]
fn out_of_memory() -> ! {
    let _ = io::stderr().write_all(b"error[limit]: out of memory\n  = help: split the module, or allow more memory\n");
    std::process::exit(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_keeps_its_bytes_and_alignment_when_it_outgrows_the_region() {
        static ALLOCATOR: Allocator = Allocator::new();
        let layout = Layout::from_size_align(3, 64).unwrap();
        unsafe {
            let (first, second) = (ALLOCATOR.alloc_zeroed(layout), ALLOCATOR.alloc(layout));
            assert!(ALLOCATOR.is_in_region(first) && first.addr() % 64 == 0 && second.addr() >= first.addr() + 3);
            first.write(7);
            let grown = ALLOCATOR.realloc(first, layout, REGION_BYTES);
            assert!(!ALLOCATOR.is_in_region(grown) && grown.addr() % 64 == 0);
            assert_eq!(std::slice::from_raw_parts(grown, 3), [7, 0, 0]);
            assert_eq!(ALLOCATOR.take_from_region(layout), None);
            ALLOCATOR.dealloc(grown, Layout::from_size_align(REGION_BYTES, 64).unwrap());
        }
    }
}
