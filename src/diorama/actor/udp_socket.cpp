#include "diorama/actor/udp_socket.h"

#include <unistd.h>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {

UdpSocket::UdpSocket(const std::string& host, int port, Role role)
    : name_(fmt::format("{}:{}", on_one_line(host), port)) {
    if (port < (role == Role::listen ? 0 : 1) || port > 65535) fail("{}: the port must be from 1 to 65535", name_);
    addrinfo hints{};
    hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
    hints.ai_socktype = SOCK_DGRAM;
    addrinfo* found = nullptr;
    if (getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found) != 0)
        fail("{}: the host must be an address in numbers, such as 127.0.0.1", name_);
    address_.reset(found, freeaddrinfo);
    descriptor_ = socket(found->ai_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor_ >= 0 && (role == Role::send || bind(descriptor_, found->ai_addr, found->ai_addrlen) == 0)) return;
    const std::string cause = std::generic_category().message(errno);
    if (descriptor_ >= 0) close(descriptor_);
    fail("{}: cannot {}: {}", name_, role == Role::listen ? "listen" : "send", cause);
}

UdpSocket::~UdpSocket() { close(descriptor_); }

int UdpSocket::port() const {
    // Both families have their port in the same place.
    sockaddr_in6 address{};
    socklen_t size = sizeof(address);
    return getsockname(descriptor_, reinterpret_cast<sockaddr*>(&address), &size) == 0 ? ntohs(address.sin6_port) : 0;
}

std::optional<std::span<char>> UdpSocket::receive(std::string& buffer) const {
    buffer.resize(65536);
    const ssize_t size = recv(descriptor_, buffer.data(), buffer.size(), 0);
    if (size < 0) return std::nullopt;
    return std::span(buffer).first(static_cast<std::size_t>(size));
}

void UdpSocket::send(std::string_view packet) const {
    if (sendto(descriptor_, packet.data(), packet.size(), 0, address_->ai_addr, address_->ai_addrlen) < 0 &&
        errno != EAGAIN)
        fail("{}: cannot send: {}", name_, std::generic_category().message(errno));
}

}  // namespace dio
