"""Tells the names whose contents an expression reads from those of which it reads only the shape."""

import ast
from collections.abc import Callable, Container


def contents_read(node: ast.AST, lets: Container[str], of_let: Callable[[str], frozenset[str]]) -> frozenset[str]:
    """The names on whose dtype or value `node` may depend. It errs towards more of them."""

    def read(*nodes: ast.AST) -> frozenset[str]:
        return frozenset().union(*(contents_read(part, lets, of_let) for part in nodes))

    match node:
        case ast.Name(name):
            return of_let(name) | {name} if name in lets else frozenset({name})
        case (
            ast.Attribute(ast.Name(name), "shape" | "ndim" | "size")
            | ast.Attribute(ast.Subscript(ast.Name(name), ast.Constant()), "shape" | "ndim" | "size")
            | ast.Call(ast.Name("len"), [ast.Name(name)], [])
            | ast.Compare(ast.Name(name), [ast.Is() | ast.IsNot()], [ast.Constant(None)])
        ) if name not in lets:
            return frozenset()
        case ast.Call(_, arguments, keywords):
            return read(*arguments, *keywords)
        case ast.ListComp(item, [ast.comprehension(ast.Name(loop), ast.Name(name), conditions)]) | ast.GeneratorExp(
            item, [ast.comprehension(ast.Name(loop), ast.Name(name), conditions)]
        ) if name not in lets:
            inside = read(item, *conditions)
            return inside | {name} if loop in inside else inside
    return read(*ast.iter_child_nodes(node))
