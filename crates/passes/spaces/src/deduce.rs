//! The pass that deduces the address space of each pointer of space 0.

use std::sync::Arc;

use pointee_ir::{Code, Definition, Diagnostic, Foreign, Op, Place, Space, Symbol, Value};
use pointee_pass::{Context, Link, ModulePass, Stage, Summary, View};
use pointee_types::EvidenceStep;

use crate::apply::apply;
use crate::collect::{Notes, collect};
use crate::graph::{Graph, Node, OWN_ADDRESS};
use crate::plan::{self, Conflict, MAX_INSTANCES, Origin, Part};
use crate::{set, signs};

pub(crate) const SPACES_MEET: Code =
    Code::error("spaces-meet", "A pointer may be in two address spaces, and the target has no generic pointers.");

/// The module pass that deduces address spaces, and turns indirect calls into direct ones.
pub struct Spaces;

impl ModulePass for Spaces {
    type Fragment = Graph;
    /// Every item of a group reports its error, so that none goes on with half a plan. The module shows it once.
    type Part = Result<Part, Arc<Diagnostic>>;
    type Notes = Option<(Graph, Notes)>;

    fn name(&self) -> &'static str {
        "spaces"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn is_required(&self) -> bool {
        true
    }

    fn adds_items(&self) -> bool {
        true
    }

    fn is_needed_for(&self, view: View<'_>, definition: &Definition) -> bool {
        signs::has_signs(view, definition)
    }

    fn summarize(&self, view: View<'_>, definition: &Definition) -> Summary<Graph, Self::Notes> {
        let notes = collect(view, definition);
        Summary { fragments: notes.iter().map(|(graph, _)| graph.clone()).collect(), notes }
    }

    fn links(&self, graph: &Graph) -> impl IntoIterator<Item = Link> {
        graph.symbols().chain([graph.name]).map(Link::to).chain(graph.has_hidden_ways().then(|| Link::to(())))
    }

    fn plan(&self, view: View<'_>, graphs: &[(Symbol, &Graph)]) -> Vec<Self::Part> {
        match plan::plan(view, graphs).map_err(|conflict| Arc::new(error(view, &conflict))) {
            Ok(parts) => parts.into_iter().map(Ok).collect(),
            Err(error) => graphs.iter().map(|_| Err(error.clone())).collect(),
        }
    }

    fn rewrite(
        &self,
        ctx: &mut Context<'_>,
        definition: &Definition,
        notes: &Self::Notes,
        parts: &[&Self::Part],
    ) -> Option<Definition> {
        let (summary, body) = (notes.as_ref()?, &definition.body);
        let part = parts.first()?.as_ref().map_err(|error| ctx.report(Diagnostic::clone(error))).ok()?;
        // No cast can follow a terminator, and legalisation refuses these.
        if body.instructions().any(|value| matches!(body.op(value), Op::Foreign(Foreign::Invoke | Foreign::CallBr))) {
            return None;
        }
        for version in &part.versions[1..] {
            ctx.add_copy(apply(ctx.view(), definition, summary, part, version));
        }
        Some(apply(ctx.view(), definition, summary, part, &part.versions[0]))
    }

    fn explain(&self, view: View<'_>, definition: &Definition, value: Option<Value>) -> Vec<EvidenceStep> {
        let Some((graph, notes)) = collect(view, definition) else { return Vec::new() };
        let node = value.map_or(Some(OWN_ADDRESS), |value| notes.pointers.get(&value).map(|pointer| pointer.node));
        let Some(node) = node.filter(|&node| graph.sorts[node].is_deduced()) else { return Vec::new() };
        let others = view.connected(graph.name, 0).into_iter();
        let mut graphs: Vec<Graph> = others.filter_map(|name| Some(collect(view, view.definition(name)?)?.0)).collect();
        graphs.push(graph);
        graphs.sort_by_key(|graph| graph.name);
        let named: Vec<_> = graphs.iter().map(|graph| (graph.name, graph)).collect();
        plan::origins(view, &named, definition.name(), node).iter().map(|origin| step(view, origin)).collect()
    }
}

fn place(view: View<'_>, item: Symbol, node: Node) -> Place {
    let place = view.definition(item).and_then(|it| Some(collect(view, it)?.1.place(it, node)));
    place.unwrap_or(Place::Definition(item))
}

fn step(view: View<'_>, origin: &Origin) -> EvidenceStep {
    let memory = if origin.space == Space::GENERIC { "any" } else { set::name(origin.space) };
    let message = format!("may point to {memory} memory, since {}", origin.reason.phrase());
    EvidenceStep { place: place(view, origin.item, origin.node), message }
}

fn error(view: View<'_>, Conflict { item, node, origins }: &Conflict) -> Diagnostic {
    let names: Vec<_> = origins.iter().map(|origin| set::name(origin.space)).collect();
    let message = format!("{} pointers meet here, and the target has no generic pointers", names.join(" and "));
    let help = format!(
        "keep them apart, or build for a target with generic pointers; a function is cloned for at most \
         {MAX_INSTANCES} combinations of its arguments' spaces"
    );
    let steps = origins.iter().map(|origin| step(view, origin));
    let error = Diagnostic::new(&SPACES_MEET, place(view, *item, *node), message).with_help(help);
    steps.fold(error, |error, step| error.with_related(step.place, format!("it {}", step.message)))
}
