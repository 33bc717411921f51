//! JavaScript, with Node.js.
//!
//! Node.js itself says whether a source is a script or a module: it is whichever of the two parses.

use super::{Builder, BuiltProgram};
use crate::tester::program::Program;
use crate::tester::{Abort, toolchain};

const SCRIPT: &str = "main.cjs";
const MODULE: &str = "main.mjs";
/// What Node.js says of a module that it has parsed as a script.
const SIGNS_OF_A_MODULE: [&str; 4] = [
    "import statement outside a module",
    "'import.meta' outside a module",
    "Unexpected token 'export'",
    "await is only valid",
];
/// macOS lets the stack of a main thread grow to about this size.
const MAX_MACOS_STACK_MIB: u64 = 60;

/// Sets the stack size of a Node.js command. If Node.js went past the stack that the system gives
/// it, it would die without a message.
pub fn node(node: Program, stack_mib: u64) -> Program {
    let system_mib = match std::env::consts::OS {
        // Windows gives a main thread only the small stack that Node.js was linked with.
        "windows" => return node,
        "linux" => stack_mib,
        _ => stack_mib.min(MAX_MACOS_STACK_MIB),
    };
    // A sixteenth is left for Node.js itself.
    let usable_mib = system_mib * 15 / 16;
    node.args([format!("--stack-size={}", usable_mib * 1024)])
}

impl Builder<'_> {
    /// Checks the syntax of a source, and returns the program that runs it.
    pub(super) fn javascript(&self) -> Result<BuiltProgram, Abort> {
        let file = self.script_or_module()?;
        let mut program = node(toolchain::NODE.clone()?, self.limits.stack_mib);
        if !cfg!(target_os = "linux") {
            self.write("as-on-linux.cjs", include_str!("as-on-linux.cjs"))?;
            program = program
                .args(["--require"])
                .args([self.folder.path().join("as-on-linux.cjs")]);
        }
        Ok(self.built(program.args([file]), file, self.copies(file)))
    }

    /// The name under which the source parses.
    fn script_or_module(&self) -> Result<&'static str, Abort> {
        let check = |file| {
            self.write(file, &self.code)?;
            self.run_tool(toolchain::NODE.clone()?.args(["--check", file]))
        };
        if !self.project.main.name().to_lowercase().ends_with(".mjs") {
            let as_script = check(SCRIPT)?;
            if as_script.has_succeeded() {
                return Ok(SCRIPT);
            } else if !SIGNS_OF_A_MODULE
                .iter()
                .any(|sign| as_script.stderr.contains(sign))
            {
                return Err(self.compile_error(&as_script, SCRIPT));
            }
        }
        let as_module = check(MODULE)?;
        if as_module.has_succeeded() {
            Ok(MODULE)
        } else {
            Err(self.compile_error(&as_module, MODULE))
        }
    }
}
