//! The TeX of problem statements as plain text. Powers and indices stay as `^{…}` and `_{…}`.

use super::{FORMULA_MARKS, Scanner};

/// Deeper groups are left as they are written.
const DEEPEST: usize = 20;
/// Each command is followed by what it stands for. Any other is shown by its name, which suits `\max` and `\log`.
const SYMBOLS: &str = "le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠ lt < gt > times × cdot · div ÷ pm ± mp ∓ \
    dots … ldots … cdots ⋯ vdots ⋮ ddots ⋱ dotsc … dotsm ⋯ leqq ≤ geqq ≥ dotsb ⋯ infty ∞ sum Σ prod Π int ∫ in ∈ notin ∉ ni ∋ subset ⊂ \
    subseteq ⊆ supset ⊃ supseteq ⊇ cup ∪ cap ∩ bigcup ∪ bigcap ∩ setminus ∖ emptyset ∅ varnothing ∅ forall ∀ exists ∃ \
    land ∧ wedge ∧ lor ∨ vee ∨ neg ¬ lnot ¬ oplus ⊕ bigoplus ⊕ otimes ⊗ equiv ≡ approx ≈ sim ~ to → rightarrow → \
    leftarrow ← gets ← leftrightarrow ↔ Rightarrow ⇒ implies ⇒ Leftarrow ⇐ Leftrightarrow ⇔ iff ⇔ uparrow ↑ \
    downarrow ↓ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ langle ⟨ rangle ⟩ lbrace { rbrace } lbrack [ rbrack ] mid | vert | \
    lvert | rvert | Vert ‖ circ ∘ degree ° ast * star ⋆ prime ′ angle ∠ triangle △ perp ⊥ parallel ∥ ell ℓ ll ≪ gg ≫ \
    bmod mod colon : backslash \\ alpha α beta β gamma γ delta δ epsilon ε varepsilon ε theta θ lambda λ mu μ pi π \
    rho ρ sigma σ tau τ phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Sigma Σ Pi Π Phi Φ Omega Ω";
/// They choose only a size or a font.
const STYLES: &str = "left right big Big bigg Bigg bigl bigr Bigl Bigr displaystyle textstyle scriptstyle limits \
    nolimits rm bf it tt text textrm textbf textit textsf textnormal emph mathrm mathbf mathit mathtt mathsf \
    mathcal mathbb boldsymbol operatorname mathop mathbin mbox underline";

pub fn formula_as_text(formula: &str) -> String {
    let text = Converter {
        depth: 0,
        code_mark: "",
    }
    .convert(formula);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A statement whose formulas are plain text between dollars, with their code between backticks.
/// A pasted text may have lost its dollars, so symbols are replaced outside them too.
pub fn with_formulas_as_text(statement: &str) -> String {
    let converter = Converter {
        depth: 0,
        code_mark: "`",
    };
    let mut text = String::new();
    for line in statement.split_inclusive('\n') {
        let mut source = Scanner { rest: line };
        while !source.rest.is_empty() {
            let marks = FORMULA_MARKS.iter().find(|(open, close, _)| {
                source
                    .rest
                    .strip_prefix(open)
                    .is_some_and(|inside| inside.contains(close))
            });
            if let Some((open, close, _)) = marks {
                source.eat(open);
                text += &format!("${}$", converter.convert(source.until(close)));
            } else if source.eat("\\") {
                text += &converter.command(&mut source);
            } else {
                text += source.take(1);
            }
        }
    }
    text
}

#[derive(Clone, Copy)]
struct Converter {
    depth: usize,
    /// What stands on both sides of `\texttt{…}`.
    code_mark: &'static str,
}

impl Converter {
    fn convert(self, formula: &str) -> String {
        if self.depth > DEEPEST {
            return formula.to_owned();
        }
        let (mut text, mut source) = (String::new(), Scanner { rest: formula });
        while let Some(letter) = source.letter() {
            match letter {
                '\\' => text += &self.command(&mut source),
                '^' | '_' => text += &format!("{letter}{{{}}}", self.script(&mut source)),
                '{' | '}' => {}
                '~' | '&' => text.push(' '),
                _ => text.push(letter),
            }
        }
        text
    }

    fn argument(self, source: &mut Scanner) -> String {
        let inner = Self {
            depth: self.depth + 1,
            ..self
        };
        inner.convert(source.argument()).trim().to_owned()
    }

    /// TeX raises only the 1 of `10^18`, but no writer means that.
    fn script(self, source: &mut Scanner) -> String {
        match source.rest.bytes().take_while(u8::is_ascii_digit).count() {
            0 => self.argument(source),
            digits => source.take(digits).to_owned(),
        }
    }

    fn command(self, source: &mut Scanner) -> String {
        let name = source.command();
        let mut argument = || self.argument(source);
        match name {
            "frac" | "dfrac" | "tfrac" => {
                format!("{}/{}", bracketed(argument()), bracketed(argument()))
            }
            "binom" => format!("C({}, {})", argument(), argument()),
            "sqrt" => format!("√{}", bracketed(argument())),
            "pmod" => format!("(mod {})", argument()),
            "overline" | "bar" => overlined(&argument()),
            "texttt" => format!("{0}{1}{0}", self.code_mark, argument()),
            "begin" | "end" | "color" | "hspace" => {
                argument();
                " ".into()
            }
            "\\" => "; ".into(),
            "," | ";" | ":" | " " | "quad" | "qquad" => " ".into(),
            "!" => String::new(),
            _ if STYLES.split(' ').any(|it| it == name) => String::new(),
            _ => {
                let words: Vec<&str> = SYMBOLS.split(' ').collect();
                let pair = words.chunks(2).find(|pair| pair[0] == name);
                pair.map_or(name, |pair| pair[1]).to_owned()
            }
        }
    }
}

/// One line is enough, however often it is asked for.
fn overlined(text: &str) -> String {
    const LINE: char = '\u{305}';
    text.chars()
        .filter(|&it| it != LINE)
        .flat_map(|it| [it, LINE])
        .collect()
}

fn bracketed(text: String) -> String {
    if text.chars().all(char::is_alphanumeric) {
        text
    } else {
        format!("({text})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_readable() {
        for (formula, text) in [
            (r"1 \le N \leq 2 \times 10^5", "1 ≤ N ≤ 2 × 10^{5}"),
            (r"\left\lfloor \frac{a+b}{2} \right\rfloor", "⌊ (a+b)/2 ⌋"),
            ("10^18", "10^{18}"),
            (r"\bar{\overline{ab}}", "a\u{305}b\u{305}"),
            (r"100\,000 \text{ and } 1{,}000", "100 000 and 1,000"),
            (r"\max(a_\ell, \sqrt n) \in \{1\}", "max(a_{ℓ}, √n) ∈ {1}"),
        ] {
            assert_eq!(formula_as_text(formula), text);
        }
    }
}
