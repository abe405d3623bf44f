// Exit with 0 for a right output, and with 1 and a reason for a wrong one. 3 says that the checker itself failed.
#include <stdio.h>
#include <string.h>

int main(int count, char **names) {
    FILE *given = fopen(names[1], "r"), *output = fopen(names[2], "r"), *answer = fopen(names[3], "r");
    char found[256], expected[256];
    for (;;) {
        int has_found = fscanf(output, "%255s", found) == 1, has_expected = fscanf(answer, "%255s", expected) == 1;
        if (!has_found && !has_expected) return 0;
        if (has_found != has_expected || strcmp(found, expected) != 0) break;
    }
    rewind(output);
    rewind(answer);

    // Decide here whether `output` is right for `given` too.
    fputs("fill in the checker\n", stderr);
    return 3;
}
