//! The pointer casts that remain in the output, each with its cause and a remedy.

use std::ops::Range;

use pointee_bitcasts::{RemainingCast, Root, remaining_casts, root_of};
use pointee_ir::{Body, Cast, Db, Item, Op, Place, SourcePosition, Type, Value};
use pointee_pass::{Share, View, shares};
use rustc_hash::FxHashSet;

use crate::{Compiler, Related, report, source};

/// An `OpBitcast` or `OpConvertUToPtr` of a function that gives a pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CastSite {
    /// The function, without its `@`.
    pub definition: String,
    /// The first instruction that needs it.
    pub range: Range<usize>,
    /// Where the IR's `!dbg` metadata puts that in the original source.
    pub source: Option<SourcePosition>,
    /// The type of the pointer, or of the integer.
    pub from: String,
    /// The type that the instruction needs.
    pub to: String,
    /// Why it remains.
    pub cause: &'static CastCause,
    /// Where the pointer comes from.
    pub root: Option<Related>,
}

/// A reason for which a cast remains.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CastCause {
    /// Its stable name, such as `atomic`.
    pub name: &'static str,
    /// What the code does.
    pub description: &'static str,
    /// What it can do instead.
    pub remedy: &'static str,
}

const TWO_TYPES: CastCause = CastCause {
    name: "two-types",
    description: "the same memory is used as two types",
    remedy: "access it as one type and convert the value, or give each type memory of its own",
};
const ATOMIC: CastCause = CastCause {
    name: "atomic",
    description: "an atomic uses the memory as another type than it has",
    remedy: "give the memory the atomic's type and convert the values, or use an atomic of the memory's own type",
};
const CALL: CastCause = CastCause {
    name: "call",
    description: "the callee takes a pointer to another type",
    remedy: "use the memory as one type on both sides, or call a function of its own for each type",
};
const VECTOR: CastCause = CastCause {
    name: "vector",
    description: "several elements are used as one vector",
    remedy: "access the elements one by one or with `vloadn` and `vstoren`, or declare the memory as vectors",
};
const LANE: CastCause = CastCause {
    name: "lane",
    description: "the index of a lane may leave its vector",
    remedy: "load the vector and select the lane from the value, or declare the memory as scalars",
};
const OFFSET: CastCause = CastCause {
    name: "offset",
    description: "an offset in bytes is not known to land on an element",
    remedy: "count the offset in elements",
};
const MEETING: CastCause = CastCause {
    name: "meeting",
    description: "pointers to different types meet in one value or in one place in memory",
    remedy: "keep a value or a member for each type; a pointer to its own kind needs a struct around it",
};
const INTEGER: CastCause = CastCause {
    name: "integer",
    description: "an integer becomes a pointer",
    remedy: "keep the address a pointer, and move it by indexing",
};

impl Compiler {
    /// The casts of the whole module, in the order of the text. A function that has an error has none.
    pub fn casts(&self) -> Vec<CastSite> {
        let Some(db) = self.planned_db() else { return Vec::new() };
        let items = shares(View::finished(db)).flat_map(|share| with_casts(db, share));
        let mut sites: Vec<_> = items.flat_map(|&item| casts(db, item)).map(|found| found.locate(db)).collect();
        sites.sort_by_key(|site| site.range.start);
        sites
    }
}

/// A cast whose ranges are still to be found, since an edit above it moves them.
#[derive(PartialEq, Eq)]
struct Found {
    site: CastSite,
    user: Place,
    root: Place,
}

impl Found {
    fn locate(&self, db: &dyn Db) -> CastSite {
        let range = |place| report::range(db, place).unwrap_or_default();
        let root = self.site.root.clone().map(|root| Related { range: range(&self.root), ..root });
        CastSite { range: range(&self.user), root, ..self.site.clone() }
    }
}

#[salsa::tracked(returns(deref))]
fn with_casts(db: &dyn Db, share: Share) -> Vec<Item> {
    let has_casts = |&item: &Item| !remaining_casts(db, item).is_empty() || conversions(db, item).next().is_some();
    share.items(db).iter().copied().filter(has_casts).collect()
}

/// Each `inttoptr`: its origin and its types.
fn conversions(db: &dyn Db, item: Item) -> impl Iterator<Item = (Value, Type, Type)> {
    pointee_pass::finished(db, item).into_iter().map(|definition| &definition.body).flat_map(|body| {
        let all = body.instructions().filter(|&value| body.op(value) == Op::Cast(Cast::IntToPtr));
        all.map(|value| (body[value].origin, body.ty(body.operands(value)[0]), body.ty(value)))
    })
}

#[salsa::tracked(returns(deref))]
fn casts(db: &dyn Db, item: Item) -> Vec<Found> {
    let name = item.name(db);
    let describe = |user, from: Type, to: Type, cause, root: Place| {
        let user = pointee_pass::source_place(db, Place::Value(name, user));
        let definition = user.definition().unwrap_or(name).to_string();
        let note =
            |message: &str| Related { range: 0..0, message: message.into(), source: source::position(db, &root) };
        let (from, to, source) = (from.to_string(), to.to_string(), source::position(db, &user));
        let note = (root != Place::Module).then(|| note("the pointer comes from here"));
        Found { site: CastSite { definition, range: 0..0, source, from, to, cause, root: note }, user, root }
    };
    let remaining = remaining_casts(db, item);
    let roots = |side: fn(&RemainingCast) -> Type| -> FxHashSet<Root> {
        remaining.iter().filter(|cast| side(cast).pointee() == Some(Type::I8)).map(|cast| cast.root).collect()
    };
    let through_bytes = &roots(|cast| cast.to) & &roots(|cast| cast.from);
    // The values of an added function are not those of any that was read, unless it is a copy.
    let parsed = pointee_ir::definition(db, pointee_pass::original(db, item)).map(|definition| &definition.body);
    let of_pointers = remaining.iter().map(|cast| {
        let is_of_bytes = [cast.from, cast.to].iter().any(|ty| ty.pointee() == Some(Type::I8));
        let cause = if is_of_bytes && through_bytes.contains(&cast.root) { &OFFSET } else { cause(db, parsed, cast) };
        let root = match cast.root {
            Root::Value(value) => Place::Value(name, value),
            Root::Global(variable) => Place::Definition(variable),
        };
        describe(cast.user, cast.from, cast.to, cause, root)
    });
    let of_integers = conversions(db, item).map(|(user, from, to)| describe(user, from, to, &INTEGER, Place::Module));
    of_pointers.chain(of_integers).collect()
}

fn cause(db: &dyn Db, parsed: Option<&Body>, cast: &RemainingCast) -> &'static CastCause {
    let of_user =
        parsed.filter(|body| cast.user.index() < body.value_count()).and_then(|body| match body.op(cast.user) {
            Op::AtomicRmw(..) | Op::CmpXchg(..) => Some(&ATOMIC),
            Op::Phi | Op::Select | Op::Return | Op::InsertValue => Some(&MEETING),
            Op::Store(_) if root_of(body, body.operands(cast.user)[0]) == cast.root => Some(&MEETING),
            Op::Call => match body.callee(cast.user) {
                Some(callee) if pointee_ir::header(db, callee).is_some_and(|it| it.is_defined) => Some(&CALL),
                Some(callee) if callee.as_str().to_ascii_lowercase().contains("atom") => Some(&ATOMIC),
                _ => Some(&CALL),
            },
            _ => None,
        });
    let [from, to] = [cast.from, cast.to].map(|ty| element(ty.pointee().unwrap_or(ty)));
    of_user.unwrap_or(match (from.lanes(), to.lanes()) {
        _ if from.is_pointer() && to.is_pointer() => &MEETING,
        (None, Some(_)) if to.scalar() == from => &VECTOR,
        (Some(_), None) if from.scalar() == to => &LANE,
        _ => &TWO_TYPES,
    })
}

/// What an array of any depth holds, and any other type itself.
fn element(ty: Type) -> Type {
    if let pointee_ir::TypeKind::Array { element: inner, .. } = *ty.kind() { element(inner) } else { ty }
}
