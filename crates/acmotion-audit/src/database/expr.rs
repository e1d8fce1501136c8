//! Expressions, as far as content uses them: sums, bits, comparisons and logic.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Scalar {
    Null,
    Number(f64),
    Text(Arc<str>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    WholeDivide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    /// True if the left side is less than, equal to or greater than the right, as the three say.
    Compare([bool; 3]),
    /// Equality under which null is equal to null.
    Same,
}

#[derive(Clone, Debug)]
pub(crate) enum Expr {
    Value(Scalar),
    Column(usize),
    /// A column of the row that an insert offered, in `ON DUPLICATE KEY UPDATE`.
    Offered(usize),
    Binary(Operator, Box<[Expr; 2]>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
}

impl Scalar {
    /// As an operand. MySQL takes text that is no number for 0.
    fn number(&self) -> Option<f64> {
        match self {
            Self::Null => None,
            Self::Number(number) => Some(*number),
            Self::Text(text) => Some(text.trim().parse().unwrap_or(0.0)),
        }
    }

    pub fn truth(&self) -> Option<bool> {
        self.number().map(|number| number != 0.0)
    }

    fn compare(&self, other: &Self) -> Option<Ordering> {
        fn folded(text: &str) -> impl Iterator<Item = char> {
            text.trim_end_matches(' ').chars().flat_map(char::to_lowercase)
        }
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => Some(folded(a).cmp(folded(b))),
            _ => self.number()?.partial_cmp(&other.number()?),
        }
    }
}

impl From<bool> for Scalar {
    fn from(truth: bool) -> Self {
        Self::Number(truth.into())
    }
}

impl Operator {
    pub const EQUAL: Self = Self::Compare([false, true, false]);
    pub const AT_LEAST: Self = Self::Compare([false, true, true]);
    pub const AT_MOST: Self = Self::Compare([true, true, false]);

    fn apply(self, left: &Scalar, right: &Scalar) -> Scalar {
        let bits = |n: f64| if n < 0.0 { n.round() as i64 as u64 } else { n.round() as u64 };
        let shift = |by: f64| u32::try_from(bits(by)).unwrap_or(u32::MAX);
        let result = left.number().zip(right.number()).and_then(|(a, b)| {
            Some(match self {
                Self::Add => a + b,
                Self::Subtract => a - b,
                Self::Multiply => a * b,
                Self::Divide => a / b,
                Self::WholeDivide => (a / b).trunc(),
                Self::Remainder => a % b,
                Self::BitAnd => (bits(a) & bits(b)) as f64,
                Self::BitOr => (bits(a) | bits(b)) as f64,
                Self::BitXor => (bits(a) ^ bits(b)) as f64,
                Self::ShiftLeft => bits(a).checked_shl(shift(b)).unwrap_or(0) as f64,
                Self::ShiftRight => bits(a).checked_shr(shift(b)).unwrap_or(0) as f64,
                Self::Compare(wanted) => wanted[(left.compare(right)? as i8 + 1) as usize].into(),
                Self::Same => left.compare(right)?.is_eq().into(),
            })
        });
        match result.filter(|number| number.is_finite()) {
            Some(number) => Scalar::Number(number),
            None if self == Self::Same => (left == right).into(),
            None => Scalar::Null,
        }
    }
}

impl Expr {
    pub fn number(number: f64) -> Self {
        Self::Value(Scalar::Number(number))
    }

    /// Worked out at once if both sides are values, so that an index can serve `guid = @first + 1`.
    pub fn binary(left: Self, operator: Operator, right: Self) -> Self {
        match (&left, &right) {
            (Self::Value(a), Self::Value(b)) => Self::Value(operator.apply(a, b)),
            _ => Self::Binary(operator, Box::new([left, right])),
        }
    }

    pub fn column_is(column: usize, id: u32) -> Self {
        Self::binary(Self::Column(column), Operator::EQUAL, Self::number(id.into()))
    }

    pub fn negated(self) -> Self {
        Self::binary(self, Operator::EQUAL, Self::number(0.0))
    }

    /// `own` gives a column of the row, and `offered` one of the row that an insert offered.
    pub fn value(
        &self,
        own: &dyn Fn(usize) -> Scalar,
        offered: &dyn Fn(usize) -> Scalar,
    ) -> Scalar {
        // Null stands unless a term decides the whole.
        let logic = |terms: &[Self], decisive: bool| {
            let mut result = Scalar::from(!decisive);
            for term in terms {
                match term.value(own, offered).truth() {
                    Some(truth) if truth == decisive => return decisive.into(),
                    Some(_) => {}
                    None => result = Scalar::Null,
                }
            }
            result
        };
        match self {
            Self::Value(value) => value.clone(),
            Self::Column(column) => own(*column),
            Self::Offered(column) => offered(*column),
            Self::Binary(operator, sides) => {
                operator.apply(&sides[0].value(own, offered), &sides[1].value(own, offered))
            }
            Self::All(terms) => logic(terms, false),
            Self::Any(terms) => logic(terms, true),
        }
    }

    /// About how many steps it takes to work out.
    pub fn cost(&self) -> usize {
        1 + match self {
            Self::Value(Scalar::Text(text)) => text.len() / 16,
            Self::Value(_) | Self::Column(_) | Self::Offered(_) => 0,
            Self::Binary(_, sides) => sides.iter().map(Self::cost).sum(),
            Self::All(terms) | Self::Any(terms) => terms.iter().map(Self::cost).sum(),
        }
    }

    /// Ranges that hold `column` wherever this is true. `None` if it may be anything.
    pub fn ranges_of(&self, column: usize) -> Option<Vec<RangeInclusive<u32>>> {
        match self {
            Self::Binary(Operator::Compare([less, _, greater]), sides) => match &**sides {
                [Self::Column(own), Self::Value(value)] if *own == column => {
                    let bound = value.number()? as u32;
                    let range = if *less { 0 } else { bound }..=if *greater { !0 } else { bound };
                    Some(vec![range])
                }
                _ => None,
            },
            Self::Any(terms) => {
                let ranges: Option<Vec<_>> = terms.iter().map(|it| it.ranges_of(column)).collect();
                ranges.map(|ranges| ranges.concat())
            }
            Self::All(terms) => {
                terms.iter().filter_map(|it| it.ranges_of(column)).reduce(|a, b| match (&*a, &*b) {
                    ([a], [b]) => vec![*a.start().max(b.start())..=*a.end().min(b.end())],
                    _ if a.len() > b.len() => a,
                    _ => b,
                })
            }
            _ => None,
        }
    }
}
