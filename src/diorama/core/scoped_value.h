#pragma once

#include <utility>

namespace dio {

/// Gives a variable another value until the end of the scope, however that is reached.
template <class T>
class ScopedValue {
public:
    ScopedValue(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
    ScopedValue(const ScopedValue&) = delete;
    ScopedValue& operator=(const ScopedValue&) = delete;
    ~ScopedValue() { variable_ = std::move(saved_); }

private:
    T& variable_;
    T saved_;
};

}  // namespace dio
