//! Global variables and their initializers.

use pointee_ir::{Header, Linkage, Op, Space, Type, TypeKind, Value};
use smallvec::smallvec;
use spirv::{Decoration, Op as Spv};

use crate::decorations::Decorations;
use crate::selector::{Selected, Selector};
use crate::types::{has_null, holds_handle, storage_class};
use crate::{Fragment, Id, MAX_INSTRUCTION_WORDS, Refusal, Word, Words};

/// The most members that one `OpConstantComposite` can list.
const MAX_MEMBERS: usize = MAX_INSTRUCTION_WORDS - 3;

impl Selector<'_> {
    pub(crate) fn variable(&mut self, header: &Header) -> Selected<()> {
        if matches!(header.space, Space::PRIVATE | Space::GENERIC | Space::CODE) {
            let message = format!("a global variable cannot be in address space {}", header.space.0);
            return Err(Refusal::unsupported(message, "use 1 (global), 2 (constant) or 3 (local)"));
        }
        if holds_handle(header.ty, |opcode| opcode == Spv::TypeCooperativeMatrixKHR) {
            return Err(Refusal::unsupported("a global variable cannot hold a cooperative matrix", "use an `alloca`"));
        }
        self.check_addressable(header.ty)?;
        let mut operands: Words = smallvec![Word::Literal(storage_class(header.space)?.0)];
        let initializer = self.initializer(header)?;
        operands.extend(initializer.map(Word::Id));
        let held = initializer.map_or(header.ty, |id| self.fragment.types[id.index()]);
        let (pointer, address) = (held.pointer_to(header.space), header.ty.pointer_to(header.space));
        let leading = [self.type_id(pointer), Fragment::SELF];
        self.fragment.types[Fragment::SELF.index()] = pointer;
        self.push(Spv::Variable, &leading, &operands)?;
        if pointer != address {
            let cast = [Word::Literal(Spv::Bitcast.0), Word::Id(Fragment::SELF)];
            self.fragment.address = self.push_helper(Spv::SpecConstantOp, address, &cast)?;
        }
        let mut decorations = Decorations::new(Spv::Variable, pointer);
        if header.is_constant {
            decorations.add(Decoration::Constant, &[]);
        }
        decorations.add_alignment(header.align);
        self.describe_symbol(header, decorations)
    }

    fn initializer(&mut self, header: &Header) -> Selected<Option<Id>> {
        let is_imported = header.linkage == Linkage::AvailableExternally;
        let Some(initializer) = self.body.initializer.filter(|_| !is_imported) else { return Ok(None) };
        match (self.body.op(initializer), *header.ty.kind()) {
            _ if header.space == Space::INPUT => {
                Err(Refusal::unsupported("an input variable cannot have an initializer", "declare it `external`"))
            }
            (Op::Undef | Op::Poison, _) if header.space == Space::LOCAL || !has_null(header.ty) => Ok(None),
            // Drivers take an exported variable without an initializer for a declaration.
            (Op::Undef | Op::Poison, _) => self.null(header.ty).map(Some),
            (Op::Bytes(_) | Op::Aggregate, TypeKind::Array { element, length }) if length > MAX_MEMBERS as u64 => {
                self.long_array(initializer, element).map(Some)
            }
            _ => self.id(initializer).map(Some),
        }
    }

    /// An array that is too long for one instruction, as a struct of shorter arrays, which has the same bytes.
    fn long_array(&mut self, array: Value, element: Type) -> Selected<Id> {
        let body = self.body;
        let part_type = |length: usize| Type::array(element, length as u64);
        let parts: Selected<Vec<Id>> = match body.op(array) {
            Op::Bytes(blob) => {
                body[blob].chunks(MAX_MEMBERS).map(|part| self.bytes(part_type(part.len()), part)).collect()
            }
            _ => body
                .operands(array)
                .chunks(MAX_MEMBERS)
                .map(|part| self.composite(part_type(part.len()), part))
                .collect(),
        };
        let parts = parts?;
        let fields: Vec<Type> = parts.iter().map(|part| self.fragment.types[part.index()]).collect();
        self.composite_of_ids(Type::tuple(&fields), &parts)
    }
}
