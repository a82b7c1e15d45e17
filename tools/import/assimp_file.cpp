#include "assimp_file.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <map>
#include <set>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "engine.h"
#include "formats.h"

namespace dio::importer {
namespace {

std::string plain_name(std::string name) {
    std::ranges::replace(name, '\\', '/');
    return std::filesystem::path(name).lexically_normal();
}

std::string mended(std::string bytes) {
    if (!bytes.starts_with("MD5Version")) return with_lightwave_layer(std::move(bytes));
    // After a line that ends in one byte, Assimp takes the next for a part of it.
    std::string text;
    for (const char letter : bytes) text.append(letter == '\n' ? 2 : 1, letter);
    return text;
}

class EngineFiles final : public Assimp::IOSystem {
public:
    EngineFiles(const std::string& name, std::string bytes) { files_[plain_name(name)] = mended(std::move(bytes)); }

    bool Exists(const char* name) const override { return find(name).has_value(); }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const std::optional<std::string>& bytes = find(name);
        return bytes ? new Assimp::MemoryIOStream(unsigned_bytes(*bytes), bytes->size()) : nullptr;
    }
    void Close(Assimp::IOStream* file) override { delete file; }

    /// Assimp tries many folders, and many files that are optional.
    void report_missing() const {
        const auto stem = [](const std::string& name) {
            const std::string file = std::filesystem::path(name).filename();
            return lower_case(file.substr(0, file.find('.')));
        };
        const auto key = [&](const std::string& name) {
            return std::pair(stem(name), lower_case(name).find(".skeleton") != std::string::npos);
        };
        std::set<std::pair<std::string, bool>> settled;
        for (const auto& [name, bytes] : files_) {
            if (bytes) settled.insert(key(name));
        }
        for (const std::string& name : asked_) {
            const bool needed = lower_case(name).ends_with(".lwo") || key(name).second;
            if (needed && !files_.at(name) && settled.insert(key(name)).second) tell(MessageKind::missing, name);
        }
    }

private:
    const std::optional<std::string>& find(const char* wanted) const {
        const auto [entry, is_new] = files_.try_emplace(plain_name(wanted));
        if (!is_new) return entry->second;
        asked_.push_back(entry->first);
        // We read Ogre's scripts ourselves. Given any text at all, Assimp keeps the material's name.
        entry->second = entry->first.ends_with(".material") ? "// A stand-in.\n" : fetch(entry->first);
        if (entry->second) entry->second = mended(std::move(*entry->second));
        return entry->second;
    }

    mutable std::map<std::string, std::optional<std::string>> files_;
    mutable std::vector<std::string> asked_;
};

}  // namespace

const aiScene& read_scene(const std::string& name, std::string bytes) {
    static Assimp::Importer importer;
    auto* files = new EngineFiles(name, std::move(bytes));
    importer.SetIOHandler(files);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFile(name, aiProcess_GenUVCoords | aiProcess_TransformUVCoords);
    const std::string_view error = trimmed(importer.GetErrorString());
    if (scene == nullptr && error.find("bad_alloc") != std::string_view::npos) throw std::bad_alloc();
    if (scene == nullptr && error.starts_with("No suitable reader")) fail("it is not a model of any known format");
    files->report_missing();
    if (scene == nullptr || scene->mRootNode == nullptr) fail("{}", error.empty() ? "it holds no model" : error);
    return *scene;
}

}  // namespace dio::importer
