//! Reads the student from the name that a course system has given to a file or a folder.
//!
//! | System | Name |
//! |---|---|
//! | Moodle | `Kim Minji_123_assignsubmission_file_`, as a folder or before a file's name |
//! | Blackboard | `Homework_mkim_attempt_2026-03-09-14-05-00_Main.java`, with "attempt" in any language |
//! | Canvas | `kimminji_123_4567_Main-1.java`, with `LATE_` before the first number if she was late |
//! | Canvas, anonymously | `anon_x7Gq2_4567_Main.java`, with `LATE_` in front if she was late |
//!
//! Only the first is unmistakable. A student's own `hw_3_1_final.py` looks like a name from Canvas, so
//! the other forms count only where most names have them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^(?<student>.+?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_(?<file>.*))?$")
});
/// `student` starts with the assignment's name here. Each attempt also has a `.txt` that describes it.
static BLACKBOARD: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^(?<student>.+?_.+?)_[^_]+_(?<upload>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$")
});
/// Canvas writes a name in lower case with no spaces. Online text and a link are each saved as HTML.
static CANVAS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let rest = r"(?:(?<upload>\d+)_(?<file>.+)|(?:text|link)\.html)$";
    [
        r"^(?:LATE_)?(?<student>anon)_(?<id>[A-Za-z0-9]{5})_",
        r"^(?<student>[^A-Z .]+?)_(?:LATE_|late_)?(?<id>\d+)_",
    ]
    .map(|start| regex(&format!("{start}{rest}")))
});
/// Canvas adds a number such as `-1` before the first dot of a file that was sent before.
static RESUBMITTED: LazyLock<Regex> = LazyLock::new(|| regex(r"^([^.]+)-\d{1,2}\."));

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CourseSystem {
    Moodle,
    Blackboard,
    Canvas,
}

/// What a course system's name says. A text is empty if the name does not have it.
#[derive(Clone)]
pub struct CourseName {
    pub system: CourseSystem,
    pub student: String,
    /// The course system's id of the student.
    pub id: String,
    /// The name that the student gave to the file.
    pub file: String,
    /// Canvas's id of the file, or the time of Blackboard's attempt. A higher number is a later upload.
    pub upload: u128,
}

impl CourseSystem {
    /// On Blackboard, the `student` still starts with the assignment's name. Only a whole class can
    /// show where that ends.
    pub fn read(self, name: &str) -> Option<CourseName> {
        let found: Captures = match self {
            Self::Moodle => MOODLE.captures(name),
            Self::Blackboard => BLACKBOARD.captures(name),
            Self::Canvas => CANVAS.iter().find_map(|form| form.captures(name)),
        }?;
        let group = |name| found.name(name).map_or("", |group| group.as_str());
        let file = match self {
            Self::Canvas => RESUBMITTED.replace(group("file"), "$1.").into(),
            _ => group("file").into(),
        };
        Some(CourseName {
            system: self,
            student: group("student").into(),
            id: group("id").into(),
            file,
            upload: group("upload").replace('-', "").parse().unwrap_or(0),
        })
    }

    /// Whether this system has made the names at one level of a class's folders.
    pub fn has_made(self, names: &BTreeSet<&str>) -> bool {
        let read = Vec::from_iter(names.iter().filter_map(|name| self.read(name)));
        let is_most = 2 * read.len() >= names.len().max(1);
        match self {
            Self::Moodle => true,
            Self::Blackboard => is_most,
            Self::Canvas => {
                // `hw_3_11_kim.py` and `hw_3_12_lee.py` are two students, and not one student's two files.
                let students =
                    BTreeSet::from_iter(read.iter().map(|name| (&name.student, &name.id)));
                let is_a_resubmission = names.iter().any(|name| RESUBMITTED.is_match(name));
                // Canvas makes no folders, and a folder's name seldom has an extension.
                let has_files = names.iter().any(|name| name.contains('.'));
                is_most && has_files && (students.len() > 1 || read.len() == 1 || is_a_resubmission)
            }
        }
    }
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
