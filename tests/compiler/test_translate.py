from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.compiler.printing import program_text
from perfectplay.compiler.types import INT, STR, TupleOf

FIRST_LONG = """\
def entry(argument_1: tuple[str, ...], argument_2: int) -> str | None:
    return first_long(argument_1, argument_2)

def first_long(words: tuple[str, ...], least: int) -> str | None:
    for item: str in words:
        word: str = item
        if greater_or_equal(length(word), least):
            return (word as str | None)
    return (None as str | None)
"""


def first_long(words, least):
    for word in words:
        if len(word) >= least:
            return word
    return None


def doubled(value):
    return value + value


def both(number, text):
    return doubled(number), doubled(text)


def test_the_printed_program():
    assert program_text(translate_function(first_long, TupleOf(STR), INT)) == FIRST_LONG


def test_a_helper_is_typed_anew_for_each_use():
    program = translate_function(both, INT, STR)
    results = {function.name: str(function.result.type) for function in program.functions}
    assert results == {"entry": "tuple[int, str]", "both": "tuple[int, str]", "doubled": "int", "doubled_2": "str"}
