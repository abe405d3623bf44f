//! The validator: walks the description and an input side by side.

mod conditions;
mod misfit;
mod tape;
mod token;

pub use self::conditions::Forest;
pub use self::misfit::Misfit;
use self::misfit::Why;
pub use self::tape::{Cell, Tag, Tape};
pub use self::token::at_sentinel;
use self::token::{is_text, skip_blanks, token_end};
use super::big::Big;
use super::model::{Choice, Kind, Layout, Model, Node, Repeat, RepeatId, VarId};
use super::state::State;

/// Rows that take no text, such as empty arrays, allowed in one input.
const MAX_EMPTY_ROWS: usize = 10_000_000;

struct Reader<'a> {
    model: &'a Model,
    input: &'a [u8],
    at: usize,
    /// Where only blanks and line breaks are left.
    end: usize,
    state: State<'a>,
    tape: Option<Tape>,
    empty_rows: usize,
    /// Set on a second reading, to find where a variable's value of this number stands.
    wanted: Option<(VarId, usize)>,
    found: Option<usize>,
    /// If it is asked for, the largest value of each variable so far.
    peaks: Option<Vec<i64>>,
}

pub fn check(model: &Model, input: &[u8]) -> Result<(), Misfit> {
    Reader::new(model, input).all()
}

/// The largest value of each variable in a valid input, at least 0. For a long integer, its digits.
pub fn peaks(model: &Model, input: &[u8]) -> Result<Vec<i64>, Misfit> {
    let mut reader = Reader {
        peaks: Some(vec![0; model.vars.len()]),
        ..Reader::new(model, input)
    };
    reader.all()?;
    Ok(reader.peaks.unwrap_or_default())
}

/// The structure of a valid input.
pub fn record(model: &Model, input: &[u8]) -> Option<Tape> {
    let mut reader = Reader {
        tape: Some(Tape::default()),
        ..Reader::new(model, input)
    };
    reader.all().ok()?;
    reader
        .tape
        .filter(|tape| u32::try_from(tape.cells.len()).is_ok())
}

/// Where a variable's value of that number starts. Unless it is kept, number 0 is its latest value.
/// Reading twice on a misfit is cheaper than remembering every place of every valid input.
fn locate(model: &Model, input: &[u8], value: (VarId, usize)) -> Option<usize> {
    let mut reader = Reader {
        wanted: Some(value),
        ..Reader::new(model, input)
    };
    drop(reader.all());
    reader.found
}

impl<'a> Reader<'a> {
    fn new(model: &'a Model, input: &'a [u8]) -> Self {
        Reader {
            model,
            input,
            at: 0,
            end: input.iter().rposition(is_text).map_or(0, |last| last + 1),
            state: State::new(model),
            tape: None,
            empty_rows: 0,
            wanted: None,
            found: None,
            peaks: None,
        }
    }

    fn all(&mut self) -> Result<(), Misfit> {
        self.nodes(&self.model.body)?;
        match self.input[self.at..].iter().position(is_text) {
            Some(offset) => Err(Misfit::new(
                self.at + offset,
                self.model.text.trim_end().len(),
                Why::ExtraLine,
            )),
            None => Ok(()),
        }
    }

    fn nodes(&mut self, nodes: &[Node]) -> Result<(), Misfit> {
        for node in nodes {
            match node {
                Node::Field(var) if self.plain_field(*var) => {}
                Node::Field(var) => self.field(*var)?,
                Node::Repeat(id) => self.repeat(*id)?,
                Node::Choice(choice) => self.choice(choice)?,
                Node::Let(var) => {
                    self.state
                        .derive(*var)
                        .ok_or_else(|| self.undefined(*var))?;
                }
                Node::Require(condition, span) => {
                    if self.state.eval(condition) != Some(1) {
                        return Err(Misfit::unmet(
                            &self.state,
                            self.last_line(),
                            condition,
                            span,
                        ));
                    }
                }
                Node::EndLine(span) => {
                    self.at = skip_blanks(self.input, self.at);
                    match self.input.get(self.at) {
                        Some(b'\n') => self.at += 1,
                        Some(_) => return Err(Misfit::new(self.at, span.start, Why::ExtraToken)),
                        None => {}
                    }
                }
            }
        }
        Ok(())
    }

    /// The start of the line that was read last.
    fn last_line(&self) -> usize {
        let before = &self.input[..self.at.saturating_sub(1)];
        before
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |at| at + 1)
    }

    fn undefined(&self, var: VarId) -> Misfit {
        Misfit::new(self.at, self.model.vars[var].span.start, Why::Undefined)
    }

    #[inline]
    fn push(&mut self, tag: Tag, value: i64) -> usize {
        let Some(tape) = &mut self.tape else { return 0 };
        tape.cells.push(Cell {
            tag,
            end: (tape.cells.len() + 1) as u32,
            value,
        });
        tape.cells.len() - 1
    }

    fn close(&mut self, cell: usize, value: usize) {
        if let Some(tape) = &mut self.tape {
            (tape.cells[cell].end, tape.cells[cell].value) =
                (tape.cells.len() as u32, value as i64);
        }
    }

    #[inline(always)]
    fn accept(&mut self, var: VarId, value: i64, at: usize) {
        if self
            .wanted
            .is_some_and(|wanted| wanted == (var, self.state.total(var)))
        {
            self.found = Some(at);
        }
        self.state.set(var, value);
        self.note_peak(var, value);
        self.push(Tag::Field(var as u16), value);
    }

    #[inline(always)]
    fn note_peak(&mut self, var: VarId, value: i64) {
        if let Some(peaks) = &mut self.peaks {
            peaks[var] = peaks[var].max(value);
        }
    }

    /// Reads an ordinary integer quickly, and leaves anything unusual or wrong to `field`.
    #[inline(always)]
    fn plain_field(&mut self, id: VarId) -> bool {
        let var = &self.model.vars[id];
        let start =
            self.at + usize::from(self.input.get(self.at) == Some(&b' ') && !var.glued.before);
        if let Kind::Number {
            decimals: 0,
            width: 0,
        } = var.kind
            && let Some((value, length)) = token::short_integer(&self.input[start..])
            && self
                .state
                .bounds(id)
                .is_some_and(|(lo, hi)| lo <= value && value <= hi)
            && !self.state.excludes(id, value)
        {
            self.accept(id, value, start);
            self.at = start + length;
            return true;
        }
        false
    }

    #[inline(never)]
    fn field(&mut self, id: VarId) -> Result<(), Misfit> {
        let var = &self.model.vars[id];
        let start = if var.glued.before {
            self.at
        } else {
            skip_blanks(self.input, self.at)
        };
        let misfit = |why| Misfit::new(start, var.span.start, why);
        let rest = &self.input[start..];
        let found = match &var.kind {
            &Kind::Number { decimals, width } => token::number(rest, decimals, width),
            Kind::Words(words) => token::word(rest, words, var.glued.after),
            Kind::Big(_) => token::digits(rest).map(|length| (0, length)),
            // Its repeat fills it in.
            Kind::Count | Kind::Derived { .. } => {
                self.push(Tag::Field(id as u16), 0);
                return Ok(());
            }
        };
        let whole =
            |&(_, length): &(i128, usize)| var.glued.after || token_end(rest, length) == length;
        let (value, length) = found.filter(whole).ok_or_else(|| misfit(Why::Token(id)))?;
        self.at = start + length;
        if let Kind::Big(bounds) = &var.kind {
            let negative = rest.starts_with(b"-");
            let number = Big::parse(negative, &rest[usize::from(negative)..length]);
            let [lo, hi] = self.state.big_bounds(bounds);
            if number < *lo || number > *hi {
                return Err(misfit(Why::Token(id)));
            }
            if let Some(tape) = &mut self.tape {
                tape.bigs.push(number.clone());
                let position = tape.bigs.len() as i64 - 1;
                self.push(Tag::Field(id as u16), position);
            }
            self.note_peak(id, number.length() as i64);
            self.state.bigs[id] = number;
            return Ok(());
        }
        let (lo, hi) = self
            .state
            .bounds(id)
            .ok_or_else(|| misfit(Why::Undefined))?;
        if value < lo.into() || value > hi.into() {
            return Err(misfit(Why::Range(id, lo, hi)));
        }
        if self.state.excludes(id, value as i64) {
            return Err(misfit(Why::Token(id)));
        }
        self.accept(id, value as i64, start);
        Ok(())
    }

    fn repeat(&mut self, id: RepeatId) -> Result<(), Misfit> {
        let repeat = &self.model.repeats[id];
        let allowed = match repeat.open {
            Some(count) => self.state.bounds(count),
            None => self
                .state
                .count(repeat)
                .map(|count| i64::try_from(count).unwrap_or(i64::MAX))
                .map(|n| (n, n)),
        };
        let (fewest, most) =
            allowed.ok_or_else(|| Misfit::new(self.at, repeat.span.start, Why::Undefined))?;
        self.state.enter(repeat);
        let cell = self.push(Tag::Repeat(id as u16), 0);
        let (rows, at) = match repeat.layout {
            Layout::Letters => self.letters(repeat, fewest, most)?,
            _ => (
                self.rows(repeat, fewest, most)?,
                skip_blanks(self.input, self.at),
            ),
        };
        if !(fewest..=most).contains(&(rows as i64)) {
            return Err(Misfit::new(
                at,
                repeat.span.start,
                Why::Count {
                    repeat: id,
                    rows,
                    fewest,
                    most,
                },
            ));
        }
        self.close(cell, rows);
        if let Some(count) = repeat.open {
            self.state.set(count, rows as i64);
            self.note_peak(count, rows as i64);
            if let Some(tape) = &mut self.tape {
                tape.cells[cell - 1].value = rows as i64;
            }
        }
        for condition in &repeat.conditions {
            conditions::check(&self.state, repeat, condition).map_err(|broken| {
                Misfit::new(
                    self.last_line(),
                    condition.span.start,
                    Why::Broken(Box::new(broken)),
                )
            })?;
        }
        Ok(())
    }

    /// Reads rows up to `most`, or as far as an open repeat goes, and returns how many there were.
    fn rows(&mut self, repeat: &Repeat, fewest: i64, most: i64) -> Result<usize, Misfit> {
        let lines = repeat.layout == Layout::Lines;
        let ended = |reader: &Self| match lines {
            true => reader.at >= reader.end,
            false => matches!(
                reader.input.get(skip_blanks(reader.input, reader.at)),
                None | Some(b'\n')
            ),
        };
        let mut rows = 0;
        if let ([Node::Field(var)], None, None) = (&repeat.body[..], repeat.open, repeat.counter) {
            while (rows as i64) < most && self.plain_field(*var) {
                rows += 1;
            }
        }
        loop {
            let start = self.at;
            let done = match repeat.open {
                // Blank lines at the end are rows only as far as rows are still owed.
                Some(_) if lines && (rows as i64) < fewest && start < self.input.len() => {
                    at_sentinel(repeat, &self.input[start..])
                }
                Some(_) => at_sentinel(repeat, &self.input[start..]) || ended(self),
                None => rows as i64 == most,
            };
            if done {
                return Ok(rows);
            }
            if rows as i64 >= most {
                return Ok(rows + 1);
            }
            self.state.begin_row(repeat, rows);
            if let Err(misfit) = self.nodes(&repeat.body) {
                // Too few rows is a clearer thing to say than that a value is missing.
                self.at = start;
                return if ended(self) { Ok(rows) } else { Err(misfit) };
            }
            self.empty_rows += usize::from(self.at == start);
            if self.empty_rows > MAX_EMPTY_ROWS {
                return Err(Misfit::new(start, repeat.span.start, Why::EmptyRows));
            }
            rows += 1;
        }
    }

    /// Reads a string, and returns its length and its place.
    fn letters(
        &mut self,
        repeat: &Repeat,
        fewest: i64,
        most: i64,
    ) -> Result<(usize, usize), Misfit> {
        let id = repeat.vars.end - 1;
        let var = &self.model.vars[id];
        let Kind::Words(letters) = &var.kind else {
            return Ok((0, self.at));
        };
        let spaced = letters.space().is_some();
        let keeps_blanks =
            var.glued.before || spaced && (self.at == 0 || self.input[self.at - 1] == b'\n');
        let start = if keeps_blanks || most == 0 {
            self.at
        } else {
            skip_blanks(self.input, self.at)
        };
        let rest = &self.input[start..];
        // Most strings are one run of one-byte letters, which need no attention one by one.
        let letter = |byte: &u8| letters.find(&[*byte]);
        let requirements = &repeat.body[1..];
        let quick = most > 0
            && requirements.is_empty()
            && !var.glued.after
            && self.tape.is_none()
            && self.wanted.is_none();
        let run = if quick {
            rest.iter()
                .position(|byte| letter(byte).is_none())
                .unwrap_or(0)
        } else {
            0
        };
        let end = match most {
            0 => 0,
            _ if var.glued.after => rest.len(),
            _ if spaced => token::line_end(rest, fewest.try_into().unwrap_or(0)),
            _ => token_end(rest, run),
        };
        let (mut at, mut length) = (run.min(end), run.min(end));
        self.state
            .extend(id, rest[..at].iter().map(|byte| letter(byte).unwrap_or(0)));
        while at < end && !(var.glued.after && length as i64 >= most) {
            let width = (rest[at].leading_ones() as usize).clamp(1, end - at);
            match letters.find(&rest[at..at + width]) {
                Some(letter) => self.accept(id, letter, start + at),
                None if var.glued.after => break,
                None => return Err(Misfit::new(start + at, var.span.start, Why::Letter(id))),
            }
            self.state.begin_row(repeat, length);
            self.nodes(requirements)?;
            (at, length) = (at + width, length + 1);
        }
        self.at = start + at;
        Ok((length, start))
    }

    /// Takes the first branch that fits. If none does, the one that got furthest is to blame.
    fn choice(&mut self, choice: &Choice) -> Result<(), Misfit> {
        let start = self.at;
        let mut marks = Vec::new();
        self.state.save(&choice.vars, &mut marks);
        let peaks = self.peaks.clone();
        let cell = self.push(Tag::Choice, 0);
        let mut furthest = Misfit::new(
            skip_blanks(self.input, start),
            choice.span.start,
            Why::NoBranch,
        );
        for (number, branch) in choice.branches.iter().enumerate() {
            let Err(misfit) = self.nodes(branch) else {
                self.close(cell, number);
                return Ok(());
            };
            if misfit.is_beyond(&furthest) {
                furthest = misfit;
            }
            self.at = start;
            self.state.restore(&choice.vars, &marks);
            self.peaks.clone_from(&peaks);
            if let Some(tape) = &mut self.tape {
                tape.cells.truncate(cell + 1);
            }
        }
        Err(furthest)
    }
}
