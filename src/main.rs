//! The `gridjudge` binary. It chooses the allocator, and leaves the rest to `cli` in the library.

/// The server uses mimalloc, because glibc's allocator keeps freed buffers for each thread. Under
/// load that takes the process past 512 MiB, and its settings only trade this for a slow growth.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    gridjudge::run()
}
