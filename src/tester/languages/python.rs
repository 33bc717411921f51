//! Python, with CPython or with the interpreter that `PYTHON` names.
//!
//! Building only checks the syntax, so that a syntax error is a compile error and not a crash on
//! every input. The script that does so, `check.py`, also sees whether Python can start faster for
//! this program.

use std::path::Path;

use super::{Builder, BuiltProgram, TOOL_LIMITS, find, tool, words};
use crate::i18n::message;
use crate::tester::Abort;
use crate::tester::program::Program;

const FILE: &str = "main.py";
/// The usual names of the interpreter, in the order in which they are tried.
const NAMES: [&str; 3] = if cfg!(windows) {
    ["python", "py", "python3"]
} else {
    ["python3", "python", "pypy3"]
};

impl Builder<'_> {
    pub(super) fn python(&self) -> Result<BuiltProgram, Abort> {
        let python = self.interpreter()?;
        self.write(FILE, &self.code)?;
        self.write("check.py", include_str!("check.py"))?;
        let check = self.run_tool(python.clone().args(["-I", "-S", "-X", "utf8", "check.py"]))?;
        if !check.has_succeeded() {
            return Err(self.compile_error(&check, FILE));
        }
        let without_site = (check.stdout.trim() == "yes").then_some("-S");
        let python = python.args(without_site).args(["-B", FILE]);
        // The copy runs elsewhere, but must still find the modules that lie beside the source.
        let others = std::env::var_os("PYTHONPATH").unwrap_or_default();
        let folders = [self.source.folder().into()]
            .into_iter()
            .chain(std::env::split_paths(&others));
        let path = std::env::join_paths(folders).unwrap_or(others);
        Ok(BuiltProgram::new(
            python.env("PYTHONPATH", path),
            FILE,
            Some(&self.code),
        ))
    }

    /// Finds the interpreter's real executable, by asking each candidate for its own path. What is on
    /// the `PATH` may be a version manager's script, which takes longer to start than a small case
    /// takes to run. On Windows it may be a stub that only opens the store.
    fn interpreter(&self) -> Result<Program, Abort> {
        let in_utf8 = |python: Program| {
            python
                .env("PYTHONUTF8", "1")
                .env("PYTHONIOENCODING", "utf-8")
        };
        let candidates = if words("PYTHON")?.is_empty() {
            NAMES
                .iter()
                .filter_map(|&name| find(&[name]).ok())
                .collect()
        } else {
            vec![tool("PYTHON", &NAMES)?]
        };
        for candidate in candidates {
            let ask = in_utf8(candidate).args([
                "-I",
                "-X",
                "utf8",
                "-c",
                "import sys; print(sys.executable)",
            ]);
            let answer = self.runner.run(&ask, "", TOOL_LIMITS)?.stdout;
            if Path::new(answer.trim()).is_file() {
                return Ok(in_utf8(Program::new(answer.trim())).env("PYTHON_COLORS", "0"));
            }
        }
        Err(Abort::Unusable(message!(
            "Python 3 was not found; install it, or set PYTHON to its path",
            "Python 3을 찾지 못했습니다. 설치하거나 PYTHON 환경 변수에 경로를 지정하세요"
        )))
    }
}
