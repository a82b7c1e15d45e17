// Saves what the X server shows, whichever engine drew it.
#pragma once

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace bench {

inline bool save_screen(const char* file) {
    const char* words[] = {"import", "-window", "root", file, nullptr};
    pid_t child = 0;
    int status = 1;
    if (posix_spawnp(&child, words[0], nullptr, nullptr, const_cast<char**>(words), environ) == 0)
        waitpid(child, &status, 0);
    return status == 0;
}

}  // namespace bench
