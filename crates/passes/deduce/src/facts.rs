//! The deduced type of each pointer that the source names.

use pointee_ir::{Body, Cast, Db, Item, Op, PointerWidth, Type, Value};
use pointee_types::{Displacement, TypeFacts, find_path};
use rustc_hash::FxHashMap;

use crate::collect::is_bytes;

/// The types of an item's parameters and instructions that are or hold pointers, as the pipeline's deduction chose
/// them.
#[salsa::tracked]
pub fn type_facts(db: &dyn Db, item: Item) -> TypeFacts {
    let Some(definition) = pointee_pass::typed(db, item) else { return TypeFacts::default() };
    let (body, width) = (&definition.body, pointee_ir::pointer_width(db));
    let parameters = definition.header.signature().map_or(0, |(_, parameters)| parameters.len());

    let mut used_as = FxHashMap::default();
    for cast in body.instructions().filter(|&value| body.op(value) == Op::Cast(Cast::Bitcast)) {
        used_as.entry(body.operands(cast)[0]).or_insert(body.ty(cast));
    }
    let mut types: FxHashMap<Value, Type> = FxHashMap::default();
    let mut named = Vec::new();
    for value in
        (0..parameters).map(Value::new).chain(body.instructions()).filter(|&value| body.ty(value).has_pointers())
    {
        let pointee = landing(body, value, &types, used_as.get(&value).and_then(|ty| ty.pointee()), width);
        let ty =
            pointee.zip(body.ty(value).space()).map_or(body.ty(value), |(pointee, space)| pointee.pointer_to(space));
        types.insert(value, ty);
        named.extend(body.source_value(value).map(|source| (source, ty)));
    }
    TypeFacts::new(named)
}

/// What a byte offset lands on. Typed IR calls that `i8` until bitcast elimination makes a chain of it.
fn landing(
    body: &Body,
    value: Value,
    types: &FxHashMap<Value, Type>,
    used_as: Option<Type>,
    width: PointerWidth,
) -> Option<Type> {
    let mut base = *body.operands(value).first()?;
    if body.op(base) == Op::Cast(Cast::Bitcast) {
        base = *body.operands(base).first()?;
    }
    let pointee = types.get(&base).copied().unwrap_or(body.ty(base)).pointee()?;
    match body.op(value) {
        Op::Cast(Cast::AddrSpace) => Some(pointee),
        Op::Gep(source) if is_bytes(source) && source != pointee => used_as.or_else(|| {
            let reach = Displacement::of(body, value, width).factored(body, width).reach(width)?;
            Some(find_path(pointee, &reach, |_| true)?.target)
        }),
        _ => None,
    }
}
