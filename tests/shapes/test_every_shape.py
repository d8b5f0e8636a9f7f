"""One suite for every shape: a new one is tested by being added."""

import io
from itertools import chain, islice
from random import Random

import pytest

import perfectplay
from perfectplay.formats.input_stream import InputStream
from perfectplay.formats.layouts import layout_of
from perfectplay.formats.reader import LayoutReader
from perfectplay.formats.writer import write_cases
from perfectplay.loading.rules import read_rules
from perfectplay.model.coverage import Contents
from perfectplay.model.domain import Domain, Scale
from perfectplay.shapes import shape_classes, shape_of
from perfectplay.shapes.unknown import UNKNOWN

ANNOTATIONS = [(kind, annotation) for kind in shape_classes() for annotation in kind.examples]
DOMAIN = Domain(letters="ab", vertices=4)
SIZES = range(11)


@pytest.fixture(params=ANNOTATIONS, ids=lambda pair: str(shape_of(pair[1])))
def annotation(request):
    kind, annotation = request.param
    assert type(shape_of(annotation)) is kind
    return annotation


@pytest.fixture
def shape(annotation):
    return shape_of(annotation)


@pytest.fixture
def rules(annotation):
    def moves(value: annotation):
        return []

    return read_rules({"moves": moves, "FORMAT": 2}, "game")


@pytest.fixture
def values(shape):
    """Small ones, and random ones."""
    rng = Random(0)
    small = [value for size in SIZES for value in islice(shape.of_size(size, DOMAIN), 10)]
    return small + [shape.random(rng, Scale(size=size, length=size, top=size), DOMAIN) for size in (1, 3, 9) * 10]


def case_of(rules, value):
    return {name: value if name == "value" else DOMAIN.vertices for name in rules.arguments}


def is_proper(shape, value):
    return shape.within(value, DOMAIN) and shape.conform(value, "value") == value and hash(value) is not None


def test_it_has_names(shape):
    assert shape.noun and shape.plural_noun


def test_each_size_lists_its_values_once(shape):
    by_size = {size: list(shape.of_size(size, DOMAIN)) for size in SIZES}
    assert sum(map(len, by_size.values())) > 1
    for size, values in by_size.items():
        assert len(set(values)) == len(values)
        assert all(shape.size(value) == size and is_proper(shape, value) for value in values)
        assert not values or shape.sizes(DOMAIN).holds(size)


def test_random_values_are_seeded_varied_and_among_those_listed(shape):
    def drawn(seed):
        rng = Random(seed)
        return [shape.random(rng, Scale(size=2, length=2, top=2), DOMAIN) for _ in range(30)]

    assert drawn(1) == drawn(1) and len(set(drawn(1))) > 1
    listed_as = getattr(shape, "in_order", lambda value: value)  # Edges are listed in one order only.
    assert all(listed_as(value) in shape.of_size(shape.size(value), DOMAIN) for value in drawn(1))


def test_neighbours_are_proper(shape, values):
    rng = Random(0)
    for change in (shape.near, shape.alike):
        neighbours = [change(value, rng, DOMAIN) for value in values]
        assert neighbours != values
        assert all(is_proper(shape, value) for value in neighbours)


def test_growing_makes_larger_values(shape, values):
    for value in values:
        for larger in shape.larger(value, 3, 100, Random(0), DOMAIN):
            assert is_proper(shape, larger) and shape.size(larger) >= shape.size(value)


def test_shrinking_ends_at_the_smallest_size(shape, values):
    smallest = min(map(shape.size, values))
    for value in values:
        for _ in range(1000):
            steps = list(shape.smaller(value, DOMAIN))
            assert all(is_proper(shape, step) and shape.size(step) <= shape.size(value) for step in steps)
            if not steps:
                break
            value = steps[0]
        assert not steps and shape.size(value) == smallest


def test_what_is_written_is_read_back(shape, values):
    for value in values:
        assert shape.read([shape.write(value)], "value") == value
        assert shape.read(shape.split(shape.write_field(value)), "value") == value


def test_a_judges_file_is_read_back(rules, values):
    cases, layout = [case_of(rules, value) for value in values], layout_of(rules)
    source = InputStream(io.StringIO(write_cases(layout, cases)), "test", rules.is_all_numbers, print)
    assert list(chain.from_iterable(LayoutReader(rules, source, {}, one=dict).read(layout))) == cases


def test_a_wrong_value_is_refused_by_name(shape):
    if shape != UNKNOWN:
        with pytest.raises(perfectplay.InputError, match="value must be") as caught:
            shape.conform(object(), "value")
        assert caught.value.name == "value"


def test_the_commands_take_it(shape, rules, values):
    assert perfectplay.solve(rules, **case_of(rules, values[-1])).answer == "P2"
    found = perfectplay.check(rules, "True", options={"max_cases": 9}).counterexample
    assert shape.size(found.inputs["value"]) <= shape.size(values[0])
    assert perfectplay.check(rules, "False", options={"max_cases": 200})
    assert perfectplay.table(rules, options={"size": 8}).counts["P2"] > 1


def test_lengths_change_by_one(shape, values):
    for value in values if shape.styles and shape.dimensions[:1] != (2,) else ():
        longer = shape.extended(value, 0, Random(0), DOMAIN)
        shorter = list(shape.dropped(longer, 1, 0))
        assert is_proper(shape, longer) and len(longer) - len(value) in (0, 1)
        assert all(shape.flaw_in(one, DOMAIN.vertices) is None and len(one) == len(longer) - 1 for one in shorter)


def test_probes_hold_what_they_were_given(shape, values):
    for value in values:
        for probe in shape.with_number(value, 77):
            shape.collect(probe, contents := Contents())
            assert 77 in contents.numbers and is_proper(shape, probe)
        assert all(len(probe) == 13 for probe in shape.with_length(value, 13))
