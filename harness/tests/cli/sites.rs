//! Starting a problem of each site, and the customs of SWEA and Codeforces.

use crate::sandbox::{Sandbox, has};

const LEETCODE: &str = "9001. Large Ones\nEasy\nReturn the large ones in any order.\n\nExample 1:\n\n\
    Input: sizes = [4,8], floor = 5\nOutput: [8]\n\nConstraints:\n\n1 <= sizes.length <= 104\n1 <= sizes[i], floor <= 109\n";

#[test]
fn a_pasted_problem_gives_the_signature_and_never_overwrites_work() {
    let sandbox = Sandbox::workspace();
    sandbox.run("new leetcode_9001 --language python").exits(0);
    sandbox.run("new leetcode_9001 --language java").exits(0);
    sandbox.write("solutions/leetcode_9001.java", "// mine\n");
    let editor =
        "class Solution:\n    def pick(self, sizes: List[int], floor: int) -> List[int]:\n";
    sandbox
        .run_with_input("add leetcode_9001", &format!("{LEETCODE}Code\n{editor}"))
        .exits(0);
    assert!(
        sandbox
            .read("solutions/leetcode_9001.py")
            .starts_with(editor)
    );
    assert_eq!(sandbox.read("solutions/leetcode_9001.java"), "// mine\n");
    assert!(
        sandbox
            .read("cases/leetcode_9001/problem.toml")
            .contains("unordered")
    );
    sandbox
        .run("describe leetcode_9001")
        .exits(0)
        .says(&["1..=10^4", "1..=10^9"]);
}

#[test]
fn a_pasted_table_names_the_arguments() {
    let sandbox = Sandbox::workspace();
    sandbox
        .run("new programmers_90001 --language python")
        .exits(0);
    sandbox
        .run_with_input("add 90001", "left\tright\tresult\n1\t2\t3\n")
        .exits(0);
    assert!(
        sandbox
            .read("solutions/programmers_90001.py")
            .contains("solution(left, right)")
    );
}

#[test]
fn readmes_with_a_bare_link_or_a_chinese_one_are_read() {
    let programmers = "# [level 1] 두 배 - 90001\n[문제 링크](https://programmers.co.kr/)\n### 문제 설명\n| n | result |\n|-|-|\n| 1 | 2 |\n";
    let chinese = "# [9001. 两倍](https://leetcode.cn/problems/twice)\n<p>x</p><pre><b>输入：</b>n = 1\n<b>输出：</b>2</pre>";
    for (readme, id) in [
        (programmers, "programmers_90001"),
        (chinese, "leetcode_9001"),
    ] {
        let sandbox = Sandbox::workspace();
        sandbox.write("a.md", readme).run("import a.md").exits(0);
        assert_eq!(sandbox.read(&format!("cases/{id}/sample_1.out")), "2\n");
    }
}

#[test]
fn swea_gets_its_class_and_no_line_that_opens_the_sample() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::workspace();
    let paste = "9001. 합\n시간 : 10개 테스트케이스를 합쳐서 C++의 경우 1초 / Java의 경우 3초 / Python의 경우 7초\n\
        메모리 : 힙, 정적 메모리 합쳐서 128MB 이내, 스택 메모리 1MB 이내\n입력\n1 // 케이스의 수\n3 4\nsample_input.txt\n출력\n#1 7\nsample_output.txt\n";
    sandbox.run("new swea_9001 --language java").exits(0);
    sandbox.run_with_input("add 9001", paste).exits(0);
    if has("javac") {
        let opens = "IOException {\nSystem.setIn(new FileInputStream(\"sample_input.txt\"));";
        let source = sandbox
            .read("solutions/swea_9001.java")
            .replace("IOException {", opens);
        sandbox.write(
            "solutions/swea_9001.java",
            source.replace("Solution", "Sum"),
        );
        sandbox
            .run("check 9001 --seconds 0")
            .exits(0)
            .says(&["of 3 s", "leaves out"]);
        let upload = sandbox.read("target/harness/upload/swea_9001/Solution.java");
        assert!(upload.contains("class Solution") && !upload.contains("sample_input"));
    }
    let python = "import sys\nsys.stdin = open('input.txt')\ninput()\nprint('#1', sum(map(int, input().split())))\n";
    sandbox.write("solutions/swea_9001.py", python);
    sandbox
        .run("run solutions/swea_9001.py")
        .exits(0)
        .says(&["of 7 s", "of 128"]);
}

#[test]
fn a_short_id_gets_a_solution_and_a_checker_that_gives_no_verdict_until_it_is_filled_in() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::workspace();
    sandbox.case("cases/codeforces_9998_a/1", "1\n", "1\n");
    sandbox.run("new 9998_a --language python").exits(0);
    sandbox
        .run("new 9998_a --checker")
        .exits(0)
        .says(&["programs/checker.py"]);
    for (printed, verdict) in [(1, "AC"), (2, "JE")] {
        sandbox.write(
            "solutions/codeforces_9998_a.py",
            format!("print({printed})"),
        );
        sandbox.run("run 9998_a --json").gives(verdict);
    }
}

#[test]
fn codeforces_takes_yes_in_any_case_and_no_other_word() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/problem.toml", "judge = 'codeforces'\n")
        .case("cases/p/1", "", "YES Bob\n");
    for (printed, verdict) in [("yEs Bob", "AC"), ("YES bob", "WA")] {
        sandbox.write("solutions/p.py", format!("print('{printed}')"));
        sandbox.run("run p --json").gives(verdict);
    }
}

#[test]
fn codeforces_counts_memory_that_is_never_touched() {
    if !cfg!(target_os = "linux") || !has("gcc") {
        return;
    }
    let sandbox = Sandbox::workspace();
    let source = "#include <stdio.h>\n#include <stdlib.h>\nvolatile char a[100 << 20];\n\
        int main() { char *volatile more = malloc(100 << 20); printf(\"%d\", a[0] + !more); }\n";
    sandbox
        .write("cases/p/problem.toml", "judge = 'codeforces'\n")
        .write("solutions/p.c", source)
        .case("cases/p/1", "", "0\n");
    for (limit, verdict) in [(256, "AC"), (128, "WA"), (64, "MLE")] {
        sandbox
            .run(&format!("run p --json --memory-limit {limit}MB"))
            .gives(verdict);
    }
}
