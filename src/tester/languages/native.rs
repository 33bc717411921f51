//! C and C++, with GCC or Clang.
//!
//! A program was written for some judge's compiler, and should not get a compile error only because
//! this machine has another. So the builder tries several standards in turn, and for C++ then tries
//! them again with flags that imitate an older GCC.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::{Builder, BuiltProgram};
use crate::puzzles::Language;
use crate::tester::program::Program;
use crate::tester::toolchain::{self, Tool, words};
use crate::tester::{Abort, is_header};
use crate::work::MIB;

/// The headers of our own `bits/stdc++.h`, for a compiler that lacks GCC's.
const HEADERS: &str = "algorithm array bit bitset cassert cctype cfloat chrono climits cmath compare complex cstdint \
    cstdio cstdlib cstring ctime deque forward_list fstream functional iomanip iostream iterator limits list map \
    memory numeric optional queue random ranges set span sstream stack stdexcept string string_view tuple \
    unordered_map unordered_set utility valarray variant vector";
/// The flags of the build with sanitizers. It is not optimised, because that compiles fastest and
/// keeps each line apart.
const SANITIZERS: [&str; 5] = [
    "-O0",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];

/// The address sanitizer's options. It ignores the faults that change no answer, such as leaks.
const ASAN_OPTIONS: [&str; 6] = [
    "detect_leaks=0",
    "alloc_dealloc_mismatch=0",
    "new_delete_type_mismatch=0",
    "handle_abort=1",
    "print_legend=0",
    "quarantine_size_mb=32",
];

/// Flags with which Clang and later GCCs accept what the GCC 10 and 11 of many judges do. Those let
/// a variable be narrowed inside braces, and bring in these headers through others.
const AS_OLDER_GCC: [&str; 11] = [
    "-Wno-narrowing",
    "-include",
    "cstring",
    "-include",
    "cstdint",
    "-include",
    "cstdio",
    "-include",
    "cstdlib",
    "-include",
    "limits",
];
/// Apple's linker refuses a larger stack on arm64.
const MAX_MACOS_STACK_BYTES: u64 = 512 * MIB as u64;

/// The flags under which a source compiles.
#[derive(Clone, Copy)]
pub struct NativeFlags {
    standard: &'static str,
    /// Whether it compiles only with [`AS_OLDER_GCC`].
    pub needs_older_gcc: bool,
}

/// What differs between building C and building C++.
struct Dialect {
    file: &'static str,
    compiler: &'static LazyLock<Tool>,
    flags_variable: &'static str,
    /// The standards to try, in the same order as the page. A program may need an old one, because a global such as
    /// `size` or `data` clashes with a later library.
    standards: &'static [&'static str],
}

static C: Dialect = Dialect {
    file: "main.c",
    compiler: &toolchain::C_COMPILER,
    flags_variable: "CFLAGS",
    standards: &["-std=gnu11", "-std=gnu2x"],
};
static CPP: Dialect = Dialect {
    file: "main.cpp",
    compiler: &toolchain::CPP_COMPILER,
    flags_variable: "CXXFLAGS",
    standards: &["-std=gnu++17", "-std=gnu++20", "-std=gnu++14"],
};

impl Builder<'_> {
    pub(super) fn native(&self, needs_sanitizers: bool) -> Result<BuiltProgram, Abort> {
        let file = self.dialect().file;
        let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
        let all_headers: String = HEADERS.split_whitespace().map(include).collect();
        self.write("include/bits/stdc++.h", &all_headers)?;
        for copy in self.copies(file) {
            self.write(copy.path, &copy.code)?;
        }

        let mut failures = Vec::new();
        for flags in self.flags_to_try() {
            let run = std::thread::scope(|scope| {
                if needs_sanitizers && failures.is_empty() && self.runner.cores() > 1 {
                    scope.spawn(|| self.compile_sanitized(flags));
                }
                self.run_tool(self.compiler(flags, &["-O2"], "plain")?)
            })?;
            if run.has_succeeded() {
                return Ok(BuiltProgram {
                    native_flags: Some(flags),
                    ..self.built(self.binary("plain")?, file, Vec::new())
                });
            }
            if !run.has_exited() {
                return Err(self.compile_error(&run, file));
            }
            failures.push((flags.standard, run));
        }
        // A compiler that does not know a standard names it in its message, and says nothing of the
        // source. So the messages to show are those of the first try with a standard that it knows.
        let mut tries = failures.iter();
        let with_known_standard = tries.find(|(standard, run)| !run.stderr.contains(standard));
        let (_, run) = with_known_standard.unwrap_or(&failures[0]);
        Err(self.compile_error(run, file))
    }

    fn flags_to_try(&self) -> Vec<NativeFlags> {
        let with_each_standard = |needs_older_gcc| {
            let standards = self.dialect().standards.iter();
            standards.map(move |&standard| NativeFlags {
                standard,
                needs_older_gcc,
            })
        };
        let mut all_flags = Vec::from_iter(with_each_standard(false));
        if self.project.main.language == Language::Cpp {
            all_flags.extend(with_each_standard(true));
        }
        all_flags
    }

    /// Builds the program with the sanitizers, unless that is done, and returns whether it has worked.
    fn compile_sanitized(&self, flags: NativeFlags) -> Result<bool, Abort> {
        let is_done = self
            .folder
            .path()
            .join(format!("checked{EXE_SUFFIX}"))
            .exists();
        Ok(is_done
            || self
                .run_tool(self.compiler(flags, &SANITIZERS, "checked")?)?
                .has_succeeded())
    }

    /// The program with the sanitizers. There is none in another language, or with a compiler that
    /// has no sanitizers, such as MinGW.
    pub fn sanitized(&self, plain: &BuiltProgram) -> Result<Option<Program>, Abort> {
        let Some(flags) = plain.native_flags else {
            return Ok(None);
        };
        if !self.compile_sanitized(flags)? {
            return Ok(None);
        }
        let program = self
            .binary("checked")?
            .in_folder(plain.program.folder.clone())
            .env("ASAN_OPTIONS", ASAN_OPTIONS.join(":"))
            .env("UBSAN_OPTIONS", "print_stacktrace=1");
        Ok(Some(program))
    }

    fn dialect(&self) -> &'static Dialect {
        if self.project.main.language == Language::C {
            &C
        } else {
            &CPP
        }
    }

    /// The command that compiles the source into the executable `output`.
    fn compiler(
        &self,
        native: NativeFlags,
        flags: &[&str],
        output: &str,
    ) -> Result<Program, Abort> {
        let dialect = self.dialect();
        let stack = self.limits.stack_mib * MIB as u64;
        // These systems fix the stack's size when they link.
        let link = match std::env::consts::OS {
            "windows" => vec![format!("-Wl,--stack,{stack}"), "-static".into()],
            "macos" => {
                let stack = stack.min(MAX_MACOS_STACK_BYTES);
                vec![format!("-Wl,-stack_size,{stack:#x}")]
            }
            _ => vec!["-lm".into()],
        };
        let compile_flags = [words("CPPFLAGS")?, words(dialect.flags_variable)?].concat();
        let link_flags = [link, words("LDFLAGS")?, words("LDLIBS")?].concat();
        Ok(self
            .toolchain()?
            .args(if native.needs_older_gcc {
                &AS_OLDER_GCC[..]
            } else {
                &[]
            })
            .args([
                native.standard,
                "-w",
                "-DONLINE_JUDGE",
                "-idirafter",
                "include",
            ])
            .args(flags)
            .args(compile_flags)
            .args(self.linked_helpers())
            .args([as_argument(&self.main_subfolder().join(dialect.file))])
            .args(["-o", &format!("{output}{EXE_SUFFIX}")])
            .args(link_flags))
    }

    /// The compiler, which may also read the folders that the user's flags name.
    fn toolchain(&self) -> Tool {
        let dialect = self.dialect();
        let mut compiler = LazyLock::force(dialect.compiler).clone()?;
        for variable in ["CPPFLAGS", dialect.flags_variable, "LDFLAGS", "LDLIBS"] {
            compiler = compiler.reading(toolchain::paths_in(&words(variable)?));
        }
        Ok(compiler)
    }

    /// The helpers that must be compiled with the source. One that it includes as a whole is not.
    fn linked_helpers(&self) -> Vec<PathBuf> {
        let project = self.project;
        let is_included = |name: String| {
            let mut sources = project.helpers.iter().chain([&project.main]);
            sources.any(|source| source.text.contains(&format!("{name}\"")))
        };
        let helpers = project.helpers.iter();
        let linked =
            helpers.filter(|helper| !is_header(&helper.path) && !is_included(helper.name()));
        linked
            .map(|helper| as_argument(project.relative_path(helper)))
            .collect()
    }

    /// An executable that has been built. It may need libraries that came with its compiler.
    fn binary(&self, name: &str) -> Result<Program, Abort> {
        let path = self.folder.path().join(format!("{name}{EXE_SUFFIX}"));
        // In the sandbox, the linker cannot make its output executable.
        #[cfg(unix)]
        std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        let binary = Program {
            path: path.into(),
            args: Vec::new(),
            ..self.toolchain()?
        };
        Ok(binary.reading([self.folder.path()]))
    }
}

/// A compiler takes a name that starts with `-` for a flag, and one with `@` for a file of flags.
fn as_argument(path: &Path) -> PathBuf {
    if path.to_string_lossy().starts_with(['-', '@']) {
        Path::new(".").join(path)
    } else {
        path.into()
    }
}
