//! The shapes of the benchmark of growth, by a measure that no other program disturbs: the bytes that a build allocates.

#[expect(dead_code, reason = "only the benchmark runs the program in other ways")]
#[path = "../src/shapes/mod.rs"]
mod shapes;

use std::num::NonZeroUsize;

use pointee_compiler::{Compiler, Input, Target, named_environment};
use shapes::shape::Shape;

fn target(flags: &str) -> Target {
    let mut target = Target::default();
    match flags.split_once(' ').unwrap_or((flags, "")) {
        ("", _) => {}
        ("-g", _) => target.debug = true,
        ("--program", _) => target.is_program = true,
        ("--target-env", name) => target.environments.push(named_environment(name).unwrap()),
        _ => panic!("`{flags}` needs a case here"),
    }
    target
}

fn allocated_bytes(shape: &Shape, size: usize) -> f64 {
    let texts = shape.inputs(size);
    let allocations = allocation_counter::measure(|| {
        // Only this thread is counted.
        let mut compiler = Compiler::builder().jobs(NonZeroUsize::MIN).finish();
        compiler.set_target(target(shape.flags));
        compiler.set_inputs(texts.into_iter().enumerate().map(|(at, file)| Input::text(format!("{at}.ll"), file)));
        assert_eq!(compiler.build().words().is_none(), shape.is_refused, "{}", shape.name);
    });
    allocations.bytes_total as f64
}

#[test]
fn ten_times_the_module_allocates_about_ten_times_as_much() {
    let growth = |shape: &Shape| {
        let size = shape.size.min(40);
        // What every build allocates would hide a quadratic step in modules as small as these.
        let [least, small, large] = [2, size, 10 * size].map(|size| allocated_bytes(shape, size));
        (shape.name, (large - least) / (small - least))
    };
    // A ratio near 1 would mean that the work was not counted.
    let faults: Vec<_> = shapes::all().map(growth).filter(|(_, ratio)| !(1.1..15.0).contains(ratio)).collect();
    assert!(faults.is_empty(), "{faults:.1?}");
}
