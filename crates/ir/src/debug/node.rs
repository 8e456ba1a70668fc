//! The nodes of debug information. They follow LLVM's, and hold the fields that some format of SPIR-V can say.
//!
//! A field that the input lacks is empty or 0. Sizes, offsets and alignments count bits. Texts are shared, since in
//! bitcode and SPIR-V any number of nodes may name one long string.

use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Arc;

use super::{Encoding, Expression, Language, NodeFlags, SubprogramFlags, Tag};
use crate::Type;

/// The identity of a node. Only the reader that gave it out may look inside, and no output may depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    number: u32,
    part: NonZeroU32,
}

impl NodeId {
    /// The node that has this number in the input.
    pub fn new(number: u32) -> Self {
        Self { number, part: NonZeroU32::MIN }
    }

    /// For a reader that numbers several parts of its input apart. [`new`](Self::new) gives part 0.
    pub fn in_part(number: u32, part: u32) -> Self {
        Self { number, part: NonZeroU32::MIN.saturating_add(part) }
    }

    pub fn part(self) -> u32 {
        self.part.get() - 1
    }

    /// Another id with the same number, for a node that has no number of its own.
    #[must_use]
    pub fn next_part(self) -> Self {
        Self { part: self.part.saturating_add(1), ..self }
    }

    pub fn number(self) -> u32 {
        self.number
    }
}

/// Another node, or null.
pub type Link = Option<NodeId>;

/// Most nodes are locations, so larger kinds are boxed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    /// It is a node of its own because many may share it.
    List(Box<[Link]>),
    /// An integer, zero-extended, or the bits of a float.
    Constant(Type, u64),
    Expression(Expression),
    Location(Location),
    File(Box<File>),
    CompileUnit(Box<CompileUnit>),
    Subprogram(Box<Subprogram>),
    LexicalBlock(Site),
    /// The part of its scope that comes from another file.
    LexicalBlockFile(Site),
    /// A namespace or module.
    Namespace(Box<Named>),
    Label(Box<Named>),
    BasicType(Box<BasicType>),
    DerivedType(Box<DerivedType>),
    CompositeType(Box<CompositeType>),
    SubroutineType(SubroutineType),
    Subrange(Box<Subrange>),
    Enumerator(Box<Enumerator>),
    TemplateParameter(Box<TemplateParameter>),
    LocalVariable(Box<LocalVariable>),
    GlobalVariable(Box<GlobalVariable>),
    /// A global variable, and the expression that leads to it from the item that has this node.
    GlobalVariableExpression {
        variable: Link,
        expression: Link,
    },
    /// A kind that the model lacks.
    Other(Site),
}

/// Where in the source something is declared. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Site {
    pub scope: Link,
    pub file: Link,
    pub line: u32,
    pub column: u32,
}

/// Where code comes from. Its file is that of its scope, and line 0 marks code that belongs to no line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Location {
    pub scope: Link,
    pub line: u32,
    pub column: u32,
    /// The location of the call that the code was inlined for.
    pub inlined_at: Link,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct File {
    pub name: Arc<str>,
    pub directory: Arc<str>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CompileUnit {
    pub language: Language,
    pub file: Link,
    pub producer: Arc<str>,
    pub is_optimized: bool,
    /// The lists of what exists even if no code names it.
    pub enums: Link,
    pub retained_types: Link,
    pub globals: Link,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Subprogram {
    pub name: Arc<str>,
    pub linkage_name: Arc<str>,
    pub site: Site,
    pub ty: Link,
    /// The line of its opening brace.
    pub scope_line: u32,
    pub flags: NodeFlags,
    pub subprogram_flags: SubprogramFlags,
    pub unit: Link,
    pub template_parameters: Link,
    pub declaration: Link,
    /// The list of local variables that exist even if no record names them.
    pub retained_nodes: Link,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Named {
    pub name: Arc<str>,
    pub site: Site,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BasicType {
    pub tag: Tag,
    pub name: Arc<str>,
    pub size: u64,
    pub encoding: Encoding,
}

/// A pointer, qualifier, typedef, member or base class, as its tag says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DerivedType {
    pub tag: Tag,
    pub name: Arc<str>,
    pub site: Site,
    /// Null is `void`.
    pub base: Link,
    pub size: u64,
    pub align: u32,
    pub offset: u64,
    pub flags: NodeFlags,
    /// As DWARF numbers it.
    pub address_space: Option<u32>,
    /// The class of a pointer to member, or the constant of a static member.
    pub extra: Link,
}

/// A struct, class, union, enum, array or vector, as its tag and flags say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CompositeType {
    pub tag: Tag,
    pub name: Arc<str>,
    /// The mangled name.
    pub identifier: Arc<str>,
    pub site: Site,
    /// The element of an array, or the type that underlies an enum.
    pub base: Link,
    pub size: u64,
    pub align: u32,
    pub flags: NodeFlags,
    /// The list of members, enumerators or subranges.
    pub elements: Link,
    pub template_parameters: Link,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SubroutineType {
    pub flags: NodeFlags,
    /// The list of the result and the parameters. Null is `void` as the result, and `...` as a parameter.
    pub types: Link,
}

/// One dimension of an array.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Subrange {
    pub count: Option<Bound>,
    pub lower: Option<Bound>,
    pub upper: Option<Bound>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Constant(i64),
    /// A variable or expression.
    Computed(NodeId),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Enumerator {
    pub name: Arc<str>,
    pub value: i128,
    pub is_unsigned: bool,
}

/// A type, value, template or pack, as its tag says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TemplateParameter {
    pub tag: Tag,
    pub name: Arc<str>,
    pub ty: Link,
    /// A constant, or the list of a pack.
    pub value: Link,
    /// The name of the template that it stands for.
    pub template: Arc<str>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LocalVariable {
    pub name: Arc<str>,
    pub site: Site,
    pub ty: Link,
    /// Its position among the parameters, from 1.
    pub argument: u16,
    pub flags: NodeFlags,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GlobalVariable {
    pub name: Arc<str>,
    pub linkage_name: Arc<str>,
    pub site: Site,
    pub ty: Link,
    pub is_local: bool,
    pub is_definition: bool,
    /// The static member that it defines.
    pub declaration: Link,
    pub template_parameters: Link,
}

impl Node {
    /// As much of a site as this kind of node has.
    pub fn site(&self) -> Site {
        match self {
            &Self::Location(Location { scope, line, column, .. }) => Site { scope, file: None, line, column },
            Self::CompileUnit(unit) => Site { file: unit.file, ..Site::default() },
            Self::Subprogram(subprogram) => subprogram.site,
            Self::LexicalBlock(site) | Self::LexicalBlockFile(site) | Self::Other(site) => *site,
            Self::Namespace(named) | Self::Label(named) => named.site,
            Self::DerivedType(ty) => ty.site,
            Self::CompositeType(ty) => ty.site,
            Self::LocalVariable(variable) => variable.site,
            Self::GlobalVariable(variable) => variable.site,
            _ => Site::default(),
        }
    }

    /// What it costs to go through the node, in the unit of [`debug_size`](crate::debug_size): about a byte of text.
    pub fn size(&self) -> usize {
        const NODE: usize = 32;
        const MEMBER: usize = 4;
        NODE + match self {
            Self::List(members) => MEMBER * members.len(),
            Self::Expression(expression) => MEMBER * expression.0.len(),
            Self::File(file) => file.name.len() + file.directory.len(),
            Self::CompileUnit(unit) => unit.producer.len(),
            Self::Subprogram(subprogram) => subprogram.name.len() + subprogram.linkage_name.len(),
            Self::Namespace(named) | Self::Label(named) => named.name.len(),
            Self::BasicType(ty) => ty.name.len(),
            Self::DerivedType(ty) => ty.name.len(),
            Self::CompositeType(ty) => ty.name.len() + ty.identifier.len(),
            Self::Enumerator(enumerator) => enumerator.name.len(),
            Self::TemplateParameter(parameter) => parameter.name.len() + parameter.template.len(),
            Self::LocalVariable(variable) => variable.name.len(),
            Self::GlobalVariable(variable) => variable.name.len() + variable.linkage_name.len(),
            _ => 0,
        }
    }
}

impl File {
    /// The name after the directory; `None` without a name.
    pub fn path(&self) -> Option<String> {
        let join = || Path::new(&*self.directory).join(&*self.name).to_string_lossy().into_owned();
        (!self.name.is_empty()).then(join)
    }
}
