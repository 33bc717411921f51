//! Java and Kotlin.

use std::path::{Path, PathBuf};

use cafebabe::{MethodInfo, ParseOptions};
use walkdir::WalkDir;

use super::{Builder, BuiltProgram, find};
use crate::i18n::message;
use crate::tester::program::Program;
use crate::tester::{Abort, pattern};

const IN_UTF8: [&str; 3] = [
    "-Dfile.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
];

/// With a short trace, the exception's name stays in the part of standard error that is kept.
pub fn java(java: Program, stack_mb: u64) -> Program {
    let flags = [
        "-DONLINE_JUDGE=true",
        "-XX:-UsePerfData",
        "-XX:MaxJavaStackTraceDepth=100",
    ];
    java.args([format!("-Xss{stack_mb}m")])
        .args(flags)
        .args(IN_UTF8)
}

impl Builder<'_> {
    pub(super) fn java(&self) -> Result<BuiltProgram, Abort> {
        let javac = |file: &str| -> Result<Program, Abort> {
            self.write(file, &self.code)?;
            Ok(jdk_tool("javac")?
                .args(IN_UTF8.map(|flag| format!("-J{flag}")))
                .args([
                    "-J-XX:-UsePerfData",
                    "-J-Duser.language=en",
                    "-nowarn",
                    "-encoding",
                    "UTF-8",
                ])
                .args(["-sourcepath", "none", "-d", ".", file]))
        };
        // javac wants the file named after its public class, which a saved solution seldom is.
        let (mut file, first) = (
            String::from("Main.java"),
            self.run_tool(javac("Main.java")?)?,
        );
        match pattern(r"in a file named ([^\s/\\]+\.java)").captures(&first.stderr) {
            _ if first.has_succeeded() => {}
            Some(wanted) => {
                file = wanted[1].into();
                self.compile(javac(&file)?, &file)?;
            }
            None if self.javac_works()? => return Err(self.refusal(&first, &file)),
            None => return Err(no_jdk()),
        }
        let main =
            main_class(self.folder.path(), file.trim_end_matches(".java")).ok_or_else(|| {
                Abort::DoesNotCompile(message!(
                    "it has no class with a main method",
                    "main 메서드가 있는 클래스가 없습니다"
                ))
            })?;
        Ok(BuiltProgram::new(
            self.jvm()?
                .args(["-cp"])
                .args([self.folder.path()])
                .args([main]),
            &file,
            None,
        ))
    }

    /// A Mac without a JDK still has a `javac`, which fails whatever it is asked.
    fn javac_works(&self) -> Result<bool, Abort> {
        let version = self.run_tool(jdk_tool("javac")?.args(["-version"]))?;
        Ok(version.has_succeeded())
    }

    pub(super) fn kotlin(&self) -> Result<BuiltProgram, Abort> {
        self.write("Main.kt", &self.code)?;
        let flags = ["-nowarn", "-include-runtime", "-d", "main.jar", "Main.kt"];
        self.compile(find(&["kotlinc"])?.args(flags), "Main.kt")?;
        Ok(BuiltProgram::new(
            self.jvm()?
                .args(["-jar"])
                .args([self.folder.path().join("main.jar")]),
            "Main.kt",
            None,
        ))
    }

    fn jvm(&self) -> Result<Program, Abort> {
        Ok(java(jdk_tool("java")?, self.stack_mb()).args(["-XX:+UseSerialGC"]))
    }
}

/// Finds `java` or `javac`: in `JAVA_HOME`, or else beside the `javac` on the `PATH`, or else on the
/// `PATH`. So both come from one JDK, even if the `PATH` has an older `java` first.
fn jdk_tool(name: &str) -> Result<Program, Abort> {
    let in_home = std::env::var_os("JAVA_HOME").map(|home| PathBuf::from(home).join("bin"));
    let folders = in_home.into_iter().chain(folder_of_javac());
    let mut paths = folders.map(|folder| folder.join(name).to_string_lossy().into_owned());
    let tool = match paths.find_map(|path| find(&[&path]).ok()) {
        Some(tool) => tool,
        None => find(&[name])?,
    };
    // A class may have a Korean name, and Java spells files' names by the locale.
    Ok(if cfg!(target_os = "linux") {
        tool.env("LC_ALL", "C.UTF-8")
    } else {
        tool
    })
}

/// The folder of the `javac` on the `PATH`. That is often a link into the JDK, so it is followed.
fn folder_of_javac() -> Option<PathBuf> {
    let mut javac = which::which("javac").ok()?;
    // On Windows a canonical path starts with `\\?\`, which the JDK's launcher does not expect.
    if cfg!(unix) {
        javac = javac.canonicalize().ok()?;
    }
    Some(javac.parent()?.into())
}

fn no_jdk() -> Abort {
    Abort::Unusable(message!(
        "javac is there but does not work, so no JDK seems to be installed. Install one, for \
         example from https://adoptium.net, or set JAVA_HOME to its folder",
        "javac가 있지만 동작하지 않습니다. JDK가 설치되어 있지 않은 것 같습니다. \
         https://adoptium.net 등에서 JDK를 설치하거나 JAVA_HOME에 그 폴더를 지정하세요"
    ))
}

/// Of the classes that declare `main`, the one that the file is named after, or else the outermost.
fn main_class(folder: &Path, preferred: &str) -> Option<String> {
    let is_main = |method: &MethodInfo| {
        method.name == "main"
            && matches!(
                method.descriptor.to_string().as_str(),
                "([Ljava/lang/String;)V" | "()V"
            )
    };
    let declaring = WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter_map(|entry| {
            let bytes = std::fs::read(entry.path()).ok()?;
            let class = cafebabe::parse_class_with_options(
                &bytes,
                ParseOptions::default().parse_bytecode(false),
            )
            .ok()?;
            let method = class.methods.iter().filter(|method| is_main(method));
            let lacks_arguments = method
                .map(|method| method.descriptor.parameters.is_empty())
                .min()?;
            let name = class.this_class.replace('/', ".");
            Some((
                lacks_arguments,
                name.rsplit('.').next() != Some(preferred),
                name.contains('$'),
                name,
            ))
        });
    declaring.min().map(|(.., name)| name)
}
