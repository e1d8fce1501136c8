//! Parses expressions. Whatever [`Expr`] cannot hold, such as a query, gives `None`.

use rustc_hash::FxHashMap;

use super::lexer::{Kind, Lexer, Token};
use crate::database::{Expr, Operator, Scalar, Table};

/// Deeper expressions are not understood, so that neither parsing nor working out needs much stack.
const DEEPEST: usize = 64;

/// What `SET @name = ...` has given, by name in lower case.
pub(super) type Variables = FxHashMap<String, Scalar>;

const COMPARISON: u8 = 0;
const SIGN: u8 = 7;

/// Each with how tightly it binds. A symbol comes before those that it starts with.
const OPERATORS: [(&str, Operator, u8); 20] = [
    ("<=>", Operator::Same, COMPARISON),
    ("<<", Operator::ShiftLeft, 3),
    (">>", Operator::ShiftRight, 3),
    ("<=", Operator::AT_MOST, COMPARISON),
    (">=", Operator::AT_LEAST, COMPARISON),
    ("<>", Operator::Compare([true, false, true]), COMPARISON),
    ("!=", Operator::Compare([true, false, true]), COMPARISON),
    ("<", Operator::Compare([true, false, false]), COMPARISON),
    (">", Operator::Compare([false, false, true]), COMPARISON),
    ("=", Operator::EQUAL, COMPARISON),
    ("|", Operator::BitOr, 1),
    ("&", Operator::BitAnd, 2),
    ("+", Operator::Add, 4),
    ("-", Operator::Subtract, 4),
    ("*", Operator::Multiply, 5),
    ("/", Operator::Divide, 5),
    ("%", Operator::Remainder, 5),
    ("DIV", Operator::WholeDivide, 5),
    ("MOD", Operator::Remainder, 5),
    ("^", Operator::BitXor, 6),
];

pub(super) struct Parser<'a, 'b> {
    pub lexer: Lexer<'a>,
    pub variables: &'b Variables,
    /// The table whose columns may be named.
    pub table: Option<Table>,
    /// The name that an insert gave its new row with `AS`.
    pub offered_as: Option<&'b str>,
}

/// A number with no sign: decimal, `0x` or `0b`.
pub(super) fn number(text: &str) -> Option<f64> {
    match text.split_at_checked(2) {
        Some(("0x", digits)) => whole(digits, 16),
        Some(("0b", digits)) => whole(digits, 2),
        _ => {
            text.starts_with(|c: char| c.is_ascii_digit() || c == '.').then(|| text.parse().ok())?
        }
    }
}

fn whole(digits: &str, radix: u32) -> Option<f64> {
    u64::from_str_radix(digits, radix).ok().map(|number| number as f64)
}

impl<'a> Parser<'a, '_> {
    pub fn expression(&mut self) -> Option<Expr> {
        self.any(0)
    }

    fn any(&mut self, depth: usize) -> Option<Expr> {
        let all = |this: &mut Self| this.joined(["AND", "&&"], Expr::All, |it| it.negation(depth));
        self.joined(["OR", "||"], Expr::Any, all)
    }

    fn joined(
        &mut self,
        joints: [&str; 2],
        join: fn(Vec<Expr>) -> Expr,
        term: impl Fn(&mut Self) -> Option<Expr>,
    ) -> Option<Expr> {
        let mut terms = vec![term(self)?];
        while joints.iter().any(|joint| self.accept(joint)) {
            terms.push(term(self)?);
        }
        if terms.len() == 1 { terms.pop() } else { Some(join(terms)) }
    }

    fn negation(&mut self, depth: usize) -> Option<Expr> {
        if depth < DEEPEST && self.accept("NOT") {
            return Some(self.negation(depth + 1)?.negated());
        }
        let subject = self.operation(COMPARISON, depth)?;
        if self.accept("IS") {
            let is_negated = self.accept("NOT");
            let test = Expr::binary(subject, Operator::Same, Expr::Value(Scalar::Null));
            return self.accept("NULL").then(|| if is_negated { test.negated() } else { test });
        }
        let is_negated = self.accept("NOT");
        let compared = |operator, bound| {
            // Each comparison gets a copy, so that of a large subject would grow with the square.
            (subject.cost() <= 8).then(|| Expr::binary(subject.clone(), operator, bound))
        };
        let test = if self.accept("BETWEEN") {
            let least = compared(Operator::AT_LEAST, self.operation(COMPARISON + 1, depth)?)?;
            self.accept("AND").then_some(())?;
            let most = compared(Operator::AT_MOST, self.operation(COMPARISON + 1, depth)?)?;
            Expr::All(vec![least, most])
        } else if self.accept("IN") {
            let mut terms = Vec::new();
            while self.accept(if terms.is_empty() { "(" } else { "," }) {
                terms.push(compared(Operator::EQUAL, self.operation(COMPARISON, depth)?)?);
            }
            self.accept(")").then_some(Expr::Any(terms))?
        } else {
            return (!is_negated).then_some(subject);
        };
        Some(if is_negated { test.negated() } else { test })
    }

    /// Operands joined by operators that bind at least so tightly.
    fn operation(&mut self, tightness: u8, mut depth: usize) -> Option<Expr> {
        let mut left = self.operand(depth)?;
        loop {
            let start = self.lexer;
            let is_logic = self.accept("&&") || self.accept("||");
            let found = OPERATORS.iter().find(|(symbol, ..)| !is_logic && self.accept(symbol));
            let Some(&(_, operator, own)) = found.filter(|(.., own)| *own >= tightness) else {
                self.lexer = start;
                return Some(left);
            };
            depth += 1;
            left = Expr::binary(left, operator, self.operation(own + 1, depth)?);
        }
    }

    fn operand(&mut self, depth: usize) -> Option<Expr> {
        let token = self.lexer.next().ok().filter(|_| depth < DEEPEST)?;
        match token.kind {
            Kind::Mark(b'(') => self.any(depth + 1).filter(|_| self.accept(")")),
            Kind::Mark(b'+') => self.operation(SIGN, depth + 1),
            Kind::Mark(b'-') => {
                let size = self.operation(SIGN, depth + 1)?;
                Some(Expr::binary(size, Operator::Multiply, Expr::number(-1.0)))
            }
            Kind::String => Some(Expr::Value(Scalar::Text(token.contents().into()))),
            Kind::Word if token.is("VALUES") => {
                self.accept("(").then_some(())?;
                let column = self.table?.column(&self.lexer.next().ok()?.contents())?;
                self.accept(")").then_some(Expr::Offered(column))
            }
            Kind::Word => self.literal(token).map(Expr::Value).or_else(|| self.column(token)),
            Kind::Name => self.column(token),
            Kind::Mark(_) | Kind::End => None,
        }
    }

    fn literal(&mut self, word: Token) -> Option<Scalar> {
        if word.text.starts_with('@') {
            return self.variables.get(&word.text.to_lowercase()).cloned();
        }
        if word.is_any(&["NULL", "DEFAULT"]) {
            return Some(Scalar::Null);
        }
        if word.is_any(&["TRUE", "FALSE"]) {
            return Some(word.is("TRUE").into());
        }
        if let Some(number) = number(word.text) {
            return Some(Scalar::Number(number));
        }
        // A base or a character set may come before a string: `b'1'`, `_binary '1'`, `N'Name'`.
        let string = self.lexer.next_if(|it| it.kind == Kind::String).ok()??.contents();
        match word.text {
            "b" | "B" => whole(&string, 2).map(Scalar::Number),
            "x" | "X" => whole(&string, 16).map(Scalar::Number),
            _ => (word.is("N") || word.text.starts_with('_')).then(|| Scalar::Text(string.into())),
        }
    }

    fn column(&mut self, mut name: Token<'a>) -> Option<Expr> {
        let mut is_offered = false;
        while self.accept(".") {
            is_offered =
                self.offered_as.is_some_and(|it| it.eq_ignore_ascii_case(&name.contents()));
            name = self.lexer.next().ok()?;
        }
        let column = self.table?.column(&name.contents())?;
        Some(if is_offered { Expr::Offered(column) } else { Expr::Column(column) })
    }

    fn accept(&mut self, wanted: &str) -> bool {
        self.lexer.accept(wanted).unwrap_or(false)
    }
}
