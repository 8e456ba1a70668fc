//! The assembly of one item apart from its module, for people to read. Errors in other items do not hold it up.

use pointee_ir::{Db, Item, Value};
use pointee_select::{Fragment, Id, Instruction, Program, string_words};
use rustc_hash::FxHashSet;
use spirv::{Op, listing};

use crate::globals::write;
use crate::link::Linker;

/// The words of an item. Its ids are not those that it has in the module.
pub struct Excerpt<'db> {
    fragment: &'db Fragment,
    /// Names, which show in the ids.
    names: Vec<u32>,
    /// Decorations, types and constants.
    declarations: Vec<u32>,
    code: Vec<u32>,
}

impl<'db> Excerpt<'db> {
    /// `None` if the item has an error or is not in the output.
    pub fn new(db: &'db dyn Db, item: Item) -> Option<Self> {
        let selection = pointee_select::code(db, item)
            .as_ref()
            .filter(|selection| !selection.diagnostics.iter().any(|it| it.is_error()))?;
        let fragment = Some(&selection.fragment).filter(|it| pointee_requirements::can_declare_types(it))?;
        let nothing = Program::of_items(db, &[]);
        let mut linker = Linker::new(&nothing);
        let ids = linker.place_alone(fragment).ids;

        let (mut names, mut declarations, mut code) = (linker.globals.names, Vec::new(), Vec::new());
        fragment.names.relocate_into(&mut names, &ids);
        if let Some(id) = linker.opencl_std {
            write(&mut declarations, Op::ExtInstImport, [id].into_iter().chain(string_words("OpenCL.std")));
        }
        fragment.modes.relocate_into(&mut declarations, &ids);
        declarations.extend(linker.globals.decorations);
        fragment.decorations.relocate_into(&mut declarations, &ids);
        declarations.extend(linker.globals.words);
        fragment.code.relocate_into(&mut code, &ids);
        Some(Self { fragment, names, declarations, code })
    }

    /// The item's code, after the types, constants and decorations that it uses.
    pub fn whole(&self) -> String {
        listing(&self.names, &[&self.declarations[..], &self.code].concat(), |_| true)
    }

    /// The instructions that were made for a parsed value, or for the header if there is none, after the casts of
    /// their pointers.
    pub fn of_origin(&self, origin: Option<Value>) -> String {
        let all = || self.fragment.code.instructions().zip(&self.fragment.origins);
        let own = all().filter(|(_, each)| **each == origin);
        let used: FxHashSet<Id> = own.flat_map(|(it, _)| (0..it.words.len()).filter_map(move |at| it.id(at))).collect();
        let is_used_pointer = |id: Id| used.contains(&id) && self.fragment.types[id.index()].is_pointer();
        let is_cast = |it: Instruction<'_>| it.opcode() == Op::Bitcast.0 && it.id(2).is_some_and(is_used_pointer);
        let chosen: Vec<bool> = all().map(|(instruction, each)| *each == origin || is_cast(instruction)).collect();
        listing(&[&self.names[..], &self.declarations].concat(), &self.code, |index| chosen[index])
    }
}
