//! Declares a type after its parts, and breaks each cycle with `OpTypeForwardPointer`.
//!
//! Every cycle passes through a pointer to a recursive struct. While such a struct is being declared, a pointer to one
//! that is not declared yet becomes a forward pointer, and its pointee waits until the path is empty.

use pointee_ir::{Type, TypeKind};
use pointee_select::{Declaration, TypeOperand, Word, declaration};
use spirv::{Decoration, Op};

use crate::globals::{Globals, Key, relocated, write};

enum Step {
    Enter(Type),
    /// All the parts have ids.
    Leave(Type, Declaration),
}

impl Globals {
    /// The id of a type that the requirements found no fault in.
    pub(crate) fn type_id(&mut self, ty: Type) -> u32 {
        if let Some(&id) = self.types.get(&ty) {
            return id;
        }
        let mut forward = Vec::new();
        self.declare(ty, &mut forward);
        while let Some((pointer, declaration)) = forward.pop() {
            declaration.parts().for_each(|pointee| self.declare(pointee, &mut forward));
            let (id, key) = (self.types[&pointer], self.key(&declaration));
            self.write_type(Op::TypePointer, id, &key);
            self.interned.insert(key, id);
        }
        self.types[&ty]
    }

    /// A type of a fragment whose ids map to `ids`.
    pub(crate) fn declared_type(&mut self, opcode: Op, operands: &[Word], ids: &[u32]) -> u32 {
        let key: Key = [opcode.0].into_iter().chain(operands.iter().map(|&word| relocated(word, ids))).collect();
        self.intern(&key, |this, id| this.write_type(opcode, id, &key))
    }

    /// Gives `root` an id, and adds the pointers that it declares only forward to `forward`.
    fn declare(&mut self, root: Type, forward: &mut Vec<(Type, Declaration)>) {
        let mut steps = vec![Step::Enter(root)];
        let mut open_recursive_structs = 0;
        while let Some(step) = steps.pop() {
            match step {
                Step::Enter(ty) if self.types.contains_key(&ty) => {}
                Step::Enter(ty) => {
                    let declaration = declaration(ty).expect("the requirements refuse a type without a declaration");
                    let is_pending = |pointee: Type| pointee.is_recursive() && !self.types.contains_key(&pointee);
                    if open_recursive_structs > 0 && ty.pointee().is_some_and(is_pending) {
                        self.declare_forward(ty, &declaration);
                        forward.push((ty, declaration));
                        continue;
                    }
                    open_recursive_structs += usize::from(ty.is_recursive());
                    let parts: Vec<_> = declaration.parts().rev().map(Step::Enter).collect();
                    steps.push(Step::Leave(ty, declaration));
                    steps.extend(parts);
                }
                Step::Leave(ty, declaration) => {
                    open_recursive_structs -= usize::from(ty.is_recursive());
                    // A type on a cycle is entered again from inside, and gets its id there.
                    if !self.types.contains_key(&ty) {
                        let id = self.define(ty, &declaration);
                        self.types.insert(ty, id);
                    }
                }
            }
        }
    }

    fn declare_forward(&mut self, pointer: Type, declaration: &Declaration) {
        let id = self.new_id();
        if let TypeOperand::Literal(storage_class) = declaration.operands[0] {
            write(&mut self.words, Op::TypeForwardPointer, [id, storage_class]);
        }
        self.types.insert(pointer, id);
    }

    fn define(&mut self, ty: Type, declaration: &Declaration) -> u32 {
        let key = self.key(declaration);
        let TypeKind::Struct { name, packed, .. } = *ty.kind() else {
            return self.intern(&key, |this, id| this.write_type(declaration.opcode, id, &key));
        };
        let id = self.new_id();
        self.write_type(Op::TypeStruct, id, &key);
        if let Some(name) = name {
            self.name(id, name.as_str());
        }
        if packed {
            self.decorate(id, Decoration::CPacked, None);
        }
        id
    }

    fn key(&mut self, declaration: &Declaration) -> Key {
        let operands = declaration.operands.iter().map(|operand| match *operand {
            TypeOperand::Type(part) => self.types[&part],
            TypeOperand::Literal(word) => word,
            TypeOperand::Constant(ty, number) => self.integer(ty, number),
        });
        [declaration.opcode.0].into_iter().chain(operands).collect()
    }

    fn write_type(&mut self, opcode: Op, id: u32, key: &[u32]) {
        write(&mut self.words, opcode, [id].into_iter().chain(key[1..].iter().copied()));
    }
}
