//! Everything known about the name and the instruction under the cursor.

use std::ops::Range;

use pointee_compiler::Explanation;
use pointee_emit::Excerpt;
use pointee_ir::{Entity, Identifier, Item, Key, Value};

use crate::names::{Mention, Name};
use crate::outline::demangled;
use crate::snapshot::within;
use crate::{Cancellable, Kind, Note, Requirements, Snapshot};

/// An initializer can be megabytes long.
const MAX_QUOTED_BYTES: usize = 600;

/// What is known about a place. Each part is there only if it applies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The name, or else the instruction.
    pub range: Range<usize>,
    /// Lines in LLVM's syntax: a value with its type and the structs in that, or the definition of a global name.
    pub declaration: Vec<String>,
    /// The declaration that a mangled name stands for.
    pub demangled: Option<String>,
    /// Ways from a pointer to the uses that decide its type, the nearest first. The pointer is each note's subject.
    pub evidence: Vec<Vec<Note>>,
    /// The casts of the pointer, and of those derived from the same one.
    pub casts: Vec<Note>,
    /// The assembly that the instruction becomes. Its ids are those of the module, unless an error prevents that.
    pub spirv: Vec<String>,
    /// What that assembly requires.
    pub requirements: Option<Requirements>,
}

impl Snapshot {
    /// Describes the name at `offset`, and the instruction around it.
    ///
    /// ```
    /// let text = "define double @read(ptr %p) {\n  %v = load double, ptr %p\n  ret double %v\n}";
    /// let hover = pointee_ide::Host::new(text).snapshot().hover(text.rfind("%p").unwrap())?.unwrap();
    /// assert_eq!(hover.declaration, ["double* %p"]);
    /// assert_eq!(hover.evidence[0][0].message, "is loaded as `double`");
    /// assert!(hover.spirv[0].starts_with("%v = OpLoad %double %p"));
    /// assert_eq!(hover.requirements.unwrap().capabilities, ["Addresses", "Kernel", "Float64"]);
    /// # Ok::<(), pointee_ide::Cancelled>(())
    /// ```
    pub fn hover(&self, offset: usize) -> Cancellable<Option<Hover>> {
        self.answer(|| {
            let (entity, mention) = (self.entity_at(offset)?, self.mention_at(offset));
            let mut hover = Hover::default();
            if let Some(item) = self.item_of(entity).filter(|_| !self.is_foreign()) {
                self.describe_instruction(entity, item, offset, &mut hover);
            }
            if let Some(mention) = mention {
                hover.range = mention.range();
                match mention.name {
                    Name::Global(key) => self.describe_global(key, &mut hover),
                    Name::Local(function, _) => self.describe_local(function, &mention, &mut hover),
                }
            }
            Some(hover).filter(|it| !it.declaration.is_empty() || it.demangled.is_some() || !it.spirv.is_empty())
        })
    }

    fn describe_instruction(&self, entity: Entity, item: Item, offset: usize, hover: &mut Hover) {
        let Some((origin, range)) = self.origin_at(entity, item, offset) else { return };
        let assembly =
            self.planned_db().and_then(|db| Excerpt::new(db, item)).map(|it| it.of_origin(origin)).unwrap_or_default();
        if !assembly.is_empty() {
            hover.range = range;
            hover.spirv = assembly.lines().map(|line| line.trim_start().to_owned()).collect();
            hover.requirements = pointee_requirements::of_origin(self.db(), item, origin).map(Requirements::of);
        }
    }

    /// The parameter or instruction at an offset. The item's own name stands for its header, which has no value.
    pub(crate) fn origin_at(&self, entity: Entity, item: Item, offset: usize) -> Option<(Option<Value>, Range<usize>)> {
        let name = self.name_token(entity)?.range();
        if name.contains(&offset) {
            return Some((None, name));
        }
        let (definition, map) = (pointee_ir::definition(self.db(), item)?, pointee_ir::source_map(self.db(), item));
        let parameters = (0..definition.header.signature()?.1.len()).map(Value::new);
        let values = parameters.chain(definition.body.instructions());
        let mut placed = values.filter_map(|value| Some((Some(value), within(entity, &map.range(value)?))));
        placed.find(|(_, range)| range.contains(&offset))
    }

    fn describe_global(&self, key: Key, hover: &mut Hover) {
        hover.demangled = demangled(key);
        let Some(entity) = self.entity_of(key) else { return };
        let mut text = &self.text()[entity.range()];
        if self.is_function(entity) {
            text = text.lines().next().unwrap_or_default().trim_end_matches(['{', ' ']);
        }
        hover.declaration.push(quoted(text));
        if let (Key::Item(name), Kind::Variable) = (key, self.kind_of(key)) {
            self.explain(entity, &format!("@{}", Identifier(name.as_str())), hover);
        }
    }

    fn describe_local(&self, function: Entity, mention: &Mention<'_>, hover: &mut Hover) {
        let Some(map) = self.map_of(function) else { return };
        let Some(value) = map.find(&format!("%{}", &self.text()[mention.bare_range()])) else { return };
        let (Some(spelling), Some(ty)) = (map.spelling(value), map.ty(value)) else { return };
        if !ty.has_pointers() || !self.explain(function, &spelling, hover) {
            hover.declaration.push(format!("{ty} {spelling}"));
        }
    }

    /// Adds the deduced type of a pointer with its reasons, and tells whether it has one.
    fn explain(&self, entity: Entity, spelling: &str, hover: &mut Hover) -> bool {
        let item = self.item_of(entity).filter(|_| !self.is_foreign());
        let explanation = item.and_then(|item| self.compiler.explain(item.name(self.db()).as_str(), spelling));
        let Some(Explanation { pointer, evidence, reasons, casts, .. }) = explanation else { return false };
        hover.declaration.push(format!("{} {spelling}", pointer.ty));
        hover.declaration.extend(pointer.structs);
        hover.evidence = evidence.into_iter().map(|chain| chain.steps.into_iter().map(Note::of).collect()).collect();
        hover.evidence.extend(reasons.into_iter().map(|reason| vec![Note::of(reason)]));
        let casts = casts.into_iter().map(|reason| reason.cast);
        hover.casts = casts.map(|it| Note { message: format!("is cast to `{}`", it.to), range: it.range }).collect();
        true
    }
}

/// The text, or its start.
pub(crate) fn quoted(text: &str) -> String {
    let start = &text[..text.floor_char_boundary(MAX_QUOTED_BYTES)];
    format!("{start}{}", if start.len() < text.len() { " …" } else { "" })
}
