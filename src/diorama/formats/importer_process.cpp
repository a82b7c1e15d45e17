#include "diorama/formats/importer_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio::importer {
namespace {

/// The helper counts its own processor time. The clock is for one that sleeps, and allows for a busy machine.
constexpr int clock_factor = 3;

/// Returns an error number. The helper gets the socket as its input, and nothing else of this program's.
int spawn(std::string program, std::string file_name, int socket, pid_t& id) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    // In a group of its own, it does not get the Ctrl-C that this program may handle.
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

    std::string version(protocol_version);
    const std::array<char*, 4> arguments{program.data(), version.data(), file_name.data(), nullptr};
    const int error = posix_spawn(&id, program.c_str(), &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

}  // namespace

Process::Process(const std::filesystem::path& program, const std::string& file_name) {
    std::array<int, 2> ends{};
    int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno;
    if (error == 0) {
        error = spawn(program, file_name, ends[1], id_);
        close(ends[1]);
        if (error != 0) close(ends[0]);
    }
    if (error != 0) fail("cannot start {}: {}", on_one_line(program.string()), std::generic_category().message(error));
    socket_ = ends[0];
}

Process::~Process() {
    stop();
    close(socket_);
}

void Process::send(MessageKind kind, std::string_view bytes) {
    sent_ += bytes.size();
    const MessageHeader header{kind, bytes.size()};
    write_all(bytes_of(std::span(&header, 1)));
    write_all(bytes);
}

Process::Message Process::receive() {
    const auto header = read_value<MessageHeader>(read_all(sizeof(MessageHeader)), 0);
    if (header.size > memory_bytes(sent_)) fail("the importer's answer is damaged");
    return {header.kind, read_all(header.size)};
}

void Process::write_all(std::string_view bytes) {
    while (!bytes.empty()) {
        wait_for(POLLOUT);
        const ssize_t count = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count < 0 && errno == EPIPE) return;  // Its last message may say why it has gone.
        if (count < 0 && errno != EAGAIN && errno != EINTR) fail_as_it_ended();
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

std::string Process::read_all(std::uint64_t size) {
    constexpr std::uint64_t first_bytes = 1U << 24U;
    std::string bytes;
    for (std::size_t done = 0; done < size;) {
        if (done == bytes.size()) bytes.resize(std::min(size, 4 * done + first_bytes));
        wait_for(POLLIN);
        const ssize_t count = recv(socket_, bytes.data() + done, bytes.size() - done, MSG_DONTWAIT);
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) fail_as_it_ended();
        if (count > 0) done += static_cast<std::size_t>(count);
    }
    return bytes;
}

void Process::wait_for(short event) {
    const auto deadline = start_ + std::chrono::seconds(clock_factor * processor_seconds(sent_));
    pollfd wanted{socket_, event, 0};
    do {
        if (std::chrono::steady_clock::now() > deadline) fail_as_too_slow();
    } while (poll(&wanted, 1, 500) <= 0);
}

std::optional<int> Process::stop() {
    if (id_ == 0) return std::nullopt;
    int status = 0;
    // Only a child that has not been waited for is sure to still own its id.
    pid_t ended = waitpid(id_, &status, WNOHANG);
    if (ended == 0) {
        kill(id_, SIGKILL);
        do {
            ended = waitpid(id_, &status, 0);
        } while (ended < 0 && errno == EINTR);
    }
    id_ = 0;
    return ended > 0 ? std::optional(status) : std::nullopt;
}

void Process::fail_as_it_ended() {
    const std::optional<int> status = stop();
    if (status && WIFSIGNALED(*status) && WTERMSIG(*status) == SIGXCPU) fail_as_too_slow();
    if (status && WIFEXITED(*status) && WEXITSTATUS(*status) == 127)
        fail("diorama-import cannot start; is the Assimp library installed?");
    fail("the importer crashed on it; it is damaged, or cut short");
}

void Process::fail_as_too_slow() const {
    fail("the importer did not finish within its {} seconds; the file is damaged, or cut short",
         processor_seconds(sent_));
}

}  // namespace dio::importer
