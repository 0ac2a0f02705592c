//! Whether a table's points and commas mark decimals, or thousands.
//!
//! By itself, "1,234" may be either. "0,5" elsewhere in the table settles that it is a fraction,
//! and "0.5" unsettles it. The same goes for "1.234", as a spreadsheet in Germany writes it.

/// What has been seen of the point, and of the comma.
#[derive(Default)]
pub struct DecimalMarks([Sightings; 2]);

#[derive(Default)]
struct Sightings {
    /// Whether it stands anywhere that thousands could not.
    marks_decimals: bool,
    first_doubt: Option<Doubt>,
}

/// A number whose mark has the form of either.
pub struct Doubt {
    pub offset: usize,
    pub cell: String,
}

impl DecimalMarks {
    /// `cell` has been read as a number, in the row at `offset`.
    pub fn note(&mut self, cell: &str, offset: usize) {
        let digits = cell.trim_start_matches(['-', '−', '+']);
        for (mark, seen) in ['.', ','].into_iter().zip(&mut self.0) {
            let Some((whole, rest)) = digits.split_once(mark) else { continue };
            let leads = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
            if leads && rest.len() == 3 && rest.bytes().all(|digit| digit.is_ascii_digit()) {
                seen.first_doubt.get_or_insert_with(|| Doubt { offset, cell: cell.into() });
            } else {
                seen.marks_decimals = true;
            }
        }
    }

    /// A number that the whole table has left in doubt. Semicolons go with decimal commas.
    pub fn doubt(&self, has_semicolons: bool) -> Option<&Doubt> {
        let [point, comma] = &self.0;
        let is_used = |mark: &Sightings| mark.marks_decimals || mark.first_doubt.is_some();
        let commas_are_decimal = !point.marks_decimals && (comma.marks_decimals || has_semicolons);
        (comma.first_doubt.as_ref().filter(|_| !commas_are_decimal))
            .or(point.first_doubt.as_ref().filter(|_| is_used(comma)))
    }
}
