#include "engine.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

namespace dio::importer {
namespace {

std::uint64_t received = 0;

void limit(int resource, std::uint64_t value) {
    rlimit limits{};
    getrlimit(resource, &limits);
    limits.rlim_cur = std::min<rlim_t>(value, limits.rlim_max);
    setrlimit(resource, &limits);
}

void allow_for(std::uint64_t bytes) {
    received += bytes;
    limit(RLIMIT_CPU, processor_seconds(received));
    limit(RLIMIT_AS, memory_bytes(received));
}

/// Ends the program if the engine has gone.
template <class Byte, class Call>
void transfer(std::span<Byte> bytes, const Call& call, int flags) {
    while (!bytes.empty()) {
        const ssize_t count = call(STDIN_FILENO, bytes.data(), bytes.size(), flags);
        if (count == 0 || (count < 0 && errno != EINTR)) _exit(1);
        if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
}

std::optional<std::string> receive() {
    std::string bytes(sizeof(MessageHeader), 0);
    transfer(std::span(bytes), recv, MSG_WAITALL);
    const auto [kind, size] = read_value<MessageHeader>(bytes, 0);
    if (kind != MessageKind::file) return std::nullopt;
    allow_for(size);
    bytes.resize(size);
    transfer(std::span(bytes), recv, MSG_WAITALL);
    return bytes;
}

}  // namespace

void confine() {
    // If the engine went before this call, the first use of the socket ends the program.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_DUMPABLE, 0);
    for (const int resource : {RLIMIT_CORE, RLIMIT_FSIZE, RLIMIT_NOFILE}) limit(resource, 0);
    allow_for(0);
}

void tell(MessageKind kind, std::string_view bytes) {
    const MessageHeader header{kind, bytes.size()};
    for (const std::string_view piece : {bytes_of(std::span(&header, 1)), bytes})
        transfer(std::span(piece), send, MSG_NOSIGNAL);
}

std::string receive_model() { return receive().value_or(""); }

std::optional<std::string> fetch(std::string_view name) {
    tell(MessageKind::want_file, name);
    return receive();
}

std::vector<std::string> names_with(std::string_view extension) {
    tell(MessageKind::want_names, extension);
    const std::string all = receive().value_or("");
    std::vector<std::string> names;
    for (std::size_t at = 0; at < all.size(); at += names.back().size() + 1) names.emplace_back(all.c_str() + at);
    return names;
}

}  // namespace dio::importer
