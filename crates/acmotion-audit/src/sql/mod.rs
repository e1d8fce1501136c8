//! Reads the rows that ACE's SQL files insert, and passes over every other statement.
//!
//! `sqlparser` 0.64 reads the same files, but its trees take twelve times as long on
//! ACE-World-16PY-Patches.

mod lexer;
mod tables;

use std::borrow::Cow;

use lexer::{Kind, Lexer, Token};
use rustc_hash::FxHashMap;
use tables::Known;

use crate::error::{Flaw, excerpt};
use crate::sheet::{Sheet, Value};

/// MySQL's own limit.
const MOST_COLUMNS: usize = 4096;
const MOST_VARIABLES: usize = 100_000;
/// Each use of a variable reads its value again, so a long one would make a short file slow.
const MOST_VARIABLE_BYTES: usize = 4096;

/// The words that MySQL's other statements start with. Anything else is a slip, such as `INSRT`,
/// and skipping it would hide its rows.
const STATEMENTS: &str = "ALTER ANALYZE BEGIN CACHE CALL CHANGE CHECK CHECKSUM CLOSE COMMIT CREATE \
    DEALLOCATE DECLARE DELETE DESC DESCRIBE DO DROP ELSE ELSEIF END EXECUTE EXPLAIN FETCH FLUSH GRANT \
    HANDLER IF INSTALL ITERATE KILL LEAVE LOAD LOCK LOOP OPEN OPTIMIZE PREPARE PURGE RELEASE RENAME \
    REPAIR REPEAT RESET RETURN REVOKE ROLLBACK SAVEPOINT SELECT SHOW SIGNAL SOURCE START TABLE TRUNCATE \
    UNLOCK UNTIL UPDATE USE VALUES WHILE WITH XA";

pub(crate) fn read(text: &str) -> Result<Sheet, Flaw> {
    let mut reader = Reader {
        lexer: Lexer::new(text),
        sheet: Sheet::default(),
        variables: FxHashMap::default(),
    };
    if text.trim().is_empty() {
        // A failed export leaves such a file.
        reader.sheet.skipped.push(Flaw::new(0, "the file is empty"));
    }
    loop {
        let first = reader.lexer.next()?;
        match first.kind {
            Kind::End => return Ok(reader.sheet),
            Kind::Mark(b';') => {}
            _ => reader.statement(first)?,
        }
        reader.sheet.check_size(first.at)?;
    }
}

struct Reader<'a> {
    lexer: Lexer<'a>,
    sheet: Sheet,
    /// What `SET @name = ...` has given, by name in lower case.
    variables: FxHashMap<String, Value<'a>>,
}

impl<'a> Reader<'a> {
    fn statement(&mut self, first: Token<'a>) -> Result<(), Flaw> {
        if first.is_any(&["INSERT", "REPLACE"]) {
            self.insert(first)?;
        } else if first.is("SET") {
            self.set_variables()?;
        } else if first.is("DELIMITER") {
            return self.skip_routines();
        } else if !STATEMENTS.split(' ').any(|word| first.is(word)) {
            return Err(unexpected(first, "the start of an SQL statement"));
        }
        self.skip_rest(first)
    }

    /// Moves past the end of the statement, and checks that it is whole.
    fn skip_rest(&mut self, first: Token) -> Result<(), Flaw> {
        let mut depth = 0_usize;
        // A trigger or an EXPLAIN holds another statement.
        let is_wrapper = first.is_any(&["CREATE", "EXPLAIN", "IF"]);
        let mut previous = Token { kind: Kind::End, ..first };
        loop {
            let token = self.lexer.next()?;
            match token.kind {
                Kind::Mark(b'(') => depth += 1,
                Kind::Mark(b')') if depth == 0 => return Err(unexpected(token, "`;`")),
                Kind::Mark(b')') => depth -= 1,
                Kind::End | Kind::Mark(b';') if depth > 0 => return Err(unexpected(token, "`)`")),
                Kind::End | Kind::Mark(b';') => return Ok(()),
                _ if token.is("INTO") && !is_wrapper && previous.is_any(&["INSERT", "REPLACE"]) => {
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
        if start.ends_statement() {
            return Ok(());
        }
        self.lexer.skip_line();
        self.sheet.skipped.push(Flaw::new(start.at, "statements after DELIMITER are not read"));
        while !self.lexer.accept(|token| token.kind == Kind::End)? {
            if self.lexer.next()?.is("DELIMITER") && self.lexer.accept(Token::ends_statement)? {
                break;
            }
        }
        Ok(())
    }

    fn set_variables(&mut self) -> Result<(), Flaw> {
        loop {
            let name = self.lexer.peek()?;
            if !name.text.starts_with('@') {
                return Ok(());
            }
            self.lexer.next()?;
            self.accept_mark(b':')?;
            if !self.accept_mark(b'=')? {
                return Ok(());
            }
            let value = self.value()?;
            self.variables.insert(name.text.to_lowercase(), value);
            if self.variables.len() > MOST_VARIABLES {
                return Err(Flaw::new(name.at, format!("over {MOST_VARIABLES} variables")));
            }
            if !self.accept_mark(b',')? {
                return Ok(());
            }
        }
    }

    /// Reads up to the end of the rows, if the table is one of ours.
    fn insert(&mut self, first: Token) -> Result<(), Flaw> {
        let options = ["LOW_PRIORITY", "DELAYED", "HIGH_PRIORITY", "IGNORE", "INTO"];
        while self.lexer.accept(|token| token.is_any(&options))? {}
        let Some(table) = Known::named(&self.name()?) else { return Ok(()) };
        if self.lexer.accept(|token| token.is("SET"))? {
            return self.assignments(table, first);
        }
        let mut columns = Vec::new();
        if self.accept_mark(b'(')? {
            self.list(&mut columns, Self::name)?;
        }
        let source = self.lexer.peek()?;
        if source.is_any(&["SELECT", "WITH", "TABLE"]) || source.kind == Kind::Mark(b'(') {
            let cause = format!("rows that a query puts into `{}` are not read", table.name);
            self.sheet.skipped.push(Flaw::new(first.at, cause));
            return Ok(());
        }
        if !self.lexer.accept(|token| token.is_any(&["VALUES", "VALUE"]))? {
            return Err(unexpected(source, "VALUES"));
        }
        if columns.is_empty() {
            let cause = format!(
                "the insert into `{}` lacks its list of columns, which mysqldump writes if given \
                 --complete-insert",
                table.name
            );
            return Err(Flaw::new(first.at, cause));
        }
        self.rows(&table.layout(&columns, first.at)?, columns.len())
    }

    fn rows(&mut self, layout: &tables::Layout, columns: usize) -> Result<(), Flaw> {
        let mut row = Vec::with_capacity(columns);
        loop {
            let mut open = self.lexer.next()?;
            if open.is("ROW") {
                open = self.lexer.next()?;
            }
            if open.kind != Kind::Mark(b'(') {
                return Err(unexpected(open, "a row"));
            }
            row.clear();
            self.list(&mut row, Self::value)?;
            if row.len() != columns {
                let cause = format!("the row has {} values for {columns} columns", row.len());
                return Err(Flaw::new(open.at, cause));
            }
            layout.add(&row, &mut self.sheet)?;
            self.sheet.check_size(open.at)?;
            if !self.accept_mark(b',')? {
                let next = self.lexer.peek()?;
                let is_done = next.ends_statement() || next.is_any(&["ON", "AS", "RETURNING"]);
                return if is_done { Ok(()) } else { Err(unexpected(next, "`,` or `;`")) };
            }
        }
    }

    /// The one row of `INSERT INTO table SET column = value, ...`.
    fn assignments(&mut self, table: Known, first: Token) -> Result<(), Flaw> {
        let (mut columns, mut row) = (Vec::new(), Vec::new());
        while columns.is_empty() || self.accept_mark(b',')? {
            if columns.len() == MOST_COLUMNS {
                return Err(too_many_columns(first));
            }
            columns.push(self.name()?);
            if !self.accept_mark(b'=')? {
                return Err(unexpected(self.lexer.next()?, "`=`"));
            }
            row.push(self.value()?);
        }
        table.layout(&columns, first.at)?.add(&row, &mut self.sheet)
    }

    /// Reads the items that follow a `(`, and the `)`.
    fn list<T>(
        &mut self,
        items: &mut Vec<T>,
        item: impl Fn(&mut Self) -> Result<T, Flaw>,
    ) -> Result<(), Flaw> {
        loop {
            items.push(item(self)?);
            let token = self.lexer.next()?;
            match token.kind {
                Kind::Mark(b')') => return Ok(()),
                Kind::Mark(b',') if items.len() < MOST_COLUMNS => {}
                Kind::Mark(b',') => return Err(too_many_columns(token)),
                _ => return Err(unexpected(token, "`,` or `)`")),
            }
        }
    }

    /// A table or a column, less the database or table before its dot.
    fn name(&mut self) -> Result<Cow<'a, str>, Flaw> {
        loop {
            let token = self.lexer.next()?;
            if !matches!(token.kind, Kind::Word | Kind::Name | Kind::String) {
                return Err(unexpected(token, "a name"));
            }
            if !self.accept_mark(b'.')? {
                return Ok(token.contents());
            }
        }
    }

    /// Any expression. Only a literal, or a variable that holds one, can later be read as a number.
    fn value(&mut self) -> Result<Value<'a>, Flaw> {
        if let Some(span) = self.lexer.plain_number() {
            return Ok(Value { text: self.lexer.text[span.clone()].into(), quoted: false, span });
        }
        let start = self.lexer.peek()?;
        let (mut last, mut count, mut depth) = (start, 0, 0_usize);
        loop {
            let mut ahead = self.lexer;
            let token = ahead.next()?;
            match token.kind {
                Kind::Mark(b',' | b')') if depth == 0 => break,
                Kind::End | Kind::Mark(b';') => break,
                Kind::Word if depth == 0 && count > 0 && token.is_any(&["ON", "INSERT"]) => break,
                Kind::Mark(b'(') => depth += 1,
                Kind::Mark(b')') => depth -= 1,
                _ => {}
            }
            (self.lexer, last, count) = (ahead, token, count + 1);
        }
        let span = start.at..last.span().end;
        // A character set may come before a string: `_binary '1'`, `N'Name'`.
        let is_introduced = count == 2 && (start.text.starts_with('_') || start.is("N"));
        if count == 0 {
            Err(unexpected(start, "a value"))
        } else if last.kind == Kind::String && (count == 1 || is_introduced) {
            Ok(Value { text: last.contents(), quoted: true, span })
        } else if count == 1
            && last.text.starts_with('@')
            && let Some(value) = self.variables.get(&last.text.to_lowercase())
        {
            if value.text.len() > MOST_VARIABLE_BYTES {
                let cause =
                    format!("{} holds over {MOST_VARIABLE_BYTES} bytes", excerpt(last.text));
                return Err(Flaw::new(last.at, cause));
            }
            Ok(Value { span, ..value.clone() })
        } else {
            Ok(Value { text: self.lexer.text[span.clone()].into(), quoted: false, span })
        }
    }

    fn accept_mark(&mut self, mark: u8) -> Result<bool, Flaw> {
        self.lexer.accept(|token| token.kind == Kind::Mark(mark))
    }
}

fn too_many_columns(token: Token) -> Flaw {
    Flaw::new(token.at, format!("over {MOST_COLUMNS} columns"))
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
