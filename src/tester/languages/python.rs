//! Python, with CPython or with the interpreter that `PYTHON` names.
//!
//! Building only checks the syntax, so that a syntax error is a compile error and not a crash on
//! every input. The script that does so, `check.py`, also sees whether Python can start faster for
//! this program.

use super::{Builder, BuiltProgram};
use crate::tester::{Abort, toolchain};

const FILE: &str = "main.py";

impl Builder<'_> {
    pub(super) fn python(&self) -> Result<BuiltProgram, Abort> {
        let python = toolchain::PYTHON.clone()?;
        self.write(FILE, &self.code)?;
        self.write("check.py", include_str!("check.py"))?;
        let check = self.run_tool(python.clone().args(["-I", "-S", "-X", "utf8", "check.py"]))?;
        if !check.has_succeeded() {
            return Err(self.compile_error(&check, FILE));
        }
        let without_site = (check.stdout.trim() == "yes").then_some("-S");
        let python = python.args(without_site).args(["-B", FILE]);
        Ok(self.built(python, FILE, self.copies(FILE, &self.code)?))
    }
}
