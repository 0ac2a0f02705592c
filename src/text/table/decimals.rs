//! Tells decimal marks from thousands marks.

/// How a table uses the point, and the comma.
///
/// By itself, "1,234" may have a decimal or a thousands mark. "0,5" elsewhere in the table shows
/// that it is a decimal, and "0.5" that it may not be. The same goes for "1.234".
#[derive(Default)]
pub struct DecimalMarks([MarkUsage; 2]);

#[derive(Default)]
struct MarkUsage {
    /// Whether it appears anywhere that a thousands mark could not.
    marks_decimals: bool,
    first_ambiguous: Option<AmbiguousNumber>,
}

/// A number whose mark could be a decimal mark or a thousands mark.
pub struct AmbiguousNumber {
    pub line: usize,
    pub cell: String,
}

impl DecimalMarks {
    /// `cell` has been read as a number, in the row on `line`.
    pub fn note(&mut self, cell: &str, line: usize) {
        // A number has at most one mark.
        let Some(index) = cell.bytes().position(|it| matches!(it, b'.' | b',')) else { return };
        let seen = &mut self.0[usize::from(cell.as_bytes()[index] == b',')];
        if seen.marks_decimals && seen.first_ambiguous.is_some() {
            return;
        }
        let (whole, rest) = (cell[..index].trim_start_matches(['-', '−', '+']), &cell[index + 1..]);
        let leads = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
        if leads && rest.len() == 3 && rest.bytes().all(|digit| digit.is_ascii_digit()) {
            seen.first_ambiguous.get_or_insert_with(|| AmbiguousNumber { line, cell: cell.into() });
        } else {
            seen.marks_decimals = true;
        }
    }

    /// A number that is still ambiguous at the end of the table. Semicolons go with decimal commas.
    pub fn ambiguous(&self, has_semicolons: bool) -> Option<&AmbiguousNumber> {
        let [point, comma] = &self.0;
        let is_used = |mark: &MarkUsage| mark.marks_decimals || mark.first_ambiguous.is_some();
        let commas_are_decimal = !point.marks_decimals && (comma.marks_decimals || has_semicolons);
        (comma.first_ambiguous.as_ref().filter(|_| !commas_are_decimal))
            .or(point.first_ambiguous.as_ref().filter(|_| is_used(comma)))
    }
}
