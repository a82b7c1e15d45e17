#pragma once

#include <netdb.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace dio {

/// liblo's own servers listen on every interface, so the socket is ours. It never waits.
class UdpSocket {
public:
    enum class Role : std::uint8_t { listen, send };

    /// The host is an address in numbers. Throws "host:port: cause".
    UdpSocket(const std::string& host, int port, Role role);
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;
    ~UdpSocket();

    /// The one that it listens on.
    [[nodiscard]] int port() const;
    /// The next packet, inside `buffer`; nothing if none has come.
    [[nodiscard]] std::optional<std::span<char>> receive(std::string& buffer) const;
    void send(std::string_view packet) const;

private:
    std::string name_;
    std::shared_ptr<addrinfo> address_;
    int descriptor_ = -1;
};

}  // namespace dio
