"""One position inside a kernel: its turn, as `Game.turn` gives it, and the sample that is replayed to prove that."""

# Numba's interface is untyped.
# mypy: disable-error-code="no-untyped-def,no-untyped-call,untyped-decorator"

from perfectplay.search.compiled.native import (
    ENDLESS,
    MOVES,
    NEXT_SAMPLE,
    OPENED,
    OUTCOME,
    PASS,
    SAMPLED,
    STUCK,
    WIDTH,
    address,
    inlined,
    kernel,
    pointer,
)
from perfectplay.search.compiled.rewrite import GOES_ON
from perfectplay.search.compiled.rows import call
from perfectplay.search.compiled.translate import ENDED, FAULT


@inlined
def _own_turn(shape, given, out, room):
    if shape[OUTCOME]:
        status, value = call(shape[OUTCOME], given, out, room)
        if status == FAULT or value != GOES_ON:
            return status or ENDED, value
    return call(shape[MOVES], given, out, room)


@inlined
def expand(shape, width, given, state, at, player, moves, offset, room):
    """Write up to `room` rows at `offset`. Returns the tally that `rows.emit` keeps, or ENDED and the final value."""
    given[0], out = player, address(moves, offset)
    for field in range(width):
        given[1 + field] = state[at + field]
    turn = _own_turn(shape, given, out, room)
    if turn != (0, 0):
        return turn
    if not shape[PASS]:
        return ENDED, shape[STUCK]
    given[0] = 3 - player
    turn = _own_turn(shape, given, out, room)
    given[0] = player
    if turn == (0, 0):
        return ENDED, shape[ENDLESS] * (3 - 2 * player)
    return turn if turn[0] == FAULT else call(shape[PASS], given, out, room)


@kernel
def replayed(shape, given, sample, moves, room):
    return expand(pointer(shape), shape[WIDTH], pointer(given), pointer(sample), 1, sample[0], pointer(moves), 0, room)


@inlined
def note(run, samples, most, width, given):
    """Count a new position, and keep it for replay if it is due or has a field at a new extreme."""
    run[OPENED] += 1
    for field in range(1, width + 1):
        lowest, highest = (2 * field - 2) * (width + 1), (2 * field - 1) * (width + 1)
        if given[field] < samples[lowest + field] or samples[lowest] == 0:
            _keep(samples, lowest, width, given)
        if given[field] > samples[highest + field] or samples[highest] == 0:
            _keep(samples, highest, width, given)
    if run[OPENED] >= run[NEXT_SAMPLE]:
        _keep(samples, (2 * width + run[SAMPLED] % (most - 2 * width)) * (width + 1), width, given)
        run[SAMPLED] += 1
        run[NEXT_SAMPLE] = run[OPENED] + 1 + run[OPENED] // 16


@inlined
def _keep(samples, first, width, given):
    for word in range(width + 1):
        samples[first + word] = given[word]
