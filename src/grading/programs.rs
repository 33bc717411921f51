//! Finds the programs among all that one student has sent.
//!
//! Names and dates do not say which one she means, so all of them are tried. Only an upload that the
//! course system marks as a later one replaces another. To find each program's helpers, her files are
//! put together in a temporary folder, under the names that she gave them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::course_names::CourseSystem;
use super::inventory::{Content, source_name};
use super::roster::{SentFile, Student, Work};
use crate::i18n::{Message, message};
use crate::tester::{
    Abort, ChosenEncoding, Project, SourceFile, is_header, is_project_file, language_of, plain_path,
};

/// A row names at most this many files.
const MAX_NAMED_FILES: usize = 5;
/// At most this many of a student's programs are tried, the likeliest first.
const MAX_TRIED: usize = 12;
/// They are looked for among this many of her files, the likeliest first.
const MAX_SEARCHED: usize = 300;

/// What there is to grade of one student.
#[derive(Default)]
pub struct Programs {
    pub to_try: Vec<Program>,
    /// The paths of her files that may be programs, and are not tried.
    pub not_tried: Vec<String>,
}

pub struct Program {
    /// The path of its main source in the class's zip or folder.
    pub file: String,
    pub project: Result<Project, Abort>,
}

/// A file of code, with its place on the disk.
type CodeFile<'a> = (&'a SentFile, &'a Path);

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

impl Programs {
    /// The error says what she has sent in place of a program.
    pub fn of(
        student: &Student,
        puzzle_id: &str,
        scratch: &Path,
        encoding: ChosenEncoding,
    ) -> Result<Self, Message> {
        let files = match &student.work {
            Work::Files(files) => files,
            Work::OneProgram(program) => {
                let (file, project) = (student.name.clone(), program.project(encoding));
                let to_try = vec![Program { file, project }];
                return Ok(Self {
                    to_try,
                    ..Self::default()
                });
            }
        };
        let mut programs = Self::default();
        let by_path = programs.latest_code(files, puzzle_id);
        // Two files can have one path, as in a class's zip and a resubmission. Each is in a version of its own.
        let versions = by_path.iter().map(Vec::len).max().unwrap_or(0);
        for version in 0..versions.min(MAX_TRIED) {
            let code = Vec::from_iter(by_path.iter().map(|same| same[version.min(same.len() - 1)]));
            programs.add_those_in(&code, TempDir::new_in(scratch)?.path(), encoding)?;
        }
        if programs.to_try.is_empty() {
            return Err(nothing_to_run(files));
        }
        let unreadable = files
            .iter()
            .filter(|file| matches!(file.entry.content, Content::Unreadable(_)));
        programs.not_tried.extend(unreadable.map(path_of));
        Ok(programs)
    }

    /// Groups her code by its own path, the likeliest first, and sets aside what a later upload replaces.
    fn latest_code<'a>(
        &mut self,
        files: &'a [SentFile],
        puzzle_id: &str,
    ) -> Vec<Vec<CodeFile<'a>>> {
        let mut by_path: BTreeMap<PathBuf, Vec<CodeFile>> = BTreeMap::new();
        for file in files {
            if let Content::Code(on_disk) = &file.entry.content {
                by_path
                    .entry(safe_path(&file.own_path))
                    .or_default()
                    .push((file, on_disk));
            }
        }
        let mut by_path = Vec::from_iter(by_path);
        by_path.sort_by_key(|(path, _)| {
            let names_the_puzzle = path.to_string_lossy().contains(puzzle_id);
            Reverse((
                names_the_puzzle,
                is_named_main(path),
                Reverse(path.iter().count()),
            ))
        });
        let mut groups = Vec::from_iter(by_path.into_iter().map(|(_, same)| same));
        for same in &mut groups {
            let latest = same.iter().map(|(file, _)| file.upload()).max();
            let replaced = same.extract_if(.., |(file, _)| Some(file.upload()) < latest);
            self.not_tried
                .extend(replaced.map(|(file, _)| path_of(file)));
        }
        let unsearched = groups.split_off(groups.len().min(MAX_SEARCHED));
        self.not_tried
            .extend(unsearched.iter().map(|same| path_of(same[0].0)));
        groups
    }

    /// Adds the new programs in one version of her code.
    fn add_those_in(
        &mut self,
        code: &[CodeFile],
        folder: &Path,
        encoding: ChosenEncoding,
    ) -> io::Result<()> {
        let folder = plain_path(folder);
        let copies = Vec::from_iter(
            code.iter()
                .map(|(file, _)| folder.join(safe_path(&file.own_path))),
        );
        for ((_, on_disk), copy) in code.iter().zip(&copies) {
            copy_file(on_disk, copy)?;
        }
        let sources = copies.iter().filter(|path| language_of(path).is_some());
        let mut mains = programs_among(sources.cloned().collect(), encoding, |_| false);
        let has_main = |path: &PathBuf| {
            SourceFile::read(path, encoding).map_or(true, |source| source.has_main())
        };
        let with_main = Vec::from_iter(mains.iter().filter(|path| has_main(path)).cloned());
        if !with_main.is_empty() {
            mains = with_main;
        }

        let found = Vec::from_iter(
            code.iter()
                .zip(&copies)
                .filter(|(_, copy)| mains.contains(copy)),
        );
        let latest_attempt = found
            .iter()
            .filter_map(|((file, _), _)| attempt_of(file))
            .max();
        for ((file, _), copy) in found {
            if attempt_of(file) < latest_attempt || self.to_try.len() == MAX_TRIED {
                self.not_tried.push(path_of(file));
                continue;
            }
            let main = SourceFile::read(copy, encoding);
            let project = main.map(|main| Project::around(main, |path| path.starts_with(&folder)));
            if !self
                .to_try
                .iter()
                .any(|earlier| have_same_code(&earlier.project, &project))
            {
                self.to_try.push(Program {
                    file: path_of(file),
                    project,
                });
            }
        }
        Ok(())
    }
}

/// On Blackboard, an attempt replaces all the programs of the earlier ones.
fn attempt_of(file: &SentFile) -> Option<u128> {
    let name = file.course_name.as_ref()?;
    (name.system == CourseSystem::Blackboard).then_some(name.upload)
}

fn have_same_code(one: &Result<Project, Abort>, other: &Result<Project, Abort>) -> bool {
    fn texts(project: &Project) -> impl Iterator<Item = &String> {
        project
            .helpers
            .iter()
            .chain([&project.main])
            .map(|source| &source.text)
    }
    matches!((one, other), (Ok(one), Ok(other)) if one.main.language == other.main.language && texts(one).eq(texts(other)))
}

fn path_of(file: &SentFile) -> String {
    file.entry.path.join("/")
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

/// This does not use `fs::copy`, which would keep a file read-only, so that Windows could not remove it.
fn copy_file(from: &Path, to: &Path) -> io::Result<u64> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    io::copy(&mut fs::File::open(from)?, &mut fs::File::create(to)?)
}

fn nothing_to_run(files: &[SentFile]) -> Message {
    let mut names = Vec::new();
    for SentFile {
        entry, own_path, ..
    } in files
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
pub fn some_of<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut listed = Vec::from_iter(names.by_ref().take(MAX_NAMED_FILES));
    listed.extend(names.next().map(|_| "…"));
    (!listed.is_empty()).then(|| listed.join(", "))
}
