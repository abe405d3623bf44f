//! The values met so far in one input, and the exact value of an expression over them.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::ops::Range;

use super::big::Big;
use super::model::{
    BigBound, Bound, Column, Expr, Fold, Kind, Model, Op, Repeat, Spelling, Var, VarId, Words,
};
use super::values::{Slice, Values};

pub struct State<'a> {
    pub model: &'a Model,
    /// Each variable's latest value.
    pub now: Vec<i64>,
    pub bigs: Vec<Big>,
    /// The value of `Expr::Room` for each variable.
    pub room: Vec<i128>,
    /// For each level, the current row of its repeat.
    pub rows: Vec<usize>,
    histories: Vec<History>,
}

/// Every value of a kept variable. `starts[level]` has an entry for each time that the repeat of
/// that level began: the length of the next level's list then, or of `values` at the last level.
#[derive(Default)]
struct History {
    values: Values,
    starts: Vec<Vec<usize>>,
    /// Recent folds, since a bound such as `sum(a)` is asked for again on every later row.
    folds: RefCell<Vec<KnownFold>>,
}

struct KnownFold {
    fold: Fold,
    range: Range<usize>,
    needle: i128,
    result: i128,
}

#[inline]
pub fn narrow(value: i128) -> i64 {
    value.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

impl History {
    #[inline]
    fn length(&self, level: usize) -> usize {
        self.starts.get(level).map_or(self.values.len(), Vec::len)
    }

    /// The entries one level down that belong to `entries` of `level`.
    #[inline]
    fn below(&self, level: usize, entries: Range<usize>) -> Range<usize> {
        let start = |entry: usize| {
            self.starts[level]
                .get(entry)
                .copied()
                .unwrap_or(self.length(level + 1))
        };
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
        let history = |id: VarId| History {
            values: Values::new(model.ranges[id].lo >= 0 && model.ranges[id].hi < 256),
            starts: vec![Vec::new(); model.vars[id].scope.repeats.len()],
            ..History::default()
        };
        let count = model.vars.len();
        State {
            model,
            now: vec![0; count],
            bigs: vec![Big::default(); count],
            room: vec![i128::MAX; count],
            rows: vec![0; model.repeats.len()],
            histories: (0..count).map(history).collect(),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, var: VarId, value: i64) {
        self.now[var] = value;
        if self.model.vars[var].kept {
            self.histories[var].values.push(value);
        }
    }

    /// Sets a variable many times over. Only its column can be asked for afterwards.
    #[inline]
    pub fn extend(&mut self, var: VarId, values: impl Iterator<Item = i64>) {
        if self.model.vars[var].kept {
            self.histories[var].values.extend(values);
        }
    }

    #[inline]
    pub fn enter(&mut self, repeat: &Repeat) {
        for var in repeat.vars.clone().filter(|&var| self.model.vars[var].kept) {
            let history = &mut self.histories[var];
            let start = history.length(repeat.level() + 1);
            history.starts[repeat.level()].push(start);
            history.folds.get_mut().clear();
        }
    }

    /// Notes the row, and sets the repeat's counter if it has one.
    #[inline]
    pub fn begin_row(&mut self, repeat: &Repeat, row: usize) {
        self.rows[repeat.level()] = row;
        if let Some(counter) = repeat.counter {
            let first = self.eval(&self.model.vars[counter].lo).unwrap_or(0);
            self.set(counter, narrow(first.saturating_add(row as i128)));
        }
    }

    /// Notes how far the columns of `vars` reach, for `restore`.
    #[inline]
    pub fn save(&self, vars: &Range<VarId>, marks: &mut Vec<usize>) {
        marks.clear();
        for history in vars
            .clone()
            .filter(|&var| self.model.vars[var].kept)
            .map(|var| &self.histories[var])
        {
            history
                .starts
                .iter()
                .for_each(|starts| marks.push(starts.len()));
            marks.push(history.values.len());
        }
    }

    pub fn restore(&mut self, vars: &Range<VarId>, marks: &[usize]) {
        let mut marks = marks.iter().copied();
        for var in vars.clone().filter(|&var| self.model.vars[var].kept) {
            let history = &mut self.histories[var];
            history
                .starts
                .iter_mut()
                .for_each(|starts| starts.truncate(marks.next().unwrap_or(0)));
            history.values.truncate(marks.next().unwrap_or(0));
        }
    }

    /// The values of a kept variable since its repeat of `level` last began.
    pub fn column(&self, var: VarId, level: usize) -> Slice<'_> {
        let history = &self.histories[var];
        history
            .values
            .slice(history.flatten(level, history.latest(level)))
    }

    /// The same, cut into its strings or innermost rows.
    pub fn strings(&self, var: VarId, level: usize) -> impl Iterator<Item = Slice<'_>> {
        let history = &self.histories[var];
        let last = history.starts.len().saturating_sub(1);
        let entries = (level..last).fold(history.latest(level), |entries, level| {
            history.below(level, entries)
        });
        entries.map(move |entry| history.values.slice(history.below(last, entry..entry + 1)))
    }

    /// How many values of a kept variable came before its column at `level`.
    pub fn column_start(&self, var: VarId, level: usize) -> usize {
        self.total(var) - self.column(var, level).len()
    }

    /// The values of a kept variable after its first `count`.
    #[inline]
    pub fn since(&self, var: VarId, count: usize) -> Slice<'_> {
        self.histories[var].values.slice(count..self.total(var))
    }

    #[inline]
    pub fn total(&self, var: VarId) -> usize {
        self.histories[var].values.len()
    }

    #[inline(always)]
    pub fn bounds(&self, var: VarId) -> Option<(i64, i64)> {
        self.between(&self.model.vars[var].bounds)
    }

    #[inline(always)]
    pub fn between(&self, [lo, hi]: &[Bound; 2]) -> Option<(i64, i64)> {
        Some((self.bound(lo)?, self.bound(hi)?))
    }

    #[inline(always)]
    fn bound(&self, bound: &Bound) -> Option<i64> {
        match &bound.base {
            None => Some(bound.offset),
            Some(Expr::Var(var)) => Some(self.now[*var].saturating_add(bound.offset)),
            Some(base) => self
                .eval_compound(base)?
                .checked_add(bound.offset.into())
                .map(narrow),
        }
    }

    pub fn big_bounds<'b>(&'b self, bounds: &'b [BigBound; 2]) -> [&'b Big; 2] {
        bounds.each_ref().map(|bound| match bound {
            BigBound::Fixed(value) => value,
            BigBound::Var(var) => &self.bigs[*var],
        })
    }

    /// Whether `except` or a list rules the value out.
    #[inline(always)]
    pub fn excludes(&self, var: VarId, value: i64) -> bool {
        let var = &self.model.vars[var];
        for other in &var.except {
            if self.eval(other) == Some(value.into()) {
                return true;
            }
        }
        if !var.stretches.is_empty() {
            return !self
                .stretches(var)
                .any(|(lo, hi)| lo <= value && value <= hi);
        }
        !var.members.is_empty() && var.members.binary_search(&value).is_err()
    }

    /// The parts of a list such as `-1 | 2..=n` that hold a value.
    pub fn stretches(&self, var: &Var) -> impl Iterator<Item = (i64, i64)> {
        var.stretches
            .iter()
            .filter_map(|[lo, hi]| Some((narrow(self.eval(lo)?), narrow(self.eval(hi)?))))
            .filter(|(lo, hi)| lo <= hi)
    }

    /// What a symmetric matrix at `level` with rows of this length must hold here, below its diagonal.
    #[inline]
    pub fn mirrored(&self, var: VarId, level: usize, length: usize) -> Option<i64> {
        let (y, x) = (self.rows[level], self.rows[level + 1]);
        if x < y {
            self.column(var, level).get(x * length + y)
        } else {
            None
        }
    }

    /// Gives a `let` its value.
    pub fn derive(&mut self, var: VarId) -> Option<i64> {
        let value = self.eval(&self.model.vars[var].lo)?.try_into().ok()?;
        self.set(var, value);
        Some(value)
    }

    #[inline]
    pub fn count(&self, repeat: &Repeat) -> Option<usize> {
        let count = self.eval(&repeat.count).filter(|&count| count >= 0)?;
        Some(count.try_into().unwrap_or(usize::MAX))
    }

    /// `None` on overflow, division by zero or an index out of range.
    #[inline(always)]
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
            Expr::Row(id) => Some(self.rows[self.model.repeats[*id].level()] as i128),
            Expr::Collate(sides) => Some(self.collate(sides)? as i128),
            Expr::Num(value) => Some(*value),
            Expr::Var(var) => Some(self.now[*var].into()),
        }
    }

    /// Strings of the same letters are ordered as those are listed, and others by their characters.
    fn collate(&self, [a, b]: &[Spelling; 2]) -> Option<Ordering> {
        if let (Some((a_words, a)), Some((b_words, b))) = (self.letters(a), self.letters(b))
            && a_words.list == b_words.list
        {
            return Some(a.iter().cmp(b.iter()));
        }
        let text = |side: &Spelling| match side {
            Spelling::Text(text) => Some(text.clone()),
            Spelling::String(_) => {
                let (words, letters) = self.letters(side)?;
                letters
                    .iter()
                    .map(|letter| words.list.get(letter as usize).map(String::as_str))
                    .collect()
            }
        };
        Some(text(a)?.cmp(&text(b)?))
    }

    fn letters(&self, string: &Spelling) -> Option<(&Words, Slice<'_>)> {
        let Spelling::String(Expr::Column(column)) = string else {
            return None;
        };
        let Kind::Words(words) = &self.model.vars[column.var].kind else {
            return None;
        };
        let range = self.reach(column, &|index| self.eval(index))?;
        Some((words, self.histories[column.var].values.slice(range)))
    }

    /// Which of all its variable's values a column stands for.
    pub fn reach(
        &self,
        column: &Column,
        eval: &dyn Fn(&Expr) -> Option<i128>,
    ) -> Option<Range<usize>> {
        let history = &self.histories[column.var];
        let mut entries = history.latest(column.level);
        for (level, index) in (column.level..).zip(&column.indexes) {
            let entry = history
                .below(level, entries)
                .nth(eval(index)?.try_into().ok()?)?;
            entries = entry..entry + 1;
        }
        Some(history.flatten(column.level + column.indexes.len(), entries))
    }

    pub fn fold(&self, column: &Column, eval: &dyn Fn(&Expr) -> Option<i128>) -> Option<i128> {
        let (history, range) = (&self.histories[column.var], self.reach(column, eval)?);
        let mut values = history.values.slice(range.clone()).iter();
        let (fold, needle) = (column.fold, eval(&column.needle)?);
        if let Some(known) = history
            .folds
            .borrow()
            .iter()
            .find(|it| it.fold == fold && it.range == range && it.needle == needle)
        {
            return Some(known.result);
        }
        let result = match column.fold {
            Fold::Item => return values.next().map(i128::from),
            Fold::Len => return Some(range.len() as i128),
            Fold::Sum => values.map(i128::from).sum(),
            Fold::Min => values.min()?.into(),
            Fold::Max => values.max()?.into(),
            Fold::Count => i64::try_from(needle).map_or(0, |needle| {
                values.filter(|&value| value == needle).count() as i128
            }),
        };
        let mut folds = history.folds.borrow_mut();
        folds.truncate(7);
        folds.insert(
            0,
            KnownFold {
                fold,
                range,
                needle,
                result,
            },
        );
        Some(result)
    }
}
