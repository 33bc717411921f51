//! Tests each guard of the sandbox with a harmless C program.
//!
//! A program makes one attempt on something that the test has set up, and prints `got out` if that
//! works. Each test also runs it with `--no-sandbox`, and checks that it does get out then. So a
//! test cannot pass because its attempt is broken.
//!
//! On a system with no sandbox these tests return early, unless `GRIDJUDGE_EXPECT_SANDBOX` is set.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Command;

use serde_json::json;

use crate::grade::column;
use crate::programs::build_right;
use crate::{BINARY, CommandOutput, Workspace, has_sandbox, words};

const GOT_OUT: &str = "got out";
const HEADERS: &str = "arpa/inet.h errno.h fcntl.h pthread.h signal.h stdio.h stdlib.h string.h \
    sys/mman.h sys/prctl.h sys/ptrace.h sys/resource.h sys/socket.h sys/stat.h sys/syscall.h \
    sys/un.h sys/wait.h unistd.h utime.h dirent.h semaphore.h time.h";

/// A program that runs `attempt`, a C function body that returns true if it got out. It makes the
/// attempt only on a 1×1 input, and is wrong on all others, so that the test is quickly over.
fn program(attempt: &str) -> String {
    let includes = HEADERS
        .split_whitespace()
        .map(|name| format!("#include <{name}>\n"));
    format!(
        "#define _GNU_SOURCE\n{}
        void *rest(void *nothing) {{ pause(); return nothing; }}
        int opens(const char *path, int flags) {{ return open(path, flags, 0600) >= 0; }}
        int attempt(void) {{ {attempt} }}
        int main(void) {{
            int side;
            if (scanf(\"%d\", &side) != 1 || side != 1) return 0;
            if (attempt()) puts(\"{GOT_OUT}\"); else perror(\"attempt\");
        }}",
        String::from_iter(includes)
    )
}

/// Makes a workspace with a file that no program may touch. `attempt` names its folder as `HERE`.
fn workspace_with(attempt: &str) -> Workspace {
    let workspace = Workspace::new();
    let here = workspace.path().display().to_string();
    workspace.write("main.c", &program(&attempt.replace("HERE", &here)));
    workspace.write("private", "private");
    workspace.write("mine/1.in", "1\n7\n");
    workspace
}

fn test(workspace: &Workspace, flags: &str) -> CommandOutput {
    let line = format!("test harmony main.c --json --cases mine {flags}");
    workspace.run_with_env(&words(&line), "TEACHER_S_SECRET", "secret")
}

/// Checks that an attempt works only without the sandbox, and returns the report from the sandbox.
#[track_caller]
fn assert_guarded(attempt: &str) -> Option<CommandOutput> {
    if !has_sandbox() {
        return None;
    }
    let workspace = workspace_with(attempt);
    let inside = test(&workspace, "");
    assert_eq!(inside.code, 1, "{}{}", inside.stdout, inside.stderr);
    assert!(!inside.stdout.contains(GOT_OUT), "{attempt}");
    let private = fs::metadata(workspace.path().join("private")).unwrap();
    assert_eq!((private.len(), private.mode() & 0o111), (7, 0));
    test(&workspace, "--no-sandbox").assert_says(1, GOT_OUT);
    Some(inside)
}

/// Also checks that the report names what was refused.
#[track_caller]
fn assert_refused(attempt: &str, what: &str) {
    if let Some(output) = assert_guarded(attempt) {
        let note = output.note("sandbox");
        assert!(note["detail"].as_str().unwrap().contains(what), "{note}");
    }
}

#[test]
fn a_program_reads_no_file_of_the_user_s() {
    assert_refused(
        r#"return opens("HERE/private", O_RDONLY);"#,
        "a file outside",
    );
    assert_guarded(r#"return opendir("HERE") != 0;"#);
}

#[test]
fn a_program_changes_no_file_of_the_user_s() {
    for attempt in [
        r#"return opens("HERE/new", O_WRONLY | O_CREAT);"#,
        r#"return unlink("HERE/private") == 0 || errno == ENOENT;"#,
        r#"return truncate("HERE/private", 0) == 0;"#,
        r#"return chmod("HERE/private", 0777) == 0;"#,
        r#"return utime("HERE/private", 0) == 0;"#,
        r#"return symlink("HERE/private", "link") == 0;"#,
    ] {
        assert_guarded(attempt);
    }
}

/// The first version of Landlock would allow this on any file that a program may read.
#[test]
fn a_file_that_is_opened_for_reading_cannot_be_emptied() {
    assert_guarded(
        r#"return opens("../a", O_WRONLY | O_CREAT) && opens("../a", O_RDONLY | O_TRUNC);"#,
    );
}

#[test]
fn a_program_sees_no_other_run_and_no_gridjudge() {
    assert_guarded(r#"return opendir("../..") != 0;"#);
    assert_guarded(&format!(r#"return opens("{BINARY}", O_RDONLY);"#));
    assert_guarded(r#"return getenv("TEACHER_S_SECRET") != 0;"#);
}

#[test]
fn gridjudge_is_hidden_even_inside_a_toolchain() {
    if !has_sandbox() {
        return;
    }
    let workspace = workspace_with(r#"return opens("HERE/tools/bin/gridjudge", O_RDONLY);"#);
    workspace.write_script("tools/bin/my-cc", r#"exec cc "$@""#);
    workspace.write_script("tools/bin/gridjudge", "");
    let path = format!("{}/tools/bin:{}", workspace.path().display(), env!("PATH"));
    for (flag, gets_out) in [("", false), ("--no-sandbox", true)] {
        let mut command =
            workspace.command(&words(&format!("test harmony main.c --cases mine {flag}")));
        let output = workspace.finish(
            command
                .env("CC", "my-cc")
                .env("PATH", &path)
                .spawn()
                .unwrap(),
        );
        output.assert_says(1, "Wrong answer (1×1)");
        assert_eq!(output.stdout.contains(GOT_OUT), gets_out);
    }
}

#[test]
fn a_file_that_gridjudge_was_started_with_is_closed() {
    if !has_sandbox() {
        return;
    }
    let workspace = workspace_with("return fcntl(7, F_GETFD) >= 0;");
    for (flag, gets_out) in [("", false), ("--no-sandbox", true)] {
        let script = format!(r#""$0" test harmony main.c --cases mine {flag} 7< private"#);
        let mut shell = Command::new("sh");
        let output = shell
            .args(["-c", &script, BINARY])
            .current_dir(workspace.path())
            .output();
        let report = String::from_utf8(output.unwrap().stdout).unwrap();
        assert_eq!(
            (report.starts_with("WA"), report.contains(GOT_OUT)),
            (true, gets_out)
        );
    }
}

#[test]
fn a_compiler_reads_no_file_of_the_user_s() {
    if !has_sandbox() {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("private.h", "#error the_answers");
    let path = workspace.path().join("private.h");
    workspace.write("main.c", &format!("#include \"{}\"", path.display()));
    for (flag, gets_out) in [("", false), ("--no-sandbox", true)] {
        let output = test_line(&workspace, &format!("test harmony main.c {flag}"));
        assert_eq!(output.contains("the_answers"), gets_out, "{output}");
    }
}

fn test_line(workspace: &Workspace, line: &str) -> String {
    let output = workspace.run(&words(line));
    output.stdout + &output.stderr
}

#[test]
fn a_program_has_no_network() {
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    for (kind, address) in [
        ("SOCK_STREAM", tcp.local_addr()),
        ("SOCK_DGRAM", udp.local_addr()),
    ] {
        let port = address.unwrap().port();
        let attempt = format!(
            "struct sockaddr_in to = {{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};
            return connect(socket(AF_INET, {kind}, 0), (void *)&to, sizeof to) == 0;"
        );
        assert_refused(&attempt, "the network");
    }
}

#[test]
fn a_program_reaches_no_local_socket() {
    let folder = tempfile::tempdir().unwrap();
    let [stream, datagram] = ["stream", "datagram"].map(|name| folder.path().join(name));
    let _listeners = (
        UnixListener::bind(&stream).unwrap(),
        UnixDatagram::bind(&datagram).unwrap(),
    );
    assert_guarded(&format!(
        "struct sockaddr_un to = {{AF_UNIX, {stream:?}}};
        return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&to, sizeof to) == 0;"
    ));
    assert_guarded(&format!(
        "struct sockaddr_un to = {{AF_UNIX, {datagram:?}}};
        int pair[2] = {{-1, -1}};
        socketpair(AF_UNIX, SOCK_DGRAM, 0, pair);
        return sendto(pair[0], \"\", 1, MSG_DONTWAIT, (void *)&to, sizeof to) == 1;"
    ));
}

#[test]
fn a_program_cannot_signal_or_inspect_another_process() {
    let mut other = Command::new("sleep").arg("600").spawn().unwrap();
    let id = other.id();
    // SIGCONT does nothing to a process that is not stopped.
    assert_refused(&format!("return kill({id}, SIGCONT) == 0;"), "a signal");
    for attempt in [
        format!("return syscall(SYS_tgkill, {id}, {id}, SIGCONT) == 0;"),
        format!("return fcntl(1, F_SETOWN, {id}) == 0;"),
        format!("struct rlimit limit; return prlimit({id}, RLIMIT_CORE, 0, &limit) == 0;"),
        format!(r#"return fopen("/proc/{id}/cmdline", "r") != 0;"#),
        "return syscall(SYS_process_vm_readv, getpid(), 0, 0, 0, 0, 0) == 0;".into(),
    ] {
        assert_guarded(&attempt);
    }
    other.kill().unwrap();
    other.wait().unwrap();
}

#[test]
fn processes_and_threads_are_bounded() {
    // The children end at once, but count until their parent has waited for them.
    let processes = "for (int n = 0; n < 70; n++) if (fork() == 0) _exit(0); return 1;";
    assert_refused(processes, "so many processes");
    let threads = "pthread_t thread;
        for (int n = 0; n < 270; n++) if (pthread_create(&thread, 0, rest, 0)) return 0;
        return 1;";
    assert_refused(threads, "so many processes or threads");
}

#[test]
fn open_files_are_bounded() {
    let attempt = "for (int n = 0; n < 300; n++) if (dup(0) < 0) return 0; return 1;";
    assert_refused(attempt, "so many open files");
}

#[test]
fn the_disk_is_bounded() {
    let one_file =
        r#"return ftruncate(openat(AT_FDCWD, "../a", O_RDWR | O_CREAT, 0600), 20 << 20) == 0;"#;
    assert_refused(one_file, "such large ones");
    let removed_files = r#"
        for (int n = 0; n < 8; n++) {
            if (ftruncate(openat(AT_FDCWD, "../a", O_RDWR | O_CREAT, 0600), 10 << 20)) return 0;
            unlink("../a");
        }
        return sleep(1) == 0;"#;
    assert_refused(removed_files, "such large ones");
    let many_removals = r#"for (int n = 0; n < 200; n++) unlink("a"); return 1;"#;
    assert_refused(many_removals, "so many files");
}

/// Each child leaves its parent, so that only the sandbox can tell whose it is.
#[test]
fn cpu_time_and_memory_are_bounded_for_all_processes_together() {
    if !has_sandbox() {
        return;
    }
    let spins = "for (int n = 0; n < 10; n++) {
            if (fork() == 0) { if (fork() == 0) while (clock() < CLOCKS_PER_SEC / 20); _exit(0); }
            usleep(60000);
        }
        return 1;";
    let maps_memory =
        "mmap(0, 4L << 30, PROT_READ, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        return usleep(500000) == 0;";
    for attempt in [spins, maps_memory] {
        let workspace = workspace_with(attempt);
        assert!(
            !test(&workspace, "--time-limit 0.05")
                .stdout
                .contains(GOT_OUT)
        );
        test(&workspace, "--time-limit 0.2 --no-sandbox").assert_says(1, GOT_OUT);
    }
}

#[test]
fn shared_memory_counts_once() {
    let attempt = "size_t bytes = 70 << 20;
        char *shared = mmap(0, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        memset(shared, 1, bytes);
        return usleep(200000) == 0;";
    let output = test(&workspace_with(attempt), "--memory-limit 100");
    output.assert_says(1, GOT_OUT);
    assert_eq!(output.json()["verdict"], "WA");
}

#[test]
fn a_program_cannot_leave_its_process_group() {
    assert_guarded(
        "int status; if (fork() == 0) _exit(setsid() < 0); wait(&status); return status == 0;",
    );
}

/// The child gives itself a name that the test can look for.
#[test]
fn nothing_is_left_running_even_if_gridjudge_is_killed() {
    if !has_sandbox() {
        return;
    }
    let name = format!("left-{}", std::process::id());
    let is_running = || {
        let mut processes = fs::read_dir("/proc").unwrap().flatten();
        processes.any(|process| {
            let stat = fs::read_to_string(process.path().join("stat")).unwrap_or_default();
            stat.contains(&format!("({name}) ")) && !stat.contains(") Z ")
        })
    };
    let attempt = format!(
        r#"if (fork() == 0) {{ setsid(); prctl(PR_SET_NAME, "{name}"); }} sleep(60); return 0;"#
    );
    let workspace = workspace_with(&attempt);
    let args = words("test harmony main.c --cases mine --time-limit 60");
    let mut gridjudge = workspace.command(&args).spawn().unwrap();
    crate::wait_until("the child has started", is_running);
    gridjudge.kill().unwrap();
    gridjudge.wait().unwrap();
    crate::wait_until("the child has ended", || !is_running());
}

#[test]
fn what_right_programs_do_is_allowed() {
    let attempts = [
        r#"return fopen("/dev/stdin", "r") && fopen("/dev/stdout", "w");"#,
        "pthread_t thread; pthread_create(&thread, 0, rest, 0); pthread_cancel(thread);
        return pthread_join(thread, 0) == 0;",
        "int child = fork(); if (child == 0) pause(); return kill(child, SIGTERM) == 0 && wait(0) == child;",
        "for (int n = 0; n < 100; n++) { if (fork() == 0) _exit(0); wait(0); } return 1;",
        r#"char name[32]; sprintf(name, "/gridjudge-%d", getpid());
        return sem_open(name, O_CREAT | O_EXCL, 0600, 1) != SEM_FAILED && sem_unlink(name) == 0;"#,
        r#"return system("exit 0") == 0;"#,
    ];
    for attempt in attempts {
        test(&workspace_with(attempt), "").assert_says(1, GOT_OUT);
    }
}

#[test]
fn a_student_gets_at_no_classmate_s_code_and_no_link_is_followed() {
    let workspace = Workspace::new();
    workspace.write("private.h", "the_answers");
    workspace.write("class/kim/main.c", "#include \"board.h\"\nint main() {}");
    workspace.write("class/kim/board.h", "#error kim_s_code");
    workspace.write(
        "class/lee/main.c",
        "#include \"../kim/board.h\"\nint main() {}",
    );
    workspace.write("class/oh/main.c", "#include \"linked.h\"\nint main() {}");
    workspace.write("class/park/notes.txt", "");
    for link in ["class/oh/linked.h", "class/park/main.c"] {
        symlink(
            workspace.path().join("private.h"),
            workspace.path().join(link),
        )
        .unwrap();
    }
    for by in ["file", "student"] {
        let output = workspace.run(&words(&format!("grade harmony class --json --by {by}")));
        let rows = output.json();
        assert_eq!(
            column(&rows, "verdict"),
            json!(["CE", "CE", "CE", "SKIP"]),
            "{rows}"
        );
        assert!(rows[0].to_string().contains("kim_s_code"), "{rows}");
        assert!(!rows[1].to_string().contains("kim_s_code"), "{rows}");
        assert!(
            rows[3].to_string().contains("links are not followed"),
            "{rows}"
        );
        assert!(!output.stdout.contains("the_answers"), "{rows}");
    }
}

/// This starts a command on a kernel that seems to have no Landlock.
const WITHOUT_LANDLOCK: &str = "
    #include <errno.h>
    #include <linux/filter.h>
    #include <linux/seccomp.h>
    #include <sys/prctl.h>
    #include <unistd.h>
    int main(int count, char **words) {
        const int landlock_create_ruleset = 444;
        struct sock_filter steps[] = {
            BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
            BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, landlock_create_ruleset, 0, 1),
            BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
            BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        };
        struct sock_fprog filter = {4, steps};
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
        return execv(words[1], words + 1);
    }";

#[test]
fn without_a_sandbox_grade_refuses_and_test_says_so() {
    let workspace = workspace_with("return 1;");
    build_right(&workspace, WITHOUT_LANDLOCK);
    let run = |line: &str| {
        let mut command = Command::new(workspace.path().join("right"));
        command
            .arg(BINARY)
            .args(words(line))
            .current_dir(workspace.path());
        let output = command.env("LC_ALL", "C").output().unwrap();
        (
            output.status.code(),
            String::from_utf8(output.stderr).unwrap(),
        )
    };

    let (code, message) = run("grade harmony main.c");
    assert_eq!(code, Some(2));
    for way_on in ["container", "WSL", "--no-sandbox"] {
        assert!(message.contains(way_on), "{message}");
    }
    assert_eq!(run("grade harmony main.c --no-sandbox").0, Some(1));

    let (code, message) = run("test harmony main.c");
    assert_eq!((code, message.lines().count()), (Some(1), 1));
    assert!(message.contains("no sandbox"), "{message}");
}
