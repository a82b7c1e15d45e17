#pragma once

#include <sys/types.h>

#include <chrono>

#include "diorama/formats/importer_protocol.h"

namespace dio::importer {

/// A running helper program, which ends with this object. All functions throw the cause of a failure.
class Process {
public:
    struct Message {
        MessageKind kind;
        std::string bytes;
    };

    Process(const std::filesystem::path& program, const std::string& file_name);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Each file that is sent raises the limits.
    void send(MessageKind kind, std::string_view bytes);
    [[nodiscard]] Message receive();

private:
    void write_all(std::string_view bytes);
    [[nodiscard]] std::string read_all(std::uint64_t size);
    void wait_for(short event);
    /// The status of the helper, unless the program's own handling of SIGCHLD took it.
    std::optional<int> stop();
    [[noreturn]] void fail_as_it_ended();
    [[noreturn]] void fail_as_too_slow() const;

    int socket_ = -1;
    pid_t id_ = 0;
    std::uint64_t sent_ = 0;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace dio::importer
