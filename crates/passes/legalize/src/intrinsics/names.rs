//! From the name of a function to its rows of the table.

use std::cell::RefCell;
use std::sync::LazyLock;

use pointee_ir::{Header, Symbol, Type, TypeKind};
use pointee_pass::View;
use rustc_hash::FxHashMap;

use super::row::{Lowering, Row};
use super::table;

pub(crate) fn is_intrinsic(name: Symbol) -> bool {
    name.as_str().starts_with("llvm.")
}

/// Whether a variable only tells LLVM something, and is no part of the program.
pub(crate) fn is_for_the_compiler(variable: &Header) -> bool {
    is_intrinsic(variable.name) || variable.section.is_some_and(|name| name.as_str() == "llvm.metadata")
}

pub(crate) fn is_known(name: Symbol) -> bool {
    is_intrinsic(name) && rows(name).is_some()
}

pub(crate) fn is_trap(name: Symbol) -> bool {
    matches!(rows(name), Some([(.., Lowering::Trap)]))
}

/// Whether this pass answers for the calls of a function. It leaves alone the unknown intrinsics that the target imports.
pub fn is_lowered(view: View<'_>, name: Symbol) -> bool {
    let is_data = |ty: Type| !matches!(ty.kind(), TypeKind::Metadata | TypeKind::Token);
    let is_imported = || {
        rows(name).is_none()
            && view.target().imported_intrinsics.iter().any(|prefix| name.as_str().starts_with(prefix))
            && view.header(name).is_some_and(|header| header.ty.children().all(is_data))
    };
    is_intrinsic(name) && !is_imported()
}

static ROWS: LazyLock<FxHashMap<&str, &[Row]>> = LazyLock::new(|| {
    let groups = table::TABLES.iter().flat_map(|table| table.chunk_by(|a, b| a.0 == b.0));
    groups.map(|rows| (rows[0].0, rows)).collect()
});

thread_local! {
    /// Most functions call the same few intrinsics. The answer depends on the name alone, so it never goes stale.
    static FOUND: RefCell<FxHashMap<Symbol, Option<&'static [Row]>>> = RefCell::default();
}

pub(super) fn rows(name: Symbol) -> Option<&'static [Row]> {
    FOUND.with_borrow_mut(|found| *found.entry(name).or_insert_with(|| find(name.as_str())))
}

/// The rows of the longest known name that only mangled types follow.
fn find(name: &str) -> Option<&'static [Row]> {
    let name = name.strip_prefix("llvm.")?;
    // LLVM 16 renamed it.
    let name = if name == "flt.rounds" { "get.rounding" } else { name };
    // A constrained intrinsic is the ordinary one with a rounding mode. No kernel can observe its exceptions.
    // Several others were experimental in older versions of LLVM.
    let relaxed = name.strip_prefix("experimental.constrained.").or_else(|| name.strip_prefix("experimental."));
    let longest = |name: &str| {
        let ends = name.match_indices('.').take(8).map(|(at, _)| at).filter(|&at| is_mangled_type(&name[at + 1..]));
        ends.chain([name.len()]).filter_map(|end| ROWS.get(&name[..end]).copied()).last()
    };
    longest(name).or_else(|| longest(relaxed?))
}

fn is_mangled_type(suffix: &str) -> bool {
    let mut sized = ["i", "f", "bf", "p", "v", "nxv", "a"].iter().filter_map(|prefix| suffix.strip_prefix(prefix));
    sized.any(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
        || ["s_", "sl_", "tspirv"].iter().any(|prefix| suffix.starts_with(prefix))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_mangled_types_may_follow_a_name() {
        let found = |name| find(name).map(|rows| rows[0].0);
        assert_eq!(found("llvm.smul.fix.sat.i32"), Some("smul.fix.sat"));
        assert_eq!(found("llvm.memcpy.inline.p0.p1.i64"), Some("memcpy.inline"));
        assert_eq!(found("llvm.experimental.constrained.sqrt.f32"), Some("sqrt"));
        assert_eq!(found("llvm.trap"), Some("trap"));
        assert_eq!(found("llvm.sqrt.fast.f32"), None);
    }

    #[test]
    fn the_rows_of_one_name_are_together() {
        let rows: usize = table::TABLES.iter().map(|table| table.len()).sum();
        assert_eq!(ROWS.values().map(|rows| rows.len()).sum::<usize>(), rows);
    }
}
