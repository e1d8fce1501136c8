//! Reads what ACE's SQL files do to the tables that decide a verdict.
//!
//! `sqlparser` 0.64 reads the same files, but its trees take twelve times as long on
//! ACE-World-16PY-Patches.

mod edit;
mod expression;
mod insert;
mod lexer;
mod tables;

use std::borrow::Cow;
use std::ops::Range;

use expression::{Parser, Variables};
use lexer::{Kind, Lexer, Token};

use crate::database::schema::{Layouts, is_irrelevant};
use crate::database::{Expr, Scalar, Table};
use crate::error::{Flaw, excerpt};
use crate::sheet::Sheet;

const MOST_VARIABLES: usize = 100_000;
/// Each use of a variable may read its text again, so a long one would make a short file slow.
const MOST_VARIABLE_BYTES: usize = 4096;

/// The words that start statements which change no row.
const HARMLESS: &str = "ANALYZE BEGIN CACHE CHECK CHECKSUM COMMIT DEALLOCATE DESC DESCRIBE EXPLAIN \
    FLUSH GRANT HANDLER INSTALL KILL LOCK OPTIMIZE PREPARE PURGE RELEASE REPAIR RESET REVOKE \
    SAVEPOINT SHOW START TABLE UNLOCK USE VALUES";
/// Those of MySQL's other statements. Any word besides is a slip, such as `INSRT`.
const NOT_UNDERSTOOD: &str = "CALL CHANGE CLOSE DECLARE ELSE ELSEIF END EXECUTE FETCH IF ITERATE \
    LEAVE LOAD LOOP OPEN REPEAT RETURN ROLLBACK SIGNAL SOURCE UNTIL WHILE WITH XA";

pub(crate) fn read(text: &str, layouts: &Layouts) -> Result<Sheet, Flaw> {
    let mut reader = Reader {
        lexer: Lexer::new(text),
        sheet: Sheet::default(),
        variables: Variables::default(),
        layouts: layouts.clone(),
    };
    if text.trim().is_empty() {
        // A failed export leaves such a file.
        reader.sheet.note(0, "the file is empty".into(), None)?;
    }
    loop {
        let first = reader.lexer.next()?;
        match first.kind {
            Kind::End => return Ok(reader.sheet),
            Kind::Mark(b';') => {}
            _ => reader.statement(first)?,
        }
    }
}

struct Reader<'a> {
    lexer: Lexer<'a>,
    sheet: Sheet,
    variables: Variables,
    layouts: Layouts,
}

impl<'a> Reader<'a> {
    fn statement(&mut self, first: Token<'a>) -> Result<(), Flaw> {
        let is_among = |words: &str| words.split(' ').any(|word| first.is(word));
        if first.is_any(&["INSERT", "REPLACE"]) {
            return self.insert(first);
        } else if first.is("SET") {
            self.set_variables()?;
        } else if first.is_any(&["DELETE", "UPDATE"]) {
            self.edit(first)?;
        } else if first.is_any(&["CREATE", "DROP", "TRUNCATE", "ALTER", "RENAME"]) {
            self.define(first)?;
        } else if first.is_any(&["SELECT", "DO"]) {
            // A query can assign to any variable that it names.
            for variable in self.rest().filter(|token| token.text.starts_with('@')) {
                self.variables.remove(&variable.text.to_lowercase());
            }
        } else if first.is("DELIMITER") {
            return self.skip_routines();
        } else if is_among(NOT_UNDERSTOOD) {
            self.not_understood(first)?;
        } else if !is_among(HARMLESS) {
            return Err(unexpected(first, "the start of an SQL statement"));
        }
        self.skip_rest(first).map(drop)
    }

    fn not_understood(&mut self, first: Token) -> Result<(), Flaw> {
        let text = &self.lexer.text[first.at..];
        let start = text[..text.floor_char_boundary(200)].split([';', '\r', '\n']).next();
        let cause = "is not applied, since only a database can tell what it does";
        self.sheet.note(first.at, format!("{} {cause}", excerpt(start.unwrap_or(text))), None)
    }

    /// Notes a table that is not ACE's, such as a fork's, or one with a slip in its name.
    fn note_if_foreign(&mut self, at: usize, table: &str, rows: Option<usize>) -> Result<(), Flaw> {
        if is_irrelevant(table) {
            return Ok(());
        }
        let cause = format!("{} is no table of ACE's world, and is not read", excerpt(table));
        self.sheet.note(at, cause, rows)
    }

    /// Notes a column that ACE's table lacks, such as a fork's instance or variation.
    fn note_if_foreign_column(
        &mut self,
        at: usize,
        (table, column): (Table, &str),
        rows: Option<usize>,
    ) -> Result<(), Flaw> {
        let is_own = |own: &&str| own.eq_ignore_ascii_case(column);
        if table.column(column).is_some() || table.ace_columns().iter().any(is_own) {
            return Ok(());
        }
        let (column, table) = (excerpt(column), table.name());
        self.sheet.note(
            at,
            format!("{column} is no column of ACE's `{table}`, and is not read"),
            rows,
        )
    }

    /// The tokens that are left of the statement, without moving past them.
    fn rest(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let mut lexer = self.lexer;
        std::iter::from_fn(move || lexer.next().ok().filter(|token| !token.ends_statement()))
    }

    fn rest_names_a_table(&self) -> bool {
        self.rest().any(|it| it.kind != Kind::String && Table::named(&it.contents()).is_some())
    }

    /// Moves past the end of the statement, checks that it is whole, and counts its rows.
    fn skip_rest(&mut self, first: Token) -> Result<usize, Flaw> {
        let (mut depth, mut rows) = (0_usize, 1);
        // A trigger or an EXPLAIN holds another statement.
        let is_wrapper = first.is_any(&["CREATE", "EXPLAIN", "IF", "WITH"]);
        let mut previous = Token { kind: Kind::End, ..first };
        loop {
            let token = self.lexer.next()?;
            match token.kind {
                Kind::Mark(b'(') => {
                    rows += usize::from(depth == 0 && previous.kind == Kind::Mark(b','));
                    depth += 1;
                }
                Kind::Mark(b')') if depth == 0 => return Err(unexpected(token, "`;`")),
                Kind::Mark(b')') => depth -= 1,
                Kind::End | Kind::Mark(b';') if depth > 0 => return Err(unexpected(token, "`)`")),
                Kind::End | Kind::Mark(b';') => return Ok(rows),
                Kind::Word if depth == 0 && !is_wrapper && starts_statement(previous, token) => {
                    return Err(Flaw::new(previous.at, "the statement before this lacks its `;`"));
                }
                _ => {}
            }
            previous = token;
        }
    }

    /// Passes over stored routines, which lie between `DELIMITER $$` and `DELIMITER ;`.
    fn skip_routines(&mut self) -> Result<(), Flaw> {
        let start = self.lexer.next()?;
        let is_doubled = self.lexer.text[start.span().end..].starts_with(';');
        if start.ends_statement() && !is_doubled {
            return Ok(());
        }
        self.lexer.skip_line();
        self.sheet.note(start.at, "statements after DELIMITER are not read".into(), None)?;
        while self.lexer.peek()?.kind != Kind::End {
            if self.lexer.next()?.is("DELIMITER")
                && self.lexer.accept(";")?
                && !self.lexer.accept(";")?
            {
                break;
            }
        }
        Ok(())
    }

    fn set_variables(&mut self) -> Result<(), Flaw> {
        loop {
            self.lexer.accept("SESSION")?;
            let Some(mut name) = self.lexer.next_if(|it| it.kind == Kind::Word)? else { break };
            if self.lexer.accept(".")? {
                name = self.lexer.next()?;
            }
            if !(self.lexer.accept("=")? || self.lexer.accept(":=")?) {
                break;
            }
            let (span, name, at) = (self.value()?, name.text.to_lowercase(), name.at);
            let is_short =
                |it: &Scalar| !matches!(it, Scalar::Text(it) if it.len() > MOST_VARIABLE_BYTES);
            let value = self.scalar(span.clone()).filter(is_short);
            if name.trim_start_matches("@@") == "foreign_key_checks" {
                // What cannot be worked out is a dump's restoring of the default.
                self.sheet.skips_cascades = value == Some(false.into())
                    || self.lexer.text[span].eq_ignore_ascii_case("OFF");
            } else if let Some(value) = value {
                self.variables.insert(name, value);
            } else {
                self.variables.remove(&name);
            }
            if self.variables.len() > MOST_VARIABLES {
                return Err(Flaw::new(at, format!("over {MOST_VARIABLES} variables")));
            }
            if !self.lexer.accept(",")? {
                break;
            }
        }
        Ok(())
    }

    /// A table or a column, less the database or table before its dot.
    fn name(&mut self) -> Result<Cow<'a, str>, Flaw> {
        loop {
            let token = self.lexer.next()?;
            if !matches!(token.kind, Kind::Word | Kind::Name | Kind::String) {
                return Err(unexpected(token, "a name"));
            }
            if !self.lexer.accept(".")? {
                return Ok(token.contents());
            }
        }
    }

    /// Moves past any expression, and gives its bytes.
    fn value(&mut self) -> Result<Range<usize>, Flaw> {
        if let Some(span) = self.lexer.plain_number() {
            return Ok(span);
        }
        let start = self.lexer.peek()?;
        let (mut end, mut depth) = (None, 0_usize);
        loop {
            let mut ahead = self.lexer;
            let token = ahead.next()?;
            let is_outside = depth == 0 && end.is_some();
            match token.kind {
                Kind::Mark(b',' | b')') if depth == 0 => break,
                Kind::End | Kind::Mark(b';') => break,
                Kind::Word if is_outside && token.is_any(&AFTER_A_VALUE) => break,
                Kind::Mark(b'(') => depth += 1,
                Kind::Mark(b')') => depth -= 1,
                _ => {}
            }
            (self.lexer, end) = (ahead, Some(token.span().end));
        }
        Ok(start.at..end.ok_or_else(|| unexpected(start, "a value"))?)
    }

    /// Works out the [value](Self::value) at `span`. `None` if only a database can.
    fn scalar(&self, span: Range<usize>) -> Option<Scalar> {
        let text = &self.lexer.text[span.clone()];
        let (sign, size) = text.strip_prefix('-').map_or((1.0, text), |size| (-1.0, size));
        if let Some(size) = expression::number(size) {
            return Some(Scalar::Number(sign * size));
        }
        Some(self.expression(span, None, None)?.value(&|_| Scalar::Null, &|_| Scalar::Null))
    }

    fn expression(
        &self,
        span: Range<usize>,
        table: Option<Table>,
        offered_as: Option<&str>,
    ) -> Option<Expr> {
        let lexer = Lexer::new(&self.lexer.text[span]);
        let mut parser = Parser { lexer, variables: &self.variables, table, offered_as };
        parser.expression().filter(|_| parser.lexer.peek().is_ok_and(|it| it.kind == Kind::End))
    }
}

const AFTER_A_VALUE: [&str; 7] = ["ON", "AS", "WHERE", "ORDER", "LIMIT", "INSERT", "DELETE"];

fn starts_statement(first: Token, second: Token) -> bool {
    second.is("INTO") && first.is_any(&["INSERT", "REPLACE"])
        || second.is("FROM") && first.is("DELETE")
}

fn unexpected(token: Token, wanted: &str) -> Flaw {
    match token.kind {
        Kind::End => Flaw::new(
            token.at.saturating_sub(1),
            format!("the file ends in the middle of a statement, before {wanted}"),
        ),
        _ => Flaw::new(token.at, format!("expected {wanted}, found {}", excerpt(token.text))),
    }
}
