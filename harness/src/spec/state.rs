//! The values met so far in one input, and the exact value of an expression over them.

use std::cell::RefCell;
use std::ops::Range;

use super::big::Big;
use super::model::{BigBound, Column, Expr, Fold, Model, Op, Repeat, VarId};

pub struct State<'a> {
    pub model: &'a Model,
    /// Each variable's latest value.
    pub now: Vec<i64>,
    pub bigs: Vec<Big>,
    /// The value of `Expr::Room` for each variable.
    pub room: Vec<i128>,
    histories: Vec<History>,
}

/// Every value of a kept variable. `starts[level]` has an entry for each time that the repeat of
/// that level began: the length of the next level's list then, or of `values` at the last level.
#[derive(Default)]
struct History {
    values: Vec<i64>,
    starts: Vec<Vec<usize>>,
    /// Recent folds, since a bound such as `sum(a)` is asked for again on every later row.
    folds: RefCell<Vec<(FoldKey, i128)>>,
}

type FoldKey = (Fold, Range<usize>, i128);

pub fn narrow(value: i128) -> i64 {
    value.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

impl History {
    fn length(&self, level: usize) -> usize {
        self.starts.get(level).map_or(self.values.len(), Vec::len)
    }

    /// The entries one level down that belong to `entries` of `level`.
    fn below(&self, level: usize, entries: Range<usize>) -> Range<usize> {
        let start = |entry: usize| self.starts[level].get(entry).copied().unwrap_or(self.length(level + 1));
        start(entries.start)..start(entries.end)
    }

    fn latest(&self, level: usize) -> Range<usize> {
        self.length(level).saturating_sub(1)..self.length(level)
    }

    fn flatten(&self, level: usize, entries: Range<usize>) -> Range<usize> {
        (level..self.starts.len()).fold(entries, |entries, level| self.below(level, entries))
    }
}

impl<'a> State<'a> {
    pub fn new(model: &'a Model) -> Self {
        let history = |depth| History { starts: vec![Vec::new(); depth], ..History::default() };
        let count = model.vars.len();
        State {
            model,
            now: vec![0; count],
            bigs: vec![Big::default(); count],
            room: vec![i128::MAX; count],
            histories: model.vars.iter().map(|var| history(var.scope.repeats.len())).collect(),
        }
    }

    #[inline]
    pub fn set(&mut self, var: VarId, value: i64) {
        self.now[var] = value;
        if self.model.vars[var].kept {
            self.histories[var].values.push(value);
        }
    }

    pub fn enter(&mut self, repeat: &Repeat) {
        for var in repeat.vars.clone().filter(|&var| self.model.vars[var].kept) {
            let history = &mut self.histories[var];
            let start = history.length(repeat.level() + 1);
            history.starts[repeat.level()].push(start);
            history.folds.get_mut().clear();
        }
    }

    /// Sets the repeat's counter, if it has one.
    #[inline]
    pub fn begin_row(&mut self, repeat: &Repeat, row: usize) {
        if let Some(counter) = repeat.counter {
            let first = self.eval(&self.model.vars[counter].lo).unwrap_or(0);
            self.set(counter, narrow(first.saturating_add(row as i128)));
        }
    }

    /// Notes how far the columns of `vars` reach, for `restore`.
    pub fn save(&self, vars: &Range<VarId>, marks: &mut Vec<usize>) {
        marks.clear();
        for history in vars.clone().filter(|&var| self.model.vars[var].kept).map(|var| &self.histories[var]) {
            marks.extend((0..=history.starts.len()).map(|level| history.length(level)));
        }
    }

    pub fn restore(&mut self, vars: &Range<VarId>, marks: &[usize]) {
        let mut marks = marks.iter().copied();
        for var in vars.clone().filter(|&var| self.model.vars[var].kept) {
            let history = &mut self.histories[var];
            history.starts.iter_mut().for_each(|starts| starts.truncate(marks.next().unwrap_or(0)));
            history.values.truncate(marks.next().unwrap_or(0));
        }
    }

    /// The values of a kept variable since its repeat of `level` last began.
    pub fn column(&self, var: VarId, level: usize) -> &[i64] {
        let history = &self.histories[var];
        &history.values[history.flatten(level, history.latest(level))]
    }

    /// The same for a letter, cut into its strings.
    pub fn strings(&self, var: VarId, level: usize) -> impl Iterator<Item = &[i64]> {
        let history = &self.histories[var];
        let last = history.starts.len().saturating_sub(1);
        let entries =
            (level..last).fold(history.latest(level), |entries, level| history.below(level, entries));
        entries.map(move |entry| &history.values[history.below(last, entry..entry + 1)])
    }

    /// How many values of a kept variable came before its column at `level`.
    pub fn column_start(&self, var: VarId, level: usize) -> usize {
        self.total(var) - self.column(var, level).len()
    }

    pub fn total(&self, var: VarId) -> usize {
        self.histories[var].values.len()
    }

    #[inline]
    pub fn bounds(&self, var: VarId) -> Option<(i64, i64)> {
        let var = &self.model.vars[var];
        Some((narrow(self.eval(&var.lo)?), narrow(self.eval(&var.hi)?)))
    }

    pub fn big_bounds<'b>(&'b self, bounds: &'b [BigBound; 2]) -> [&'b Big; 2] {
        bounds.each_ref().map(|bound| match bound {
            BigBound::Fixed(value) => value,
            BigBound::Var(var) => &self.bigs[*var],
        })
    }

    /// Whether `except` or a list of members rules the value out.
    #[inline]
    pub fn excludes(&self, var: VarId, value: i64) -> bool {
        let var = &self.model.vars[var];
        (!var.members.is_empty() && var.members.binary_search(&value).is_err())
            || var.except.iter().any(|other| self.eval(other) == Some(value.into()))
    }

    /// Gives a `let` its value.
    pub fn derive(&mut self, var: VarId) -> Option<i64> {
        let value = self.eval(&self.model.vars[var].lo)?.try_into().ok()?;
        self.set(var, value);
        Some(value)
    }

    pub fn count(&self, repeat: &Repeat) -> Option<usize> {
        let count = self.eval(&repeat.count).filter(|&count| count >= 0)?;
        Some(count.try_into().unwrap_or(usize::MAX))
    }

    /// `None` on overflow, division by zero or an index out of range.
    #[inline]
    pub fn eval(&self, expr: &Expr) -> Option<i128> {
        match *expr {
            Expr::Num(value) => Some(value),
            Expr::Var(var) => Some(self.now[var].into()),
            _ => self.eval_compound(expr),
        }
    }

    fn eval_compound(&self, expr: &Expr) -> Option<i128> {
        match expr {
            Expr::Binary(op, left, right) => match (op, self.eval(left)?) {
                (Op::And, 0) => Some(0),
                (Op::Or, 1) => Some(1),
                (_, left) => op.apply(left, self.eval(right)?),
            },
            Expr::Column(column) => self.fold(column, &|expr| self.eval(expr)),
            Expr::Room(var) => Some(self.room[*var]),
            Expr::Num(_) | Expr::Var(_) => self.eval(expr),
        }
    }

    pub fn fold(&self, column: &Column, eval: &dyn Fn(&Expr) -> Option<i128>) -> Option<i128> {
        let history = &self.histories[column.var];
        let mut entries = history.latest(column.level);
        for (level, index) in (column.level..).zip(&column.indexes) {
            let entry = history.below(level, entries).nth(eval(index)?.try_into().ok()?)?;
            entries = entry..entry + 1;
        }
        let range = history.flatten(column.level + column.indexes.len(), entries);
        let mut values = history.values[range.clone()].iter().map(|&value| i128::from(value));
        let key = (column.fold, range, eval(&column.needle)?);
        if let Some(known) = history.folds.borrow().iter().find(|known| known.0 == key) {
            return Some(known.1);
        }
        let result = match column.fold {
            Fold::Item => return values.next(),
            Fold::Len => return Some(values.len() as i128),
            Fold::Sum => values.sum(),
            Fold::Min => values.min()?,
            Fold::Max => values.max()?,
            Fold::Count => values.filter(|&value| value == key.2).count() as i128,
        };
        let mut folds = history.folds.borrow_mut();
        folds.truncate(7);
        folds.insert(0, (key, result));
        Some(result)
    }
}
