//! `describe` on statements and examples.

use crate::sandbox::Sandbox;

const PAGE: &str = r#"<html><head><meta name="problem-id" content="90001"></head><body>
<span id="problem_title">상자</span><table id="problem-info"><tr><td>1 초</td><td>256 MB</td></tr></table>
<div id="problem_description"><p>무게의 합을 구하시오.</p></div>
<div id="problem_input"><p>첫째 줄에 상자의 수 N(1 ≤ N ≤ 300)이 주어진다.</p>
<p>둘째 줄에 무게 W<sub>i</sub>가 주어진다. (0 &lt; W<sub>i</sub> ≤ 10<sup>9</sup>)</p></div>
<div id="problem_output"><p>합을 출력한다.</p></div>
<pre id="sample-input-1">3
4 4 9
</pre><pre id="sample-output-1">17</pre></body></html>"#;

fn with_examples() -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox
        .case("cases/p/1", "3\n4 4 9\n", "17")
        .case("cases/p/2", "2\n5 6\n", "11");
    sandbox
}

#[test]
fn an_imported_page_gives_a_description_that_makes_the_largest_input() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("page.html", PAGE)
        .run("import page.html")
        .exits(0);
    sandbox.run("describe 90001 --save").exits(0);
    assert_eq!(
        sandbox.read("cases/boj_90001/input.spec"),
        "N: 1..=300  # “1 ≤ N ≤ 300”\nW: [1..=10^9; N]  # “0 < W_i ≤ 10^9”\n"
    );
    let largest = sandbox.run("gen 90001 --largest").exits(0).out;
    assert_eq!(largest.split_whitespace().count(), 301);
}

#[test]
fn pasted_text_may_have_lost_its_headings_and_superscripts() {
    let pasted = "The first line has n (1 ≤ n ≤ 105).\r\nThe second line has n integers a1, a2, ..., an (0 ≤ ai ≤ 109).\r\n";
    let sandbox = with_examples();
    let drafted = ["n: 1..=10^5", "a: [0..=10^9; n]"];
    sandbox
        .write("pasted.txt", pasted)
        .run("describe p --statement pasted.txt")
        .exits(0)
        .says(&drafted);
    sandbox
        .run_with_input("describe p --statement -", pasted)
        .exits(0)
        .says(&drafted);
    assert!(!sandbox.path("cases/p/input.spec").exists());
}

#[test]
fn examples_alone_leave_the_bounds_to_be_filled_in() {
    let sandbox = with_examples();
    sandbox.run("describe p --save").exits(0).says(&[
        "n: 1..=?",
        "a: [?..=?; n]",
        "a in the examples: 4..=9",
    ]);
    sandbox.run("gen p").exits(2).says(&["input.spec:1:"]);
}

#[test]
fn with_no_example_there_is_no_draft() {
    let sandbox = Sandbox::workspace();
    sandbox.write(
        "cases/p/statement.md",
        "## Input\n\nOne integer n (1 ≤ n ≤ 9).\n",
    );
    sandbox
        .run("describe p --save")
        .exits(2)
        .says(&["no example", "harness add"]);
    assert!(!sandbox.path("cases/p/input.spec").exists());
}
