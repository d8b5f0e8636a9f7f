"""Changing a typed program: copying its parts, and putting others in their place."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from perfectplay.compiler import tree
from perfectplay.compiler.builders import local, temporary
from perfectplay.compiler.queries import assignments_in, calls_in, mentions_in
from perfectplay.compiler.tree import (
    AnyNode,
    Expression,
    Function,
    Node,
    Statement,
    Variable,
    called_from,
    rebuilt,
    shallow_copy,
    walk,
)

ChangeStatements = Callable[[list[Statement]], list[Statement]]


def copied(node: AnyNode) -> AnyNode:
    return rebuilt(node, lambda same: same)


def substituted(node: AnyNode, values: Mapping[Variable, Expression]) -> AnyNode:
    """Copies a tree, with these values in place of their variables."""

    def change(part: Node) -> Node:
        return copied(values[part.variable]) if isinstance(part, tree.Local) and part.variable in values else part

    return rebuilt(node, change)


def renamed(body: Sequence[Statement], variables: Mapping[Variable, Variable]) -> list[Statement]:
    """Copies statements, with other variables in place of these and with new labels for their scopes."""
    labels = {node.label: object() for node in walk(*body) if isinstance(node, tree.Scope)}

    def change(node: Node) -> Node:
        if isinstance(node, tree.Local | tree.Assign | tree.For):
            node.variable = variables.get(node.variable, node.variable)
        elif isinstance(node, tree.Scope | tree.Leave):
            node.label = labels.get(node.label, node.label)
        return node

    return [rebuilt(statement, change) for statement in body]


def fresh(variables: Iterable[Variable]) -> dict[Variable, Variable]:
    return {variable: replace(variable) for variable in variables if not variable.is_global}


def duplicate(function: Function) -> Function:
    """Returns a copy of a function that shares no variable with it. It still calls what the original calls."""
    variables = fresh([*function.parameters, *assignments_in(function.body)])
    parameters = [variables[parameter] for parameter in function.parameters]
    return replace(function, parameters=parameters, body=renamed(function.body, variables))


def with_bodies(statement: Statement, change: ChangeStatements) -> Statement:
    """Copies a statement, with each list of statements that it holds itself passed through `change`."""
    twin = shallow_copy(statement)
    if isinstance(twin, tree.If):
        twin.yes, twin.no = change(twin.yes), change(twin.no)
    elif isinstance(twin, tree.For | tree.While | tree.Scope):
        twin.body = change(twin.body)
    return twin


def with_expressions(node: AnyNode, change: Callable[[Expression], Expression]) -> AnyNode:
    """Copies a node, with each expression that it holds itself passed through `change`."""
    if isinstance(node, tree.Constant):
        return node
    twin = shallow_copy(node)
    for name, value in vars(node).items():
        if isinstance(value, Expression):
            setattr(twin, name, change(value))
        elif isinstance(value, list) and value and isinstance(value[0], Expression):
            setattr(twin, name, list(map(change, value)))
    return twin


def each_body(body: list[Statement], change: ChangeStatements) -> list[Statement]:
    """Passes each list of statements through `change`, the innermost first."""
    return change([with_bodies(statement, lambda inner: each_body(inner, change)) for statement in body])


def each_statement(body: list[Statement], change: Callable[[Statement], list[Statement] | None]) -> list[Statement]:
    """Replaces each statement by those that `change` gives, the innermost first. None keeps a statement."""

    def change_all(statements: list[Statement]) -> list[Statement]:
        changed = [(statement, change(statement)) for statement in statements]
        return [new for old, replacement in changed for new in ([old] if replacement is None else replacement)]

    return each_body(body, change_all)


def replace_expressions(nodes: Iterable[Node], change: Callable[[Expression], Expression]) -> None:
    """Changes expressions in place, the innermost first. `change` gets the very nodes that an analysis has seen."""

    def changed(node: Node) -> Node:
        replace_expressions([node], change)
        return change(node) if isinstance(node, Expression) else node

    for node in nodes:
        for name, value in vars(node).items():
            if isinstance(value, Node):
                setattr(node, name, changed(value))
            elif isinstance(value, list):
                value[:] = map(changed, value)


def recounted(
    mentions: Counter[Variable], old: Sequence[Statement], new: list[Statement] | None
) -> list[Statement] | None:
    """Keeps the count of a function's mentions right where `new` replaces `old`, and returns `new`."""
    if new is not None:
        mentions.subtract(mentions_in(old))
        mentions.update(mentions_in(new))
    return new


def held(value: Expression, before: list[Statement], name: str = "held") -> Expression:
    """Returns a variable that holds a value, after adding its assignment to `before`."""
    if isinstance(value, tree.Literal):
        return value
    variable = temporary(name, value.type)
    before.append(tree.Assign(variable, value))
    return local(variable)


def block(before: list[Statement], value: Expression) -> Expression:
    return tree.Block(value.type, [*before, tree.Result(value)]) if before else value


def drop_parameters(entry: Function, function: Function, dropped: Iterable[Variable]) -> None:
    """Removes parameters from a function, and their operands from all its calls."""
    gone = set(dropped)
    kept = [at for at, parameter in enumerate(function.parameters) if parameter not in gone]
    calls = {call for caller in called_from(entry) for call in calls_in(caller.body, function)}
    for call in calls:
        call.operands = [call.operands[at] for at in kept]
    function.parameters = [function.parameters[at] for at in kept]


def mark_recursion(entry: Function) -> None:
    """Marks each function that lies on a cycle of calls, and no other."""
    for function in called_from(entry):
        function.is_recursive = function in called_from(*(call.function for call in calls_in(function.body)))
