//! The dominator tree against its definition, on random graphs.

use pointee_ir::{Block, Body, Flags, Op, Type};

use crate::support::Random;

fn reaches(body: &Body, target: Block, avoided: Block) -> bool {
    let (mut seen, mut pending) = (vec![avoided], vec![body.layout[0]]);
    while let Some(block) = pending.pop() {
        if !seen.contains(&block) {
            seen.push(block);
            pending.extend(body.successors(block));
        }
    }
    seen[1..].contains(&target)
}

#[test]
fn a_dominator_is_on_every_path() {
    let mut random = Random(7);
    for _ in 0..300 {
        let mut body = Body::default();
        let blocks: Vec<_> = (0..2 + random.below(12)).map(|_| body.add_block()).collect();
        for &block in &blocks {
            let targets: Vec<_> =
                (0..=random.below(2)).map(|_| body[blocks[1 + random.below(blocks.len() - 1)]].label).collect();
            let branch = body.add(Op::Branch, Type::VOID, Flags::empty(), &targets);
            body[block].instructions.push(branch);
        }
        body.layout = blocks.clone();
        let dominators = body.dominators(&body.predecessors());
        for (&a, &b) in blocks.iter().flat_map(|a| blocks.iter().map(move |b| (a, b))) {
            assert_eq!(dominators.dominates(a, b), !reaches(&body, b, a));
        }
    }
}
