"""LeetCode 810 Chalkboard XOR Game: erase a number; who makes the XOR zero loses."""

from functools import reduce
from operator import xor


def outcome(nums):
    if reduce(xor, nums, 0) == 0:
        return "win"
    return None


def moves(nums: tuple[int, ...]):
    for i in range(len(nums)):
        yield nums[:i] + nums[i + 1 :]


def valid(nums):
    return 1 <= len(nums) <= 1000 and all(0 <= x < 2**16 for x in nums)


def formula(nums):
    return len(nums) % 2 == 0 or reduce(xor, nums) == 0
