//! Runs LLVM's default pipeline, as clang would for a SPIR-V target.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::{InitializationConfig, Target, TargetMachine, TargetMachineOptions, TargetTriple};

use crate::{Result, layout, link};

pub(crate) fn optimize(module: &Module<'_>, level: u8) -> Result {
    let machine = target_machine(module)?;
    // Without one, LLVM would fold offsets by a layout that is not the device's.
    if layout::stated(module).is_none() {
        module.set_data_layout(&machine.get_target_data().get_data_layout());
    }
    allow_optimization(module);
    let options = PassBuilderOptions::create();
    // A device's own compiler vectorises, across work items.
    options.set_loop_vectorization(false);
    options.set_loop_interleaving(false);
    options.set_loop_slp_vectorization(false);
    module.run_passes(&format!("default<O{level}>"), &machine, options).map_err(|error| error.to_string())
}

fn target_machine(module: &Module<'_>) -> Result<TargetMachine> {
    Target::initialize_all(&InitializationConfig::default());
    let is_narrow = link::machine(&link::triple(module)) == "spirv32";
    let triple = TargetTriple::create(if is_narrow { "spirv32" } else { "spirv64" });
    let target = Target::from_triple(&triple).map_err(|error| error.to_string())?;
    let machine = target.create_target_machine_from_options(&triple, TargetMachineOptions::new());
    machine.ok_or_else(|| "this LLVM has no SPIR-V target".to_owned())
}

/// At `-O0`, clang marks every function `optnone`, and `noinline` with it. The user now asks for the opposite.
fn allow_optimization(module: &Module<'_>) {
    let [optnone, noinline] = ["optnone", "noinline"].map(Attribute::get_named_enum_kind_id);
    for function in module.get_functions() {
        if function.get_enum_attribute(AttributeLoc::Function, optnone).is_some() {
            function.remove_enum_attribute(AttributeLoc::Function, optnone);
            function.remove_enum_attribute(AttributeLoc::Function, noinline);
        }
    }
}
