//! C and C++, with GCC or Clang.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;

use super::{Builder, BuiltProgram, Language, tool, words};
use crate::tester::Abort;
use crate::tester::program::Program;

/// For compilers that lack GCC's `bits/stdc++.h`.
const HEADERS: &str = "algorithm array bit bitset cassert cctype cfloat chrono climits cmath compare complex cstdint \
    cstdio cstdlib cstring ctime deque forward_list fstream functional iomanip iostream iterator limits list map \
    memory numeric optional queue random ranges set span sstream stack stdexcept string string_view tuple \
    unordered_map unordered_set utility valarray variant vector";
/// Unoptimised, as that compiles fastest and keeps each line apart.
const SANITIZERS: [&str; 5] = [
    "-O0",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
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
const MAX_MACOS_STACK_BYTES: u64 = 512 << 20;

/// The flags under which a source compiles.
#[derive(Clone, Copy)]
pub struct NativeFlags {
    standard: &'static str,
    /// Whether it compiles only with [`AS_OLDER_GCC`].
    pub needs_older_gcc: bool,
}

struct Dialect {
    file: &'static str,
    compiler_variable: &'static str,
    flags_variable: &'static str,
    compilers: [&'static str; 3],
    /// The first that compiles is taken: a name such as `size` or `data` clashes with a later library.
    standards: &'static [&'static str],
}

const C: Dialect = Dialect {
    file: "main.c",
    compiler_variable: "CC",
    flags_variable: "CFLAGS",
    compilers: ["gcc", "clang", "cc"],
    standards: &["-std=gnu11", "-std=gnu2x"],
};
const CPP: Dialect = Dialect {
    file: "main.cpp",
    compiler_variable: "CXX",
    flags_variable: "CXXFLAGS",
    compilers: ["g++", "clang++", "c++"],
    standards: &["-std=gnu++20", "-std=gnu++17", "-std=gnu++14"],
};

impl Builder<'_> {
    pub(super) fn native(&self) -> Result<BuiltProgram, Abort> {
        let Dialect {
            file, standards, ..
        } = self.dialect();
        let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
        self.write(
            "include/bits/stdc++.h",
            &HEADERS.split_whitespace().map(include).collect::<String>(),
        )?;
        self.write(file, &self.code)?;
        let mut refusals = Vec::new();
        for needs_older_gcc in [false, true] {
            if needs_older_gcc && self.source.language != Language::Cpp {
                break;
            }
            for &standard in standards {
                let flags = NativeFlags {
                    standard,
                    needs_older_gcc,
                };
                let run = self.run_tool(self.compiler(flags, &["-O2"], "plain")?)?;
                if run.has_succeeded() {
                    return Ok(BuiltProgram {
                        native_flags: Some(flags),
                        ..BuiltProgram::new(self.binary("plain"), file, None)
                    });
                }
                refusals.push((run.stderr.contains(standard), self.refusal(&run, file)));
            }
        }
        // The messages under the newest standard that the compiler knows.
        refusals.sort_by_key(|&(is_unknown, _)| is_unknown);
        Err(refusals.remove(0).1)
    }

    /// None in other languages, and where the compiler has no sanitizers, as MinGW has not.
    pub fn build_sanitized(&self, plain: &BuiltProgram) -> Result<Option<Program>, Abort> {
        let Some(flags) = plain.native_flags else {
            return Ok(None);
        };
        let has_built = self
            .run_tool(self.compiler(flags, &SANITIZERS, "checked")?)?
            .has_succeeded();
        let program = (self.binary("checked").at(plain.program.place.clone()))
            .env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:print_legend=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:quarantine_size_mb=32")
            .env("UBSAN_OPTIONS", "print_stacktrace=1");
        Ok(has_built.then_some(program))
    }

    fn dialect(&self) -> Dialect {
        if self.source.language == Language::C {
            C
        } else {
            CPP
        }
    }

    fn compiler(
        &self,
        native: NativeFlags,
        flags: &[&str],
        output: &str,
    ) -> Result<Program, Abort> {
        let (dialect, stack) = (self.dialect(), self.puzzle.memory_limit_mb << 20);
        // These systems fix the stack's size when they link.
        let link = match std::env::consts::OS {
            "windows" => vec![format!("-Wl,--stack,{stack}"), "-static".into()],
            "macos" => {
                let stack = stack.min(MAX_MACOS_STACK_BYTES);
                vec![format!("-Wl,-stack_size,{stack:#x}")]
            }
            _ => vec!["-lm".into()],
        };
        Ok(tool(dialect.compiler_variable, &dialect.compilers)?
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
            .args([OsStr::new("-iquote"), self.source.folder().as_os_str()])
            .args(flags)
            .args([words("CPPFLAGS")?, words(dialect.flags_variable)?].concat())
            .args([dialect.file, "-o", &format!("{output}{EXE_SUFFIX}")])
            .args([link, words("LDFLAGS")?, words("LDLIBS")?].concat()))
    }

    fn binary(&self, name: &str) -> Program {
        Program::new(self.folder.path().join(format!("{name}{EXE_SUFFIX}")))
    }
}
