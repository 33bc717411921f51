//! Finds the *helpers* of a source: the other files that belong to the same program.
//!
//! A learner's folder often holds many programs, so a file is a helper only if the source names it,
//! or another helper does.
//!
//! | Language | `Board` is a helper if the code has |
//! |---|---|
//! | Java | the word `Board`, and `Board.java` is anywhere in the project |
//! | C and C++ | `#include "Board.h"`, and `Board.cpp` is beside the source |
//! | Python | `import Board` or `from Board import` |
//! | JavaScript | a path such as `"./Board"` |

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::data_files::bare_code;
use super::source::SourceFile;
use super::{Language, pattern};

/// Helpers are looked for this many folders down, and among this many files. The source may lie in a
/// folder such as Downloads.
const MAX_DEPTH: usize = 8;
const MAX_SEARCHED_FILES: usize = 5000;

impl SourceFile {
    /// Whether the file can be the start of a program. Any script can, unless it serves another one.
    pub fn has_main(&self) -> bool {
        if self.is_script() {
            !self.is_test_or_setup()
        } else {
            pattern(r"\bmain\s*\(").is_match(&bare_code(self))
        }
    }

    pub fn is_script(&self) -> bool {
        matches!(self.language, Language::Python | Language::JavaScript)
    }

    /// Whether this is a script such as `setup.py`, or a `test_board.py` that imports `board`. A name
    /// alone does not say so, because many learners call their program `test.py`.
    fn is_test_or_setup(&self) -> bool {
        let stem = self.path.file_stem().unwrap_or_default();
        self.used_names().iter().any(|used| {
            let test_names = [
                format!("test_{used}"),
                format!("{used}_test"),
                format!("{used}.test"),
            ];
            ["pytest", "setuptools", "unittest"].contains(&used.as_str())
                || test_names.iter().any(|name| stem == name.as_str())
        })
    }

    /// The folders of a Java file's package, such as `art/board`.
    pub fn package_path(&self) -> PathBuf {
        let code = bare_code(self);
        let declared = pattern(r"\bpackage\s+([^\s;/\\:]+)\s*;").captures(&code);
        declared.map_or_else(PathBuf::new, |package| package[1].split('.').collect())
    }

    /// The helpers of this source. Of two files with one name, the nearer comes first.
    pub fn helpers(&self) -> Vec<SourceFile> {
        let mut unused = self.possible_helpers();
        let mut helpers: Vec<SourceFile> = Vec::new();
        let mut searched = 0;
        let mut names = self.used_names();
        loop {
            let is_named = |path: &mut PathBuf| {
                names
                    .iter()
                    .any(|name| path.file_stem() == Some(name.as_ref()))
            };
            let named = unused.extract_if(.., is_named);
            let files = named.filter_map(|path| self.read_other(&path));
            let is_native = matches!(self.language, Language::C | Language::Cpp);
            helpers.extend(files.filter(|file| !(is_native && file.has_main())));
            let Some(next) = helpers.get(searched) else {
                return helpers;
            };
            names = next.used_names();
            searched += 1;
        }
    }

    /// The other files of this language that may be helpers.
    fn possible_helpers(&self) -> Vec<PathBuf> {
        let mut root = self.folder();
        let package = self.package_path();
        if self.language == Language::Java && root.ends_with(&package) {
            root = root.ancestors().nth(package.iter().count()).unwrap_or(root);
        }
        let depth = if matches!(self.language, Language::C | Language::Cpp) {
            1
        } else {
            MAX_DEPTH
        };
        let entries = WalkDir::new(root)
            .max_depth(depth)
            .sort_by_file_name()
            .into_iter();
        let paths = entries
            .flatten()
            .take(MAX_SEARCHED_FILES)
            .map(|entry| entry.into_path());
        // A file of the source's own name is another program, or another version of this one.
        let is_possible = |path: &PathBuf| {
            Language::of(path) == Some(self.language) && path.file_name() != self.path.file_name()
        };
        let mut paths = Vec::from_iter(paths.filter(is_possible));
        paths.sort_by_key(|path| (path.parent() != Some(self.folder()), path.iter().count()));
        paths
    }

    /// The names, without extensions, by which this file may refer to others.
    fn used_names(&self) -> Vec<String> {
        let (references, code) = match self.language {
            Language::Java => return words_in(&bare_code(self)),
            Language::Kotlin => return Vec::new(),
            Language::Python => (r"(?m)^\s*((?:import|from)\s.*)", &self.text),
            Language::C | Language::Cpp => (r#"#\s*include\s*"([^"]+)""#, &self.text),
            Language::JavaScript => (r#"["']\.\.?/([^"'\n]+)["']"#, &self.text),
        };
        let references = pattern(references);
        let found = references.captures_iter(code);
        found
            .flat_map(|reference| words_in(&reference[1]))
            .collect()
    }
}

fn words_in(code: &str) -> Vec<String> {
    let words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
    let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()).map(String::from));
    words.sort_unstable();
    words.dedup();
    words
}

/// Whether a file describes a project or a package, and is no program in any case.
pub fn is_project_file(path: &Path) -> bool {
    let names = [
        "module-info.java",
        "package-info.java",
        "GridJudge.java",
        "__init__.py",
    ];
    names.iter().any(|name| path.ends_with(name))
}
