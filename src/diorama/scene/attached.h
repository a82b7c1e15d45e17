#pragma once

#include "diorama/scene/type.h"

namespace dio {

struct Attachment;

/// A behavior or effect on a node. It does not keep either alive.
class AnyAttached {
public:
    AnyAttached() = default;
    explicit AnyAttached(std::weak_ptr<Attachment> attachment) : attachment_(std::move(attachment)) {}

    /// False once it is detached, or its node is removed.
    explicit operator bool() const;
    /// It gets no further calls. Does nothing the second time.
    void detach() const;

protected:
    /// Throws if it is detached.
    [[nodiscard]] Object& value() const;

private:
    std::weak_ptr<Attachment> attachment_;
};

/// Its fields are reached with `->`, which throws once it is detached.
template <class T>
class Attached : public AnyAttached {
public:
    using AnyAttached::AnyAttached;

    T* operator->() const { return &unbox<T>(value()); }
};

}  // namespace dio
