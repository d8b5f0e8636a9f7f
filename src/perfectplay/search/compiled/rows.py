"""How a kernel calls the compiled rules, and how they hand back their moves."""

# Numba's extension interface is untyped.
# mypy: disable-error-code="no-untyped-def,no-untyped-call,untyped-decorator"

from llvmlite import ir
from numba import types
from numba.core.errors import TypingError
from numba.extending import intrinsic

from perfectplay.model.move import LOSS, WIN
from perfectplay.search.compiled.translate import FAULT, FULL, WON

_WORD, _BYTE = ir.IntType(64), ir.IntType(8)
_TALLY = types.UniTuple(types.int64, 2)
ENTRY = _TALLY(types.CPointer(types.int64), types.CPointer(types.int64), types.int64)


@intrinsic
def call(typing, where, given, out, room):
    """Call an entry of the rules by its address. An exception becomes FAULT.

    This is Numba's own calling convention: a C wrapper would double the time that the rules take to compile.
    """

    def generate(context, builder, signature, arguments):
        kind = context.call_conv.get_function_type(ENTRY.return_type, ENTRY.args)
        function = builder.inttoptr(arguments[0], kind.as_pointer())
        passed = [arguments[1], builder.inttoptr(arguments[2], _WORD.as_pointer()), arguments[3]]
        status, result = context.call_conv.call_function(builder, function, ENTRY.return_type, ENTRY.args, passed)
        return builder.select(status.is_error, context.make_tuple(builder, _TALLY, [_WORD(FAULT), _WORD(0)]), result)

    return _TALLY(types.int64, ENTRY.args[0], types.int64, types.int64), generate


@intrinsic
def emit(typing, out, sieve, tally, side, fields, key, extras):
    """Add a row to `out`, unless the dense table already tells that the move loses, or that it is the first to win.

    `sieve` is the room in `out`, the table's address, and its box. `side` is the table's side for the player to move
    and for the other. `key` and `extras` (the gain and the turn) are empty where a row has none.
    Returns the new `tally`: the rows written, or FULL or WON, and the moves left out.
    """
    for word in (*fields, *key, *extras):
        if not isinstance(word, types.Integer | types.Boolean):
            raise TypingError(f"a field or a gain is {word}, not an integer")

    def generate(context, builder, signature, arguments):
        def words(at):
            kinds = enumerate(signature.args[at])
            return [context.cast(builder, builder.extract_value(arguments[at], i), k, types.int64) for i, k in kinds]

        (room, dense, *box), (count, sifted), sides, state, keys, gain_and_turn = map(words, range(1, 7))
        gain, again = gain_and_turn or (_WORD(0), _WORD(0))
        keeps_turn = builder.icmp_signed("!=", again, _WORD(0))
        end, tallies = builder.append_basic_block(), []

        def finish(*tally):
            tallies.append((context.make_tuple(builder, _TALLY, tally), builder.block))
            builder.branch(end)

        cell, inside = builder.select(keeps_turn, *sides), builder.icmp_signed("==", gain, _WORD(0))
        for field, low, size in zip(keys or state, box[::2], box[1::2], strict=True):
            offset = builder.sub(field, low)
            inside = builder.and_(inside, builder.icmp_unsigned("<", offset, size))
            cell = builder.add(builder.mul(cell, size), offset)
        with builder.if_then(inside):
            entry = builder.load(builder.inttoptr(builder.add(dense, cell), _BYTE.as_pointer()))

            def worth(value):
                wanted = builder.select(keeps_turn, _BYTE(2 * value + 1), _BYTE(1 - 2 * value))
                return builder.icmp_signed("==", entry, wanted)

            with builder.if_then(worth(LOSS), likely=True):
                finish(count, builder.add(sifted, _WORD(1)))
            # Earlier moves are still searched first: Solver.best counts on it.
            with builder.if_then(builder.and_(worth(WIN), builder.icmp_signed("==", count, _WORD(0)))):
                finish(_WORD(WON), sifted)
        with builder.if_then(builder.icmp_signed("==", count, room), likely=False):
            finish(_WORD(FULL), sifted)
        row = state + keys + gain_and_turn
        first = builder.gep(arguments[0], [builder.mul(count, _WORD(len(row) + 1))])
        for at, word in enumerate(row):
            builder.store(word, builder.gep(first, [_WORD(at)]))
        finish(builder.add(count, _WORD(1)), sifted)

        builder.position_at_end(end)
        result = builder.phi(context.get_value_type(_TALLY))
        for value, block in tallies:
            result.add_incoming(value, block)
        return result

    return _TALLY(out, sieve, _TALLY, side, fields, key, extras), generate
