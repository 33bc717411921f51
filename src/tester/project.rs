//! Gathers the sources of one program: the main one, and its *helpers*.
//!
//! A learner's folder often holds many programs, so a file is a helper only if the main source names
//! it, or another helper does. A program is built from copies of these files, and never sees the
//! folder itself.
//!
//! | Language | `Board` is a helper if the code has |
//! |---|---|
//! | Java | the word `Board`, and `Board.java` is anywhere in the project |
//! | C and C++ | `#include "Board.h"`. `Board.cpp` is one too, if it is beside the source. So is a file there that defines a function which the program only declares. |
//! | Python | `import Board` or `from Board import` |
//! | JavaScript | a path such as `"./Board"` |

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::data_files::bare_code;
use super::source::SourceFile;
use super::{Language, language_of, pattern};

/// Helpers are looked for this many folders down, and among this many files. The source may lie in a
/// folder such as Downloads.
const MAX_DEPTH: usize = 8;
const MAX_SEARCHED_FILES: usize = 5000;
const HEADER_EXTENSIONS: [&str; 6] = ["h", "hpp", "hh", "hxx", "inl", "tpp"];
/// What Node.js tries after the path in a `require`.
const MODULE_ENDINGS: [&str; 3] = ["", ".js", "/index.js"];

/// The sources of one program.
pub struct Project {
    pub main: SourceFile,
    /// Of two helpers with one name, the nearer comes first.
    pub helpers: Vec<SourceFile>,
}

impl Project {
    /// Finds the helpers of a source. It reads only the files that `is_hers` accepts.
    pub fn around(main: SourceFile, is_hers: impl Fn(&Path) -> bool) -> Self {
        // Most programs name no other file, and the folder may be large.
        let mut nearby = None;
        let mut seen = HashSet::from([main.path.clone()]);
        let mut helpers: Vec<SourceFile> = Vec::new();
        let mut searched = 0;
        let mut source = &main;
        loop {
            let names = source.used_names();
            let is_named =
                |path: &mut PathBuf| names.iter().any(|name| module_name(path) == Some(name));
            let mut found = source.files_named_by_path();
            found.retain(|path| is_hers(path) && seen.insert(path.clone()));
            let mut files = Vec::from_iter(found.iter().filter_map(|path| main.read_other(path)));

            let mut named = Vec::new();
            if !names.is_empty() {
                let unnamed = nearby.get_or_insert_with(|| main.files_nearby());
                named.extend(unnamed.extract_if(.., is_named));
            }
            let named = named
                .into_iter()
                .filter(|path| is_hers(path) && seen.insert(path.clone()));
            let is_another_program = |file: &SourceFile| main.is_native() && file.has_main();
            files.extend(
                named
                    .filter_map(|path| main.read_other(&path))
                    .filter(|file| !is_another_program(file)),
            );
            helpers.extend(files);
            if searched == helpers.len() && main.is_native() {
                let is_new = |path: &Path| is_hers(path) && !seen.contains(path);
                let definer = file_with_missing_function(&main, &helpers, is_new);
                seen.extend(definer.iter().map(|file| file.path.clone()));
                helpers.extend(definer);
            }
            let Some(next) = helpers.get(searched) else {
                return Self { main, helpers };
            };
            source = next;
            searched += 1;
        }
    }

    /// A source's path from the innermost folder that holds all the sources.
    pub fn relative_path<'a>(&self, source: &'a SourceFile) -> &'a Path {
        let holds_all = |folder: &&Path| {
            self.helpers
                .iter()
                .all(|helper| helper.path.starts_with(folder))
        };
        let root = self.main.folder().ancestors().find(holds_all);
        let relative = root.and_then(|root| source.path.strip_prefix(root).ok());
        relative.unwrap_or(source.path.file_name().unwrap_or_default().as_ref())
    }
}

/// A file beside a C or C++ program that defines a function which the program only declares.
fn file_with_missing_function(
    main: &SourceFile,
    helpers: &[SourceFile],
    is_new: impl Fn(&Path) -> bool,
) -> Option<SourceFile> {
    let sources = || helpers.iter().chain([main]);
    let defined: HashSet<String> = sources().flat_map(|file| file.functions('{')).collect();
    let mut missing = Vec::from_iter(sources().flat_map(|file| file.functions(';')));
    missing.retain(|name| !defined.contains(name));
    if missing.is_empty() {
        return None;
    }
    let paths = main.files_nearby().into_iter().filter(|path| is_new(path));
    let mut files = paths.filter_map(|path| main.read_other(&path));
    let defines_one = |file: &SourceFile| {
        file.functions('{')
            .iter()
            .any(|name| missing.contains(name))
    };
    files.find(|file| defines_one(file) && !file.has_main())
}

/// The name by which other files know a file. Python knows `board/__init__.py` as `board`.
fn module_name(path: &Path) -> Option<&str> {
    let named = if path.ends_with("__init__.py") {
        path.parent()?
    } else {
        path
    };
    named.file_stem()?.to_str()
}

pub fn is_header(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    HEADER_EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// Makes a path absolute, and removes each `..` together with the folder before it.
pub fn plain_path(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path)
        .unwrap_or(path.into())
        .components()
    {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}

impl SourceFile {
    /// Whether the file can be the start of a program. Any script can, unless it serves another one.
    pub fn has_main(&self) -> bool {
        if self.is_script() {
            !self.is_test_or_setup()
        } else {
            pattern(r"\bmain\s*\(").is_match(&bare_code(self.language, &self.text))
        }
    }

    pub fn is_script(&self) -> bool {
        matches!(self.language, Language::Python | Language::JavaScript)
    }

    fn is_native(&self) -> bool {
        matches!(self.language, Language::C | Language::Cpp)
    }

    /// The functions of C or C++ that start a line, and whose parameters are followed by `after`. That
    /// is `;` for a declaration, and `{` for a definition.
    fn functions(&self, after: char) -> Vec<String> {
        let function = pattern(&format!(
            r"(?m)^\w[^\n(=]*[ *&](\w+)\s*\([^;{{}}]*\)\s*[{after}]"
        ));
        let code = bare_code(self.language, &self.text);
        function
            .captures_iter(&code)
            .map(|found| found[1].into())
            .collect()
    }

    /// Whether this is a script that takes an input and prints something, as a whole solution does.
    pub fn reads_and_prints(&self) -> bool {
        let reads = pattern(r"\binput\b|stdin|open\(0|readFileSync").is_match(&self.text);
        self.is_script() && reads && pattern(r"\bprint\b|stdout|console\.log").is_match(&self.text)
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
        if self.language != Language::Java {
            return PathBuf::new();
        }
        let code = bare_code(self.language, &self.text);
        let declared = pattern(r"\bpackage\s+([^\s;/\\:]+)\s*;").captures(&code);
        declared.map_or_else(PathBuf::new, |package| package[1].split('.').collect())
    }

    /// The sources and headers that this file names by a relative path.
    fn files_named_by_path(&self) -> Vec<PathBuf> {
        let (references, endings) = match self.language {
            Language::C | Language::Cpp => (r#"#\s*include\s*"([^"\n]+)""#, &[""][..]),
            Language::JavaScript => (r#"["'`](\.\.?/[^"'`\n]+)["'`]"#, &MODULE_ENDINGS[..]),
            _ => return Vec::new(),
        };
        let mut paths = Vec::new();
        for reference in pattern(references).captures_iter(&self.text) {
            let tries = endings
                .iter()
                .map(|ending| PathBuf::from(format!("{}{ending}", &reference[1])));
            let code = tries.filter(|path| {
                path.is_relative() && (is_header(path) || language_of(path).is_some())
            });
            paths.extend(code.map(|path| plain_path(&self.folder().join(path))));
        }
        paths
    }

    /// The other files of this language that may be named without a path.
    fn files_nearby(&self) -> Vec<PathBuf> {
        let mut root = self.folder();
        let package = self.package_path();
        if self.language == Language::Java && root.ends_with(&package) {
            root = root.ancestors().nth(package.iter().count()).unwrap_or(root);
        }
        let depth = if self.is_native() { 1 } else { MAX_DEPTH };
        // A folder's files come before its folders, so that a large one cannot crowd them out.
        let entries = WalkDir::new(root)
            .max_depth(depth)
            .sort_by_key(|entry| (entry.file_type().is_dir(), entry.file_name().to_owned()))
            .into_iter()
            .filter_entry(|entry| {
                entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
            });
        let paths = entries
            .flatten()
            .take(MAX_SEARCHED_FILES)
            .map(|entry| entry.into_path());
        // A file of the source's own name is another program, or another version of this one.
        let is_possible = |path: &PathBuf| {
            language_of(path) == Some(self.language) && path.file_name() != self.path.file_name()
        };
        let mut paths = Vec::from_iter(paths.filter(is_possible));
        paths.sort_by_key(|path| (path.parent() != Some(self.folder()), path.iter().count()));
        paths
    }

    /// The names, without extensions, by which this file may refer to others.
    fn used_names(&self) -> Vec<String> {
        let (references, code) = match self.language {
            Language::Java => return words_in(&bare_code(self.language, &self.text)),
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

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_helper_is_found_beside_a_folder_of_thousands_of_files() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir(path("a")).unwrap();
        for number in 0..MAX_SEARCHED_FILES {
            fs::write(path(&format!("a/{number}")), "").unwrap();
        }
        fs::write(path("board.py"), "SIDE = 5").unwrap();
        fs::write(path("main.py"), "import board").unwrap();

        let main = SourceFile::read_if_known(&path("main.py"), None).unwrap();
        let helpers = Project::around(main, |_| true).helpers;
        assert_eq!(
            Vec::from_iter(helpers.iter().map(SourceFile::name)),
            ["board.py"]
        );
    }
}
