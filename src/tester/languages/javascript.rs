use super::{Builder, BuiltProgram, tool};
use crate::tester::program::Program;
use crate::tester::{Abort, pattern};

/// Sets the stack size of a Node.js command that the learner gave after `--`. If Node.js went past
/// the stack that the system gives it, it would die without a message.
pub fn node(node: Program, stack_mb: u64) -> Program {
    let usable_mb = if cfg!(target_os = "linux") {
        stack_mb
    } else {
        stack_mb.min(60)
    } * 15
        / 16;
    if cfg!(unix) {
        node.args([format!("--stack-size={}", usable_mb << 10)])
    } else {
        node
    }
}

impl Builder<'_> {
    pub(super) fn javascript(&self) -> Result<BuiltProgram, Abort> {
        let node = tool("NODE", &["node", "nodejs"])?;
        let is_module = pattern(r"(?m)^\s*(import|export)[\s{*]").is_match(&self.code);
        let file = if is_module { "main.mjs" } else { "main.cjs" };
        // Solutions ask for the platform to see whether they are on the judge.
        let mut code = self.code.replace("process.platform", "'linux'");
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
            .args([file, &self.stack_mb().to_string()]);
        Ok(BuiltProgram::new(program, file, Some(&code)))
    }
}
