for case in range(1, int(input()) + 1):
    numbers = list(map(int, input().split()))
    print(f"#{case} {sum(numbers)}")
