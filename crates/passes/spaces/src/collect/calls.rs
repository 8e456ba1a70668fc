//! The facts of calls, intrinsics and builtins.

use pointee_ir::{AttributeFlags, Body, Header, Op, ParameterAttributes, Space, Type, Value};
use spirv::Op as Spirv;

use super::memory::ANY_SIZE;
use super::{Collector, function_named};
use crate::graph::{Call, Callee, Fact, Pointer, Reason, Use};
use crate::retype::Change;

/// The intrinsics that move no pointer and no part of one, by the start of their names.
const INERT: [&str; 7] =
    ["lifetime.", "memset", "invariant.", "objectsize", "prefetch", "var.annotation", "stackrestore"];

/// The attributes of an argument that the callee gets a copy of.
pub(crate) fn by_value(body: &Body, call: Value, callee: Option<&Header>, index: usize) -> Option<ParameterAttributes> {
    let declared = callee.and_then(|callee| callee.parameters.get(index)).copied();
    declared
        .into_iter()
        .chain([body.argument_attributes(call, index)])
        .find(|it| it.flags.contains(AttributeFlags::BYVAL))
}

impl Collector<'_> {
    pub(super) fn call(&mut self, call: Value) {
        let (body, name) = (self.body, self.body.callee(call));
        let (ty, arguments) = (body.ty(call), &body.operands(call)[1..]);
        arguments.iter().for_each(|&argument| _ = self.pointer(argument));
        let lowered = name.filter(|&name| pointee_legalize::is_lowered(self.view, name));
        if let Some(intrinsic) = lowered.and_then(|name| name.as_str().strip_prefix("llvm.")) {
            return self.intrinsic(call, intrinsic, arguments);
        }
        let function = name.and_then(|name| function_named(self.view, name));
        let result = ty.has_pointers().then(|| self.define(call));
        let target = body.operands(call)[0];
        let callee = match function {
            Some(function) if !function.ty.has_pointers() && result.is_none() => return,
            Some(function) => Callee::Direct(function.name),
            // Legalisation refuses a call of a variable or of assembly.
            None if name.is_some() || matches!(body.op(target), Op::Foreign(_)) => return,
            None => {
                let types: Vec<_> = arguments.iter().map(|&argument| body.ty(argument)).collect();
                let shape = self.retyper.apply(Change::Flatten, Type::function(ty, &types));
                Callee::Indirect(self.pointer_or_null(target).node, shape)
            }
        };
        let mut pass = |(index, &argument): (usize, &Value)| {
            let given = body.ty(argument).has_pointers().then(|| self.pointer_or_null(argument))?;
            if by_value(body, call, function, index).is_none() {
                return Some(given);
            }
            let copy = self.node(body.ty(argument), Some(call));
            self.state(Fact::Aliases(given, Pointer::to(copy)));
            self.state(Fact::In(copy, Space::PRIVATE, Reason::Stack));
            Some(Pointer::to(copy))
        };
        let arguments = arguments.iter().enumerate().map(&mut pass).collect();
        self.notes.calls.insert(call, self.graph.calls.len());
        self.graph.calls.push(Call { callee, arguments, result });
    }

    fn pointer_or_null(&mut self, value: Value) -> Pointer {
        self.pointer(value).unwrap_or_else(|| Pointer::to(self.node(self.body.ty(value), Some(value))))
    }

    fn intrinsic(&mut self, call: Value, name: &str, arguments: &[Value]) {
        let (body, ty) = (self.body, self.body.ty(call));
        let is = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        let is_pointer = |value: Value| body.ty(value).scalar().is_pointer();
        match *arguments {
            [target, source, ..] if is(&["memcpy", "memmove", "va_copy"]) => {
                if let Some((target, source)) = self.pointer(target).zip(self.pointer(source)) {
                    self.state(Fact::Aliases(target, source));
                }
            }
            [address, .., otherwise] if is(&["masked."]) && ty.has_pointers() => {
                self.access(call, address, ty, &[Use::Read], &[otherwise]);
            }
            [stored, address, ..] if is(&["masked."]) && is_pointer(stored) && is_pointer(address) => {
                self.access(call, address, body.ty(stored), &[Use::Write], &[stored]);
            }
            [address, pattern, ..] if is(&["experimental.memset.pattern"]) && is_pointer(pattern) => {
                self.access(call, address, Type::array(body.ty(pattern), 2), &[Use::Write], &[pattern]);
            }
            [first, ..] if ty.has_pointers() && body.ty(first) == ty => {
                let Pointer { node, .. } = self.derive(call, first, 0);
                if is(&["ptrmask"]) {
                    self.state(Fact::Steps(node, 1));
                }
            }
            _ if is(&INERT) => self.keep_result(call),
            _ => self.unknown_accesses(call, arguments),
        }
    }

    pub(super) fn builtin(&mut self, value: Value) {
        let body = self.body;
        let mut pointers = Vec::new();
        for &operand in body.operands(value) {
            let function = if let Op::Global(name) = body.op(operand) { function_named(self.view, name) } else { None };
            match function {
                Some(function) => self.state(Fact::Enqueues(function.name)),
                None => pointers.push(operand),
            }
        }
        match (body.op(value), &pointers[..]) {
            (Op::Spirv(Spirv::PtrEqual | Spirv::PtrNotEqual | Spirv::PtrDiff), &[left, right]) => {
                let both = self.define_as(value, body.ty(left));
                [left, right].into_iter().for_each(|operand| self.copy(operand, both));
            }
            (Op::Spirv(Spirv::GenericCastToPtrExplicit), &[generic, ..]) => {
                self.keep_result(value);
                if let Some((from, to)) = self.pointer(generic).zip(self.pointer(value)) {
                    self.state(Fact::Aliases(from, to));
                }
            }
            _ => self.unknown_accesses(value, &pointers),
        }
    }

    /// An operation may read and write anything behind its pointers, as data.
    fn unknown_accesses(&mut self, value: Value, operands: &[Value]) {
        for &operand in operands {
            if let Some(at) = self.pointer(operand) {
                [Use::Read, Use::Write].into_iter().for_each(|how| self.state(Fact::Data(at, ANY_SIZE, how)));
            }
        }
        self.keep_result(value);
    }

    /// A result in space 0 is private, as the operation defines it.
    fn keep_result(&mut self, value: Value) {
        if self.body.ty(value).has_pointers() {
            let node = self.define(value);
            self.state(Fact::In(node, Space::PRIVATE, Reason::Stated));
        }
    }
}
