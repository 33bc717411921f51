//! Python, with CPython or with the interpreter that `PYTHON` names.
//!
//! Building only checks the syntax, so that a syntax error is a compile error and not a crash on
//! every input.

use super::{Builder, BuiltProgram};
use crate::tester::{Abort, pattern, toolchain};

const FILE: &str = "main.py";
/// With the limit of 0, a syntax error is printed without this script's own line.
const CHECK_SYNTAX: &str =
    "import sys; sys.tracebacklimit = 0; compile(open('main.py', 'rb').read(), 'main.py', 'exec')";
/// A comment in the first two lines that names the file's encoding, as PEP 263 defines it.
const ENCODING_COMMENT: &str = r"\A((?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+";

impl Builder<'_> {
    pub(super) fn python(&self) -> Result<BuiltProgram, Abort> {
        let python = toolchain::PYTHON.clone()?;
        let mut scripts = self.copies(FILE);
        // The copies are in UTF-8, however the learner saved her files.
        for script in &mut scripts {
            script.code = pattern(ENCODING_COMMENT)
                .replace(&script.code, "${1}utf-8")
                .into();
        }
        self.write(FILE, &scripts[scripts.len() - 1].code)?;
        let check = python
            .clone()
            .args(["-I", "-S", "-X", "utf8", "-c", CHECK_SYNTAX]);
        self.compile(check, FILE)?;

        let mut built = self.built(python.clone().args(["-B", FILE]), FILE, scripts);
        // Windows cannot fork.
        if cfg!(unix) {
            self.write("host.py", include_str!("host.py"))?;
            let host = python
                .args(["-B"])
                .args([self.folder.path().join("host.py")]);
            built.host = Some(
                host.reading([self.folder.path()])
                    .in_folder(built.program.folder.clone()),
            );
        }
        Ok(built)
    }
}
