#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace dio {

/// The sizes and times of some files, present or not, at one moment.
class FileStamps {
public:
    void add(const std::filesystem::path& file) { stamps_.emplace_back(file, stamp_of(file)); }
    [[nodiscard]] bool changed() const;

    /// Grows when a FileWatcher sees a change. A cache that is too busy to look at its files each time looks then.
    static inline std::atomic<std::uint64_t> noticed_changes = 0;

private:
    using Stamp = std::pair<std::uintmax_t, std::filesystem::file_time_type>;
    [[nodiscard]] static Stamp stamp_of(const std::filesystem::path& file);

    std::vector<std::pair<std::filesystem::path, Stamp>> stamps_;
};

/// Lets loads of one file share the result, while that is in use and the files are unchanged. Safe on any thread.
template <class T>
class FileCache {
public:
    /// `load(stamps)` adds the other files that it reads.
    /// Loads with different `options` share nothing.
    template <class Load>
    std::shared_ptr<const T> get(const std::filesystem::path& file, const Load& load, const std::string& options = {}) {
        std::unique_lock lock(mutex_);
        if (const auto known = entries_.find({file, options}); known != entries_.end()) {
            if (auto kept = known->second.value.lock(); kept && !known->second.stamps.changed()) return kept;
        }
        lock.unlock();
        FileStamps stamps;
        stamps.add(file);
        std::shared_ptr<const T> loaded = load(stamps);
        lock.lock();
        if (entries_.size() >= sweep_at_) {
            std::erase_if(entries_, [](const auto& entry) { return entry.second.value.expired(); });
            sweep_at_ = 2 * entries_.size() + 16;
        }
        entries_[{file, options}] = {loaded, std::move(stamps)};
        return loaded;
    }

private:
    struct Entry {
        std::weak_ptr<const T> value;
        FileStamps stamps;
    };

    std::mutex mutex_;
    std::map<std::pair<std::filesystem::path, std::string>, Entry> entries_;
    std::size_t sweep_at_ = 0;
};

}  // namespace dio
