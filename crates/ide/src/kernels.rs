//! What each kernel requires, in time linear in the module however much code the kernels share.
//!
//! Items that require the same are of one *class*. The classes that a kernel reaches are gathered along the graph of
//! uses, and a small item of each then stands for all the others.

use std::collections::BTreeSet;
use std::ops::Range;

use pointee_compiler::KernelInfo;
use pointee_ir::{Db, Item};
use pointee_pass::View;
use pointee_select::Program;
use pointee_types::{Adjacency, strong_components};
use rustc_hash::FxHashMap;

use crate::{Cancellable, Requirements, Snapshot};

/// An entry point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kernel {
    /// Its name in its definition, with the `@`.
    pub name_range: Range<usize>,
    /// What it requires together with all that it uses; `None` if some of that has an error.
    pub requirements: Option<Requirements>,
}

impl Snapshot {
    /// What a host must know to launch each kernel, as `pointee kernels` prints it. Unlike [`kernels`](Self::kernels), it
    /// also serves bitcode and several inputs. It is complete only if the module has no error.
    pub fn describe_kernels(&self) -> Cancellable<Vec<KernelInfo>> {
        self.answer(|| self.compiler.kernels())
    }

    /// The kernels that the module defines, in the order of the text.
    pub fn kernels(&self) -> Cancellable<Vec<Kernel>> {
        self.answer(|| {
            if self.is_foreign() {
                return Vec::new();
            }
            let Some(db) = self.planned_db() else { return Vec::new() };
            let kernel = |entity| {
                let item = self.item_of(entity).filter(|&item| is_kernel(db, item))?;
                Some((item, self.name_token(entity)?.range()))
            };
            let (items, names): (Vec<_>, Vec<_>) = self.entities().filter_map(kernel).unzip();
            let kernels = names.into_iter().zip(requirements(db, items));
            kernels.map(|(name_range, requirements)| Kernel { name_range, requirements }).collect()
        })
    }
}

#[salsa::tracked(returns(copy))]
fn is_kernel(db: &dyn Db, item: Item) -> bool {
    let finished = pointee_select::code(db, item).as_ref().map(|selection| selection.fragment.is_entry_point());
    finished.unwrap_or_else(|| pointee_ir::header(db, item.name(db)).is_some_and(|it| it.is_kernel && it.is_defined))
}

#[derive(PartialEq, Eq, Hash)]
struct Class {
    /// Those of a module that has nothing else; `None` after an error.
    requirements: Option<Requirements>,
    /// A module without kernels requires `Linkage`, which would hide whether the item itself does.
    linking: Option<(bool, bool, bool)>,
}

#[derive(PartialEq, Eq)]
struct Node {
    class: Class,
    uses: Vec<Item>,
    /// The bit length of its number of words: coarse, so that an edit seldom changes which item stands for a class.
    size: u32,
}

#[salsa::tracked]
fn node(db: &dyn Db, item: Item) -> Node {
    let program = Program::of_items(db, &[item]);
    let Some(fragment) = program.units.first().map(|unit| unit.fragment).filter(|_| program.is_complete) else {
        return Node { class: Class { requirements: None, linking: None }, uses: Vec::new(), size: 0 };
    };
    let requirements = Some(Requirements::of(pointee_requirements::of_program(db, &program)));
    let is_linked = fragment.decorations.instructions().any(|it| {
        it.opcode() == spirv::Op::Decorate.0 && it.words.get(2) == Some(&spirv::Decoration::LinkageAttributes.0)
    });
    Node {
        class: Class {
            requirements,
            linking: Some((is_linked, fragment.is_entry_point(), fragment.header.is_defined)),
        },
        uses: fragment.symbols().filter_map(|(name, _)| View::finished(db).item(name)).collect(),
        size: (fragment.code.word_count() + 1).ilog2(),
    }
}

#[salsa::interned]
struct Sample<'db> {
    items: Vec<Item>,
}

#[salsa::tracked]
fn of_sample<'db>(db: &'db dyn Db, sample: Sample<'db>) -> Requirements {
    Requirements::of(pointee_requirements::of_program(db, &Program::of_items(db, sample.items(db))))
}

fn requirements(db: &dyn Db, mut items: Vec<Item>) -> Vec<Option<Requirements>> {
    let kernel_count = items.len();
    let mut indices: FxHashMap<Item, usize> = items.iter().copied().zip(0..).collect();
    let (mut numbers, mut samples) = (FxHashMap::default(), Vec::<(Item, &Node)>::new());
    let (mut classes, mut edges) = (Vec::new(), Vec::new());
    while let Some(&item) = items.get(classes.len()) {
        let node = node(db, item);
        for &used in &node.uses {
            let index = *indices.entry(used).or_insert(items.len());
            items.extend((index == items.len()).then_some(used));
            edges.push((classes.len(), index));
        }
        let class = *numbers.entry(&node.class).or_insert(samples.len());
        match samples.get_mut(class) {
            Some(sample) if node.size < sample.1.size => *sample = (item, node),
            Some(_) => {}
            None => samples.push((item, node)),
        }
        classes.push(class);
    }

    let uses = Adjacency::new(items.len(), edges.into_iter());
    let (mut reached, mut components) = (Vec::<BTreeSet<usize>>::new(), vec![usize::MAX; items.len()]);
    for members in strong_components(&uses).lists() {
        let used = members.iter().flat_map(|&member| &uses[member]).filter_map(|&used| reached.get(components[used]));
        let mut all = BTreeSet::new();
        all.extend(used.flatten().copied().chain(members.iter().map(|&member| classes[member])));
        members.iter().for_each(|&member| components[member] = reached.len());
        reached.push(all);
    }
    let of_classes = |classes: &BTreeSet<usize>| {
        let items = classes.iter().map(|&class| samples[class].1.class.requirements.as_ref().map(|_| samples[class].0));
        Some(of_sample(db, Sample::new(db, items.collect::<Option<Vec<_>>>()?)).clone())
    };
    components[..kernel_count].iter().map(|&component| of_classes(&reached[component])).collect()
}
