//! Functions as LeetCode calls them: in one process, with its nodes, and with what it has installed.

use crate::functions::{all_pass, problem};
use crate::sandbox::{Sandbox, has};

fn stated(statement: &str, arguments: &str, input: &str, answer: &str) -> Sandbox {
    let sandbox = problem(input, answer);
    let settings = format!("function = true\njudge = 'leetcode'\narguments = [{arguments}]\n");
    sandbox
        .write("cases/p/problem.toml", settings)
        .write("cases/p/statement.md", statement);
    sandbox
}

fn method(signature: &str, body: &str) -> String {
    format!("class Solution:\n def f(self, {signature}:\n  {body}\n")
}

#[test]
fn an_answer_that_changes_after_another_call_is_wrong_with_no_reference() {
    if !has("python3") {
        return;
    }
    let sandbox = stated("", "", "[1,2]\n", "2\n");
    sandbox.write("cases/p/2.in", "[7]\n");
    let keeps = method("nums, seen=set())", "seen.update(nums); return len(seen)");
    sandbox.write("solutions/p.py", &keeps);
    sandbox
        .run("run p")
        .exits(1)
        .says(&["after a call with ([1,2])", "harness run p\n"]);
    sandbox.run("run p --case 1").exits(0);

    let remembers = method(
        "nums, known={})",
        "return known.setdefault(tuple(nums), len(nums))",
    );
    sandbox
        .write("solutions/p.py", remembers)
        .run("run p")
        .exits(0);
    sandbox.write("solutions/p.py", keeps).write(
        "cases/p/problem.toml",
        "function = true\njudge = 'programmers'\n",
    );
    sandbox.run("run p").exits(0);
}

#[test]
fn a_hunt_finds_kept_state_and_saves_a_case_that_shows_it_again() {
    if !has("python3") {
        return;
    }
    let sandbox = stated("", "", "[1,2]\n", "2\n");
    sandbox
        .write("cases/p/input.spec", "nums: [3..=9; 1..=9]\n")
        .write(
            "solutions/p.py",
            method("nums, seen=[])", "seen += nums; return len(seen)"),
        );
    sandbox
        .run("check p --seconds 0")
        .exits(1)
        .says(&["one process"]);
    assert_eq!(sandbox.read("cases/p/found/wa.in"), "[3]\n");
    sandbox.run("run p").exits(1).says(&["one process"]);
}

#[test]
fn the_time_limit_is_on_the_sum_of_the_cases() {
    if !has("python3") {
        return;
    }
    let sandbox = stated("", "", "0\n", "0\n");
    for number in 1..=7 {
        sandbox.case(
            &format!("cases/p/more{number}"),
            format!("{number}\n"),
            "0\n",
        );
    }
    // It spins by its own CPU time, so a busy machine changes nothing.
    let spins =
        "end = time.process_time() + 0.1\n  while time.process_time() < end: pass\n  return 0";
    sandbox.write(
        "solutions/p.py",
        format!("import time\n{}", method("n)", spins)),
    );
    sandbox
        .run("run p --time-limit 0.1s")
        .exits(1)
        .says(&["TLE", "sum of its tests"]);
}

#[test]
fn each_convention_gives_the_sites_verdict() {
    if !has("python3") {
        return;
    }
    let (copy, graph) = (
        "Return a deep copy. A case is an adjacency list.",
        "[[3,2],[1],[1]]",
    );
    let cycle = "'head', 'pos'";
    let junction = "'intersectVal', 'listA', 'listB', 'skipA', 'skipB'";
    let link = "root.left.next = root.right; return root";
    #[rustfmt::skip]
    let table = [
        ("", "", "[4,4,7]", "[4,7]", "a: List[int]) -> int", "a[1] = 7; return 2", "AC"),
        ("", "", "[4,4,7]", "[4,7]", "a: List[int]) -> int", "return 2", "WA"),
        ("", "", "[1,2]", "[2,1]", "a)", "a.reverse()", "AC"),
        ("", "", "[1]", "[1]", "a) -> List[int]", "return {1: 1}.keys()", "RE"),
        ("", "", "4", "2", "n) -> int", "return n / 2", "RE"),
        (copy, "", graph, graph, "node)", "return deepcopy(node)", "AC"),
        (copy, "", graph, graph, "node)", "return Node(1, node.neighbors)", "WA"),
        ("next right", "", "[1,2,3]", r##"[1,"#",2,3,"#"]"##, "root)", link, "AC"),
        ("next right", "", "[1,2,3]", r##"[1,"#",2,3,"#"]"##, "root)", "return root", "WA"),
        ("", cycle, "[5,5,5]\n1", "1", "head)", "return head.next.next.next", "AC"),
        ("", cycle, "[5,5,5]\n1", "1", "head)", "return head", "WA"),
        ("", "'head', 'node'", "[4,5,1]\n4", "[5,1]", "node)", "node.val, node.next = 5, node.next.next", "AC"),
        ("", junction, "8\n[8,8]\n[8]\n1\n0", "8", "a, b)", "return b", "AC"),
        ("", junction, "8\n[8,8]\n[8]\n1\n0", "8", "a, b)", "return a", "WA"),
        ("Return a random item.", "", "[1,2]", "1", "a)", "return 2", "UNCHECKED"),
        ("", "", "3", "3", "n)", "return len(xrange(n))", "JE"),
    ];
    for (statement, arguments, input, answer, signature, body, verdict) in table {
        let sandbox = stated(statement, arguments, &format!("{input}\n"), answer);
        sandbox.write("solutions/p.py", method(signature, body));
        assert_eq!(sandbox.run("run p --json").verdicts(), [verdict], "{body}");
    }
}

#[test]
fn a_pair_that_encodes_and_decodes_gets_nodes_with_lists_of_links() {
    let tree = "[1,null,3,2,null,5]\n";
    #[rustfmt::skip]
    let sources = [
        ["node", "js", "let kept;\nvar serialize = root => (kept = root, '');\nvar deserialize = text => new _Node(kept.val, kept.children);\n"],
        ["javac", "java", "import javafx.util.Pair;\nclass Codec { Pair<Node, Node> kept; public String serialize(Node root) { kept = new Pair<>(root, root); return \"\"; }\n\
          public Node deserialize(String text) { return new Node(1, kept.getKey().children); } }\n"],
        ["g++", "cpp", "struct Node { int val; vector<Node*> children; };\nclass Codec { Node *kept; public: string serialize(Node *root) { kept = root; return \"\"; }\n\
          Node *deserialize(string) { return new Node(1, kept->children); } };\n"],
    ];
    all_pass(&stated("An n-ary tree.", "", tree, tree), &sources);
}

#[test]
fn an_own_tree_node_does_not_reach_the_upload() {
    let sandbox = stated("", "", "[4]\n", "4\n");
    let solution = method("root: TreeNode)", "return root.val");
    let own = "class TreeNode:\n def __init__(self, val): self.val = val\n";
    sandbox.write("solutions/p.py", format!("{own}{solution}"));
    let bundled = sandbox.run("bundle p").exits(0).says(&["leaves out"]);
    assert_eq!(bundled.out, format!("\n\n{solution}"));
    assert_eq!(
        sandbox.run_with_input("exec p", "[9,8]\n").exits(0).out,
        "9\n"
    );
}

#[test]
fn a_package_that_only_the_site_has_is_no_verdict() {
    if !has("node") {
        return;
    }
    let sandbox = stated("", "", "[4]\n", "4\n");
    sandbox.write("solutions/p.js", "var f = a => new Deque(a).front();\n");
    let mut bare = sandbox.command(&["run", "p"]);
    crate::sandbox::Ran::of(bare.env_remove("NODE_PATH"))
        .exits(2)
        .says(&["npm install @datastructures-js/deque"]);
    let package = "exports.Deque = class { constructor(a) { this.front = () => a[0]; } };\n";
    sandbox.write("node_modules/@datastructures-js/deque/index.js", package);
    sandbox.run("run p").exits(0);
}

#[test]
fn typescript_passes_or_asks_for_a_newer_node() {
    if has("node") {
        let source =
            "function f(root: TreeNode | null, k: number): number[] { return [root!.val + k]; }\n";
        let ran = problem("[4]\n1\n", "[5]\n")
            .write("solutions/p.ts", source)
            .run("run p");
        if ran.status != Some(0) {
            ran.exits(2).says(&["Node 22.13"]);
        }
    }
}

#[test]
fn drafted_search_trees_have_every_shape_and_are_in_order() {
    if !has("python3") {
        return;
    }
    let statement = "A binary search tree.\n\nConstraints:\n\n- The number of nodes in the tree is in the range [1, 50].\n- 0 <= Node.val <= 99\n";
    let sandbox = stated(statement, "'root'", "[2,1,3]\n", "3\n");
    let right = "return self.f(root.right) if root.right else root.val";
    let by_all = "return max([root.val] + [self.f(it) for it in (root.left, root.right) if it])";
    sandbox.write("cases/p/programs/reference.py", method("root)", by_all));
    sandbox.write("solutions/p.py", method("root)", right));
    sandbox
        .run("describe p --save")
        .exits(0)
        .says(&["root_shape"]);
    sandbox.run("stress p --runs 30").exits(0);
    sandbox.write(
        "solutions/p.py",
        method(
            "root)",
            &right.replace("if root.right", "if root.left and root.right"),
        ),
    );
    sandbox.run("stress p").exits(1);
    assert_eq!(sandbox.read("cases/p/found/wa.in"), "[0,null,1]\n");
}

#[test]
fn a_class_is_hunted_with_calls_unless_their_order_is_promised() {
    if !has("python3") {
        return;
    }
    let statement = "Constraints:\n\n- 1 <= start, value <= 100\n- At most 1000 calls will be made to add and get.\n";
    let sandbox = stated(
        statement,
        "",
        "[\"Low\",\"add\",\"get\"]\n[[9],[5],[]]\n",
        "[null,null,5]\n",
    );
    let class = "class Low:\n def __init__(self, start): self.low = start\n def get(self): return self.low\n def add(self, value): self.low = ";
    sandbox
        .write(
            "cases/p/programs/reference.py",
            format!("{class}min(self.low, value)\n"),
        )
        .write("solutions/p.py", format!("{class}value\n"));
    sandbox
        .run("describe p")
        .exits(0)
        .says(&["calls: 1..=1000", "\"add\" | \"get\""]);
    sandbox
        .run("check p --seconds 0")
        .exits(3)
        .says(&["suspicion", "expected 1, found 2"]);
    sandbox.write(
        "cases/p/statement.md",
        format!("{statement}- It is guaranteed that each value is lower.\n"),
    );
    sandbox.run("check p --seconds 0").exits(0);
}
