#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace dio {

enum class HandlerId : std::size_t {};

/// Handlers that are called in the order in which they were added. A handler may add and remove
/// handlers, and destroy the event; removed handlers get no further calls.
template <class... Arguments>
class Event {
public:
    Event() = default;
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;
    ~Event() {
        for (const auto& handler : *handlers_) handler->removed = true;
    }

    HandlerId add(std::function<void(Arguments...)> handler) {
        auto longer = std::make_shared<List>(*handlers_);
        longer->push_back(std::make_shared<Handler>(Handler{std::move(handler), HandlerId{++last_id_}}));
        handlers_ = std::move(longer);
        return HandlerId{last_id_};
    }
    void remove(HandlerId id) {
        auto shorter = std::make_shared<List>(*handlers_);
        std::erase_if(*shorter, [&](const auto& handler) { return handler->removed = handler->id == id; });
        handlers_ = std::move(shorter);
    }
    void clear() {
        for (const auto& handler : *handlers_) handler->removed = true;
        handlers_ = std::make_shared<List>();
    }
    [[nodiscard]] bool empty() const { return handlers_->empty(); }

    void operator()(Arguments... arguments) const {
        const std::shared_ptr<const List> handlers = handlers_;
        for (const auto& handler : *handlers) {
            if (!handler->removed) handler->call(arguments...);
        }
    }

private:
    struct Handler {
        std::function<void(Arguments...)> call;
        HandlerId id;
        bool removed = false;
    };
    using List = std::vector<std::shared_ptr<Handler>>;

    std::shared_ptr<const List> handlers_ = std::make_shared<List>();
    std::size_t last_id_ = 0;
};

}  // namespace dio
