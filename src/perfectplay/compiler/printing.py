"""The typed program as text, for people and for tests."""

from perfectplay.compiler import tree
from perfectplay.compiler.backends.lines import INDENT
from perfectplay.compiler.tree import Expression, Function, Program, Statement


def program_text(program: Program) -> str:
    constants = [f"{constant.name}: {constant.type}" for constant in program.constants]
    return "\n\n".join([*constants, *map(function_text, program.functions)]) + "\n"


def function_text(function: Function) -> str:
    parameters = ", ".join(f"{parameter.name}: {parameter.type}" for parameter in function.parameters)
    return "\n".join([f"def {function.name}({parameters}) -> {function.result.type}:", *_indented(function.body)])


def _indented(body: list[Statement]) -> list[str]:
    lines = [line for statement in body for text in _statement(statement) for line in text.split("\n")]
    return [INDENT + line for line in lines or ["pass"]]


def _statement(node: Statement) -> list[str]:
    match node:
        case tree.Assign():
            return [f"{node.variable.name}: {node.variable.type} = {_expression(node.value)}"]
        case tree.Do():
            return [_expression(node.value)]
        case tree.If():
            otherwise = ["else:", *_indented(node.no)] if node.no else []
            return [f"if {_expression(node.condition)}:", *_indented(node.yes), *otherwise]
        case tree.While():
            return [f"while {_expression(node.condition)}:", *_indented(node.body)]
        case tree.For():
            head = f"for {node.variable.name}: {node.variable.type} in {_expression(node.source)}:"
            return [head, *_indented(node.body)]
        case tree.Result() | tree.Yield() | tree.Return() if node.value:
            return [f"{type(node).__name__.lower()} {_expression(node.value)}"]
    return [type(node).__name__.lower()]


def _expression(node: Expression) -> str:
    match node:
        case tree.Literal():
            return repr(node.value)
        case tree.Local():
            return node.variable.name
        case tree.Constant():
            return node.name
        case tree.Primitive():
            return f"{node.name}({', '.join(map(_expression, node.operands))})"
        case tree.Call():
            return f"{node.function.name}({', '.join(map(_expression, node.operands))})"
        case tree.Field():
            return f"{_expression(node.record)}.{node.index}"
        case tree.Convert():
            return f"({_expression(node.operand)} as {node.type})"
        case tree.Choice():
            return f"({_expression(node.yes)} if {_expression(node.condition)} else {_expression(node.no)})"
    assert isinstance(node, tree.Block)
    return "\n".join(["{", *_indented(node.body), "}"])
