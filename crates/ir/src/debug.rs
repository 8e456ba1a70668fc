//! Reads the fields of debug metadata, and finds where in the original source a place comes from.

use std::fmt;
use std::path::Path;

use crate::{Db, Key, MetadataSyntax, Place, SourceMap, entities, find_item, metadata_node, source_map};

/// A position in the program that the IR was compiled from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourcePosition {
    /// The file's name, after its directory if the metadata has one.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1. The metadata has none for a function or variable.
    pub column: Option<u32>,
}

/// `file:line:column` on one line, whatever the name holds.
impl fmt::Display for SourcePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for letter in self.file.chars() {
            if letter.is_control() { write!(f, "{}", letter.escape_debug()) } else { write!(f, "{letter}") }?;
        }
        write!(f, ":{}", self.line)?;
        self.column.map_or(Ok(()), |column| write!(f, ":{column}"))
    }
}

/// A field that is missing or has another form reads as empty.
impl<'a> MetadataSyntax<'a> {
    /// The kind of a specialised node, such as `DILocation`.
    pub fn kind(&self) -> &'a str {
        if let Self::Specialized { kind, .. } = self { kind } else { "" }
    }

    /// A field that holds other metadata.
    pub fn link(&self, field: &str) -> &Self {
        self.field(field).unwrap_or(&Self::Null)
    }

    pub fn text(&self, field: &str) -> &str {
        if let Self::String(text) = self.link(field) { text } else { "" }
    }

    /// A field that holds a keyword or flags.
    pub fn words(&self, field: &str) -> &'a str {
        if let Self::Words(words) = self.link(field) { words } else { "" }
    }

    /// A field that holds an integer in the range of `T`, bare or with a type.
    pub fn number<T: TryFrom<i128>>(&self, field: &str) -> Option<T> {
        match self.link(field) {
            Self::Constant(constant) => T::try_from(constant.as_number()?.into()).ok(),
            other => T::try_from(other.as_integer()?).ok(),
        }
    }

    /// The operations of a `DIExpression`, each followed by its operands.
    pub fn operations(&self) -> Vec<Box<str>> {
        let Self::Specialized { fields, .. } = self else { return Vec::new() };
        fields.iter().map(|(_, field)| if let Self::Words(word) = *field { word } else { "" }.into()).collect()
    }

    /// The path of a `DIFile`.
    pub fn path(&self) -> Option<String> {
        let name = Some(self.text("filename")).filter(|name| !name.is_empty())?;
        Some(Path::new(self.text("directory")).join(name).to_string_lossy().into_owned())
    }

    /// The node that a reference names, and any other metadata as it is.
    pub fn follow(&self, db: &'a dyn Db) -> Self {
        self.as_reference().map_or_else(|| self.clone(), |number| metadata_node(db, number).unwrap_or(Self::Null))
    }
}

/// What `!dbg` says of the instruction at a place, or else of the function or variable that holds it.
pub fn source_position(db: &dyn Db, place: &Place) -> Option<SourcePosition> {
    let map_of = |name| find_item(db, name).map(|item| source_map(db, item));
    let (map, location): (&SourceMap, _) = match *place {
        Place::Module | Place::DataLayout | Place::Assembly | Place::NamedMetadata(_) => return None,
        Place::Definition(name) => (map_of(name)?, None),
        Place::Value(name, value) => {
            let map = map_of(name)?;
            let of_text = || map.debug_location_at(map.range(value)?.start);
            (map, of_text().or_else(|| map.declarations.get(&value).copied()))
        }
        Place::Text(ref range) => {
            let all = entities(db);
            let entity = all.get(all.partition_point(|entity| entity.range().end <= range.start))?;
            let Key::Item(name) = entity.key else { return None };
            // An item whose name is taken has no map of its own.
            let whole = crate::entity_range(db, entity.key).filter(|whole| whole.contains(&range.start))?;
            let map = map_of(name)?;
            (map, map.debug_location_at(range.start - whole.start))
        }
    };
    location.iter().chain(map.debug_nodes.first()).find_map(|&node| position_of(db, node))
}

fn position_of(db: &dyn Db, number: u32) -> Option<SourcePosition> {
    let mut node = metadata_node(db, number)?;
    if node.kind() == "DIGlobalVariableExpression" {
        node = node.link("var").follow(db);
    }
    // Line 0 marks code that belongs to no line.
    let [line, column] = ["line", "column"].map(|field| node.number(field).filter(|&number| number > 0));
    let scope = if node.kind() == "DILocation" { node.link("scope").follow(db) } else { node };
    Some(SourcePosition { file: scope.link("file").follow(db).path()?, line: line?, column })
}
