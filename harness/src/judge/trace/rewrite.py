# usage: rewrite.py SOURCE TRACER
# Rewrites a solution in place, so that its statements and comparisons report to the tracer, and lists those sites.
from __future__ import annotations

import ast
import py_compile
import sys
from pathlib import Path

NAMES = ("counts", "left", "right", "among")


class Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.sites: list[str] = []
        self.function = 0

    def site(self, line: int) -> int:
        self.sites.append(f"{len(self.sites)} {self.function} {line}\n")
        return len(self.sites) - 1

    def generic_visit(self, node: ast.AST) -> ast.AST:
        outer = self.function
        if isinstance(node, ast.FunctionDef):
            self.function = node.lineno
        super().generic_visit(node)
        for field in ("body", "orelse", "finalbody"):
            statements = getattr(node, field, None)
            if isinstance(statements, list):
                setattr(node, field, [it for statement in statements for it in (self.counter(statement), statement)])
        self.function = outer
        return node

    def counter(self, statement: ast.stmt) -> ast.stmt:
        return ast.parse(f"_harness_counts[{self.site(statement.lineno)}] += 1").body[0]

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """Each operand passes through the tracer unchanged, so the comparison means what it did."""
        self.generic_visit(node)
        operands = [node.left, *node.comparators]
        for at, operator in enumerate(node.ops):
            site, is_search = self.site(node.lineno), isinstance(operator, (ast.In, ast.NotIn))
            operands[at] = call("left", site, operands[at])
            operands[at + 1] = call("among" if is_search else "right", site, operands[at + 1])
        return ast.Compare(operands[0], node.ops, operands[1:])


def call(name: str, site: int, operand: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(f"_harness_{name}", ast.Load()), [ast.Constant(site), operand], [])


def rewrite(source: Path, tracer: Path) -> None:
    module, rewriter = ast.parse(source.read_bytes()), Rewriter()
    futures: list[ast.stmt] = [it for it in module.body if isinstance(it, ast.ImportFrom) and it.module == "__future__"]
    module.body = [it for it in module.body if it not in futures]
    rewriter.visit(module)
    imports = ast.parse("from harness_tracer import " + ", ".join(f"{it} as _harness_{it}" for it in NAMES))
    module.body[:0] = futures + imports.body
    source.write_bytes(ast.unparse(module).encode())
    Path("sites.txt").write_text("".join(rewriter.sites))
    Path("harness_tracer.py").write_text(f"{tracer.read_text()}start({len(rewriter.sites)})\n")
    for file in (str(source), "harness_tracer.py"):
        py_compile.compile(file, doraise=True)


rewrite(Path(sys.argv[1]), Path(sys.argv[2]))
