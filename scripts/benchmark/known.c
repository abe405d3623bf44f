/* Uses a known amount of CPU time and memory, then prints what the system says it has used so far.
 *
 * input: MILLISECONDS MEGABYTES [FILE]
 * The microseconds and the peak KiB are appended to FILE. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    long milliseconds, megabytes, peak = 0;
    char path[4096] = "", line[256];
    if (scanf("%ld %ld %4095[^\n]", &milliseconds, &megabytes, path) < 2) return 1;
    volatile char *block = malloc(megabytes << 20);
    for (long at = 0; at < megabytes << 20; at += 4096) block[at] = 1;
    FILE *status = fopen("/proc/self/status", "r"), *report = fopen(path, "a");
    while (status && fgets(line, sizeof line, status)) sscanf(line, "VmHWM: %ld", &peak);
    /* Giving memory back takes time too, so it comes before the clock is watched. */
    free((char *)block);
    while (clock() < milliseconds * (CLOCKS_PER_SEC / 1000))
        for (volatile int spin = 0; spin < 20000; spin++) {}
    if (report) fprintf(report, "%ld %ld\n", (long)clock(), peak);
    puts("ok");
}
