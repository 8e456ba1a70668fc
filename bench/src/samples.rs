//! Repeated measurements of a time.

use std::fmt;
use std::time::{Duration, Instant};

/// Milliseconds, sorted.
#[derive(Default)]
pub(crate) struct Samples(Vec<f64>);

impl Samples {
    pub(crate) fn measure<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.0.push(start.elapsed().as_secs_f64() * 1000.0);
        self.0.sort_by(f64::total_cmp);
        result
    }

    pub(crate) fn median(&self) -> f64 {
        self.0[(self.0.len() - 1) / 2].midpoint(self.0[self.0.len() / 2])
    }
}

impl FromIterator<Duration> for Samples {
    fn from_iter<T: IntoIterator<Item = Duration>>(times: T) -> Self {
        let mut milliseconds = Vec::from_iter(times.into_iter().map(|time| time.as_secs_f64() * 1000.0));
        milliseconds.sort_by(f64::total_cmp);
        Self(milliseconds)
    }
}

impl fmt::Display for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spread = format!("({:.1} to {:.1})", self.0[0], self.0[self.0.len() - 1]);
        write!(f, "{:>10.2} ms {spread:<20}", self.median())
    }
}
