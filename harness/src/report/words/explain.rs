//! The words for the line that a failure is traced to.

use harness_spec::{Feature, FieldFact};

use super::say;
use crate::judge::{
    Counts, CrashLine, FaultLine, FaultReason, HotLine, Mistake, OpenedFile, SlowPart,
};
use crate::model::{Locale, Message, Wording};
use crate::workspace::languages::Family;

impl Message for HotLine {
    fn wording(&self, locale: Locale) -> Wording {
        let (at, percent) = (&self.at, (self.share * 100.0).round());
        say!(
            locale,
            "{at}: {percent}% of the sampled time is spent here",
            "{at}: 측정한 시간의 {percent}%를 이 줄에서 씁니다"
        )
    }
}

pub fn slow_part(part: SlowPart, family: Family, locale: Locale) -> Wording {
    match part {
        SlowPart::SearchingAList => {
            let (search, set) = match family {
                Family::Python => ("in", "set"),
                _ => ("contains", "HashSet"),
            };
            say!(
                locale,
                "`{search}` on a list looks at every item; a `{set}` answers at once",
                "리스트의 `{search}` 연산은 원소를 하나씩 모두 확인합니다. `{set}` 자료형을 쓰세요"
            )
        }
        SlowPart::ShiftingAList if family == Family::Node => say!(
            locale,
            "`shift()` moves all the items of a long array; as a queue, keep the index of its head instead",
            "`shift()`는 긴 배열의 원소를 모두 옮깁니다. 큐로 쓴다면 맨 앞의 인덱스를 따로 기억하세요"
        ),
        SlowPart::ShiftingAList => {
            let deque = match family {
                Family::Python => "collections.deque",
                Family::Java => "ArrayDeque",
                Family::Rust => "VecDeque",
                Family::C | Family::Node => "deque",
            };
            say!(
                locale,
                "adding or removing an item moves all that follow it; a `{deque}` is quick at both ends",
                "원소를 넣거나 뺄 때마다 그 뒤의 원소가 모두 옮겨집니다. 양 끝에서 넣고 뺀다면 `{deque}` 자료형을 쓰세요"
            )
        }
        SlowPart::PythonInput => say!(
            locale,
            "`input()` is slow for many lines; use `sys.stdin.readline`, which keeps the line break",
            "`input()`은 줄이 많으면 느립니다. `sys.stdin.readline`을 쓰세요 (줄 끝의 개행 문자가 남습니다)"
        ),
        SlowPart::Endl => say!(
            locale,
            "`endl` flushes the output each time; print '\\n'",
            "`endl`은 매번 출력을 flush합니다. '\\n'을 출력하세요"
        ),
        SlowPart::SyncedCin => say!(
            locale,
            "`cin` is slow until `ios::sync_with_stdio(false); cin.tie(nullptr);` is called",
            "`cin`이 느립니다. main 첫 줄에 `ios::sync_with_stdio(false); cin.tie(nullptr);`을 넣으세요"
        ),
        SlowPart::JavaScanner => say!(
            locale,
            "`Scanner` is slow; use `BufferedReader` with `StringTokenizer`",
            "`Scanner`는 느립니다. `BufferedReader`와 `StringTokenizer`를 쓰세요"
        ),
        SlowPart::PrintingEachLine => {
            let buffer = match family {
                Family::Java => "StringBuilder",
                _ => "BufWriter",
            };
            say!(
                locale,
                "each line is written by itself; collect the output in a `{buffer}`",
                "한 줄마다 따로 출력합니다. `{buffer}`에 모아서 한 번에 출력하세요"
            )
        }
        SlowPart::HashBuckets => say!(
            locale,
            "the time goes to searching an unordered container's buckets; if keys collide, use `map` or another hash",
            "unordered 컨테이너의 버킷을 뒤지는 데 시간을 씁니다. 키가 충돌한다면 `map`이나 다른 해시 함수를 쓰세요"
        ),
    }
}

impl CrashLine {
    fn what_happens(&self, locale: Locale) -> Wording {
        match (self.mistake, &self.said) {
            // The sanitizer's words have the numbers.
            (Some(mistake), Some(said)) if mistake.is_arithmetic() => {
                Wording::new(locale, said.clone())
            }
            (Some(mistake), _) => mistake.wording(locale),
            (None, Some(said)) => Wording::new(locale, said.clone()),
            (None, None) => say!(locale, "it stops here", "여기서 멈춥니다"),
        }
    }
}

impl Message for CrashLine {
    fn wording(&self, locale: Locale) -> Wording {
        Wording::new(
            locale,
            format!("{}: {}", self.at, self.what_happens(locale)),
        )
    }
}

impl Message for FaultLine {
    fn wording(&self, locale: Locale) -> Wording {
        Wording::new(
            locale,
            format!("{}: {}", self.at, self.reason.wording(locale)),
        )
    }
}

impl Message for FaultReason {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Checks(stop) => stop.what_happens(locale),
            Self::Declares(name) => say!(
                locale,
                "`{name}` gets its type and its size here",
                "`{name}` 변수의 자료형과 크기는 여기서 정해집니다"
            ),
            Self::RunsOnFailures(counts) => {
                let counts = counts.wording(locale);
                say!(locale, "this runs {counts}", "여기를 실행한 입력: {counts}")
            }
            Self::TiesOnFailures(counts) => {
                let counts = counts.wording(locale);
                say!(
                    locale,
                    "this compares two equal values {counts}",
                    "여기서 같은 두 값을 비교한 입력: {counts}"
                )
            }
        }
    }
}

impl Message for Counts {
    fn wording(&self, locale: Locale) -> Wording {
        let Self {
            failing,
            passing,
            passing_too,
        } = self;
        say!(
            locale,
            "on {failing} of {failing} failing inputs, and on {passing_too} of {passing} passing ones",
            "틀린 입력 {failing}개 전부, 맞은 입력 {passing}개 중 {passing_too}개"
        )
    }
}

/// What a wrong answer needs.
pub fn need(Feature { field, fact }: &Feature, locale: Locale) -> Wording {
    match fact {
        FieldFact::Is(value) => say!(
            locale,
            "it was seen to fail only when {field} = {value}",
            "{field} = {value}일 때만 틀렸습니다"
        ),
        FieldFact::Holds(value) => say!(
            locale,
            "it was seen to fail only with {value} in {field}",
            "{field}에 {value} 값이 있을 때만 틀렸습니다"
        ),
        FieldFact::HasEqualValues => say!(
            locale,
            "it was seen to fail only with two equal values in {field}",
            "{field}에 같은 값이 두 개 있을 때만 틀렸습니다"
        ),
        FieldFact::HasNegativeValue => say!(
            locale,
            "it was seen to fail only with a negative value in {field}",
            "{field}에 음수가 있을 때만 틀렸습니다"
        ),
    }
}

impl Message for OpenedFile {
    fn wording(&self, locale: Locale) -> Wording {
        let Self { at, name } = self;
        say!(
            locale,
            "{at} opens {name}, which the judge does not have; use standard input and output\nif the problem does use files, set `input_file` and `output_file` in problem.toml",
            "{at}에서 여는 {name} 파일은 채점 서버에 없습니다. 표준 입출력을 쓰세요\n파일로 입출력하는 문제라면 problem.toml에 `input_file`과 `output_file`을 설정하세요"
        )
    }
}

impl Message for Mistake {
    fn wording(&self, locale: Locale) -> Wording {
        match *self {
            Self::IndexOutOfRange {
                index: Some(index),
                size: Some(size),
            } => say!(
                locale,
                "index {index} is out of range, since the size is {size}",
                "인덱스가 범위를 벗어났습니다 (인덱스 {index}, 크기 {size})"
            ),
            Self::IndexOutOfRange {
                index: Some(index), ..
            } => say!(
                locale,
                "index {index} is out of range",
                "인덱스가 범위를 벗어났습니다 (인덱스 {index})"
            ),
            Self::IndexOutOfRange { .. } => say!(
                locale,
                "an index is out of range",
                "인덱스가 범위를 벗어났습니다"
            ),
            Self::EmptyContainer => say!(
                locale,
                "an item is taken from an empty container",
                "비어 있는 컨테이너에서 원소를 꺼냅니다"
            ),
            Self::MissingKey => say!(
                locale,
                "a key is looked up that is not there",
                "없는 키를 찾습니다"
            ),
            Self::NullPointer => say!(locale, "a null value is used", "null 값을 사용합니다"),
            Self::UseAfterFree => say!(
                locale,
                "memory is used after it was freed",
                "이미 해제된 메모리를 사용합니다"
            ),
            Self::BadSize => say!(
                locale,
                "a size is negative or far too large",
                "크기가 음수이거나 지나치게 큽니다"
            ),
            Self::BadComparison => say!(
                locale,
                "the comparison is no consistent order",
                "비교 함수의 순서가 일관되지 않습니다"
            ),
            Self::Overflow => say!(
                locale,
                "a number overflows its type",
                "수가 자료형의 범위를 넘습니다"
            ),
            Self::SubtractionOverflow => say!(
                locale,
                "a subtraction leaves the range of its type",
                "뺄셈 결과가 자료형의 범위를 벗어납니다"
            ),
            Self::Shift => say!(
                locale,
                "a shift does not fit its type",
                "시프트가 자료형의 범위를 벗어납니다"
            ),
            Self::DivisionByZero => say!(locale, "a division by zero", "0으로 나눕니다"),
            Self::MissingReturn => say!(
                locale,
                "this function ends without its `return`",
                "이 함수가 `return` 없이 끝납니다"
            ),
            Self::MissingFile => say!(
                locale,
                "a file is opened that is not there",
                "없는 파일을 엽니다"
            ),
            Self::InputEnded => say!(
                locale,
                "it reads past the end of the input",
                "입력이 끝났는데 더 읽습니다"
            ),
            Self::InputMisread => say!(
                locale,
                "the values are not of the form that this line expects",
                "값의 형식이 이 줄에서 기대하는 것과 다릅니다"
            ),
            Self::DeepRecursion => {
                say!(locale, "the stack runs out here", "여기서 스택이 넘칩니다")
            }
        }
    }
}

/// What usually mends a mistake.
pub fn hint(mistake: Mistake, locale: Locale) -> Wording {
    match mistake {
        Mistake::IndexOutOfRange {
            index: Some(..0), ..
        } => say!(
            locale,
            "the index is negative; check the first step of the loop, and the edges of a grid",
            "인덱스가 음수입니다. 반복문의 첫 단계와 격자의 가장자리를 확인하세요"
        ),
        Mistake::IndexOutOfRange { size: Some(0), .. } => say!(
            locale,
            "it is empty; give it its size, or add to it, before indexing",
            "비어 있습니다. 인덱스로 접근하기 전에 크기를 정하거나 원소를 넣으세요"
        ),
        Mistake::IndexOutOfRange { .. } => say!(
            locale,
            "the last index is one less than the size; compare the size and the loop's bounds with the problem's limits",
            "마지막 인덱스는 크기보다 1 작습니다. 배열 크기와 반복 범위를 문제의 제한과 비교하세요"
        ),
        Mistake::EmptyContainer => say!(
            locale,
            "test whether it is empty first",
            "비어 있는지 먼저 확인하세요"
        ),
        Mistake::MissingKey => say!(
            locale,
            "test for the key first, or give a default",
            "키가 있는지 먼저 확인하거나 기본값을 정하세요"
        ),
        Mistake::NullPointer => say!(
            locale,
            "look for something that was never created, or for reading past the end of the input",
            "만들지 않은 객체를 쓰거나 입력이 끝난 뒤에 읽는지 확인하세요"
        ),
        Mistake::UseAfterFree => say!(
            locale,
            "adding to a container or erasing from it spoils the references and iterators into it",
            "컨테이너에 원소를 넣거나 지우면 그 안을 가리키던 참조와 반복자가 무효가 됩니다"
        ),
        Mistake::BadSize => say!(
            locale,
            "check that the size is read before it is used",
            "크기를 입력받기 전에 쓰고 있지 않은지 확인하세요"
        ),
        Mistake::BadComparison => say!(
            locale,
            "of two equal items neither may come first: compare with `<`, not `<=`",
            "같은 두 원소는 어느 쪽도 앞서면 안 됩니다. `<=` 대신 `<`로 비교하세요"
        ),
        Mistake::Overflow => say!(
            locale,
            "use a wider type, or take the remainder sooner\nif a number wraps on purpose, set `overflow_checks = false` in problem.toml",
            "더 큰 자료형을 쓰거나 나머지 연산을 먼저 하세요\n일부러 오버플로를 쓴다면 problem.toml에 `overflow_checks = false`로 설정하세요"
        ),
        Mistake::SubtractionOverflow => say!(
            locale,
            "an unsigned number cannot go below zero\nif a number wraps on purpose, use `wrapping_sub`, or set `overflow_checks = false` in problem.toml",
            "부호 없는 정수는 0보다 작아질 수 없습니다\n일부러 그런다면 `wrapping_sub`를 쓰거나 problem.toml에 `overflow_checks = false`로 설정하세요"
        ),
        Mistake::Shift => say!(
            locale,
            "a plain `1` has 32 bits; shift a 64-bit number, by less than 64\nif a number wraps on purpose, set `overflow_checks = false` in problem.toml",
            "`1`은 32비트입니다. 64비트 정수를 64보다 작은 만큼만 시프트하세요\n일부러 오버플로를 쓴다면 problem.toml에 `overflow_checks = false`로 설정하세요"
        ),
        Mistake::MissingReturn => say!(
            locale,
            "return a value on every path, or make the function `void`",
            "모든 경로에서 값을 반환하거나 함수를 `void`로 바꾸세요"
        ),
        Mistake::InputEnded | Mistake::InputMisread => say!(
            locale,
            "compare the reading with the input: how many lines, and how many values on each",
            "입력의 줄 수와 각 줄의 값 개수가 읽는 코드와 맞는지 확인하세요"
        ),
        Mistake::DeepRecursion => say!(
            locale,
            "the recursion goes too deep, or never ends",
            "재귀가 너무 깊거나 끝나지 않습니다"
        ),
        Mistake::DivisionByZero => say!(
            locale,
            "treat the case in which the divisor is zero by itself",
            "나누는 수가 0인 경우를 따로 처리하세요"
        ),
        Mistake::MissingFile => say!(
            locale,
            "the judge has only standard input and output, unless problem.toml sets `input_file`",
            "problem.toml에 `input_file`을 설정한 문제가 아니라면 표준 입출력만 쓸 수 있습니다"
        ),
    }
}
