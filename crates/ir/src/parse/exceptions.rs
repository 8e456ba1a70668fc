//! Exception handling and the other [`Foreign`] instructions.

use super::{Operation, Parse, Parser};
use crate::mapping::Part;
use crate::{Foreign, Op, Type, TypeKind};

impl Parser<'_> {
    pub(super) fn foreign_instruction(&mut self) -> Parse<Operation> {
        let is_instruction = |foreign: &Foreign| !foreign.is_constant();
        let Some(foreign) = self.eat_keyword(|word| Foreign::from_keyword(word).filter(is_instruction)) else {
            return if &self.text[self.previous_range()] == "=" {
                self.expected("an instruction")
            } else {
                self.expected_start("an instruction")
            };
        };
        self.retain(Part::Whole, self.start());
        let ty = match foreign {
            Foreign::Invoke | Foreign::CallBr => self.branching_call(foreign)?,
            Foreign::LandingPad => self.landing_pad()?,
            Foreign::VaArg => self.push_typed().and_then(|_| self.expect(b',')).and_then(|()| self.ty())?,
            Foreign::Resume => self.push_typed().map(|_| Type::VOID)?,
            Foreign::IndirectBr => {
                self.push_typed()?;
                self.expect(b',')?;
                self.list(b"[]", Self::push_label).map(|()| Type::VOID)?
            }
            _ => self.funclet_instruction(foreign)?,
        };
        Ok(Operation::new(Op::Foreign(foreign), ty))
    }

    fn branching_call(&mut self, foreign: Foreign) -> Parse<Type> {
        let ty = self.call_site()?;
        self.expect_word("to")?;
        self.push_label()?;
        if foreign == Foreign::Invoke {
            self.expect_word("unwind")?;
            self.push_label()?;
        } else {
            self.list(b"[]", Self::push_label)?;
        }
        Ok(ty)
    }

    fn landing_pad(&mut self) -> Parse<Type> {
        let ty = self.ty()?;
        self.eat_word("cleanup");
        while self.eat_word("catch") || self.eat_word("filter") {
            self.push_typed()?;
        }
        Ok(ty)
    }

    fn funclet_instruction(&mut self, foreign: Foreign) -> Parse<Type> {
        let token = Type::new(TypeKind::Token);
        let returns = matches!(foreign, Foreign::CatchRet | Foreign::CleanupRet);
        self.expect_word(if returns { "from" } else { "within" })?;
        self.push_value(token)?;
        match foreign {
            Foreign::CatchRet => self.expect_word("to").and_then(|()| self.push_label())?,
            Foreign::CleanupRet => self.unwind_target()?,
            Foreign::CatchSwitch => self.list(b"[]", Self::push_label).and_then(|()| self.unwind_target())?,
            _ => self.list(b"[]", Self::push_any)?,
        }
        Ok(if returns { Type::VOID } else { token })
    }

    fn unwind_target(&mut self) -> Parse<()> {
        self.expect_word("unwind")?;
        if self.eat_word("to") { self.expect_word("caller") } else { self.push_label() }
    }
}
