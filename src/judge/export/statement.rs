//! A statement in the markup that each judge shows. Its text is ours, and has no markup in it.

use crate::i18n::Lang;
use crate::puzzles::Statement;

/// The samples themselves come from the package's files.
pub fn tex(statement: &Statement) -> String {
    let Statement {
        title,
        rules,
        input_format,
        output_format,
        samples,
    } = statement;
    let notes: String = (1..)
        .zip(samples)
        .map(|(number, sample)| format!("\nSample {number}: {}\n", sample.explanation))
        .collect();
    let rules = rules.join("\n\n");
    format!("\\problemname{{{title}}}\n\n{rules}\n\n\\section*{{Input}}\n\n{input_format}\n\n\\section*{{Output}}\n\n{output_format}\n{notes}")
        .replace('×', "$\\times$")
        .replace('≤', "$\\le$")
}

/// With the fences that Hydro shows as a pair.
pub fn markdown(statement: &Statement, lang: Lang) -> String {
    let [input, output, sample_word] = headings(lang);
    let Statement {
        rules,
        input_format,
        output_format,
        samples,
        ..
    } = statement;
    let mut text = format!(
        "{}\n\n## {input}\n\n{input_format}\n\n## {output}\n\n{output_format}\n",
        rules.join("\n\n")
    );
    for (number, sample) in (1..).zip(samples) {
        let (input, expected, explanation) = (sample.input, sample.expected, sample.explanation);
        text += &format!(
            "\n## {sample_word} {number}\n\n```input{number}\n{input}```\n\n```output{number}\n{expected}\n```\n\n{explanation}\n"
        );
    }
    text
}

pub fn html_section(statement: &Statement, lang: Lang) -> String {
    let [input, output, sample_word] = headings(lang);
    let Statement {
        title,
        rules,
        input_format,
        output_format,
        samples,
    } = statement;
    let (tag, rules) = (lang.pick("en", "ko"), rules.join("</p>\n<p>"));
    let mut text = format!(
        "<section lang=\"{tag}\">\n<h1>{title}</h1>\n<p>{rules}</p>\n<h2>{input}</h2>\n<p>{input_format}</p>\n<h2>{output}</h2>\n<p>{output_format}</p>\n"
    );
    for (number, sample) in (1..).zip(samples) {
        let (input, expected, explanation) = (sample.input, sample.expected, sample.explanation);
        text += &format!(
            "<h2>{sample_word} {number}</h2>\n<pre>{input}</pre>\n<pre>{expected}</pre>\n<p>{explanation}</p>\n"
        );
    }
    text + "</section>\n"
}

fn headings(lang: Lang) -> [&'static str; 3] {
    lang.pick(["Input", "Output", "Sample"], ["입력", "출력", "예제"])
}
