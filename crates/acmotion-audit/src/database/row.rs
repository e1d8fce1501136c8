use std::ops::Range;
use std::sync::Arc;

use acmotion::{CellId, Position, Quat, Vec3};

use super::Scalar;
use super::schema::{CELL, LANDBLOCK, Table, Type};

/// Longer text is cut, since it is only ever shown.
const MOST_LETTERS: usize = 256;

/// The values of a table's [columns](Table::columns).
#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// Null is NaN.
    numbers: Box<[f64]>,
    /// No table has two columns of text.
    pub text: Option<Arc<str>>,
    /// The bytes of its file's text that hold the cell, x, y and z, if it has a place.
    pub spans: Option<[Range<u32>; 4]>,
}

impl Row {
    pub fn nulls(table: Table) -> Self {
        Self { numbers: vec![f64::NAN; table.columns().len()].into(), text: None, spans: None }
    }

    pub fn number(&self, column: usize) -> Option<f64> {
        Some(self.numbers[column]).filter(|number| !number.is_nan())
    }

    pub fn id(&self, column: usize) -> Option<u32> {
        self.number(column).map(|number| number as i64 as u32)
    }

    pub fn get(&self, table: Table, column: usize) -> Scalar {
        match table.columns()[column].kind {
            Type::Text => self.text.clone().map_or(Scalar::Null, Scalar::Text),
            _ => self.number(column).map_or(Scalar::Null, Scalar::Number),
        }
    }

    /// Stores `value` as MySQL does. False, with nothing changed, if MySQL refuses it.
    #[must_use]
    pub fn set(&mut self, table: Table, column: usize, value: &Scalar) -> bool {
        match (table.columns()[column].kind, value) {
            (_, Scalar::Null) => return false,
            (Type::Text, Scalar::Number(number)) => self.text = Some(number.to_string().into()),
            (Type::Text, Scalar::Text(text)) => {
                let end = text.char_indices().nth(MOST_LETTERS).map(|(end, _)| end);
                self.text = Some(end.map_or_else(|| Arc::clone(text), |end| text[..end].into()));
            }
            (kind, _) => match kind.number(value) {
                Some(number) => self.set_number(table, column, number),
                None => return false,
            },
        }
        true
    }

    pub fn set_number(&mut self, table: Table, column: usize, number: f64) {
        self.numbers[column] = number;
        if (table, column) == (Table::Instance, CELL) {
            self.numbers[LANDBLOCK] = (number as u32 >> 16).into();
        }
    }

    /// Of a table that [has places](Table::has_places).
    pub fn position(&self) -> Position {
        let [x, y, z, w, i, j, k] = std::array::from_fn(|n| self.numbers[CELL + 1 + n] as f32);
        let cell = CellId(self.numbers[CELL] as u32);
        Position { cell, origin: Vec3::new(x, y, z), rotation: Quat::new(w, i, j, k) }
    }
}
