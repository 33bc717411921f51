//! Words the errors that only the text form has, in English and Korean.
//!
//! The text reader adds the line number to each. The errors about one cell or one row are shared
//! with JSON, and are in `input::cells`.

use crate::error::{Code, Error, count, quote};
use crate::grid::Size;
use crate::i18n::{Message, message};
use crate::input::Format;

pub(super) fn no_header(format: &Format) -> Error {
    let problem = message!("no line holds only numbers", "수로만 된 줄이 없습니다");
    bad_header(format, &problem)
}

pub(super) fn wrong_header_length(format: &Format, found: usize) -> Error {
    let numbers = count(found, "number");
    let problem = message!(
        "this line has {numbers}",
        "이 줄에는 수가 {found}개 있습니다"
    );
    bad_header(format, &problem)
}

pub(super) fn bad_header_number(format: &Format, name: &str, token: &str) -> Error {
    let token = quote(token);
    let problem = message!(
        "{name} is {token}, not a positive integer",
        "{name} 값이 양의 정수가 아닌 {token}입니다"
    );
    bad_header(format, &problem)
}

/// Says which header was expected, and then what is wrong.
fn bad_header(format: &Format, problem: &Message) -> Error {
    let names = format.header_names().join(" ");
    let detail = message!(
        "expected the header \"{names}\" before the grid, but {problem}",
        "격자 앞에 \"{names}\" 줄이 있어야 하는데, {problem}",
        problem = problem
    );
    Error::new(Code::BadHeader, detail)
}

pub(super) fn too_few_rows(found: usize, expected: usize) -> Error {
    let rows = count(found, "row");
    let detail = message!(
        "the grid ends after {rows}; the header says {expected}",
        "격자가 {found}행에서 끝납니다. 첫 줄에는 {expected}행이라고 되어 있습니다"
    );
    Error::new(Code::RowCount, detail)
}

/// The error for an input on one line that has too many or too few cells.
pub(super) fn wrong_cell_count(found: usize, Size { rows, cols }: Size) -> Error {
    let numbers = count(found, "number");
    let detail = message!(
        "the header asks for {rows}×{cols} cells, but is followed by {numbers}",
        "{rows}×{cols} 격자여야 하는데 뒤에 수가 {found}개 있습니다"
    );
    Error::new(Code::RowCount, detail)
}

pub(super) fn numbers_after_grid(declared_rows: usize) -> Error {
    let rows = count(declared_rows, "row");
    let detail = message!(
        "there are numbers after the grid, whose header says {rows}",
        "첫 줄에는 {declared_rows}행이라고 되어 있는데 격자 뒤에 수가 더 있습니다"
    );
    Error::new(Code::RowCount, detail)
}

pub fn second_input() -> Error {
    let detail = message!(
        "a second input starts here; keep one input at a time",
        "여기서 두 번째 입력이 시작됩니다. 입력을 하나만 남기세요"
    );
    Error::new(Code::RowCount, detail)
}
