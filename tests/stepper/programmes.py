"""Dynamic programmes in many styles. Each of `STYLES` takes two texts, and returns its table."""

from collections import defaultdict
from functools import cache, lru_cache, wraps
from itertools import pairwise
from math import inf

import numpy as np

STYLES = []


def style(function):
    STYLES.append(function)
    return function


@style
def edit_table(a, b):
    dp = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(len(a) + 1):
        dp[i][0] = i
    for j in range(1, len(b) + 1):
        dp[0][j] = j
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            cost = 0 if a[i - 1] == b[j - 1] else 1
            dp[i][j] = min(dp[i - 1][j] + 1, dp[i][j - 1] + 1, dp[i - 1][j - 1] + cost)
    return dp


@style
def in_an_array(a, b):
    dp = np.zeros((len(a) + 1, len(b) + 1), dtype=int)
    dp[:, 0] = range(len(a) + 1)
    dp[0] = np.arange(len(b) + 1)
    for i, x in enumerate(a, 1):
        for j, y in enumerate(b, 1):
            dp[i][j] = min(dp[i - 1, j] + 1, dp[i][j - 1] + 1, dp[i - 1, j - 1] + (x != y))
    return dp


@style
def by_whole_rows_of_an_array(a, b):
    ways = np.ones((len(a) + 1, len(b) + 2))
    for i in range(1, len(a) + 1):
        ways[i, 1:] += ways[i - 1, :-1]
    return ways


@style
def rows_appended(a, b):
    table = [list(range(len(b) + 1))]
    for x in a:
        above = table[-1]
        row = [above[0] + 1]
        for j, y in enumerate(b):
            row.append(min(above[j + 1] + 1, row[-1] + 1, above[j] + (x != y)))
        table.append(row)
    return table


@style
def rows_from_comprehensions(a, b):
    best = [[0] * (len(b) + 1)]
    for size in (ord(x) % 3 + 1 for x in a):
        best.append(
            [
                max(best[-1][w], best[-1][w - size] + 1 if w >= size else 0)
                for w in range(len(b) + 1)
            ]
        )
    return best


@style
def rows_copied(a, b):
    best = [None] * (len(a) + 1)
    best[0] = [0] * (len(b) + 1)
    for i in range(len(a)):
        best[i + 1] = best[i][:]
        for w in range(1, len(b) + 1):
            best[i + 1][w] = max(best[i][w], best[i][w - 1] + (a[i] == b[w - 1]))
    return best


@style
def pascal(a, b):
    triangle = []
    for n in range(len(a) + 3):
        row = [1] * (n + 1)
        for k in range(1, n):
            row[k] = triangle[n - 1][k - 1] + triangle[n - 1][k]
        triangle.append(row)
    return triangle


@style
def rows_by_their_names(a, b):
    table = [[1] * (len(b) + 1) for _ in range(len(a) + 1)]
    for above, row in pairwise(table):
        for j in range(1, len(row)):
            row[j] = row[j - 1] + above[j]
    return table


@style
def two_rows_used_again(a, b):
    dp = [[1] * (len(b) + 1) for _ in range(2)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            dp[i % 2][j] = dp[i % 2][j - 1] + dp[(i - 1) % 2][j]
    return dp


@style
def backwards(a, b):
    dp = [[0 for _ in range(len(b) + 1)] for _ in range(len(a) + 1)]
    for i in reversed(range(len(a))):
        for j in reversed(range(len(b))):
            if a[i] == b[j]:
                dp[i][j] = 1 + dp[i + 1][j + 1]
            else:
                dp[i][j] = max(dp[i + 1][j], dp[i][j + 1])
    return dp


@style
def growing(a, b):
    ways = [1, 1]
    while len(ways) < len(a) + 3:
        ways.append(ways[-1] + ways[-2])
    for _ in b:
        ways += [ways[-1] + ways[-2]]
    return ways


@style
def coins_improved(a, b):
    fewest = [0] + [inf] * (len(a) + len(b))
    for amount in range(1, len(fewest)):
        for coin in (2, 3, 5):
            if coin <= amount and fewest[amount - coin] + 1 < fewest[amount]:
                fewest[amount] = fewest[amount - coin] + 1
    return fewest


@style
def one_row_knapsack(a, b):
    best = [0] * (len(b) + 1)
    for size in (ord(x) % 3 + 1 for x in a):
        for room in range(len(b), size - 1, -1):
            best[room] = max(best[room], best[room - size] + size * size)
    return best


@style
def pushed_forwards(a, b):
    ways = [1] + [0] * (len(a) + 2)
    for i in range(len(a) + 1):
        here = ways[i]
        for hop in (1, 2):
            ways[i + hop] += here
    return ways


@style
def truth_values(a, b):
    can = [True] + [False] * len(b)
    for size in (ord(x) % 3 + 1 for x in a):
        for total in range(len(b), size - 1, -1):
            can[total] = can[total] or can[total - size]
    return can


@style
def in_a_dictionary(a, b):
    paths = {(0, 0): 1}
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            if i or j:
                paths[i, j] = paths.get((i - 1, j), 0) + paths.get((i, j - 1), 0)
    return paths


@style
def in_nested_defaultdicts(a, b):
    dp = defaultdict(lambda: defaultdict(int))
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            dp[i][j] = dp[i - 1][j - 1] + 1 if x == y else max(dp[i - 1][j], dp[i][j - 1])
    return dp


@style
def three_indexes(a, b):
    dp = [[[0, 0] for _ in range(len(b) + 1)] for _ in range(len(a) + 1)]
    for i in range(len(a)):
        for j in range(len(b)):
            dp[i + 1][j + 1][0], dp[i + 1][j + 1][1] = max(dp[i][j][:]), dp[i][j][0] + 1
    return dp


@style
def memo_in_a_helper(a, b):
    memo = {}

    def longest(i, j):
        if (i, j) not in memo:
            if not i or not j:
                memo[i, j] = 0
            elif a[i - 1] == b[j - 1]:
                memo[i, j] = longest(i - 1, j - 1) + 1
            else:
                memo[i, j] = max(longest(i - 1, j), longest(i, j - 1))
        return memo[i, j]

    longest(len(a), len(b))
    return memo


def _longest(a, b, i, j, memo):
    if memo[i][j] != -1:
        return memo[i][j]
    if not i or not j:
        return 0
    if a[i - 1] == b[j - 1]:
        answer = _longest(a, b, i - 1, j - 1, memo) + 1
    else:
        answer = max(_longest(a, b, i - 1, j, memo), _longest(a, b, i, j - 1, memo))
    memo[i][j] = answer
    return answer


@style
def list_handed_to_a_helper(a, b):
    memo = [[-1] * (len(b) + 1) for _ in range(len(a) + 1)]
    _longest(a, b, len(a), len(b), memo)
    return memo


@style
def keyed_by_texts(a, b):
    memo = {}

    def distance(a, b):
        if (a, b) in memo:
            return memo[a, b]
        if not a or not b:
            return memo.setdefault((a, b), len(a + b))
        options = distance(a[1:], b[1:]) - (a[0] == b[0]), distance(a[1:], b), distance(a, b[1:])
        return memo.setdefault((a, b), 1 + min(options))

    distance(a, b)
    return memo


class Solution:
    def __init__(self):
        self.__ways = {0: 1}

    def count(self, a, b):
        for n in range(1, len(a + b) + 1):
            self._store(n, sum(self.__ways[n - hop] for hop in (1, 2) if hop <= n))
        return self.__ways

    def _store(self, n, ways):
        self.__ways[n] = ways


@style
def through_a_class(a, b):
    return Solution().count(a, b)


@cache
def cached(n):
    return n if n < 2 else cached(n - 1) + cached(n - 2)


@lru_cache(maxsize=None)  # noqa: UP033
def with_keywords(n, back=1):
    return n if n < 2 else with_keywords(n=n - 1) + with_keywords(n - 2)


def inner_cache(n):
    @cache
    def go(k):
        if k < 2:
            return k
        return go(k - 1) + go(k - 2)

    return go(n)


def wrapped_by_hand(n):
    def go(k):
        return k if k < 2 else go(k - 1) + go(k - 2)

    go = cache(go)
    return go(n)


def memoise(function):
    memo = {}

    @wraps(function)
    def remembering(*arguments):
        if arguments not in memo:
            memo[arguments] = function(*arguments)
        return memo[arguments]

    return remembering


@memoise
def decorated(n):
    return n if n < 2 else decorated(n - 1) + decorated(n - 2)


def default_memo(n, memo={}):  # noqa: B006
    if n not in memo:
        memo[n] = n if n < 2 else default_memo(n - 1) + default_memo(n - 2)
    return memo[n]


known = {0: 0, 1: 1}


def global_memo(n):
    if (answer := known.get(n)) is None:
        answer = known[n] = global_memo(n - 1) + global_memo(n - 2)
    return answer


class Rabbits:
    @cache  # noqa: B019
    def pairs(self, n):
        return n if n < 2 else self.pairs(n - 1) + self.pairs(n - 2)


FIBONACCIS = [
    *(cached, with_keywords, inner_cache, wrapped_by_hand, decorated, default_memo, global_memo),
    Rabbits().pairs,
    lambda n: cached(n),
]


def common(a, b):
    dp = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            if a[i - 1] == b[j - 1]:
                dp[i][j] = dp[i - 1][j - 1] + 1
            else:
                dp[i][j] = max(dp[i - 1][j], dp[i][j - 1])
    i, j, letters = len(a), len(b), []
    while i and j:
        if a[i - 1] == b[j - 1]:
            letters.append(a[i - 1])
            i, j = i - 1, j - 1
        elif dp[i - 1][j] >= dp[i][j - 1]:
            i -= 1
        else:
            j -= 1
    return "".join(reversed(letters))
