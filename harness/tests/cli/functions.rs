//! Problems that ask for a function, in every language that has a driver.

use crate::sandbox::{Sandbox, has};

const PROGRAMMERS: &str = "# [level 1] 큰 수만 - 7 \n\n[문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/7)\n\n\
### 문제 설명\n<p>floor보다 큰 수를 고르세요.</p><h5>제한사항</h5><ul><li>sizes의 길이는 1 이상 2,000 이하입니다.</li>\
<li>1 ≤ <code>sizes</code>의 원소 ≤ 50</li><li>floor는 50 이하의 자연수입니다.</li></ul><h5>입출력 예</h5>\
<table><tr><th>sizes</th><th>floor</th><th>result</th></tr><tr><td>[4, 8]</td><td>5</td><td>[8]</td></tr></table>";
const LEETCODE: &str = "<h2><a href=\"https://leetcode.com/problems/large-ones/\">7. Large Ones</a></h2><p>Return them in any order.</p>\
<pre><b>Input:</b> sizes = [4,8,9], floor = 5\n<b>Output:</b> [9,8]</pre><p><b>Constraints:</b></p>\
<ul><li><code>n == sizes.length</code></li><li><code>1 &lt;= floor &lt;= n + 4</code></li>\
<li><code>1 &lt;= n &lt;= 2 * 10<sup>3</sup></code></li><li><code>1 &lt;= sizes[i] &lt;= 50</code></li></ul>";
const LARGE_ONES: &str =
    "def solution(sizes, floor):\n    return [it for it in sizes if it > floor]\n";

pub fn problem(input: &str, answer: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/problem.toml", "function = true\n")
        .case("cases/p/1", input, answer);
    sandbox
}

/// Each source is a tool, an extension and a text.
pub fn all_pass(sandbox: &Sandbox, sources: &[[&str; 3]]) {
    for [_, extension, text] in sources.iter().filter(|[tool, ..]| has(tool)) {
        let file = format!("solutions/p.{extension}");
        sandbox
            .write(&file, text)
            .run(&format!("run {file}"))
            .exits(0);
    }
}

#[test]
fn every_kind_of_value_passes_through_a_class_with_operations() {
    let text = r#""가  \"\\\n😀,]""#;
    let values =
        format!("[{text}],[[[-9007199254740991],[]]],[0.25,true],[[1,null,2,3]],[[1,2]],[[]],[[]]");
    let names = r#"["Echo","text","rows","scale","tree","list","list","tree","addOne","count"]"#;
    let answer =
        format!("[null,{text},[[-9007199254740991],[]],-0.25,[1,null,2,3],[1,2],[],[],null,8]\n");
    let sandbox = problem(&format!("{names}\n[[7], {values},[],[]]\n"), &answer);
    all_pass(
        &sandbox,
        &[
            [
                "python3",
                "py",
                "class Echo:\n def __init__(self, n): self.n = n\n def text(self, s): return s\n \
          def rows(self, a): return a\n def scale(self, x, b): return -x if b else x\n \
          def tree(self, t: Optional[TreeNode]) -> Optional[TreeNode]: return t\n \
          def list(self, l: ListNode) -> ListNode: return l\n def addOne(self):\n  print('x')\n  self.n += 1\n \
          def count(self): return self.n\n",
            ],
            [
                "node",
                "js",
                "var Echo = function(n) { this.n = n; };\nEcho.prototype.text = s => s;\nEcho.prototype.rows = (a) => a;\n\
          Echo.prototype.scale = function(x, b) { return b ? -x : x; };\n\
          /** @param {TreeNode} t\n@return {TreeNode} */\nEcho.prototype.tree = t => t;\n\
          /** @param {ListNode} l\n@return {ListNode} */\nEcho.prototype.list = l => l;\n\
          Echo.prototype.addOne = function() { console.log('x'); this.n++; };\nEcho.prototype.count = function() { return this.n; };\n",
            ],
            [
                "javac",
                "java",
                "package a.b;\npublic class Echo { int n; Echo(int n) { this.n = n; } String text(String s) { return s; }\n\
          List<List<Long>> rows(List<List<Long>> a) { return a; } double scale(double x, boolean b) { return b ? -x : x; }\n\
          TreeNode tree(TreeNode t) { return t; } ListNode list(ListNode l) { return l; }\n\
          void addOne() { System.out.println(1); n++; } int count() { return n; } }\n",
            ],
            [
                "g++",
                "cpp",
                "#define int long long\nusing Rows = vector<vector<int>>;\nclass Echo { int n; public: Echo(int n) : n(n) {}\n\
          string text(string s) { return s; } Rows rows(const Rows& a) { return a; } double scale(double x, bool b) { return b ? -x : x; }\n\
          TreeNode* tree(TreeNode* t) { return t; } ListNode* list(ListNode* l) { return l; }\n\
          void addOne() { cout << 1; n++; } int count() { return n; } };\nsigned main() { return 1; }\n",
            ],
            [
                "rustc",
                "rs",
                "use std::{cell::RefCell, rc::Rc};\nstruct Echo(i32);\nimpl Echo { fn new(n: i32) -> Self { Self(n) }\n\
          fn text(&self, s: String) -> String { s } fn rows(&self, a: Vec<Vec<i64>>) -> Vec<Vec<i64>> { a }\n\
          fn scale(&self, x: f64, b: bool) -> f64 { if b { -x } else { x } }\n\
          fn tree(&self, t: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> { t }\n\
          fn list(&self, l: Option<Box<ListNode>>) -> Option<Box<ListNode>> { l }\n\
          fn add_one(&mut self) { println!(\"x\"); self.0 += 1 } fn count(&self) -> i32 { self.0 } }\n",
            ],
            [
                "go",
                "go",
                "type Echo struct{ n int }\nfunc Constructor(n int) Echo { return Echo{max(n, 0)} }\n\
          func (e *Echo) Text(s string) string { return strings.Repeat(s, 1) }\nfunc (e *Echo) Rows(a [][]int64) [][]int64 { return a }\n\
          func (e *Echo) Scale(x float64, b bool) (y float64) { if b { y = -x }; return }\n\
          func (e *Echo) Tree(t *TreeNode) *TreeNode { return t }\nfunc (e *Echo) List(list *ListNode) *ListNode { return list }\n\
          func (e *Echo) AddOne() { fmt.Println(1); e.n++ }\nfunc (e *Echo) Count() int { return e.n }\n",
            ],
        ],
    );
}

#[test]
fn a_function_with_no_result_is_judged_by_its_first_argument() {
    all_pass(
        &problem("[\"a\",\"b\"]\n", "[\"b\",\"a\"]\n"),
        &[
            [
                "python3",
                "py",
                "class Solution:\n def flip(self, s: List[str]) -> None:\n  s.reverse()\n",
            ],
            [
                "node",
                "js",
                "/** @param {character[]} s\n @return {void} */\nvar flip = function(s) { s.reverse(); };\n",
            ],
            [
                "javac",
                "java",
                "class Solution { public void flip(char s[]) { char c = s[0]; s[0] = s[1]; s[1] = c; } }\n\
                 class Class {} class Number {}\n",
            ],
            [
                "g++",
                "cpp",
                "class Solution { public: void flip(vector<char>& s) { swap(s[0], s[1]); } };\n",
            ],
            [
                "rustc",
                "rs",
                "impl Solution { pub fn flip(s: &mut Vec<char>) { s.reverse() } }\n",
            ],
        ],
    );
}

#[test]
fn a_table_in_another_order_than_the_signature_is_passed_by_name() {
    let sandbox = problem("[7]\n2\n", "5\n");
    sandbox.write(
        "cases/p/problem.toml",
        "function = true\narguments = ['works', 'n']\n",
    );
    all_pass(
        &sandbox,
        &[
            [
                "python3",
                "py",
                "def solution(n, works): return works[0] - n\n",
            ],
            [
                "node",
                "js",
                "const solution = (n, works) => works[0] - n;\n",
            ],
            [
                "javac",
                "java",
                "class Solution { public long solution(int n, int[] works) { return works[0] - n; } }\n",
            ],
            [
                "g++",
                "cpp",
                "#include <vector>\nlong solution(int n, std::vector<int> works) { return works[0] - n; }\n",
            ],
        ],
    );
}

#[test]
fn crashes_and_compile_errors_name_the_users_line() {
    for (tool, extension, source) in [
        ("python3", "py", "def solution(a):\n  return a[HERE]\n"),
        (
            "javac",
            "java",
            "class Solution { int f(int[] a) {\n  return a[HERE]; } }\n",
        ),
        (
            "rustc",
            "rs",
            "impl Solution { pub fn f(a: Vec<i32>) -> i32 {\n  a[HERE] } }\n",
        ),
        (
            "g++",
            "cpp",
            "struct Solution { int f(vector<int> a) {\n  assert(a.size() > HERE); return 0; } };\n",
        ),
        (
            "node",
            "js",
            "function solution(a) {\n  return a[HERE].b; }\n",
        ),
    ] {
        if !has(tool) {
            continue;
        }
        let (sandbox, file) = (problem("[1]\n", "1\n"), format!("solutions/p.{extension}"));
        sandbox.write(&file, source.replace("HERE", "5"));
        sandbox
            .run("run p --json")
            .gives("RE")
            .says(&[&format!("{file}:2")]);
        sandbox.write(&file, source.replace("HERE", "5 5"));
        let line = if extension == "py" {
            "\", line 2"
        } else {
            ":2"
        };
        sandbox
            .run("run p")
            .exits(1)
            .says(&[&format!("{file}{line}")]);
    }
}

#[test]
fn what_cannot_be_called_is_no_verdict() {
    for (source, input, said) in [
        (
            "def solution(n: int): return 1",
            "\"5\"\n",
            "does not fit the parameter `n: int`",
        ),
        ("def solution(n): return 1", "1\n2\n", "the case has 2"),
        ("def solution(n): return 1", "[1,\n", "1.in:1:4"),
        ("def solution(n: 'Node'): return 1", "1\n", "not supported"),
        (
            "def a(n): return 1\ndef b(n): return 1",
            "1\n",
            "function = \"twoSum\"",
        ),
        ("print(1)", "1\n", "no function"),
    ] {
        problem(input, "1\n")
            .write("solutions/p.py", source)
            .run("run p")
            .exits(2)
            .says(&[said]);
    }
    let sandbox = problem("[1]\n0\n", "[1]\n");
    sandbox
        .write("solutions/p.py", LARGE_ONES)
        .write("cases/p/problem.toml", "");
    sandbox.run("run p").exits(2).says(&["function = true"]);
}

#[test]
fn a_readme_gives_the_examples_a_signature_and_a_draft() {
    for (readme, id, signature) in [
        (PROGRAMMERS, "programmers_7", "def solution(sizes, floor):"),
        (
            LEETCODE,
            "leetcode_7",
            "def largeOnes(self, sizes: List[int], floor: int) -> List[int]:",
        ),
    ] {
        let sandbox = Sandbox::workspace();
        sandbox
            .write("README.md", readme)
            .run("import README.md")
            .exits(0);
        sandbox.run(&format!("new {id} --language python")).exits(0);
        let file = format!("solutions/{id}.py");
        assert!(sandbox.read(&file).contains(signature));
        sandbox
            .write(&file, LARGE_ONES)
            .run(&format!("run {id}"))
            .exits(0);
        sandbox.run(&format!("describe {id} --save")).exits(0);
        let largest = sandbox.run(&format!("gen {id} --largest")).exits(0).out;
        assert_eq!(largest.lines().next().unwrap().split(',').count(), 2000);
    }
}

#[test]
fn a_new_solution_compiles_in_every_language() {
    for (tool, language) in [
        ("javac", "java"),
        ("g++", "cpp"),
        ("node", "node"),
        ("rustc", "rust"),
    ] {
        if has(tool) {
            let sandbox = problem("[[1]]\n\"a\"\n", "[true]\n");
            sandbox
                .run(&format!("new p --language {language}"))
                .exits(0);
            let verdicts = sandbox.run("run p --json").exits(1).verdicts();
            assert!(
                verdicts == ["WA"] || verdicts == ["RE"],
                "{language}: {verdicts:?}"
            );
        }
    }
}

#[test]
fn pasted_examples_become_cases() {
    let sandbox = problem("[1]\n1\n", "[]\n");
    sandbox.write("solutions/p.py", LARGE_ONES);
    sandbox
        .run_with_input(
            "add p",
            "sizes\tfloor\tresult\n[1, 2]\t1\t[2]\n[3]\t1\t[3]\n",
        )
        .exits(0);
    sandbox
        .run_with_input("add p", "Input: sizes = [7], floor = 2\nOutput: [7]\n")
        .exits(0);
    sandbox
        .run_with_input("add p", "1 2 3\n")
        .exits(2)
        .says(&["JSON"]);
    assert_eq!(sandbox.run("run p --json").cases("verdict"), ["AC"; 4]);
}

/// The manual's two problems.
#[test]
fn knights_and_pedestrians_are_judged_and_hunted_as_functions() {
    let manual = include_str!("../../../docs/functions.md");
    let block = |start: &str| {
        manual
            .split("```")
            .find(|it| it.contains(start))
            .unwrap()
            .split_once('\n')
            .unwrap()
            .1
    };
    let sandbox = problem("3\n2\n0\n0\n", "0.06250\n");
    sandbox
        .write("solutions/p.py", block("def knightProbability"))
        .run("run p")
        .exits(0);

    let (sandbox, right) = (
        problem("3\n3\n[[0,0,0],[0,0,0],[0,0,0]]\n", "6\n"),
        block("def solution(m, n, city_map)"),
    );
    sandbox
        .write("cases/p/input.spec", block("repeat m"))
        .write("cases/p/programs/reference.py", right)
        .write("solutions/p.py", right.replace("== 1", "== 3"));
    sandbox.run("stress p").exits(1);
    let saved = crate::sandbox::files_in(&sandbox.path("cases/p/found"));
    let (_, input) = saved
        .iter()
        .find(|(path, _)| path.extension().is_some_and(|it| it == "in"))
        .unwrap();
    let input = String::from_utf8_lossy(input);
    assert!(
        input.len() < 30 && input.contains("[[0,") || input.contains("[[0],"),
        "{input}"
    );
}

#[test]
fn an_overflow_inside_a_function_is_found_at_the_users_line() {
    let sandbox = problem("[1,2]\n", "3\n");
    let source = "impl Solution { pub fn total(nums: Vec<i32>) -> i64 {\n    nums.iter().fold(0, |a, b| a + b) as i64\n} }\n";
    sandbox
        .write("cases/p/input.spec", "nums: [1..=10^9; 1..=9]\n")
        .write("solutions/p.rs", source);
    sandbox
        .run("check p --seconds 0")
        .exits(3)
        .says(&["overflow", "solutions/p.rs:2"]);
}

#[test]
fn an_exercise_on_closures_or_promises_is_no_verdict() {
    if !has("node") {
        return;
    }
    for returned in [
        "function() { return n; }",
        "() => n",
        "new Promise(done => done(n))",
    ] {
        problem("1\n", "1\n")
            .write(
                "solutions/p.js",
                format!("var make = function(n) {{ return {returned}; }};"),
            )
            .run("run p")
            .exits(2)
            .says(&["not supported"]);
    }
}
