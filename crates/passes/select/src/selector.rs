//! The state of one selection: it hands out ids, and appends instructions to the fragment.

use std::collections::BTreeMap;

use pointee_ir::{
    Annotation, Body, CACHE_CONTROLS, Code, Db, Definition, Diagnostic, Symbol, Target, Type, Value, Version,
};
use pointee_pass::View;
use pointee_target::extensions::{INTEL_CACHE_CONTROLS, INTEL_MEMORY_ACCESS_ALIASING};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::section::shrink;
use crate::{Fragment, Id, Limit, Reference, Refusal, Section, Selection, Shared, Word, debug_name, string_words};

pub(crate) type Selected<T> = Result<T, Refusal>;

/// The declaration of each alias domain, scope and list so far, by its opcode and its number.
type DeclaredScopes = FxHashMap<(spirv::Op, u32), Id>;

pub(crate) struct Selector<'db> {
    pub(crate) view: View<'db>,
    pub(crate) target: &'db Target,
    pub(crate) body: &'db Body,
    pub(crate) fragment: Fragment,
    /// The origin of the instruction that is being selected.
    pub(crate) origin: Option<Value>,
    pub(crate) numbers: FxHashMap<(Type, u64), Id>,
    /// For each parsed instruction with `spirv.Decorations` that has code so far, whether some result carries them.
    pub(crate) are_decorations_placed: BTreeMap<Value, bool>,
    /// The variable of each array whose length is a specialisation constant.
    pub(crate) specialized_arrays: FxHashMap<Value, Id>,
    /// Whether the body has any alias scopes that the target takes.
    pub(crate) has_scopes: bool,
    pub(crate) scopes: DeclaredScopes,
    /// Whether some access has cache controls that the target takes.
    pub(crate) has_cache_controls: bool,
    /// For each value up to the last that has annotations, whether it has any.
    annotated: Vec<bool>,
    pub(crate) held_types: FxHashMap<Type, Id>,
    types: FxHashMap<Type, Id>,
    symbols: FxHashMap<Symbol, Id>,
    /// The built-in variables and the instruction set. They are few.
    imports: Vec<(Shared, Id)>,
    diagnostics: Vec<Diagnostic>,
}

impl<'db> Selector<'db> {
    pub(crate) fn new(db: &'db dyn Db, definition: &'db Definition) -> Self {
        let Definition { header, body } = definition;
        let count: usize = body.layout.iter().map(|&block| body[block].instructions.len() + 1).sum();
        let mut fragment = Fragment {
            header: header.clone(),
            references: Vec::with_capacity(count / 2 + 16),
            types: Vec::with_capacity(count + count / 2 + 32),
            address: Fragment::SELF,
            code: Section::default(),
            origins: Vec::with_capacity(count + count / 16 + header.parameters.len() + 2),
            names: Section::default(),
            decorations: Section::default(),
            wrap_hints: Section::default(),
            fast_math_version: Version(0),
            modes: Section::default(),
            forbids_contraction: false,
            capabilities: Vec::new(),
            value_ids: vec![Fragment::SELF; body.value_count()],
            links: Vec::new(),
        };
        fragment.code.reserve(count * 6);
        fragment.types.push(Type::METADATA);
        let (target, annotations) = (pointee_ir::target(db), || body.all_annotations().iter().map(|(_, it)| it));
        let mut annotated = vec![false; body.all_annotations().last().map_or(0, |(value, _)| value.index() + 1)];
        body.all_annotations().iter().for_each(|(value, _)| annotated[value.index()] = true);
        Self {
            view: View::finished(db),
            target,
            has_scopes: annotations().any(|it| matches!(it, Annotation::Scopes(..)))
                && target.requests(&INTEL_MEMORY_ACCESS_ALIASING),
            scopes: DeclaredScopes::default(),
            has_cache_controls: annotations().any(|it| !it.entries(CACHE_CONTROLS).is_empty())
                && target.requests(&INTEL_CACHE_CONTROLS),
            annotated,
            held_types: FxHashMap::default(),
            body,
            fragment,
            origin: None,
            numbers: FxHashMap::with_capacity_and_hasher((count / 4).min(56), FxBuildHasher),
            types: FxHashMap::with_capacity_and_hasher(count.min(28), FxBuildHasher),
            specialized_arrays: FxHashMap::default(),
            symbols: FxHashMap::default(),
            imports: Vec::new(),
            are_decorations_placed: BTreeMap::new(),
            diagnostics: Vec::new(),
        }
    }

    pub(crate) fn finish(mut self) -> Selection {
        self.fragment.code.shrink();
        shrink(&mut self.fragment.references);
        shrink(&mut self.fragment.types);
        if !self.target.debug {
            self.fragment.value_ids = Vec::new();
        }
        self.fragment.links = self.fragment.references.iter().filter(|it| it.to.is_link()).cloned().collect();
        Selection { fragment: self.fragment, diagnostics: self.diagnostics }
    }

    /// Runs one step for `origin`. A refusal becomes an error there, and selection goes on to find the others.
    #[inline(always)]
    pub(crate) fn attempt(&mut self, origin: Option<Value>, step: impl FnOnce(&mut Self) -> Selected<()>) {
        self.origin = origin;
        if let Err(refusal) = step(self) {
            self.report(refusal.at(self.fragment.place(origin)));
        }
    }

    #[cold]
    fn report(&mut self, diagnostic: Diagnostic) {
        if self.diagnostics.last() != Some(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }

    #[inline(always)]
    pub(crate) fn is_annotated(&self, value: Value) -> bool {
        self.annotated.get(value.index()) == Some(&true)
    }

    /// Notes a capability that the requirements cannot tell from the words.
    pub(crate) fn require(&mut self, capability: spirv::Capability, subject: &'static str) {
        if self.fragment.capabilities.iter().all(|row| row.0 != capability) {
            self.fragment.capabilities.push((capability, self.origin, subject));
        }
    }

    pub(crate) fn warn(&mut self, code: &'static Code, message: String, help: &str) {
        self.diagnostics.push(Diagnostic::new(code, self.fragment.place(self.origin), message).with_help(help));
    }

    #[inline(always)]
    pub(crate) fn new_id(&mut self, ty: Type) -> Id {
        self.fragment.types.push(ty);
        Id(self.fragment.types.len() as u32 - 1)
    }

    /// The id of a parameter, label or instruction, which may come before its definition.
    #[inline(always)]
    pub(crate) fn local_id(&mut self, value: Value) -> Id {
        self.fragment.id_of(value).unwrap_or_else(|| {
            let id = self.new_id(self.result_type(value));
            self.fragment.value_ids[value.index()] = id;
            id
        })
    }

    pub(crate) fn id(&mut self, value: Value) -> Selected<Id> {
        match self.fragment.id_of(value) {
            Some(id) => Ok(id),
            None if self.body.is_constant(value) => self.constant(value),
            None => Ok(self.local_id(value)),
        }
    }

    /// An operand: the word of a literal, and the id of anything else.
    #[inline(always)]
    pub(crate) fn word(&mut self, value: Value) -> Selected<Word> {
        self.fragment.id_of(value).map_or_else(|| self.new_word(value), |id| Ok(Word::Id(id)))
    }

    #[inline(never)]
    fn new_word(&mut self, value: Value) -> Selected<Word> {
        match self.body[value].op {
            pointee_ir::Op::Literal(word) => Ok(Word::Literal(word)),
            _ => self.id(value).map(Word::Id),
        }
    }

    pub(crate) fn refer(&mut self, to: Shared, ty: Type) -> Id {
        let id = self.new_id(ty);
        self.fragment.references.push(Reference { id, to, origin: self.origin });
        id
    }

    #[inline(always)]
    pub(crate) fn type_id(&mut self, ty: Type) -> Id {
        self.types.get(&ty).copied().unwrap_or_else(|| self.new_type_id(ty))
    }

    #[inline(never)]
    fn new_type_id(&mut self, ty: Type) -> Id {
        let id = self.refer(Shared::Type(ty), Type::METADATA);
        self.types.insert(ty, id);
        id
    }

    /// Whether a call can name the symbol. One that has no header is taken for a function.
    pub(crate) fn is_function(&self, name: Symbol) -> bool {
        match self.symbols.get(&name) {
            Some(id) => self.fragment.types[id.index()] == Type::METADATA,
            None => self.view.header(name).is_none_or(|header| header.signature().is_some()),
        }
    }

    pub(crate) fn symbol_id(&mut self, name: Symbol, ty: Type) -> Id {
        self.symbols.get(&name).copied().unwrap_or_else(|| {
            let id = self.refer(Shared::Symbol(name), ty);
            self.symbols.insert(name, id);
            id
        })
    }

    pub(crate) fn import_id(&mut self, import: Shared, ty: Type) -> Id {
        self.imports.iter().find(|(other, _)| *other == import).map(|&(_, id)| id).unwrap_or_else(|| {
            let id = self.refer(import.clone(), ty);
            self.imports.push((import, id));
            id
        })
    }

    /// Appends an instruction to the code.
    #[inline(always)]
    pub(crate) fn push(&mut self, opcode: spirv::Op, leading: &[Id], rest: &[Word]) -> Selected<()> {
        append(&mut self.fragment.code, opcode, leading, rest)?;
        self.fragment.origins.push(self.origin);
        Ok(())
    }

    /// Appends an instruction whose result is a step on the way to some value.
    pub(crate) fn push_helper(&mut self, opcode: spirv::Op, ty: Type, operands: &[Word]) -> Selected<Id> {
        let leading = [self.type_id(ty), self.new_id(ty)];
        self.push(opcode, &leading, operands).map(|()| leading[1])
    }

    pub(crate) fn name(&mut self, id: Id, name: &str) -> Selected<()> {
        let words: crate::Words = string_words(debug_name(name)).map(Word::Literal).collect();
        append(&mut self.fragment.names, spirv::Op::Name, &[id], &words)
    }
}

#[inline(always)]
pub(crate) fn append(section: &mut Section, opcode: spirv::Op, leading: &[Id], rest: &[Word]) -> Selected<()> {
    if section.push(opcode, leading, rest) { Ok(()) } else { Limit::WORDS.check(1 + leading.len() + rest.len()) }
}
