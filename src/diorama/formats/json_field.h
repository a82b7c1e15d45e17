#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "diorama/core/math.h"

namespace dio {

/// The cause in a message of nlohmann's parser, without its codes and the text that it quotes.
[[nodiscard]] std::string json_complaint(std::string_view message);

/// A place in a JSON document, which may hold nothing. Every getter throws "meshes[2].name: cause"
/// if the value has the wrong type, or is absent and there is no fallback.
class JsonField {
public:
    explicit JsonField(const nlohmann::json& root) : value_(&root) {}

    explicit operator bool() const { return value_ != nullptr; }
    [[nodiscard]] JsonField operator[](const char* key) const;
    /// The same, but absent rather than an error if this is no object.
    [[nodiscard]] JsonField find(const char* key) const;
    /// Of a list; 0 if absent.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] JsonField at(std::size_t index) const;
    [[nodiscard]] std::vector<JsonField> items() const;

    /// Small enough for a float.
    [[nodiscard]] double number() const;
    [[nodiscard]] float number(float fallback) const { return *this ? static_cast<float>(number()) : fallback; }
    /// A whole number, not negative, and small enough that sums and products with a stride do not overflow.
    [[nodiscard]] std::size_t count() const;
    [[nodiscard]] std::size_t count(std::size_t fallback) const { return *this ? count() : fallback; }
    [[nodiscard]] bool flag() const;              ///< False if absent.
    [[nodiscard]] std::string_view text() const;  ///< Empty if absent.

    template <glm::length_t N, class T>
    [[nodiscard]] Vector<N, T> vector(Vector<N, T> fallback) const {
        for (glm::length_t axis = 0; axis < N && *this; ++axis)
            fallback[axis] = static_cast<T>(at(static_cast<std::size_t>(axis)).number());
        return fallback;
    }

    [[nodiscard]] const std::string& path() const { return path_; }
    [[noreturn]] void refuse(std::string_view cause) const;

private:
    JsonField(const nlohmann::json* value, std::string path);
    [[noreturn]] void expected(std::string_view wanted) const;

    const nlohmann::json* value_;
    std::string path_;
};

}  // namespace dio
