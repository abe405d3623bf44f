//! The words of `process`.

use harness_system::Interference;

use super::say;
use crate::model::{Locale, Message, Wording};
use crate::process::{Caveat, Ending, ProcessError, Trap};

impl Message for ProcessError {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::CannotPrepare => say!(
                locale,
                "cannot prepare to run programs",
                "프로그램 실행을 준비하지 못했습니다"
            ),
            Self::CannotRun(program) => say!(locale, "cannot run {program}", "{program} 실행 실패"),
            Self::CannotStartAgain => say!(
                locale,
                "cannot start the harness again",
                "harness를 다시 시작하지 못했습니다"
            ),
            Self::NoClipboard => say!(
                locale,
                "nothing was copied: no clipboard answers",
                "클립보드가 응답하지 않아 복사하지 못했습니다"
            )
            .with_help(say!(
                locale,
                "on Linux, install wl-clipboard or xclip",
                "Linux에서는 wl-clipboard나 xclip을 설치하세요"
            )),
        }
    }
}

impl Message for Interference {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::WatcherLost => say!(
                locale,
                "the process that watched it was killed",
                "실행을 지켜보던 프로세스가 종료되었습니다"
            ),
            Self::EndedAtStart => say!(
                locale,
                "it was ended from outside as it started, perhaps by an antivirus",
                "시작하자마자 외부에서 종료되었습니다. 백신 프로그램 때문일 수 있습니다"
            ),
        }
    }
}

impl Message for Ending {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Status(code) => say!(locale, "exit status {code}", "종료 코드 {code}"),
            Self::SystemStatus(code) => {
                say!(locale, "exit status {code:#X}", "종료 코드 {code:#X}")
            }
            Self::StatusOrAbort => say!(
                locale,
                "exit status 3, which is also how `abort` and a failed assertion end on Windows",
                "종료 코드 3 (Windows에서는 `abort`나 assert 실패도 이렇게 끝납니다)"
            ),
            Self::Signal(number) => say!(
                locale,
                "ended by signal {number}",
                "{number}번 시그널로 종료되었습니다"
            ),
            Self::Trap { trap, code } => trapped(*trap, code, locale),
            Self::Stopped => say!(locale, "stopped by the harness", "harness가 중단시켰습니다"),
        }
    }
}

fn trapped(trap: Trap, code: &str, locale: Locale) -> Wording {
    match trap {
        Trap::Segmentation => say!(
            locale,
            "segmentation fault ({code}): it touched memory that is not its own",
            "세그멘테이션 오류 ({code}): 접근하면 안 되는 메모리에 접근했습니다"
        ),
        Trap::Bus => say!(
            locale,
            "bus error ({code}): it touched memory that is not its own",
            "버스 오류 ({code}): 접근하면 안 되는 메모리에 접근했습니다"
        ),
        Trap::AccessViolation => say!(
            locale,
            "access violation ({code}): it touched memory that is not its own",
            "액세스 위반 ({code}): 접근하면 안 되는 메모리에 접근했습니다"
        ),
        Trap::StackOverflow => say!(
            locale,
            "stack overflow ({code}): the recursion goes too deep, or never ends",
            "스택 오버플로 ({code}): 재귀가 너무 깊거나 끝나지 않습니다"
        ),
        Trap::Abort => say!(
            locale,
            "aborted ({code}): a failed assertion or an uncaught exception",
            "비정상 종료 ({code}): assert가 실패했거나 예외를 잡지 않았습니다"
        ),
        Trap::HeapCorruption => say!(
            locale,
            "heap corruption ({code}): it wrote outside an allocation, or freed one twice",
            "힙 손상 ({code}): 할당한 범위 밖에 썼거나 두 번 해제했습니다"
        ),
        Trap::DivisionByZero => say!(
            locale,
            "arithmetic error ({code}): usually an integer divided by zero",
            "산술 오류 ({code}): 대개 정수를 0으로 나눈 경우입니다"
        ),
        Trap::DivisionOverflow => say!(
            locale,
            "arithmetic error ({code}): usually the smallest integer divided by -1",
            "산술 오류 ({code}): 대개 가장 작은 정수를 -1로 나눈 경우입니다"
        ),
        Trap::IllegalInstruction => say!(
            locale,
            "illegal instruction ({code}): often a function that ends without its `return`",
            "잘못된 명령 ({code}): `return` 없이 끝나는 함수가 흔한 원인입니다"
        ),
        Trap::Killed => say!(
            locale,
            "killed ({code}) from outside, perhaps by a system short of memory",
            "외부에서 강제 종료 ({code}): 시스템 메모리가 부족했을 수 있습니다"
        ),
        Trap::BrokenPipe => say!(
            locale,
            "broken pipe ({code}): it wrote when nobody was reading",
            "파이프 끊김 ({code}): 읽는 쪽이 없는데 출력했습니다"
        ),
        Trap::OutOfMemory => say!(
            locale,
            "out of memory ({code}): Windows had none to give",
            "메모리 부족 ({code}): Windows에 남은 메모리가 없습니다"
        ),
        Trap::MissingLibrary => say!(
            locale,
            "could not start ({code}): a DLL is missing or of another version; put the compiler's folder first on PATH",
            "시작 실패 ({code}): DLL이 없거나 버전이 다릅니다. 컴파일러 폴더를 PATH 맨 앞에 두세요"
        ),
        Trap::Interrupted => say!(
            locale,
            "interrupted ({code}): Ctrl-C or a closed window ended it",
            "중단됨 ({code}): Ctrl-C를 눌렀거나 창이 닫혔습니다"
        ),
    }
}

impl Message for Caveat {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::LargestProcess => say!(
                locale,
                "The memory of a program with several processes is that of the largest one.",
                "프로세스가 여러 개면 가장 큰 프로세스의 메모리를 잽니다."
            ),
            Self::CoarseClock => say!(
                locale,
                "CPU time moves in steps of about 16 ms.",
                "CPU 시간은 약 16 ms 단위로 잽니다."
            ),
            Self::WorkingSet => say!(
                locale,
                "Memory is the peak working set of the largest process. A child that lives under 10 ms may be missed.",
                "메모리는 가장 큰 프로세스의 최대 작업 집합입니다. 10 ms 안에 끝나는 자식 프로세스는 놓칠 수 있습니다."
            ),
            Self::UntouchedAllocation => say!(
                locale,
                "A huge allocation can be refused even if it is never touched, and is then MLE.",
                "아주 큰 할당은 쓰지 않아도 거부되어 메모리 초과가 될 수 있습니다."
            ),
            Self::StackOnlyWhenCompiled => say!(
                locale,
                "The stack is set in the programs that the harness compiles. Python, Node and a `--command` keep their own.",
                "스택 크기는 harness가 컴파일한 프로그램에만 적용됩니다. Python, Node, `--command`는 자기 설정을 씁니다."
            ),
            Self::CarriageReturns => say!(
                locale,
                "CRLF in a program's output is read as LF, even if the program prints it on purpose.",
                "출력의 CRLF는 일부러 출력한 것이어도 LF로 읽습니다."
            ),
            Self::ShortLong => say!(
                locale,
                "In C and C++, `long` has 32 bits. On the judge it has 64.",
                "C와 C++의 `long`이 32비트입니다. 채점 서버에서는 64비트입니다."
            ),
            Self::NoSanitizers => say!(
                locale,
                "MinGW's gcc has no sanitizers, so `check` finds fewer faults in C and C++.",
                "MinGW의 gcc에는 새니타이저가 없어서 `check`가 C와 C++의 오류를 덜 찾습니다."
            ),
            Self::NoNativeHotLine => say!(
                locale,
                "A time-out in C, C++ or Rust names no hot line.",
                "C, C++, Rust의 시간 초과는 어느 줄이 느린지 알려 주지 못합니다."
            ),
            Self::PythonStartsAfresh => say!(
                locale,
                "Python starts afresh for every input of a hunt, so fewer inputs are tried in the same time.",
                "반례를 찾을 때 입력마다 Python을 새로 시작하므로, 같은 시간에 더 적은 입력을 시험합니다."
            ),
            Self::NoPrecompiledHeaders => say!(
                locale,
                "Headers are not precompiled, so C++ takes longer to build.",
                "헤더를 미리 컴파일해 두지 않아서 C++ 빌드가 더 오래 걸립니다."
            ),
            Self::SmallStack => say!(
                locale,
                "The stack is at most 512 MB for Rust, C and C++, and at most 64 MB for other programs.",
                "스택은 Rust, C, C++에서 최대 512 MB, 나머지는 최대 64 MB입니다."
            ),
            Self::CompressedMemory => say!(
                locale,
                "Memory reads low when the system is short of it and compresses pages.",
                "메모리가 부족해 시스템이 페이지를 압축하면 사용량이 적게 나옵니다."
            ),
            Self::UntimedOrphan => say!(
                locale,
                "A descendant that outlives its parent and ends before the program is not timed.",
                "부모보다 오래 남았다가 프로그램보다 먼저 끝난 자식 프로세스의 시간은 재지 않습니다."
            ),
            Self::Daemon => say!(
                locale,
                "A daemon that forks twice and starts a new session can outlive its case.",
                "두 번 fork하고 새 세션을 여는 데몬은 케이스가 끝나도 남을 수 있습니다."
            ),
            Self::ExecOutlives => say!(
                locale,
                "A program under `exec` outlives a harness that is killed.",
                "`exec`로 실행한 프로그램은 harness를 강제 종료해도 남습니다."
            ),
            Self::WritesNotCounted => say!(
                locale,
                "Writes are not counted, so there is no hint about unbuffered output.",
                "출력 횟수를 세지 못해서 버퍼링에 관한 힌트가 없습니다."
            ),
            Self::AppleClang => say!(
                locale,
                "`gcc` and `g++` are Apple's clang with libc++, which lacks GCC's extensions such as `ext/pb_ds`.",
                "`gcc`와 `g++`가 실제로는 Apple clang과 libc++라서 `ext/pb_ds` 같은 GCC 확장이 없습니다."
            ),
            Self::AppleSilicon => say!(
                locale,
                "On Apple silicon, `long double` is only a `double`, and an integer divided by zero gives 0 in C and C++.",
                "Apple silicon에서는 `long double`이 `double`과 같고, C와 C++에서 정수를 0으로 나누면 0이 됩니다."
            ),
        }
    }
}
