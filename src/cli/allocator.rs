//! Keeping the process's memory close to the budget.

/// glibc gives each thread an arena, and each arena keeps the large buffers that were freed in it.
/// Under load that held over 200 MiB beyond the budget. With one arena, the next request reuses them.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "glibc's settings have no safe interface")]
pub fn share_one_arena() {
    if std::env::var_os("MALLOC_ARENA_MAX").is_none() {
        // SAFETY: it takes two integers, and the caller has not started another thread yet.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn share_one_arena() {}
