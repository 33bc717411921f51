//! Tests of `gridjudge test` on a source file, which gridjudge must build before it can run it.
//!
//! The programs have the habits of real learners, such as reading `input.txt`. They are all in C.
//! `.ci/programs.sh` tests the languages that need other compilers.

use serde_json::{Value, json};

use crate::{CommandOutput, RIGHT_C, Workspace, words};

/// Tests a right program for 16932, with `code` added as the first lines of its `main`. The
/// file's name has Korean letters, a space and an upper-case extension, as a learner's file may.
fn test_with(workspace: &Workspace, code: &str) -> CommandOutput {
    let source = RIGHT_C.replace("main(void) {\n", &format!("main(void) {{\n{code}\n"));
    workspace.write("풀이 1.C", &source);
    workspace.run(&["test", "16932", "풀이 1.C", "--json", "--time-limit", "60"])
}

#[test]
fn files_are_used_in_a_scratch_folder_and_their_line_is_named() {
    let workspace = Workspace::new();
    workspace.write("input.txt", "stale");
    let opens_files = format!(
        r#"freopen("{0}/input.txt", "r", stdin); freopen("{0}/out.txt", "w", stdout);"#,
        workspace.path().display()
    );
    let output = test_with(&workspace, &opens_files);

    // A contest would reject the program, although none of its answers is wrong.
    assert_eq!(output.code, 1);
    assert_eq!(output.json()["verdict"], "WA");
    assert_eq!(output.json()["counterexample"], Value::Null);
    for note in [output.note("reads-file"), output.note("writes-file")] {
        assert_eq!(note["line"], 17);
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
    "#;
    let output = test_with(&Workspace::new(), guarded);
    assert_eq!(output.code, 0);
    assert_eq!(output.json()["notes"], json!([]));
}

/// Tests a program that prints nothing, and fills one MiB after another for as long as the C
/// expression `goes_on` is true. The expression can use `mib`, the amount so far.
fn test_taking_memory(goes_on: &str) -> CommandOutput {
    let source = format!(
        "#include <stdlib.h>
        #include <string.h>
        char *volatile block;
        int main(void) {{
            for (int mib = 0; {goes_on}; mib++) memset(block = malloc(1 << 20), 1, 1 << 20);
        }}"
    );
    let workspace = Workspace::new();
    workspace.write("main.c", &source);
    workspace.run(&words("test harmony main.c --json --time-limit 60"))
}

#[test]
fn memory_over_the_contest_s_limit_is_only_a_note() {
    let output = test_taking_memory("mib < 90");
    assert_eq!(output.json()["verdict"], "WA");
    let detail = output.note("memory")["detail"].to_string();
    assert!(detail.contains("allows 80 MB"), "{detail}");
}

#[test]
fn a_program_that_takes_memory_without_end_is_stopped() {
    let output = test_taking_memory("1");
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
