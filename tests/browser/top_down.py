"""Run in each browser: the deepest exercises, answered through @cache and a generator."""

from functools import cache

from tablegames.lessons import check, exercise


def coins_from_a_table(coins, amount):
    fewest = [0]
    for owed in range(1, amount + 1):
        fewest.append(1 + min(fewest[owed - coin] for coin in coins if coin <= owed))
    return fewest[amount]


def fewest_coins(coins, amount):
    @cache
    def fewest(owed):
        return 1 + min(fewest(owed - coin) for coin in coins if coin <= owed) if owed else 0

    return fewest(amount)


def ways_to_pay(coins, amount):
    @cache
    def ways(first, owed):
        later = range(first, len(coins))
        return sum(ways(i, owed - coins[i]) for i in later if coins[i] <= owed) if owed else 1

    return ways(0, amount)


def rising_line(heights):
    @cache
    def most(place, last):
        if place == len(heights):
            return 0
        ways = [(0, last), (1, heights[place])] if heights[place] > last else [(0, last)]
        return max(stays + most(place + 1, after) for stays, after in ways)

    return most(0, 0)


made = exercise("coins", coins_from_a_table, lambda _, n: ([1, 2, 5], n), heavy=([1, 2, 5], 240))
made.save("/tmp/coins.json")
answers = {"/tmp/coins.json": fewest_coins, "ways to pay": ways_to_pay, "rising line": rising_line}
verdicts = [check(name, answer) for name, answer in answers.items()]
print([verdict for verdict in verdicts if not verdict.passed] or "all right")
