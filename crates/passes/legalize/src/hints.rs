//! Puts hints where they outlast the later passes, and drops those that would no longer be true.

use std::iter::successors;

use pointee_ir::{Annotation, Body, CACHE_CONTROLS, Cast, DECORATIONS, Metadata, Op, Symbol, Type, Value};
use pointee_target::extensions::{INTEL_CACHE_CONTROLS, INTEL_MEMORY_ACCESS_ALIASING};
use spirv::Decoration;

use crate::unit::Unit;
use crate::work::Work;

/// How many casts and annotations of a pointer are looked through.
const MAX_STEPS: usize = 8;
/// The most controls that one access gets: one for loads and one for stores, at each level of any cache.
const MAX_CONTROLS: usize = 16;

const ANNOTATION: &str = "llvm.ptr.annotation";

/// The number of a decoration, a level of cache and a control.
type Control = [u64; 3];

fn calls(body: &Body, value: Value, intrinsic: &str) -> bool {
    body.callee(value).is_some_and(|name| name.as_str().starts_with(intrinsic))
}

fn is_annotation(body: &Body, value: Value) -> bool {
    calls(body, value, ANNOTATION) && body.operands(value).len() > 2
}

fn is_scope(annotation: &Annotation) -> bool {
    matches!(annotation, Annotation::Scopes(..))
}

pub(crate) fn are_present(unit: &Unit<'_>, body: &Body) -> bool {
    let has_controls = || {
        body.symbols().any(|name| name.as_str().starts_with(ANNOTATION))
            || body.all_annotations().iter().any(|&(value, _)| decorated(body, value).next().is_some())
    };
    let has_scopes = body.all_annotations().iter().any(|(_, it)| is_scope(it));
    has_scopes && unit.prefers(&INTEL_MEMORY_ACCESS_ALIASING) && has_fleeting_scopes(unit, body)
        || unit.prefers(&INTEL_CACHE_CONTROLS) && has_controls()
}

pub(crate) fn run(work: &mut Work<'_>) {
    let (unit, body) = (&work.unit, &mut work.definition.body);
    if has_fleeting_scopes(unit, body) {
        body.retain_annotations(|_, annotation| !is_scope(annotation));
    }
    if unit.prefers(&INTEL_CACHE_CONTROLS) {
        let accesses =
            body.instructions().filter_map(|access| Some((body[access].origin, controls(unit, body, access)?)));
        for (origin, list) in Vec::from_iter(accesses) {
            body.annotate(origin, Annotation::Metadata(Symbol::new(CACHE_CONTROLS), list));
        }
    }
}

/// Whether a scope may be declared more than once in a run of a kernel. It then holds only until the next time, which
/// SPIR-V cannot say: a driver that unrolls or inlines would take it to hold throughout.
fn has_fleeting_scopes(unit: &Unit<'_>, body: &Body) -> bool {
    let declares = |value: Value| calls(body, value, "llvm.experimental.noalias.scope.decl");
    let has_declarations = body.instructions().any(declares);
    if !has_declarations || !unit.source.header.is_kernel {
        return has_declarations;
    }
    let blocks = body.reverse_postorder();
    let mut order = vec![0; body.block_count()];
    blocks.iter().enumerate().for_each(|(at, block)| order[block.index()] = at);
    // Each block of a cycle lies between the ends of an edge that leads back.
    let mut earliest_target = usize::MAX;
    blocks.iter().enumerate().rev().any(|(at, &block)| {
        earliest_target = body.successors(block).map(|next| order[next.index()]).fold(earliest_target, usize::min);
        earliest_target <= at && body[block].instructions.iter().any(|&value| declares(value))
    })
}

/// The entries for the controls on the pointers of an access, since bitcast elimination may replace those pointers.
fn controls(unit: &Unit<'_>, body: &Body, access: Value) -> Option<Metadata> {
    let operands = body.operands(access).iter().enumerate();
    let (skipped, is_access) = match body.op(access) {
        Op::Store(_) => (1, true),
        op => (0, matches!(op, Op::Load(_) | Op::Spirv(_) | Op::OpenCl(_))),
    };
    let source = |&pointer: &Value| match body.op(pointer) {
        Op::Expect(_) | Op::Cast(Cast::AddrSpace | Cast::Bitcast) => Some(body.operands(pointer)[0]),
        _ => is_annotation(body, pointer).then(|| body.operands(pointer)[1]),
    };
    let mut entries = Vec::new();
    for (at, &pointer) in operands.skip(skipped).filter(|&(_, &it)| is_access && body.ty(it).is_pointer()) {
        let chain = successors(Some(pointer), source).take(MAX_STEPS);
        let found = chain.flat_map(|it| decorated(body, it).chain(annotated(unit, body, it))).take(MAX_CONTROLS);
        let entry = |control: Control| control.into_iter().chain([at as u64]).map(|it| Metadata::Number(Type::I32, it));
        entries.extend(found.map(|control| Metadata::Tuple(entry(control).collect())));
    }
    // A later entry wins, and so must be nearer to the access.
    entries.reverse();
    (!entries.is_empty()).then(|| Metadata::Tuple(entries.into()))
}

fn control(numbers: impl Iterator<Item = Option<u64>>) -> Option<Control> {
    let control = Control::try_from(numbers.take(4).collect::<Option<Vec<_>>>()?).ok()?;
    let kinds = [Decoration::CacheControlLoadINTEL, Decoration::CacheControlStoreINTEL];
    kinds.iter().any(|kind| u64::from(kind.0) == control[0]).then_some(control)
}

fn decorated(body: &Body, pointer: Value) -> impl Iterator<Item = Control> {
    let entries = body.annotations(pointer).flat_map(|annotation| annotation.entries(DECORATIONS));
    entries.filter_map(|entry| control(entry.members().iter().map(Metadata::as_number)))
}

/// DPC++ writes decorations into the text of an annotation, as `{6442:"1,1"}`.
fn annotated<'a>(unit: &Unit<'a>, body: &Body, pointer: Value) -> impl Iterator<Item = Control> + use<'a> {
    let text = || {
        let variable = body.operands(pointer).get(2).filter(|_| is_annotation(body, pointer))?;
        let Op::Global(name) = body.op(*variable) else { return None };
        let data = &unit.view.definition(name)?.body;
        let Op::Bytes(blob) = data.op(data.initializer?) else { return None };
        str::from_utf8(&data[blob]).ok()
    };
    text().unwrap_or_default().split('{').take(MAX_CONTROLS).filter_map(|entry| {
        control(entry.split_once('}')?.0.split([':', ',']).map(|number| number.trim_matches('"').parse().ok()))
    })
}
