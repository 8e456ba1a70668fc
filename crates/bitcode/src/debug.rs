//! From the records of metadata to the [debug model](pointee_ir::debug).
//!
//! As in text, a field that is missing, or that the model cannot hold, reads as empty.

use std::sync::Arc;

use pointee_ir::Metadata;
use pointee_ir::debug::*;

use crate::format::{metadata, signed};
use crate::metadata::Scope;
use crate::metadata_table::Entry;
use crate::module::Module;
use crate::stream::Fields;

/// Every function numbers its own nodes from the same start, so a [`NodeId`] also says whose it is.
#[derive(Clone, Copy)]
pub(crate) struct Numbering {
    shared: u64,
    function: Option<usize>,
}

impl Numbering {
    pub(crate) fn of_module(module: &Module) -> Self {
        Self { shared: module.metadata.entries.len() as u64, function: None }
    }

    pub(crate) fn of_function(module: &Module, index: usize) -> Self {
        Self { function: Some(index), ..Self::of_module(module) }
    }

    pub(crate) fn id(self, id: u64) -> Link {
        match id.checked_sub(self.shared) {
            None => Some(NodeId::new(u32::try_from(id).ok()?)),
            Some(own) => Some(NodeId::in_part(u32::try_from(own).ok()?, u32::try_from(self.function? + 1).ok()?)),
        }
    }

    /// A field that is the id plus one, and 0 for null.
    pub(crate) fn link(self, field: u64) -> Link {
        self.id(field.checked_sub(1)?)
    }

    /// The function that has a node; `None` for the module.
    pub(crate) fn owner(id: NodeId) -> Option<usize> {
        (id.part() as usize).checked_sub(1)
    }
}

/// What became of each entry of a table of metadata.
#[derive(Default)]
pub(crate) struct Nodes(Vec<Converted>);

enum Converted {
    Nothing,
    Text(Arc<str>),
    Node(Node),
}

impl Nodes {
    pub(crate) fn of_module(module: &Module) -> Self {
        Self::convert(Scope::of(module), Numbering::of_module(module), &Self::default())
    }

    /// The nodes of a scope's last table. `before` has those of the module, if that is a function's.
    pub(crate) fn convert(scope: Scope<'_>, numbering: Numbering, before: &Self) -> Self {
        let mut own = Vec::new();
        for (id, entry) in (before.0.len() as u64..).zip(&scope.own.unwrap_or(&scope.module.metadata).entries) {
            let node = match *entry {
                Entry::String(ref bytes, _) => {
                    own.push(Converted::Text(scope.text(bytes).into()));
                    continue;
                }
                Entry::Value(_, value) => match scope.constant(value) {
                    Metadata::Number(ty, bits) => Some(Node::Constant(ty, bits)),
                    _ => None,
                },
                Entry::Node(..) => scope.record(id).ok().map(|record| {
                    Of { fields: record.fields(), scope, numbering, converted: [&before.0, &own] }.node(record.code)
                }),
            };
            own.push(node.map_or(Converted::Nothing, Converted::Node));
        }
        Self(own)
    }

    pub(crate) fn get(&self, id: NodeId) -> Option<&Node> {
        if let Converted::Node(node) = self.0.get(id.number() as usize)? { Some(node) } else { None }
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn push(&mut self, node: Node) {
        self.0.push(Converted::Node(node));
    }
}

/// The fields of one node, by their index. The first says whether it is distinct, and which form the others have.
struct Of<'a> {
    fields: Fields<'a>,
    scope: Scope<'a>,
    numbering: Numbering,
    /// The entries so far. Strings come before the nodes that use them.
    converted: [&'a [Converted]; 2],
}

/// The index of a field that a kind of node lacks.
const NONE: usize = usize::MAX;

impl Of<'_> {
    fn link(&self, index: usize) -> Link {
        self.numbering.link(self.fields.get(index))
    }

    fn number<T: TryFrom<u64> + Default>(&self, index: usize) -> T {
        T::try_from(self.fields.get(index)).unwrap_or_default()
    }

    fn has_form(&self, bit: u64) -> bool {
        self.fields.get(0) & bit != 0
    }

    fn text(&self, index: usize) -> Arc<str> {
        let [shared, own] = self.converted;
        let id = (self.fields.get(index) as usize).checked_sub(1);
        match id.and_then(|id| shared.get(id).or_else(|| own.get(id - shared.len()))) {
            Some(Converted::Text(text)) => text.clone(),
            _ => Arc::default(),
        }
    }

    /// The width and the bits of the number that a field links to.
    fn constant(&self, index: usize) -> Option<(u32, u64)> {
        let &Entry::Value(_, value) = self.scope.entry(self.fields.get(index).checked_sub(1)?).ok()? else {
            return None;
        };
        if let Metadata::Number(ty, bits) = self.scope.constant(value) { Some((ty.bits()?, bits)) } else { None }
    }

    /// Since LLVM 21 a size or offset is a link, which a bit of the first field says.
    fn size(&self, index: usize, bit: u64) -> u64 {
        if self.has_form(bit) { self.constant(index).map_or(0, |(_, bits)| bits) } else { self.fields.get(index) }
    }

    fn bound(&self, index: usize) -> Option<Bound> {
        let constant =
            self.constant(index).map(|(width, bits)| Bound::Constant(extend(bits.into(), width.into()) as i64));
        constant.or_else(|| self.link(index).map(Bound::Computed))
    }

    fn flags(&self, index: usize) -> NodeFlags {
        NodeFlags::from_bits_retain(self.number(index))
    }

    fn site(&self, scope: usize, file: usize, line: usize, column: usize) -> Site {
        Site { scope: self.link(scope), file: self.link(file), line: self.number(line), column: self.number(column) }
    }

    fn named(&self, name: usize, site: Site) -> Box<Named> {
        Box::new(Named { name: self.text(name), site })
    }

    fn node(&self, code: u64) -> Node {
        match code {
            metadata::TUPLE | metadata::DISTINCT_TUPLE => {
                Node::List(self.fields.0.iter().map(|&member| self.numbering.link(member)).collect())
            }
            metadata::LOCATION => Node::Location(Location {
                scope: self.numbering.id(self.fields.get(3)),
                line: self.number(1),
                column: self.number(2),
                inlined_at: self.link(4),
            }),
            metadata::EXPRESSION => Node::Expression(Expression(self.fields.0.get(1..).unwrap_or_default().into())),
            metadata::FILE => Node::File(Box::new(File { name: self.text(1), directory: self.text(2) })),
            metadata::COMPILE_UNIT => Node::CompileUnit(Box::new(CompileUnit {
                language: language(self.fields.get(1)),
                file: self.link(2),
                producer: self.text(3),
                is_optimized: self.fields.get(4) != 0,
                enums: self.link(9),
                retained_types: self.link(10),
                globals: self.link(12),
            })),
            metadata::SUBPROGRAM => Node::Subprogram(Box::new(Subprogram {
                name: self.text(2),
                linkage_name: self.text(3),
                site: self.site(1, 4, 5, NONE),
                ty: self.link(6),
                scope_line: self.number(7),
                subprogram_flags: SubprogramFlags::from_bits_retain(self.number(9)),
                flags: self.flags(11),
                unit: self.link(12),
                template_parameters: self.link(13),
                declaration: self.link(14),
                retained_nodes: self.link(15),
            })),
            metadata::LEXICAL_BLOCK => Node::LexicalBlock(self.site(1, 2, 3, 4)),
            metadata::LEXICAL_BLOCK_FILE => Node::LexicalBlockFile(self.site(1, 2, NONE, NONE)),
            metadata::NAMESPACE => Node::Namespace(self.named(2, self.site(1, NONE, NONE, NONE))),
            metadata::MODULE => Node::Namespace(self.named(3, self.site(2, 1, 7, NONE))),
            metadata::LABEL => Node::Label(self.named(2, self.site(1, 3, 4, 5))),
            metadata::LOCAL_VARIABLE => Node::LocalVariable(Box::new(LocalVariable {
                name: self.text(2),
                site: self.site(1, 3, 4, NONE),
                ty: self.link(5),
                argument: self.number(6),
                flags: self.flags(7),
            })),
            metadata::GLOBAL_VARIABLE => Node::GlobalVariable(Box::new(GlobalVariable {
                name: self.text(2),
                linkage_name: self.text(3),
                site: self.site(1, 4, 5, NONE),
                ty: self.link(6),
                is_local: self.fields.get(7) != 0,
                is_definition: self.fields.get(8) != 0,
                declaration: self.link(9),
                template_parameters: self.link(10),
            })),
            metadata::GLOBAL_VARIABLE_EXPRESSION => {
                Node::GlobalVariableExpression { variable: self.link(1), expression: self.link(2) }
            }
            metadata::IMPORTED_ENTITY => Node::Other(self.site(2, 6, 4, NONE)),
            metadata::COMMON_BLOCK => Node::Other(self.site(1, 4, 5, NONE)),
            _ => self.part_of_type(code).unwrap_or(Node::Other(Site::default())),
        }
    }

    fn part_of_type(&self, code: u64) -> Option<Node> {
        let tag = Tag(self.number(1));
        let basic = |size, encoding| BasicType {
            tag,
            name: self.text(2),
            size: self.size(size, 2),
            encoding: Encoding(self.number(encoding)),
        };
        Some(match code {
            metadata::BASIC_TYPE | metadata::FIXED_POINT_TYPE => Node::BasicType(Box::new(basic(3, 5))),
            metadata::STRING_TYPE => Node::BasicType(Box::new(basic(6, 8))),
            metadata::DERIVED_TYPE => Node::DerivedType(Box::new(DerivedType {
                tag,
                name: self.text(2),
                site: self.site(5, 3, 4, NONE),
                base: self.link(6),
                size: self.size(7, 2),
                align: self.number(8),
                offset: self.size(9, 2),
                flags: self.flags(10),
                extra: self.link(11),
                address_space: self.number::<u32>(12).checked_sub(1),
            })),
            metadata::SUBRANGE_TYPE => Node::DerivedType(Box::new(DerivedType {
                tag: Tag::SUBRANGE_TYPE,
                name: self.text(1),
                site: self.site(4, 2, 3, NONE),
                size: self.size(5, 2),
                align: self.number(6),
                flags: self.flags(7),
                base: self.link(8),
                ..DerivedType::default()
            })),
            metadata::COMPOSITE_TYPE => Node::CompositeType(Box::new(CompositeType {
                tag,
                name: self.text(2),
                site: self.site(5, 3, 4, NONE),
                base: self.link(6),
                size: self.size(7, 4),
                align: self.number(8),
                flags: self.flags(10),
                elements: self.link(11),
                template_parameters: self.link(14),
                identifier: self.text(15),
            })),
            metadata::SUBROUTINE_TYPE => {
                Node::SubroutineType(SubroutineType { flags: self.flags(1), types: self.link(2) })
            }
            metadata::SUBRANGE | metadata::GENERIC_SUBRANGE => {
                Node::Subrange(Box::new(Subrange { count: self.bound(1), lower: self.bound(2), upper: self.bound(3) }))
            }
            metadata::ENUMERATOR => {
                let bits = u128::from(signed(self.fields.get(4))) << 64 | u128::from(signed(self.fields.get(3)));
                let is_unsigned = self.has_form(2);
                let value = if is_unsigned { bits.try_into().ok()? } else { extend(bits, self.fields.get(1)) };
                Node::Enumerator(Box::new(Enumerator { name: self.text(2), value, is_unsigned }))
            }
            metadata::TEMPLATE_TYPE => Node::TemplateParameter(Box::new(TemplateParameter {
                tag: Tag::TEMPLATE_TYPE_PARAMETER,
                name: self.text(1),
                ty: self.link(2),
                ..TemplateParameter::default()
            })),
            metadata::TEMPLATE_VALUE => Node::TemplateParameter(Box::new(TemplateParameter {
                tag,
                name: self.text(2),
                ty: self.link(3),
                value: self.link(5),
                template: self.text(5),
            })),
            _ => return None,
        })
    }
}

/// The signed value of an integer of this width.
fn extend(bits: u128, width: u64) -> i128 {
    let unused = 128 - width.clamp(1, 128);
    (bits << unused) as i128 >> unused
}

/// The highest bit marks one of DWARF 6's names without a version, which are numbered apart.
fn language(field: u64) -> Language {
    #[rustfmt::skip]
    const BY_NAME: &[(u64, Language)] = &[
        (0x03, Language::C), (0x04, Language::C_PLUS_PLUS), (0x07, Language::D), (0x0a, Language::GO),
        (0x0d, Language::JULIA), (0x11, Language::OBJC), (0x12, Language::OBJC_PLUS_PLUS), (0x14, Language::OPENCL),
        (0x17, Language::PYTHON), (0x19, Language::RUST), (0x1a, Language::SWIFT), (0x1c, Language::ZIG),
        (0x1f, Language::MOJO), (0x20, Language::GLSL), (0x21, Language::GLSL_ES), (0x22, Language::HLSL),
        (0x23, Language::OPENCL_CPP), (0x24, Language::CPP_FOR_OPENCL), (0x25, Language::SYCL),
    ];
    let by_name = || BY_NAME.iter().find(|(name, _)| field == 1 << 63 | name).map(|&(_, language)| language);
    u16::try_from(field).ok().map(Language).or_else(by_name).unwrap_or_default()
}
