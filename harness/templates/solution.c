#include <stdio.h>

int main(void) {
    /* This counts the tokens. Read yours with scanf("%d", &n). */
    long long count = 0;
    char first;
    while (scanf(" %c", &first) == 1) {
        count++;
        ungetc((unsigned char)first, stdin);
        if (scanf("%*s") == EOF) break;
    }
    printf("%lld\n", count);
    return 0;
}
