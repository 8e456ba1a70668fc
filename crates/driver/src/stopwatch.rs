//! The times behind `--timings`.

use std::time::{Duration, Instant};

use pointee_compiler::Compiler;

pub(crate) struct Stopwatch {
    start: Instant,
    last: Instant,
    laps: Vec<(&'static str, Duration)>,
}

impl Default for Stopwatch {
    /// It starts at once.
    fn default() -> Self {
        let start = Instant::now();
        Self { start, last: start, laps: Vec::new() }
    }
}

impl Stopwatch {
    /// Ends a stage, which began when the one before it ended.
    pub(crate) fn lap(&mut self, stage: &'static str) {
        let now = Instant::now();
        self.laps.push((stage, now - self.last));
        self.last = now;
    }

    /// Has the compiler do its work on functions and variables, with a lap for each pass.
    pub(crate) fn lap_passes(&mut self, compiler: &Compiler) {
        self.laps.extend(compiler.time_stages().iter().map(|timing| (timing.stage, timing.time)));
        self.last = Instant::now();
    }

    /// Each stage and then the total, in milliseconds.
    pub(crate) fn milliseconds(&self) -> Vec<(&'static str, f64)> {
        let laps = self.laps.iter().copied().chain([("total", self.last - self.start)]);
        laps.map(|(stage, time)| (stage, time.as_micros() as f64 / 1000.0)).collect()
    }
}
