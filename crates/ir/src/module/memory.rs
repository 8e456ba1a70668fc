//! A module that a program builds in memory.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::debug::{ItemDebug, Node, NodeId};
use crate::{
    Db, Definition, Diagnostic, Item, Key, Metadata, Place, Reader, Reading, Settings, Source, Supply, Symbol, codes,
};

/// The typical length of an instruction's text.
const BYTES_OF_A_VALUE: usize = 40;

/// A module that never was text. Its definitions are verified like any others.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Definitions {
    pub settings: Settings,
    pub named_metadata: Vec<(Symbol, Metadata)>,
    /// In the order of the output.
    pub definitions: Vec<Arc<Definition>>,
    pub debug_nodes: HashMap<NodeId, Node>,
    pub compile_units: Vec<NodeId>,
    /// By the name of the definition.
    pub item_debug: HashMap<Symbol, ItemDebug>,
}

impl From<Definitions> for Supply {
    fn from(mut module: Definitions) -> Self {
        let (mut positions, mut repeated) = (FxHashMap::default(), Vec::new());
        let mut items: Vec<(Symbol, Arc<dyn Source>)> = Vec::new();
        for definition in std::mem::take(&mut module.definitions) {
            let name = definition.name();
            if *positions.entry(name).or_insert(items.len()) == items.len() {
                items.push((name, Arc::new(Built { definition, debug: module.item_debug.remove(&name) })));
            } else {
                repeated.push(name);
            }
        }
        Self { reader: Arc::new(InMemory { module, positions, repeated }), items }
    }
}

struct InMemory {
    /// Without what the items have.
    module: Definitions,
    positions: FxHashMap<Symbol, usize>,
    repeated: Vec<Symbol>,
}

impl Reader for InMemory {
    fn settings(&self, _: &dyn Db) -> Settings {
        self.module.settings
    }

    fn position(&self, _: &dyn Db, name: Symbol) -> usize {
        self.positions.get(&name).copied().unwrap_or(0)
    }

    fn metadata_names(&self, _: &dyn Db) -> Vec<Symbol> {
        self.module.named_metadata.iter().map(|(name, _)| *name).collect()
    }

    fn named_metadata(&self, _: &dyn Db, name: Symbol) -> Option<Metadata> {
        self.module.named_metadata.iter().find(|(other, _)| *other == name).map(|(_, node)| node.clone())
    }

    fn debug_node<'db>(&'db self, _: &'db dyn Db, id: NodeId) -> Option<&'db Node> {
        self.module.debug_nodes.get(&id)
    }

    fn compile_units(&self, _: &dyn Db) -> Vec<NodeId> {
        self.module.compile_units.clone()
    }

    fn debug_size(&self, _: &dyn Db) -> usize {
        self.module.debug_nodes.values().map(Node::size).sum()
    }

    fn diagnostics(&self, _: &dyn Db) -> Vec<Diagnostic> {
        let message = |name| format!("`{}` is already defined", Key::Item(name));
        self.repeated
            .iter()
            .map(|&name| Diagnostic::new(&codes::REDEFINED, Place::Definition(name), message(name)))
            .collect()
    }
}

#[derive(PartialEq)]
struct Built {
    definition: Arc<Definition>,
    debug: Option<ItemDebug>,
}

impl Source for Built {
    fn read(&self, _: &dyn Db, _: Symbol) -> Reading {
        Reading { definition: Some(self.definition.clone()), is_whole: true, ..Reading::default() }
    }

    fn is_same_as(&self, earlier: &dyn Source) -> bool {
        (earlier as &dyn Any).downcast_ref() == Some(self)
    }

    fn size(&self) -> usize {
        self.definition.body.value_count() * BYTES_OF_A_VALUE
    }

    fn debug<'db>(&'db self, _: &'db dyn Db, _: Item) -> Option<&'db ItemDebug> {
        self.debug.as_ref()
    }
}
