//! JavaScript, with Node.js.
//!
//! Node.js has a small stack, which a recursive flood fill overflows. So a source is started through
//! `launch.cjs`, which runs it on a thread with a large stack.

use super::{Builder, BuiltProgram};
use crate::tester::program::Program;
use crate::tester::{Abort, pattern, toolchain};

/// macOS lets the stack of a main thread grow to about this size.
const MAX_MACOS_STACK_MB: u64 = 60;

/// Sets the stack size of a Node.js command that the learner gave after `--`. If Node.js went past
/// the stack that the system gives it, it would die without a message.
pub fn node(node: Program, stack_mb: u64) -> Program {
    let system_mb = match std::env::consts::OS {
        // Windows gives a main thread only the small stack that Node.js was linked with.
        "windows" => return node,
        "linux" => stack_mb,
        _ => stack_mb.min(MAX_MACOS_STACK_MB),
    };
    // A sixteenth is left for Node.js itself.
    let usable_mb = system_mb * 15 / 16;
    node.args([format!("--stack-size={}", usable_mb * 1024)])
}

impl Builder<'_> {
    /// Checks the syntax of a script, and returns the program that runs it.
    pub(super) fn javascript(&self) -> Result<BuiltProgram, Abort> {
        let node = toolchain::NODE.clone()?;
        let is_module = pattern(r"(?m)^\s*(import|export)[\s{*]").is_match(&self.code);
        let file = if is_module { "main.mjs" } else { "main.cjs" };
        // Solutions ask for the platform to see whether they are on the judge.
        let mut code = self.code.replace("process.platform", "'linux'");
        // Windows has no `/dev/stdin`, but Node.js reads the file descriptor 0 in its place.
        if cfg!(windows) {
            code = pattern(r#"["'`]/dev/stdin["'`]"#)
                .replace_all(&code, "0")
                .into();
        }
        self.write(file, &code)?;
        self.write("launch.cjs", include_str!("launch.cjs"))?;
        self.compile(node.clone().args(["--check", file]), file)?;
        let program = node
            .args([self.folder.path().join("launch.cjs")])
            .args([file, &self.puzzle.stack_mb().to_string()]);
        Ok(self.built(program, file, self.copies(file, &code)?))
    }
}
