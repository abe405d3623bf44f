/* Runs a command, and prints the peak resident KiB of its largest process on standard error.
 * A child's peak starts at its parent's size, so the parent has to be this small. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    struct rusage usage;
    int status;
    if (argc < 2 || !fork()) return execvp(argv[1], argv + 1);
    wait3(&status, 0, &usage);
    fprintf(stderr, "\n%ld\n", usage.ru_maxrss);
    return status != 0;
}
