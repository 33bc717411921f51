//! Reads the student from the name that a course system has given to a file or a folder.
//!
//! | System | Name |
//! |---|---|
//! | Moodle | `Kim Minji_123_assignsubmission_file_`, as a folder or before a file's name |
//! | Blackboard | `Homework_mkim_attempt_2026-03-09-14-05-00_Main.java` |
//! | Canvas | `kimminji_123_4567_Main-1.java`, with `LATE_` before the first number if she was late |
//!
//! The first two are unmistakable. But a student's own `hw_3_1_final.py` looks like a name from Canvas,
//! so that form counts only where most names have it. `roster` is the only caller.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^(?<student>.+?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_(?<file>.*))?$")
});
/// `student` starts with the assignment's name here. Each attempt also has a `.txt` that describes it.
static BLACKBOARD: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^(?<student>.+)_attempt_(?<version>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$")
});
/// Canvas writes a name in lower case with no spaces. An anonymous student's id has five letters or
/// digits. Online text and a link are each saved as HTML.
static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^(?<student>[^A-Z .]+?)_(?:LATE_|late_)?(?<id>\d+|[A-Za-z0-9]{5})_(?:(?<version>\d+)_(?<file>.+\.\w+)|(?:text|link)\.html)$",
    )
});
/// Canvas adds a number such as `-1` before the first dot of a file that was sent before.
static RESUBMITTED: LazyLock<Regex> = LazyLock::new(|| regex(r"^([^.]+)-\d{1,2}\."));
/// More names than this that seem to be of one student on Canvas, such as `hw_3_20231234_kim.py`, are
/// more likely a class that follows its teacher's rule for names.
const MAX_FILES_OF_LONE_STUDENT: usize = 2;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// What a course system's name says. A text is empty if the name does not have it.
pub struct CourseName {
    pub student: String,
    /// This tells two students of one name apart.
    pub id: String,
    /// The name that the student gave to the file.
    pub file: String,
    /// A higher number is a later upload.
    pub version: u128,
}

impl CourseName {
    fn new(found: &Captures) -> Self {
        let group = |name| found.name(name).map_or("", |group| group.as_str());
        Self {
            student: group("student").into(),
            id: group("id").into(),
            file: group("file").into(),
            version: group("version").replace('-', "").parse().unwrap_or(0),
        }
    }

    pub fn of_moodle(name: &str) -> Option<Self> {
        Some(Self::new(&MOODLE.captures(name)?))
    }

    /// The `student` still starts with the assignment's name, which only a whole class can show.
    pub fn of_blackboard(name: &str) -> Option<Self> {
        Some(Self::new(&BLACKBOARD.captures(name)?))
    }

    pub fn of_canvas(name: &str) -> Option<Self> {
        let mut read = Self::new(&CANVAS.captures(name)?);
        read.file = RESUBMITTED.replace(&read.file, "$1.").into();
        Some(read)
    }
}

/// Whether the names at one level of a class's folders come from Canvas.
pub fn are_from_canvas(names: &BTreeSet<&str>) -> bool {
    let read = Vec::from_iter(names.iter().filter_map(|name| CourseName::of_canvas(name)));
    let students = BTreeSet::from_iter(read.iter().map(|name| (&name.student, &name.id)));
    let is_most = 2 * read.len() >= names.len().max(1);
    is_most && (students.len() > 1 || read.len() <= MAX_FILES_OF_LONE_STUDENT)
}

/// The longest start that all the names share and that ends in `separator`. It is the assignment's name
/// on Blackboard and on GitHub Classroom.
pub fn shared_prefix<'a>(names: &BTreeSet<&'a str>, separator: char) -> &'a str {
    let first = names.first().copied().unwrap_or_default();
    let mut prefixes = first
        .rmatch_indices(separator)
        .map(|(end, _)| &first[..=end]);
    let is_shared = |prefix: &&str| {
        names
            .iter()
            .all(|name| name.starts_with(prefix) && name != prefix)
    };
    prefixes.find(is_shared).unwrap_or_default()
}
