//! Files, compile units, functions, blocks, namespaces and inlined calls.

use pointee_ir::{Metadata, Symbol};
use rustc_hash::FxHashSet;
use spirv::{OpenclDebuginfo100Op as DebugOp, SourceLanguage};

use super::enumerants::{DEFINITION, flags};
use super::writer::{Node, Writer};

/// The version of the instruction set's format, 1.0.
const VERSION: u32 = 0x1_0000;
const DEFAULT_DWARF_VERSION: u32 = 4;
/// Drivers cannot read a file that has no name.
const UNNAMED_FILE: &str = "<unknown>";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct File {
    /// The `OpString`.
    pub(super) path: u32,
    /// The `DebugSource`.
    pub(super) source: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    pub(super) id: u32,
    pub(super) file: File,
    /// The `DebugFunction` that it is or is a block of.
    pub(super) function: Option<u32>,
}

impl<'db> Writer<'_, 'db> {
    /// Declares the units, of which there is at least one, and then what each lists.
    pub(super) fn compile_units(&mut self, numbers: &[u32]) {
        let dwarf_version = self.dwarf_version().unwrap_or(DEFAULT_DWARF_VERSION);
        let nodes: Vec<_> = numbers.iter().map(|&number| self.read(&Node::Reference(number))).collect();
        for (&number, node) in numbers.iter().zip(&nodes) {
            let file = self.file(node).unwrap_or_else(|| self.file_at(UNNAMED_FILE));
            let operands = [VERSION, dwarf_version, file.source, language(node).0];
            let unit = Scope { id: self.declare(DebugOp::DebugCompilationUnit, &operands), file, function: None };
            self.known.scopes.insert(number, Some(unit));
            self.units.insert(number, unit);
        }
        for (number, node) in numbers.iter().zip(&nodes) {
            self.unit = self.units[number];
            for link in ["enums", "retainedTypes"].map(|field| self.list(node.link(field))).concat() {
                self.known_type(&link);
            }
            for link in self.list(node.link("globals")) {
                self.global_variable(&link);
            }
        }
    }

    fn dwarf_version(&self) -> Option<u32> {
        let flags = pointee_ir::named_metadata(self.db, Symbol::new("llvm.module.flags"))?;
        flags.members().iter().find_map(|flag| match flag.members() {
            [_, name, Metadata::Number(_, version @ 2..=5)] if name.as_str() == Some("Dwarf Version") => {
                Some(*version as u32)
            }
            _ => None,
        })
    }

    /// The file that a node names.
    pub(super) fn file(&mut self, node: &Node<'db>) -> Option<File> {
        self.once(node.link("file"), |known| &mut known.files, |this, file| Some(this.file_at(&file.path()?)))
    }

    fn file_at(&mut self, path: &str) -> File {
        let path = self.string(path);
        File { path, source: self.shared(DebugOp::DebugSource, &[path]) }
    }

    /// The source, line, column and parent of a node: four operands that many instructions have in this order.
    pub(super) fn place(&mut self, node: &Node<'db>, parent: Scope) -> [u32; 4] {
        let [line, column] = ["line", "column"].map(|field| node.number(field).unwrap_or(0));
        [self.file(node).unwrap_or(parent.file).source, line, column, parent.id]
    }

    /// Like [`place`](Self::place), in the scope that the node names.
    pub(super) fn place_in_scope(&mut self, node: &Node<'db>) -> [u32; 4] {
        let parent = self.scope(node.link("scope"));
        self.place(node, parent)
    }

    /// The scope behind `link`, or the compile unit if it is none. Blocks may nest to any depth.
    pub(super) fn scope(&mut self, link: &Node<'db>) -> Scope {
        let (mut chain, mut seen) = (Vec::new(), FxHashSet::default());
        let mut next = link.as_reference();
        let root = loop {
            let Some(number) = next else { break None };
            if let Some(&known) = self.known.scopes.get(&number) {
                break known;
            }
            if !seen.insert(number) {
                break None;
            }
            let (link, node) = (Node::Reference(number), self.read(&Node::Reference(number)));
            match node.kind() {
                "DISubprogram" => break self.function(&link),
                "DICompositeType" => break self.composite_scope(&link, &node),
                _ => next = node.link("scope").as_reference(),
            }
            chain.push((number, node));
        };
        chain.iter().rev().fold(root.unwrap_or(self.unit), |parent, (number, node)| {
            // Writing the root may have led back to this chain.
            let known = self.known.scopes.get(number).copied().flatten();
            let inner = known.or_else(|| self.inner_scope(node, parent));
            self.known.scopes.extend(inner.map(|inner| (*number, Some(inner))));
            inner.unwrap_or(parent)
        })
    }

    fn composite_scope(&mut self, link: &Node<'db>, node: &Node<'db>) -> Option<Scope> {
        let id = self.known_type(link)?.composite()?;
        let scope = Some(Scope { id, file: self.file(node).unwrap_or(self.unit.file), function: None });
        self.known.scopes.insert(link.as_reference()?, scope);
        scope
    }

    fn inner_scope(&mut self, node: &Node<'db>, parent: Scope) -> Option<Scope> {
        let file = self.file(node).unwrap_or(parent.file);
        let mut operands = self.place(node, parent).to_vec();
        let function = match node.kind() {
            // A discriminator is no scope in this instruction set, so only a change of file counts.
            "DILexicalBlockFile" if file == parent.file => return parent.function.map(|_| parent),
            "DILexicalBlock" | "DILexicalBlockFile" => Some(parent.function?),
            "DINamespace" | "DIModule" => {
                operands.push(self.string(node.text("name")));
                None
            }
            _ => return None,
        };
        Some(Scope { id: self.declare(DebugOp::DebugLexicalBlock, &operands), file, function })
    }

    /// A `DISubprogram` that is a definition, and the variables that it keeps.
    fn function(&mut self, link: &Node<'db>) -> Option<Scope> {
        let code = link.as_reference().and_then(|number| self.function_ids.get(&number).copied());
        let mut retained = Node::Null;
        let translate = |this: &mut Self, node: &Node<'db>| {
            if code.is_none() && flags(node) & DEFINITION == 0 {
                return None;
            }
            this.unit = *node.link("unit").as_reference().and_then(|unit| this.units.get(&unit)).unwrap_or(&this.unit);
            let mut operands = this.function_operands(node, flags(node) | DEFINITION);
            operands.extend([node.number("scopeLine").unwrap_or(0), code.unwrap_or_else(|| this.none())]);
            operands.extend(this.function_declaration(node.link("declaration")));
            retained = node.link("retainedNodes").clone();
            let id = this.declare(DebugOp::DebugFunction, &operands);
            Some(Scope { id, file: this.file(node).unwrap_or(this.unit.file), function: Some(id) })
        };
        let scope = self.once(link, |known| &mut known.scopes, translate)?;
        self.pending_variables.push(retained);
        Some(scope)
    }

    pub(super) fn function_declaration(&mut self, link: &Node<'db>) -> Option<u32> {
        let translate = |this: &mut Self, node: &Node<'db>| {
            let is_declaration = node.kind() == "DISubprogram" && flags(node) & DEFINITION == 0;
            let operands = is_declaration.then(|| this.function_operands(node, flags(node)))?;
            Some(this.declare(DebugOp::DebugFunctionDeclaration, &operands))
        };
        self.once(link, |known| &mut known.declarations, translate)
    }

    fn function_operands(&mut self, node: &Node<'db>, flags: u32) -> Vec<u32> {
        let leading = [self.string(node.text("name")), self.signature(node.link("type"))];
        [&leading[..], &self.place_in_scope(node), &[self.string(node.text("linkageName")), flags]].concat()
    }

    /// The `DebugInlinedAt` for the location of a call, and the `DebugFunction` whose code now holds the call.
    pub(super) fn inlined_at(&mut self, number: u32) -> Option<(u32, u32)> {
        let (mut chain, mut next) = (Vec::new(), Some(number));
        while let Some(number) = next.filter(|number| !self.known.calls.contains_key(number)) {
            self.known.calls.insert(number, None);
            let node = self.read(&Node::Reference(number));
            next = node.link("inlinedAt").as_reference();
            chain.push((number, node));
        }
        for (number, node) in chain.iter().rev() {
            let outer = match node.link("inlinedAt").as_reference() {
                Some(outer) => Some(self.known.calls[&outer]?),
                None => None,
            };
            let scope = self.scope(node.link("scope"));
            let function = scope.function?;
            let mut operands = vec![node.number("line").unwrap_or(0), scope.id];
            operands.extend(outer.map(|(call, _)| call));
            let id = self.declare(DebugOp::DebugInlinedAt, &operands);
            self.known.calls.insert(*number, Some((id, outer.map_or(function, |(_, holder)| holder))));
        }
        self.known.calls[&number]
    }
}

fn language(unit: &Node<'_>) -> SourceLanguage {
    match [unit.words("language"), unit.words("sourceLanguageName")] {
        [name, _] | [_, name] if name.contains("C_plus_plus") => SourceLanguage::CPP_for_OpenCL,
        ["DW_LANG_OpenCL", _] | [_, "DW_LNAME_OpenCL_C"] => SourceLanguage::OpenCL_C,
        _ => SourceLanguage::Unknown,
    }
}
