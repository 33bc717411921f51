//! Says which student each file of a class belongs to.
//!
//! A name that a course system has made says so itself, and `course_names` reads it. Any other file or
//! folder is a student by its own name if it is at the students' *level*. Level 1 is the top of the
//! class's zip. If the zip holds nothing but one folder, the students are at level 2, and so on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::course_names::{CourseName, are_from_canvas, shared_prefix};
use super::inventory::{Content, Entry, is_zip, source_name};
use crate::i18n::{Message, message, printable_path};

/// These are names inside a project, and never those of students.
const PROJECT_NAMES: [&str; 6] = ["src", "main", "solution", "pom", "build", "cmakelists"];
/// A folder with this many sources or projects in it may be a section of the class, and not a student.
const MIN_SECTION_SIZE: usize = 6;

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
    /// This tells two students of one name apart. It is a course system's id, or the folders above her.
    id: String,
    own_path: Vec<String>,
    version: u128,
}

/// How one class's paths name their students.
struct Layout<'a> {
    root: &'a Path,
    level: usize,
    /// The level whose names come from Canvas, if there is one.
    canvas_level: Option<usize>,
    /// The assignment's name, as Blackboard puts it before every student's.
    blackboard_prefix: String,
    /// The same, as GitHub Classroom puts it before every folder's.
    classroom_prefix: String,
}

/// Sorts a class's entries by student, in the order of the names. `level` is the user's choice of the
/// students' level: 1 for the top one, or 0 if everything is one student's.
pub fn students(
    root: &Path,
    entries: Vec<Entry>,
    level: Option<usize>,
) -> Result<Vec<Student>, Message> {
    let layout = Layout::new(root, &entries, level);
    let is_from_course = entries
        .iter()
        .any(|entry| layout.owner_by_course(entry).is_some());
    // Two garbled names can be equal, which would make two students one.
    let has_garbled_name = |level| names_at(&entries, level).into_iter().any(is_garbled);
    if !is_from_course && (1..=layout.level).any(has_garbled_name) {
        return Err(garbled_names(root));
    }
    if level.is_none() && !is_from_course && (root.is_dir() || is_zip(root)) {
        check_level(root, &entries, layout.level)?;
    }

    let mut files_by_student: BTreeMap<(String, String), Vec<SentFile>> = BTreeMap::new();
    for entry in entries {
        // In a course system's download, a folder with an ordinary name is no student.
        let may_be_student = !(is_from_course && matches!(entry.content, Content::Folder));
        let by_level = || layout.owner_by_level(&entry).filter(|_| may_be_student);
        let Some(owner) = layout.owner_by_course(&entry).or_else(by_level) else {
            continue;
        };
        if is_garbled(&owner.name) {
            return Err(garbled_names(root));
        }
        let file = SentFile {
            entry,
            own_path: owner.own_path,
            version: owner.version,
        };
        files_by_student
            .entry((owner.name, owner.id))
            .or_default()
            .push(file);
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

impl<'a> Layout<'a> {
    fn new(root: &'a Path, entries: &[Entry], level: Option<usize>) -> Self {
        let level = level.unwrap_or_else(|| level_below_lone_folders(entries));
        let all_names = entries.iter().flat_map(|entry| &entry.path);
        let on_blackboard =
            Vec::from_iter(all_names.filter_map(|name| CourseName::of_blackboard(name)));
        let on_blackboard =
            BTreeSet::from_iter(on_blackboard.iter().map(|name| name.student.as_str()));
        // A start such as `2026-` belongs to the students' numbers.
        let names = names_at(entries, level);
        let classroom_prefix = Some(shared_prefix(&names, '-'))
            .filter(|prefix| names.len() > 1 && prefix.starts_with(char::is_alphabetic));
        Self {
            root,
            level,
            canvas_level: (1..=level).find(|&level| are_from_canvas(&names_at(entries, level))),
            blackboard_prefix: shared_prefix(&on_blackboard, '_').into(),
            classroom_prefix: classroom_prefix.unwrap_or_default().into(),
        }
    }

    /// Reads the first name in an entry's path that a course system has made.
    fn owner_by_course(&self, entry: &Entry) -> Option<Owner> {
        if self.level == 0 {
            return None;
        }
        std::iter::zip(1.., &entry.path).find_map(|(level, name)| {
            let on_blackboard = || {
                let mut read = CourseName::of_blackboard(name)?;
                read.student.drain(..self.blackboard_prefix.len());
                Some(read)
            };
            let on_canvas =
                || CourseName::of_canvas(name).filter(|_| self.canvas_level == Some(level));
            let read = CourseName::of_moodle(name)
                .or_else(on_blackboard)
                .or_else(on_canvas)?;
            let own_name = Some(read.file).filter(|file| !file.is_empty());
            let below = entry.path[level..].iter().cloned();
            Some(Owner {
                name: read.student,
                id: read.id,
                own_path: own_name.into_iter().chain(below).collect(),
                version: read.version,
            })
        })
    }

    /// Names an entry's student after the file or the folder at the students' level. A file above that
    /// level is a student too, so that none disappears.
    fn owner_by_level(&self, entry: &Entry) -> Option<Owner> {
        let is_folder = matches!(entry.content, Content::Folder);
        if is_folder && entry.path.len() < self.level {
            return None;
        }
        let (to_student, below) = entry.path.split_at(self.level.min(entry.path.len()));
        let mut own_path = below.to_vec();
        let name = match to_student.last() {
            None => self
                .root
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            Some(file) if below.is_empty() && !is_folder => {
                own_path.push(file.clone());
                without_extension(file).into()
            }
            Some(zip) if is_zip(Path::new(zip)) => without_extension(zip).into(),
            Some(folder) => folder
                .strip_prefix(&self.classroom_prefix)
                .unwrap_or(folder)
                .into(),
        };
        Some(Owner {
            name,
            id: to_student[..to_student.len().saturating_sub(1)].join("/"),
            own_path,
            version: 0,
        })
    }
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

fn level_below_lone_folders(entries: &[Entry]) -> usize {
    let is_a_lone_folder = |level: usize| {
        names_at(entries, level).len() == 1 && !names_at(entries, level + 1).is_empty()
    };
    (1..).find(|&level| !is_a_lone_folder(level)).unwrap_or(1)
}

fn is_of_a_project(name: &str) -> bool {
    PROJECT_NAMES.contains(&without_extension(name).to_lowercase().as_str())
}

/// Whether the names at a level seem to be sections of the class: each that has code has it in several
/// folders, or one of them has very many sources or folders.
fn are_sections(entries: &[Entry], level: usize) -> bool {
    // For each name, the names right inside it that lead to code, and whether each of those is a folder.
    let mut contents: BTreeMap<&str, BTreeMap<&str, bool>> = BTreeMap::new();
    for entry in entries {
        if let (Content::Code(_), Some([name, rest @ ..])) =
            (&entry.content, entry.path.get(level - 1..))
        {
            let inside = contents.entry(name).or_default();
            inside.extend(rest.first().map(|child| (child.as_str(), rest.len() > 1)));
        }
    }
    let is_no_project =
        |inside: &BTreeMap<&str, bool>| !inside.keys().any(|name| is_of_a_project(name));
    let is_large = |inside| is_no_project(inside) && inside.len() >= MIN_SECTION_SIZE;
    let has_several_folders = |inside| {
        is_no_project(inside) && inside.values().filter(|&&is_folder| is_folder).count() > 1
    };
    contents.values().any(is_large)
        || (!contents.is_empty() && contents.values().all(has_several_folders))
}

/// Refuses a level that may be too deep, inside one student's project, or too high, at the class's sections.
fn check_level(root: &Path, entries: &[Entry], level: usize) -> Result<(), Message> {
    let names = names_at(entries, level);
    let other_level = if names.iter().any(|name| is_of_a_project(name)) {
        level - 1
    } else if are_sections(entries, level) {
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
