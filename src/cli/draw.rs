//! Laying out boards and text for a terminal. `console` drops the colours when there is none.

use console::{Alignment, Term, measure_text_width, pad_str, style};

use crate::i18n::Lang;
use crate::judge::diagnosis::Diagnosis;
use crate::puzzles::{Panel, Scene};

const GUTTER: &str = "   ";
/// The largest side of a board that is still worth drawing.
const MAX_SIDE: usize = 64;

fn width() -> usize {
    Term::stdout()
        .size_checked()
        .map_or(100, |(_, columns)| columns.into())
}

pub fn round(number: u64, score: u64, scene: &Scene, lang: Lang) -> String {
    let points = scene.points;
    let heading = lang.pick(
        format!("Round {number}: +{points}, score {score}"),
        format!("{number}라운드: +{points}, 누적 {score}점"),
    );
    format!(
        "{}\n{}{}\n",
        style(heading).bold(),
        side_by_side(&scene.panels, lang),
        scene
            .notes
            .iter()
            .map(|note| format!("{note}\n"))
            .collect::<String>()
    )
}

/// As many panels to a band as the terminal has room for. Marked cells are in brackets.
pub fn side_by_side(panels: &[Panel], lang: Lang) -> String {
    if panels
        .iter()
        .any(|panel| panel.cells.rows().max(panel.cells.cols()) > MAX_SIDE)
    {
        return lang
            .pick(
                "(The board is too large to draw; --json has it.)\n",
                "(격자가 너무 커서 그리지 않습니다. --json으로 볼 수 있습니다.)\n",
            )
            .into();
    }
    let blocks: Vec<Vec<String>> = panels.iter().map(panel_lines).collect();
    let block_width = blocks
        .iter()
        .flatten()
        .map(|line| measure_text_width(line))
        .max()
        .unwrap_or(0);
    let mut text = String::new();
    for band in blocks.chunks(((width() + GUTTER.len()) / (block_width + GUTTER.len())).max(1)) {
        for line in 0..band[0].len() {
            let pieces: Vec<_> = band
                .iter()
                .map(|block| pad_str(&block[line], block_width, Alignment::Left, None))
                .collect();
            text += pieces.join(GUTTER).trim_end();
            text.push('\n');
        }
    }
    text
}

fn panel_lines(
    Panel {
        title,
        cells,
        marked,
    }: &Panel,
) -> Vec<String> {
    let spell = |cell: Option<i32>| cell.map_or_else(|| ".".into(), |value| value.to_string());
    let digits = cells
        .cells()
        .iter()
        .map(|&cell| spell(cell).len())
        .max()
        .unwrap_or(1);
    let mut lines = vec![String::new(); cells.rows() + 1];
    lines[0] = format!(" {}", style(title).underlined());
    for pos in cells.positions() {
        let cell = format!("{:>digits$}", spell(cells[pos]));
        lines[pos.row() + 1] += &if marked.contains(&pos) {
            style(format!("[{cell}]")).yellow().bold().to_string()
        } else {
            format!(" {cell} ")
        };
    }
    lines
}

pub fn diagnosis(found: &[Diagnosis], lang: Lang) -> String {
    let tell = |Diagnosis {
                    mistake,
                    title,
                    hint,
                    ..
                }: &Diagnosis| {
        let lead = lang.pick("Consistent with:", "일치하는 실수:");
        format!(
            "{} {title} ({mistake})\n{}",
            style(lead).bold(),
            wrapped(hint)
        )
    };
    found.iter().map(tell).collect()
}

/// A paragraph, indented and broken between words.
pub fn wrapped(paragraph: &str) -> String {
    let (mut text, mut line) = (String::new(), String::from(" "));
    for word in paragraph.split(' ') {
        if line.len() > 1
            && measure_text_width(&line) + 1 + measure_text_width(word) >= width().min(100)
        {
            text += &(std::mem::replace(&mut line, " ".into()) + "\n");
        }
        line = format!("{line} {word}");
    }
    text + &line + "\n"
}

/// Shows control characters as escapes, so that a program's output cannot drive the terminal.
pub fn printable(text: &str) -> String {
    let steers = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t'))
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars()
        .map(|c| {
            if steers(c) {
                c.escape_default().to_string()
            } else {
                c.into()
            }
        })
        .collect()
}
