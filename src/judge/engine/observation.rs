//! What a driver says about one run.
//!
//! A [`RunOutput`] holds only what was observed, such as "the wall clock ran out after 0.2 s of CPU
//! time". The module `judging` decides what that means.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::judge::verdict::Verdict;

/// The characters that are kept from the end of an output.
pub const OUTPUT_KEPT: usize = 4096;
/// The bytes that are kept from the start of standard error, where a compiler's first message is.
const STDERR_HEAD: usize = 8 << 10;
/// The bytes that are kept from the end of standard error, where a crash is reported.
const STDERR_TAIL: usize = 24 << 10;
/// The most bytes that are kept of standard error.
pub const STDERR_KEPT: usize = STDERR_HEAD + STDERR_TAIL;
/// The characters that are kept from the start of a finding's detail.
pub const DETAIL_KEPT: usize = 500;
/// The most findings of one kind that a test keeps.
const MAX_FINDINGS_OF_A_KIND: usize = 3;

/// What a driver observed of one run. The fields that serde skips have no simple form in JSON, so
/// the module `request` reads them by hand.
#[derive(Clone, Default, Deserialize, ToSchema)]
pub struct RunOutput {
    #[serde(skip)]
    pub ending: RunEnding,
    /// What the program printed.
    #[serde(skip)]
    pub output: String,
    #[serde(skip)]
    pub findings: Vec<Finding>,
    /// How long the run took by the wall clock. It limits only the extra random cases.
    #[serde(skip)]
    pub wall_seconds: f64,
    /// What gridjudge's own sandbox refused to the run.
    #[serde(skip)]
    pub refusal: Option<Refusal>,
    /// The CPU time of the run, or its wall time if you have only that.
    #[schema(minimum = 0, maximum = 1_000_000_000)]
    pub seconds: Option<f64>,
    /// The most memory that the run held.
    #[schema(minimum = 0, maximum = 1_000_000_000)]
    pub memory_mib: Option<f64>,
    /// If `seconds` may be too high, as in a browser: the least that the run would take on a judge.
    /// A run that may or may not be within the limit is skipped.
    #[schema(minimum = 0, maximum = 1_000_000_000)]
    pub least_seconds: Option<f64>,
    /// The same for `memory_mib`.
    #[schema(minimum = 0, maximum = 1_000_000_000)]
    pub least_memory_mib: Option<f64>,
    /// Whether you have used your shortcut for this run.
    pub by_shortcut: Option<bool>,
    /// What the program wrote to standard error. With `CE`, the compiler's messages.
    pub stderr: Option<String>,
    /// The program's exit code. Any but 0 is a crash.
    #[schema(format = Int64, maximum = 4_294_967_295_u64)]
    pub exit_code: Option<u32>,
    /// The number of the signal that ended the program, which is a crash.
    #[schema(maximum = 255)]
    pub signal: Option<u8>,
    /// The runner's `slowness`, measured again after a run that went over its time limit.
    #[schema(minimum = 1, maximum = 1_000_000)]
    pub slowness: Option<f64>,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunEnding {
    /// The program ended by itself. Its exit code or its signal can still show a crash.
    #[default]
    Exited,
    Crashed,
    /// The program crashed because its stack was full.
    StackOverflow,
    /// The program was stopped after it had used all its time.
    TimedOut,
    /// The program was stopped by the wall clock. On a busy runner it may have had little time.
    WallTimeout,
    /// The program was stopped because it neither worked nor exited.
    Stalled,
    OutOfMemory,
    /// The program was stopped for printing more than 1 MiB.
    Flooded,
    /// The runner could not run this input, which is no failure.
    NotRun,
    CompileError,
}

/// Something that the sandbox does not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    not(target_os = "linux"),
    allow(dead_code, reason = "only Linux has the sandbox")
)]
pub enum Refusal {
    /// A file outside the program's own folder.
    File,
    Network,
    /// A signal to another process.
    Signal,
    /// Any other system call that a solution has no use for.
    SystemCall,
    /// More processes or threads than the bound.
    Processes,
    /// More open files than the bound.
    OpenFiles,
    /// More files, or larger ones, than the bound.
    Disk,
}

impl RunOutput {
    /// Whether the exit code or the signal shows a crash.
    pub fn has_bad_exit(&self) -> bool {
        self.exit_code.is_some_and(|code| code != 0)
            || self.signal.is_some_and(|signal| signal != 0)
    }

    /// How the run ended, given what its runtime printed as it died. So no driver needs to know
    /// the runtimes' words.
    pub fn true_ending(&self) -> RunEnding {
        const LAST_WORDS: [(&str, RunEnding); 7] = [
            ("No space left on device", RunEnding::NotRun),
            ("unable to create native thread", RunEnding::NotRun),
            ("java.lang.OutOfMemoryError", RunEnding::OutOfMemory),
            ("\nMemoryError", RunEnding::OutOfMemory),
            ("std::bad_alloc", RunEnding::OutOfMemory),
            ("JavaScript heap out of memory", RunEnding::OutOfMemory),
            ("Maximum call stack size exceeded", RunEnding::StackOverflow),
        ];
        // An exception on another thread leaves the exit code at 0, and the output empty.
        let may_have_died = match self.ending {
            RunEnding::Exited => self.has_bad_exit() || self.output.trim().is_empty(),
            ending => ending == RunEnding::Crashed,
        };
        let stderr = self
            .stderr
            .as_deref()
            .filter(|_| may_have_died)
            .unwrap_or_default();
        let found = LAST_WORDS.iter().find(|(words, _)| stderr.contains(words));
        found.map_or(self.ending, |&(_, ending)| ending)
    }

    /// The verdict of this run, if its output is not the answer.
    pub fn verdict_unless_right(&self) -> Verdict {
        match self.true_ending() {
            RunEnding::TimedOut | RunEnding::WallTimeout | RunEnding::Stalled => Verdict::Tle,
            RunEnding::OutOfMemory => Verdict::Mle,
            RunEnding::Crashed | RunEnding::StackOverflow => Verdict::Rte,
            _ if self.has_bad_exit() => Verdict::Rte,
            _ => Verdict::Wa,
        }
    }

    /// The last [`OUTPUT_KEPT`] characters of the output.
    pub fn kept_output(&self) -> String {
        let first_kept = self.output.char_indices().nth_back(OUTPUT_KEPT - 1);
        self.output[first_kept.map_or(0, |(start, _)| start)..].into()
    }

    /// Standard error, without its middle if it is longer than [`STDERR_KEPT`].
    pub fn kept_stderr(&self) -> Option<String> {
        let stderr = self.stderr.as_ref()?;
        if stderr.len() <= STDERR_KEPT {
            return Some(stderr.clone());
        }
        let bytes = stderr.as_bytes();
        let ends = [&bytes[..STDERR_HEAD], &bytes[bytes.len() - STDERR_TAIL..]].concat();
        // A character that was cut in two is left out.
        Some(ends.utf8_chunks().map(|chunk| chunk.valid()).collect())
    }

    /// The exception that the runner caught, if it says so.
    pub fn exception(&self) -> Option<Finding> {
        let mut findings = self.findings.iter();
        let exception = findings.find(|finding| finding.kind == FindingKind::Exception)?;
        Some(exception.shortened())
    }
}

/// Something that a runner saw the program do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Finding {
    #[schema(inline)]
    pub kind: FindingKind,
    /// The line of the source, counted from 1.
    #[schema(minimum = 1, maximum = 1_000_000_000)]
    pub line: Option<usize>,
    /// The text of an `exception`, the index of a `bad-index`, or the name of a `missing-feature`.
    pub detail: Option<String>,
    /// With `reads-file` or `writes-file`: the verdict of a run that has no such file. The default is `WA`.
    #[schema(inline)]
    pub verdict: Option<Verdict>,
}

/// What was seen. `reads-file`, `writes-file` and `visual-studio` say that the program fails as it is, and that
/// the runs had help. Such a finding decides the verdict. The others only add a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    Exception,
    BadIndex,
    ReadsFile,
    WritesFile,
    IgnoresStdin,
    MissingFeature,
    NotPortable,
    VisualStudio,
    UnmeasuredMemory,
}

impl Finding {
    pub fn new(kind: FindingKind, line: Option<usize>) -> Self {
        Self {
            kind,
            line,
            detail: None,
            verdict: None,
        }
    }

    /// The verdict of the unchanged program, if this finding says that the runs had help.
    pub fn verdict_without_help(&self) -> Option<Verdict> {
        match self.kind {
            FindingKind::ReadsFile | FindingKind::WritesFile => {
                let failure = self
                    .verdict
                    .filter(|verdict| !matches!(verdict, Verdict::Ac | Verdict::Skip));
                Some(failure.unwrap_or(Verdict::Wa))
            }
            FindingKind::VisualStudio => Some(Verdict::Ce),
            _ => None,
        }
    }

    /// Adds this finding to those that a test keeps, unless they have one like it. An exception is
    /// left out, because it belongs to one run and is kept with the counterexample.
    pub(super) fn add_to(&self, kept: &mut Vec<Self>) {
        let same_kind = || kept.iter().filter(|other| other.kind == self.kind);
        let is_new = same_kind().all(|other| other.line != self.line);
        let has_room = same_kind().count() < MAX_FINDINGS_OF_A_KIND;
        if self.kind != FindingKind::Exception && is_new && has_room {
            kept.push(self.shortened());
        }
    }

    fn shortened(&self) -> Self {
        let detail = self.detail.as_ref();
        Self {
            detail: detail.map(|detail| format!("{detail:.DETAIL_KEPT$}")),
            ..*self
        }
    }
}
