//! The types of the source program, apart from structs, classes, unions and enums.

use pointee_ir::{Space, Type};
use spirv::{OpenclDebuginfo100Op as DebugOp, StorageClass};

use super::enumerants::{COMPOSITES, ENCODINGS, QUALIFIERS, UNION, UNSPECIFIED, flags, number};
use super::writer::{MAX_MEMBERS, Node, Writer};

/// spirv-val allows no longer `DebugTypeVector`.
const MAX_LANES: u64 = 4;

#[derive(Clone, Copy)]
pub(super) struct DebugType {
    pub(super) id: u32,
    pub(super) class: Class,
}

/// As much of a type as decides which operands it may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    /// This `DebugTypeBasic`, or a typedef of it.
    Basic(u32),
    Function,
    /// A composite, with its tag.
    Composite(u32),
    Other,
}

impl DebugType {
    pub(super) fn other(id: u32) -> Self {
        Self { id, class: Class::Other }
    }

    pub(super) fn composite(self) -> Option<u32> {
        matches!(self.class, Class::Composite(_)).then_some(self.id)
    }

    pub(super) fn can_inherit(self) -> bool {
        matches!(self.class, Class::Composite(tag) if tag != UNION)
    }
}

impl<'db> Writer<'_, 'db> {
    /// The type behind `link`. Drivers need a real type in most operands, so `void` and what cannot be expressed are
    /// unspecified types and not `DebugInfoNone`.
    pub(super) fn ty(&mut self, link: &Node<'db>) -> DebugType {
        self.known_type(link).unwrap_or_else(|| {
            let operands = [self.string(if *link == Node::Null { "void" } else { "<unknown>" }), self.word(0)];
            DebugType::other(self.shared(DebugOp::DebugTypeBasic, &[operands[0], operands[1], UNSPECIFIED]))
        })
    }

    pub(super) fn known_type(&mut self, link: &Node<'db>) -> Option<DebugType> {
        self.type_with_alias(link, "")
    }

    /// `alias` names a composite that has no name of its own.
    fn type_with_alias(&mut self, link: &Node<'db>, alias: &str) -> Option<DebugType> {
        self.once(link, |known| &mut known.types, |this, node| this.translate_type(node, alias))
    }

    fn translate_type(&mut self, node: &Node<'db>, alias: &str) -> Option<DebugType> {
        let (tag, base) = (node.words("tag"), node.link("baseType"));
        Some(match (node.kind(), tag) {
            ("DIBasicType" | "DIStringType" | "DIFixedPointType", _) => self.basic(node),
            ("DISubroutineType", _) => DebugType { id: self.function_type(node), class: Class::Function },
            ("DIDerivedType", "DW_TAG_pointer_type" | "DW_TAG_reference_type" | "DW_TAG_rvalue_reference_type") => {
                let operands = [self.ty(base).id, self.storage_class(node).0, flags(node)];
                DebugType::other(self.shared(DebugOp::DebugTypePointer, &operands))
            }
            ("DIDerivedType", "DW_TAG_typedef" | "DW_TAG_template_alias") => self.typedef(node),
            ("DIDerivedType", "DW_TAG_ptr_to_member_type") => {
                let operands = [self.ty(base).id, self.known_type(node.link("extraData"))?.composite()?];
                DebugType::other(self.shared(DebugOp::DebugTypePtrToMember, &operands))
            }
            ("DIDerivedType", _) => {
                let (qualifier, base) = (number(QUALIFIERS, tag)?, self.ty(base).id);
                DebugType::other(self.shared(DebugOp::DebugTypeQualifier, &[base, qualifier]))
            }
            ("DICompositeType", "DW_TAG_array_type") => DebugType::other(self.array(node)),
            ("DICompositeType", "DW_TAG_enumeration_type") => self.enumeration(node, alias)?,
            ("DICompositeType", _) => self.composite(node, number(COMPOSITES, tag)?, alias),
            ("DISubrangeType", _) => self.known_type(base)?,
            _ => return None,
        })
    }

    fn basic(&mut self, node: &Node<'db>) -> DebugType {
        let encoding = number(ENCODINGS, node.words("encoding")).unwrap_or(UNSPECIFIED);
        let operands = [self.string(node.text("name")), self.bits(node, "size"), encoding];
        let id = self.shared(DebugOp::DebugTypeBasic, &operands);
        DebugType { id, class: Class::Basic(id) }
    }

    /// DWARF numbers the address spaces of SPIR as the IR does.
    fn storage_class(&self, pointer: &Node<'_>) -> StorageClass {
        match pointee_types::storage_class(pointer.number("dwarfAddressSpace").map_or(Space::PRIVATE, Space)) {
            Some(StorageClass::Generic) if self.has_generic_pointers => StorageClass::Generic,
            Some(class @ (StorageClass::Function | StorageClass::UniformConstant | StorageClass::Workgroup)) => class,
            _ => StorageClass::CrossWorkgroup,
        }
    }

    /// spirv-val allows a `DebugTypedef` only of a basic type, so any other type stands for its typedefs.
    fn typedef(&mut self, node: &Node<'db>) -> DebugType {
        let (name, link) = (node.text("name"), node.link("baseType"));
        let base = self.type_with_alias(link, name).unwrap_or_else(|| self.ty(link));
        let Class::Basic(basic) = base.class else { return base };
        let operands = [&[self.string(name), basic][..], &self.place_in_scope(node)].concat();
        DebugType { id: self.declare(DebugOp::DebugTypedef, &operands), ..base }
    }

    /// Each dimension is a type of its own, because drivers take every second count of one for a lower bound.
    fn array(&mut self, node: &Node<'db>) -> u32 {
        let element = self.ty(node.link("baseType"));
        let ranges = self.list(node.link("elements"));
        let counts: Vec<_> = ranges.iter().map(|range| count(&self.read(range))).collect();
        match (element.class, &counts[..]) {
            (Class::Basic(lane), &[Some(lanes @ ..=MAX_LANES)]) if node.words("flags").contains("DIFlagVector") => {
                self.shared(DebugOp::DebugTypeVector, &[lane, lanes as u32])
            }
            (_, []) => self.dimension(element.id, None),
            _ => counts.iter().rev().fold(element.id, |inner, &count| self.dimension(inner, count)),
        }
    }

    /// A count must be positive, so an unknown one becomes 1.
    fn dimension(&mut self, element: u32, count: Option<u64>) -> u32 {
        let count = self.word(count.and_then(|count| u32::try_from(count).ok()).unwrap_or(1));
        self.shared(DebugOp::DebugTypeArray, &[element, count])
    }

    /// The type of a function, which is `void()` if the metadata has none.
    pub(super) fn signature(&mut self, link: &Node<'db>) -> u32 {
        let known = self.known_type(link).filter(|ty| ty.class == Class::Function);
        known.map_or_else(|| self.function_type(&Node::Null), |ty| ty.id)
    }

    fn function_type(&mut self, node: &Node<'db>) -> u32 {
        let types = self.list(node.link("types"));
        let (result, parameters) = types.split_first().unwrap_or((&Node::Null, &[]));
        let result = if *result == Node::Null { self.globals.type_id(Type::VOID) } else { self.ty(result).id };
        let mut operands = vec![flags(node), result];
        // A null parameter is the `...` of a variadic function.
        for link in parameters.iter().filter(|&link| *link != Node::Null).take(MAX_MEMBERS) {
            operands.push(self.ty(link).id);
        }
        self.shared(DebugOp::DebugTypeFunction, &operands)
    }
}

/// The length of a `DISubrange`, if it is constant and positive.
fn count(range: &Node<'_>) -> Option<u64> {
    let between_bounds = || {
        let lower = range.number::<i64>("lowerBound").unwrap_or(0);
        range.number::<i64>("upperBound")?.checked_sub(lower)?.checked_add(1)
    };
    u64::try_from(range.number("count").or_else(between_bounds)?).ok().filter(|&count| count > 0)
}
