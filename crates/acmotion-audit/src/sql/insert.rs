//! `INSERT` and `REPLACE`.

use std::borrow::Cow;
use std::ops::Range;

use super::lexer::{Kind, Token};
use super::{Reader, unexpected};
use crate::database::schema::Need;
use crate::database::{Action, OnDuplicate, Scalar, Table};
use crate::error::Flaw;
use crate::sheet::{Format, Value};

/// MySQL's own limit.
pub(super) const MOST_COLUMNS: usize = 4096;

type Names<'a> = Vec<Cow<'a, str>>;
/// A column, and the bytes of its value.
type Assigned<'a> = (Cow<'a, str>, Range<usize>);
/// For each column that we keep, where its value is among a statement's.
type Places = Vec<Option<usize>>;

impl<'a> Reader<'a> {
    /// Reads the whole statement.
    pub(super) fn insert(&mut self, first: Token<'a>) -> Result<(), Flaw> {
        let mut on_duplicate =
            if first.is("REPLACE") { OnDuplicate::Replace } else { OnDuplicate::Fail };
        let options = ["LOW_PRIORITY", "DELAYED", "HIGH_PRIORITY", "IGNORE", "INTO"];
        while let Some(option) = self.lexer.next_if(|token| token.is_any(&options))? {
            if option.is("IGNORE") {
                on_duplicate = OnDuplicate::Ignore;
            }
        }
        let name = self.name()?;
        let Some(table) = Table::named(&name) else {
            let rows = self.skip_rest(first)?;
            return self.note_if_foreign(first.at, &name, Some(rows));
        };

        let (earlier, mut columns) = (self.sheet.changes.len(), Vec::new());
        let rows = match self.lexer.accept("SET")? {
            true => self.assigned_row(table, &mut columns, first)?,
            false => self.listed_rows(table, &mut columns, first)?,
        };
        for column in columns.iter().filter(|_| rows > 0) {
            self.note_if_foreign_column(first.at, (table, column), Some(rows))?;
        }
        let alias = if self.lexer.accept("AS")? { Some(self.name()?) } else { None };
        if self.lexer.accept_all(&["ON", "DUPLICATE", "KEY", "UPDATE"])? {
            on_duplicate = match self.assignments(table, alias.as_deref())? {
                Some(assignments) => OnDuplicate::Update(assignments),
                None => self.not_understood(first).map(|()| OnDuplicate::Ignore)?,
            };
        }
        for change in &mut self.sheet.changes[earlier..] {
            if let Action::Insert(_, own) = &mut change.action {
                *own = on_duplicate.clone();
            }
        }
        self.skip_rest(first).map(drop)
    }

    /// Reads `(columns) VALUES (row), ...`, and counts the rows.
    fn listed_rows(
        &mut self,
        table: Table,
        columns: &mut Names<'a>,
        first: Token,
    ) -> Result<usize, Flaw> {
        let is_query = |it: Token| it.is_any(&["SELECT", "WITH", "TABLE"]);
        if !self.rest().take(2).any(is_query)
            && self.lexer.accept("(")?
            && !self.lexer.accept(")")?
        {
            self.list(columns, Self::name)?;
        }
        let source = self.lexer.peek()?;
        if is_query(source) || source.kind == Kind::Mark(b'(') {
            let cause = format!("rows that a query puts into `{}` are not read", table.name());
            return self.sheet.note(first.at, cause, None).map(|()| 0);
        }
        if self.lexer.next_if(|token| token.is_any(&["VALUES", "VALUE"]))?.is_none() {
            return Err(unexpected(source, "VALUES"));
        }

        let (mut places, mut values, mut count) = (Places::new(), Vec::new(), 0);
        while count == 0 || self.lexer.accept(",")? {
            self.lexer.accept("ROW")?;
            let open = self.lexer.next()?;
            if open.kind != Kind::Mark(b'(') {
                return Err(unexpected(open, "a row"));
            }
            values.clear();
            self.list(&mut values, Self::value)?;
            if count == 0 {
                if columns.is_empty() {
                    *columns = self.unlisted_columns(table, &values);
                }
                places = find(table, columns, first)?;
            }
            if values.len() != columns.len() {
                let (values, columns) = (values.len(), columns.len());
                let cause = format!("the row has {values} values for {columns} columns");
                return Err(Flaw::new(open.at, cause));
            }
            self.add_row(table, &places, &values)?;
            count += 1;
        }
        let next = self.lexer.peek()?;
        let is_done = next.ends_statement() || next.is_any(&["ON", "AS", "RETURNING"]);
        if is_done { Ok(count) } else { Err(unexpected(next, "`,` or `;`")) }
    }

    /// The columns of an insert that lists none, and has this first row.
    fn unlisted_columns(&mut self, table: Table, values: &[Range<usize>]) -> Names<'a> {
        self.sheet.uses_layouts = true;
        let mut columns: Names = match self.layouts.of(table) {
            Some(created) => created.iter().map(|name| name.clone().into()).collect(),
            None => table.ace_columns().into_iter().map(Cow::from).collect(),
        };
        // Some dumps leave out the column that the database works out. Where they keep it, it holds
        // DEFAULT or a landblock, and the row lacks some other value.
        let is_derived = |name: &Cow<str>| {
            table.column(name).is_some_and(|it| table.columns()[it].need == Need::Derived)
        };
        if let Some(derived) = columns.iter().position(is_derived)
            && values.len() + 1 == columns.len()
            && let Some(cell) = values.get(derived + 1)
            && matches!(self.scalar(cell.clone()), Some(Scalar::Number(id)) if id > 65_535.0)
        {
            columns.remove(derived);
        }
        columns
    }

    /// Reads the one row of `SET column = value, ...`.
    fn assigned_row(
        &mut self,
        table: Table,
        columns: &mut Names<'a>,
        first: Token,
    ) -> Result<usize, Flaw> {
        let values;
        (*columns, values) = self.assigned_values()?.into_iter().unzip::<_, _, _, Vec<_>>();
        self.add_row(table, &find(table, columns, first)?, &values).map(|()| 1)
    }

    /// Reads `column = value, ...`.
    pub(super) fn assigned_values(&mut self) -> Result<Vec<Assigned<'a>>, Flaw> {
        let mut pairs = Vec::new();
        while pairs.is_empty() || self.lexer.accept(",")? {
            if pairs.len() == MOST_COLUMNS {
                return Err(too_many_columns(self.lexer.peek()?));
            }
            let column = self.name()?;
            if !self.lexer.accept("=")? {
                return Err(unexpected(self.lexer.next()?, "`=`"));
            }
            pairs.push((column, self.value()?));
        }
        Ok(pairs)
    }

    fn add_row(
        &mut self,
        table: Table,
        places: &[Option<usize>],
        values: &[Range<usize>],
    ) -> Result<(), Flaw> {
        let mut sheet = std::mem::take(&mut self.sheet);
        let row = sheet.row((self.lexer.text, Format::Sql), table, |column| {
            let span = values[places[column]?].clone();
            Some(Value { scalar: self.scalar(span.clone()), span })
        });
        self.sheet = sheet;
        let Some((at, mut row)) = row? else { return Ok(()) };
        // A guid of 0 asks the database for a new one.
        if table == Table::Instance && row.id(0) == Some(0) {
            row.set_number(table, 0, f64::NAN);
        }
        self.sheet.change(at, table, Action::Insert(row, OnDuplicate::Fail))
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
}

/// Finds the columns that we keep among those of the statement that starts with `first`.
fn find(table: Table, columns: &[Cow<str>], first: Token) -> Result<Places, Flaw> {
    let places = table.columns().iter().map(|column| {
        let place = columns.iter().position(|name| name.eq_ignore_ascii_case(column.name));
        if place.is_none() && matches!(column.need, Need::Vital | Need::Required) {
            let cause = format!("the columns of `{}` lack `{}`", table.name(), column.name);
            return Err(Flaw::new(first.at, cause));
        }
        Ok(place)
    });
    places.collect()
}

pub(super) fn too_many_columns(token: Token) -> Flaw {
    Flaw::new(token.at, format!("over {MOST_COLUMNS} columns"))
}
