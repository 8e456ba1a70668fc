//! The needs of the types that items use.

mod own;
mod summaries;

use std::sync::{Mutex, MutexGuard, PoisonError};

use pointee_ir::{Db, Diagnostic, Place, Type, Value};
use pointee_select::{Fragment, Shared};
use rustc_hash::FxHashSet;
use salsa::Durability;
use spirv::Op;

use self::own::Finding;
pub(crate) use self::own::Usage;
use self::summaries::{Findings, Summaries};
use crate::needs::{Cause, Needs};

#[salsa::input(singleton)]
struct Memory {
    summaries: Mutex<Summaries>,
}

pub(crate) fn install(db: &mut dyn Db) {
    let _ = Memory::builder(Mutex::default()).durability(Durability::NEVER_CHANGE).new(db);
}

/// No query runs while it is held.
fn summaries(db: &dyn Db) -> MutexGuard<'_, Summaries> {
    Memory::get(db).summaries(db).lock().unwrap_or_else(PoisonError::into_inner)
}

/// A type, and where it is used.
#[derive(Clone, Copy)]
struct Use<'a> {
    ty: Type,
    usage: Usage,
    fragment: &'a Fragment,
    origin: Option<Value>,
}

/// Adds the needs of the fragments' types, and returns the image types that OpenCL lacks, with their first places.
///
/// The text does not show a deduced pointee, so a line that holds a value or a variable of a type is the better place
/// for its needs. Pointees therefore come last.
pub(crate) fn walk<'a>(
    db: &dyn Db,
    fragments: impl IntoIterator<Item = &'a Fragment>,
    needs: &mut Needs<Place>,
    errors: &mut Vec<Diagnostic>,
) -> Vec<(Type, Place)> {
    let mut seen = FxHashSet::default();
    let roots = Vec::from_iter(fragments.into_iter().flat_map(uses).filter(|it| seen.insert((it.ty, it.usage))));
    let (mut refused, mut foreign, mut images) = (FxHashSet::default(), FxHashSet::default(), Vec::new());
    let mut add = |root: &Use<'_>, findings: &Findings| {
        let place = || root.fragment.place(root.origin);
        for finding in findings {
            match &**finding {
                Finding::Need(cause) => needs.add(cause.need.clone(), &|| (place(), cause.subject.clone())),
                Finding::Refused(ty, why) => errors.extend(refused.insert(*ty).then(|| why.clone().at(place()))),
                Finding::ForeignImage(ty) => images.extend(foreign.insert(*ty).then(|| (*ty, place()))),
            }
        }
    };
    let mut summaries = summaries(db);
    roots.iter().for_each(|root| add(root, summaries.held(root.ty, root.usage)));
    let types = Vec::from_iter(roots.iter().map(|root| root.ty));
    roots.iter().zip(summaries.reached(&types)).for_each(|(root, findings)| add(root, findings));
    images
}

/// The needs of one type and its members, but not of what they point to.
pub(crate) fn of_type(db: &dyn Db, ty: Type, usage: Usage) -> Vec<Cause<()>> {
    let need = |finding: &Finding| if let Finding::Need(cause) = finding { Some(cause.clone()) } else { None };
    summaries(db).held(ty, usage).iter().filter_map(|finding| need(finding)).collect()
}

/// Those of the header, of the variables, and of the rest.
fn uses(fragment: &Fragment) -> impl Iterator<Item = Use<'_>> {
    let values = fragment.references.iter().filter_map(move |reference| match reference.to {
        Shared::Type(ty) => Some(Use { ty, usage: Usage::Value, fragment, origin: reference.origin }),
        Shared::Held(ty) => Some(Use { ty, usage: Usage::Pointee, fragment, origin: reference.origin }),
        _ => None,
    });
    let header = values.clone().take_while(|it| it.origin.is_none());
    header.chain(variables(fragment)).chain(values.skip_while(|it| it.origin.is_none()))
}

/// What the variables of a fragment hold. Only the header and a label come before them.
fn variables(fragment: &Fragment) -> impl Iterator<Item = Use<'_>> {
    const OPENING: [Op; 4] = [Op::Function, Op::FunctionParameter, Op::Label, Op::Variable];
    let code = fragment.code.instructions().zip(&fragment.origins);
    let opening = code.take_while(|(instruction, _)| OPENING.iter().any(|&op| op.0 == instruction.opcode()));
    opening.filter(|(instruction, _)| instruction.opcode() == Op::Variable.0).filter_map(|(variable, &origin)| {
        Some(Use { ty: fragment.types[variable.id(2)?.index()].pointee()?, usage: Usage::Pointee, fragment, origin })
    })
}
