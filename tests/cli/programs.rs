//! Right programs for the tests to hand to gridjudge, and ways to change and build them.
//!
//! They are in C, because every machine that can build gridjudge has a C compiler.
//!
//! gridjudge starts a program hundreds or thousands of times, so the choice of program decides
//! what a test costs. To keep a test cheap:
//!
//! - Use harmony, unless the test needs large inputs. The suite of 16932 has grids of a million
//!   cells.
//! - If the program gives no wrong answer, slow it down with [`with_pause`].

use std::process::Command;

use crate::Workspace;

/// A right program for 16932.
pub const RIGHT_C: &str = include_str!("../programs/union_find.c");

/// A right program for harmony.
pub const RIGHT_HARMONY_C: &str = include_str!("../programs/harmony.c");

/// Returns a C program with `code` added on new lines at the start of its `main`.
pub fn starting_with(source: &str, code: &str) -> String {
    const MAIN: &str = "int main(void) {";
    assert!(source.contains(MAIN));
    source.replace(MAIN, &format!("{MAIN}\n{code}"))
}

/// Returns a C program that sleeps for 25 ms before it starts its work.
///
/// When a program passes the suite, gridjudge tries it on random cases for about three seconds.
/// A fast program is started thousands of times in that stage, and keeps every core busy. A
/// program that sleeps goes through the same stage with about a hundred starts for each core.
pub fn with_pause(source: &str) -> String {
    format!(
        "#include <poll.h>\n{}",
        starting_with(source, "poll(0, 0, 25);")
    )
}

/// Compiles a C program to the file `right` in the workspace, so that a script can run it as
/// `./right`. It starts several times faster than `gridjudge solve`.
pub fn build_right(workspace: &Workspace, source: &str) {
    workspace.write("right.c", source);
    let status = Command::new("cc")
        .args(["-O1", "right.c", "-o", "right"])
        .current_dir(workspace.path())
        .status()
        .unwrap();
    assert!(status.success(), "right.c does not compile");
}
