//! What a binary asks of a device as it is, and why a target would refuse it. Each answer names the code that is the cause.

mod calls;
mod lines;
mod uses;

use calls::Calls;
pub use lines::SourceLine;
use pointee_target::{Environment, Target, advice};
use spirv::{Capability, Op, Version, quoted};
use uses::{Feature, Use};

use crate::module::Instruction;
use crate::{Location, Valid};

/// The most places that are named for one reason.
const MAX_PLACES: usize = 20;
/// The most imports that are named.
const MAX_IMPORTS: usize = 1000;
/// The most kernels that are named for one place.
const MAX_KERNELS: usize = 5;

/// An instruction, and how kernels come to it. It displays as a phrase that starts with a comma.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cause {
    pub location: Location,
    /// The first five entry points that reach it, in the order of the module.
    pub kernels: Vec<String>,
    /// The number of all that do.
    pub kernel_count: usize,
    pub source: Option<SourceLine>,
}

impl Cause {
    /// The part of the phrase that names the kernels.
    pub fn for_kernels(&self) -> String {
        let names = Vec::from_iter(self.kernels.iter().map(|name| quoted(name))).join(", ");
        match self.kernel_count {
            0 => String::new(),
            1 => format!(", for the kernel {names}"),
            2..=MAX_KERNELS => format!(", for the kernels {names}"),
            count => format!(", for the kernels {names} and {} more", count - MAX_KERNELS),
        }
    }
}

impl std::fmt::Display for Cause {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.location, self.for_kernels())
    }
}

/// The version, a capability or an extension that a binary declares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Declared {
    pub name: String,
    /// Code that needs it, or else its declaration; `None` for a version that only the header asks for.
    pub cause: Option<Cause>,
}

/// All that a binary declares, in its order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Declarations {
    pub version: Declared,
    pub capabilities: Vec<Declared>,
    pub extensions: Vec<Declared>,
}

/// One reason for a target to refuse a binary.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Objection {
    pub message: String,
    pub help: String,
    /// `None` if it is the header.
    pub cause: Option<Cause>,
}

/// The names of the environments that the test holds for, and one of two verbs; `None` if there are none.
fn those_that(target: &Target, verbs: [&str; 2], test: impl Fn(&Environment) -> bool) -> Option<String> {
    let names = Vec::from_iter(target.environments.iter().filter(|it| test(it)).map(|it| it.name.as_str()));
    (!names.is_empty()).then(|| [&names.join(" and "), verbs[usize::from(names.len() > 1)]].join(" "))
}

impl Valid {
    /// Each capability and extension once, with its instruction.
    fn features(&self) -> Vec<(Feature, Instruction<'_>)> {
        let mut seen = rustc_hash::FxHashSet::default();
        let feature = |it: Instruction<'_>| match it.op() {
            Op::Capability => Some(Feature::Capability(Capability(it.word(1)))),
            Op::Extension => Some(Feature::Extension(it.string(1))),
            _ => None,
        };
        let declarations = self.0.instructions().map_while(|it| Some((feature(it)?, it)));
        declarations.filter(|(feature, _)| seen.insert(feature.clone())).collect()
    }

    /// What the binary asks of any consumer.
    pub fn declarations(&self) -> Declarations {
        let (declared, calls) = (self.features(), Calls::new(&self.0));
        let earlier = Version(self.version.0.saturating_sub(1));
        let features =
            Vec::from_iter([Feature::Above(earlier)].into_iter().chain(declared.iter().map(|it| it.0.clone())));
        let best =
            |uses: Vec<Use<'_>>| uses.into_iter().rev().max_by_key(|it| it.rank).map(|it| calls.cause(it.instruction));
        let mut causes = uses::find(&self.0, &features).into_iter().map(best);

        let version = Declared { name: self.version.to_string(), cause: causes.next().flatten() };
        let mut all = Declarations { version, capabilities: Vec::new(), extensions: Vec::new() };
        for (feature, declaration) in declared {
            let cause = causes.next().flatten().or_else(|| Some(calls.cause(declaration)));
            match feature {
                Feature::Capability(it) => all.capabilities.push(Declared { name: format!("{it:?}"), cause }),
                Feature::Extension(name) => {
                    all.extensions.push(Declared { name: name.escape_debug().to_string(), cause })
                }
                Feature::Above(_) => {}
            }
        }
        all
    }

    /// Every reason why the target would not take the binary.
    pub fn objections(&self, target: &Target) -> Vec<Objection> {
        let calls = Calls::new(&self.0);
        let declared = self.features().into_iter().map(|(feature, declaration)| (feature, Some(declaration)));
        let ceiling =
            (0..=self.version.0).map(Version).rfind(|&version| target.allows_version(version)).unwrap_or_default();
        let lacking = [(Feature::Above(ceiling), None)].into_iter().chain(declared);
        let lacking: Vec<_> =
            lacking.filter_map(|(feature, at)| Some((self.objection_to(&feature, target)?, feature, at))).collect();

        let mut all = Vec::new();
        let mut uses = uses::find(&self.0, &Vec::from_iter(lacking.iter().map(|it| it.1.clone()))).into_iter();
        for (objection, _, declaration) in lacking {
            let places =
                Vec::from_iter(uses.next().into_iter().flatten().take(MAX_PLACES).map(|it| Some(it.instruction)));
            let places = if places.is_empty() { vec![declaration] } else { places };
            all.extend(
                places.into_iter().map(|at| Objection { cause: at.map(|it| calls.cause(it)), ..objection.clone() }),
            );
        }
        let mut object = |message, help: &str, at| {
            all.push(Objection { message, help: help.to_owned(), cause: Some(calls.cause(at)) })
        };

        let differs =
            |it: &Environment| self.pointer_width.is_none_or(|own| it.pointer_bits.is_some_and(|theirs| theirs != own));
        if let Some((refuse, model)) =
            those_that(target, ["does not take", "do not take"], differs).zip(self.0.all(Op::MemoryModel).next())
        {
            let pointers =
                self.pointer_width.map_or("logical addressing".to_owned(), |bits| format!("{bits}-bit pointers"));
            let help = "compile the source for `spir64` if the device has 64 address bits, and for `spir` if it has 32";
            object(format!("the module has {pointers}, which {refuse}"), help, model);
        }
        if let Some(forbid) = those_that(target, ["does not allow", "do not allow"], |_| true) {
            for call in calls.recursive().into_iter().take(MAX_PLACES) {
                let message = format!("the call of {} is recursive, which {forbid}", self.0.spell(call.word(3)));
                object(message, "turn the recursion into a loop", call);
            }
            for (name, user) in calls.imports().into_iter().take(MAX_IMPORTS) {
                let message = format!("the module imports {}, so no driver can build it by itself", quoted(&name));
                object(
                    message,
                    "link it with the module that has the definition: `pointee build` takes several inputs",
                    user,
                );
            }
        }
        all
    }

    fn objection_to(&self, feature: &Feature, target: &Target) -> Option<Objection> {
        const REBUILD: &str = "`pointee build` with the same flags writes a module that does without it, if one can";
        let lack = ["lacks", "lack"];
        let (message, help) = match feature {
            &Feature::Above(ceiling) if ceiling < self.version => {
                let takers = those_that(target, ["takes", "take"], |it| it.max_version == ceiling);
                let limit = takers.map_or("the highest version allowed is".to_owned(), |takers| takers + " at most");
                (format!("the module is SPIR-V {}, but {limit} {ceiling}", self.version), REBUILD.to_owned())
            }
            Feature::Capability(capability) => {
                let lack = those_that(target, lack, |it| !it.capabilities.contains(capability))?;
                (format!("the module needs the capability {capability:?}, which {lack}"), advice(*capability))
            }
            Feature::Extension(name) if !target.allows_extension(name) => {
                let lack = those_that(target, lack, |it| !it.extensions.contains(name));
                let reason = lack.unwrap_or_else(|| "is forbidden".to_owned());
                (format!("the module needs the extension {}, which {reason}", name.escape_debug()), REBUILD.to_owned())
            }
            _ => return None,
        };
        Some(Objection { message, help, cause: None })
    }
}
