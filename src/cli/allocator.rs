//! Making glibc's allocator reuse large buffers, so that the process stays close to its budget.

/// By default each thread has an arena that keeps what was freed in it, which under load held over
/// 200 MiB beyond the budget. One arena hands those buffers to the next request instead. Keeping
/// some free memory there also spares every large request its page faults.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "glibc's settings have no safe interface")]
pub fn reuse_large_buffers() {
    let settings = [
        ("MALLOC_ARENA_MAX", libc::M_ARENA_MAX, 1),
        ("MALLOC_MMAP_THRESHOLD_", libc::M_MMAP_THRESHOLD, 32 << 20),
        ("MALLOC_TRIM_THRESHOLD_", libc::M_TRIM_THRESHOLD, 96 << 20),
    ];
    for (variable, setting, value) in settings {
        if std::env::var_os(variable).is_none() {
            // SAFETY: it takes two integers, and the caller has not started another thread yet.
            unsafe { libc::mallopt(setting, value) };
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn reuse_large_buffers() {}
