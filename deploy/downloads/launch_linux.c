// Starts the Python that lies beside it. A file manager would open a script in an editor, and runs this.

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define PYTHON "/" RUNTIME "/bin/potion-rush"

int main(int count, char **given) {
    char python[PATH_MAX + sizeof PYTHON] = {0};
    if (readlink("/proc/self/exe", python, PATH_MAX) < 0) {
        perror("/proc/self/exe");
        return 1;
    }
    strcpy(strrchr(python, '/'), PYTHON);

    char *ours[] = {python, "-B", "-X", "utf8", "-m", "potion_server.desktop"};
    size_t first = sizeof ours / sizeof *ours;
    char *arguments[first + count];
    memcpy(arguments, ours, sizeof ours);
    memcpy(arguments + first, given + 1, count * sizeof *given);  // with the null that ends them
    execv(python, arguments);
    perror(python);
    return 1;
}
