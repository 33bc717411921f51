//! The `latency` section: the time of one request for a 1000×1000 grid of 16932.
//!
//! For each pattern, gridjudge is compared with three things:
//!
//! - the textbook server;
//! - the *floor*, which is the time to send the body to a server that does no work;
//! - OpenCV, which labels the same grid with no HTTP and no parsing. It is included if `python3`,
//!   or `$PYTHON`, can import `cv2`.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::measure::{median_ms, print_row, print_table_head};
use crate::support::{Sample, Server, Size};
use crate::textbook::floor_call;

/// The patterns of 16932 that are measured.
pub const PATTERNS: [&str; 9] = [
    "noise-10",
    "random",
    "noise-59",
    "noise-70",
    "noise-90",
    "checkerboard",
    "snake",
    "blocks",
    "stripes",
];

/// The median milliseconds of a request with one JSON body.
struct Times {
    textbook: f64,
    gridjudge: f64,
    floor: f64,
}

impl Times {
    /// Measures the times for `body`, which is `sample` written as JSON.
    async fn measure(gridjudge: &Server, textbook: &Server, sample: &Sample, body: &str) -> Self {
        let calls = [sample.call("/16932", body)];
        Self {
            textbook: median_ms(textbook, &calls).await,
            gridjudge: median_ms(gridjudge, &calls).await,
            floor: median_ms(textbook, &[floor_call(body)]).await,
        }
    }

    /// Returns how many times faster gridjudge is than the textbook server.
    fn speedup(&self) -> f64 {
        self.textbook / self.gridjudge
    }
}

/// Measures every pattern, and prints the table.
pub async fn run(gridjudge: &Server, textbook: &Server) {
    println!(
        "\n16932, 1000×1000, median ms for one request; JSON is compact / with Python's spacing\n"
    );
    print_table_head(&[
        "Pattern",
        "Textbook",
        "gridjudge",
        "As text",
        "Floor",
        "OpenCV",
        "Textbook ÷ gridjudge",
        "OpenCV ÷ slowest form",
    ]);
    let mut speedups = Vec::new();
    for pattern in PATTERNS {
        let sample = gridjudge
            .generate("16932", pattern, 1, Size::square(1000))
            .await;
        let compact_body = sample.json();
        let spaced_body = compact_body.replace(',', ", ");
        let compact = Times::measure(gridjudge, textbook, &sample, &compact_body).await;
        let spaced = Times::measure(gridjudge, textbook, &sample, &spaced_body).await;
        let as_text = median_ms(gridjudge, &[sample.call("/16932", &sample.text)]).await;
        let slowest_form = compact.gridjudge.max(spaced.gridjudge).max(as_text);
        let opencv = opencv_ms(&sample);

        print_row(&[
            pattern.into(),
            format!("{:.2} / {:.2}", compact.textbook, spaced.textbook),
            format!("{:.2} / {:.2}", compact.gridjudge, spaced.gridjudge),
            format!("{as_text:.2}"),
            format!("{:.2} / {:.2}", compact.floor, spaced.floor),
            opencv.map_or("–".into(), |time| format!("{time:.2}")),
            format!("{:.1}× / {:.1}×", compact.speedup(), spaced.speedup()),
            opencv.map_or("–".into(), |time| format!("{:.1}×", time / slowest_form)),
        ]);
        speedups.extend([compact.speedup(), spaced.speedup()]);
    }
    let mean = geometric_mean(&speedups);
    println!("\nGeometric mean of textbook ÷ gridjudge: {mean:.1}×");
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    let sum_of_logs: f64 = ratios.iter().map(|ratio| ratio.ln()).sum();
    (sum_of_logs / ratios.len() as f64).exp()
}

/// Returns the median milliseconds in which OpenCV labels a grid, or `None` if Python or OpenCV is
/// not installed.
fn opencv_ms(sample: &Sample) -> Option<f64> {
    let python = std::env::var("PYTHON").unwrap_or("python3".into());
    let mut child = Command::new(python)
        .args(["-c", include_str!("opencv.py")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    // Without OpenCV the script exits before it reads, so this write may fail.
    let _ = child.stdin.take()?.write_all(sample.text.as_bytes());
    let output = child.wait_with_output().ok()?;
    String::from_utf8_lossy(&output.stdout).trim().parse().ok()
}
