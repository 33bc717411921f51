//! The grid of 16932 as rows of bits, for the fast solver.
//!
//! Each word holds 64 cells, with the leftmost in its lowest bit. A border of zero words lies all
//! round the grid, so the first and the last cells need no special case.

use crate::grid::Grid;

/// The number of cells in one word.
pub const WORD_BITS: usize = 64;
/// The position in a word of its rightmost cell.
pub const LAST_BIT: usize = WORD_BITS - 1;
/// The border adds a word at each end of a row, and a row at each end of the grid.
pub const BORDERS_PER_AXIS: usize = 2;

/// A grid of 0s and 1s. Rows and words count from 1, because row 0, word 0 and those after the last
/// are the border.
pub struct BitRows {
    /// The number of words in a row, including its border.
    stride: usize,
    cols: usize,
    bits: Vec<u64>,
}

impl BitRows {
    #[inline(always)]
    pub fn new(grid: &Grid) -> Self {
        // A row has at least one bit to spare, so that every run ends inside its row's words.
        let words_per_row = grid.cols() / WORD_BITS + 1;
        let stride = words_per_row + BORDERS_PER_AXIS;
        let mut bits = vec![0; stride * (grid.rows() + BORDERS_PER_AXIS)];
        let inner_rows = bits[stride..].chunks_exact_mut(stride);
        for (words, cells) in inner_rows.zip(grid.iter_rows()) {
            let (whole, rest) = cells.as_chunks::<WORD_BITS>();
            for (word, cells) in words[1..].iter_mut().zip(whole) {
                *word = pack(cells);
            }
            let mut last = [0; WORD_BITS];
            last[..rest.len()].copy_from_slice(rest);
            words[whole.len() + 1] = pack(&last);
        }
        Self {
            stride,
            cols: grid.cols(),
            bits,
        }
    }

    /// The number of rows, without the border.
    pub fn rows(&self) -> usize {
        self.bits.len() / self.stride - BORDERS_PER_AXIS
    }

    /// The number of words in a row, without the border.
    pub fn words(&self) -> usize {
        self.stride - BORDERS_PER_AXIS
    }

    /// The words of one row, including its border.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.bits[row * self.stride..][..self.stride]
    }

    /// Whether the row equals the one above it.
    #[inline(always)]
    pub fn repeats(&self, row: usize) -> bool {
        row > 1 && self.row(row) == self.row(row - 1)
    }

    /// The 0s of one word that have a 1 on at least `min_neighbours` sides, which is from 2 to 4.
    /// Two such 1s count as one if a corner cell links them.
    #[inline(always)]
    pub fn zeros_with_neighbours(&self, row: usize, word: usize, min_neighbours: u32) -> u64 {
        let above = self.row(row - 1);
        let here = self.row(row);
        let below = self.row(row + 1);
        let one_up = above[word];
        let one_down = below[word];
        let one_left = from_left(here, word);
        let one_right = from_right(here, word);

        // Going round clockwise, a neighbour does not count if the corner cell links it to the
        // neighbour before it. The two are then in the same shape.
        let up = one_up & !(one_left & from_left(above, word));
        let right = one_right & !(one_up & from_right(above, word));
        let down = one_down & !(one_right & from_right(below, word));
        let left = one_left & !(one_down & from_left(below, word));

        let enough = match min_neighbours {
            2 => (up | down) & (left | right) | up & down | left & right,
            3 => up & down & (left | right) | left & right & (up | down),
            _ => up & down & left & right,
        };
        let on_grid = if word == self.words() {
            (1 << (self.cols % WORD_BITS)) - 1
        } else {
            u64::MAX
        };
        enough & !here[word] & on_grid
    }
}

/// Packs 64 cells of 0 or 1 into one word, eight cells at a time.
#[inline(always)]
fn pack(cells: &[i8; WORD_BITS]) -> u64 {
    /// Multiplying by this moves the low bit of each of eight bytes into the top byte.
    const GATHER_LOW_BITS: u64 = 0x0102_0408_1020_4080;
    /// Shifting right by this moves the top byte to the bottom.
    const TOP_BYTE_SHIFT: u32 = u64::BITS - u8::BITS;

    let (eights, _) = cells.as_chunks::<8>();
    eights.iter().enumerate().fold(0, |word, (index, eight)| {
        let bytes = u64::from_le_bytes(eight.map(i8::cast_unsigned));
        let eight_bits = bytes.wrapping_mul(GATHER_LOW_BITS) >> TOP_BYTE_SHIFT;
        word | eight_bits << (8 * index)
    })
}

/// For each cell of a word, the bit of the cell on its left.
#[inline(always)]
pub fn from_left(row: &[u64], word: usize) -> u64 {
    row[word] << 1 | row[word - 1] >> LAST_BIT
}

/// For each cell of a word, the bit of the cell on its right.
#[inline(always)]
pub fn from_right(row: &[u64], word: usize) -> u64 {
    row[word] >> 1 | row[word + 1] << LAST_BIT
}

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl ExactSizeIterator<Item = usize> {
    (0..word.count_ones()).map(move |_| {
        let bit = word.trailing_zeros() as usize;
        // This clears the lowest set bit.
        word &= word.wrapping_sub(1);
        bit
    })
}
