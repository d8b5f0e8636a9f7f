"""A rules file's own `answer` as a typed program, in which a stand-in takes the place of `solve`."""

import ast

from perfectplay.compiler.analysis.set_order import require_no_set_order
from perfectplay.compiler.frontend.rules import type_of_argument
from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.compiler.syntax.source import definition_of, function_from
from perfectplay.compiler.typed_rules import TypedAnswer
from perfectplay.compiler.types import Untranslatable
from perfectplay.model.rules import Case, Rules

_STAND_IN, _ENTRY = "searched_answer", "own_answer"


def translate_answer(rules: Rules, held: Case) -> TypedAnswer:
    """Translates the `answer` hook. `held` has the arguments that do not vary."""
    hook, question = rules.hooks["answer"], rules.without("answer").question
    if question == "length":
        raise Untranslatable("`answer` asks for lengths")
    example = {"winner": '"P1"', "both": "(0, 0)"}.get(question, "0")
    definition = definition_of(hook.definition)
    if not isinstance(definition, ast.FunctionDef) or hook.function is not hook.definition:
        raise Untranslatable("`answer` is no plain function", hook.place)
    inputs = [argument.name for argument in rules.inputs]
    if parameter := _parameter_passed_to_solve(definition, inputs):
        raise Untranslatable(f"`answer` passes {parameter} to `solve`", hook.place)
    passed = ", ".join([_STAND_IN, *inputs, *(f"{name}={name}" for name in hook.keywords)])
    lines = [
        ast.unparse(_AnswersAlone().visit(ast.parse(ast.unparse(definition)))),
        f"def {_STAND_IN}({', '.join(inputs)}): return {example}",
        f"def {_ENTRY}({', '.join([*inputs, *hook.keywords])}): return {definition.name}({passed})",
    ]
    entry = function_from("\n".join(lines), _ENTRY, f"{hook.file}, answer", hook.scope)
    stand_in = entry.__globals__[_STAND_IN]
    program = translate_function(entry, *(type_of_argument(rules, held, name) for name in (*inputs, *hook.keywords)))
    require_no_set_order(program)
    if program.constants:
        raise Untranslatable(f"`answer` uses {program.constants[0].name}", hook.place)
    return TypedAnswer(program, [function for function in program.functions if function.definition is stand_in])


def _parameter_passed_to_solve(definition: ast.FunctionDef, inputs: list[str]) -> str | None:
    solve = [*definition.args.posonlyargs, *definition.args.args][0].arg
    calls = [node for node in ast.walk(definition) if isinstance(node, ast.Call) and ast.unparse(node.func) == solve]
    return next((word.arg for call in calls for word in call.keywords if word.arg not in inputs), None)


class _AnswersAlone(ast.NodeTransformer):
    """Replaces each Solution by its answer, so that any other field of it fails to translate."""

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        return node.value if node.attr == "answer" else node
