//! A short slice of the seeded mutations.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use pointee_tests::mutation::{judge, mutate};
use pointee_tests::{case, pointee};

#[test]
fn a_mutated_case_is_refused_or_valid() {
    let paths = ["deduction", "running"].map(|folder| case::files_in(&case::folder().join(folder))).concat();
    let (program, mut rng) = (pointee(), Rng::with_seed(0));
    let verdict = |path| {
        let text = mutate(&mut rng, &fs::read_to_string(path).unwrap());
        judge(Path::new(program.get_program()), &text).unwrap_or_else(|failure| panic!("{failure}\n{text}"))
    };
    let compiled: Vec<bool> = paths.iter().cycle().take(150).map(verdict).collect();
    assert!(compiled.contains(&true) && compiled.contains(&false));
}
