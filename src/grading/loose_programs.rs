//! Finds the programs among some files and folders, when each program gets a row of its own.
//!
//! Nothing says here who wrote which file. A program may have helpers, but must not get at a
//! classmate's code by naming it. So a file is not hers if it has a row itself, or if it lies in the
//! folder of another program and hers does not.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use walkdir::DirEntry;

use super::inventory::LINK;
use super::programs::programs_among;
use super::roster::{Student, Work};
use crate::i18n::{Lang, Message, message, printable_path};
use crate::process::folders::{files_under, is_named_by_user};
use crate::process::tell;
use crate::tester::{Abort, ChosenEncoding, Project, SourceFile, language_of, plain_path};

/// A source that gets a row.
pub struct LooseProgram {
    /// Its path as the user would write it.
    path: PathBuf,
    /// The folder that its helpers must lie in. It is the one that the user named, or else the file's.
    root: PathBuf,
    /// The absolute paths of all the sources that get a row.
    programs: Rc<HashSet<PathBuf>>,
}

/// Lists each program once. In a folder, only the files in a known language count. A file that the
/// user named always counts, so that its row can say why it was not run.
pub fn loose_programs(
    paths: &[PathBuf],
    encoding: ChosenEncoding,
    lang: Lang,
) -> Result<Vec<Student>, Message> {
    let mut sources = Vec::new();
    let mut seen = HashSet::new();
    for path in paths {
        let files = files_under(path)?;
        let is_source =
            |file: &&DirEntry| is_named_by_user(file) || language_of(file.path()).is_some();
        let found = Vec::from_iter(
            files
                .iter()
                .filter(is_source)
                .map(|file| file.path().to_owned()),
        );
        for left_out in children_without_sources(&files, &found) {
            tell(format!("gridjudge: {}", has_no_row(left_out).get(lang)));
        }
        sources.extend(
            found
                .into_iter()
                .filter(|source| seen.insert(source.clone())),
        );
    }

    // Sources that lie side by side in a class's folder may be those of different students.
    let root_of = |source: &Path| {
        let source = plain_path(source);
        let mut named = paths.iter().map(|path| plain_path(path));
        let folder = named.find(|path| source.starts_with(path) && *path != source);
        folder.unwrap_or(source.with_file_name(""))
    };
    let stands_alone =
        |source: &SourceFile| source.folder() == root_of(&source.path) && source.reads_and_prints();
    let unlinked = sources.iter().filter(|path| !path.is_symlink()).cloned();
    let kept: HashSet<PathBuf> =
        HashSet::from_iter(programs_among(unlinked.collect(), encoding, stands_alone));
    sources.retain(|path| path.is_symlink() || kept.contains(path));

    let programs = Rc::new(HashSet::from_iter(
        sources.iter().map(|path| plain_path(path)),
    ));
    let author = |path: PathBuf| Student {
        name: path.display().to_string(),
        course_name: None,
        identity: plain_path(&path).display().to_string(),
        work: Work::OneProgram(LooseProgram {
            root: root_of(&path),
            path,
            programs: Rc::clone(&programs),
        }),
    };
    Ok(sources.into_iter().map(author).collect())
}

impl LooseProgram {
    pub fn project(&self, encoding: ChosenEncoding) -> Result<Project, Abort> {
        if self.path.is_symlink() {
            return Err(Abort::Unusable(LINK.into()));
        }
        let main = SourceFile::read(&self.path, encoding)?;
        let own_path = main.path.clone();
        let folders = self.programs.iter().filter_map(|program| program.parent());
        let folders_of_others: HashSet<&Path> = folders
            .filter(|folder| !own_path.starts_with(folder))
            .collect();
        Ok(Project::around(main, |path| {
            let mut below_root = path.ancestors().take_while(|above| *above != self.root);
            path.starts_with(&self.root)
                && !self.programs.contains(path)
                && !below_root.any(|above| above.is_symlink() || folders_of_others.contains(above))
        }))
    }
}

/// The files and folders right inside a class's folder that hold no source. Each is probably a student.
fn children_without_sources<'a>(files: &'a [DirEntry], sources: &[PathBuf]) -> BTreeSet<&'a Path> {
    let child_above =
        |file: &'a DirEntry| file.path().ancestors().nth(file.depth().saturating_sub(1));
    let mut children = BTreeSet::from_iter(files.iter().filter_map(child_above));
    for above_a_source in sources.iter().flat_map(|source| source.ancestors()) {
        children.remove(above_a_source);
    }
    children
}

fn has_no_row(path: &Path) -> Message {
    let path = printable_path(path);
    message!(
        "{path} has no source file, and so gets no row; with --by student, every student gets one",
        "{path}에는 소스 파일이 없어 결과에 나오지 않습니다. --by student 옵션을 쓰면 모든 학생이 나옵니다"
    )
}
