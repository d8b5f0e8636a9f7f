"""The operations that the typed program is made of. Each has Python's meaning, or fails: it never gives another value.

To fail is to say "ask Python": for an exception, an integer past 64 bits, or a case that is not worth its code.
"""

from typing import TypeGuard

from perfectplay.compiler.tree import Assign, Call, Expression, For, Node, Primitive, walk
from perfectplay.compiler.types import IteratorOf, Mutable, Type, holds

NUMBERS = """
    add subtract multiply divide floor_divide modulo power power_modulo negate absolute
    shift_left shift_right bit_and bit_or bit_xor invert bit_count bit_length gcd isqrt
    to_float truncate floor_of ceiling_of rounded square_root logarithm binary_logarithm decimal_logarithm
"""
LOGIC = "not and or equal less less_or_equal greater greater_or_equal minimum maximum truth is_kind fail cover"
"""The primitives on truths. `cover` records the outcome of a probe, and gives back the truth that it is handed."""
TUPLES = """
    record length item slice stepped_slice concat repeat contains count index sorted sorted_by copy
    range range_start range_stop range_step move move_state move_gain move_again
"""
STRINGS = "letter join find decimal parse_integer code_of letter_of"
SETS = "frozenset frozenset_of joined common without in_only_one is_subset"
MUTABLE = "list_of view gather set_of members copied_members new_dict lookup new_cell load"
"""The primitives on lists, sets and dicts. `view` and `members` lend items, and `gather` fills a new list."""
_CHANGING = "set_item append pop replace_slice add_member discard set_members put erase store"
READING = "next_number next_numbers next_word has_number takes add_to_sum next_letters next_words_ahead"
"""The primitives with which a program reads a file. Each back end defines those that it uses."""
WHOLE_PROGRAMS = "move_name dict_of table blank has_input observe"
"""The primitives of whole programs alone. `table` is a tuple of copies of a new list. `blank` is any value of its
type. `has_input` tells whether another case follows, given the words that would close the file. `observe` does nothing,
but counts as a use of its operands.
"""

CHANGING = frozenset(_CHANGING.split())
NAMES = frozenset(
    " ".join([NUMBERS, LOGIC, TUPLES, STRINGS, SETS, MUTABLE, _CHANGING, READING, WHOLE_PROGRAMS]).split()
)


def primitive(name: str, result: Type, *operands: Expression) -> Primitive:
    assert name in NAMES, name
    return Primitive(result, name, list(operands))


def is_primitive(value: Expression, *names: str) -> TypeGuard[Primitive]:
    return isinstance(value, Primitive) and value.name in names


def has_effects(value: Expression) -> bool:
    """Whether an expression may change what another one can see."""
    return any(map(_is_effect, walk(value)))


def _is_effect(node: Node) -> bool:
    match node:
        case Primitive():
            return node.name in CHANGING
        case Call():
            return any(holds(operand.type, Mutable) for operand in node.operands)
        case For():  # It uses up an iterator, unless that is made on the spot.
            return isinstance(node.source.type, IteratorOf) and not isinstance(node.source, Call)
        case Assign():
            return node.is_effect
    return False
