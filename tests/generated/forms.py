"""The Python that generated programs are made of. `$kind` is a hole for any expression of that kind.

No form depends on the order of a set, and none can take long: a count or an exponent is always `$few`.
"""


def _forms(text):
    return [form.strip() for line in text.strip().splitlines() for form in line.split(" ¦ ")]


PRELUDE = """
import bisect, heapq, math, operator
from collections import Counter, defaultdict, deque
from functools import cache, reduce
from itertools import *
PRIMES, NAMES, LIMIT = (2, 3, 5, 7, 11, 13), {"a": 1, "ab": -4}, 6
GRID = [[1, 2], [3], []]
def scaled(n, by=2, *, plus=0): return n * by + plus
def digits(n):
    while n > 0:
        n, digit = divmod(n, 10)
        yield digit
def halvings(n):
    if n > 0:
        yield n
        yield from halvings(n // 2)
@cache
def fibonacci(n): return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
def total(*numbers): return sum(numbers)
def twice(function, n): return function(function(n))
def first_even(numbers):
    for number in numbers:
        if number % 2 == 0:
            return number
def pushed(items, item):
    items.append(item)
    return len(items)
def nested(n): return () if n <= 0 else (nested(n - 1), nested(n // 2))
def leaves(tree): return sum(map(leaves, tree)) if tree else 1
"""

LEAVES = {
    "int": _forms("a ¦ b ¦ x ¦ y ¦ a ¦ b ¦ x ¦ 0 ¦ 1 ¦ 2 ¦ 3 ¦ -1 ¦ -5 ¦ LIMIT"),
    "few": _forms("0 ¦ 1 ¦ 2 ¦ 3 ¦ -1 ¦ a % 5 ¦ b % 7 - 2 ¦ x % 3"),
    "truth": _forms("q ¦ a < b ¦ x == 1 ¦ True ¦ False"),
    "real": _forms("0.5 ¦ -2.25 ¦ a / 3"),
    "text": _forms("s ¦ c ¦ s ¦ 'a' ¦ 'ab' ¦ '' ¦ ' 12'"),
    "texts": _forms("('b', s, c) ¦ s.split()"),
    "tuple": _forms("t ¦ u ¦ t ¦ () ¦ PRIMES ¦ (a, 1, b)"),
    "pair": _forms("p ¦ (a, b) ¦ (1, x)"),
    "pairs": _forms("r"),
    "list": _forms("v ¦ w ¦ v ¦ [a, 2]"),
    "frozen": _forms("f ¦ frozenset(t)"),
    "cells": _forms("g ¦ frozenset(r)"),
    "set": _forms("m ¦ {a, 1}"),
    "dict": _forms("d ¦ {a: b, 1: 2}"),
    "counter": _forms("Counter(t) ¦ Counter(v)"),
    "maybe": _forms("o"),
    "range": _forms("range(a % 9)"),
    "items": _forms("t ¦ v ¦ u ¦ range(b % 6)"),
}

EXPRESSIONS = {
    "int": _forms("""
        $int + $int ¦ $int - $int ¦ $int * $int ¦ $int // $int ¦ $int % $int ¦ -$int ¦ +$int ¦ ~$int ¦ abs($int)
        $int & $int ¦ $int | $int ¦ $int ^ $int ¦ $int << $few * 20 ¦ $int >> $few * 25 ¦ $int ** abs($few)
        $truth + $truth ¦ $truth * $int ¦ -$truth ¦ int($truth) ¦ $int and $int ¦ $int or $int ¦ $maybe or $int
        $int if $truth else $int ¦ min($int, $int) ¦ max($int, $int, $int) ¦ pow($int, abs($few), $int)
        $int.bit_count() ¦ $int.bit_length() ¦ bin($int).count('1') ¦ math.gcd($int, $int) ¦ math.lcm($int, $int)
        math.isqrt($int) ¦ math.comb($few + 9, $few) ¦ math.factorial($few * 7) ¦ math.prod($items) ¦ math.gcd(*$tuple)
        int($real) ¦ round($real) ¦ math.floor($real) ¦ math.ceil($real) ¦ int($text) ¦ int($text, 2) ¦ ord($text[0])
        len($text) ¦ len($tuple) ¦ len($list) ¦ len($frozen) ¦ len($cells) ¦ len($set) ¦ len($dict) ¦ len($range)
        $tuple[$few] ¦ $list[$few] ¦ $pair[0] ¦ $pair[$few] ¦ $range[$few] ¦ $pairs[$few][1] ¦ GRID[$few][$few]
        $dict[$few] ¦ $dict.get($few, $int) ¦ $counter[$few] ¦ $counter.total() ¦ NAMES.get($text, 0)
        sum($items) ¦ sum($items, $int) ¦ sum($frozen) ¦ min($items) ¦ max($items, default=$int) ¦ max($frozen)
        min($items, key=lambda x: $int) ¦ max($items, key=abs) ¦ max(*$tuple, $int, 0) ¦ sum(x > $int for x in $items)
        $tuple.count($few) ¦ $tuple.index($few) ¦ $list.index($few, $few) ¦ $text.count($text) ¦ $text.find($text)
        $text.rfind($text) ¦ $text.index($text) ¦ $text.find($text, $few, $few) ¦ $text.count($text, $few)
        next(iter($items)) ¦ next((x for x in $items if $truth), $int) ¦ reduce(operator.xor, $items, $int)
        reduce(lambda x, y: $int, $items) ¦ bisect.bisect_left(sorted($items), $int) ¦ bisect.bisect($list, $int)
        scaled($int) ¦ scaled($int, plus=$int, by=$int) ¦ fibonacci($few * 9) ¦ total($int, *$tuple) ¦ $maybe + 1
        twice(lambda x: $int, $int) ¦ (lambda y, x=3: $int)($int) ¦ leaves(nested($few)) ¦ (y := $int) + y
        v.pop() ¦ v.pop($few) ¦ pushed(w, $int) ¦ d.setdefault($few, $int) ¦ d.pop($few, $int) ¦ d.pop($few)
    """),
    "few": _forms("$int % 4 ¦ $int % 6 - 2"),
    "truth": _forms("""
        $int < $int ¦ $int <= $int < $int ¦ $int == $int ¦ $int != $int >= $int ¦ $truth == $int ¦ $real < $int
        $real == $int ¦ not $int ¦ not $text ¦ not $list ¦ not $dict ¦ bool($frozen) ¦ bool($range) ¦ bool($maybe)
        $truth and $truth ¦ $truth or $truth ¦ $truth ^ $truth ¦ $truth & $truth ¦ $maybe is None ¦ $maybe == $int
        $text < $text ¦ $text == $text ¦ $tuple <= $tuple ¦ $tuple == $pair ¦ $pair > $pair ¦ $list < $list
        $list == $list ¦ $pairs < $pairs ¦ $dict == $dict ¦ $counter == $counter ¦ $text == $int
        $frozen <= $frozen ¦ $frozen < $set ¦ $set == $frozen ¦ $cells >= $cells ¦ $frozen.isdisjoint($items)
        $set.issubset($items) ¦ $frozen.issuperset($items) ¦ $few in $items ¦ $few in $frozen ¦ $int not in $set
        $pair in $cells ¦ $pair in $pairs ¦ $few in $dict ¦ $few in $dict.values() ¦ $int in $range ¦ $text in $text
        $text in $texts ¦ $maybe in (None, 1) ¦ any($items) ¦ all($items) ¦ any($truth for x in $items)
        all($truth for x, y in $pairs) ¦ $text.startswith($text) ¦ $text.endswith(('a', 'b')) ¦ $text.isdigit()
        $text.isalpha() ¦ $text.islower() ¦ $text.isupper() ¦ $text.isspace() ¦ $text.isalnum()
        isinstance($maybe, int) ¦ nested($few) == nested($few) ¦ nested($few) < nested($few)
    """),
    "real": _forms("""
        $int / $int ¦ $real + $int ¦ $real * $real ¦ $int - $real ¦ $real / $real ¦ abs($real) ¦ float($int)
        math.sqrt($int) ¦ math.log2($int) ¦ math.log($int, 3) ¦ $int ** 0.5 ¦ -$real
    """),
    "text": _forms("""
        $text + $text ¦ $text * $few ¦ $text[$few] ¦ $text[$few:] ¦ $text[$few:$few] ¦ $text[::-1] ¦ $text or $text
        $text[$few:$few:$few] ¦ str($few) ¦ str($truth) ¦ bin($few) ¦ hex($few * 99) ¦ chr($few + 97) ¦ min($text)
        f"{a}:{c}{b:04d}{x:b}" ¦ format($few, '05b') ¦ $text.join($texts) ¦ ''.join(sorted($text)) ¦ $texts[$few]
        ''.join($text for c in $text if $truth) ¦ $text.replace($text, $text) ¦ $text.replace($text, $text, $few)
        $text.strip() ¦ $text.lstrip($text) ¦ $text.rstrip($text) ¦ $text.upper() ¦ $text.lower() ¦ $text.swapcase()
        $text.zfill($few) ¦ $text.ljust($few, '.') ¦ $text.rjust($few) ¦ $text.removeprefix($text)
        $text.removesuffix($text) ¦ max($texts, key=len) ¦ ''.join(reversed($text)) ¦ $text.partition($text)[2]
    """),
    "texts": _forms("""
        tuple($text) ¦ $text.split($text) ¦ $text.split($text, $few) ¦ $text.split(None, $few) ¦ sorted(set($text))
        sorted($texts, key=len, reverse=$truth) ¦ [c * len(list(run)) for c, run in groupby($text)]
        list(map(str, $items)) ¦ [''.join(column) for column in zip(*$texts)] ¦ list(Counter($text))
    """),
    "tuple": _forms("""
        $tuple + $tuple ¦ $tuple * $few ¦ $few * $tuple ¦ $tuple[$few:] ¦ $tuple[:$few] ¦ $tuple[$few:$few:$few]
        $tuple[::-1] ¦ $tuple[:$few] + ($int,) + $tuple[$few:] ¦ (*$items, $int, *$items) ¦ tuple($items) ¦ $pair
        tuple(sorted($items)) ¦ $tuple if $truth else $pair ¦ $tuple or $tuple ¦ min($tuple, $tuple)
        sum($pairs, ()) ¦ tuple($int for x in $items for y in range(x % 3) if $truth)
    """),
    "pair": _forms("($int, $int) ¦ divmod($int, $int) ¦ $pairs[$few] ¦ max($pair, $pair) ¦ $pair[::-1] ¦ min($cells)"),
    "pairs": _forms("""
        tuple(enumerate($items)) ¦ tuple(enumerate($items, $int)) ¦ tuple(zip($items, $items)) ¦ tuple(sorted($cells))
        tuple(zip($items, $items, strict=True)) ¦ tuple(zip_longest($items, $items, fillvalue=$int))
        tuple(product($range, $pair)) ¦ tuple(product($pair, repeat=2)) ¦ tuple(combinations($tuple[:5], 2))
        tuple(permutations($tuple[:4], 2)) ¦ tuple(combinations_with_replacement($tuple[:3], 2))
        tuple(pairwise($items)) ¦ tuple($dict.items())
        tuple($counter.most_common()) ¦ tuple($counter.most_common($few))
        tuple((x, len(list(run))) for x, run in groupby($items, lambda x: $few)) ¦ $pairs[$few:] + ($pair,)
        tuple(sorted($pairs, key=lambda p: (-p[1], $int))) ¦ tuple((y, x) for x, y in $pairs) ¦ tuple($counter.items())
    """),
    "list": _forms("""
        [$int, $int] ¦ [$int] * $few ¦ $list + $list ¦ $list[$few:$few] ¦ $list[::$few] ¦ $list.copy() ¦ list($items)
        [$int for x in $items] ¦ [$int for x, y in $pairs if $truth] ¦ [*$items, $int] ¦ sorted($frozen) ¦ sorted($set)
        sorted($items, reverse=$truth) ¦ sorted($items, key=lambda x: $few, reverse=$truth) ¦ list($dict.values())
        [sum(row) for row in combinations($tuple[:5], $few)] ¦ [row[-1] for row in permutations($tuple[:4])]
        [len(rest) for x, *rest in product($pair, repeat=$few)] ¦ $list if $truth else $list
    """),
    "frozen": _forms("""
        frozenset($items) ¦ $frozen | $set ¦ $frozen & $frozen ¦ $frozen - {$few} ¦ $frozen ^ $frozen
        $frozen.union($items, $items) ¦ $frozen.difference($items) ¦ $frozen.intersection($items)
        frozenset(x * 9 - 20 for x in $frozen) ¦ frozenset(x for x, y in $cells) ¦ $frozen.symmetric_difference($items)
    """),
    "cells": _forms("""
        frozenset($pairs) ¦ $cells - {$pair} ¦ $cells | {$pair, $pair} ¦ $cells & $cells ¦ $cells ^ $cells
        frozenset((y, x + 1) for x, y in $cells if x != y) ¦ frozenset(product(range($few + 7), repeat=2))
    """),
    "set": _forms("""
        set($items) ¦ {$int, $int} ¦ {$int for x in $items} ¦ $set | $frozen ¦ $set - $set ¦ $set.copy() ¦ {*$items, 1}
    """),
    "dict": _forms("""
        dict($pairs) ¦ {$few: $int, $few: $int} ¦ {$few: $int for x in $items} ¦ dict.fromkeys($items, $int)
        $dict | $dict ¦ $dict.copy() ¦ dict($counter)
    """),
    "counter": _forms("Counter($items) ¦ $counter + $counter ¦ $counter - $counter ¦ Counter($dict)"),
    "maybe": _forms("$int if $truth else None ¦ $dict.get($few) ¦ first_even($items) ¦ min($items, default=None)"),
    "range": _forms("range($few, $few + 4) ¦ range($few * 2, $few, $few) ¦ $range[$few:] ¦ $range[::-1]"),
    "items": _forms("""
        $tuple ¦ $list ¦ $range ¦ $dict ¦ $pair ¦ ($int for x in $tuple) ¦ (x for x in $tuple if $truth) ¦ digits($int)
        halvings($few * 9) ¦ reversed($tuple) ¦ reversed($range) ¦ map(abs, $items) ¦ map(lambda x, y: $int, t, $items)
        map(operator.sub, $items, $items) ¦ filter(None, $items) ¦ filter(lambda x: $truth, $items) ¦ map(ord, $text)
        chain($items, $items) ¦ chain.from_iterable($pairs) ¦ chain(*$pairs) ¦ accumulate($items) ¦ repeat($int, $few)
        accumulate($items, max, initial=$int) ¦ islice($items, $few) ¦ islice(count($int), $few, $few, $few)
        islice(cycle($tuple), $few) ¦ takewhile(lambda x: $truth, $items) ¦ dropwhile(lambda x: $truth, $items)
        compress($items, $items) ¦ starmap(min, $pairs) ¦ $counter.elements() ¦ $dict.keys() ¦ deque($items)
    """),
}

SIMPLE_STATEMENTS = _forms("""
    a = $int ¦ b += $int ¦ x -= $int ¦ a //= $int ¦ b ^= $int ¦ a = b = $int ¦ a, b = b, $int ¦ x, y = $pair
    q = $truth
    a, b = $items ¦ a, *v = $items ¦ *w, a, b = $items ¦ (a, b), c = $pair, $text ¦ x, v[x] = $few, $int ¦ o = $maybe
    s = $text ¦ s += $text ¦ t = $tuple ¦ t += $tuple ¦ p = $pair ¦ r = $pairs ¦ f = $frozen ¦ f -= $set ¦ g = $cells
    v = $list ¦ w = v ¦ v += $tuple ¦ v[$few] = $int ¦ v[$few] += $int ¦ v[0], v[-1] = v[-1], v[0] ¦ del v[$few]
    v[$few:$few] = $items ¦ del v[$few:$few] ¦ v.append($int) ¦ w.extend($tuple) ¦ v.insert($few, $int) ¦ v.remove($few)
    v.sort() ¦ v.sort(key=abs, reverse=$truth) ¦ v.reverse() ¦ w.clear() ¦ heapq.heapify(v) ¦ heapq.heappush(v, $int)
    w += iter($tuple) ¦ a = heapq.heappop(v)
    bisect.insort(v, $int) ¦ m = $set ¦ m.add($int) ¦ m.discard($few) ¦ m.remove($few)
    m |= $frozen ¦ m &= $set ¦ m.update($items) ¦ m.difference_update($items) ¦ m.clear() ¦ d = $dict ¦ d[$few] = $int
    d[$few] += $int ¦ del d[$few] ¦ d.update($pairs) ¦ p = d.popitem() ¦ assert $truth or a
""")

COMPOUND_STATEMENTS = [
    "if $truth:\n    $block",
    "if $int:\n    $block\nelif $list:\n    $block\nelse:\n    $block",
    "if o is not None:\n    a += o\n    $block",
    "if $truth:\n    later = $int\nif $truth:\n    a = later",
    "if $truth and a > 3:\n    raise ValueError(a)",
    "for x in $items:\n    $counted\n    $block",
    "for x in v:\n    $counted\n    $block\n    a += x",
    "for x in d:\n    $counted\n    $block\n    a += x",
    "for x, y in $pairs:\n    $counted\n    if $truth:\n        continue\n    $block",
    "for c in $text:\n    $counted\n    if $truth:\n        break\n    $block\nelse:\n    $block",
    "while $truth:\n    $counted\n    $block\nelse:\n    $block",
    "lazy = (x + a for x in $tuple)\n$block\nb = next(lazy, 0)\nu = tuple(lazy)",
    "def inner$n(x):\n    nonlocal a\n    a += x\n    return a + b\n$block\nb = inner$n($int) - inner$n($int) * a",
    "def inner$n(n):\n    return b if n <= 0 else n + inner$n(n - 1)\n$block\na = inner$n($few)",
    "def inner$n():\n    for z in t:\n        yield z + a\n    yield from u\n"
    "for x in inner$n():\n    $counted\n    $block",
    "makers$n = [lambda: x + a for x in $tuple]\n$block\nu = tuple(make() for make in makers$n)",
    "rows = [[0] * 2 for _ in range(2)] + [v] * 2\nrows[$few][$few] = $int\nu = tuple(map(sum, rows))",
    "lists = defaultdict(list)\nfor x, y in $pairs:\n    lists[x].append(y)\nw = lists[$few]\nu = tuple(lists)",
    "tally = Counter($items)\ntally[$few] -= 1\ntally.subtract($tuple)\ntally.update($tuple)\nd = dict(tally)",
    "queue = deque($items)\nqueue.appendleft($int)\na = queue.popleft() - queue.pop()\nu = tuple(queue)",
]
