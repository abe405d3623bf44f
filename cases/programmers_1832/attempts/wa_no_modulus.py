"""Forgets the modulus. Python's integers do not wrap, so it prints the whole count."""


def main() -> None:
    rows, columns = map(int, input().split())
    down = [1] + [0] * (columns - 1)
    for _ in range(rows):
        right = 0
        for column, kind in enumerate(input().split()):
            if kind != "2":
                right = down[column] = right + down[column] if kind == "0" else 0
    print(down[-1])


main()
