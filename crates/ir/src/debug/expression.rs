//! The steps from a value to the variable that it describes.

use std::sync::Arc;

use super::Operator;

/// Each [`Operator`], followed by its operands. With none, the value is the variable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expression(pub Arc<[u64]>);

impl Expression {
    /// Each operator with its operands. The last has too few if the expression is cut off.
    pub fn operations(&self) -> impl Iterator<Item = (Operator, &[u64])> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let operator = Operator(*rest.split_off_first()?);
            Some((operator, rest.split_off(..operator.operand_count().min(rest.len()))?))
        })
    }
}
