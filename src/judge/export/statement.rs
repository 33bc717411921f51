//! Writes a puzzle's statement in the markup that a judge shows: TeX for Kattis, Markdown for Hydro
//! and HTML for DOMjudge.
//!
//! Nothing is escaped. The statements are written in this crate, and have no markup in them.

use crate::i18n::{Lang, Text};
use crate::puzzles::Statement;

const INPUT_HEADING: Text = Text("Input", "입력");
const OUTPUT_HEADING: Text = Text("Output", "출력");
const SAMPLE_HEADING: Text = Text("Sample", "예제");

/// Writes an English statement as TeX. It has only the explanation of each sample, because Kattis
/// shows the samples themselves from the package's files.
pub(super) fn tex(statement: &Statement) -> String {
    let mut text = format!(
        "\\problemname{{{title}}}\n\n\
         {rules}\n\n\
         \\section*{{Input}}\n\n\
         {input_format}\n\n\
         \\section*{{Output}}\n\n\
         {output_format}\n",
        title = statement.title,
        rules = statement.rules.join("\n\n"),
        input_format = statement.input_format,
        output_format = statement.output_format,
    );
    for (number, sample) in (1..).zip(&statement.samples) {
        text += &format!("\nSample {number}: {}\n", sample.explanation);
    }
    text.replace('×', "$\\times$").replace('≤', "$\\le$")
}

/// Writes a statement as Markdown. Hydro shows the code blocks `input1` and `output1` as a pair.
pub(super) fn markdown(statement: &Statement, lang: Lang) -> String {
    let mut text = format!(
        "{rules}\n\n\
         ## {input_heading}\n\n\
         {input_format}\n\n\
         ## {output_heading}\n\n\
         {output_format}\n",
        rules = statement.rules.join("\n\n"),
        input_heading = INPUT_HEADING.get(lang),
        input_format = statement.input_format,
        output_heading = OUTPUT_HEADING.get(lang),
        output_format = statement.output_format,
    );
    for (number, sample) in (1..).zip(&statement.samples) {
        text += &format!(
            "\n## {heading} {number}\n\n\
             ```input{number}\n{input}```\n\n\
             ```output{number}\n{expected}\n```\n\n\
             {explanation}\n",
            heading = SAMPLE_HEADING.get(lang),
            input = sample.input,
            expected = sample.expected,
            explanation = sample.explanation,
        );
    }
    text
}

/// Writes a statement as one `<section>`, so that a page can hold one for each language.
pub(super) fn html_section(statement: &Statement, lang: Lang) -> String {
    let mut text = format!(
        "<section lang=\"{language_tag}\">\n\
         <h1>{title}</h1>\n\
         <p>{rules}</p>\n\
         <h2>{input_heading}</h2>\n\
         <p>{input_format}</p>\n\
         <h2>{output_heading}</h2>\n\
         <p>{output_format}</p>\n",
        language_tag = lang.pick("en", "ko"),
        title = statement.title,
        rules = statement.rules.join("</p>\n<p>"),
        input_heading = INPUT_HEADING.get(lang),
        input_format = statement.input_format,
        output_heading = OUTPUT_HEADING.get(lang),
        output_format = statement.output_format,
    );
    for (number, sample) in (1..).zip(&statement.samples) {
        text += &format!(
            "<h2>{heading} {number}</h2>\n\
             <pre>{input}</pre>\n\
             <pre>{expected}</pre>\n\
             <p>{explanation}</p>\n",
            heading = SAMPLE_HEADING.get(lang),
            input = sample.input,
            expected = sample.expected,
            explanation = sample.explanation,
        );
    }
    text + "</section>\n"
}
