//! Deduced types and their reasons, as plain data about the text.

use std::ops::Range;

use pointee_bitcasts::{RemainingCast, Root, remaining_casts, root_of};
use pointee_ir::{Db, Identifier, Item, Lexer, Place, SourcePosition, Symbol, TokenKind, Type, Value};
use pointee_pass::{Schedule, View};
use pointee_types::{Evidence, EvidenceStep};

use crate::structs::Structs;
use crate::{Compiler, Related, source};

/// The deduced type of a variable, or of a parameter or instruction that is or holds a pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PointerType {
    /// The function or variable, without its `@`.
    pub definition: String,
    /// As the source spells it, such as `%p` or `%12`. A variable's own address is its name with the `@`.
    pub value: String,
    /// The bytes of its definition.
    pub range: Range<usize>,
    /// In LLVM's spelling of typed pointers, such as `float addrspace(1)*`.
    pub ty: String,
    /// `None` for an aggregate that holds pointers.
    pub pointee: Option<String>,
    /// The named structs that the type leads to, each as `%name = type { … }`. There are at most eight, and a very long
    /// one is cut.
    pub structs: Vec<String>,
    /// Where the IR's `!dbg` metadata puts its definition in the original source.
    pub source: Option<SourcePosition>,
    /// The local variable of that source which it is, or is the address of.
    pub variable: Option<String>,
}

/// Why a pointer has its type, and its casts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// What is explained.
    pub pointer: PointerType,
    /// The nearest first. With none, the pointer points to `i8`.
    pub evidence: Vec<Chain>,
    /// What passes before deduction decided, such as the address space. Each message is a predicate of the pointer.
    pub reasons: Vec<Related>,
    /// Its casts, and those of the pointers that derive from the same one.
    pub casts: Vec<CastReason>,
}

/// The way from a pointer to one use that bears on its type.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chain {
    /// The type of the use.
    pub ty: String,
    /// Each message is a predicate whose subject is the pointer. The last step is the use.
    pub steps: Vec<Related>,
}

/// A cast that remains in the output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PointerCast {
    /// The first instruction that needs it.
    pub range: Range<usize>,
    /// The pointer's type.
    pub from: String,
    /// The type that the instruction needs.
    pub to: String,
    /// Where the IR's `!dbg` metadata puts the instruction in the original source.
    pub source: Option<SourcePosition>,
}

/// A cast, and the two uses that disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CastReason {
    /// The cast.
    pub cast: PointerCast,
    /// A use that the pointer's type serves, if it has any evidence.
    pub served: Option<Chain>,
    /// A use that needs the cast.
    pub unserved: Chain,
}

impl Compiler {
    /// The pointers of the whole module, in the order of the text. A definition that has an error has none.
    pub fn pointer_types(&self) -> Vec<PointerType> {
        let Ok(()) = self.compile_items() else { return Vec::new() };
        let db = self.db();
        with_structs(pointee_ir::items(db).iter().flat_map(|&item| pointers(db, item)))
    }

    /// The pointers of one function or variable, whose name may have its `@`.
    pub fn pointer_types_in(&self, definition: &str) -> Vec<PointerType> {
        let types = |item| Some(with_structs(pointers(self.planned_db()?, item)));
        self.item(definition).and_then(types).unwrap_or_default()
    }

    /// Likewise, without their structs, each of which may be kilobytes long.
    #[doc(hidden)]
    pub fn brief_pointer_types(&self, item: Item) -> impl Iterator<Item = PointerType> {
        self.planned_db().into_iter().flat_map(move |db| pointers(db, item)).map(|(pointer, _)| pointer)
    }

    /// Explains one of [`pointer_types`](Self::pointer_types), given its `definition` and `value`.
    pub fn explain(&self, definition: &str, value: &str) -> Option<Explanation> {
        let (db, item) = (self.planned_db()?, self.item(definition)?);
        let pointer = with_structs(pointers(db, item).into_iter().find(|(pointer, _)| pointer.value == value)).pop()?;
        let value = if value.starts_with('@') { None } else { Some(pointee_ir::source_map(db, item).find(value)?) };
        let view = View::before(db, Schedule::get(db).deduction(db));
        let evidence = self.explainer.explain(view, view.definition_of(item)?, value);

        let root = match value {
            Some(value) => root_of(&pointee_ir::definition(db, item)?.body, value),
            None => Root::Global(item.name(db)),
        };
        let users = if value.is_some() { std::slice::from_ref(&item) } else { pointee_ir::items(db) };
        let casts =
            users.iter().flat_map(|&user| remaining_casts(db, user).iter().map(move |cast| (user.name(db), cast)));
        let casts = casts.filter(|(_, cast)| cast.root == root).map(|(user, cast)| reason(db, user, cast, &evidence));
        let casts = casts.collect();
        let reasons = view.reasons(item, value).iter().map(|step| related(db, step)).collect();
        Some(Explanation { pointer, evidence: evidence.iter().map(|each| chain(db, each)).collect(), reasons, casts })
    }

    /// The name may have its `@`, and the quotes that the IR gives it.
    fn item(&self, name: &str) -> Option<Item> {
        let find = |name: &str| pointee_ir::find_item(self.db(), Symbol::new(name));
        find(name).or_else(|| {
            let bare = name.strip_prefix('@').unwrap_or(name);
            let token = Lexer::new(bare, 0).next_token();
            if token.kind == TokenKind::String { find(&token.name(bare)) } else { find(bare) }
        })
    }
}

fn with_structs(pointers: impl IntoIterator<Item = (PointerType, Type)>) -> Vec<PointerType> {
    let mut structs = Structs::default();
    pointers.into_iter().map(|(pointer, ty)| PointerType { structs: structs.reached_from(ty), ..pointer }).collect()
}

fn pointers(db: &dyn Db, item: Item) -> Vec<(PointerType, Type)> {
    let (name, variables) = (item.name(db), source::variables(db, item));
    let describe = |value: String, place: Place, ty: Type| PointerType {
        definition: name.to_string(),
        value,
        range: pointee_ir::locate(db, &place),
        ty: ty.to_string(),
        pointee: ty.pointee().map(|pointee| pointee.to_string()),
        structs: Vec::new(),
        source: source::position(db, &place),
        variable: if let Place::Value(_, it) = place { variables.get(&it).map(|&name| name.to_owned()) } else { None },
    };
    let Some(typed) = pointee_pass::typed(db, item) else { return Vec::new() };
    if typed.header.signature().is_none() {
        let ty = typed.header.ty.pointer_to(typed.header.space);
        return vec![(describe(format!("@{}", Identifier(name.as_str())), Place::Definition(name), ty), ty)];
    }
    let spelled = |(value, ty): (Value, Type)| {
        Some((describe(pointee_ir::source_map(db, item).spelling(value)?, Place::Value(name, value), ty), ty))
    };
    let mut pointers: Vec<_> = pointee_deduce::type_facts(db, item).iter().filter_map(spelled).collect();
    pointers.sort_by_key(|(pointer, _)| pointer.range.start);
    pointers
}

fn reason(db: &dyn Db, user: Symbol, remaining: &RemainingCast, evidence: &[Evidence]) -> CastReason {
    let place = Place::Value(user, remaining.user);
    let (range, source) = (pointee_ir::locate(db, &place), source::position(db, &place));
    let cast = PointerCast { range, from: remaining.from.to_string(), to: remaining.to.to_string(), source };
    let [from, to] = [remaining.from, remaining.to].map(|ty| ty.pointee().unwrap_or(ty).opaque());
    let begins = |whole: Type, part: Type| std::iter::successors(Some(whole), |ty| ty.member(0)).any(|ty| ty == part);
    let mut others = evidence.iter().filter(|each| each.ty != to);
    let served = others.clone().find(|each| begins(from, each.ty)).or_else(|| others.next());
    let unserved = evidence.iter().find(|each| each.ty == to).map_or_else(
        || {
            let step = Related::at(db, &place, format!("is needed as `{}`", cast.to));
            Chain { ty: to.to_string(), steps: vec![step] }
        },
        |each| chain(db, each),
    );
    CastReason { cast, served: served.map(|each| chain(db, each)), unserved }
}

fn chain(db: &dyn Db, evidence: &Evidence) -> Chain {
    Chain { ty: evidence.ty.to_string(), steps: evidence.steps.iter().map(|step| related(db, step)).collect() }
}

fn related(db: &dyn Db, step: &EvidenceStep) -> Related {
    Related::at(db, &step.place, step.message.clone())
}
