//! The scopes and orders of atomics, fences and barriers, as the target's environment has them.
//!
//! One that has no stand-in stays as it is, and the collection of requirements reports it.

use pointee_ir::{Space, Value};
use pointee_target::Synchronizer;
use spirv::{Op as Spv, Scope};

use crate::is_atomic;
use crate::selector::Selector;

impl Selector<'_> {
    /// The word to write for an operand, if that is a constant memory scope or memory semantics.
    pub(crate) fn fitted(&self, opcode: Spv, operands: &[Value], at: usize) -> Option<u32> {
        let (kind, scope_at, last) = match opcode {
            Spv::AtomicCompareExchange | Spv::AtomicCompareExchangeWeak => (Synchronizer::Atomic, 1, 3),
            _ if is_atomic(opcode) => (Synchronizer::Atomic, 1, 2),
            Spv::MemoryBarrier => (Synchronizer::Fence, 0, 1),
            Spv::ControlBarrier | Spv::MemoryNamedBarrier => (Synchronizer::Fence, 1, 2),
            _ => return None,
        };
        let asked = self.body.as_int(operands[at]).filter(|_| (scope_at..=last).contains(&at))? as u32;
        Some(if at == scope_at {
            let is_on_local_memory = self.body.ty(operands[0]).space() == Some(Space::LOCAL);
            self.target.fitting_scope(kind, Scope(asked), is_on_local_memory).0
        } else {
            self.target.fitting_semantics(kind, asked, opcode == Spv::ControlBarrier)
        })
    }
}
