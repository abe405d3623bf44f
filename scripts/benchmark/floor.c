/* The least that any judge must do: start the program on each input by the cheapest means, read what it
 * prints, and read the answer. It measures nothing and compares nothing.
 *
 * usage: floor COUNT WORKERS FOLDER PROGRAM
 * The cases are FOLDER/0.in, FOLDER/0.out and so on. WORKERS processes share them. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int open_case(const char *folder, int number, const char *side) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%d.%s", folder, number, side);
    int file = open(path, O_RDONLY);
    if (file < 0) exit(1);
    return file;
}

static void run_case(const char *folder, int number, char *program) {
    char bytes[4096];
    int input = open_case(folder, number, "in"), output[2], status;
    if (pipe(output)) exit(1);
    if (vfork() == 0) {
        dup2(input, 0);
        dup2(output[1], 1);
        execv(program, (char *[]){program, NULL});
        _exit(1);
    }
    close(input);
    close(output[1]);
    while (read(output[0], bytes, sizeof bytes) > 0) continue;
    close(output[0]);
    int answer = open_case(folder, number, "out");
    if (wait(&status) < 0 || status || read(answer, bytes, sizeof bytes) <= 0) exit(1);
    close(answer);
}

int main(int argc, char **argv) {
    int count = atoi(argv[1]), workers = atoi(argv[2]), status;
    for (int worker = 0; worker < workers; worker++) {
        if (fork()) continue;
        for (int number = worker; number < count; number += workers) run_case(argv[3], number, argv[4]);
        return 0;
    }
    while (wait(&status) > 0)
        if (status) return 1;
}
