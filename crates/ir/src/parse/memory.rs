//! Instructions that touch memory.

use super::{Operation, Parse, Parser};
use crate::mapping::Part;
use crate::{Access, Align, Flags, Op, Ordering, Rmw, Space, SyncScope, Type};

impl Parser<'_> {
    pub(super) fn alloca(&mut self) -> Parse<Operation> {
        if self.eat_word("inalloca") | self.eat_word("swifterror") {
            self.retain(Part::Whole, self.start());
        }
        let ty = self.ty()?;
        let (mut align, mut space) = (Align::UNSTATED, Space::PRIVATE);
        let mut has_more = self.eat_comma();
        if has_more && !matches!(self.word(), "align" | "addrspace") {
            self.push_typed()?;
            has_more = self.eat_comma();
        }
        if has_more && self.eat_word("align") {
            align = self.alignment()?;
            has_more = self.eat_comma();
        }
        if has_more {
            space = self.address_space()?.map_or_else(|| self.expected("`align`, `addrspace` or an attachment"), Ok)?;
        }
        Ok(Operation::new(Op::Alloca { ty, align }, self.pointer(space)))
    }

    pub(super) fn load(&mut self) -> Parse<Operation> {
        let is_atomic = self.eat_word("atomic");
        let flags = self.flags(Flags::VOLATILE);
        let ty = self.ty()?;
        self.push_next()?;
        Ok(Operation { op: Op::Load(self.access(is_atomic)?), ty, flags })
    }

    pub(super) fn store(&mut self) -> Parse<Operation> {
        let is_atomic = self.eat_word("atomic");
        let flags = self.flags(Flags::VOLATILE);
        self.push_typed()?;
        self.push_next()?;
        Ok(Operation { op: Op::Store(self.access(is_atomic)?), ty: Type::VOID, flags })
    }

    pub(super) fn atomic_rmw(&mut self) -> Parse<Operation> {
        let flags = self.flags(Flags::VOLATILE);
        // It allows one atomic operation for each lane, and one for all lanes is among those behaviours.
        self.eat_word("elementwise");
        let operation = self.expect_keyword("an atomic operation such as `add`", Rmw::from_keyword)?;
        self.push_typed()?;
        let ty = self.push_next()?;
        Ok(Operation { op: Op::AtomicRmw(operation, self.access(true)?), ty, flags })
    }

    pub(super) fn compare_exchange(&mut self) -> Parse<Operation> {
        let flags = self.flags(Flags::WEAK | Flags::VOLATILE);
        self.push_typed()?;
        let ty = self.push_next()?;
        self.push_next()?;
        let (scope, success, failure) = (self.sync_scope()?, self.ordering()?, self.ordering()?);
        let access = Access { align: self.trailing_alignment()?, ordering: Some(success), scope };
        Ok(Operation { op: Op::CmpXchg(access, failure), ty: Type::tuple(&[ty, Type::I1]), flags })
    }

    pub(super) fn fence(&mut self) -> Parse<Operation> {
        let scope = self.sync_scope()?;
        Ok(Operation::new(Op::Fence(self.ordering()?, scope), Type::VOID))
    }

    fn access(&mut self, is_atomic: bool) -> Parse<Access> {
        let (scope, ordering) =
            if is_atomic { (self.sync_scope()?, Some(self.ordering()?)) } else { Default::default() };
        Ok(Access { align: self.trailing_alignment()?, ordering, scope })
    }

    fn trailing_alignment(&mut self) -> Parse<Align> {
        if self.eat_comma() { self.expect_word("align").and_then(|()| self.alignment()) } else { Ok(Align::UNSTATED) }
    }

    fn ordering(&mut self) -> Parse<Ordering> {
        self.expect_keyword("an ordering such as `seq_cst`", Ordering::from_keyword)
    }

    fn sync_scope(&mut self) -> Parse<SyncScope> {
        let start = self.start();
        if !self.eat_word("syncscope") {
            return Ok(SyncScope::System);
        }
        let name = self.parenthesized(Self::string)?;
        self.retain(Part::SyncScope, start);
        Ok(SyncScope::named(name.as_str()))
    }
}
