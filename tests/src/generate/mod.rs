//! A seeded generator of LLVM programs that have no undefined behaviour, and that freeze the poison that they make.
//!
//! A program is a kernel `@test(in, out)` made of statements. Each statement computes a value from the input and from
//! earlier values, and folds it into a word of the output. So the first wrong word names the first wrong value, and the
//! same seed with fewer statements gives a prefix of the program. Every symbol starts with `@test`.

mod arithmetic;
mod composites;
mod control;
pub mod flat;
mod memory;
mod poison;
mod types;
mod values;
mod writer;

use fastrand::Rng;
use writer::{Function, Value, Writer};

const INPUT_BYTES: usize = 256;
/// How deep statements nest.
const MAX_DEPTH: usize = 2;
/// The first parameters of every function.
const BUFFERS: &str = "ptr addrspace(1) %in, ptr addrspace(1) %out";

type Statement = fn(&mut Writer) -> Value;

/// The kinds of statement, by theme, each with its weight.
const THEMES: &[&[(Statement, usize)]] = &[
    &[
        (Writer::wrapping, 3),
        (Writer::shift, 2),
        (Writer::division, 2),
        (Writer::integer_intrinsic, 4),
        (Writer::overflow, 2),
        (Writer::integer_comparison, 2),
        (Writer::integer_cast, 2),
        (Writer::bitcast, 3),
    ],
    &[(Writer::float_arithmetic, 2), (Writer::float_comparison, 1), (Writer::float_conversion, 2)],
    &[
        (Writer::lane, 2),
        (Writer::shuffle, 2),
        (Writer::reduction, 1),
        (Writer::member, 2),
        (Writer::choice, 2),
        (Writer::freeze, 1),
        (Writer::frozen_poison, 3),
    ],
    &[
        (Writer::read, 3),
        (Writer::write, 5),
        (Writer::copy, 2),
        (Writer::member_address, 4),
        (Writer::element_address, 3),
        (Writer::pun, 2),
        (Writer::generic_address, 1),
        (Writer::address_comparison, 1),
        (Writer::atomic, 2),
    ],
    &[
        (Writer::branch, 2),
        (Writer::switch, 1),
        (Writer::counted_loop, 1),
        (Writer::array_loop, 1),
        (Writer::list_loop, 1),
        (Writer::call, 2),
        (Writer::trap, 1),
    ],
];

/// Where a program may call `llvm.trap`, which ends it with the output that it has so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traps {
    Nowhere,
    Anywhere,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// Variables and functions, with no triple or data layout.
    pub definitions: String,
    /// One for each intrinsic that is called.
    pub declarations: Vec<String>,
    pub input: Vec<u8>,
    /// For each 64-bit word of the output, the value that it observes.
    pub observed: Vec<String>,
}

pub fn program(seed: u64, statements: usize, traps: Traps) -> Program {
    let mut rng = Rng::with_seed(seed);
    let input = input(&mut rng);
    // A program that dwells on a few themes chains their statements more often.
    let emphasis: Vec<_> = THEMES.iter().map(|_| types::pick(&mut rng, &[1, 1, 4])).collect();
    let weighted = THEMES.iter().zip(emphasis).flat_map(|(theme, emphasis)| {
        theme.iter().flat_map(move |&(statement, weight)| std::iter::repeat_n(statement, weight * emphasis))
    });
    let mut writer = Writer::new(rng, weighted.collect(), traps);
    (0..statements).for_each(|_| writer.statement());
    // A store may have changed more than it should.
    let addresses = writer.function.scope.iter().filter(|value| value.ty.holds_pointer()).cloned();
    addresses.collect::<Vec<_>>().into_iter().for_each(|address| writer.publish(address));
    writer.line("ret void");
    writer.finish_function(&format!("spir_kernel void @test({BUFFERS})"), Function::new(true, Vec::new()));
    let Writer { definitions, declarations, observed, .. } = writer;
    Program { definitions: definitions.join("\n"), declarations: declarations.into_iter().collect(), input, observed }
}

impl Writer {
    fn statement(&mut self) {
        let value = types::pick(&mut self.rng, &self.statements)(self);
        self.publish(value);
    }
}

/// Random bytes, with runs that make zeros, small numbers, extremes and floats of moderate size.
fn input(rng: &mut Rng) -> Vec<u8> {
    let word = |_| {
        let (any, small, real) = (rng.u64(..), rng.i64(-40..40), f64::from(rng.i16(..)) / 16.0);
        let floats = u64::from((real as f32).to_bits()) << 32 | u64::from((small as f32).to_bits());
        let choices = [any, any, any, any, small as u64, real.to_bits(), floats, 0, u64::MAX, 1 << 63, u64::MAX >> 1];
        types::pick(rng, &choices).to_le_bytes()
    };
    (0..INPUT_BYTES / 8).flat_map(word).collect()
}
