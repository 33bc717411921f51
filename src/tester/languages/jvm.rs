//! Java and Kotlin, with a JDK.
//!
//! A judge wants `public class Main` with no package, but a solution on a learner's disk can have any
//! names. So this module lets `javac` say what the file must be called, and then searches the class
//! files for the `main` method.
//!
//! A *host* is one JVM that runs the program on many inputs, which `tester::shortcut` uses.

use std::path::{Path, PathBuf};

use cafebabe::ParseOptions;
use walkdir::WalkDir;

use super::{Builder, BuiltProgram, made_safe};
use crate::i18n::{Message, message};
use crate::puzzles::Language;
use crate::tester::data_files::bare_code;
use crate::tester::limits::RunLimits;
use crate::tester::program::{Program, WorkingFolder};
use crate::tester::{Abort, pattern, toolchain};

/// The flags that make a JVM read and print UTF-8, whatever the system's code page is.
const IN_UTF8: [&str; 3] = [
    "-Dfile.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
];

/// This keeps a JVM from spending time on optimisations that a short run never gains from.
const ONLY_QUICK_JIT: &str = "-XX:TieredStopAtLevel=1";
/// A JVM sizes its heap by the machine's memory, and collects garbage only when that heap is full. These
/// flags make a program take the same memory on every machine. The largest heap is a judge's.
const HEAP: [&str; 3] = ["-XX:+UseSerialGC", "-Xms384m", "-Xmx1920m"];
/// A host has a small heap, so that it gives up on a program whose memory needs measuring. These flags
/// come after [`HEAP`], and so win over it.
const HEAP_OF_HOST: [&str; 2] = ["-Xms64m", "-Xmx64m"];
/// The folder of a build that holds the copies of the source's helpers.
const HELPERS: &str = "helpers";

/// Adds the flags of a judge to a `java` command. Stack traces are kept short, so that the name of
/// an exception stays in the part of standard error that is kept.
pub fn java(java: Program, stack_mib: u64) -> Program {
    let flags = [
        "-DONLINE_JUDGE=true",
        "-XX:-UsePerfData",
        "-XX:MaxJavaStackTraceDepth=100",
    ];
    java.args([format!("-Xss{stack_mib}m")])
        .args(flags)
        .args(IN_UTF8)
}

impl Builder<'_> {
    pub(super) fn java(&self) -> Result<BuiltProgram, Abort> {
        self.copy_java_helpers()?;
        let (file, host_classes) = std::thread::scope(|scope| {
            let host_classes = scope.spawn(|| self.compile_jvm_host());
            (self.compile_java(), host_classes.join())
        });
        let file = file?;
        let class_of_file = file.trim_end_matches(".java");
        let main = main_class(self.folder.path(), class_of_file).ok_or_else(no_main_method)?;
        // The run's own folder is on the class path, because a program may read its input as a resource.
        let program = self
            .jvm()?
            .args(["-cp"])
            .args([std::env::join_paths([self.folder.path(), Path::new(".")])
                .map_err(Message::verbatim)?])
            .args([&main]);
        let built = self.built(program, &file, Vec::new());
        let host = match host_classes.expect("compiling the host does not panic")? {
            Some(classes) => Some(self.jvm_host(&classes, &main)?),
            None => None,
        };
        Ok(BuiltProgram {
            host: host.map(|host| host.in_folder(built.program.folder.clone())),
            ..built
        })
    }

    /// Copies the source's helpers to where javac looks for them.
    fn copy_java_helpers(&self) -> Result<(), Abort> {
        // Of two files with one name the nearer comes first, and so is written last.
        for helper in self.project.helpers.iter().rev() {
            let copy = Path::new(HELPERS)
                .join(helper.package_path())
                .join(helper.name());
            let code = made_safe(self.runner, helper.language, &helper.text);
            self.write(copy, &code)?;
        }
        Ok(())
    }

    /// Returns the folder with the host's classes, unless this JDK cannot compile them. They are compiled
    /// only once, however many programs are tested.
    fn compile_jvm_host(&self) -> Result<Option<PathBuf>, Abort> {
        let classes = self.runner.scratch().join("jvm-host");
        if std::fs::create_dir(&classes).is_ok() {
            let source = classes.join("GridJudge.java");
            std::fs::write(&source, include_str!("../../java/GridJudge.java"))?;
            let javac = quick_javac()?
                .args([source])
                .in_folder(WorkingFolder::In(classes.clone()));
            self.runner.run(&javac, "", RunLimits::OF_TOOL)?;
        }
        let is_compiled = classes.join("GridJudge$Host.class").exists();
        Ok(is_compiled.then_some(classes))
    }

    /// The command that runs a main class on many inputs in one JVM.
    fn jvm_host(&self, classes: &Path, main: &str) -> Result<Program, Abort> {
        let jvm = self.jvm()?.args(HEAP_OF_HOST).args([ONLY_QUICK_JIT]);
        Ok(jvm
            .args(["-cp"])
            .args([classes])
            .args(["GridJudge$Host"])
            .args([self.folder.path()])
            .args([main])
            .reading([classes, self.folder.path()]))
    }

    /// Compiles the source, and returns the name that its copy had to have.
    fn compile_java(&self) -> Result<String, Abort> {
        // javac wants the file named after its public class. If this guess is wrong, it says so.
        let code = bare_code(Language::Java, &self.code);
        let public_class = pattern(r"(?m)^public\s+class\s+(\w+)[\s{]").captures(&code);
        let guess = format!(
            "{}.java",
            public_class.as_ref().map_or("Main", |found| &found[1])
        );
        let first_try = self.run_tool(self.javac(&guess)?)?;
        if first_try.has_succeeded() {
            return Ok(guess);
        }
        match pattern(r"in a file named ([^\s/\\]+\.java)").captures(&first_try.stderr) {
            Some(wanted) => {
                let file = &wanted[1];
                self.compile(self.javac(file)?, file)?;
                Ok(file.into())
            }
            None => Err(self.compile_error(&first_try, &guess)),
        }
    }

    /// Saves the code as `file`, and returns the command that compiles it.
    fn javac(&self, file: &str) -> Result<Program, Abort> {
        self.write(file, &self.code)?;
        Ok(quick_javac()?.args(["-sourcepath", HELPERS, "-d", ".", file]))
    }

    pub(super) fn kotlin(&self) -> Result<BuiltProgram, Abort> {
        self.write("Main.kt", &self.code)?;
        let flags = ["-nowarn", "-include-runtime", "-d", "main.jar", "Main.kt"];
        self.compile(toolchain::KOTLINC.clone()?.args(flags), "Main.kt")?;
        let jar = self.folder.path().join("main.jar");
        Ok(self.built(
            self.jvm()?.args(["-jar"]).args([jar]),
            "Main.kt",
            Vec::new(),
        ))
    }

    fn jvm(&self) -> Result<Program, Abort> {
        Ok(java(toolchain::JAVA.clone()?, self.limits.stack_mib).args(HEAP))
    }
}

/// `javac` with the flags that make it start quickly. It speaks English, because its messages are read.
fn quick_javac() -> Result<Program, Abort> {
    let of_its_jvm = [
        ONLY_QUICK_JIT,
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Duser.language=en",
    ];
    let of_its_jvm = of_its_jvm
        .iter()
        .chain(&IN_UTF8)
        .map(|flag| format!("-J{flag}"));
    Ok(toolchain::JAVAC.clone()?.args(of_its_jvm).args([
        "-nowarn",
        "-proc:none",
        "-encoding",
        "UTF-8",
    ]))
}

fn no_main_method() -> Abort {
    Abort::DoesNotCompile(message!(
        "it has no class with a main method",
        "main 메서드가 있는 클래스가 없습니다"
    ))
}

/// A class that declares `main`. The lowest in the order of these fields is the one to run.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MainClass {
    /// Its `main` takes no `String[]`, which only the newest versions of Java allow.
    lacks_arguments: bool,
    is_not_named_like_the_file: bool,
    is_nested: bool,
    /// The full name, with its package.
    name: String,
}

/// Finds the class to run among the class files in a folder.
fn main_class(folder: &Path, class_of_file: &str) -> Option<String> {
    let files = WalkDir::new(folder).into_iter().flatten();
    let classes = files.filter_map(|file| MainClass::read(file.path(), class_of_file));
    Some(classes.min()?.name)
}

impl MainClass {
    /// Reads a file, if it is a class file whose class declares `main`.
    fn read(path: &Path, class_of_file: &str) -> Option<Self> {
        let bytes = std::fs::read(path).ok()?;
        let mut options = ParseOptions::default();
        let class =
            cafebabe::parse_class_with_options(&bytes, options.parse_bytecode(false)).ok()?;
        let has_main = |signature: &str| {
            let mut methods = class.methods.iter();
            methods
                .any(|method| method.name == "main" && method.descriptor.to_string() == signature)
        };
        let lacks_arguments = !has_main("([Ljava/lang/String;)V");
        if lacks_arguments && !has_main("()V") {
            return None;
        }
        let name = class.this_class.replace('/', ".");
        Some(Self {
            lacks_arguments,
            is_not_named_like_the_file: name.rsplit('.').next() != Some(class_of_file),
            is_nested: name.contains('$'),
            name,
        })
    }
}
