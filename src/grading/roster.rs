//! Says which student each file of a class belongs to.
//!
//! A name that a course system has made says so itself, and `course_names` reads it. Any other file or
//! folder is a student by its own name if it is at the students' *level*. Level 1 is the top of the
//! class's zip. If the zip holds nothing but one folder, the students are at level 2, and so on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::course_names::{CourseName, CourseSystem, shared_prefix};
use super::inventory::{Content, Entry, Inventory, is_zip, source_name};
use super::loose_programs::LooseProgram;
use crate::i18n::{Message, message, printable_path};
use crate::tester::{is_header, plain_path};

/// These are names inside a project, and never those of students.
const PROJECT_NAMES: [&str; 6] = ["src", "main", "solution", "pom", "build", "cmakelists"];
/// A folder with this many sources or projects in it may be a section of the class, and not a student.
const MIN_SECTION_SIZE: usize = 6;

/// Whoever gets a row, and all that she has sent.
pub struct Student {
    pub name: String,
    /// What the course system calls her latest upload, if her files come from one.
    pub course_name: Option<CourseName>,
    /// This is hers in every run, and no other student's in any class.
    pub identity: String,
    pub work: Work,
}

pub enum Work {
    Files(Vec<SentFile>),
    /// Nothing says who wrote it, so its path stands for a name.
    OneProgram(LooseProgram),
}

pub struct SentFile {
    pub entry: Entry,
    /// The file's path in her own project, without what a course system has added.
    pub own_path: Vec<String>,
    pub course_name: Option<CourseName>,
}

impl Student {
    pub fn id(&self) -> Option<&str> {
        let id = self.course_name.as_ref()?.id.as_str();
        (!id.is_empty()).then_some(id)
    }
}

impl SentFile {
    /// A higher number is a later upload. It is 0 if the course system does not say.
    pub fn upload(&self) -> u128 {
        self.course_name.as_ref().map_or(0, |name| name.upload)
    }
}

/// The name and the distinction of an [`Owner`].
type StudentKey = (String, String);

/// What a path says of its student.
struct Owner {
    name: String,
    /// This tells two students of one name apart. It is a course system's id, or the folders above her.
    distinction: String,
    own_path: Vec<String>,
    course_name: Option<CourseName>,
}

/// One of the paths that the user has named, with all that is in it.
struct Download<'a> {
    root: &'a Path,
    entries: Vec<Entry>,
    /// The level of the students.
    level: usize,
}

/// How the paths of one download name their students.
struct Layout<'a> {
    root: &'a Path,
    level: usize,
    /// The course systems that may have made the names at each level, from the top one down.
    systems: Vec<Vec<CourseSystem>>,
    /// The assignment's name, as Blackboard puts it before every student's.
    blackboard_prefix: &'a str,
    /// The same, as GitHub Classroom puts it before every folder's.
    classroom_prefix: String,
}

/// Sorts all that is in the `roots` by student, in the order of the names. `level` is the user's choice
/// of the students' level: 1 for the top one, or 0 if everything is one student's.
pub fn students(
    roots: &[PathBuf],
    inventory: &mut Inventory,
    level: Option<usize>,
) -> Result<Vec<Student>, Message> {
    let downloads = roots
        .iter()
        .map(|root| Download::list(root, inventory, level));
    let downloads = downloads.collect::<Result<Vec<_>, _>>()?;
    // A resubmission alone has too few names to show which system has made them.
    let all_names = downloads
        .iter()
        .flat_map(|download| names_at(&download.entries, download.level));
    let all_names = BTreeSet::from_iter(all_names);
    let is_from_canvas = CourseSystem::Canvas.has_made(&all_names);
    let blackboard_prefix = blackboard_prefix(&downloads);

    let mut files_by_student: BTreeMap<StudentKey, (&Path, Vec<SentFile>)> = BTreeMap::new();
    for download in downloads {
        let layout = Layout::new(&download, is_from_canvas, &blackboard_prefix);
        for (key, file) in layout.sort(download.entries, level.is_some())? {
            files_by_student
                .entry(key)
                .or_insert((download.root, Vec::new()))
                .1
                .push(file);
        }
    }

    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for (name, _) in files_by_student.keys() {
        *counts.entry(name.clone()).or_default() += 1;
    }
    let students = files_by_student
        .into_iter()
        .map(|((name, distinction), (root, files))| {
            let latest = files.iter().max_by_key(|file| file.upload());
            let course_name = latest.and_then(|file| file.course_name.clone());
            let has_id = course_name.as_ref().is_some_and(|name| !name.id.is_empty());
            let class = if has_id {
                PathBuf::new()
            } else {
                plain_path(root)
            };
            let identity = format!("{}/{distinction}/{name}", class.display());
            let has_namesake = counts[&name] > 1 && !distinction.is_empty();
            Student {
                name: if has_namesake {
                    format!("{name} ({distinction})")
                } else {
                    name
                },
                course_name,
                identity,
                work: Work::Files(files),
            }
        });
    Ok(students.collect())
}

impl<'a> Download<'a> {
    fn list(
        root: &'a Path,
        inventory: &mut Inventory,
        level: Option<usize>,
    ) -> Result<Self, Message> {
        let mut entries = inventory.list(root)?;
        // The user may have named one student's folder from a download of Moodle's.
        let own_name = root.file_name().unwrap_or_default().to_string_lossy();
        if root.is_dir() && CourseSystem::Moodle.read(&own_name).is_some() {
            entries
                .iter_mut()
                .for_each(|entry| entry.path.insert(0, own_name.to_string()));
        }
        let level = level.unwrap_or_else(|| level_below_lone_folders(&entries));
        Ok(Self {
            root,
            entries,
            level,
        })
    }
}

fn blackboard_prefix(downloads: &[Download]) -> String {
    let entries = downloads.iter().flat_map(|download| &download.entries);
    let names = entries.filter_map(|entry| {
        entry
            .path
            .iter()
            .find_map(|name| CourseSystem::Blackboard.read(name))
    });
    let students = Vec::from_iter(names.map(|name| name.student));
    shared_prefix(&students.iter().map(String::as_str).collect(), '_').into()
}

/// The assignment's name before each folder's. A word alone may be a family name, as in `kim-minji`.
fn classroom_prefix(
    Download {
        root,
        entries,
        level,
    }: &Download,
) -> String {
    let names = names_at(entries, *level);
    let prefix = shared_prefix(&names, '-');
    let own_name = root.file_stem().unwrap_or_default().to_string_lossy();
    let mut above = names_at(entries, level.saturating_sub(1))
        .into_iter()
        .chain([&*own_name]);
    let is_one_word = prefix
        .trim_end_matches('-')
        .chars()
        .all(char::is_alphabetic);
    let is_an_assignment = !is_one_word || above.any(|name| name.starts_with(prefix));
    // A start such as `2026-` belongs to the students' numbers.
    let is_prefix = names.len() > 1 && prefix.starts_with(char::is_alphabetic) && is_an_assignment;
    if is_prefix {
        prefix.into()
    } else {
        String::new()
    }
}

impl<'a> Layout<'a> {
    fn new(download: &Download<'a>, is_from_canvas: bool, blackboard_prefix: &'a str) -> Self {
        let Download {
            root,
            entries,
            level,
        } = download;
        let depth = entries
            .iter()
            .map(|entry| entry.path.len())
            .max()
            .filter(|_| *level > 0);
        let systems_at = |at: usize| {
            let names = names_at(entries, at);
            let mut systems = vec![CourseSystem::Moodle, CourseSystem::Blackboard];
            systems.extend((at <= *level).then_some(CourseSystem::Canvas));
            let is_known =
                |system| system == CourseSystem::Canvas && is_from_canvas && at == *level;
            systems.retain(|&system| is_known(system) || system.has_made(&names));
            systems
        };
        Self {
            root,
            level: *level,
            systems: (1..=depth.unwrap_or(0)).map(systems_at).collect(),
            blackboard_prefix,
            classroom_prefix: classroom_prefix(download),
        }
    }

    /// Says whose each file is.
    fn sort(
        &self,
        entries: Vec<Entry>,
        is_level_chosen: bool,
    ) -> Result<Vec<(StudentKey, SentFile)>, Message> {
        let root = self.root;
        let is_from_course = entries
            .iter()
            .any(|entry| self.owner_by_course(entry).is_some());
        // Two garbled names can be equal, which would make two students one.
        let has_garbled_name = |level| names_at(&entries, level).into_iter().any(is_garbled);
        if !is_from_course && (1..=self.level).any(has_garbled_name) {
            return Err(garbled_names(root));
        }
        if !is_level_chosen && !is_from_course && (root.is_dir() || is_zip(root)) {
            check_level(root, &entries, self.level)?;
        }

        let mut files = Vec::new();
        for entry in entries {
            // In a course system's download, a folder with an ordinary name is no student.
            let may_be_student = !(is_from_course && matches!(entry.content, Content::Folder));
            let by_level = || self.owner_by_level(&entry).filter(|_| may_be_student);
            let Some(owner) = self.owner_by_course(&entry).or_else(by_level) else {
                continue;
            };
            if is_garbled(&owner.name) {
                return Err(garbled_names(root));
            }
            let file = SentFile {
                entry,
                own_path: owner.own_path,
                course_name: owner.course_name,
            };
            files.push(((owner.name, owner.distinction), file));
        }
        Ok(files)
    }

    /// Reads the first name in an entry's path that a course system has made.
    fn owner_by_course(&self, entry: &Entry) -> Option<Owner> {
        let mut names = entry.path.iter().zip(&self.systems).enumerate();
        let (index, mut read) = names.find_map(|(index, (name, systems))| {
            Some((index, systems.iter().find_map(|system| system.read(name))?))
        })?;
        if read.system == CourseSystem::Blackboard {
            let user_name = read.student.strip_prefix(self.blackboard_prefix);
            read.student = user_name.unwrap_or(&read.student).into();
            read.id = read.student.clone();
        }
        let own_name = Some(read.file.clone()).filter(|file| !file.is_empty());
        let below = entry.path[index + 1..].iter().cloned();
        Some(Owner {
            name: read.student.clone(),
            distinction: read.id.clone(),
            own_path: own_name.into_iter().chain(below).collect(),
            course_name: Some(read),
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
            distinction: to_student[..to_student.len().saturating_sub(1)].join("/"),
            own_path,
            course_name: None,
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

/// Whether the names at a level seem to be sections of the class. That is so if one of them holds very
/// many sources or folders, or if each holds several folders, or several sources whose names no other has.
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
    let children = Vec::from_iter(
        contents
            .values()
            .flat_map(BTreeMap::keys)
            .map(|name| without_extension(name)),
    );
    let is_a_person =
        |name: &&str| !name.to_lowercase().contains("test") && !is_header(Path::new(name));
    let has_several_people = |inside: &BTreeMap<&str, bool>| {
        is_no_project(inside) && inside.len() > 1 && inside.keys().all(is_a_person)
    };
    let are_all_different = BTreeSet::from_iter(&children).len() == children.len();
    contents.values().any(is_large)
        || (!contents.is_empty() && contents.values().all(has_several_folders))
        || (contents.len() > 1 && are_all_different && contents.values().all(has_several_people))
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
