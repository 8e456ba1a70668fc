//! A quick slice of the differential tests. `tests/README.md` has the command that runs more.

use pointee_tests::differential::{self, Trial};
use pointee_tests::generate;

#[test]
fn generated_programs_give_the_hosts_output() {
    let failures = differential::run(&(0..24).map(Trial::new).collect::<Vec<_>>());
    let summary: Vec<_> =
        failures.iter().map(|failure| (failure.trial.seed, failure.verdict, &failure.detail)).collect();
    assert!(summary.is_empty(), "{summary:#?}");
}

#[test]
fn a_seed_decides_the_program() {
    assert_eq!(generate::program(7, 12), generate::program(7, 12));
    assert_ne!(generate::program(7, 12).definitions, generate::program(8, 12).definitions);
}
