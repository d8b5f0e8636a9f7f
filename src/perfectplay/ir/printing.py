"""The typed program as text, for people and for tests."""

from perfectplay.ir.tree import (
    Assign,
    Block,
    Call,
    Choice,
    Constant,
    Convert,
    Do,
    Expression,
    Field,
    For,
    Function,
    If,
    Literal,
    Local,
    Primitive,
    Program,
    Result,
    Return,
    Statement,
    While,
    Yield,
)

INDENT = "    "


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
        case Assign():
            return [f"{node.variable.name}: {node.variable.type} = {_expression(node.value)}"]
        case Do():
            return [_expression(node.value)]
        case If():
            otherwise = ["else:", *_indented(node.no)] if node.no else []
            return [f"if {_expression(node.condition)}:", *_indented(node.yes), *otherwise]
        case While():
            return [f"while {_expression(node.condition)}:", *_indented(node.body)]
        case For():
            head = f"for {node.variable.name}: {node.variable.type} in {_expression(node.source)}:"
            return [head, *_indented(node.body)]
        case Result() | Yield() | Return() if node.value:
            return [f"{type(node).__name__.lower()} {_expression(node.value)}"]
    return [type(node).__name__.lower()]


def _expression(node: Expression) -> str:
    match node:
        case Literal():
            return repr(node.value)
        case Local():
            return node.variable.name
        case Constant():
            return node.name
        case Primitive():
            return f"{node.name}({', '.join(map(_expression, node.operands))})"
        case Call():
            return f"{node.function.name}({', '.join(map(_expression, node.operands))})"
        case Field():
            return f"{_expression(node.record)}.{node.index}"
        case Convert():
            return f"({_expression(node.operand)} as {node.type})"
        case Choice():
            return f"({_expression(node.yes)} if {_expression(node.condition)} else {_expression(node.no)})"
    assert isinstance(node, Block)
    return "\n".join(["{", *_indented(node.body), "}"])
