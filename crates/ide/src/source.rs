//! Answers in terms of the source that the IR was compiled from, for a module that has `!dbg`.

use std::ops::Range;

use pointee_compiler::{Related, Report, SourcePosition, is_kernel_copy};
use pointee_emit::Excerpt;
use pointee_ir::debug::{Node, NodeId};
use pointee_ir::{Db, Item, Place, Value};
use rustc_hash::FxHashSet;

use crate::{Cancellable, Diagnostic, Hover, Requirements, Severity, Snapshot};

/// A diagnostic, and where it is in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceDiagnostic {
    /// Its ranges are in the IR.
    pub diagnostic: Diagnostic,
    /// `None` if the metadata has none for its place.
    pub position: Option<SourcePosition>,
    /// Those of its related places that have a position, each with its message.
    pub related: Vec<(SourcePosition, String)>,
    /// The function or variable that it is about, without its `@`.
    pub definition: Option<String>,
}

impl Diagnostic {
    /// One without a place, for a tool that shows its own beside pointee's.
    pub fn new(code: &'static str, severity: Severity, message: String) -> Self {
        Self {
            code,
            severity,
            range: None,
            input: None,
            message,
            help: None,
            position: None,
            related: Vec::new(),
            source: None,
            source_position: None,
        }
    }
}

fn positions<'a>(related: impl IntoIterator<Item = &'a Related>) -> Vec<(SourcePosition, String)> {
    related.into_iter().filter_map(|it| Some((it.source.clone()?, it.message.clone()))).collect()
}

impl Snapshot {
    /// The [`diagnostics`](Self::diagnostics) of a module for OpenCL, with their positions.
    pub fn source_diagnostics(&self) -> Cancellable<Vec<SourceDiagnostic>> {
        self.answer(|| {
            let reports = self.compiler.diagnostics().into_iter().map(|report: Report| SourceDiagnostic {
                position: report.source.clone(),
                related: positions(&report.related),
                definition: report.definition.clone(),
                diagnostic: Diagnostic::of(report),
            });
            let casts = self.compiler.casts().into_iter().map(|cast| SourceDiagnostic {
                position: cast.source.clone(),
                related: positions(&cast.root),
                definition: Some(cast.definition.clone()),
                diagnostic: Diagnostic::of_cast(cast),
            });
            reports.chain(casts).collect()
        })
    }

    /// The position of the instruction that starts a range of the IR, or else of the function or variable around it.
    pub fn source_position(&self, range: Range<usize>) -> Cancellable<Option<SourcePosition>> {
        self.answer(|| pointee_ir::source_position(self.db(), &Place::Text(range)))
    }

    /// The SPIR-V that a line becomes, with what it inlines from other files, and what that requires. `is_file` tells
    /// the line's file by its name. Of several functions that have the line, one is shown, and a comment names it.
    pub fn source_hover(&self, is_file: impl Fn(&str) -> bool, line: u32) -> Cancellable<Option<Hover>> {
        self.answer(|| {
            let db = self.planned_db()?;
            let parts = pointee_ir::items(db).iter().filter_map(|&item| Part::of(db, item, &is_file, line));
            let mut parts: Vec<_> = parts.collect();
            parts.sort_by_key(|part| (is_kernel_copy(part.item.name(db).as_str()), part.is_inlined));
            parts.into_iter().find_map(|Part { item, origins, .. }| {
                let assembly = Excerpt::new(db, item)?.of_origins(|origin| origins.contains(&origin));
                let heading = format!("; in @{}", pointee_ir::Identifier(item.name(db).as_str()));
                let spirv =
                    [heading].into_iter().chain(assembly.lines().map(|it| it.trim_start().to_owned())).collect();
                let requirements = pointee_requirements::of_origins(db, item, |origin| origins.contains(&origin));
                let requirements = requirements.map(Requirements::of);
                (!assembly.is_empty()).then_some(Hover { spirv, requirements, ..Hover::default() })
            })
        })
    }
}

/// What an item has of one line.
struct Part {
    item: Item,
    /// `None` is the header.
    origins: FxHashSet<Option<Value>>,
    /// Whether the line is another function's.
    is_inlined: bool,
}

impl Part {
    fn of(db: &dyn Db, item: Item, is_file: &impl Fn(&str) -> bool, line: u32) -> Option<Self> {
        let name = item.name(db);
        let is_at_line = |place: Place| {
            let position = pointee_ir::source_position(db, &place);
            let mut chain = std::iter::successors(position.as_ref(), |it| it.inlined_at.as_deref());
            chain.find(|it| is_file(&it.file)).is_some_and(|it| it.line == line)
        };
        let location =
            |id: NodeId| if let Node::Location(it) = pointee_ir::debug_node(db, id)? { Some(it) } else { None };
        let mut part = Self { item, origins: FxHashSet::default(), is_inlined: true };
        if is_at_line(Place::Definition(name)) {
            let parameters = pointee_ir::header(db, name).map_or(0, |header| header.parameters.len());
            part.origins.extend((0..parameters).map(|at| Some(Value::new(at))).chain([None]));
            part.is_inlined = false;
        }
        for (&value, &id) in &pointee_ir::item_debug(db, item).locations {
            // An instruction of line 0 belongs to no line, though its position is that of its function.
            let Some(own) = location(id).filter(|it| it.line == line || it.line > 0 && it.inlined_at.is_some()) else {
                continue;
            };
            if is_at_line(Place::Value(name, value)) {
                part.origins.insert(Some(value));
                part.is_inlined &= own.inlined_at.is_some();
            }
        }
        Some(part).filter(|it| !it.origins.is_empty())
    }
}
