//! Tests of `gridjudge test` on a source file, which gridjudge must build before it can run it.
//!
//! The programs have the habits of real learners, such as reading `input.txt`. They are all in C.
//! `.ci/steps/programs.sh` tests the languages that need other compilers.

use serde_json::{Value, json};

use crate::programs::{RIGHT_C, RIGHT_HARMONY_C, starting_with, with_pause};
use crate::{CommandOutput, Workspace, words};

/// Saves a C program and tests it. The file's name has Korean letters, a space and an upper-case
/// extension, as a learner's file may.
fn test_source(workspace: &Workspace, puzzle: &str, source: &str) -> CommandOutput {
    workspace.write("풀이 1.C", source);
    workspace.run(&["test", puzzle, "풀이 1.C", "--json", "--time-limit", "60"])
}

/// This test uses 16932, so that the files hold inputs of two megabytes.
#[test]
fn files_are_used_in_a_scratch_folder_and_their_line_is_named() {
    let workspace = Workspace::new();
    workspace.write("input.txt", "stale");
    let opens_files = format!(
        r#"freopen("{0}/input.txt", "r", stdin); freopen("{0}/out.txt", "w", stdout);"#,
        workspace.path().display()
    );
    let source = with_pause(&starting_with(RIGHT_C, &opens_files));
    let line_number = 1 + source.lines().position(|line| line == opens_files).unwrap();
    let output = test_source(&workspace, "16932", &source);
    let unconfined = workspace.run(&["test", "16932", "풀이 1.C", "--json", "--no-sandbox"]);
    assert_eq!(unconfined.json()["notes"], output.json()["notes"]);

    // On a judge it has no input and returns 1, although none of its answers is wrong.
    assert_eq!(output.code, 1);
    assert_eq!(output.json()["verdict"], "RTE");
    assert_eq!(output.json()["counterexample"], Value::Null);
    for note in [output.note("reads-file"), output.note("writes-file")] {
        assert_eq!(note["line"], line_number);
        let detail = note["detail"].as_str().unwrap();
        assert!(detail.ends_with(&format!("otherwise right.\n{opens_files}")));
    }

    // The learner's own files are untouched.
    assert_eq!(workspace.read("input.txt"), "stale");
    assert!(!workspace.path().join("out.txt").exists());
}

#[test]
fn a_file_that_is_opened_only_outside_a_judge_is_no_fault() {
    let guarded = r#"
        #ifndef ONLINE_JUDGE
        freopen("in.txt", "r", stdin);
        #endif
        if (fopen("a.txt", "r")) freopen("a.txt", "r", stdin);
        int local_variable;
        fprintf(stderr, "this differs from run to run: %p\n", (void *)&local_variable);
    "#;
    let source = with_pause(&starting_with(RIGHT_HARMONY_C, guarded));
    let output = test_source(&Workspace::new(), "harmony", &source);
    assert_eq!(output.code, 0);
    assert_eq!(output.json()["notes"], json!([]));
}

/// Tests a C program for harmony that takes extra memory when its input is 1×1. It fills one MiB
/// after another for as long as the C expression `goes_on` is true. The expression can use `mib`,
/// the amount so far.
///
/// Filling memory is slow, so it must not happen on every run. The suite has no 1×1 input, and the
/// test adds one as the learner's own case.
fn test_taking_memory(source: &str, goes_on: &str) -> CommandOutput {
    let takes_memory = format!(
        "if (getchar() == '1' && getchar() == '\\n') {{
            char *volatile block;
            for (int mib = 0; {goes_on}; mib++) memset(block = malloc(1 << 20), 1, 1 << 20);
        }}
        rewind(stdin);"
    );
    let headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";
    let source = starting_with(source, &takes_memory);
    let workspace = Workspace::new();
    workspace.write("main.c", &format!("{headers}{source}"));
    workspace.write("mine/1.in", "1\n7\n");
    workspace.run(&words(
        "test harmony main.c --json --time-limit 60 --cases mine",
    ))
}

#[test]
fn memory_over_the_limit_is_mle_even_with_right_answers() {
    let output = test_taking_memory(RIGHT_HARMONY_C, "mib < 90");
    output.assert_says(1, "MB of 80 MB");
    assert_eq!(output.json()["verdict"], "MLE");
    assert!(
        output
            .note("memory")
            .to_string()
            .contains("Every answer that it gave was right")
    );
}

#[test]
fn scanf_s_is_ce_with_advice_and_json_has_the_report() {
    let source = with_pause(RIGHT_HARMONY_C).replace("scanf", "scanf_s");
    let line = source.lines().position(|line| line.contains("scanf_s"));
    let comment = "/* It calls\nscanf_s. */\n";
    let output = test_source(&Workspace::new(), "harmony", &format!("{comment}{source}"));
    assert_eq!(output.json()["verdict"], "CE");
    assert_eq!(output.note("visual-studio")["line"], line.unwrap() + 3);
    assert_eq!(
        test_source(&Workspace::new(), "harmony", "(").json()["verdict"],
        "CE"
    );
}

#[test]
fn a_wrong_program_that_maps_its_input_is_not_told_that_it_never_reads_it() {
    let source = "#include <stdio.h>\n#include <sys/mman.h>
        int main(void) { putchar(*(char *)mmap(0, 9, PROT_READ, MAP_PRIVATE, 0, 0)); }";
    assert_eq!(
        test_source(&Workspace::new(), "harmony", source).json()["notes"],
        json!([])
    );
}

#[test]
fn a_program_that_crashes_at_once_is_not_told_that_it_never_reads() {
    let source = "#include <stdlib.h>\nint main(void) { abort(); }";
    let output = test_source(&Workspace::new(), "harmony", source);
    assert_eq!(output.json()["verdict"], "RTE");
    assert!(!output.stdout.contains("reads-file"));
}

#[test]
fn a_full_disk_is_no_compile_error() {
    let workspace = Workspace::new();
    workspace.write_script(
        "bin/cc",
        "echo 'cannot write: No space left on device' >&2; exit 1",
    );
    workspace.write("main.c", RIGHT_HARMONY_C);
    let compiler = workspace.path().join("bin/cc");
    let output = workspace.run_with_env(
        &words("test harmony main.c"),
        "CC",
        compiler.to_str().unwrap(),
    );
    output.assert_says(2, "ran out of disk space");
}

#[test]
fn a_program_that_takes_memory_without_end_is_stopped() {
    // The program is right on the other inputs, because a wrong answer would outrank MLE.
    let output = test_taking_memory(&with_pause(RIGHT_HARMONY_C), "1");
    assert_eq!(output.json()["verdict"], "MLE");
    output.note("memory");
}

#[test]
fn the_usual_variables_choose_the_compiler_and_its_flags() {
    let workspace = Workspace::new();
    // The program compiles only if a flag defines WORDS.
    workspace.write(
        "main.c",
        "#include \"beside.h\"\nint main(void) { puts(WORDS); }",
    );
    workspace.write("beside.h", "#include <stdio.h>");
    let args = words("test harmony main.c");
    let test = |variable, value| workspace.run_with_env(&args, variable, value);

    test("CFLAGS", r#"-O1 -DWORDS='"two words"'"#).assert_says(1, "two words");
    test("CC", "no-such-compiler").assert_says(2, "no-such-compiler was not found");
    test("CFLAGS", "").assert_says(2, "main.c does not compile");
}

#[test]
fn a_javac_without_a_jdk_behind_it_is_no_compile_error() {
    let workspace = Workspace::new();
    workspace.write_script("stub/bin/javac", "echo 'No Java runtime' >&2; exit 1");
    workspace.write("Main.java", "class Main {}");
    let home = workspace.path().join("stub");
    let args = ["grade", "harmony", "Main.java", "--json"];
    let output = workspace.run_with_env(&args, "JAVA_HOME", home.to_str().unwrap());

    let row = &output.json()[0];
    assert_eq!(row["verdict"], "SKIP");
    assert!(row["reason"].as_str().unwrap().contains("JDK"), "{row}");
}
