#include "zip.h"

#include <physfs.h>

#include <deque>
#include <memory>

#include "diorama/core/fail.h"

namespace dio::importer {

Zip::Zip(const std::string& bytes) {
    // The library wants a program's folder, and never looks there.
    if (PHYSFS_init("/diorama-import") == 0 ||
        PHYSFS_mountMemory(bytes.data(), bytes.size(), nullptr, "a.zip", "", 0) == 0)
        fail("it is not a ZIP archive, or is cut short");
}

Zip::~Zip() { PHYSFS_deinit(); }

std::optional<std::string> Zip::read(const std::filesystem::path& name) const {
    const std::unique_ptr<PHYSFS_File, int (*)(PHYSFS_File*)> file(PHYSFS_openRead(name.lexically_normal().c_str()),
                                                                   PHYSFS_close);
    if (!file) return std::nullopt;
    std::string bytes(static_cast<std::size_t>(PHYSFS_fileLength(file.get())), 0);
    if (PHYSFS_readBytes(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes))
        fail("{}: it is damaged in the archive", name.string());
    return bytes;
}

std::string Zip::find(const std::function<bool(const std::string&)>& is_wanted) const {
    for (std::deque<std::filesystem::path> waiting{""}; !waiting.empty(); waiting.pop_front()) {
        if (is_wanted(waiting.front())) return waiting.front();
        char** names = PHYSFS_enumerateFiles(waiting.front().c_str());
        for (char** name = names; name != nullptr && *name != nullptr; ++name)
            waiting.push_back(waiting.front() / *name);
        PHYSFS_freeList(static_cast<void*>(names));
    }
    return "";
}

}  // namespace dio::importer
