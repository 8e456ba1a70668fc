//! Collects the needs of a whole module.

use pointee_ir::{Db, Diagnostic, Place, Target, Version};
use pointee_select::Program;
use pointee_target::extensions::KHR_NON_SEMANTIC_INFO;
use spirv::Capability;
use spirv::grammar::Availability;

use crate::needs::{Cause, Need, Needs};
use crate::{Requirements, checks, lines, of_item, types};

pub(crate) fn collect(db: &dyn Db, program: &Program<'_>) -> Requirements {
    let target = pointee_ir::target(db);
    let mut requirements = Requirements::of_every_module();
    requirements.diagnostics.extend(checks::triple(db, target));
    if requirements.diagnostics.is_empty() {
        let mut causes = causes(db, program, &mut requirements.diagnostics);
        let sets = non_semantic_sets(db, target);
        requirements.has_non_semantic_sets = sets.is_some();
        causes.extend(sets);
        let earlier = requirements.diagnostics.len();
        requirements.meet(target, causes.clone());
        // Only a module that fails pays for a look at each of its lines.
        if requirements.diagnostics.len() > earlier {
            requirements.diagnostics.splice(earlier.., lines::errors(db, program, causes));
        }
        requirements.add_hints(target, program);
        requirements.has_checked_types = true;
    }
    requirements
}

/// The need of the non-semantic instruction sets that emission adds.
fn non_semantic_sets(db: &dyn Db, target: &Target) -> Option<Cause<Place>> {
    let has_debug = target.debug && target.debug_format.is_non_semantic() && !pointee_ir::compile_units(db).is_empty();
    let set = has_debug
        .then(|| target.debug_format.set())
        .or(target.keeps_auxiliary_data.then_some("NonSemantic.AuxData"))?;
    // Far more drivers have the extension than the version.
    let version = (!target.allows(&KHR_NON_SEMANTIC_INFO)).then_some(Version(6));
    let need = Need::Availability(Availability { version, extensions: vec![KHR_NON_SEMANTIC_INFO.name] });
    Some(Cause { need, place: Place::Module, subject: format!("`{set}`") })
}

fn causes(db: &dyn Db, program: &Program<'_>, diagnostics: &mut Vec<Diagnostic>) -> Vec<Cause<Place>> {
    let mut needs = Needs::default();
    let images = types::walk(db, program.units.iter().map(|unit| unit.fragment), &mut needs, diagnostics);
    for unit in &program.units {
        let found = of_item(db, unit.item);
        for cause in &found.needs.0 {
            needs.add(cause.need.clone(), &|| (unit.fragment.place(cause.place), cause.subject.clone()));
        }
        diagnostics.extend_from_slice(&found.diagnostics);
    }
    if !program.units.iter().any(|unit| unit.fragment.is_entry_point()) {
        needs.add_capability(Capability::Linkage, &|| (Place::Module, "a module without kernels".to_owned()));
    }
    diagnostics.extend(checks::environment_rules(db, program, &images));
    needs.0
}
