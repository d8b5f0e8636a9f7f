"""What a reader is made of. These are translated, and never called. The first six stand for native primitives."""


def next_number() -> int:
    return 0


def next_numbers(count: int) -> tuple[int, ...]:
    return tuple(range(count))


def next_word() -> str:
    return ""


def has_number() -> bool:
    """Whether a number comes next on this line."""
    return False


def takes(text: str) -> bool:
    """Whether this text comes next on the line. It is then passed over."""
    return not text


def add_to_sum(which: int, amount: int) -> None:
    return None


def numbers_on_line() -> tuple[int, ...]:
    """Reads a list with one kind of separator between its numbers, perhaps in square brackets."""
    is_bracketed = takes("[")
    numbers = [next_number()]
    while takes(", "):
        numbers.append(next_number())
    if len(numbers) == 1:
        while takes(","):
            numbers.append(next_number())
            assert not takes(", ")  # As in 1,500, 2,500.
    if len(numbers) == 1:
        while has_number():
            numbers.append(next_number())
    if is_bracketed:
        assert takes("]")
    return tuple(numbers)
