#pragma once

#include <tsl/robin_map.h>

#include "diorama/core/log.h"
#include "diorama/render/program.h"
#include "diorama/render/shader_source.h"

namespace dio {

/// The programs of one device, each compiled on first use.
class ShaderLibrary {
public:
    /// If `custom` does not compile, its fallback is used. With none of those, `failure` decides: it throws, or gives
    /// the program without it, which is null for a post effect or an image pass.
    [[nodiscard]] Program* program(gfx::Device& device, const Variant& variant, const SharedShader& custom = {},
                                   ShaderFailure failure = ShaderFailure::raise,
                                   std::span<const VertexAttribute> attributes = {});
    /// A program of the user's stages alone, which `assemble` gives on the first call with this shader and `use`.
    /// Throws if it does not compile.
    [[nodiscard]] Program& whole_program(gfx::Device& device, const SharedShader& shader, std::uint64_t use,
                                         const FunctionRef<gfx::ProgramOptions()>& assemble);
    /// Logs a message, unless it has been logged for another variant of the same shader.
    void report(LogLevel level, const std::string& message);
    /// Frees the programs of custom shaders that no longer exist.
    void sweep(gfx::Device& device);

private:
    using Key = std::array<std::uint64_t, 6>;
    struct KeyHash {
        std::size_t operator()(const Key& key) const {
            Hash hash;
            for (const std::uint64_t word : key) hash.add(word);
            return hash.value();
        }
    };
    struct Entry {
        std::shared_ptr<Program> program;
        std::weak_ptr<const ShaderAsset> custom;
        std::string problem;
    };

    template <class Doomed>
    void drop_if(gfx::Device& device, const Doomed& doomed);
    void note_steady_source(gfx::Device& device, std::uint64_t hash);

    std::vector<std::uint64_t> steady_hashes_;  ///< Of the programs, oldest first.
    std::vector<std::uint64_t> reported_;       ///< The serials of shaders whose failure has been logged.
    std::vector<std::size_t> messages_;         ///< The hashes of those that report() has logged.
    tsl::robin_map<Key, Entry, KeyHash> programs_;
};

}  // namespace dio
