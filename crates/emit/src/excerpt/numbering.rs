//! The ids that items have in the module, without its binary.

use std::sync::Arc;

use pointee_ir::{Db, Item};
use pointee_select::{Fragment, Program, string_words};
use rustc_hash::FxHashMap;
use spirv::Op;

use crate::globals::write;
use crate::link::Linker;
use crate::placed::Placed;

pub(crate) struct Numbering {
    /// Names, which show in the ids.
    pub(crate) names: Vec<u32>,
    /// The imported set, decorations, types, constants and variables.
    pub(crate) declarations: Vec<u32>,
    /// For each item, the module's id for each of its own.
    pub(crate) ids: FxHashMap<Item, Vec<u32>>,
}

impl Numbering {
    /// For an item whose module cannot be numbered.
    pub(crate) fn alone(db: &dyn Db, item: Item, fragment: &Fragment) -> Self {
        let nothing = Program::of_items(db, &[]);
        let mut linker = Linker::new(&nothing);
        let placed = linker.place_alone(fragment);
        Self::new(linker, [(item, placed)].into_iter())
    }

    fn new<'db>(linker: Linker<'_, '_>, units: impl Iterator<Item = (Item, Placed<'db>)>) -> Self {
        let (mut names, mut declarations, mut ids) = (linker.globals.names, Vec::new(), FxHashMap::default());
        if let Some(id) = linker.opencl_std {
            write(&mut declarations, Op::ExtInstImport, [id].into_iter().chain(string_words("OpenCL.std")));
        }
        declarations.extend(linker.globals.decorations);
        declarations.extend(linker.globals.words);
        for (item, placed) in units {
            placed.fragment.names.relocate_into(&mut names, &placed.ids);
            ids.insert(item, placed.ids);
        }
        Self { names, declarations, ids }
    }
}

/// `None` if an item has an error that would stop emission.
#[salsa::tracked(no_eq)]
pub(crate) fn of_module(db: &dyn Db) -> Option<Arc<Numbering>> {
    let program = Program::new(db);
    (program.is_complete && program.units.iter().all(|unit| can_declare_types(db, unit.item))).then_some(())?;
    let mut linker = Linker::new(&program);
    let placed = linker.place_units().ok()?;
    Some(Arc::new(Numbering::new(linker, program.units.iter().map(|unit| unit.item).zip(placed))))
}

#[salsa::tracked(returns(copy))]
pub(crate) fn can_declare_types(db: &dyn Db, item: Item) -> bool {
    pointee_select::code(db, item).as_ref().is_some_and(|it| pointee_requirements::can_declare_types(db, &it.fragment))
}
