//! Global and local variables, and the expressions that lead from a value to a variable.

use spirv::OpenclDebuginfo100Op as DebugOp;

use super::enumerants::{FRAGMENT, OPERATION_LITERALS, OPERATIONS, flags, number};
use super::scopes::Scope;
use super::writer::{MAX_MEMBERS, Node, Writer};

/// The number of an operation, then its literals.
pub(super) type Operation = smallvec::SmallVec<[u32; 3]>;

impl<'db> Writer<'_, 'db> {
    /// Declares a `DIGlobalVariable`, or that of a `DIGlobalVariableExpression`.
    pub(super) fn global_variable(&mut self, link: &Node<'db>) {
        let outer = self.read(link);
        let link = outer.field("var").unwrap_or(link);
        let storage = link.as_reference().and_then(|number| self.variable_ids.get(&number).copied());
        let translate = |this: &mut Self, node: &Node<'db>| {
            let name = (node.kind() == "DIGlobalVariable").then(|| this.string(node.text("name")))?;
            let leading = [name, this.ty(node.link("type")).id];
            let trailing = [this.string(node.text("linkageName")), storage.unwrap_or_else(|| this.none()), flags(node)];
            let operands = [&leading[..], &this.place_in_scope(node), &trailing].concat();
            Some(this.declare(DebugOp::DebugGlobalVariable, &operands))
        };
        self.once(link, |known| &mut known.variables, translate);
    }

    /// Whether a `DIGlobalVariableExpression` puts its variable anywhere but at the address that it is attached to.
    pub(super) fn moves_variable(&mut self, node: &Node<'db>) -> bool {
        let Node::Specialized { fields, .. } = self.read(node.link("expr")) else { return false };
        let is = |at: usize, operation| fields[at].1 == Node::Words(operation);
        // This is how clang states the address space.
        let only_states_space =
            fields.len() == 4 && is(0, "DW_OP_constu") && is(2, "DW_OP_swap") && is(3, "DW_OP_xderef");
        !fields.is_empty() && !only_states_space
    }

    /// A `DILocalVariable`, and its scope.
    pub(super) fn local_variable(&mut self, link: &Node<'db>) -> Option<(u32, Scope)> {
        let translate = |this: &mut Self, node: &Node<'db>| {
            let scope = (node.kind() == "DILocalVariable").then(|| this.scope(node.link("scope")))?;
            scope.function?;
            let leading = [this.string(node.text("name")), this.ty(node.link("type")).id];
            let mut operands = [&leading[..], &this.place(node, scope), &[flags(node)]].concat();
            operands.extend(node.number::<u16>("arg").filter(|&position| position > 0).map(u32::from));
            Some((this.declare(DebugOp::DebugLocalVariable, &operands), scope))
        };
        self.once(link, |known| &mut known.locals, translate)
    }

    pub(super) fn expression(&mut self, operations: &[Operation]) -> u32 {
        let ids: Vec<_> = operations.iter().map(|operation| self.shared(DebugOp::DebugOperation, operation)).collect();
        self.shared(DebugOp::DebugExpression, &ids)
    }
}

/// The operations of a `DIExpression`; `None` if the instruction set lacks one.
pub(super) fn operations(words: &[Box<str>]) -> Option<Vec<Operation>> {
    let (mut words, mut operations) = (words.iter(), Vec::new());
    while let Some(name) = words.next() {
        let mut operation = Operation::from_slice(&[number(OPERATIONS, name)?]);
        for _ in 0..OPERATION_LITERALS[operation[0] as usize] {
            operation.push(words.next()?.parse().ok()?);
        }
        operations.push(operation);
    }
    Some(operations).filter(|operations| operations.len() < MAX_MEMBERS)
}

/// The last operation of an expression, if it narrows it to a part of the variable.
pub(super) fn fragment(words: &[Box<str>]) -> Option<Vec<Operation>> {
    operations(words.last_chunk::<3>()?).filter(|operations| operations[0][0] == FRAGMENT)
}
