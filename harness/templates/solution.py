import sys


def main() -> None:
    tokens = iter(sys.stdin.buffer.read().split())

    # This counts the tokens. Read yours with `n = int(next(tokens))`.
    print(sum(1 for _ in tokens))


main()
