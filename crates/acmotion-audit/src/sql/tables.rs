//! The statements that make, empty and alter whole tables.

use std::sync::Arc;

use super::Reader;
use super::insert::{MOST_COLUMNS, too_many_columns};
use super::lexer::{Kind, Token};
use crate::database::{Action, Expr, Table};
use crate::error::Flaw;

/// The words that start a definition which is not a column's.
const CONSTRAINTS: [&str; 9] =
    ["PRIMARY", "UNIQUE", "KEY", "INDEX", "CONSTRAINT", "FOREIGN", "CHECK", "FULLTEXT", "SPATIAL"];

impl Reader<'_> {
    /// Looks at the statement, and leaves all but `first` to be passed over.
    pub(super) fn define(&mut self, first: Token) -> Result<(), Flaw> {
        let start = self.lexer;
        let is_understood = if first.is("CREATE") {
            self.create(first)?
        } else if first.is_any(&["DROP", "TRUNCATE"]) {
            self.empty(first)?
        } else {
            // Dumps wrap each table's rows in these.
            self.rest().last().is_some_and(|last| last.is("KEYS"))
        };
        self.lexer = start;
        let is_database = self.lexer.peek()?.is_any(&["DATABASE", "SCHEMA"]);
        if !is_understood && (self.rest_names_a_table() || is_database) {
            self.not_understood(first)?;
        }
        Ok(())
    }

    fn create(&mut self, first: Token) -> Result<bool, Flaw> {
        let replaces = self.lexer.accept_all(&["OR", "REPLACE"])?;
        if !self.lexer.accept("TABLE")? {
            // Of all else that can be made, only a trigger changes rows by itself.
            return Ok(!self.rest().any(|token| token.is("TRIGGER")));
        }
        let is_optional = self.lexer.accept_all(&["IF", "NOT", "EXISTS"])?;
        let Some(table) = Table::named(&self.name()?) else { return Ok(true) };
        if !self.lexer.accept("(")? || self.rest().any(|it| it.is_any(&["SELECT", "LIKE"])) {
            return Ok(false);
        }
        let (mut columns, mut depth, mut starts_definition) = (Vec::new(), 0, true);
        for token in self.rest() {
            if starts_definition && !token.is_any(&CONSTRAINTS) {
                if columns.len() == MOST_COLUMNS {
                    return Err(too_many_columns(token));
                }
                columns.push(token.contents().into_owned());
            }
            match token.kind {
                Kind::Mark(b'(') => depth += 1,
                Kind::Mark(b')') if depth == 0 => break,
                Kind::Mark(b')') => depth -= 1,
                _ => {}
            }
            starts_definition = depth == 0 && token.kind == Kind::Mark(b',');
        }
        if replaces {
            self.clear(first, table)?;
        }
        self.sheet.uses_layouts |= is_optional;
        if !(is_optional && self.layouts.of(table).is_some()) {
            let columns: Arc<[String]> = columns.into();
            self.layouts.set(table, Arc::clone(&columns));
            self.sheet.change(first.at, table, Action::Create(columns))?;
        }
        Ok(true)
    }

    /// `DROP` and `TRUNCATE`.
    fn empty(&mut self, first: Token) -> Result<bool, Flaw> {
        let tables: Vec<_> = if self.lexer.peek()?.is_any(&["DATABASE", "SCHEMA"]) {
            // A server has three databases, and only its name tells which is the world's.
            let name = self.rest().last().map(|name| name.text.to_lowercase()).unwrap_or_default();
            if !name.contains("world") {
                return Ok(name.contains("shard") || name.contains("auth"));
            }
            Table::ALL.into()
        } else if self.lexer.accept("TABLE")? || first.is("TRUNCATE") {
            self.rest().filter_map(|token| Table::named(&token.contents())).collect()
        } else {
            Vec::new()
        };
        tables.into_iter().try_for_each(|table| self.clear(first, table)).map(|()| true)
    }

    /// Unlike a `DELETE`, these statements leave the rows of other tables alone.
    fn clear(&mut self, first: Token, table: Table) -> Result<(), Flaw> {
        let before = std::mem::replace(&mut self.sheet.skips_cascades, true);
        let cleared = self.sheet.change(first.at, table, Action::delete(Expr::Value(true.into())));
        self.sheet.skips_cascades = before;
        cleared
    }
}
