//! The deduced type of each pointer, placed after its name.

use std::ops::Range;

use pointee_compiler::PointerType;
use pointee_ir::{Lexer, TokenKind};

use crate::{Cancellable, Snapshot};

/// The deduced type of a variable, parameter or result that is or holds a pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypeHint {
    /// The end of the pointer's name in its definition.
    pub offset: usize,
    /// In LLVM's spelling of typed pointers, such as `float addrspace(1)*`.
    pub ty: String,
}

impl Snapshot {
    /// The hints in a range, in the order of the text. A function that has an error has none.
    pub fn type_hints(&self, range: Range<usize>) -> Cancellable<Vec<TypeHint>> {
        self.answer(|| {
            if self.is_foreign() {
                return Vec::new();
            }
            let items = self.entities_in(range.clone()).filter_map(|entity| self.item_of(entity));
            let pointers = items.flat_map(|item| self.compiler.brief_pointer_types(item));
            let hints = pointers.map(|pointer| TypeHint { offset: self.name_end(&pointer), ty: pointer.ty });
            hints.filter(|hint| range.start <= hint.offset && hint.offset <= range.end).collect()
        })
    }

    /// An instruction starts with its name, and a parameter ends with it.
    fn name_end(&self, pointer: &PointerType) -> usize {
        let mut tokens = Lexer::new(&self.text()[..pointer.range.end], pointer.range.start);
        let first = tokens.next_token();
        if tokens.next_token().kind == TokenKind::Punctuation(b'=') { first.range().end } else { pointer.range.end }
    }
}
