//! The errors for what a module needs and its target lacks.

use pointee_ir::{Code, Db, Diagnostic, Environment, Identifier, Place, Target, Type, Version};
use pointee_select::{Fragment, Program};
use pointee_target::Facility;
use spirv::Capability;
use spirv::grammar::Availability;

use crate::Requirement;

pub(crate) const TRIPLE: Code =
    Code::error("triple", "The module was compiled for a machine other than SPIR-V for OpenCL.");
pub const TARGET: Code =
    Code::error("target", "The code needs a version, capability or extension that the target lacks.");

/// DPC++ names the kind of device when it compiles ahead of time. The SPIR-V is the same.
const ARCHITECTURES: [&str; 7] = ["spir", "spir64", "spirv", "spirv32", "spirv64", "spir64_gen", "spir64_x86_64"];

/// The error of a module that was compiled for another machine. It depends on no item.
pub fn foreign_triple(db: &dyn Db) -> Option<Diagnostic> {
    let triple = pointee_ir::triple(db)?.as_str();
    let architecture = triple.split('-').next().unwrap_or_default();
    let version = pointee_ir::target(db).exact_version.map(|version| format!("v{version}")).unwrap_or_default();
    let architecture = architecture.strip_suffix(&version).unwrap_or(architecture);
    if triple.is_empty() || ARCHITECTURES.contains(&architecture) && !triple.contains("-vulkan") {
        return None;
    }
    // Only the layout tells the width and the order of bytes. Legalisation refuses the wrong order.
    let is_wide = pointee_ir::data_layout(db).is_some() && pointee_ir::pointer_width(db).bits() == 64;
    if is_wide && pointee_ir::target(db).retargets {
        return None;
    }
    let message = format!("the triple `{}` is not one of SPIR-V for OpenCL", triple.escape_debug());
    let help = "compile the source for `spir64`, `spir`, `spirv64` or `spirv32`; \
        `--retarget` takes a module whose data layout has 64-bit pointers";
    Some(Diagnostic::new(&TRIPLE, Place::Module, message).with_help(help))
}

/// The error of a triple whose version or pointer width the target does not take.
pub(crate) fn triple(db: &dyn Db, target: &Target) -> Option<Diagnostic> {
    if let Some(version) = target.exact_version.filter(|&version| !target.allows_version(version)) {
        let message = format!("the triple asks for SPIR-V {version}, but {}", ceiling(target, version));
        return Some(Diagnostic::new(&TARGET, Place::Module, message).with_help("take the version out of the triple"));
    }
    let width = pointee_ir::pointer_width(db);
    let differs = |it: &Environment| it.pointer_bits.is_some_and(|theirs| theirs != width.bits());
    let refuse = those_that(target, ["does not take", "do not take"], differs)?;
    let message = format!("the module has {}-bit pointers, which {refuse}", width.bits());
    let help = "compile the source for `spir64` if the device has 64 address bits, and for `spir` if it has 32";
    Some(Diagnostic::new(&TARGET, Place::Module, message).with_help(help))
}

/// Says what keeps the output below `version`.
fn ceiling(target: &Target, version: Version) -> String {
    let earlier = target.environments.iter().filter(|environment| environment.max_version < version);
    let limits: Vec<_> = earlier.map(|it| format!("{} takes at most {}", it.name, it.max_version)).collect();
    match target.max_version.filter(|&max| max < version) {
        _ if !limits.is_empty() => limits.join(" and "),
        Some(max) => format!("the highest version allowed is {max}"),
        None => format!("the triple asks for {}", target.exact_version.unwrap_or_default()),
    }
}

/// The names of the environments that `test` holds for, and a verb for one or for several. `None` if there are none.
fn those_that(target: &Target, verb: [&str; 2], test: impl Fn(&Environment) -> bool) -> Option<String> {
    let names: Vec<_> = target.environments.iter().filter(|it| test(it)).map(|it| it.name.as_str()).collect();
    (!names.is_empty()).then(|| format!("{} {}", names.join(" and "), verb[usize::from(names.len() > 1)]))
}

pub(crate) fn capability(target: &Target, needed: &Requirement<Capability>) -> Option<Diagnostic> {
    let Requirement { what, place, subject } = needed;
    let lack = those_that(target, ["lacks", "lack"], |it| !it.capabilities.contains(what))?;
    let message = format!("{subject} needs the capability {what:?}, which {lack}");
    Some(Diagnostic::new(&TARGET, place.clone(), message).with_help(pointee_target::advice(*what)))
}

pub(crate) fn facility(target: &Target, needed: Requirement<Facility>) -> Option<Diagnostic> {
    let Requirement { what, place, subject } = needed;
    let lack = those_that(target, ["lacks", "lack"], |it| !it.facilities.contains(&what))?;
    let message = format!("{subject} needs {what}, which {lack}");
    Some(Diagnostic::new(&TARGET, place, message).with_help(what.advice()))
}

pub(crate) fn unavailable(target: &Target, needed: &Requirement<Availability>) -> Diagnostic {
    let Requirement { what, place, subject } = needed;
    let by_version = what.version.map(|version| (format!("SPIR-V {version}"), ceiling(target, version)));
    let by_extension = what.extensions.first().map(|&name| {
        let lacking =
            those_that(target, ["lacks it", "lack it"], |it| !it.extensions.iter().any(|other| other == name));
        (format!("the extension {name}"), lacking.unwrap_or_else(|| "the extension is forbidden".to_owned()))
    });
    let (ways, reasons): (Vec<_>, Vec<_>) = by_version.into_iter().chain(by_extension).unzip();
    let message = format!("{subject} needs {}, but {}", ways.join(" or "), reasons.join(" and "));
    let help = match what.extensions.first() {
        Some(name) if !target.extensions.allows(name) => format!("allow it with `--ext +{name}`, or do without"),
        _ => "build for a target that has it, or do without".to_owned(),
    };
    Diagnostic::new(&TARGET, place.clone(), message).with_help(help)
}

/// The rules of the OpenCL environment specification that no capability stands for.
pub(crate) fn environment_rules(
    db: &dyn Db,
    program: &Program<'_>,
    foreign_images: &[(Type, Place)],
) -> Vec<Diagnostic> {
    let Some(environment) = pointee_ir::target(db).environments.first() else { return Vec::new() };
    let mut errors = Vec::new();
    let on_cycle = |unit: &pointee_select::Unit<'_>, at| {
        // The first cycle is enough, and finding the place of each would take a search.
        if let Some((name, call)) = errors.is_empty().then(|| unit.fragment.symbols().nth(at)).flatten() {
            let name = Identifier(name.as_str());
            let message = format!("this use of `@{name}` is recursive, which {} does not allow", environment.name);
            let error = Diagnostic::new(&TARGET, unit.fragment.place(call.origin), message);
            errors.push(error.with_help("turn the recursion into a loop"));
        }
    };
    program.visit_in_dependency_order(Fragment::is_function, |_| {}, on_cycle);
    for (image, place) in foreign_images {
        let message = format!("{} has no image type `{image}`", environment.name);
        let help = "OpenCL's images have the sampled type `void`, and 0 for Sampled and for the format";
        errors.push(Diagnostic::new(&TARGET, place.clone(), message).with_help(help));
    }
    errors
}
