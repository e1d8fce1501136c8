//! The audit as GitHub's workflow commands, which it shows on the lines of a pull request.

use std::io::{self, Write};
use std::path::Path;

use acmotion_audit::{Error, Verdict};
use acmotion_report::Frontend;
use acmotion_report::content::{Report, words};
use acmotion_text::printable;

pub fn print(out: &mut dyn Write, report: &Report, broken: &[Error]) -> io::Result<()> {
    for Error { path, line, cause, .. } in broken {
        annotate(out, "error", (path, *line), "broken file", cause)?;
    }
    for (placement, finding) in report.judged().filter(|(_, it)| it.verdict != Verdict::Ok) {
        let details = words::details(placement, finding, Frontend::Command).join("; ");
        let message = format!("{}: {details}", words::subject(placement));
        let place = (&*placement.file, Some(placement.line));
        annotate(out, "error", place, finding.verdict.name(), &message)?;
    }
    for warning in &report.warnings {
        let place = (&*warning.file, Some(warning.line));
        annotate(out, "warning", place, warning.kind.name(), &warning.cause)?;
    }
    for Error { path, line, cause, .. } in report.content.skipped() {
        annotate(out, "notice", (path, *line), "not understood", cause)?;
    }
    Ok(())
}

fn annotate(
    out: &mut dyn Write,
    level: &str,
    (path, line): (&Path, Option<usize>),
    title: &str,
    message: &str,
) -> io::Result<()> {
    let escaped = |text: &str| printable(text).to_string().replace('%', "%25");
    let path = path.strip_prefix(".").unwrap_or(path).to_string_lossy();
    let file = escaped(&path.replace(std::path::MAIN_SEPARATOR, "/"));
    let (file, line) = (file.replace(':', "%3A").replace(',', "%2C"), line.unwrap_or(1));
    writeln!(out, "::{level} file={file},line={line},title={title}::{}", escaped(message))
}
