//! Structs, classes, unions and enums.
//!
//! Only a composite may name an id that is defined later: that of a member. So it gives out those ids, and the members
//! are written last. That breaks every cycle of a recursive type, and keeps long chains of types off the stack.

use spirv::OpenclDebuginfo100Op as DebugOp;

use super::enumerants::flags;
use super::scopes::Scope;
use super::types::{Class, DebugType};
use super::writer::{MAX_MEMBERS, Node, Writer};

/// A member whose id its composite has named.
pub(super) struct PendingMember<'db> {
    id: u32,
    node: Node<'db>,
    parent: Scope,
    /// The class that it inherits from, if it is no field.
    base: Option<u32>,
}

impl<'db> Writer<'_, 'db> {
    pub(super) fn composite(&mut self, node: &Node<'db>, tag: u32, alias: &str) -> DebugType {
        let ty = DebugType { id: self.globals.new_id(), class: Class::Composite(tag) };
        let size = node.number("size").and_then(|bits| self.integer(bits)).unwrap_or_else(|| self.none());
        let name = self.type_name(node, alias);
        let trailing = [self.string(node.text("identifier")), size, flags(node)];
        let mut operands = [&[name, tag][..], &self.place_in_scope(node), &trailing].concat();
        let parent = Scope { id: ty.id, file: self.file(node).unwrap_or(self.unit.file), function: None };
        for link in self.list(node.link("elements")).iter().take(MAX_MEMBERS) {
            let member = self.read(link);
            operands.extend(self.promise_member(member, ty, parent));
        }
        self.declare_as(ty.id, DebugOp::DebugTypeComposite, &operands);
        ty
    }

    fn type_name(&mut self, node: &Node<'_>, alias: &str) -> u32 {
        self.string(Some(node.text("name")).filter(|name| !name.is_empty()).unwrap_or(alias))
    }

    /// The id of a field or base class. A method names its class instead, since no declaration may be a member.
    fn promise_member(&mut self, node: Node<'db>, owner: DebugType, parent: Scope) -> Option<u32> {
        let base = match (node.kind(), node.words("tag")) {
            ("DIDerivedType", "DW_TAG_member" | "DW_TAG_variable") => None,
            ("DIDerivedType", "DW_TAG_inheritance") if owner.can_inherit() => {
                Some(self.known_type(node.link("baseType")).filter(|base| base.can_inherit())?.id)
            }
            _ => return None,
        };
        let id = self.globals.new_id();
        self.pending_members.push(PendingMember { id, node, parent, base });
        Some(id)
    }

    pub(super) fn member(&mut self, PendingMember { id, node, parent, base }: PendingMember<'db>) {
        let layout = [self.bits(&node, "offset"), self.bits(&node, "size"), flags(&node)];
        if let Some(base) = base {
            return self.declare_as(id, DebugOp::DebugTypeInheritance, &[&[parent.id, base][..], &layout].concat());
        }
        let leading = [self.string(node.text("name")), self.ty(node.link("baseType")).id];
        let mut operands = [&leading[..], &self.place(&node, parent), &layout].concat();
        if node.words("flags").contains("DIFlagStaticMember") {
            operands.extend(node.number("extraData").and_then(|value| self.integer(value)));
        }
        self.declare_as(id, DebugOp::DebugTypeMember, &operands);
    }

    /// An enum must have a size, so one that has none is its underlying type.
    pub(super) fn enumeration(&mut self, node: &Node<'db>, alias: &str) -> Option<DebugType> {
        let underlying = self.known_type(node.link("baseType"));
        let Some(bits) = node.number::<u32>("size").filter(|&bits| bits > 0) else { return underlying };
        let leading = [self.type_name(node, alias), underlying.map_or_else(|| self.none(), |ty| ty.id)];
        let mut operands = [&leading[..], &self.place_in_scope(node), &[self.word(bits), flags(node)]].concat();
        for link in self.list(node.link("elements")).iter().take(MAX_MEMBERS) {
            let enumerator = self.read(link);
            let pattern =
                enumerator.number::<i128>("value").map(|value| value as u64 & u64::MAX >> (64 - bits.min(64)));
            if let Some(value) = pattern.and_then(|pattern| self.integer(pattern)) {
                operands.extend([value, self.string(enumerator.text("name"))]);
            }
        }
        Some(DebugType::other(self.declare(DebugOp::DebugTypeEnum, &operands)))
    }
}
