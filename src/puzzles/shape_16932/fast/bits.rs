//! The grid as rows of bits, with a border of zeros so that no neighbour needs a bounds check.

use crate::grid::Grid;

/// Rows and words count from 1; row 0, word 0 and those after the last are the border.
pub struct BitRows {
    stride: usize,
    cols: usize,
    bits: Vec<u64>,
}

impl BitRows {
    #[inline(always)]
    pub fn new(grid: &Grid) -> Self {
        // At least one bit to spare, so that every run ends inside its row's words.
        let stride = grid.cols() / 64 + 3;
        let mut bits = vec![0; stride * (grid.rows() + 2)];
        for (words, cells) in bits[stride..]
            .chunks_exact_mut(stride)
            .zip(grid.iter_rows())
        {
            let (whole, rest) = cells.as_chunks::<64>();
            for (word, cells) in words[1..].iter_mut().zip(whole) {
                *word = pack(cells);
            }
            let mut last = [0; 64];
            last[..rest.len()].copy_from_slice(rest);
            words[whole.len() + 1] = pack(&last);
        }
        Self {
            stride,
            cols: grid.cols(),
            bits,
        }
    }

    pub fn rows(&self) -> usize {
        self.bits.len() / self.stride - 2
    }

    pub fn words(&self) -> usize {
        self.stride - 2
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.bits[row * self.stride..][..self.stride]
    }

    /// Whether the row equals the one above it.
    #[inline(always)]
    pub fn repeats(&self, row: usize) -> bool {
        row > 1 && self.row(row) == self.row(row - 1)
    }

    /// The 0s of a word that have `least` (2 to 4) neighbours or more, not counting those that a
    /// corner cell plainly links to another.
    #[inline(always)]
    pub fn zeros_with_neighbours(&self, row: usize, word: usize, least: u32) -> u64 {
        let (above, here, below) = (self.row(row - 1), self.row(row), self.row(row + 1));
        let (up, down, left, right) = (
            above[word],
            below[word],
            from_left(here, word),
            from_right(here, word),
        );
        // Going round clockwise, a neighbour counts unless it continues the one before.
        let (up, right, down, left) = (
            up & !(left & from_left(above, word)),
            right & !(up & from_right(above, word)),
            down & !(right & from_right(below, word)),
            left & !(down & from_left(below, word)),
        );
        let enough = match least {
            2 => (up | down) & (left | right) | up & down | left & right,
            3 => up & down & (left | right) | left & right & (up | down),
            _ => up & down & left & right,
        };
        let on_grid = if word == self.words() {
            (1 << (self.cols % 64)) - 1
        } else {
            u64::MAX
        };
        enough & !here[word] & on_grid
    }
}

/// Gathers 64 cells of 0 or 1. The multiplication moves eight low bits into the top byte.
#[inline(always)]
fn pack(cells: &[i8; 64]) -> u64 {
    let eights = cells.as_chunks::<8>().0.iter().enumerate();
    eights.fold(0, |word, (index, eight)| {
        let bytes = u64::from_le_bytes(eight.map(i8::cast_unsigned));
        word | bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * index)
    })
}

/// For each cell of a word, the bit of the cell on its left.
#[inline(always)]
pub fn from_left(row: &[u64], word: usize) -> u64 {
    row[word] << 1 | row[word - 1] >> 63
}

#[inline(always)]
pub fn from_right(row: &[u64], word: usize) -> u64 {
    row[word] >> 1 | row[word + 1] << 63
}

/// The places of a word's set bits, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl ExactSizeIterator<Item = usize> {
    (0..word.count_ones()).map(move |_| {
        let place = word.trailing_zeros() as usize;
        word &= word.wrapping_sub(1);
        place
    })
}
