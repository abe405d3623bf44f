/* What a hunt is measured against: start programs, wait for them, and do nothing else.
 *
 * usage: loop COUNT WORKERS INPUT PROGRAM...
 * Each of COUNT rounds runs every PROGRAM once on INPUT. WORKERS processes share the rounds. */
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

int main(int argc, char **argv) {
    int count = atoi(argv[1]), workers = atoi(argv[2]), status = 0;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, argv[3], O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, 1, "/dev/null", O_WRONLY, 0);
    for (int worker = 0; worker < workers; worker++) {
        if (fork()) continue;
        for (int round = worker; round < count; round += workers) {
            for (int program = 4; program < argc; program++) {
                pid_t pid;
                if (posix_spawn(&pid, argv[program], &files, 0, (char *[]){argv[program], 0}, environ)) return 1;
                if (waitpid(pid, &status, 0) < 0 || status) return 1;
            }
        }
        return 0;
    }
    while (wait(&status) > 0)
        if (status) return 1;
}
