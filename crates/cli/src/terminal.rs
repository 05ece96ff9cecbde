//! Text for people: notices, progress, and names that are safe to show.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quadrica::{Backend, Scheme, Security};

use crate::arguments::may_be_secret;

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub(crate) fn report(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

pub(crate) fn warn_if_insecure(scheme: &str, security: &Security) {
    let status = security.status;
    if status.is_insecure() {
        report("warning", format_args!("{scheme} is insecure ({status}); do not rely on it"));
    }
}

/// A file's name in quotes, with control characters and invalid Unicode escaped.
pub(crate) fn quoted(path: &Path) -> String {
    if is_withheld(path) {
        return "(a name that is left out, since it could be a secret)".to_owned();
    }
    format!("{path:?}")
}

/// Whether `path` may be a key or a seed that was given in place of its file.
pub(crate) fn is_withheld(path: &Path) -> bool {
    may_be_secret(path.as_os_str()) && path.symlink_metadata().is_err()
}

/// `text` with its control characters escaped.
pub(crate) fn escaped(text: &str) -> String {
    let escape =
        |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().map(escape).collect()
}

/// The best attack, with its cost if one is published, and its source.
pub(crate) fn attack(security: &Security) -> String {
    let cost = security.attack_bits.map_or_else(String::new, |bits| format!(", cost 2^{bits}"));
    format!("{}{cost}; {}", security.best_attack, security.source)
}

/// The status, with the claim that it is measured against.
pub(crate) fn status(security: &Security) -> String {
    let claim =
        security.claimed_bits.map_or_else(String::new, |bits| format!(" (claimed: {bits} bits)"));
    format!("{}{claim}", security.status)
}

/// The CPU and back end, without which a time means nothing.
pub(crate) fn machine(backend: Backend) -> String {
    let cpu = quadrica::cpu_name().unwrap_or_else(|| std::env::consts::ARCH.to_owned());
    format!("{cpu}, back end {backend}")
}

/// Shows on a terminal that work is going on, until it is dropped.
pub(crate) fn spinner(message: String) -> ProgressBar {
    let bar =
        progress(ProgressBar::new_spinner(), "{spinner} {msg} {elapsed}").with_message(message);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// Shows nothing, unless it is made to [`follow`] a long operation.
pub(crate) fn dormant(message: String) -> ProgressBar {
    progress(ProgressBar::no_length(), "").with_message(message)
}

/// Makes `indicator` a bar once `scheme` reports how far it has come.
pub(crate) fn follow(scheme: Scheme, indicator: &ProgressBar) -> Scheme {
    // Keys keep their scheme, and must not keep the bar on the screen.
    let bar = indicator.downgrade();
    scheme.with_progress(move |done, total| {
        let Some(bar) = bar.upgrade() else { return };
        if done == 0 {
            bar.set_length(total);
            bar.set_style(style("{msg} {wide_bar} {percent}% {eta}"));
        }
        bar.set_position(done);
    })
}

/// Shows on a terminal how many bytes have passed, until it is dropped.
pub(crate) fn byte_counter(total: Option<u64>) -> ProgressBar {
    match total {
        Some(total) => progress(ProgressBar::new(total), "{wide_bar} {bytes}/{total_bytes} {eta}"),
        None => progress(ProgressBar::no_length(), "{spinner} {bytes}"),
    }
}

fn progress(bar: ProgressBar, template: &'static str) -> ProgressBar {
    bar.with_style(style(template)).with_finish(ProgressFinish::AndClear)
}

fn style(template: &'static str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid")
}
