//! What the steps know beside the body that they edit.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use pointee_ir::{Definition, Header, Place, Symbol, Value};
use pointee_pass::View;
use pointee_target::Extension;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::refusal::Refusal;
use crate::types::Types;

/// What the steps need of the definition as it was before this pass.
pub(crate) struct Source {
    pub(crate) header: Arc<Header>,
    pub(crate) value_count: usize,
    /// Each `unreachable` that follows a call which may trap.
    pub(crate) after_calls: FxHashSet<Value>,
    pub(crate) has_whole_lifetimes: bool,
}

pub(crate) struct Unit<'a> {
    pub(crate) view: View<'a>,
    pub(crate) types: Types<'a>,
    pub(crate) source: Source,
    /// The members of the aggregates that the current step composed.
    pub(crate) members: RefCell<FxHashMap<Value, Rc<[Value]>>>,
    /// Allocas that go to the entry block when the current step ends.
    pub(crate) allocas: RefCell<Vec<Value>>,
    pub(crate) warnings: RefCell<Vec<(Place, Refusal)>>,
}

impl<'a> Unit<'a> {
    pub(crate) fn new(view: View<'a>, types: Types<'a>, definition: &Definition) -> Self {
        Self {
            view,
            types,
            source: Source {
                header: definition.header.clone(),
                value_count: definition.body.value_count(),
                after_calls: FxHashSet::default(),
                has_whole_lifetimes: true,
            },
            members: RefCell::default(),
            allocas: RefCell::default(),
            warnings: RefCell::default(),
        }
    }

    /// Whether the user named an extension, whose instructions are then preferred to a lowering.
    pub(crate) fn prefers(&self, extension: &Extension) -> bool {
        self.view.target().requests(extension)
    }

    /// The header of a symbol as this pass gets it.
    pub(crate) fn header(&self, name: Symbol) -> Option<&'a Header> {
        self.view.header(name)
    }
}
