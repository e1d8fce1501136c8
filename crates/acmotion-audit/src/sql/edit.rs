//! `DELETE` and `UPDATE` of one table.

use super::Reader;
use super::expression::Parser;
use super::lexer::{Kind, Token};
use crate::database::schema::Need;
use crate::database::{Action, Assignments, Expr, Filter, Scalar, Table};
use crate::error::Flaw;

impl Reader<'_> {
    /// Reads the statement if it is understood. If not, it is noted, and all but `first` is left.
    pub(super) fn edit(&mut self, first: Token) -> Result<(), Flaw> {
        let start = self.lexer;
        let options = ["LOW_PRIORITY", "QUICK", "IGNORE", "FROM"];
        while self.lexer.next_if(|token| token.is_any(&options))?.is_some() {}
        let name = self.name()?;
        let table = Table::named(&name);
        if let Some(table) = table
            && let Some(action) = self.action(table, first)?
        {
            return self.sheet.change(first.at, table, action);
        }
        self.lexer = start;
        // A join can change a table that is named later, but a query in a condition cannot.
        let targets = self.rest().take_while(|token| !token.is_any(&["SET", "WHERE"]));
        if targets.into_iter().any(|token| Table::named(&token.contents()).is_some()) {
            return self.not_understood(first);
        }
        self.note_if_foreign(first.at, &name, None)
    }

    fn action(&mut self, table: Table, first: Token) -> Result<Option<Action>, Flaw> {
        self.lexer.accept("AS")?;
        let is_alias = |it: &Token| {
            matches!(it.kind, Kind::Word | Kind::Name) && !it.is_any(&["SET", "WHERE", "LIMIT"])
        };
        self.lexer.next_if(is_alias)?;
        if first.is("DELETE") {
            return Ok(self.filter(table)?.map(Action::Delete));
        }
        if !self.lexer.accept("SET")? {
            return Ok(None);
        }
        let Some(assignments) = self.assignments(table, None)? else { return Ok(None) };
        Ok(self.filter(table)?.map(|filter| Action::Update(filter, assignments)))
    }

    /// Reads `column = value, ...`. `None` if one that matters is not understood.
    pub(super) fn assignments(
        &mut self,
        table: Table,
        offered_as: Option<&str>,
    ) -> Result<Option<Assignments>, Flaw> {
        let mut assignments = Vec::new();
        for (name, span) in self.assigned_values()? {
            self.note_if_foreign_column(span.start, (table, &name), None)?;
            let Some(column) = table.column(&name) else { continue };
            let Some(value) = self.expression(span, Some(table), offered_as) else {
                return Ok(None);
            };
            // A new type could make a property of a row that we did not keep.
            let is_type = column == 1 && table.property_types().is_some();
            let keeps_type = matches!(value, Expr::Column(1) | Expr::Offered(1));
            if is_type && !keeps_type || table.columns()[column].need == Need::Derived {
                return Ok(None);
            }
            assignments.push((column, value));
        }
        Ok(Some(assignments.into()))
    }

    /// Reads `WHERE` and `LIMIT`. `None` unless the statement ends with them.
    fn filter(&mut self, table: Table) -> Result<Option<Box<Filter>>, Flaw> {
        let mut filter = Filter { condition: Expr::Value(true.into()), limit: None };
        if self.lexer.accept("WHERE")? {
            let (lexer, variables) = (self.lexer, &self.variables);
            let mut parser = Parser { lexer, variables, table: Some(table), offered_as: None };
            let Some(condition) = parser.expression() else { return Ok(None) };
            (self.lexer, filter.condition) = (parser.lexer, condition);
        }
        if self.lexer.accept("LIMIT")? {
            let span = self.value()?;
            let Some(Scalar::Number(limit)) = self.scalar(span) else { return Ok(None) };
            filter.limit = Some(limit);
        }
        Ok(self.lexer.peek()?.ends_statement().then(|| Box::new(filter)))
    }
}
