#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace dio {

/// Names a node for as long as it lives, and nothing afterward.
struct NodeHandle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    bool operator==(const NodeHandle&) const = default;
};

/// Immutable data that many nodes, scenes and threads share: a mesh, an image, a shader.
/// Whatever a graphics device made from it is freed after its last owner lets go.
class Asset {
public:
    Asset();
    Asset(const Asset&) = delete;
    Asset& operator=(const Asset&) = delete;
    virtual ~Asset();

    /// Never zero, and never used twice in a process.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    /// How many assets have been destroyed so far. Caches sweep when it changes.
    [[nodiscard]] static std::uint64_t retired_count();

private:
    std::uint64_t serial_;
};

struct Member;

/// The value of any property, for code that does not know the property's C++ type: scene files and
/// tools. Vectors and colors are lists of numbers, and an enum is its name.
struct Value {
    using List = std::vector<Value>;
    using Record = std::vector<Member>;
    using SharedAsset = std::shared_ptr<const Asset>;

    std::variant<std::monostate, bool, double, std::string, std::filesystem::path, NodeHandle, SharedAsset, List,
                 Record>
        data;

    template <class T>
    [[nodiscard]] const T* get_if() const {
        return std::get_if<T>(&data);
    }
};

struct Member {
    std::string name;
    Value value;
};

/// The double with the same shortest decimal form, so that 0.1F is saved as 0.1.
[[nodiscard]] double widen(float number);

/// Says what a value is, for messages: `"abc"`, `3`, `a list of 2`.
[[nodiscard]] std::string describe_value(const Value& value);

}  // namespace dio
