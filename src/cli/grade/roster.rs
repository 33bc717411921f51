//! Says which student each file of a class belongs to.
//!
//! A course system puts the student into the name of a file or a folder:
//!
//! | System | Name |
//! |---|---|
//! | Moodle | `Kim Minji_123_assignsubmission_file_`, as a folder or before a file's name |
//! | Canvas | `kimminji_123_4567_Main-1.java`, with `LATE_` before the first number if she was late |
//! | Blackboard | `Homework_mkim_attempt_2026-03-09-14-05-00_Main.java` |
//!
//! Any other file or folder at the students' *level* is a student by its own name. That level is the
//! first one that holds more than a single folder. GitHub Classroom calls those folders
//! `assignment-username`, so a first part that they all share is left out of the names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::inventory::{Content, Entry, is_zip, source_name};
use crate::i18n::{Message, message, printable_path};

/// The patterns of the table above. `id` tells two students of one name apart, `version` grows with
/// each upload, and `file` is the name that she gave to the file.
static COURSE_NAMES: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r"^(?<name>.+?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_(?<file>.*))?$",
        r"^.*_(?<name>[^_]+)_attempt_(?<version>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$",
        r"^(?<name>[^A-Z .]+?)_(?:LATE_|late_)?(?<id>\d+|[A-Za-z0-9]{5})_(?:(?<version>\d+)_(?<file>.+)|(?:text|link)\.html)$",
    ]
    .map(|regex| Regex::new(regex).expect("the pattern is valid"))
});
/// Canvas adds a number such as `-1` before the first dot of a file that she has sent before.
static RESUBMITTED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^([^.]+)-\d+\.").expect("the pattern is valid"));
/// One of these at the students' level shows that the level may be inside one student's project.
const PROJECT_NAMES: [&str; 6] = ["src", "main", "solution", "pom", "build", "cmakelists"];

/// One student, and all that she has sent.
pub struct Student {
    pub name: String,
    pub files: Vec<SentFile>,
}

pub struct SentFile {
    pub entry: Entry,
    /// The file's path in her own project, without what a course system has added.
    pub own_path: Vec<String>,
    /// A higher number is a later upload. It is 0 if the course system does not say.
    pub version: u128,
}

/// What a path says of its student.
struct Owner {
    name: String,
    id: String,
    own_path: Vec<String>,
    version: u128,
}

/// Sorts a class's entries by student, in the order of the names. `level` is the user's choice of the
/// students' level: 1 for the top one, or 0 if everything is one student's.
pub fn students(
    root: &Path,
    entries: Vec<Entry>,
    level: Option<usize>,
) -> Result<Vec<Student>, Message> {
    let is_from_course = entries.iter().any(|entry| owner_by_course(entry).is_some());
    let chosen_level = level.unwrap_or_else(|| first_level_with_a_choice(&entries));
    // Two garbled names can be equal, which would make two students one.
    let has_garbled_name = |level| names_at(&entries, level).into_iter().any(is_garbled);
    if !is_from_course && (1..=chosen_level).any(has_garbled_name) {
        return Err(garbled_names(root));
    }
    if level.is_none() && !is_from_course && (root.is_dir() || is_zip(root)) {
        check_level(root, &entries, chosen_level)?;
    }

    let mut files_by_student: BTreeMap<(String, String), Vec<SentFile>> = BTreeMap::new();
    let prefix = shared_prefix(&entries, chosen_level);
    for entry in entries {
        let by_course = owner_by_course(&entry).filter(|_| level != Some(0));
        let by_level = || owner_by_level(root, &entry, chosen_level, &prefix);
        // In a course system's download, a folder is at most a wrapper around the students.
        let is_wrapper = is_from_course && matches!(entry.content, Content::Folder);
        let Some(owner) = by_course.or_else(|| by_level().filter(|_| !is_wrapper)) else {
            continue;
        };
        if is_garbled(&owner.name) {
            return Err(garbled_names(root));
        }
        let Owner {
            name,
            id,
            own_path,
            version,
        } = owner;
        let file = SentFile {
            entry,
            own_path,
            version,
        };
        files_by_student.entry((name, id)).or_default().push(file);
    }

    let names = Vec::from_iter(files_by_student.keys().map(|(name, _)| name.clone()));
    let students = files_by_student.into_iter().map(|((name, id), files)| {
        let has_namesake = names.iter().filter(|other| **other == name).count() > 1;
        let name = if has_namesake && !id.is_empty() {
            format!("{name} ({id})")
        } else {
            name
        };
        Student { name, files }
    });
    Ok(students.collect())
}

/// Reads the first name in an entry's path that a course system has made.
fn owner_by_course(entry: &Entry) -> Option<Owner> {
    entry.path.iter().enumerate().find_map(|(depth, name)| {
        let found = COURSE_NAMES
            .iter()
            .find_map(|pattern| pattern.captures(name))?;
        let group = |name| found.name(name).map_or("", |group| group.as_str());
        let is_canvas = !group("id").is_empty() && !group("version").is_empty();
        let file = if is_canvas {
            RESUBMITTED.replace(group("file"), "$1.")
        } else {
            group("file").into()
        };
        let own_name = Some(file.into_owned()).filter(|file| !file.is_empty());
        let below = entry.path[depth + 1..].iter().cloned();
        Some(Owner {
            name: group("name").into(),
            id: group("id").into(),
            own_path: own_name.into_iter().chain(below).collect(),
            version: group("version").replace('-', "").parse().unwrap_or(0),
        })
    })
}

/// Names an entry's student after the file or the folder at their level. A file above that level is a
/// student too, so that none disappears.
fn owner_by_level(root: &Path, entry: &Entry, level: usize, prefix: &str) -> Option<Owner> {
    let is_folder = matches!(entry.content, Content::Folder);
    if is_folder && entry.path.len() < level {
        return None;
    }
    let depth = level.min(entry.path.len());
    let is_own_file = depth == entry.path.len() && !is_folder;
    let name = match depth.checked_sub(1).map(|index| entry.path[index].as_str()) {
        None => root
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        Some(name) if is_own_file || name.ends_with(".zip") => without_extension(name).into(),
        Some(name) => name.strip_prefix(prefix).unwrap_or(name).into(),
    };
    Some(Owner {
        name,
        id: entry.path[..depth.saturating_sub(1)].join("/"),
        own_path: entry.path[depth - usize::from(is_own_file)..].to_vec(),
        version: 0,
    })
}

fn without_extension(name: &str) -> &str {
    let name = source_name(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The different names at one level.
fn names_at(entries: &[Entry], level: usize) -> BTreeSet<&str> {
    let names = entries
        .iter()
        .filter_map(|entry| entry.path.get(level.checked_sub(1)?));
    names.map(String::as_str).collect()
}

fn first_level_with_a_choice(entries: &[Entry]) -> usize {
    let is_only_a_wrapper = |level: usize| {
        names_at(entries, level).len() == 1 && !names_at(entries, level + 1).is_empty()
    };
    (1..).find(|&level| !is_only_a_wrapper(level)).unwrap_or(1)
}

/// The assignment's name that GitHub Classroom puts before every folder's, with its hyphen.
fn shared_prefix(entries: &[Entry], level: usize) -> String {
    let names = names_at(entries, level);
    let Some(first) = names
        .first()
        .filter(|first| names.len() > 1 && first.starts_with(char::is_alphabetic))
    else {
        return String::new();
    };
    let mut prefixes = first
        .rmatch_indices('-')
        .map(|(hyphen, _)| &first[..=hyphen]);
    let is_shared = |prefix: &&str| {
        names
            .iter()
            .all(|name| name.starts_with(prefix) && name != prefix)
    };
    prefixes.find(is_shared).unwrap_or_default().into()
}

/// Refuses a level that may be too deep, inside one student's project, or too high, at groups of students.
fn check_level(root: &Path, entries: &[Entry], level: usize) -> Result<(), Message> {
    let names = names_at(entries, level);
    let is_of_a_project =
        |name: &&str| PROJECT_NAMES.contains(&without_extension(name).to_lowercase().as_str());
    let holds_several_students = |name: &&str| {
        let code = entries
            .iter()
            .filter(|entry| matches!(entry.content, Content::Code(_)));
        let inside =
            code.filter(|entry| entry.path.len() > level + 1 && entry.path[level - 1] == **name);
        let folders = inside.map(|entry| entry.path[level].as_str());
        let folders = BTreeSet::from_iter(folders);
        folders.len() > 1 && !folders.iter().any(is_of_a_project)
    };
    let other_level = if names.iter().any(is_of_a_project) {
        level - 1
    } else if !names.is_empty() && names.iter().all(holds_several_students) {
        level + 1
    } else {
        return Ok(());
    };
    let root = printable_path(root);
    let examples = Vec::from_iter(names.into_iter().take(3)).join(", ");
    Err(message!(
        "it is not clear where the students are in {root}. If they are {examples} and so on, add \
         --student-level {level}. If not, try --student-level {other_level}",
        "{root}에서 어디가 학생인지 분명하지 않습니다. {examples} 등이 학생이면 --student-level {level}, \
         아니면 --student-level {other_level} 옵션을 붙이세요"
    ))
}

fn is_garbled(name: &str) -> bool {
    name.contains(char::REPLACEMENT_CHARACTER)
}

fn garbled_names(root: &Path) -> Message {
    let root = printable_path(root);
    message!(
        "the students' names in {root} are in another encoding; if it was made on Korean Windows, \
         add --encoding cp949",
        "{root}의 학생 이름이 다른 인코딩으로 되어 있습니다. 한국어 Windows에서 만든 파일이면 \
         --encoding cp949 옵션을 붙이세요"
    )
}
