//! Times and peak memory.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs a command to its end, with its output thrown away. Findings are no failure.
pub fn time_of(command: &mut Command) -> f64 {
    milliseconds(|| {
        let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
        assert!(matches!(status.code(), Some(0 | 1)), "{command:?} ended with {status}");
    })
}

/// The median time of each command. They take turns, so that a busy moment costs them alike.
pub fn medians<const N: usize>(mut commands: [Command; N], rounds: usize) -> [f64; N] {
    let times: Vec<[f64; N]> = (0..=rounds).map(|_| commands.each_mut().map(time_of)).skip(1).collect();
    std::array::from_fn(|index| median(times.iter().map(|round| round[index]).collect()))
}

/// A line of a running process's status, in MiB: `VmHWM` is its peak, `VmRSS` its present size.
pub fn memory(process: u32, key: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().nth(1)?;
    Some(kibibytes.parse::<f64>().ok()? / 1024.0)
}

/// The last peak that a command showed before it ended.
pub fn peak_of(command: &mut Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak = 0.0;
    while child.try_wait().unwrap().is_none() {
        peak = memory(child.id(), "VmHWM").unwrap_or(peak);
    }
    peak
}

/// The time and the peak of a long run, which is sampled too seldom to slow it. Its output is left as set.
pub fn time_and_peak(command: &mut Command) -> (f64, f64) {
    time_and_peak_up_to(1, command)
}

/// The same for a command whose exit code may be as high as `worst`.
pub fn time_and_peak_up_to(worst: i32, command: &mut Command) -> (f64, f64) {
    let mut peak = 0.0;
    let time = milliseconds(|| {
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            peak = memory(child.id(), "VmHWM").unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(1));
        }
        let status = child.wait().unwrap();
        assert!(status.code().is_some_and(|code| code <= worst), "{command:?} ended with {status}");
    });
    (time, peak)
}

/// What a command prints under `--format json`.
pub fn entries(command: &mut Command) -> Vec<Value> {
    let output = command.args(["--format", "json"]).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{command:?} gave {output:?}"))
}
