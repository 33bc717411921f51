/// glibc's allocator keeps freed buffers per thread and fragments: under load it went past 512 MiB,
/// and tuned against that it grew with every million requests.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    gridjudge::run()
}
