//! Finds the program to grade: in a folder of sources, or among all that one student has sent.
//!
//! A student's files are first put together in a temporary folder, under the names that she gave them.
//! Her earlier uploads are copied first, so a later file of the same name takes their place.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::inventory::{Content, source_name};
use super::roster::{SentFile, Student};
use crate::i18n::{Lang, Message, message};
use crate::tester::{
    Abort, ChosenEncoding, Project, SourceFile, is_header, is_project_file, language_of, plain_path,
};

/// A row names at most this many files.
const MAX_NAMED_FILES: usize = 5;

/// The program that counts for a student.
pub struct Submission {
    /// The folder that holds the copies of her files.
    folder: PathBuf,
    /// The copy of its main source.
    source: PathBuf,
    /// The path of that source in the class's zip or folder.
    pub file: String,
    /// The paths of her other programs and versions, which are not graded.
    pub not_graded: Vec<String>,
}

/// Leaves out of some sources those that are only a part of another one's program. A file that
/// `stands_alone` accepts is never such a part.
pub fn programs_among(
    mut sources: Vec<PathBuf>,
    encoding: ChosenEncoding,
    stands_alone: impl Fn(&SourceFile) -> bool,
) -> Vec<PathBuf> {
    let listed: HashSet<PathBuf> = sources.iter().map(|path| plain_path(path)).collect();
    let mut helpers = HashSet::new();
    let read = sources
        .iter()
        .filter_map(|path| SourceFile::read_if_known(path, encoding));
    for source in read.filter(SourceFile::has_main) {
        // Of two scripts that import each other, one must stay.
        if helpers.contains(&source.path) {
            continue;
        }
        // A Java class with a `main` of its own is a program, even if another one names it.
        let is_a_program = |helper: &SourceFile| {
            if helper.is_script() {
                is_named_main(&helper.path)
            } else {
                helper.has_main()
            }
        };
        let project = Project::around(source, |path| {
            listed.contains(path) || is_header(path) && !path.is_symlink()
        });
        let own = project.helpers.into_iter();
        let own = own.filter(|helper| !is_a_program(helper) && !stands_alone(helper));
        helpers.extend(own.map(|helper| helper.path));
    }
    sources.retain(|path| !is_project_file(path) && !helpers.contains(&plain_path(path)));
    sources
}

fn is_named_main(path: &Path) -> bool {
    path.file_stem()
        .is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
}

impl Submission {
    /// Copies a student's code into `folder`, and chooses her program. If she has several, one with the
    /// puzzle's id in its path comes first, then the latest, and then the likeliest name. The
    /// error says what she has sent instead.
    pub fn of(
        student: &Student,
        folder: &Path,
        puzzle_id: &str,
        encoding: ChosenEncoding,
    ) -> Result<Self, Message> {
        let mut files = Vec::from_iter(&student.files);
        files.sort_by_key(|file| (file.version, &file.entry.modified, &file.entry.path));
        let mut copies: BTreeMap<PathBuf, &SentFile> = BTreeMap::new();
        let mut replaced = Vec::new();
        for file in files {
            if let Content::Code(on_disk) = &file.entry.content {
                let copy = folder.join(safe_path(&file.own_path));
                copy_file(on_disk, &copy)?;
                replaced.extend(copies.insert(copy, file));
            }
        }

        let sources = copies.keys().filter(|path| language_of(path).is_some());
        let mut programs = programs_among(sources.cloned().collect(), encoding, |_| false);
        let has_main = |path: &PathBuf| {
            SourceFile::read(path, encoding).map_or(true, |source| source.has_main())
        };
        if programs.iter().any(has_main) {
            programs.retain(has_main);
        }
        programs.sort_by_key(|path| {
            let file = copies[path];
            let names_the_puzzle = file.own_path.iter().any(|name| name.contains(puzzle_id));
            let depth = Reverse(file.own_path.len());
            let recency = (file.version, &file.entry.modified);
            (names_the_puzzle, recency, depth, is_named_main(path))
        });
        let source = programs.pop().ok_or_else(|| nothing_to_run(student))?;
        let unreadable = student
            .files
            .iter()
            .filter(|file| matches!(file.entry.content, Content::Unreadable(_)));
        let others = programs
            .iter()
            .map(|path| copies[path])
            .chain(replaced)
            .chain(unreadable);
        let path = &copies[&source].entry.path;
        Ok(Self {
            file: path.join("/"),
            not_graded: others
                .map(|other| differing_part(&other.entry.path, path))
                .collect(),
            folder: folder.into(),
            source,
        })
    }

    pub fn project(&self, encoding: ChosenEncoding) -> Result<Project, Abort> {
        let main = SourceFile::read(&self.source, encoding)?;
        let folder = plain_path(&self.folder);
        Ok(Project::around(main, |path| path.starts_with(&folder)))
    }

    /// Says that she has sent more than this program, if she has.
    pub fn remark(&self, lang: Lang) -> Option<String> {
        let others = some_of(self.not_graded.iter().map(String::as_str))?;
        Some(lang.pick(
            format!("Of several programs or versions, the latest for this puzzle was graded. Not graded: {others}."),
            format!("여러 프로그램이나 버전 중 이 문제의 가장 나중 것을 채점했습니다. 채점하지 않은 파일: {others}."),
        ))
    }
}

/// A path without the first folders that it shares with another.
fn differing_part(path: &[String], other: &[String]) -> String {
    let shared = std::iter::zip(path, other).take_while(|(name, other)| name == other);
    path[shared.count().min(path.len() - 1)..].join("/")
}

/// Makes a path that stays below its folder on every system, whatever the names in it are.
fn safe_path(names: &[String]) -> PathBuf {
    let safe_name = |name: &String| {
        let name =
            source_name(name).replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
        if name.trim_matches(['.', ' ']).is_empty() {
            "_".into()
        } else {
            name
        }
    };
    names.iter().map(safe_name).collect()
}

/// This does not use `fs::copy`, which would keep a file read-only, so that no later version could replace it.
fn copy_file(from: &Path, to: &Path) -> io::Result<u64> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    io::copy(&mut fs::File::open(from)?, &mut fs::File::create(to)?)
}

fn nothing_to_run(student: &Student) -> Message {
    let mut names = Vec::new();
    for SentFile {
        entry, own_path, ..
    } in &student.files
    {
        let name = own_path
            .last()
            .or(entry.path.last())
            .map_or("", String::as_str);
        match &entry.content {
            Content::Folder => {}
            Content::Unreadable(why) => {
                return message!("{name}: {why}", "{name}: {why}", why = why);
            }
            Content::Code(_) | Content::OtherFile => names.push(name),
        }
    }
    match some_of(names.into_iter()) {
        Some(found) => message!(
            "No program that can be run was sent. Found: {found}.",
            "실행할 수 있는 프로그램이 없습니다. 찾은 파일: {found}."
        ),
        None => message!("No file was sent.", "제출한 파일이 없습니다."),
    }
}

/// Lists the first few names, or returns `None` if there are none.
fn some_of<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut listed = Vec::from_iter(names.by_ref().take(MAX_NAMED_FILES));
    listed.extend(names.next().map(|_| "…"));
    (!listed.is_empty()).then(|| listed.join(", "))
}
