//! From a symbol to its row of the table.

use std::cell::RefCell;

use pointee_ir::Symbol;
use rustc_hash::FxHashMap;

use super::{Lowering, opencl, spirv_forms};
use crate::mangling::{self, Parameter};
use crate::prototype::Prototype;

/// A row of the table, with what one symbol's mangling adds to it.
#[derive(Clone, Copy)]
pub(crate) struct Builtin {
    pub(crate) lowering: Lowering,
    pub(crate) prototype: Prototype,
}

thread_local! {
    /// Most functions call the same few builtins. The answer depends on the text alone, so it never goes stale.
    static RESOLVED: RefCell<FxHashMap<Symbol, Option<Builtin>>> = RefCell::default();
}

impl Builtin {
    /// The builtin that a symbol names, unless the module defines it.
    pub(crate) fn of(symbol: Symbol) -> Option<Self> {
        RESOLVED.with_borrow_mut(|resolved| *resolved.entry(symbol).or_insert_with(|| Self::look_up(symbol.as_str())))
    }

    fn look_up(symbol: &'static str) -> Option<Self> {
        let mangled_name = mangling::plain_name(symbol);
        // LLVM tells apart declarations of one name by a suffix such as `.1`.
        let name = mangled_name.or_else(|| symbol.split('.').next())?;
        let parameters = mangling::parameters(symbol).unwrap_or_default();
        let lowering = find(name, mangled_name.map(|_| &parameters[..]))?;
        Some(Self { lowering, prototype: Prototype::new(name, &parameters) })
    }
}

/// The row for a name, with the parameters of a mangled symbol. The names of OpenCL C count only when mangled, because
/// C has a `sin` and a `select` of its own.
fn find(name: &str, parameters: Option<&[Parameter]>) -> Option<Lowering> {
    match name.strip_prefix("__spirv_") {
        Some(name) => Some(spirv_forms::find(name).unwrap_or(Lowering::Unknown)),
        None => opencl::find_unmangled(name).or_else(|| opencl::find(name, parameters?)),
    }
}
