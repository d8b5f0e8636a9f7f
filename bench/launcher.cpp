// Runs a program, and writes its seconds and its peak kilobytes to standard error.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

int main(int, char** argv) {
    auto began = std::chrono::steady_clock::now();
    if (!fork()) _exit(execv(argv[1], argv + 1));
    int status;
    rusage usage;
    wait4(-1, &status, 0, &usage);
    std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    std::fprintf(stderr, "%f %ld\n", taken.count(), usage.ru_maxrss);
    return status != 0;
}
