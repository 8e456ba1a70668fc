//! The SPIR-V of one function or variable, before it has a place in a module.

use std::sync::Arc;

use pointee_ir::{DefinitionKind, Header, Place, Symbol, Type, Value, Version};
use smallvec::SmallVec;

use crate::{Id, Section, Word};

/// Something that a module has once, and that many fragments may use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shared {
    Type(Type),
    /// A type that an untyped pointer leads to. Code may have no value of it.
    Held(Type),
    /// A declaration that equals no other, such as an alias scope. `ty` is that of its result, if it has one.
    Own {
        opcode: spirv::Op,
        ty: Option<Id>,
        operands: Box<[Word]>,
    },
    /// A type that the IR lacks, by the opcode and the operands of its declaration.
    Declared(spirv::Op, [Word; 2]),
    /// A function or variable of the module.
    Symbol(Symbol),
    /// The input variable of a built-in, by the type of its address.
    Builtin(spirv::BuiltIn, Type),
    /// The `OpenCL.std` instruction set.
    OpenClStd,
    Constant(Constant),
}

impl Shared {
    pub(crate) fn is_link(&self) -> bool {
        matches!(
            self,
            Self::Symbol(_)
                | Self::Builtin(..)
                | Self::Constant(Constant { opcode: spirv::Op::Variable | spirv::Op::UntypedVariableKHR, .. })
        )
    }
}

/// An instruction of the module's global section that is no type. Equal ones become one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constant {
    pub opcode: spirv::Op,
    pub ty: Id,
    pub operands: SmallVec<[Word; 2]>,
    /// The number by which the host sets a specialisation constant.
    pub spec_id: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub id: Id,
    pub to: Shared,
    /// The first value that uses it; `None` for the header.
    pub origin: Option<Value>,
}

/// The instructions of one item, sorted by the section of the module that they go to. It holds no positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fragment {
    pub header: Arc<Header>,
    /// The ids that the module defines. Each uses only those before it. All other ids are the fragment's own.
    pub references: Vec<Reference>,
    /// The type of each id: [`Type::METADATA`] for one that is no value.
    pub types: Vec<Type>,
    /// What other items use: [`Fragment::SELF`], or a cast of it if the variable holds its data in another type.
    pub address: Id,
    /// `OpFunction` to `OpFunctionEnd`, or `OpVariable` and any cast of it.
    pub code: Section,
    /// The parsed value that each instruction of `code` was made for; `None` for the header.
    pub origins: Vec<Option<Value>>,
    pub names: Section,
    pub decorations: Section,
    /// `NoSignedWrap` and `NoUnsignedWrap`, which a module carries only if its version has them.
    pub wrap_hints: Section,
    /// The version that the fast-math flags among `decorations` need.
    pub fast_math_version: Version,
    /// The execution modes of a kernel, apart from `ContractionOff`.
    pub modes: Section,
    /// Whether some arithmetic here must not be fused.
    pub forbids_contraction: bool,
    /// The capabilities that its words do not show, each with its first origin and with what needs it.
    pub capabilities: Vec<(spirv::Capability, Option<Value>, &'static str)>,
    pub(crate) value_ids: Vec<Id>,
    /// The references to symbols and to nameless variables, which each build goes through several times.
    pub(crate) links: Vec<Reference>,
}

impl Fragment {
    /// The id of the function or variable itself.
    pub const SELF: Id = Id(0);

    pub fn is_function(&self) -> bool {
        self.header.kind == DefinitionKind::Function
    }

    pub fn is_entry_point(&self) -> bool {
        self.header.is_kernel && self.header.is_defined
    }

    /// The id of a value of the finished definition, if the code has it. Only a build with debug information keeps them.
    pub fn id_of(&self, value: Value) -> Option<Id> {
        self.value_ids.get(value.index()).copied().filter(|&id| id != Self::SELF)
    }

    /// The definition of an id that is a constant.
    pub fn constant(&self, id: Id) -> Option<&Constant> {
        let at = self.references.binary_search_by_key(&id.0, |reference| reference.id.0).ok()?;
        if let Shared::Constant(constant) = &self.references[at].to { Some(constant) } else { None }
    }

    pub fn place(&self, origin: Option<Value>) -> Place {
        origin.map_or(Place::Definition(self.header.name), |value| Place::Value(self.header.name, value))
    }

    /// The functions and variables that the fragment uses, each with its first use.
    pub fn symbols(&self) -> impl Iterator<Item = (Symbol, &Reference)> {
        self.links.iter().filter_map(|reference| match reference.to {
            Shared::Symbol(name) => Some((name, reference)),
            _ => None,
        })
    }

    /// The built-in variables and the nameless constant ones that the fragment uses.
    pub fn nameless_variables(&self) -> impl Iterator<Item = &Reference> {
        self.links.iter().filter(|reference| !matches!(reference.to, Shared::Symbol(_)))
    }
}
